// Running the `update` and `late` callbacks.
#include "world/core/profile.h"
#include "world/task/roster.h"

void kwi_tasks_update(kw_world *world) {
    const kwi_task_pool tasks = *world->tasks; // `order` does not change until the part is over
    const uint32_t *end = tasks.order + tasks.order_count;
    for (const uint32_t *slot = tasks.order; slot < end; slot++) {
        KWI_PREFETCH(kwi_record_at(&tasks, slot[KWI_TASK_LOOKAHEAD]));
        kwi_record *record = kwi_record_at(&tasks, *slot);
        const kwi_kind *kind = kwi_kind_of(world, record);
        if (kwi_record_is_dead(record) || kwi_kind_is_paused(world, kind)) {
            continue;
        }
        record->flags |= KWI_TASK_UPDATED;
        if (kind->desc.update) {
            kwi_profile_kind(world, record->task.kind);
            kwi_task_call_begin(world, kind, record, *slot);
            kind->desc.update(world, &record->task);
            kwi_task_call_end(world, record, *slot);
        }
        record->task.age += record->task.age < INT32_MAX;
    }
    world->running = NULL;
}

void kwi_tasks_run_late(kw_world *world) {
    const kwi_task_pool *tasks = world->tasks;
    for (uint32_t i = 0; i < tasks->order_count; i++) {
        kwi_record *record = kwi_record_at(tasks, tasks->order[i]);
        const kwi_kind *kind = kwi_kind_of(world, record);
        const bool updated = (record->flags & KWI_TASK_UPDATED) != 0;
        record->flags &= (uint16_t)~KWI_TASK_UPDATED;
        if (updated && kind->desc.late && !kwi_record_is_dead(record)) {
            kwi_profile_kind(world, record->task.kind);
            kwi_task_call_begin(world, kind, record, tasks->order[i]);
            kind->desc.late(world, &record->task);
            kwi_task_call_end(world, record, tasks->order[i]);
        }
    }
    world->running = NULL;
}
