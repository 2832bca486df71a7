kowaza_add_sources(kowaza_core constraints.c entry.c gather.c slide.c sweep.c)
