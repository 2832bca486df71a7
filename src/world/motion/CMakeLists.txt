kowaza_add_sources(kowaza_core
    coast.c deferred.c field.c move.c slide.c solids.c
    rules_1/deferred.c rules_1/slide.c rules_1/slide_cast.c)
