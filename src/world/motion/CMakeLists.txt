kowaza_add_sources(kowaza_core
    deferred.c field.c move.c slide.c slide_cast.c)
