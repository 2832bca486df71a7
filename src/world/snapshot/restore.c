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
    if (version != KWI_SNAPSHOT_VERSION) {
        return kw_error_set(error, KW_ERROR_VERSION,
                            "it has format version %u, and this Kowaza reads version %d",
                            (unsigned)version, KWI_SNAPSHOT_VERSION);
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

void kwi_snapshot_load_own(kw_world *world, const uint8_t *snapshot, size_t size) {
    kwi_world_empty(world);
    const bool loaded = kwi_snapshot_parse(world, snapshot + KWI_SNAPSHOT_HEADER_SIZE,
                                           size - KWI_SNAPSHOT_HEADER_SIZE, true, NULL, NULL);
    KW_ASSERT(loaded, "the game changed a read-only member of a task or volley");
}

// Only a script knows how many resume points it has, and it tells when resumed at
// KW_SCRIPT_PROBE_. One that returns above KW_BEGIN, or is not in `update`, gives no answer: see
// kw_script_lost_.
static bool probe_script(kw_world *world, kwi_record *record, kw_error *error) {
    const kwi_kind *kind = kwi_kind_of(world, record);
    kw_task *task = &record->task;
    const uint16_t point = task->resume;
    if (point == 0 || point == KW_SCRIPT_DONE_ || !kind->desc.update ||
        kwi_record_is_dead(record)) {
        return true;
    }
    task->resume = KW_SCRIPT_PROBE_;
    task->wait = 0;
    kind->desc.update(world, task);
    const bool answered = task->resume > KW_SCRIPT_PROBE_;
    const int32_t end = task->resume - KW_SCRIPT_PROBE_;
    task->resume = point;
    if (answered && point >= end) {
        return kw_error_set(error, KW_ERROR_DAMAGED,
                            "a task of kind '%s' has resume point %d, and its script has %d",
                            kind->desc.name, (int)point, (int)end - 1);
    }
    return true;
}

static bool probe_scripts(kw_world *world, kw_error *error) {
    const kwi_task_pool *tasks = world->tasks;
    const kwi_float_mode mode = kwi_callbacks_begin(world);
    bool ok = true;
    for (uint32_t i = 0; ok && i < tasks->order_count; i++) {
        ok = probe_script(world, kwi_record_at(tasks, tasks->order[i]), error);
    }
    kwi_callbacks_end(world, mode);
    return ok;
}

// Leaves the world in no useful state when it succeeds, and as it was when it fails.
static bool try_scripts(kw_world *world, const uint8_t *bytes, size_t size, kw_error *error) {
    kw_buffer *undo = &world->undo;
    const size_t cues_size = (size_t)world->cue_count * sizeof(kw_cue);
    kw_buffer_clear(undo);
    kw_buffer_append(undo, world->cues, cues_size);
    if (!kwi_snapshot_append_own(world, undo)) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    kwi_snapshot_load_own(world, bytes, size);
    if (probe_scripts(world, error)) {
        return true;
    }
    kwi_snapshot_load_own(world, undo->data + cues_size, undo->size - cues_size);
    memcpy(world->cues, undo->data, cues_size);
    world->cue_count = (int32_t)(cues_size / sizeof(kw_cue));
    return false;
}

bool kw_snapshot_restore(kw_world *world, const void *bytes, size_t size, kw_error *error) {
    kwi_world_settle_between_steps(world);
    bool needs_probe = false;
    if (!check_header(world, bytes, size, error) ||
        !kwi_snapshot_parse(world, (const uint8_t *)bytes + KWI_SNAPSHOT_HEADER_SIZE,
                            size - KWI_SNAPSHOT_HEADER_SIZE, false, &needs_probe, error) ||
        (needs_probe && !try_scripts(world, bytes, size, error))) {
        return kw_error_prefix(error, "the snapshot is refused");
    }
    kwi_snapshot_load_own(world, bytes, size);
    return true;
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
