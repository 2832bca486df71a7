target_sources(kowaza_tool PRIVATE mul.c)
