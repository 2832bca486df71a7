kowaza_add_sources(kowaza_core constraints.c entry.c gather.c shape_move.c slide.c sweep.c)
