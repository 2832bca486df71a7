add_executable(kowaza-bench main.c bench.c)
target_include_directories(kowaza-bench PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(kowaza-bench PRIVATE ${KOWAZA_POSIX_DEFINITIONS})
target_link_libraries(kowaza-bench PRIVATE kowaza::kowaza)

# Each folder here is a suite, and defines the table FOLDER_cases.
kowaza_add_subdirectories(${CMAKE_CURRENT_SOURCE_DIR})
kowaza_list_subdirectories(BENCH_SUITE bench_suites.inc)
