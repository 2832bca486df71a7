// Old files still open, and play on to the hash of their rules, in a world that would otherwise
// take the newest. `make determinism` runs this too, so it needs nothing but the library. Each
// sample was written by the release that brought in its format: never replace one.
#include "../rules/recorded.h"
#include "golden.h"
#include "scene.h"

#include <kowaza/file.h>
#include <kowaza/replay.h>
#include <kowaza/snapshot.h>

#include <stdio.h>
#include <stdlib.h>

static bool play_from_snapshot(kw_world *world, const kw_buffer *sample, kw_error *error) {
    if (!kw_world_start(world, 0, NULL, error) ||
        !kw_snapshot_restore(world, sample->data, sample->size, error)) {
        return false;
    }
    scene_play_to(world, SCENE_LAST_FRAME);
    return true;
}

static bool play_replay(kw_world *world, const kw_buffer *sample, kw_error *error) {
    kw_replay *replay = kw_replay_read(sample->data, sample->size, NULL, error);
    const bool ok = replay && kw_replay_start(replay, world, error) &&
                    kw_replay_seek(replay, world, SCENE_LAST_FRAME, error);
    kw_replay_destroy(replay);
    return ok;
}

typedef struct check {
    const char *ending; // of the file's name, after "v" and the number of its rules
    bool (*play)(kw_world *world, const kw_buffer *sample, kw_error *error);
} check;

static bool read_sample(const char *name, kw_buffer *sample, kw_error *error) {
    const char *root = getenv("KOWAZA_SOURCE_DIR");
    char path[KW_PATH_SIZE];
    return kw_path_join(root ? root : ".", "tests/time/samples", path, error) &&
           kw_path_join(path, name, path, error) && kw_file_read(path, 0, sample, error);
}

static bool passes(const check *run, int32_t rules) {
    char name[KW_PATH_SIZE];
    snprintf(name, sizeof name, "v%d%s", (int)rules, run->ending);
    kw_error error = {KW_ERROR_MEMORY, "out of memory"};
    kw_buffer sample = {0};
    kw_world *world = scene_create(SCENE_VERSION, NULL);
    bool ok = world && read_sample(name, &sample, &error) && run->play(world, &sample, &error);
    if (ok && kw_world_hash(world) != golden_hashes[rules]) {
        ok = kw_error_set(&error, KW_ERROR_MISMATCH, "the hash is %016llx, not %016llx",
                          (unsigned long long)kw_world_hash(world),
                          (unsigned long long)golden_hashes[rules]);
    }
    if (!ok) {
        printf("%s: %s\n", name, error.message);
    }
    kw_world_destroy(world);
    kw_buffer_free(&sample);
    return ok;
}

int main(void) {
    static const check checks[] = {
        {".snapshot", play_from_snapshot},
        {".kwr", play_replay},
        {"-from-snapshot.kwr", play_replay},
    };
    size_t failed = 0;
    for (int32_t rules = 1; rules <= NEWEST_RECORDED_RULES; rules++) {
        for (size_t i = 0; i < KW_COUNT(checks); i++) {
            failed += !passes(&checks[i], rules);
        }
    }
    return failed > 0;
}
