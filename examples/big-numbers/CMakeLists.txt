add_executable(big-numbers big-numbers.c)
target_link_libraries(big-numbers PRIVATE kowaza::core)
