kowaza_add_sources(kowaza_core
    bounds.c cast.c contact.c convex.c grid.c mask.c mask_copy.c mask_overlap.c mask_overlap_avx2.c
    mask_pair.c mask_summary.c move.c obstacle.c overlap.c pixels.c shape.c solid.c span.c tiles.c)

kowaza_add_subdirectories(${CMAKE_CURRENT_SOURCE_DIR})
