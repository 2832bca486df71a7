# These use Kowaza as other projects do, with the system's compilers and without its sanitizers.
if(NOT TARGET kowaza OR NOT TARGET kowaza_tool OR NOT KOWAZA_INSTALL OR KOWAZA_SANITIZE
   OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

set(names configure headers names warnings tutorial platformer watch installed package fetch)
kowaza_add_script_tests(${names})
list(TRANSFORM names PREPEND install. OUTPUT_VARIABLE tests)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT
    CC=${CMAKE_C_COMPILER}
    KOWAZA_BUILD_DIR=${PROJECT_BINARY_DIR}
    KOWAZA_HAS_SAUCER=$<TARGET_EXISTS:saucer>)
set_tests_properties(${tests} PROPERTIES LABELS slow)
set_tests_properties(install.fetch PROPERTIES COST 100 TIMEOUT 900) # the longest, so it goes first
