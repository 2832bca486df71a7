add_executable(packs packs.c)
target_link_libraries(packs PRIVATE kowaza::data)
