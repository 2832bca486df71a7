// What lines, rectangles and circles share with the parts that draw other round things.
#ifndef KOWAZA_DRAW_PRIMITIVES_H
#define KOWAZA_DRAW_PRIMITIVES_H

#include "draw/context/context.h"

// How many sides make a circle look round: a multiple of 4.
int32_t kwi_circle_sides(const kw_draw *draw, float radius);

// Writes a closed ring of `sides` + 1 unit vectors, exact at the quarter turns.
void kwi_unit_ring(int32_t sides, kw_vec2 *ring);

#endif
