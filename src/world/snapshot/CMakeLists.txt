kowaza_add_sources(kowaza_core
    bulletml.c contact_cache.c fields.c read.c restore.c scripts.c serializer.c write.c)
kowaza_add_sources(kowaza_core
    swarm_read.c swarm_write.c)

kowaza_add_sources(kowaza_core
    task_read.c task_write.c)
kowaza_add_sources(kowaza_core level.c)
