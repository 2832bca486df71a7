kowaza_add_sources(kowaza_core
    cells.c constraints.c entry.c gather.c shape_move.c slide.c sweep.c)
