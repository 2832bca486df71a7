// A task's flash, outline and palette. Few tasks have any, so they are kept outside its record.
#include "world/task/pool.h"

static kwi_task_effects *effects_to_change(kw_world *world, kw_task *task) {
    kwi_record *record = kwi_record_of(task);
    kwi_task_effects *effects = &world->tasks->effects[kwi_task_slot(task->id)];
    *effects = kwi_record_effects(world->tasks, record);
    record->flags |= KWI_TASK_HAS_EFFECTS;
    return effects;
}

void kw_task_set_effects(kw_world *world, kw_task *task, kw_effects effects) {
    effects_to_change(world, task)->lasting = effects;
}

void kw_task_flash(kw_world *world, kw_task *task, kw_color color, int32_t frames) {
    kwi_task_effects *effects = effects_to_change(world, task);
    const int64_t until = (int64_t)task->age + (frames > 0 ? frames : 0);
    effects->flash = color;
    effects->flash_until = until < INT32_MAX ? (int32_t)until : INT32_MAX;
}

kw_effects kw_task_effects(const kw_world *world, const kw_task *task) {
    // A game may draw a copy of a task, as an afterimage, and a copy has no record around it.
    const kwi_record *record = kwi_tasks_find(world->tasks, task->id);
    if (!record) {
        return (kw_effects){.palette = 0};
    }
    kwi_task_effects effects = kwi_record_effects(world->tasks, record);
    if (effects.flash.a > 0 && task->age < effects.flash_until) {
        effects.lasting.flash = effects.flash;
    }
    return effects.lasting;
}
