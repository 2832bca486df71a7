add_executable(saves saves.c)
target_link_libraries(saves PRIVATE kowaza::data)
