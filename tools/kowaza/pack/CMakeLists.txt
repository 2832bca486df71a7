target_sources(kowaza_tool PRIVATE commands.c make.c read.c)
