kowaza_add_sources(kowaza_core copy.c mask.c overlap.c overlap_avx2.c pixels.c summary.c)
