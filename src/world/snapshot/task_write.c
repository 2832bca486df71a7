// Serializing tasks.
#include "world/snapshot/effects.h"
#include "world/snapshot/serializer.h"
#include "world/snapshot/task_members.h"
#include "world/task/playhead.h"

static void put_task(kwi_serializer *to, const kwi_record *record) {
    const kw_world *world = to->world;
    const kwi_kind *kind = kwi_kind_of(world, record);
    to->place = (kwi_state_place){"task", kind->desc.name, kwi_task_serial(record->task.id)};
    kwi_serialize_mark(to, KWI_LIST_ENTRY);
    kwi_serialize_members(to, KWI_MEMBERS(kwi_task_members), record);
    kwi_serialize_effects(to, kwi_record_effects(world->tasks, record));
    if (record->flags & KWI_TASK_OWN_SHAPE) {
        uint8_t bytes[1 + KWI_SHAPE_MAX_BYTES];
        const kw_shape *shape = &world->tasks->own_shapes[kwi_task_slot(record->task.id)];
        // Only a level gives a task a shape that holds a pointer. No bytes stand for that one.
        bytes[0] = shape->type < KW_SHAPE_MASK ? (uint8_t)kwi_shape_encode(shape, bytes + 1) : 0;
        kwi_serialize_bytes(to, "its shape", bytes, 1 + (size_t)bytes[0]);
    }
    kwi_serialize_state(to, "its state", record + 1, kind->desc.state_size);
    if (kind->desc.clips) {
        kwi_serialize_bytes(to, "its clip", kwi_task_playhead(kind, record), KWI_PLAYHEAD_SIZE);
    }
    if (kwi_kind_walks(kind)) {
        kwi_serialize_bytes(to, "its ground", kwi_task_walker(kind, record),
                            sizeof(kwi_walker_state));
    }
    kwi_serialize_floats(to, "its trail", kwi_task_trail(world, record),
                         (size_t)kind->desc.trail * sizeof(kw_vec2));
}

void kwi_serialize_tasks(kwi_serializer *to) {
    const kwi_task_pool *tasks = to->world->tasks;
    for (uint32_t i = 0; i < tasks->order_count; i++) {
        const kwi_record *record = kwi_record_at(tasks, tasks->order[i]);
        if (!kwi_serializer_leaves_out(to, kwi_kind_of(to->world, record))) {
            put_task(to, record);
        }
    }
    to->place = (kwi_state_place){.owner = "the tasks"};
    kwi_serialize_mark(to, KWI_LIST_END);
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        if (range == KWI_PLAY || to->mode != KWI_SERIALIZE_HASH) {
            kwi_serialize_bytes(to, "how many were spawned", &tasks->ranges[range].serial,
                                sizeof(uint64_t));
        }
    }
}
