// Crowds: tasks that push each other apart with no callback. See `pushed_by` in kind.h.
#ifndef KOWAZA_WORLD_CROWD_CROWD_H
#define KOWAZA_WORLD_CROWD_CROWD_H

#include "world/task/pool.h"

#include <math.h>

// What is needed of a member only when it overlaps another.
typedef struct kwi_crowd_mover {
    kw_vec2 push; // the sum so far
    kw_vec2 move; // its own
    float radius;
    uint32_t group;
    uint32_t pushed_by;
} kwi_crowd_mover;

// A world in which no kind has `pushed_by` gets no crowd. False when out of memory.
bool kwi_crowd_create(kw_world *world);
void kwi_crowd_destroy(kw_world *world);

// Works out this step's pushes, before any task moves. The result is by slot, and holds a mover for
// each task with `pushed_by` that is neither attached nor paused.
const kwi_crowd_mover *kwi_crowd_find_pushes(kw_world *world);

// Many pushes from one side would add up to a leap. A member may be pushed by its radius, and by as
// much again as it moves by itself, so that even a fast one can be held back.
static inline kw_vec2 kwi_crowd_limited_push(const kwi_crowd_mover *mover) {
    const float squared = kw_vec_dot(mover->push, mover->push);
    if (squared <= mover->radius * mover->radius) {
        return mover->push;
    }
    const float most = mover->radius + sqrtf(kw_vec_dot(mover->move, mover->move));
    return kw_vec_scale(mover->push, kw_min(most / sqrtf(squared), 1));
}

#endif
