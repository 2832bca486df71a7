kowaza_add_sources(kowaza_core
    bodies.c cache.c circles.c deliver.c dispatch_swarms.c dispatch_tasks.c memory.c narrow_phase.c
    neighbours.c plain.c plain_shots.c plain_tasks.c proxies.c proxy_add.c route_rules_1.c solid_contact.c swarm_members.c
    grid_lookup.c swarm_grids.c)
