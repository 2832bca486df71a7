// Recording and playing a replay.
#include "world/history/replay.h"
#include "world/history/start.h"

// Playing is also how a replay is checked, at full speed, so keyframes are kept sparingly.
enum { KEYFRAME_INTERVAL = 120 };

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
    replay->hashes.allocator = settled.allocator;
    replay->keys.allocator = settled.allocator;
    return replay;
}

void kw_replay_destroy(kw_replay *replay) {
    if (replay) {
        kwi_keyframes_drop_from(&replay->keys, 0);
        kw_buffer_free(&replay->origin.data);
        kw_buffer_free(&replay->inputs.changes);
        kw_buffer_free(&replay->hashes);
        kw_free(replay->desc.allocator, replay);
    }
}

kw_replay *kw_replay_create(kw_world *world, const kw_replay_desc *desc, kw_error *error) {
    kw_replay *replay = kwi_replay_allocate(desc, error);
    if (!replay) {
        return NULL;
    }
    kwi_replay_origin *origin = &replay->origin;
    origin->hash = kw_world_hash(world);
    origin->fingerprint = kwi_fingerprint(world);
    origin->format = kwi_format_of(world);
    origin->rules = world->rules;
    origin->seed = kw_seed(world);
    origin->version = world->desc.version;
    origin->players = (uint32_t)world->desc.players;
    origin->is_snapshot = kwi_world_hash_with_appearance(world) != world->start_hash;
    if (origin->is_snapshot) {
        kw_snapshot_append(world, &origin->data);
    } else {
        kw_buffer_append(&origin->data, world->start_data, world->desc.start_size);
    }
    if (origin->data.failed) {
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
    kwi_keyframes_drop_from(&replay->keys, frame + 1);
    if (frame < replay->flushed_end) {
        replay->flushed_end = frame;
    }
}

bool kw_replay_record(kw_replay *replay, kw_world *world, kw_error *error) {
    const kwi_input_log *inputs = &replay->inputs;
    const uint32_t frame = kw_frame(world);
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
    if (!kwi_input_log_append(&replay->inputs, world->core.inputs, 1)) {
        return out_of_memory(error);
    }
    if ((frame - inputs->first) % (uint32_t)replay->desc.hash_interval == 0) {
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

static bool check_hash(kw_world *world, uint64_t recorded, kw_error *error) {
    const uint64_t hash = kw_world_hash(world);
    if (hash != recorded) {
        return kw_error_set(error, KW_ERROR_MISMATCH,
                            "the replay is out of step at frame %u: the hash is %016llx, and was "
                            "%016llx when it was recorded",
                            (unsigned)kw_frame(world), (unsigned long long)hash,
                            (unsigned long long)recorded);
    }
    return true;
}

static bool begin_run(const kw_replay *replay, kw_world *world, kw_error *error) {
    const kwi_replay_origin *origin = &replay->origin;
    if (origin->is_snapshot) {
        return (world->started || kw_world_start(world, origin->seed, NULL, error)) &&
               kw_snapshot_restore(world, origin->data.data, origin->data.size, error);
    }
    if (origin->data.size != world->desc.start_size) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "its start data is of the wrong size");
    }
    kwi_world_start_under(world, origin->rules, origin->seed, origin->data.data);
    return true;
}

static bool check_beginning(const kw_replay *replay, kw_world *world, kw_error *error) {
    if (kw_frame(world) != replay->inputs.first) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "its first frame is not its snapshot's");
    }
    if (world->rules != replay->origin.rules) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "its rules are not its snapshot's");
    }
    return check_hash(world, replay->origin.hash, error);
}

// Whether it begins as it was recorded shows only once the world has been changed.
static bool begin_or_undo(const kw_replay *replay, kw_world *world, kw_error *error) {
    kw_buffer undo = {.allocator = replay->desc.allocator};
    const uint64_t start_hash = world->start_hash;
    if (world->started && !kwi_snapshot_append_own(world, &undo)) {
        kw_buffer_free(&undo);
        return out_of_memory(error);
    }
    const bool begun = begin_run(replay, world, error);
    const bool ok = begun && check_beginning(replay, world, error);
    if (begun && !ok && undo.size > 0) {
        kwi_snapshot_load_own(world, undo.data, undo.size);
        world->start_hash = start_hash;
    }
    kw_buffer_free(&undo);
    return ok;
}

static bool check_game(const kwi_replay_origin *origin, kw_world *world, kw_error *error) {
    const int32_t previous_rules = world->rules;
    kwi_world_follow_rules(world, origin->rules);
    const bool ok = kwi_world_check_origin(world, origin->version, origin->fingerprint, error);
    kwi_world_follow_rules(world, previous_rules);
    return ok;
}

bool kw_replay_start(kw_replay *replay, kw_world *world, kw_error *error) {
    const kwi_replay_origin *origin = &replay->origin;
    if (!kwi_world_seal(world, error)) {
        return false;
    }
    const bool ok = check_game(origin, world, error) &&
                    (origin->players == (uint32_t)world->desc.players ||
                     kw_error_set(error, KW_ERROR_DAMAGED, "its count of players is wrong")) &&
                    begin_or_undo(replay, world, error);
    return ok || kw_error_prefix(error, "the replay cannot be played");
}

bool kw_replay_step(kw_replay *replay, kw_world *world, kw_error *error) {
    const kw_input *inputs = kw_replay_inputs(replay, kw_frame(world));
    if (!inputs) {
        return kw_error_set(error, KW_ERROR_LIMIT, "the replay has no frame after %u",
                            (unsigned)kw_frame(world));
    }
    if ((kw_frame(world) - replay->inputs.first) % KEYFRAME_INTERVAL == 0) {
        // Without this one, a seek only takes longer.
        kwi_keyframes_add(&replay->keys, world, replay->desc.seek_budget);
    }
    const size_t next = kwi_replay_hash_after(replay, kw_frame(world));
    kw_world_step(world, inputs);
    if (next < kwi_replay_hash_count(replay) &&
        kwi_replay_hash(replay, next)->frame == kw_frame(world)) {
        return check_hash(world, kwi_replay_hash(replay, next)->hash, error);
    }
    return true;
}

bool kw_replay_seek(kw_replay *replay, kw_world *world, uint32_t frame, kw_error *error) {
    const kwi_input_log *inputs = &replay->inputs;
    uint32_t wanted = frame < inputs->end ? frame : inputs->end;
    wanted = wanted > inputs->first ? wanted : inputs->first;
    const kwi_keyframe *key = kwi_keyframes_before(&replay->keys, wanted);
    const uint32_t now = kw_frame(world);
    const bool on_the_way = now <= wanted && now >= (key ? key->frame : inputs->first);
    bool ok = true;
    if (!on_the_way && key) {
        kwi_snapshot_load_own(world, key->bytes, key->size);
    } else if (!on_the_way) {
        ok = kw_replay_start(replay, world, error);
    }
    while (ok && kw_frame(world) < wanted) {
        ok = kw_replay_step(replay, world, error);
    }
    world->cue_count = 0;
    return ok;
}
