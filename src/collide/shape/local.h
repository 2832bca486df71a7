// Contacts that describe only the place where a shape meets a mask or tiles. Their push may leave
// the shape overlapping other parts of the grid, and so they need no search for a way out.
#ifndef KOWAZA_COLLIDE_SHAPE_LOCAL_H
#define KOWAZA_COLLIDE_SHAPE_LOCAL_H

#include "collide/shape/placed.h"

// A point, a segment, or a capsule or rectangle that is long and thin: a laser.
typedef struct kwi_beam {
    const kwi_convex *convex;
    kwi_vec start; // the end of its middle line that is nearer to its source
    kwi_vec axis;  // of length 1
    double length;
    double half_width;
} kwi_beam;

// Whether the shapes overlap. If so, this fills `hit`. Any two shapes may be given.
bool kwi_placed_local_contact(const kwi_placed *a, const kwi_placed *b, kwi_vec hint,
                              kwi_exact_hit *hit);

// The contact of a circle or an upright rectangle with tiles. False for other shapes, and wherever
// it finds no one clear way out, so also when the two do not overlap.
bool kwi_push_out_of_tiles(const kwi_convex *convex, const kwi_placed *grid, kwi_exact_hit *hit);

typedef struct kwi_beam_cell {
    int32_t column, row;
    kwi_bounds bounds;
} kwi_beam_cell;

// The first solid pixel or tile that the beam overlaps, going from its start. False if none.
bool kwi_beam_first_cell(const kwi_beam *beam, const kwi_placed *grid, kwi_beam_cell *cell);

// Completes the contact of a beam with the cell that it first overlaps.
kwi_exact_hit kwi_beam_contact(const kwi_beam *beam, const kwi_placed *grid,
                               const kwi_beam_cell *cell);

// False only if no pixel or tile that touches the bounds is solid.
bool kwi_grid_may_overlap(const kwi_placed *grid, kwi_bounds bounds);

#endif
