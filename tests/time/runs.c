#include "runs.h"

kw_world *run_to(uint32_t frame, const kw_allocator *allocator) {
    kw_world *world = scene_create(SCENE_VERSION, allocator);
    kw_error error;
    assert_non_null(world);
    assert_ok(kw_world_start(world, SCENE_SEED, &(scene_start){.difficulty = 2}, &error), &error);
    scene_play_to(world, frame);
    return world;
}

uint64_t hash_at(uint32_t frame) {
    static uint64_t hashes[RUN_FRAMES + 1];
    if (hashes[0] == 0) {
        kw_world *world = run_to(0, NULL);
        for (uint32_t i = 0; i <= RUN_FRAMES; i++) {
            scene_play_to(world, i);
            hashes[i] = kw_world_hash(world);
        }
        kw_world_destroy(world);
    }
    assert_true(frame <= RUN_FRAMES);
    return hashes[frame];
}

void record_to(kw_replay *replay, kw_world *world, uint32_t frame) {
    kw_error error;
    while (kw_frame(world) < frame) {
        scene_play_to(world, kw_frame(world) + 1);
        assert_ok(kw_replay_record(replay, world, &error), &error);
    }
}

uint64_t play_file(const kw_buffer *file, kw_replay_info *info) {
    kw_error error;
    kw_world *world = scene_create(SCENE_VERSION, NULL);
    kw_replay *replay = kw_replay_read(file->data, file->size, NULL, &error);
    assert_ok(replay && kw_replay_start(replay, world, &error), &error);
    *info = kw_replay_get_info(replay);
    while (kw_frame(world) < info->last_frame) {
        assert_ok(kw_replay_step(replay, world, &error), &error);
    }
    const uint64_t hash = kw_world_hash(world);
    kw_replay_destroy(replay);
    kw_world_destroy(world);
    return hash;
}

int32_t cue_count(const kw_world *world) {
    int32_t count = 0;
    kw_world_cues(world, &count);
    return count;
}
