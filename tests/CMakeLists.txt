find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET GLOBAL cmocka)

add_library(test_support STATIC support/support.c)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC ${KOWAZA_POSIX_DEFINITIONS})
target_link_libraries(test_support PUBLIC kowaza::core PkgConfig::cmocka)

set(KOWAZA_TEST_TIMEOUT 300 CACHE STRING "Seconds after which a test counts as hung")

# Each test runs in a folder of its own, which also stands in for the user's data folder.
function(kowaza_register_test name)
    set(scratch ${PROJECT_BINARY_DIR}/scratch/${name})
    file(MAKE_DIRECTORY ${scratch})
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${scratch})
    set(environment
        XDG_DATA_HOME=${scratch}/user-data
        SDL_AUDIODRIVER=dummy
        KOWAZA_SOURCE_DIR=${PROJECT_SOURCE_DIR}
        KOWAZA_BIN_DIR=${PROJECT_BINARY_DIR}/bin)
    if(KOWAZA_SANITIZE)
        # Without this, LeakSanitizer crashes on the thread-local storage of Mesa's unloaded driver.
        list(APPEND environment ASAN_OPTIONS=intercept_tls_get_addr=0)
    endif()
    set_tests_properties(${name} PROPERTIES
        TIMEOUT ${KOWAZA_TEST_TIMEOUT} SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endfunction()

# kowaza_add_tests(LIBRARIES kowaza::core [SOURCES shared.c ...] NAMES a b ...), in tests/FOLDER:
# builds a_test.c as the program FOLDER_a_test, and registers it as the test FOLDER.a.
function(kowaza_add_tests)
    cmake_parse_arguments(arg "" "" "LIBRARIES;SOURCES;NAMES" ${ARGN})
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    set(libraries test_support ${arg_LIBRARIES})
    if(arg_SOURCES)
        list(GET arg_NAMES 0 first)
        add_library(${folder}_${first}_shared STATIC ${arg_SOURCES})
        target_link_libraries(${folder}_${first}_shared PUBLIC ${libraries})
        set(libraries ${folder}_${first}_shared)
    endif()
    foreach(name IN LISTS arg_NAMES)
        set(target ${folder}_${name}_test)
        add_executable(${target} ${name}_test.c)
        target_link_libraries(${target} PRIVATE ${libraries})
        set_target_properties(${target} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
        kowaza_register_test(${folder}.${name} ${target})
    endforeach()
endfunction()

# kowaza_add_script_tests(a b ...) registers a_test.sh as FOLDER.a. Not in a cross build.
function(kowaza_add_script_tests)
    if(CMAKE_CROSSCOMPILING OR WIN32)
        return()
    endif()
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    foreach(name IN LISTS ARGN)
        kowaza_register_test(${folder}.${name} bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh)
    endforeach()
endfunction()

kowaza_add_subdirectories(${CMAKE_CURRENT_SOURCE_DIR})
