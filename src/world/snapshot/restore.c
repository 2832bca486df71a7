// Restoring a snapshot: all of it, or none.
#include "world/snapshot/snapshot.h"

static bool check_header(const kw_world *world, const uint8_t *bytes, size_t size,
                         kw_error *error) {
    const size_t magic_size = strlen(KWI_SNAPSHOT_MAGIC);
    if (size > 0 && memcmp(bytes, KWI_SNAPSHOT_MAGIC, size < magic_size ? size : magic_size) != 0) {
        return kw_error_set(error, KW_ERROR_FORMAT, "it is some other kind of data");
    }
    if (size < KWI_SNAPSHOT_HEADER_SIZE) {
        return kw_error_set(error, KW_ERROR_TRUNCATED, "it is cut short, at %zu bytes", size);
    }
    const uint32_t version = kwi_load_u32(bytes + KWI_SNAPSHOT_VERSION_AT);
    if (version < KWI_FORMAT_1 || version > KWI_NEWEST_FORMAT) {
        return kw_error_set(error, KW_ERROR_VERSION,
                            "it has format version %u, and this Kowaza reads up to version %d",
                            (unsigned)version, KWI_NEWEST_FORMAT);
    }
    const uint64_t stated = kwi_load_u64(bytes + KWI_SNAPSHOT_SIZE_AT);
    if (stated != size) {
        return kw_error_set(error, stated > size ? KW_ERROR_TRUNCATED : KW_ERROR_DAMAGED,
                            "it is %s: %zu bytes, of the %llu that it states",
                            stated > size ? "cut short" : "too long", size,
                            (unsigned long long)stated);
    }
    const uint64_t checksum = kwi_hash_blocks(world, bytes + KWI_SNAPSHOT_HEADER_SIZE,
                                              size - KWI_SNAPSHOT_HEADER_SIZE, 0);
    if (checksum != kwi_load_u64(bytes + KWI_SNAPSHOT_CHECKSUM_AT)) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "it is damaged: its checksum is wrong");
    }
    return true;
}

static void load(kw_world *world, const uint8_t *snapshot, size_t size, kwi_snapshot_use use) {
    kwi_world_empty(world);
    const bool loaded = kwi_snapshot_parse(world, snapshot, size, use, true, NULL);
    KW_ASSERT(loaded, "the game changed a read-only member of a task or volley");
}

void kwi_snapshot_load_own(kw_world *world, const uint8_t *snapshot, size_t size) {
    load(world, snapshot, size, KWI_SNAPSHOT_OWN);
}

bool kwi_snapshot_restore(kw_world *world, const void *bytes, size_t size, kwi_snapshot_use use,
                          kw_error *error) {
    kwi_world_settle_between_steps(world);
    if (!check_header(world, bytes, size, error) ||
        !kwi_snapshot_parse(world, bytes, size, use, false, error)) {
        return kw_error_prefix(error, "the snapshot is refused");
    }
    load(world, bytes, size, use);
    return true;
}

bool kw_snapshot_restore(kw_world *world, const void *bytes, size_t size, kw_error *error) {
    return kwi_snapshot_restore(world, bytes, size, KWI_SNAPSHOT_PUBLIC, error);
}

bool kw_world_step_checked(kw_world *world, const kw_input *inputs, kw_error *error) {
    const uint32_t frame = kw_frame(world);
    kw_buffer_clear(&world->before);
    kw_buffer_clear(&world->after);
    const bool saved = kwi_snapshot_append_own(world, &world->before);
    kw_world_step(world, inputs);
    if (!saved || !kwi_snapshot_append_own(world, &world->after)) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for the sync check");
    }
    kwi_snapshot_load_own(world, world->before.data, world->before.size);
    kw_world_step(world, inputs);
    if (!kwi_snapshot_compare(world, &world->after, error)) {
        return kw_error_prefix(
            error,
            "frame %u came out differently the second time, so the game keeps "
            "state outside the world (a C global, a static or rand()); the first "
            "difference",
            (unsigned)frame);
    }
    return true;
}
