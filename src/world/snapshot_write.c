// The walk over a world's state. Lists have end marks rather than counts, and the random stream
// comes last, so that the first difference between two states is usually its cause.
#include "world/sink.h"

static bool is_left_out(const kwi_sink *sink, const kwi_kind *kind) {
    return sink->mode == KWI_SINK_HASH && kind->desc.looks;
}

KWI_INLINE void put_mark(kwi_sink *sink, uint8_t mark) {
    kwi_sink_bytes(sink, mark == KWI_LIST_ENTRY ? "whether it exists" : "how many there are", &mark,
                   sizeof mark);
}

static void put_task(kwi_sink *sink, const kwi_record *record) {
    const kw_world *world = sink->world;
    kwi_kind *kind = kwi_kind_of(world, record);
    sink->place = (kwi_place){"task", kind->desc.name, kwi_task_serial(record->task.id)};
    put_mark(sink, KWI_LIST_ENTRY);
    kwi_sink_members(sink, KWI_MEMBERS(kwi_task_members), record);
    if (record->flags & KWI_TASK_OWN_SHAPE) {
        uint8_t bytes[1 + KWI_SHAPE_MAX_BYTES];
        const kw_shape *shape = &world->tasks.own_shapes[kwi_task_slot(record->task.id)];
        bytes[0] = (uint8_t)kwi_shape_encode(shape, bytes + 1);
        kwi_sink_bytes(sink, "its shape", bytes, 1 + (size_t)bytes[0]);
    }
    kwi_sink_state(sink, "its state", record + 1, kind->desc.state_size);
    kwi_sink_floats(sink, "its trail", kwi_task_trail(world, record),
                    (size_t)kind->desc.trail * sizeof(kw_vec2));
    if (sink->mode == KWI_SINK_WRITE && record->task.resume <= KW_SCRIPT_DONE_) {
        kwi_bitset_add(kind->known_points, record->task.resume);
    }
}

static void put_tasks(kwi_sink *sink) {
    const kwi_tasks *tasks = &sink->world->tasks;
    for (uint32_t i = 0; i < tasks->order_count; i++) {
        const kwi_record *record = kwi_record_at(tasks, tasks->order[i]);
        if (!is_left_out(sink, kwi_kind_of(sink->world, record))) {
            put_task(sink, record);
        }
    }
    sink->place = (kwi_place){.owner = "the tasks"};
    put_mark(sink, KWI_LIST_END);
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        if (range == KWI_PLAY || sink->mode != KWI_SINK_HASH) {
            kwi_sink_bytes(sink, "how many were spawned", &tasks->ranges[range].serial,
                           sizeof(uint64_t));
        }
    }
}

static void put_swarm(kwi_sink *sink, const kwi_swarm *swarm, const char *name) {
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const kwi_volley *volley = &swarm->volleys[i];
        const uint32_t alive = sink->world->kernels.count(swarm->alive, volley->begin, volley->end);
        if (alive == 0) {
            continue;
        }
        sink->place = (kwi_place){"the volley from bullet", name,
                                  kwi_bullet_serial(volley->volley.id.first) + 1};
        put_mark(sink, KWI_LIST_ENTRY);
        kwi_sink_members(sink, KWI_MEMBERS(kwi_volley_members), volley);
        kwi_sink_bytes(sink, "how many are alive", &alive, sizeof alive);
    }
    sink->place = (kwi_place){.owner = "the volleys", .kind = name};
    put_mark(sink, KWI_LIST_END);
    kwi_sink_bytes(sink, "how many bullets were emitted", &swarm->serial, sizeof swarm->serial);
    for (int32_t column = 0; column < KWI_COLUMN_COUNT; column++) {
        kwi_sink_column(sink, swarm, column);
    }
}

static void put_kinds(kwi_sink *sink) {
    for (int32_t i = 0; i < sink->world->kind_count; i++) {
        const kwi_kind *kind = &sink->world->kinds[i];
        if (kind->swarm && !is_left_out(sink, kind)) {
            put_swarm(sink, kind->swarm, kind->desc.name);
        } else if (kind->desc.terrain && sink->mode == KWI_SINK_COUNT) {
            sink->size += kind->terrain.size;
        } else if (kind->desc.terrain) {
            sink->place = (kwi_place){.owner = "terrain", .kind = kind->desc.name};
            kwi_sink_bytes(sink, "its grid", kwi_terrain_bytes(&kind->terrain), kind->terrain.size);
        }
    }
}

