// Crowds: tasks that push each other apart with no callback. See `pushed_by` in kind.h.
#ifndef KOWAZA_WORLD_CROWD_CROWD_H
#define KOWAZA_WORLD_CROWD_CROWD_H

#include "world/task/pool.h"

// A world in which no kind has `pushed_by` gets no crowd. False when out of memory.
bool kwi_crowd_create(kw_world *world);
void kwi_crowd_destroy(kw_world *world);

// Works out this step's pushes, before any task moves. The result is by slot, and holds a push for
// each task with `pushed_by` that is neither attached nor paused.
const kw_vec2 *kwi_crowd_find_pushes(kw_world *world);

#endif
