// Killing tasks, and removing the dead.
#include "base/cpu.h"
#include "world/core/profile.h"
#include "world/core/sort.h"
#include "world/task/roster.h"

static void mark_dead(kw_world *world, uint32_t slot, kw_death reason) {
    kwi_task_pool *tasks = world->tasks;
    kwi_record *record = kwi_record_at(tasks, slot);
    record->flags |= KWI_TASK_DEAD;
    tasks->living_ids[slot] = 0;
    tasks->death_reasons[slot] = (uint8_t)reason;
    tasks->dying[tasks->dying_count++] = slot;
    world->kinds[tasks->kinds[slot]].stats.alive--;
    if (kwi_roster_groups_of(world->roster, record, slot) != 0) {
        kwi_roster_regroup(world->roster, slot, 0);
    }
}

// Running order, but with looks after play within a level, since their serials do not compare.
static bool dies_before(const void *context, uint32_t slot_a, uint32_t slot_b) {
    const kwi_task_pool *tasks = context;
    const kwi_record *a = kwi_record_at(tasks, slot_a);
    const kwi_record *b = kwi_record_at(tasks, slot_b);
    const uint32_t first_looks = tasks->ranges[KWI_LOOKS].begin;
    if (a->level != b->level) {
        return a->level < b->level;
    }
    if ((slot_a < first_looks) != (slot_b < first_looks)) {
        return slot_a < slot_b;
    }
    return kwi_task_serial(a->task.id) < kwi_task_serial(b->task.id);
}

static void leave_parent(const kwi_task_pool *tasks, const kwi_record *record, uint32_t slot) {
    if (kw_id_is_null(record->task.parent)) {
        return;
    }
    const kwi_siblings siblings = tasks->siblings[slot];
    if (siblings.next != 0) {
        tasks->siblings[siblings.next - 1].previous = siblings.previous;
    }
    if (siblings.previous != 0) {
        tasks->siblings[siblings.previous - 1].next = siblings.next;
    } else {
        kwi_record_at(tasks, kwi_task_slot(record->task.parent))->first_child = siblings.next;
    }
}

void kwi_tasks_kill_slot(kw_world *world, uint32_t slot, kw_death reason) {
    kwi_task_pool *tasks = world->tasks;
    const kwi_record *record = kwi_record_at(tasks, slot);
    mark_dead(world, slot, reason);
    if (!(record->flags & KWI_TASK_RELATED)) {
        return; // without fetching the record's second cache line
    }
    leave_parent(tasks, record, slot);
    // The list of the dying is also the queue of those whose children are still to be marked.
    const uint32_t first_descendant = tasks->dying_count;
    for (uint32_t i = first_descendant - 1; i < tasks->dying_count; i++) {
        uint32_t link = kwi_record_at(tasks, tasks->dying[i])->first_child;
        while (link != 0) {
            mark_dead(world, link - 1, reason == KW_DEATH_CLEARED ? reason : KW_DEATH_PARENT_DIED);
            link = tasks->siblings[link - 1].next;
        }
    }
    kwi_sort(tasks->dying + first_descendant, tasks->dying_count - first_descendant, dies_before,
             tasks);
}

void kwi_tasks_kill(kw_world *world, kwi_record *record, kw_death reason) {
    kwi_tasks_kill_slot(world, kwi_task_slot(record->task.id), reason);
}

// The list grows as callbacks kill.
static void run_die_callbacks(kw_world *world) {
    const kwi_task_pool *tasks = world->tasks;
    for (uint32_t i = 0; i < tasks->dying_count; i++) {
        const uint32_t slot = tasks->dying[i];
        kwi_record *record = kwi_record_at(tasks, slot);
        const kwi_kind *kind = &world->kinds[tasks->kinds[slot]];
        if (kind->desc.die) {
            kwi_profile_kind(world, tasks->kinds[slot]);
            kwi_task_call_begin(world, kind, record, slot);
            kind->desc.die(world, &record->task, (kw_death)tasks->death_reasons[slot]);
            kwi_task_call_end(world, record, slot);
        }
    }
    world->running = NULL;
}

static void free_slots(kwi_task_pool *tasks) {
    for (uint32_t i = 0; i < tasks->dying_count; i++) {
        const uint32_t slot = tasks->dying[i];
        kwi_slot_range *range = &tasks->ranges[slot >= tasks->ranges[KWI_LOOKS].begin];
        kwi_bitset_remove(tasks->occupied, slot);
        range->lowest_free = slot < range->lowest_free ? slot : range->lowest_free;
    }
    tasks->dying_count = 0;
}

static void drop_freed_from_order(kwi_task_pool *tasks) {
    uint32_t *order = tasks->order;
    const uint64_t *occupied = tasks->occupied;
    uint32_t kept = 0;
    uint32_t i = 0;
    for (uint32_t level = 0; level < tasks->level_count; level++) {
        for (const uint32_t end = tasks->level_ends[level]; i < end; i++) {
            const uint32_t slot = order[i];
            order[kept] = slot;
            kept += kwi_bitset_has(occupied, slot);
        }
        tasks->level_ends[level] = kept;
    }
    tasks->order_count = kept;
    tasks->order_revision++;
}

void kwi_tasks_settle(kw_world *world) {
    kwi_task_pool *tasks = world->tasks;
    run_die_callbacks(world);
    kwi_profile_kind(world, KWI_NO_KIND);
    kwi_tasks_admit_born(tasks);
    if (tasks->dying_count > 0) {
        free_slots(tasks);
        drop_freed_from_order(tasks);
        world->roster->only_member = NULL; // so few may be left that queries read every task
    }
}
