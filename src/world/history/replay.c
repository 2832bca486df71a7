// A replay in memory, and recording one.
#include "world/history/replay.h"

static bool out_of_memory(kw_error *error) {
    return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a replay");
}

kw_replay *kwi_replay_allocate(const kw_replay_desc *desc, kw_error *error) {
    kw_replay_desc settled = desc ? *desc : (kw_replay_desc){0};
    settled.hash_interval =
        settled.hash_interval > 0 ? settled.hash_interval : KWI_DEFAULT_INTERVAL;
    settled.seek_budget = settled.seek_budget > 0 ? settled.seek_budget : KWI_DEFAULT_BUDGET;
    kw_replay *replay = KW_NEW(settled.allocator, kw_replay, 1);
    if (!replay) {
        out_of_memory(error);
        return NULL;
    }
    replay->desc = settled;
    replay->origin.data.allocator = settled.allocator;
    replay->inputs.changes.allocator = settled.allocator;
    replay->origin.definitions.allocator = settled.allocator;
    replay->full_pools.list.allocator = settled.allocator;
    replay->hashes.allocator = settled.allocator;
    replay->keys.allocator = settled.allocator;
    return replay;
}

void kw_replay_destroy(kw_replay *replay) {
    if (replay) {
        kwi_keyframes_drop_from(&replay->keys, 0);
        kw_buffer_free(&replay->origin.data);
        kw_buffer_free(&replay->inputs.changes);
        kw_buffer_free(&replay->origin.definitions);
        kw_buffer_free(&replay->full_pools.list);
        kw_buffer_free(&replay->hashes);
        kw_free(replay->desc.allocator, replay);
    }
}

static bool note_full_pools(kw_replay *replay, const kw_world *world) {
    return replay->origin.format == KWI_FORMAT_1 || kwi_full_pools_note(&replay->full_pools, world);
}

// A replay that has no snapshot plays `start` again, so it depends on the pools that were full
// there.
static bool begin_noting_pools(kw_replay *replay, const kw_world *world) {
    kwi_full_pools *full = &replay->full_pools;
    if (replay->origin.is_snapshot) {
        kwi_refusals_count(world, full->refusals);
    } else {
        memcpy(full->refusals, world->refusals_before_run, sizeof full->refusals);
    }
    return note_full_pools(replay, world);
}

kw_replay *kw_replay_create(kw_world *world, const kw_replay_desc *desc, kw_error *error) {
    kw_replay *replay = kwi_replay_allocate(desc, error);
    if (!replay) {
        return NULL;
    }
    if (!kwi_origin_take(&replay->origin, world) || !begin_noting_pools(replay, world)) {
        kw_replay_destroy(replay);
        out_of_memory(error);
        return NULL;
    }
    replay->inputs.first = replay->inputs.end = replay->flushed_end = kw_frame(world);
    return replay;
}

size_t kwi_replay_hash_after(const kw_replay *replay, uint32_t frame) {
    size_t low = 0;
    size_t high = kwi_replay_hash_count(replay);
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (kwi_replay_hash(replay, middle)->frame <= frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool kwi_replay_add_hash(kw_replay *replay, uint32_t frame, uint64_t hash) {
    replay->hashes.failed = false; // an earlier failure was reported when it happened
    kw_buffer_append(&replay->hashes, &(kwi_frame_hash){hash, frame}, sizeof(kwi_frame_hash));
    return !replay->hashes.failed;
}

void kwi_replay_cut(kw_replay *replay, uint32_t frame) {
    kwi_input_log_cut(&replay->inputs, frame);
    kw_buffer_truncate(&replay->hashes,
                       kwi_replay_hash_after(replay, frame) * sizeof(kwi_frame_hash));
    kwi_full_pools_cut(&replay->full_pools, frame);
    kwi_keyframes_drop_from(&replay->keys, frame + 1);
    if (frame < replay->flushed_end) {
        replay->flushed_end = frame;
    }
}

// Adds the step that leads to `frame`, in place of whatever was recorded from there on.
static bool add_step(kw_replay *replay, uint32_t frame, const kw_input step[KW_MAX_PLAYERS],
                     kw_error *error) {
    const kwi_input_log *inputs = &replay->inputs;
    if (frame <= inputs->first || frame - 1 > inputs->end) {
        return kw_error_set(
            error, KW_ERROR_INVALID,
            "the step to frame %u does not join on to a recording of frames %u to %u",
            (unsigned)frame, (unsigned)inputs->first, (unsigned)inputs->end);
    }
    if (frame - inputs->first > KWI_REPLAY_MAX_FRAMES) {
        return kw_error_set(error, KW_ERROR_LIMIT, "a replay holds at most %d frames",
                            KWI_REPLAY_MAX_FRAMES);
    }
    if (frame - 1 < inputs->end) {
        kwi_replay_cut(replay, frame - 1);
    }
    return kwi_input_log_append(&replay->inputs, step, 1) || out_of_memory(error);
}

bool kw_replay_expect(kw_replay *replay, const kw_world *world, const kw_input *inputs,
                      kw_error *error) {
    kw_input step[KW_MAX_PLAYERS] = {{0}};
    for (uint32_t player = 0; inputs && player < replay->origin.players; player++) {
        step[player] = inputs[player];
    }
    return add_step(replay, kw_frame(world) + 1, step, error);
}

bool kw_replay_record(kw_replay *replay, kw_world *world, kw_error *error) {
    const uint32_t frame = kw_frame(world);
    if (!add_step(replay, frame, world->core.inputs, error)) {
        return false;
    }
    if (!note_full_pools(replay, world)) {
        return out_of_memory(error);
    }
    if ((frame - replay->inputs.first) % (uint32_t)replay->desc.hash_interval == 0) {
        return kwi_replay_add_hash(replay, frame, kw_world_hash(world)) || out_of_memory(error);
    }
    return true;
}

kw_replay_info kw_replay_get_info(const kw_replay *replay) {
    return (kw_replay_info){.seed = replay->origin.seed,
                            .first_frame = replay->inputs.first,
                            .last_frame = replay->inputs.end,
                            .cut_short = replay->cut_short,
                            .rules = replay->origin.rules};
}

const kw_input *kw_replay_inputs(const kw_replay *replay, uint32_t frame) {
    return kwi_input_log_at(&replay->inputs, frame);
}
