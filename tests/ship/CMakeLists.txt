# This needs no cross compiler. run.sh has the tests that really ship.
if(TARGET kowaza AND TARGET kowaza_tool AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    kowaza_add_script_tests(parts)
endif()
