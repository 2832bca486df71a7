kowaza_add_sources(kowaza_core
    clock.c cue.c input.c profile.c sort.c sparse_set.c state.c)
