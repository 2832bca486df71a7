// Spawning a task, and what a game asks of one.
#include "world/world.h"

kw_vec2 *kwi_task_trail(const kw_world *world, const kwi_record *record) {
    return (kw_vec2 *)((const uint8_t *)(record + 1) + kwi_kind_of(world, record)->trail_offset);
}

kw_vec2 kwi_attached_pos(const kwi_tasks *tasks, const kw_task *task) {
    const kw_task *parent = &kwi_record_at(tasks, kwi_task_slot(task->parent))->task;
    kw_vec2 offset = kw_vec(parent->flip & KW_FLIP_X ? -task->offset.x : task->offset.x,
                            parent->flip & KW_FLIP_Y ? -task->offset.y : task->offset.y);
    if (parent->angle != 0) {
        offset = kw_vec_rotate(offset, parent->angle);
    }
    return kw_vec_add(parent->pos, offset);
}

// Puts a task somewhere as if it had always been there.
static void place(const kw_world *world, kwi_record *record, kw_vec2 pos) {
    record->task.pos = pos;
    record->previous = pos;
    record->settled = pos;
    const int32_t trail = kwi_kind_of(world, record)->desc.trail;
    for (int32_t i = 0; i < trail; i++) {
        kwi_task_trail(world, record)[i] = pos;
    }
}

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
    const kwi_record *parent = kwi_tasks_find(&world->tasks, desc->parent);
    KW_ASSERT(!parent || kind->desc.looks || !kwi_kind_of(world, parent)->desc.looks,
              "kw_spawn: the child of a `.looks` task must be `.looks` too");
    return parent != NULL;
}

