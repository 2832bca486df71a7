kowaza_add_sources(kowaza_core
    access.c death.c effects.c playhead.c pool.c roster.c script.c spawn.c update.c walker.c)
