# A map's plain data belongs to the core library, so that a world can use it.
kowaza_add_sources(kowaza_core geometry.c lookup.c)
