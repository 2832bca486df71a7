kowaza_add_sources(kowaza_core
    clock.c cue.c input.c sort.c state.c)
