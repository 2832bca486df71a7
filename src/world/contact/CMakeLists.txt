kowaza_add_sources(kowaza_core
    bodies.c cache.c dispatch_swarms.c dispatch_tasks.c narrow_phase.c)
