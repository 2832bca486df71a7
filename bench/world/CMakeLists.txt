kowaza_add_sources(kowaza-bench cases.c floor_avx2.c snapshot.c storm.c swarm.c task.c)
