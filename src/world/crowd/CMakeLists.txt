kowaza_add_sources(kowaza_core crowd.c grid.c pairs.c push.c)