static void put_fields(kwi_sink *sink) {
    for (int32_t i = 0; i < sink->world->field_count; i++) {
        const kwi_field *field = &sink->world->fields[i];
        sink->place = (kwi_place){.owner = "field", .serial = field->serial};
        put_mark(sink, KWI_LIST_ENTRY);
        kwi_sink_members(sink, KWI_MEMBERS(kwi_field_members), field);
    }
    sink->place = (kwi_place){.owner = "the fields"};
    put_mark(sink, KWI_LIST_END);
}

static void put_state(kwi_sink *sink) {
    const kw_world *world = sink->world;
    const kwi_touches *touches = &world->touches;
    if (sink->mode != KWI_SINK_HASH) {
        sink->place = (kwi_place){.owner = "the game"};
        kwi_sink_bytes(sink, "its version", &world->desc.version, sizeof world->desc.version);
        kwi_sink_bytes(sink, "its fingerprint", &world->fingerprint, sizeof world->fingerprint);
    }
    put_tasks(sink);
    put_kinds(sink);
    put_fields(sink);
    sink->place = (kwi_place){.owner = "the world"};
    kwi_sink_state(sink, "the globals", world->globals, world->desc.globals_size);
    kwi_sink_state(sink, "the start data", world->start_data, world->desc.start_size);
    kwi_sink_bytes(sink, "the count of contacts", &touches->count, sizeof touches->count);
    kwi_sink_bytes(sink, "the contacts", touches->current, touches->count * sizeof(kwi_touch));
    kwi_sink_members(sink, KWI_MEMBERS(kwi_core_members), &world->core);
    if (sink->mode != KWI_SINK_HASH) {
        kwi_sink_bytes(sink, "the random stream of looks", &world->looks_random, sizeof(kw_random));
    }
}

uint64_t kw_world_hash(kw_world *world) {
    kwi_world_settle_between_steps(world);
    kwi_sink sink = {.world = world,
                     .mode = KWI_SINK_HASH,
                     .out = world->snapshot_scratch,
                     .capacity = KWI_SNAPSHOT_SCRATCH_SIZE};
    put_state(&sink);
    return kwi_sink_finish(&sink);
}

size_t kw_snapshot_size(kw_world *world) {
    kwi_world_settle_between_steps(world);
    kwi_sink sink = {.world = world, .mode = KWI_SINK_COUNT};
    put_state(&sink);
    return KWI_SNAPSHOT_HEADER_SIZE + sink.size;
}

size_t kwi_snapshot_write(kw_world *world, void *bytes, size_t capacity, bool sealed) {
    kwi_world_settle_between_steps(world);
    if (capacity < KWI_SNAPSHOT_HEADER_SIZE) {
        return 0;
    }
    uint8_t *header = bytes;
    kwi_sink sink = {.world = world,
                     .mode = KWI_SINK_WRITE,
                     .out = header + KWI_SNAPSHOT_HEADER_SIZE,
                     .capacity = capacity - KWI_SNAPSHOT_HEADER_SIZE,
                     .unsealed = !sealed};
    put_state(&sink);
    if (sink.failed) {
        return 0;
    }
    const size_t size = KWI_SNAPSHOT_HEADER_SIZE + sink.size;
    kwi_store_u32(header, kwi_load_u32(KWI_SNAPSHOT_MAGIC));
    kwi_store_u32(header + KWI_SNAPSHOT_VERSION_AT, KWI_SNAPSHOT_VERSION);
    kwi_store_u64(header + KWI_SNAPSHOT_SIZE_AT, size);
    kwi_store_u64(header + KWI_SNAPSHOT_CHECKSUM_AT, sealed ? kwi_sink_finish(&sink) : 0);
    return size;
}

size_t kw_snapshot_write(kw_world *world, void *bytes, size_t capacity) {
    return kwi_snapshot_write(world, bytes, capacity, true);
}

static bool append(kw_world *world, kw_buffer *out, bool sealed) {
    const size_t size = kw_snapshot_size(world);
    void *bytes = kw_buffer_extend(out, size);
    return bytes && kwi_snapshot_write(world, bytes, size, sealed) == size;
}

bool kw_snapshot_append(kw_world *world, kw_buffer *out) {
    return append(world, out, true);
}

bool kwi_snapshot_append_own(kw_world *world, kw_buffer *out) {
    return append(world, out, false);
}

bool kwi_snapshot_compare(kw_world *world, const kw_buffer *snapshot, kw_error *error) {
    kwi_sink sink = {.world = world,
                     .mode = KWI_SINK_COMPARE,
                     .expected = snapshot->data + KWI_SNAPSHOT_HEADER_SIZE,
                     .capacity = snapshot->size - KWI_SNAPSHOT_HEADER_SIZE,
                     .error = error};
    put_state(&sink);
    return !sink.failed;
}
