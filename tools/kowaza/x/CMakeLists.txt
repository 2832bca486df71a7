target_sources(kowaza_tool PRIVATE commands.c info.c json.c show.c)
