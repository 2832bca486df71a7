// Every simple shape, and every piece of a larger one, is a convex hull grown by a radius.
#ifndef KOWAZA_COLLIDE_SHAPE_CONVEX_H
#define KOWAZA_COLLIDE_SHAPE_CONVEX_H

#include "collide/vector.h"

#include <kowaza/shape.h>

typedef struct kwi_convex {
    int32_t count;
    bool thin;    // a point or a segment
    bool upright; // a rectangle that fills its bounds
    double radius;
    kwi_bounds bounds;
    kwi_vec points[KW_POLYGON_MAX]; // clockwise on the screen, and no two in a row alike
} kwi_convex;

// For a shape that holds no pointer. False if it can overlap nothing.
bool kwi_convex_from_shape(kwi_convex *convex, const kw_shape *shape, kwi_vec origin);

void kwi_convex_from_bounds(kwi_convex *convex, kwi_bounds bounds);
void kwi_convex_from_capsule(kwi_convex *convex, kwi_vec from, kwi_vec to, double radius);
void kwi_convex_move(kwi_convex *convex, kwi_vec by);

// The middle of the part of b's surface that faces `a`, once a is moved by `shift` to touch it.
kwi_vec kwi_convex_touch_point(const kwi_convex *a, kwi_vec shift, const kwi_convex *b,
                               kwi_vec normal);

// A range of x that holds all of the shape between two heights, and maybe a little more.
// False if none of it is there.
bool kwi_convex_span(const kwi_convex *convex, double top, double bottom, double *left,
                     double *right);

#endif
