// What involves every part of a world at once: its memory, and finishing spawns and kills.
#ifndef KOWAZA_WORLD_STEP_STEP_H
#define KOWAZA_WORLD_STEP_STEP_H

#include "world/core/state.h"

// Ends the definitions and allocates what a run needs, if that has not been done.
bool kwi_world_seal(kw_world *world, kw_error *error);

// Frees what kwi_world_seal allocated.
void kwi_world_unseal(kw_world *world);

// Finishes spawns and kills: runs `die` callbacks, and frees what the dead held.
void kwi_world_settle(kw_world *world);

// The same, from outside a step.
void kwi_world_settle_between_steps(kw_world *world);

// Calls `start` on an empty world.
void kwi_world_run_start(kw_world *world);

// Drops every task, bullet, field, touch and cue, without callbacks.
void kwi_world_empty(kw_world *world);

#endif
