// The way that a bouncing or sliding task took in one step. Motion records it, and the narrow
// phase finds contacts along it.
#ifndef KOWAZA_WORLD_CONTACT_ROUTE_H
#define KOWAZA_WORLD_CONTACT_ROUTE_H

#include <kowaza/maths.h>

// One straight part of a bouncing or sliding task's move.
typedef struct kwi_leg {
    kw_vec2 from;
    kw_vec2 delta;  // all that was left of the move; zero for a push out of a solid
    float reached;  // the part of `delta` that it covered
    float start;    // when in the step it began
    kw_vec2 normal; // of what stopped it; zero if nothing did
} kwi_leg;

enum { KWI_MAX_LEGS = 10 };

typedef struct kwi_route {
    kwi_leg legs[KWI_MAX_LEGS];
    uint32_t count;
    bool rode; // rules 1: its first legs are those of a ride, which took the same time as the rest
    bool pushed_out; // rules 2: it began the step inside a solid
} kwi_route;

// Pixels. A task stops this far from a surface, so that rounding never leaves it inside the next
// block of a row, unless it can rest flush. Hits closer together than this along the way are ties.
#define KWI_SKIN (1.0F / 256)

// Normals that agree by more than this (a cosine) belong to one surface, or one obtuse wedge.
#define KWI_SAME_SIDE 0.05F

// Whether a hit at `time` on a leg that stopped at `reached` was at the same moment, near enough.
static inline bool kwi_times_tie(kw_vec2 delta, float reached, float time) {
    return (time - reached) * kw_vec_length(delta) <= KWI_SKIN;
}

#endif
