// The committed hash, and the samples of the stored formats. `make determinism` runs these checks
// with each compiler and on each platform, so this program needs nothing but the library.
// The samples were written by another process, with the first release: never replace them.
#include "scene.h"

#include <kowaza/file.h>
#include <kowaza/replay.h>
#include <kowaza/snapshot.h>

#include <stdio.h>
#include <stdlib.h>

#define GOLDEN_HASH UINT64_C(0xBB137028C85CA660)

enum { LAST_FRAME = 2000 };

static bool play_from_start(kw_world *world, const kw_buffer *sample, kw_error *error) {
    (void)sample;
    if (!kw_world_start(world, SCENE_SEED, &(scene_start){.difficulty = 2}, error)) {
        return false;
    }
    scene_play_to(world, LAST_FRAME);
    return true;
}

static bool play_from_snapshot(kw_world *world, const kw_buffer *sample, kw_error *error) {
    if (!kw_world_start(world, 0, NULL, error) ||
        !kw_snapshot_restore(world, sample->data, sample->size, error)) {
        return false;
    }
    scene_play_to(world, LAST_FRAME);
    return true;
}

static bool play_replay(kw_world *world, const kw_buffer *sample, kw_error *error) {
    kw_replay *replay = kw_replay_read(sample->data, sample->size, NULL, error);
    const bool ok = replay && kw_replay_start(replay, world, error) &&
                    kw_replay_seek(replay, world, LAST_FRAME, error);
    kw_replay_destroy(replay);
    return ok;
}

typedef struct check {
    const char *sample; // NULL for none
    bool (*play)(kw_world *world, const kw_buffer *sample, kw_error *error);
} check;

static bool read_sample(const char *name, kw_buffer *sample, kw_error *error) {
    const char *root = getenv("KOWAZA_SOURCE_DIR");
    char path[KW_PATH_SIZE];
    return kw_path_join(root ? root : ".", "tests/time/samples", path, error) &&
           kw_path_join(path, name, path, error) && kw_file_read(path, 0, sample, error);
}

static bool passes(const check *run) {
    kw_error error = {KW_ERROR_MEMORY, "out of memory"};
    kw_buffer sample = {0};
    kw_world *world = scene_create(SCENE_VERSION, NULL);
    bool ok = world && (!run->sample || read_sample(run->sample, &sample, &error)) &&
              run->play(world, &sample, &error);
    if (ok && kw_world_hash(world) != GOLDEN_HASH) {
        ok =
            kw_error_set(&error, KW_ERROR_MISMATCH, "the hash is %016llx, not %016llx",
                         (unsigned long long)kw_world_hash(world), (unsigned long long)GOLDEN_HASH);
    }
    if (!ok) {
        printf("%s: %s\n", run->sample ? run->sample : "from the start", error.message);
    }
    kw_world_destroy(world);
    kw_buffer_free(&sample);
    return ok;
}

int main(void) {
    static const check checks[] = {
        {NULL, play_from_start},
        {"v1.snapshot", play_from_snapshot},
        {"v1.kwr", play_replay},
        {"v1-from-snapshot.kwr", play_replay},
    };
    size_t failed = 0;
    for (size_t i = 0; i < KW_COUNT(checks); i++) {
        failed += !passes(&checks[i]);
    }
    if (failed == 0) {
        printf("hash: %016llx\n", (unsigned long long)GOLDEN_HASH);
    }
    return failed > 0;
}
