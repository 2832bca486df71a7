kowaza_add_sources(kowaza_core crowd.c grid.c push.c)
