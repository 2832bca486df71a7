// The moves of a convex shape `a` after which it overlaps a convex shape `b`.
//
// That set is the Minkowski difference b - a, itself a convex hull with a radius. It turns every
// question about two shapes into one about the point (0, 0): they overlap if it is inside, the
// shortest push leads to the nearest edge, and a cast is a ray from it.
#ifndef KOWAZA_COLLIDE_SHAPE_MINKOWSKI_H
#define KOWAZA_COLLIDE_SHAPE_MINKOWSKI_H

#include "collide/shape/convex.h"

enum { KWI_MINKOWSKI_MAX = 2 * KW_POLYGON_MAX, KWI_MINKOWSKI_CAPS = 4 };

// A point p is inside when normal . p + height < 0. The normal need not be of length 1.
typedef struct kwi_plane {
    kwi_vec normal;
    double height;
} kwi_plane;

typedef struct kwi_minkowski {
    int32_t count;
    int32_t plane_count;
    double radius;
    bool closed; // both shapes are thin, so the boundary counts as inside
    // A point or segment exactly on an edge is judged as if it were a hair to the right, and a far
    // smaller hair lower, which makes shapes half-open. 1 if only a is thin, -1 if only b, or 0.
    int32_t nudge;
    kwi_vec points[KWI_MINKOWSKI_MAX];
    kwi_plane planes[KWI_MINKOWSKI_MAX + KWI_MINKOWSKI_CAPS]; // of each edge, then the caps
} kwi_minkowski;

// An amount, and the surface's outward direction there.
typedef struct kwi_reach {
    double amount;
    kwi_vec normal;
} kwi_reach;

void kwi_minkowski_build(kwi_minkowski *sum, const kwi_convex *a, const kwi_convex *b);

bool kwi_minkowski_overlaps(const kwi_minkowski *sum);

// How deep the overlap is. Of equal pushes it takes the one that is most along `hint`.
kwi_reach kwi_minkowski_depth(const kwi_minkowski *sum, kwi_vec hint);

// The part of `delta`, 0 to 1, after which shapes that do not overlap first touch.
bool kwi_minkowski_sweep(const kwi_minkowski *sum, kwi_vec delta, kwi_reach *entry);

// Where the whole line through (0, 0) enters a sum that has a radius; at infinity if it does not.
kwi_reach kwi_minkowski_enter(const kwi_minkowski *sum, kwi_vec delta);

// How far along `direction` shapes that overlap come apart.
kwi_reach kwi_minkowski_exit(const kwi_minkowski *sum, kwi_vec direction);

// The same as kwi_minkowski_overlaps, with short cuts.
bool kwi_convex_overlaps(const kwi_convex *a, const kwi_convex *b);

// The answer of kwi_convex_overlaps. When it is true, the Minkowski sum is built.
bool kwi_minkowski_build_if_overlapping(kwi_minkowski *sum, const kwi_convex *a,
                                        const kwi_convex *b);

// Whether `delta` leads into a surface, by more than the rounding of a float slide along it.
static inline bool kwi_approaches(kwi_vec normal, kwi_vec delta) {
    const double rounding = 1e-6 * (fabs(normal.x * delta.x) + fabs(normal.y * delta.y));
    return kwi_vec_dot(normal, delta) < -rounding;
}

#endif
