kowaza_add_sources(kowaza_core bullet_actions.c bullet_selection.c convert.c)
kowaza_add_sources(kowaza_core
    either.c nearest.c selection.c task_selection.c)
