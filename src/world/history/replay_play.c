// Playing a replay, and seeking in it.
#include "world/history/replay.h"

// Playing is also how a replay is checked, at full speed, so keyframes are kept sparingly.
enum { KEYFRAME_INTERVAL = 120 };

static bool check_hash(const kw_replay *replay, kw_world *world, uint64_t recorded,
                       kw_error *error) {
    const uint64_t hash = kw_world_hash(world);
    if (hash == recorded) {
        return true;
    }
    kw_error_set(error, KW_ERROR_MISMATCH,
                 "the replay is out of step at frame %u: the hash is %016llx, and was %016llx when "
                 "it was recorded",
                 (unsigned)kw_frame(world), (unsigned long long)hash, (unsigned long long)recorded);
    if (kwi_replays_depend_on_play_alone(world)) {
        kwi_full_pools_explain(&replay->full_pools, world, error);
    }
    return false;
}

static bool check_beginning(const kw_replay *replay, kw_world *world, kw_error *error) {
    if (kw_frame(world) != replay->inputs.first) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "its first frame is not its snapshot's");
    }
    if (world->rules != replay->origin.rules) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "its rules are not its snapshot's");
    }
    return check_hash(replay, world, replay->origin.hash, error);
}

// The first hash can be checked only after the world has been changed, so a copy is kept meanwhile.
static bool begin_or_undo(const kw_replay *replay, kw_world *world, kw_error *error) {
    kw_buffer undo = {.allocator = replay->desc.allocator};
    const uint64_t start_hash = world->start_hash;
    if (world->started && !kwi_snapshot_append_own(world, &undo)) {
        kw_buffer_free(&undo);
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    const bool begun = kwi_origin_begin(&replay->origin, world, error);
    const bool ok = begun && check_beginning(replay, world, error);
    if (begun && !ok && undo.size > 0) {
        kwi_snapshot_load_own(world, undo.data, undo.size);
        world->start_hash = start_hash;
    }
    kw_buffer_free(&undo);
    return ok;
}

// Definitions can have a form for each set of rules, so they are compared under the replay's.
static bool check_game(const kw_replay *replay, kw_world *world, kw_error *error) {
    const int32_t previous_rules = world->rules;
    kwi_world_follow_rules(world, replay->origin.rules);
    const bool ok = kwi_origin_check_game(&replay->origin, world, error) &&
                    kwi_full_pools_check(&replay->full_pools, world, error);
    kwi_world_follow_rules(world, previous_rules);
    return ok;
}

bool kw_replay_start(kw_replay *replay, kw_world *world, kw_error *error) {
    if (!kwi_world_seal(world, error)) {
        return false;
    }
    const bool ok = check_game(replay, world, error) && begin_or_undo(replay, world, error);
    return ok || kw_error_prefix(error, "the replay cannot be played");
}

// One replay can be played by worlds whose snapshots differ, and keyframes are loaded unchecked.
static void drop_keyframes_of_other_games(kw_replay *replay, const kw_world *world) {
    if (replay->keys_fingerprint != kwi_fingerprint(world)) {
        kwi_keyframes_drop_from(&replay->keys, 0);
        replay->keys_fingerprint = kwi_fingerprint(world);
    }
}

bool kw_replay_step(kw_replay *replay, kw_world *world, kw_error *error) {
    const kw_input *inputs = kw_replay_inputs(replay, kw_frame(world));
    if (!inputs) {
        return kw_error_set(error, KW_ERROR_LIMIT, "the replay has no frame after %u",
                            (unsigned)kw_frame(world));
    }
    if ((kw_frame(world) - replay->inputs.first) % KEYFRAME_INTERVAL == 0) {
        drop_keyframes_of_other_games(replay, world);
        // If memory is out, a seek only takes longer.
        kwi_keyframes_add(&replay->keys, world, replay->desc.seek_budget);
    }
    const size_t next = kwi_replay_hash_after(replay, kw_frame(world));
    kw_world_step(world, inputs);
    if (next < kwi_replay_hash_count(replay) &&
        kwi_replay_hash(replay, next)->frame == kw_frame(world)) {
        return check_hash(replay, world, kwi_replay_hash(replay, next)->hash, error);
    }
    return true;
}

bool kw_replay_seek(kw_replay *replay, kw_world *world, uint32_t frame, kw_error *error) {
    const kwi_input_log *inputs = &replay->inputs;
    uint32_t wanted = frame < inputs->end ? frame : inputs->end;
    wanted = wanted > inputs->first ? wanted : inputs->first;
    drop_keyframes_of_other_games(replay, world);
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
