// The walk over a world's state. Lists have end marks rather than counts, and the random stream
// comes last, so that the first difference between two states is usually its cause.
#include "world/snapshot/serializer.h"

static bool is_left_out(const kwi_serializer *to, const kwi_kind *kind) {
    return to->mode == KWI_SERIALIZE_HASH && kind->desc.looks;
}

KWI_INLINE void put_mark(kwi_serializer *to, uint8_t mark) {
    kwi_serialize_bytes(to, mark == KWI_LIST_ENTRY ? "whether it exists" : "how many there are",
                        &mark, sizeof mark);
}

static void put_task(kwi_serializer *to, const kwi_record *record) {
    const kw_world *world = to->world;
    kwi_kind *kind = kwi_kind_of(world, record);
    to->place = (kwi_state_place){"task", kind->desc.name, kwi_task_serial(record->task.id)};
    put_mark(to, KWI_LIST_ENTRY);
    kwi_serialize_members(to, KWI_MEMBERS(kwi_task_members), record);
    if (record->flags & KWI_TASK_OWN_SHAPE) {
        uint8_t bytes[1 + KWI_SHAPE_MAX_BYTES];
        const kw_shape *shape = &world->tasks->own_shapes[kwi_task_slot(record->task.id)];
        bytes[0] = (uint8_t)kwi_shape_encode(shape, bytes + 1);
        kwi_serialize_bytes(to, "its shape", bytes, 1 + (size_t)bytes[0]);
    }
    kwi_serialize_state(to, "its state", record + 1, kind->desc.state_size);
    kwi_serialize_floats(to, "its trail", kwi_task_trail(world, record),
                         (size_t)kind->desc.trail * sizeof(kw_vec2));
    if (to->mode == KWI_SERIALIZE_WRITE && record->task.resume <= KW_SCRIPT_DONE_) {
        kwi_bitset_add(kind->known_points, record->task.resume);
    }
}

static void put_tasks(kwi_serializer *to) {
    const kwi_task_pool *tasks = to->world->tasks;
    for (uint32_t i = 0; i < tasks->order_count; i++) {
        const kwi_record *record = kwi_record_at(tasks, tasks->order[i]);
        if (!is_left_out(to, kwi_kind_of(to->world, record))) {
            put_task(to, record);
        }
    }
    to->place = (kwi_state_place){.owner = "the tasks"};
    put_mark(to, KWI_LIST_END);
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        if (range == KWI_PLAY || to->mode != KWI_SERIALIZE_HASH) {
            kwi_serialize_bytes(to, "how many were spawned", &tasks->ranges[range].serial,
                                sizeof(uint64_t));
        }
    }
}

static void put_swarm(kwi_serializer *to, const kwi_swarm *swarm, const char *name) {
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const kwi_volley *volley = &swarm->volleys[i];
        const uint32_t alive = to->world->kernels->count(swarm->alive, volley->begin, volley->end);
        if (alive == 0) {
            continue;
        }
        to->place = (kwi_state_place){"the volley from bullet", name,
                                      kwi_bullet_serial(volley->volley.id.first) + 1};
        put_mark(to, KWI_LIST_ENTRY);
        kwi_serialize_members(to, KWI_MEMBERS(kwi_volley_members), volley);
        kwi_serialize_bytes(to, "how many are alive", &alive, sizeof alive);
    }
    to->place = (kwi_state_place){.owner = "the volleys", .kind = name};
    put_mark(to, KWI_LIST_END);
    kwi_serialize_bytes(to, "how many bullets were emitted", &swarm->serial, sizeof swarm->serial);
    for (int32_t column = 0; column < KWI_COLUMN_COUNT; column++) {
        kwi_serialize_column(to, swarm, column);
    }
}

static void put_kinds(kwi_serializer *to) {
    for (int32_t i = 0; i < to->world->kind_count; i++) {
        const kwi_kind *kind = &to->world->kinds[i];
        if (kind->swarm && !is_left_out(to, kind)) {
            put_swarm(to, kind->swarm, kind->desc.name);
        } else if (kind->desc.terrain && to->mode == KWI_SERIALIZE_COUNT) {
            to->size += kind->terrain.size;
        } else if (kind->desc.terrain) {
            to->place = (kwi_state_place){.owner = "terrain", .kind = kind->desc.name};
            kwi_serialize_bytes(to, "its grid", kwi_terrain_bytes(&kind->terrain),
                                kind->terrain.size);
        }
    }
}

