kowaza_add_sources(kowaza_core define.c interpret.c on_tasks.c pool.c shots.c step.c)
