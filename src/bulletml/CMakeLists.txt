kowaza_add_sources(kowaza_data define.c)
kowaza_reach_importers(kowaza_data define.c bulletml)
