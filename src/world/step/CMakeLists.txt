kowaza_add_sources(kowaza_core
    step.c storage.c)
