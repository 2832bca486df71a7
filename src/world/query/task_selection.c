// Looping over the tasks of a selection, counting them and clearing them.
#include "world/query/selection.h"

// The entries of `cursor` for tasks. The limit is stored plus 1, so that 0 means "not yet begun".
enum { TASK_PLACE, TASK_LIMIT };

const kw_task *kw_next_task_const(const kw_world *world, kw_selection *selection) {
    const kwi_task_pool *tasks = world->tasks;
    uint32_t *cursor = selection->cursor;
    const uint32_t count = tasks->order_count + tasks->born_count;
    if (cursor[TASK_LIMIT] == 0) {
        const kw_kind_desc *only =
            selection->by == KWI_BY_KIND ? kw_kind_get(world, selection->kind) : NULL;
        const bool has_no_tasks = selection->by == KWI_BY_VOLLEY || (only && only->swarm);
        cursor[TASK_LIMIT] = (has_no_tasks ? 0 : count) + 1;
    }
    while (cursor[TASK_PLACE] + 1 < cursor[TASK_LIMIT] && cursor[TASK_PLACE] < count) {
        const uint32_t place = cursor[TASK_PLACE]++;
        const uint32_t slot = place < tasks->order_count ? tasks->order[place]
                                                         : tasks->born[place - tasks->order_count];
        const kwi_record *record = kwi_record_at(tasks, slot);
        const kw_task *task = &record->task;
        if (!kwi_record_is_dead(record) &&
            kwi_selection_admits(selection, task->kind, task->group) &&
            (selection->by != KWI_BY_AREA ||
             kwi_selection_overlaps(selection, kw_task_shape(world, task), task->pos))) {
            return task;
        }
    }
    return NULL;
}

kw_task *kw_next_task(kw_world *world, kw_selection *selection) {
    return (kw_task *)kw_next_task_const(world, selection);
}

int32_t kw_count(const kw_world *world, kw_selection selection) {
    int32_t count = 0;
    while (kw_next_task_const(world, &selection)) {
        count++;
    }
    return count + kwi_count_bullets(world, &selection);
}

void kw_clear(kw_world *world, kw_selection selection) {
    for (kw_task *task; (task = kw_next_task(world, &selection));) {
        kwi_tasks_kill(world, kwi_record_of(task), KW_DEATH_CLEARED);
    }
    kwi_clear_bullets(world, &selection);
}
