kowaza_add_sources(kowaza_data builder.c cells.c files.c level.c properties.c values.c)
kowaza_use_packages(kowaza_data jansson)
