// A rollback in a bullet scene: restore a snapshot, step 8 times, and take one snapshot. Ours
// checks all that it restores, and takes a checksum. Plain C copies its structs with memcpy.
#include "scene.h"

#include <kowaza/snapshot.h>

#include <string.h>

enum { STEPS = 8, ROUNDS = 255, QUICK_ROUNDS = 3 };

typedef struct our_side {
    kw_world *world;
    kw_buffer saved;
    bool failed;
    kw_error *error;
} our_side;

typedef struct plain_side {
    plain_scene *plain;
    plain_scene saved;
    void *saved_bullets;
} plain_side;

static void save_ours(our_side *side) {
    kw_buffer_clear(&side->saved);
    side->failed |= !kw_snapshot_append(side->world, &side->saved);
}

static void roll_back_ours(void *context) {
    our_side *side = context;
    side->failed |=
        !kw_snapshot_restore(side->world, side->saved.data, side->saved.size, side->error);
    for (int32_t i = 0; i < STEPS; i++) {
        kw_world_step(side->world, NULL);
    }
    save_ours(side);
}

static size_t bullets_size(const plain_scene *plain) {
    return (size_t)plain->count * plain->scene->plain_size;
}

static void save_plain(plain_side *side) {
    side->saved = *side->plain;
    memcpy(side->saved_bullets, side->plain->bullets, bullets_size(side->plain));
}

static void roll_back_plain(void *context) {
    plain_side *side = context;
    *side->plain = side->saved;
    memcpy(side->plain->bullets, side->saved_bullets, bullets_size(side->plain));
    for (int32_t i = 0; i < STEPS; i++) {
        side->plain->scene->plain_step(side->plain);
    }
    save_plain(side);
}

// Each side first goes a frame astray, so that its restore has something to undo.
static void stray_ours(void *context) {
    kw_world_step(((our_side *)context)->world, NULL);
}

static void stray_plain(void *context) {
    plain_scene *plain = ((plain_side *)context)->plain;
    plain->scene->plain_step(plain);
}

static bool measure(scene_pair *pair, bool quick, bench_result *result, kw_error *error) {
    our_side ours = {.world = pair->world, .error = error};
    plain_side theirs = {.plain = &pair->plain};
    theirs.saved_bullets =
        KW_ALLOC(NULL, (size_t)pair->plain.capacity * pair->plain.scene->plain_size);
    KW_ASSERT(theirs.saved_bullets, "out of memory");
    save_ours(&ours);
    save_plain(&theirs);
    const bench_side sides[] = {{roll_back_ours, stray_ours, &ours},
                                {roll_back_plain, stray_plain, &theirs}};
    double seconds[KW_COUNT(sides)];
    bench_measure(sides, KW_COUNT(sides), quick ? QUICK_ROUNDS : ROUNDS, seconds);
    *result = (bench_result){"plain C, with memcpy", seconds[0], seconds[1], ""};
    kw_buffer_free(&ours.saved);
    kw_free(NULL, theirs.saved_bullets);
    return !ours.failed && scene_agrees(pair, error);
}

bool bench_rollback_scene(const void *parameters, bool quick, bench_result *result,
                          kw_error *error) {
    scene_pair pair;
    const bool ok =
        scene_open(&pair, parameters, quick, error) && measure(&pair, quick, result, error);
    scene_close(&pair);
    return ok;
}
