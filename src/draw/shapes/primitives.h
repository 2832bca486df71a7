// What lines, rectangles and circles share with the parts that draw other round things.
#ifndef KOWAZA_DRAW_PRIMITIVES_H
#define KOWAZA_DRAW_PRIMITIVES_H

#include "draw/context/context.h"

enum { KWI_MAX_SIDES = 256 };

// How many sides make a circle look round: a multiple of 4.
int32_t kwi_circle_sides(const kw_draw *draw, float radius);

// Writes a closed ring of `sides` + 1 unit vectors, exact at the quarter turns.
void kwi_unit_ring(int32_t sides, kw_vec2 *ring);

// ---- antialias.c

// A convex polygon with soft edges: filled when `thickness` is 0, and else its outline.
void kwi_draw_soft_convex(kw_draw *draw, const kw_vec2 *corners, int32_t count, float thickness,
                          kw_color color);
void kwi_draw_soft_line(kw_draw *draw, kw_vec2 from, kw_vec2 to, float thickness, kw_color color);

#endif
