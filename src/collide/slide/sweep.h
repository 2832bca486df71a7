// Sweeps one shape, the mover, among solids that may be moving too. Sliding, bouncing and walking
// under rules 2 are all made of these sweeps.
//
// Rounding leaves a resting shape a hair inside its floor, and an exact cast would then catch it on
// the next block of that floor. So a sweep asks which obstacle the mover would first enter by more
// than a small tolerance, takes its normal from there, and then stops at the true surface. That one
// rule hides every seam, lets a shape into a gap of its own size, and treats all directions alike.
//
// The solids are cut into convex obstacles once, and later sweeps in the same area reuse those.
#ifndef KOWAZA_COLLIDE_SLIDE_SWEEP_H
#define KOWAZA_COLLIDE_SLIDE_SWEEP_H

#include "collide/shape/placed.h"

enum { KWI_MAX_OBSTACLES = 48, KWI_MAX_IGNORED = 8 };

// Something that blocks a mover. During the step it goes in a straight line from `pos` by `move`.
typedef struct kwi_solid {
    const kw_shape *shape;
    kwi_vec pos, move;
    bool one_way; // it blocks only from above
    bool firm;    // a mover that is crushed against it stays outside it
} kwi_solid;

// How a solid takes part in one mover's step.
typedef enum kwi_solid_role {
    KWI_SOLID_MOVING,  // it pushes and carries the mover
    KWI_SOLID_PARKED,  // it stands all the time where its move ends
    KWI_SOLID_PASSING, // it moves, and stops a mover that crosses its way, but never pushes
} kwi_solid_role;

// One convex piece of a solid, where it is at the start of the step.
typedef struct kwi_obstacle {
    kwi_bounds core; // without a `shape`, the piece is this box; else this is the shape's bounds
    double radius;   // by which the box or the shape is grown
    kwi_vec move;
    const kwi_solid *solid;
    const kw_shape *shape; // NULL for a rectangle, a circle or an upright capsule
    kwi_vec origin;        // of `shape`
    int32_t link;          // for a path: the index of the point at which this capsule ends
    kwi_solid_role role;
    bool one_way;
} kwi_obstacle;

// The mover goes from `pos` by `delta`, while the step goes from `start` on for `duration`.
// Both are parts of the step, from 0 to 1.
typedef struct kwi_sweep {
    kwi_vec pos, delta;
    double start, duration;
} kwi_sweep;

// Where a sweep was stopped. The mover touches at pos + delta * time + normal * depth.
typedef struct kwi_stop {
    double time;
    kwi_vec normal;
    double depth;
    double rank;         // when it would be inside by the tolerance; the lowest rank wins
    kwi_vec tied_normal; // of another surface with the same rank; zero if there is none
    kwi_obstacle obstacle;
} kwi_stop;

typedef struct kwi_sweeper kwi_sweeper;

// Calls kwi_sweeper_add for every solid that may be in `area` at some time of the step.
typedef void (*kwi_solid_finder)(void *context, kwi_sweeper *sweeper, kwi_bounds area);

struct kwi_sweeper {
    // The mover, measured from its position.
    const kw_shape *shape;
    kwi_bounds bounds;
    kwi_bounds core; // with `is_rounded_box`, the mover is this box grown by `radius`
    double radius;
    bool is_rounded_box;
    double tolerance; // pixels

    kwi_solid_finder find;
    void *context;
    kwi_vec margin; // how far around a sweep to gather obstacles for the sweeps that follow

    // What sweeps pass through.
    const kwi_solid *ignored[KWI_MAX_IGNORED];
    int32_t ignored_count;
    bool ignores_one_way;

    // The sweep in progress, and what it has found.
    kwi_sweep sweep;
    kwi_stop *stop;
    bool is_embedded;      // it started inside an obstacle, which it then passed through
    kwi_obstacle embedded; // one such obstacle; of a solid that is not firm, if there is one

    kwi_bounds area;  // in which the obstacles were gathered
    bool is_complete; // they are all the obstacles in the area
    bool any_moves;   // a solid near the area moves
    int32_t count;
    kwi_obstacle obstacles[KWI_MAX_OBSTACLES];
};

// Pixels. It grows with the distance from the origin, as the step between two floats does.
static inline double kwi_tolerance_at(kwi_vec pos) {
    const double least =
        0.002; // no sum of halves and quarters, so no position is exactly this deep
    return kwi_most(least, 4 * FLT_EPSILON * kwi_most(fabs(pos.x), fabs(pos.y)));
}

// Prepares for sweeps of `shape` near `pos`. A shape that can overlap nothing is never stopped.
void kwi_sweeper_init(kwi_sweeper *sweeper, const kw_shape *shape, kwi_vec pos,
                      kwi_solid_finder find, void *context);

// A finder whose context is the only kwi_solid.
void kwi_find_one_solid(void *context, kwi_sweeper *sweeper, kwi_bounds area);

// For a finder to call. The solid must outlive the sweeper.
void kwi_sweeper_add(kwi_sweeper *sweeper, const kwi_solid *solid, kwi_solid_role role);

// Makes later sweeps pass through a solid. Past KWI_MAX_IGNORED it does nothing.
void kwi_sweeper_ignore(kwi_sweeper *sweeper, const kwi_solid *solid);

// Whether the sweep is stopped. Only then is `stop` filled.
bool kwi_sweeper_run(kwi_sweeper *sweeper, const kwi_sweep *sweep, kwi_stop *stop);

// Tests the gathered obstacles against the sweep in progress.
void kwi_sweeper_test(kwi_sweeper *sweeper);

// Where the mover, at `pos`, touches the obstacle that stopped it, at that `time` of the step.
kwi_vec kwi_stop_point(const kwi_sweeper *sweeper, const kwi_stop *stop, kwi_vec pos, double time);

// The obstacle as a convex shape, moved by `shift`.
void kwi_obstacle_to_convex(const kwi_obstacle *obstacle, kwi_vec shift, kwi_convex *convex);

// A box that is grown by a radius, as a convex shape.
void kwi_rounded_box_to_convex(kwi_bounds core, double radius, kwi_convex *convex);

// Where a sweep that was stopped leaves the mover.
static inline kwi_vec kwi_stop_pos(const kwi_sweep *sweep, const kwi_stop *stop) {
    return kwi_vec_along(kwi_vec_along(sweep->pos, sweep->delta, stop->time), stop->normal,
                         stop->depth);
}

#endif
