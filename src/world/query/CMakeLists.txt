kowaza_add_sources(kowaza_core
    actions.c either.c nearest.c selection.c)
