// Each sample plays bit for bit as it did when a release recorded it, from its start and from its
// snapshot. The replays hold a hash for every frame, so a failure names the first that differs.
// `make determinism` runs this too, so it needs nothing but the library.
#include "recorded.h"
#include "scenes.h"

#include <kowaza/file.h>
#include <kowaza/replay.h>
#include <kowaza/snapshot.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct sample {
    const sample_scene *scene;
    int32_t rules;
    kw_buffer snapshot;
    kw_replay *replay;
} sample;

static bool read_file(const sample *of, const char *ending, kw_buffer *bytes, kw_error *error) {
    const char *root = getenv("KOWAZA_SOURCE_DIR");
    char path[KW_PATH_SIZE];
    snprintf(path, sizeof path, "%s/tests/rules/samples/rules%d/%s.%s", root ? root : ".",
             (int)of->rules, of->scene->name, ending);
    return kw_file_read(path, 0, bytes, error);
}

static bool read_sample(sample *read, kw_error *error) {
    kw_buffer file = {0};
    if (read_file(read, "snapshot", &read->snapshot, error) &&
        read_file(read, "kwr", &file, error)) {
        read->replay = kw_replay_read(file.data, file.size, NULL, error);
    }
    kw_buffer_free(&file);
    return read->replay != NULL;
}

static bool play_to(const sample *played, kw_world *world, uint32_t frame, kw_error *error) {
    bool ok = true;
    while (ok && kw_frame(world) < frame) {
        ok = kw_replay_step(played->replay, world, error);
    }
    return ok;
}

static bool writes_its_snapshot(const sample *played, kw_world *world, kw_error *error) {
    kw_buffer written = {0};
    const bool same = kw_snapshot_append(world, &written) &&
                      written.size == played->snapshot.size &&
                      memcmp(written.data, played->snapshot.data, written.size) == 0;
    kw_buffer_free(&written);
    return same || kw_error_set(error, KW_ERROR_MISMATCH, "the snapshot's bytes have changed");
}

static bool plays_from_start(const sample *played, kw_world *world, kw_error *error) {
    return kw_replay_start(played->replay, world, error) &&
           play_to(played, world, played->scene->snapshot_frame, error) &&
           writes_its_snapshot(played, world, error) &&
           play_to(played, world, played->scene->last_frame, error);
}

// The world is in the middle of a run under the newest rules when the snapshot arrives.
static bool plays_from_snapshot(const sample *played, kw_world *world, kw_error *error) {
    bool ok = kw_world_start(world, 2, NULL, error);
    for (int32_t i = 0; ok && i < 10; i++) {
        kw_world_step(world, NULL);
    }
    ok = ok && kw_snapshot_restore(world, played->snapshot.data, played->snapshot.size, error) &&
         writes_its_snapshot(played, world, error) &&
         play_to(played, world, played->scene->last_frame, error);
    return ok || kw_error_prefix(error, "from its snapshot");
}

static bool passes(const sample_scene *scene, int32_t rules) {
    kw_error error = {KW_ERROR_MEMORY, "out of memory"};
    sample played = {.scene = scene, .rules = rules};
    kw_world *world = sample_scene_create(scene);
    const bool ok = world && read_sample(&played, &error) &&
                    plays_from_start(&played, world, &error) &&
                    plays_from_snapshot(&played, world, &error);
    if (!ok) {
        printf("%s, under rules %d: %s\n", scene->name, (int)rules, error.message);
    }
    kw_world_destroy(world);
    kw_replay_destroy(played.replay);
    kw_buffer_free(&played.snapshot);
    return ok;
}

// A scene must be fit to record: each of its frames comes out the same after a restore.
static bool is_repeatable(const sample_scene *scene) {
    kw_error error = {KW_ERROR_MEMORY, "out of memory"};
    kw_world *world = sample_scene_create(scene);
    bool ok = world && kw_world_start(world, 1, NULL, &error);
    while (ok && kw_frame(world) < scene->last_frame) {
        ok = kw_world_step_checked(world, NULL, &error);
    }
    if (!ok) {
        printf("%s: %s\n", scene->name, error.message);
    }
    kw_world_destroy(world);
    return ok;
}

int main(void) {
    int32_t failed = 0;
    for (int32_t rules = 1; rules <= NEWEST_RECORDED_RULES; rules++) {
        for (size_t i = 0; sample_scene_at(rules, i); i++) {
            failed += !passes(sample_scene_at(rules, i), rules);
        }
    }
    for (size_t i = 0; sample_scene_at(KW_NEWEST_RULES, i); i++) {
        failed += !is_repeatable(sample_scene_at(KW_NEWEST_RULES, i));
    }
    return failed > 0;
}
