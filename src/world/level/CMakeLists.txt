kowaza_add_sources(kowaza_core
    camera.c classes.c convex.c define.c digest.c enter.c plan.c plan_objects.c plan_tiles.c)
