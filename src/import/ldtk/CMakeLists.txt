kowaza_add_sources(kowaza_data fields.c layer.c project.c tiles.c)
