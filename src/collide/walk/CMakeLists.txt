kowaza_add_sources(kowaza_core air.c footing.c ground.c step.c walk.c)
