kowaza_add_sources(kowaza_core
    beam.c beam_contact.c bounds.c cast.c compound.c compound_cover.c
    contact.c convex.c grid.c local.c mask_pair.c
    minkowski.c overlap.c paint.c placed.c shape.c span.c tile_push.c tiles.c)
