kowaza_add_sources(kowaza_core
    emit.c kernels_avx2.c kernels_avx512.c kernels_neon.c kernels_plain.c step.c swarm.c)
