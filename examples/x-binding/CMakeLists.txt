add_executable(x-binding x-binding.c)
target_link_libraries(x-binding PRIVATE kowaza::data)
