// Saving, restoring and rolling back a storm. It moves on between timings, so that they meet every
// stage of its dead rows, and the checksum is always included.
#include "cases.h"
#include "storm.h"

#include <kowaza/rollback.h>
#include <kowaza/snapshot.h>

#include <stdio.h>
#include <string.h>

enum { PEER_BYTES_A_BULLET = 24, ROOM_A_BULLET = 128, ROUNDS = 255, QUICK_ROUNDS = 3, DELAY = 8 };

typedef struct scene {
    kw_world *world;
    uint8_t *snapshot;
    size_t capacity, size;
    uint8_t *source, *target; // the peer's
    size_t peer_size;
    bool failed;
    kw_error *error;
} scene;

static void save(void *context) {
    scene *timed = context;
    timed->size = kw_snapshot_write(timed->world, timed->snapshot, timed->capacity);
}

static void restore(void *context) {
    scene *timed = context;
    timed->failed |= !kw_snapshot_restore(timed->world, timed->snapshot, timed->size, timed->error);
}

static void step(void *context) {
    kw_world_step(((scene *)context)->world, NULL);
}

static void step_and_save(void *context) {
    step(context);
    save(context);
}

static void copy(void *context) {
    const scene *timed = context;
    memcpy(timed->target, timed->source, timed->peer_size);
}

// As a step does to ours, this leaves the peer's source freshly written.
static void change_source(void *context) {
    const scene *timed = context;
    memset(timed->source, timed->source[0] + 1, timed->peer_size);
}

static bool check_round_trip(scene *timed) {
    const uint64_t hash = kw_world_hash(timed->world);
    step(timed);
    restore(timed);
    if (timed->failed) {
        return false;
    }
    return (kw_world_hash(timed->world) == hash &&
            memcmp(timed->source, timed->target, timed->peer_size) == 0) ||
           kw_error_set(timed->error, KW_ERROR_MISMATCH, "a copy differs from its original");
}

static bool beside_memcpy(bench_side ours, int32_t count, bool quick, bench_result *result,
                          kw_error *error) {
    scene timed = {.world = storm_create(count, 1, NULL, error),
                   .capacity = (size_t)count * ROOM_A_BULLET,
                   .peer_size = (size_t)count * PEER_BYTES_A_BULLET,
                   .error = error};
    timed.snapshot = KW_NEW(NULL, uint8_t, timed.capacity);
    timed.source = KW_NEW(NULL, uint8_t, timed.peer_size);
    timed.target = KW_NEW(NULL, uint8_t, timed.peer_size);
    KW_ASSERT(timed.snapshot && timed.source && timed.target, "out of memory");
    bool ok = timed.world != NULL;
    if (ok) {
        ours.context = &timed;
        const bench_side sides[] = {ours, {copy, change_source, &timed}};
        double seconds[KW_COUNT(sides)];
        bench_measure(sides, KW_COUNT(sides), quick ? QUICK_ROUNDS : ROUNDS, seconds);
        *result = (bench_result){"memcpy of 24 bytes a bullet", seconds[0], seconds[1], ""};
        snprintf(result->note, sizeof result->note, "%zu bytes", timed.size);
        ok = check_round_trip(&timed);
    }
    kw_world_destroy(timed.world);
    kw_free(NULL, timed.snapshot);
    kw_free(NULL, timed.source);
    kw_free(NULL, timed.target);
    return ok;
}

bool bench_snapshot(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    const bench_side ours = {.run = save, .prepare = step};
    return beside_memcpy(ours, world_case_count(parameters, quick), quick, result, error);
}

bool bench_restore(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    const bench_side ours = {.run = restore, .prepare = step_and_save};
    return beside_memcpy(ours, world_case_count(parameters, quick), quick, result, error);
}

typedef struct match {
    kw_world *world;
    kw_rollback *rollback;
    uint32_t first_frame;
    bool failed;
    kw_error *error;
} match;

// The remote player's input is DELAY frames late, and never what was guessed.
static void play_frame(void *context) {
    match *game = context;
    const uint32_t frame = kw_frame(game->world);
    bool ok = kw_rollback_add_input(game->rollback, 0, frame, (kw_input){0}, game->error);
    if (frame >= game->first_frame + DELAY) {
        const kw_input late = {.buttons = frame};
        ok = ok && kw_rollback_add_input(game->rollback, 1, frame - DELAY, late, game->error);
    }
    game->failed |= !(ok && kw_rollback_step(game->rollback, game->error));
}

bool bench_rollback(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    match game = {.world = storm_create(world_case_count(parameters, quick), 2, NULL, error),
                  .first_frame = STORM_WARM_FRAMES,
                  .error = error};
    game.rollback = game.world ? kw_rollback_create(game.world, NULL, error) : NULL;
    bool ok = game.rollback != NULL;
    if (ok) {
        const size_t rounds = quick ? QUICK_ROUNDS : ROUNDS;
        for (int32_t frame = 0; frame < DELAY; frame++) {
            play_frame(&game);
        }
        bench_measure(&(bench_side){.run = play_frame, .context = &game}, 1, rounds,
                      &result->ours_seconds);
        ok = !game.failed &&
             (kw_rollback_get_info(game.rollback).frames_repeated == rounds * DELAY ||
              kw_error_set(error, KW_ERROR_MISMATCH, "not every frame rolled back"));
    }
    kw_rollback_destroy(game.rollback);
    kw_world_destroy(game.world);
    return ok;
}
