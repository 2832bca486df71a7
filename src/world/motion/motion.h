// Moving tasks, and the fields that pull tasks and bullets.
#ifndef KOWAZA_WORLD_MOTION_MOTION_H
#define KOWAZA_WORLD_MOTION_MOTION_H

#include "world/contact/contacts.h"

// Moves every task, culls, and leaves those that may make contact in `world->contacts`.
void kwi_tasks_move(kw_world *world);

// Moves the first `count` tasks of `world->tasks->deferred`, once all others have moved.
void kwi_tasks_move_deferred(kw_world *world, uint32_t count);

// Ends the move of a task whose `pos` is final: extends its trail, and culls it or times it out.
void kwi_task_finish_move(kw_world *world, kwi_record *record);

// The room in which those tasks find their solids. False when out of memory.
bool kwi_solids_create(kw_world *world);
void kwi_solids_destroy(kw_world *world);

void kwi_fields_pull(kw_world *world);
void kwi_fields_settle(kw_world *world);

#endif
