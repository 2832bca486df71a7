# For the tests and the benchmark: finds libbulletml, which is C++, and sets KOWAZA_HAS_LIBBULLETML.
find_library(KOWAZA_LIBBULLETML bulletml)
find_path(KOWAZA_LIBBULLETML_HEADERS bulletml/bulletmlrunner.h)
set(KOWAZA_HAS_LIBBULLETML OFF)
if(KOWAZA_LIBBULLETML AND KOWAZA_LIBBULLETML_HEADERS AND NOT CMAKE_CROSSCOMPILING)
    set(KOWAZA_HAS_LIBBULLETML ON)
    enable_language(CXX)
endif()

# Makes a library of reference.cpp and shipped.c. It is never sanitized, since the C++ compiler may
# be of another make than the C compiler. It links the C++ library by name, so that its users can
# stay C programs.
function(kowaza_add_bulletml_reference target)
    set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    add_library(${target} OBJECT ${folder}/reference.cpp ${folder}/shipped.c)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O3 -fno-sanitize=all>)
    target_include_directories(${target} PUBLIC ${folder})
    target_include_directories(${target} SYSTEM PRIVATE ${KOWAZA_LIBBULLETML_HEADERS})
    target_link_libraries(${target} PUBLIC kowaza::core ${KOWAZA_LIBBULLETML}
                          stdc++)
endfunction()
