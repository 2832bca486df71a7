# Images exist only in a full build.
if(TARGET kowaza)
    target_sources(kowaza_tool PRIVATE commands.c)
    target_link_libraries(kowaza_tool PRIVATE kowaza::kowaza)
else()
    target_sources(kowaza_tool PRIVATE none.c)
endif()
