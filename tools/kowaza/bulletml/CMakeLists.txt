target_sources(kowaza_tool PRIVATE commands.c trace.c)

# `play` needs a window, so only a full build has it.
if(TARGET kowaza)
    target_sources(kowaza_tool PRIVATE play.c stage.c)
    target_link_libraries(kowaza_tool PRIVATE kowaza::kowaza)
    target_compile_definitions(kowaza_tool PRIVATE CLI_HAS_BULLETML_PLAY)
endif()
