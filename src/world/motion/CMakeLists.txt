kowaza_add_sources(kowaza_core
    field.c move.c slide.c slide_cast.c)
