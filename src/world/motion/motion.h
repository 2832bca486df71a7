// Moving tasks, and the fields that pull tasks and bullets.
#ifndef KOWAZA_WORLD_MOTION_MOTION_H
#define KOWAZA_WORLD_MOTION_MOTION_H

#include "world/contact/contacts.h"

// Moves every task, culls, and leaves those that may make contact in `world->contacts`.
void kwi_tasks_move(kw_world *world);

// Moves the first `count` tasks of `world->tasks->deferred`, once all others have moved.
void kwi_tasks_move_deferred(kw_world *world, uint32_t count);

void kwi_task_extend_trail(const kw_world *world, const kwi_record *record, int32_t length);

// For a task whose position is outside its kind's cull box, or not a number.
void kwi_task_handle_stray(kw_world *world, kwi_kind *kind, kwi_record *record);

// Ends the move of a task whose `pos` is final: extends its trail, and culls it or times it out.
KWI_INLINE void kwi_task_finish_move(kw_world *world, kwi_kind *kind, kwi_record *record) {
    const kw_vec2 pos = record->task.pos;
    record->previous = record->settled;
    record->settled = pos;
    if (kind->desc.trail > 0) {
        kwi_task_extend_trail(world, record, kind->desc.trail);
    }
    if (kind->desc.lifetime > 0 && record->task.age >= kind->desc.lifetime) {
        kwi_tasks_kill(world, record, KW_DEATH_TIMED_OUT);
    } else if (!kwi_box_usually_holds(&kind->cull_box, pos)) {
        kwi_task_handle_stray(world, kind, record);
    }
}

// The room in which those tasks find their solids. False when out of memory.
bool kwi_solids_create(kw_world *world);
void kwi_solids_destroy(kw_world *world);

void kwi_fields_pull(kw_world *world);
void kwi_fields_settle(kw_world *world);

#endif
