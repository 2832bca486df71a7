add_executable(kowaza_tool main.c cli.c files.c help.c print.c progress.c streams.c)
add_executable(kowaza::tool ALIAS kowaza_tool)
set_target_properties(kowaza_tool PROPERTIES OUTPUT_NAME kowaza EXPORT_NAME tool)
target_include_directories(kowaza_tool PRIVATE .)
target_link_libraries(kowaza_tool PRIVATE kowaza::data)

file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
_kowaza_find_libraries_in(kowaza_tool /${to_libraries})

# Each folder is a group of commands, and defines the table FOLDER_commands that main.c lists.
add_subdirectory(new)
add_subdirectory(ship)
add_subdirectory(pack)
add_subdirectory(save)
add_subdirectory(map)
add_subdirectory(x)
add_subdirectory(mul)
add_subdirectory(bulletml)
add_subdirectory(watch)