// Spawns come in bursts, so the free slots a little way on are fetched into the cache meanwhile.
static void prefetch_free_slots(const kwi_tasks *tasks, kwi_slot_range *range, uint32_t slot) {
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
static uint32_t take_slot(const kwi_tasks *tasks, kwi_slot_range *range) {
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
    kwi_tasks *tasks = &world->tasks;
    kwi_slot_range *range = &tasks->ranges[spawned->desc.looks ? KWI_LOOKS : KWI_PLAY];
    const uint32_t slot = take_slot(tasks, range);
    if (slot == range->end) {
        spawned->stats.refused++;
        return (kw_id){0, 0};
    }
    const kw_id id = kwi_task_id(++range->serial, slot);
    kwi_record *record = kwi_record_at(tasks, slot);
    fill_record(record, &tasks->blank, id, kind, &spawned->desc, with);
    place(world, record, with->attached ? kwi_attached_pos(tasks, &record->task) : with->pos);
    kwi_tasks_enter(world, record);
    return id;
}

kw_task *kw_task_get(kw_world *world, kw_id id) {
    kwi_record *record = kwi_tasks_find(&world->tasks, id);
    return record ? &record->task : NULL;
}

const kw_task *kw_task_get_const(const kw_world *world, kw_id id) {
    const kwi_record *record = kwi_tasks_find(&world->tasks, id);
    return record ? &record->task : NULL;
}

bool kw_locate(const kw_world *world, kw_id id, kw_vec2 *pos) {
    const kw_task *task = kw_task_get_const(world, id);
    kwi_bullet bullet = {0};
    if (!task && !kwi_bullet_find(world, id, &bullet)) {
        return false;
    }
    if (pos) {
        *pos = task ? task->pos : kwi_swarm_pos(bullet.swarm, bullet.row);
    }
    return true;
}

const void *kw_task_state_const(const kw_task *task) {
    const kwi_record *record = kwi_record_of(task);
    KWI_REQUIRE(!(record->flags & KWI_TASK_STATELESS),
                "kw_task_state: kind %d has no state: set its `state_size`", (int)task->kind);
    return record + 1;
}

void *kw_task_state(kw_task *task) {
    return (void *)kw_task_state_const(task);
}

// The first attached task among `link` and its later siblings, or NULL.
static kwi_record *first_attached(const kwi_tasks *tasks, uint32_t link) {
    while (link != 0) {
        kwi_record *record = kwi_record_at(tasks, link - 1);
        if (record->flags & KWI_TASK_ATTACHED) {
            return record;
        }
        link = record->next_sibling;
    }
    return NULL;
}

// Walks what is attached to `root`, parents first, without recursion: a chain can be long.
static kwi_record *next_attached(const kwi_tasks *tasks, const kwi_record *root,
                                 const kwi_record *current) {
    kwi_record *next = first_attached(tasks, current->first_child);
    while (!next && current != root) {
        next = first_attached(tasks, current->next_sibling);
        current = kwi_record_at(tasks, kwi_task_slot(current->task.parent));
    }
    return next;
}

void kw_task_teleport(kw_world *world, kw_task *task, kw_vec2 pos) {
    const kwi_tasks *tasks = &world->tasks;
    kwi_record *root = kwi_record_of(task);
    place(world, root, pos);
    for (kwi_record *limb = next_attached(tasks, root, root); limb;
         limb = next_attached(tasks, root, limb)) {
        place(world, limb, kwi_attached_pos(tasks, &limb->task));
    }
}

void kw_task_detach(kw_task *task) {
    kwi_record_of(task)->flags &= (uint16_t)~KWI_TASK_ATTACHED;
}

void kw_task_set_shape(kw_world *world, kw_task *task, const kw_shape *shape) {
    kwi_record *record = kwi_record_of(task);
    if (!shape) {
        record->flags &= (uint16_t)~KWI_TASK_OWN_SHAPE;
        return;
    }
    KW_ASSERT(shape->type < KW_SHAPE_MASK,
              "kw_task_set_shape: masks, tiles and paths belong in a kind's definition");
    record->flags |= KWI_TASK_OWN_SHAPE;
    // An invalid shape overlaps nothing, and a snapshot that held one would be refused.
    world->tasks.own_shapes[kwi_task_slot(task->id)] =
        kw_shape_is_valid(shape) ? *shape : (kw_shape){.type = KW_SHAPE_NONE};
}

kw_shape kw_task_shape(const kw_world *world, const kw_task *task) {
    const kwi_record *record = kwi_record_of(task);
    const kwi_kind *kind = kwi_kind_of(world, record);
    const float angle = kind->desc.shape_turns ? task->angle : 0;
    const kw_flip flip = (kw_flip)(task->flip & KW_FLIP_XY);
    if (record->flags & KWI_TASK_OWN_SHAPE) {
        return kw_shape_transform(&world->tasks.own_shapes[kwi_task_slot(task->id)], angle, flip);
    }
    if (kind->desc.trail > 0) {
        // The trail is kept as places in the world.
        const kw_shape path = kw_path(kwi_task_trail(world, record), kind->desc.trail,
                                      kind->desc.shape.as.circle.radius);
        return kw_shape_offset(path, kw_vec_scale(task->pos, -1));
    }
    return kwi_kind_shape(kind, kind->masks.frames > 1 ? kw_task_frame(world, task) : 0, angle,
                          flip);
}

int32_t kw_task_frame(const kw_world *world, const kw_task *task) {
    return kwi_kind_frame(&world->kinds[task->kind], task->frame, task->age);
}

kw_vec2 kw_task_previous_pos(const kw_task *task) {
    return kwi_record_of(task)->previous;
}

bool kw_script_is_done(const kw_task *task) {
    return task->resume == KW_SCRIPT_DONE_;
}

void kw_script_restart(kw_task *task) {
    task->resume = 0;
    task->wait = 0;
}

void kw_script_lost_(kw_task *task, const char *file, int line) {
    // A script that did not answer the reader's probe may have got its point from a stranger.
    // That is bad data and not a mistake in the game, so the script just ends.
    if (!(kwi_record_of(task)->flags & KWI_TASK_RESTORED)) {
        kw_assert_failed(file, line,
                         "this script lost its resume point: a wait is inside a `switch`, or the "
                         "task changed scripts without kw_script_restart");
    }
    task->resume = KW_SCRIPT_DONE_;
}
