target_sources(kowaza_tool PRIVATE commands.c)
