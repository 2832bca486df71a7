add_executable(kowaza_tool main.c cli.c help.c progress.c)
add_executable(kowaza::tool ALIAS kowaza_tool)
set_target_properties(kowaza_tool PROPERTIES OUTPUT_NAME kowaza EXPORT_NAME tool)
target_include_directories(kowaza_tool PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(kowaza_tool PRIVATE kowaza::data)

# Each folder here is a group of commands, and defines the table FOLDER_commands.
kowaza_add_subdirectories(${CMAKE_CURRENT_SOURCE_DIR})
kowaza_list_subdirectories(COMMAND_GROUP command_groups.inc)
