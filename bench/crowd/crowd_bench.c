// All overlapping pairs of a crowd of circles, frame after frame, beside Chipmunk.
#include "chipmunk_peer.h"

#include <stdio.h>

enum { QUICK_COUNT = 2000, QUICK_FRAMES = 3, MAX_PEERS = 2 };

typedef struct crowd_case {
    crowd_layout layout;
    uint32_t count;
    size_t frames;
    // The fastest of Chipmunk's settings that were tried.
    float cell_size;
    uint32_t cells_per_body;
    float frames_ahead; // 0 leaves the tree out
} crowd_case;

// Each side has its own copy of the crowd, and they all move alike.
typedef struct contender {
    crowd circles;
    kw_broad *broad;
    chipmunk_peer *peer;
    kw_pair_list pairs;
    uint64_t hash; // of every frame so far
} contender;

static void next_frame(void *context) {
    contender *side = context;
    side->hash += crowd_hash_pairs(side->pairs);
    crowd_move(&side->circles);
    if (side->peer) {
        chipmunk_load(side->peer, &side->circles);
    }
}

static void run_ours(void *context) {
    contender *side = context;
    const crowd *circles = &side->circles;
    const kw_bodies_desc bodies = {
        .count = circles->count, .x = circles->x, .y = circles->y, .radius = circles->radius};
    kw_error error;
    KW_ASSERT(kw_broad_build(side->broad, &bodies, &error) &&
                  kw_broad_find_pairs(side->broad, 1, 1, &side->pairs, &error),
              error.message);
}

static void run_peer(void *context) {
    contender *side = context;
    side->pairs = chipmunk_find_pairs(side->peer);
}

static bool race(contender *sides, size_t side_count, size_t frames, bench_result *result,
                 kw_error *error) {
    static const char *const names[1 + MAX_PEERS] = {"Kowaza", "Chipmunk cpSpaceHash",
                                                     "Chipmunk cpBBTree"};
    bench_side timed[1 + MAX_PEERS];
    for (size_t i = 0; i < side_count; i++) {
        timed[i] = (bench_side){i == 0 ? run_ours : run_peer, next_frame, &sides[i]};
    }
    double seconds[1 + MAX_PEERS];
    bench_measure(timed, side_count, frames, seconds);
    result->ours_seconds = seconds[0];
    for (size_t i = 0; i < side_count; i++) {
        sides[i].hash += crowd_hash_pairs(sides[i].pairs);
        if (sides[i].hash != sides[0].hash) {
            return kw_error_set(error, KW_ERROR_MISMATCH, "%s found other pairs", names[i]);
        }
        if (i > 0 && (!result->peer || seconds[i] < result->peer_seconds)) {
            result->peer = names[i];
            result->peer_seconds = seconds[i];
        }
    }
    return true;
}

static bool run_crowd(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    const crowd_case *chosen = parameters;
    const uint32_t count = quick ? QUICK_COUNT : chosen->count;
    kw_tracker *tracker = kw_tracker_create(NULL);
    KW_ASSERT(tracker, "out of memory");
    const size_t side_count = chosen->frames_ahead > 0 ? 3 : 2;
    const chipmunk_settings settings[MAX_PEERS] = {
        {.cell_size = chosen->cell_size, .cells_per_body = chosen->cells_per_body},
        {.frames_ahead = chosen->frames_ahead}};
    contender sides[1 + MAX_PEERS] = {0};
    for (size_t i = 0; i < side_count; i++) {
        sides[i].circles = crowd_create(chosen->layout, count);
        if (i > 0) {
            sides[i].peer = chipmunk_create(&sides[i].circles, settings[i - 1]);
        }
    }
    sides[0].broad =
        kw_broad_create(&(kw_broad_desc){.allocator = kw_tracker_allocator(tracker)}, error);
    const bool agreed =
        sides[0].broad &&
        race(sides, side_count, quick ? QUICK_FRAMES : chosen->frames, result, error);
    snprintf(result->note, sizeof result->note, "%zu pairs, %zu bytes a body", sides[0].pairs.count,
             kw_tracker_get_stats(tracker).peak_bytes / count);

    kw_broad_destroy(sides[0].broad);
    kw_tracker_destroy(tracker);
    for (size_t i = 0; i < side_count; i++) {
        crowd_destroy(&sides[i].circles);
        if (i > 0) {
            chipmunk_destroy(sides[i].peer);
        }
    }
    return agreed;
}

static const crowd_case small_uniform = {CROWD_UNIFORM, 10000, 101, 26, 10, 6};
static const crowd_case uniform = {CROWD_UNIFORM, 100000, 21, 28, 4, 5};
static const crowd_case mixed = {CROWD_MIXED, 100000, 21, 60, 4, 5};
static const crowd_case clustered = {CROWD_CLUSTERED, 100000, 21, 28, 4, 5};
static const crowd_case still = {CROWD_STILL, 100000, 21, 28, 4, 5};
static const crowd_case large_uniform = {CROWD_UNIFORM, 1000000, 5, 24, 2, 0};

const bench_case crowd_cases[] = {
    {"crowd/10k-uniform", 10, run_crowd, &small_uniform, false},
    {"crowd/100k-uniform", 20, run_crowd, &uniform, false},
    {"crowd/100k-mixed", 17, run_crowd, &mixed, false},
    {"crowd/100k-clustered", 20, run_crowd, &clustered, false},
    {"crowd/100k-still", 17, run_crowd, &still, false},
    {"crowd/1m-uniform", 60, run_crowd, &large_uniform, false},
    {"shots/2k-200", 20, shots_run, NULL, false},
    {0},
};
