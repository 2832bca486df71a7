# Drawing exists only in a full build.
if(TARGET kowaza)
    target_sources(kowaza_tool PRIVATE commands.c picture.c)
    target_link_libraries(kowaza_tool PRIVATE kowaza::kowaza)
else()
    target_sources(kowaza_tool PRIVATE none.c)
endif()
