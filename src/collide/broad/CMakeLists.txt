kowaza_add_sources(kowaza_core
    around_avx512.c batch.c build.c exact.c grid.c kernels.c kernels_avx2.c kernels_neon.c
    nearest.c pairs.c plan.c query.c ray.c selection.c side_by_side_avx512.c swarm.c swarm_grid.c walk.c)
