// What a game asks of one task.
#include "world/kind/clips.h"
#include "world/task/playhead.h"
#include "world/task/roster.h"

kw_vec2 *kwi_task_trail(const kw_world *world, const kwi_record *record) {
    return (kw_vec2 *)((const uint8_t *)(record + 1) + kwi_kind_of(world, record)->trail_offset);
}

kw_vec2 kwi_attached_pos(const kwi_task_pool *tasks, const kw_task *task) {
    const kw_task *parent = &kwi_record_at(tasks, kwi_task_slot(task->parent))->task;
    kw_vec2 offset = kw_vec(parent->flip & KW_FLIP_X ? -task->offset.x : task->offset.x,
                            parent->flip & KW_FLIP_Y ? -task->offset.y : task->offset.y);
    if (parent->angle != 0) {
        offset = kw_vec_rotate(offset, parent->angle);
    }
    return kw_vec_add(parent->pos, offset);
}

void kwi_task_place(const kw_world *world, kwi_record *record, kw_vec2 pos) {
    record->task.pos = pos;
    record->previous = pos;
    record->settled = pos;
    const int32_t trail = kwi_kind_of(world, record)->desc.trail;
    for (int32_t i = 0; i < trail; i++) {
        kwi_task_trail(world, record)[i] = pos;
    }
}

kw_task *kw_task_get(kw_world *world, kw_id id) {
    return kwi_task_lend(world, kw_task_get_const(world, id));
}

const kw_task *kw_task_get_const(const kw_world *world, kw_id id) {
    const kwi_record *record = kwi_tasks_find(world->tasks, id);
    return record ? &record->task : NULL;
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
static kwi_record *first_attached(const kwi_task_pool *tasks, uint32_t link) {
    while (link != 0) {
        kwi_record *record = kwi_record_at(tasks, link - 1);
        if (record->flags & KWI_TASK_ATTACHED) {
            return record;
        }
        link = tasks->siblings[link - 1].next;
    }
    return NULL;
}

// Walks what is attached to `root`, parents first, without recursion: a chain can be long.
static kwi_record *next_attached(const kwi_task_pool *tasks, const kwi_record *root,
                                 const kwi_record *current) {
    kwi_record *next = first_attached(tasks, current->first_child);
    while (!next && current != root) {
        next = first_attached(tasks, tasks->siblings[kwi_task_slot(current->task.id)].next);
        current = kwi_record_at(tasks, kwi_task_slot(current->task.parent));
    }
    return next;
}

// The roster does not look for changes to shapes or trails, nor to tasks that it has not lent.
static void note_change(const kw_world *world, const kwi_record *record) {
    kwi_roster_note_change(world->roster, record, kwi_task_slot(record->task.id));
}

void kw_task_teleport(kw_world *world, kw_task *task, kw_vec2 pos) {
    const kwi_task_pool *tasks = world->tasks;
    kwi_record *root = kwi_record_of(task);
    kwi_task_place(world, root, pos);
    note_change(world, root);
    for (kwi_record *limb = next_attached(tasks, root, root); limb;
         limb = next_attached(tasks, root, limb)) {
        kwi_task_place(world, limb, kwi_attached_pos(tasks, &limb->task));
        note_change(world, limb);
    }
}

void kw_task_detach(kw_task *task) {
    kwi_record_of(task)->flags &= (uint16_t)~KWI_TASK_ATTACHED;
}

void kw_task_set_shape(kw_world *world, kw_task *task, const kw_shape *shape) {
    kwi_record *record = kwi_record_of(task);
    note_change(world, record);
    if (!shape) {
        record->flags &= (uint16_t)~KWI_TASK_OWN_SHAPE;
        return;
    }
    KW_ASSERT(shape->type < KW_SHAPE_MASK,
              "kw_task_set_shape: masks, tiles and paths belong in a kind's definition");
    record->flags |= KWI_TASK_OWN_SHAPE;
    // An invalid shape overlaps nothing, and a snapshot that held one would be refused.
    world->tasks->own_shapes[kwi_task_slot(task->id)] =
        kw_shape_is_valid(shape) ? *shape : (kw_shape){.type = KW_SHAPE_NONE};
}

kw_shape kw_task_shape(const kw_world *world, const kw_task *task) {
    const kwi_record *record = kwi_record_of(task);
    const kwi_kind *kind = kwi_kind_of(world, record);
    const float angle = kind->desc.shape_turns ? task->angle : 0;
    const kw_flip flip = (kw_flip)(task->flip & KW_FLIP_XY);
    if (record->flags & KWI_TASK_OWN_SHAPE) {
        return kw_shape_transform(&world->tasks->own_shapes[kwi_task_slot(task->id)], angle, flip);
    }
    if (kind->shape_slice) {
        const kw_shape box =
            kwi_kind_slice_shape(kind, kind->shape_slice, kw_task_frame(world, task));
        return kw_shape_transform(&box, angle, flip);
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
    if (world->kinds[task->kind].desc.clips) {
        return (int32_t)((uint32_t)task->frame + (uint32_t)kwi_playhead_frame(world, task));
    }
    return kwi_kind_frame(&world->kinds[task->kind], task->frame, task->age);
}

kw_vec2 kw_task_previous_pos(const kw_task *task) {
    return kwi_record_of(task)->previous;
}
