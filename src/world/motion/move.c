// Moving tasks. Those that bounce or slide, and whatever is attached to them, wait until the rest
// have moved, since any of those may be their solids.
#include "base/cpu.h"
#include "world/crowd/crowd.h"
#include "world/motion/motion.h"
#include "world/task/roster.h"

#include <math.h>

enum { BATCH_SIZE = 64 };

void kwi_task_extend_trail(const kw_world *world, const kwi_record *record, int32_t length) {
    kw_vec2 *trail = kwi_task_trail(world, record);
    memmove(trail + 1, trail, (size_t)(length - 1) * sizeof *trail);
    trail[0] = record->task.pos;
}

void kwi_task_handle_stray(kw_world *world, kwi_kind *kind, kwi_record *record) {
    const kw_vec2 pos = record->task.pos;
    const bool finite = isfinite(pos.x) && isfinite(pos.y);
    kind->stats.not_finite += !finite;
    if (kind->desc.cull_margin < 0) {
        return;
    }
    // A task that sweeps can still hit something on its way out of the view, and a laser's tail may
    // still be in it. Both are culled later.
    bool lingers =
        kind->desc.motion != KW_MOTION_FREE && kwi_box_holds(kind->cull_box, record->previous);
    for (int32_t i = 0; i < kind->desc.trail && !lingers; i++) {
        lingers = kwi_box_holds(kind->cull_box, kwi_task_trail(world, record)[i]);
    }
    if (!lingers || !finite) {
        kwi_tasks_kill(world, record, KW_DEATH_CULLED);
    }
}

static bool must_wait(const kw_world *world, const kwi_record *record) {
    if (!(record->flags & KWI_TASK_ATTACHED)) {
        return kwi_motion_resolves(kwi_kind_of(world, record)->desc.motion);
    }
    const kwi_record *parent = kwi_record_at(world->tasks, kwi_task_slot(record->task.parent));
    return (parent->flags & KWI_TASK_DEFERRED) != 0;
}

// Moves a task, unless it has to wait for the solids. Then the result is false.
KWI_INLINE bool move_now(kw_world *world, kwi_kind *kind, kwi_record *record) {
    kw_task *task = &record->task;
    record->flags &= (uint16_t)~KWI_TASK_DEFERRED;
    if (kwi_kind_is_paused(world, kind)) {
        record->previous = record->settled;
        return true;
    }
    if (must_wait(world, record)) {
        record->flags |= KWI_TASK_DEFERRED;
        return false;
    }
    task->pos = record->flags & KWI_TASK_ATTACHED ? kwi_attached_pos(world->tasks, task)
                                                  : kw_vec_add(task->pos, task->vel);
    kwi_task_finish_move(world, kind, record);
    return true;
}

KWI_INLINE bool is_member(const kw_world *world, const kwi_kind *kind, const kwi_record *record) {
    const uint32_t group = record->task.group;
    const bool is_in_group = group != 0 && (!(record->flags & KWI_TASK_DEFERRED) ||
                                            (group & world->contacts->routed_groups) != 0);
    return (is_in_group || kind->desc.hit) && !kind->desc.looks;
}

// Deferred tasks in groups that no kind expects were left out, but a game can change a task's
// `hits`.
static void add_unexpected_members(kw_world *world) {
    const kwi_task_pool *tasks = world->tasks;
    kwi_contacts *contacts = world->contacts;
    const uint32_t unexpected = kwi_wanted_groups(world) & ~contacts->routed_groups;
    if (kwi_roster_count(world->roster, unexpected) == 0) {
        return;
    }
    contacts->routed_groups |= unexpected;
    kwi_proxies_begin(contacts);
    for (uint32_t i = 0; i < tasks->order_count; i++) {
        const kwi_record *record = kwi_record_at(tasks, tasks->order[i]);
        if (!kwi_record_is_dead(record) && is_member(world, kwi_kind_of(world, record), record)) {
            kwi_proxies_add(world, &tasks->order[i], 1);
        }
    }
}

// Moves the tasks of part of the running order, and makes their proxies while their records are in
// the cache. Returns how many tasks are deferred by now.
static uint32_t move_batch(kw_world *world, const kwi_task_pool *tasks, const uint32_t *slots,
                           uint32_t count, const kw_vec2 *pushes, uint32_t deferred_count) {
    kwi_roster *roster = world->roster;
    uint32_t members[BATCH_SIZE];
    uint32_t member_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        KWI_PREFETCH(kwi_record_at(tasks, slots[i + KWI_TASK_LOOKAHEAD]));
        const uint32_t slot = slots[i];
        kwi_record *record = kwi_record_at(tasks, slot);
        if (kwi_record_is_dead(record)) {
            continue;
        }
        if (record->task.group != kwi_roster_groups_of(roster, record, slot)) {
            kwi_roster_read_group(roster, record, slot);
        }
        kwi_kind *kind = kwi_kind_of(world, record);
        if (kind->desc.pushed_by != 0 && !(record->flags & KWI_TASK_ATTACHED) &&
            !kwi_kind_is_paused(world, kind)) {
            record->task.pos = kw_vec_add(record->task.pos, pushes[slot]);
        }
        if (!move_now(world, kind, record)) {
            tasks->deferred[deferred_count++] = slot;
        }
        if (is_member(world, kind, record)) {
            members[member_count++] = slot;
        }
    }
    kwi_proxies_add(world, members, member_count);
    return deferred_count;
}

void kwi_tasks_move(kw_world *world) {
    // What this pass reads of the pool does not change meanwhile, so it reads a copy.
    const kwi_task_pool tasks = *world->tasks;
    const kw_vec2 *pushes = kwi_crowd_find_pushes(world);
    world->roster->watched_groups = 0; // what queries know of positions is about to be wrong
    kwi_proxies_begin(world->contacts);
    world->contacts->routed_groups = world->contacts->expected_groups;
    uint32_t deferred_count = 0;
    for (uint32_t first = 0; first < tasks.order_count; first += BATCH_SIZE) {
        const uint32_t left = tasks.order_count - first;
        deferred_count = move_batch(world, &tasks, tasks.order + first,
                                    left < BATCH_SIZE ? left : BATCH_SIZE, pushes, deferred_count);
    }
    if (deferred_count > 0) {
        add_unexpected_members(world);
        kwi_tasks_move_deferred(world, deferred_count);
    }
}
