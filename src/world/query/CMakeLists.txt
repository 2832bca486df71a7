kowaza_add_sources(kowaza_core bullet_actions.c bullet_selection.c convert.c)
kowaza_add_sources(kowaza_core
    cast.c either.c index.c nearest.c places.c selection.c task_selection.c tree.c)
