// The walk over a world's state. Lists have end marks rather than counts, and the random stream
// comes last, so that the first difference between two states is usually its cause.
#include "world/snapshot/core_members.h"
#include "world/snapshot/serializer.h"

static void put_kinds(kwi_serializer *to) {
    for (int32_t i = 0; i < to->world->kind_count; i++) {
        const kwi_kind *kind = &to->world->kinds[i];
        if (kind->swarm && !kwi_serializer_leaves_out(to, kind)) {
            kwi_serialize_swarm(to, kind->swarm, kind->desc.name);
        } else if (kind->desc.terrain && to->mode == KWI_SERIALIZE_COUNT) {
            to->size += kind->terrain.size;
        } else if (kind->desc.terrain) {
            to->place = (kwi_state_place){.owner = "terrain", .kind = kind->desc.name};
            kwi_serialize_bytes(to, "its grid", kwi_terrain_bytes(&kind->terrain),
                                kind->terrain.size);
        }
    }
}

static void put_origin(kwi_serializer *to) {
    const kw_world *world = to->world;
    const uint64_t fingerprint = kwi_fingerprint(world);
    to->place = (kwi_state_place){.owner = "the game"};
    if (kwi_files_name_their_rules(world)) {
        kwi_serialize_bytes(to, "its rules", &world->rules, sizeof world->rules);
    }
    kwi_serialize_bytes(to, "its version", &world->desc.version, sizeof world->desc.version);
    kwi_serialize_bytes(to, "its fingerprint", &fingerprint, sizeof fingerprint);
}

static void put_state(kwi_serializer *to) {
    const kw_world *world = to->world;
    if (to->mode != KWI_SERIALIZE_HASH) {
        put_origin(to);
    }
    kwi_serialize_level(to);
    kwi_serialize_tasks(to);
    kwi_serialize_scripts(to);
    put_kinds(to);
    kwi_serialize_fields(to);
    kwi_serialize_bulletml(to);
    to->place = (kwi_state_place){.owner = "the world"};
    kwi_serialize_state(to, "the globals", world->globals, world->desc.globals_size);
    kwi_serialize_state(to, "the start data", world->start_data, world->desc.start_size);
    kwi_serialize_contact_cache(to);
    kwi_serialize_members(to, KWI_MEMBERS(kwi_core_members), &world->core);
    kwi_serialize_zoom(to);
    kwi_serialize_bytes(to, "the buttons that paused clocks missed", world->missed,
                        kwi_missed_buttons_size(world));
    if (to->mode != KWI_SERIALIZE_HASH) {
        kwi_serialize_bytes(to, "the random stream of looks", &world->looks_random,
                            sizeof(kw_random));
    }
}

static uint64_t hash_state(kw_world *world, bool without_appearance) {
    kwi_world_settle_between_steps(world);
    kwi_serializer to = {.world = world,
                         .mode = KWI_SERIALIZE_HASH,
                         .without_appearance = without_appearance,
                         .out = world->snapshot_scratch,
                         .capacity = KWI_SNAPSHOT_SCRATCH_SIZE};
    put_state(&to);
    return kwi_serializer_finish(&to);
}

uint64_t kw_world_hash(kw_world *world) {
    return hash_state(world, kwi_hash_leaves_out_appearance(world));
}

uint64_t kwi_world_hash_with_appearance(kw_world *world) {
    return hash_state(world, false);
}

static size_t size_of_snapshot(kw_world *world, kwi_snapshot_use use) {
    kwi_world_settle_between_steps(world);
    kwi_serializer to = {.world = world,
                         .mode = KWI_SERIALIZE_COUNT,
                         .without_decoration = use == KWI_SNAPSHOT_OF_PLAY};
    put_state(&to);
    return KWI_SNAPSHOT_HEADER_SIZE + to.size;
}

size_t kw_snapshot_size(kw_world *world) {
    return size_of_snapshot(world, KWI_SNAPSHOT_PUBLIC);
}

size_t kwi_snapshot_write(kw_world *world, void *bytes, size_t capacity, kwi_snapshot_use use) {
    const bool sealed = use != KWI_SNAPSHOT_OWN;
    kwi_world_settle_between_steps(world);
    if (capacity < KWI_SNAPSHOT_HEADER_SIZE) {
        return 0;
    }
    uint8_t *header = bytes;
    kwi_serializer to = {.world = world,
                         .mode = KWI_SERIALIZE_WRITE,
                         .out = header + KWI_SNAPSHOT_HEADER_SIZE,
                         .capacity = capacity - KWI_SNAPSHOT_HEADER_SIZE,
                         .unsealed = !sealed,
                         .without_decoration = use == KWI_SNAPSHOT_OF_PLAY};
    put_state(&to);
    if (to.failed) {
        return 0;
    }
    const size_t size = KWI_SNAPSHOT_HEADER_SIZE + to.size;
    kwi_store_u32(header, kwi_load_u32(KWI_SNAPSHOT_MAGIC));
    kwi_store_u32(header + KWI_SNAPSHOT_VERSION_AT, kwi_format_of(world));
    kwi_store_u64(header + KWI_SNAPSHOT_SIZE_AT, size);
    kwi_store_u64(header + KWI_SNAPSHOT_CHECKSUM_AT, sealed ? kwi_serializer_finish(&to) : 0);
    return size;
}

size_t kw_snapshot_write(kw_world *world, void *bytes, size_t capacity) {
    return kwi_snapshot_write(world, bytes, capacity, KWI_SNAPSHOT_PUBLIC);
}

static bool append(kw_world *world, kw_buffer *out, kwi_snapshot_use use) {
    const size_t size = size_of_snapshot(world, use);
    void *bytes = kw_buffer_extend(out, size);
    return bytes && kwi_snapshot_write(world, bytes, size, use) == size;
}

bool kw_snapshot_append(kw_world *world, kw_buffer *out) {
    return append(world, out, KWI_SNAPSHOT_PUBLIC);
}

bool kwi_snapshot_append_own(kw_world *world, kw_buffer *out) {
    return append(world, out, KWI_SNAPSHOT_OWN);
}

bool kwi_snapshot_append_play(kw_world *world, kw_buffer *out) {
    return append(world, out, KWI_SNAPSHOT_OF_PLAY);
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
