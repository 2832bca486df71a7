// Records the samples of a release, under its newest rules. scripts/record-samples.sh runs this.
//
//     record SCENES_FOLDER [GOLDEN_PREFIX]
#include "../time/scene.h"
#include "scenes.h"

#include <kowaza/file.h>
#include <kowaza/replay.h>
#include <kowaza/snapshot.h>

#include <stdio.h>

enum { SNAPSHOT_FRAME = 700 }; // of the golden scene

// One run, and the files that are made of it.
typedef struct take {
    kw_world *world;
    const char *stem; // of the files' paths
    uint32_t last_frame;
    uint32_t snapshot_frame; // 0 for none
    int32_t hash_interval;
} take;

static bool save(const char *stem, const char *ending, kw_buffer *bytes, kw_error *error) {
    char path[KW_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", stem, ending);
    const bool ok = !bytes->failed && kw_file_write(path, bytes->data, bytes->size, error);
    kw_buffer_free(bytes);
    return ok;
}

static bool record(const take *run, kw_error *error) {
    kw_world *world = run->world;
    kw_replay *replay =
        kw_replay_create(world, &(kw_replay_desc){.hash_interval = run->hash_interval}, error);
    kw_buffer bytes = {0};
    bool ok = replay != NULL;
    while (ok && kw_frame(world) < run->last_frame) {
        scene_play_to(world, kw_frame(world) + 1);
        ok = kw_replay_record(replay, world, error);
        if (ok && kw_frame(world) == run->snapshot_frame) {
            ok = kw_snapshot_append(world, &bytes) && save(run->stem, ".snapshot", &bytes, error);
        }
    }
    ok = ok && kw_replay_write(replay, world, &bytes) && save(run->stem, ".kwr", &bytes, error);
    kw_replay_destroy(replay);
    return ok;
}

static bool record_scene(const sample_scene *scene, const char *folder, kw_error *error) {
    char stem[KW_PATH_SIZE];
    kw_world *world = sample_scene_create(scene);
    const bool ok =
        world && kw_path_join(folder, scene->name, stem, error) &&
        kw_world_start(world, 1, NULL, error) &&
        record(&(take){world, stem, scene->last_frame, scene->snapshot_frame, 1}, error);
    kw_world_destroy(world);
    return ok;
}

static bool record_golden(const char *prefix, kw_error *error) {
    const scene_start start = {.difficulty = 2};
    kw_world *world = scene_create(SCENE_VERSION, NULL);
    bool ok = world && kw_world_start(world, SCENE_SEED, &start, error) &&
              record(&(take){world, prefix, SCENE_LAST_FRAME, SNAPSHOT_FRAME, 0}, error) &&
              kw_world_start(world, SCENE_SEED, &start, error);
    if (ok) {
        char stem[KW_PATH_SIZE];
        snprintf(stem, sizeof stem, "%s-from-snapshot", prefix);
        scene_play_to(world, SNAPSHOT_FRAME);
        ok = record(&(take){world, stem, SCENE_LAST_FRAME, 0, 0}, error);
    }
    kw_world_destroy(world);
    return ok;
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fprintf(stderr, "usage: record SCENES_FOLDER [GOLDEN_PREFIX]\n");
        return 2;
    }
    kw_error error = {KW_ERROR_MEMORY, "out of memory"};
    bool ok = argc < 3 || record_golden(argv[2], &error);
    for (size_t i = 0; ok && sample_scene_at(KW_NEWEST_RULES, i); i++) {
        ok = record_scene(sample_scene_at(KW_NEWEST_RULES, i), argv[1], &error);
    }
    if (!ok) {
        fprintf(stderr, "record: %s\n", error.message);
    }
    return !ok;
}