static void put_fields(kwi_serializer *to) {
    for (int32_t i = 0; i < to->world->field_count; i++) {
        const kwi_field *field = &to->world->fields[i];
        to->place = (kwi_state_place){.owner = "field", .serial = field->serial};
        put_mark(to, KWI_LIST_ENTRY);
        kwi_serialize_members(to, KWI_MEMBERS(kwi_field_members), field);
    }
    to->place = (kwi_state_place){.owner = "the fields"};
    put_mark(to, KWI_LIST_END);
}

static void put_state(kwi_serializer *to) {
    const kw_world *world = to->world;
    const kwi_contact_cache *touches = world->contact_cache;
    if (to->mode != KWI_SERIALIZE_HASH) {
        to->place = (kwi_state_place){.owner = "the game"};
        kwi_serialize_bytes(to, "its version", &world->desc.version, sizeof world->desc.version);
        kwi_serialize_bytes(to, "its fingerprint", &world->fingerprint, sizeof world->fingerprint);
    }
    put_tasks(to);
    put_kinds(to);
    put_fields(to);
    to->place = (kwi_state_place){.owner = "the world"};
    kwi_serialize_state(to, "the globals", world->globals, world->desc.globals_size);
    kwi_serialize_state(to, "the start data", world->start_data, world->desc.start_size);
    kwi_serialize_bytes(to, "the count of contacts", &touches->count, sizeof touches->count);
    kwi_serialize_bytes(to, "the contacts", touches->current,
                        touches->count * sizeof(kwi_cached_contact));
    kwi_serialize_members(to, KWI_MEMBERS(kwi_core_members), &world->core);
    if (to->mode != KWI_SERIALIZE_HASH) {
        kwi_serialize_bytes(to, "the random stream of looks", &world->looks_random,
                            sizeof(kw_random));
    }
}

uint64_t kw_world_hash(kw_world *world) {
    kwi_world_settle_between_steps(world);
    kwi_serializer to = {.world = world,
                         .mode = KWI_SERIALIZE_HASH,
                         .out = world->snapshot_scratch,
                         .capacity = KWI_SNAPSHOT_SCRATCH_SIZE};
    put_state(&to);
    return kwi_serializer_finish(&to);
}

size_t kw_snapshot_size(kw_world *world) {
    kwi_world_settle_between_steps(world);
    kwi_serializer to = {.world = world, .mode = KWI_SERIALIZE_COUNT};
    put_state(&to);
    return KWI_SNAPSHOT_HEADER_SIZE + to.size;
}

size_t kwi_snapshot_write(kw_world *world, void *bytes, size_t capacity, bool sealed) {
    kwi_world_settle_between_steps(world);
    if (capacity < KWI_SNAPSHOT_HEADER_SIZE) {
        return 0;
    }
    uint8_t *header = bytes;
    kwi_serializer to = {.world = world,
                         .mode = KWI_SERIALIZE_WRITE,
                         .out = header + KWI_SNAPSHOT_HEADER_SIZE,
                         .capacity = capacity - KWI_SNAPSHOT_HEADER_SIZE,
                         .unsealed = !sealed};
    put_state(&to);
    if (to.failed) {
        return 0;
    }
    const size_t size = KWI_SNAPSHOT_HEADER_SIZE + to.size;
    kwi_store_u32(header, kwi_load_u32(KWI_SNAPSHOT_MAGIC));
    kwi_store_u32(header + KWI_SNAPSHOT_VERSION_AT, KWI_SNAPSHOT_VERSION);
    kwi_store_u64(header + KWI_SNAPSHOT_SIZE_AT, size);
    kwi_store_u64(header + KWI_SNAPSHOT_CHECKSUM_AT, sealed ? kwi_serializer_finish(&to) : 0);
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
    kwi_serializer to = {.world = world,
                         .mode = KWI_SERIALIZE_COMPARE,
                         .expected = snapshot->data + KWI_SNAPSHOT_HEADER_SIZE,
                         .capacity = snapshot->size - KWI_SNAPSHOT_HEADER_SIZE,
                         .error = error};
    put_state(&to);
    return !to.failed;
}
