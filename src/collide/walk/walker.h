// What the parts of walking share. The solids have already pushed and carried the walker, and now
// stand where their moves end.
#ifndef KOWAZA_COLLIDE_WALK_WALKER_H
#define KOWAZA_COLLIDE_WALK_WALKER_H

#include "collide/walk/walk.h"

// A normal holds a walker up only if at least this much of it points upwards.
#define KWI_LEAST_SUPPORT 0.02

// A place where the walker touches a solid.
typedef struct kwi_footing {
    kwi_stop stop;
    kwi_vec surface; // the stop's normal; on top of a mask, that of the ground and not of one pixel
    bool is_floor;
    bool is_steep_mask; // a mask's pixels hold the walker up here, on a slope that is too steep
    // A mask is not level near here. Its `surface` is an average, which around a crest or a hollow
    // is flatter than the ground is, so any slope that is not too steep must be allowed for.
    bool is_uneven_mask;
} kwi_footing;

typedef struct kwi_walker {
    kwi_sweeper *sweeper;
    kwi_motion *motion;
    const kwi_gait *gait;
    double goal_x; // where its move across ends, unless a wall stops it
    bool stands;
    kwi_footing ground; // while it stands
} kwi_walker;

static inline bool kwi_is_walkable(const kwi_gait *gait, kwi_vec normal) {
    return normal.y <= gait->steepest.y;
}

static inline bool kwi_is_on_mask(const kwi_footing *footing) {
    return footing->stop.obstacle.solid->shape->type == KW_SHAPE_MASK;
}

// A move `across` pixels along a floor. On anything else it is level.
static inline kwi_vec kwi_along_floor(const kwi_gait *gait, kwi_vec normal, double across) {
    return (kwi_vec){across, kwi_is_walkable(gait, normal) ? -across * normal.x / normal.y : 0};
}

// footing.c

// Moves `pos` by `delta`, or as far as it can. True if it was stopped, and then `met` says by what.
bool kwi_walker_sweep(const kwi_walker *walker, kwi_vec *pos, kwi_vec delta, kwi_footing *met);

// Fills in the rest of a footing from its stop, for a walker at `pos`.
void kwi_footing_judge(const kwi_walker *walker, kwi_vec pos, kwi_footing *footing);

// How high the top of what a standing walker at `pos` met is: above its feet, or above the slope
// that it stands on if that is less.
double kwi_height_of_step(const kwi_walker *walker, kwi_vec pos, const kwi_footing *met);

// Notes that the walker was stopped where it is, on that side.
void kwi_walker_note_stop(kwi_walker *walker, const kwi_footing *met, kwi_blocked side);

// Ends the move across at a wall, on the side that the walker was heading for.
void kwi_walker_stop_across(kwi_walker *walker, const kwi_footing *wall);

// step.c

// Takes the walker up and over something low, towards its goal. True if it then stands.
bool kwi_step_over(kwi_walker *walker, double height);

// Whether a walker at `pos`, on a corner or a bevel that is too steep, is part of the way up a
// step. Part of the way down one counts too, if the sign of `heading` leads down it.
bool kwi_is_on_step(const kwi_walker *walker, kwi_vec pos, const kwi_footing *support,
                    double heading);

// ground.c and air.c

// Walks to the goal, a wall or an edge. False if the walker has left the ground.
bool kwi_walk_on_ground(kwi_walker *walker);

// Moves to the goal and by `fall`, or until it lands. True if it has landed.
bool kwi_walk_in_air(kwi_walker *walker, double fall);

#endif
