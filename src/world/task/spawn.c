// Spawning a task.
#include "world/task/playhead.h"

static void fill_record(kwi_record *record, const kwi_record *blank, kw_id id, int32_t kind,
                        const kw_kind_desc *shared, const kw_spawn_desc *desc) {
    *record = *blank;
    record->flags = desc->attached ? KWI_TASK_ATTACHED : 0;
    kw_task *task = &record->task;
    task->vel = desc->vel;
    task->hp = desc->hp != 0 ? desc->hp : shared->hp;
    task->kind = kind;
    task->group = shared->group;
    task->hits = shared->hits;
    task->id = id;
    task->parent = desc->parent;
    task->offset = desc->offset;
    task->angle = desc->angle;
    task->frame = desc->frame;
    task->flip = desc->flip;
    task->tint = desc->tint;
    if (desc->state) {
        memcpy(record + 1, desc->state, shared->state_size);
    } else if (shared->state_size > 0) {
        memset(record + 1, 0, shared->state_size);
    }
}

// False when the parent is dead.
static bool check_parent(const kw_world *world, const kwi_kind *kind, const kw_spawn_desc *desc) {
    if (kw_id_is_null(desc->parent)) {
        KW_ASSERT(!desc->attached, "kw_spawn: an attached task needs a parent");
        return true;
    }
    const kwi_record *parent = kwi_tasks_find(world->tasks, desc->parent);
    KW_ASSERT(!parent || kind->desc.looks || !kwi_kind_of(world, parent)->desc.looks,
              "kw_spawn: the child of a `.looks` task must be `.looks` too");
    return parent != NULL;
}

// Spawns come in bursts, so the free slots a little way on are fetched into the cache meanwhile.
static void prefetch_free_slots(const kwi_task_pool *tasks, kwi_slot_range *range, uint32_t slot) {
    enum { SLOTS_AHEAD = 128, MOST_AT_ONCE = 2 };
    const uint32_t end = range->end - slot > SLOTS_AHEAD ? slot + SLOTS_AHEAD : range->end;
    if (range->prefetched < slot || range->prefetched > end) {
        range->prefetched = slot;
    }
    for (int32_t i = 0; i < MOST_AT_ONCE && range->prefetched < end; i++) {
        range->prefetched = kwi_bitset_find(tasks->occupied, range->prefetched + 1, end, false);
        kwi_record_prefetch(kwi_record_at(tasks, range->prefetched));
    }
}

// The lowest free slot, or the end of the range.
static uint32_t take_slot(const kwi_task_pool *tasks, kwi_slot_range *range) {
    range->lowest_free = kwi_bitset_find(tasks->occupied, range->lowest_free, range->end, false);
    prefetch_free_slots(tasks, range, range->lowest_free);
    return range->lowest_free;
}

kw_id kw_spawn(kw_world *world, int32_t kind, const kw_spawn_desc *desc) {
    static const kw_spawn_desc defaults = {.attached = false};
    const kw_spawn_desc *with = desc ? desc : &defaults;
    KW_ASSERT(world->started, "kw_spawn: the world has not started; spawn from `start` on");
    kwi_kind *spawned = kwi_kind_at(world, kind);
    KWI_REQUIRE(!spawned->swarm, "kw_spawn: '%s' is a swarm; use kw_emit", spawned->desc.name);
    KWI_REQUIRE(!with->state || spawned->desc.state_size > 0,
                "kw_spawn: '%s' has no state: set its `state_size`", spawned->desc.name);
    if (!check_parent(world, spawned, with)) {
        return (kw_id){0, 0};
    }
    kwi_task_pool *tasks = world->tasks;
    kwi_slot_range *range = &tasks->ranges[spawned->desc.looks ? KWI_LOOKS : KWI_PLAY];
    const uint32_t slot = take_slot(tasks, range);
    if (slot == range->end) {
        spawned->stats.refused++;
        return (kw_id){0, 0};
    }
    const kw_id id = kwi_task_id(++range->serial, slot);
    kwi_record *record = kwi_record_at(tasks, slot);
    fill_record(record, &tasks->blank, id, kind, &spawned->desc, with);
    if (spawned->desc.clips) {
        *kwi_task_playhead(spawned, record) = (kwi_playhead){0};
    }
    if (kwi_kind_walks(spawned)) {
        *kwi_task_walker(spawned, record) = (kwi_walker_state){.drops = false};
    }
    kwi_task_place(world, record,
                   with->attached ? kwi_attached_pos(tasks, &record->task) : with->pos);
    kwi_tasks_enter(world, record);
    return id;
}
