// Shots against enemies, both placed anew each frame, beside the nested loop that games start with.
#include "crowd.h"

#include <kowaza/random.h>

enum { SHOTS = 2000, ENEMIES = 200, FIELD = 1024, SHOT_RADIUS = 3, QUICK_FRAMES = 3 };

typedef struct battle {
    kw_random random;
    float shot_x[SHOTS], shot_y[SHOTS];
    float enemy_x[ENEMIES], enemy_y[ENEMIES], enemy_radius[ENEMIES];
    kw_broad *broad;
    kw_pair hits[SHOTS * ENEMIES];
    uint32_t hit_count;
    uint64_t hash; // of every frame before this one
} battle;

static uint64_t hash_so_far(const battle *field) {
    return field->hash + crowd_hash_pairs((kw_pair_list){field->hits, field->hit_count});
}

static void place_anew(void *context) {
    battle *field = context;
    field->hash = hash_so_far(field);
    for (size_t i = 0; i < SHOTS; i++) {
        field->shot_x[i] = kw_random_float(&field->random, 0, FIELD);
        field->shot_y[i] = kw_random_float(&field->random, 0, FIELD);
    }
    for (size_t i = 0; i < ENEMIES; i++) {
        field->enemy_x[i] = kw_random_float(&field->random, 0, FIELD);
        field->enemy_y[i] = kw_random_float(&field->random, 0, FIELD);
        field->enemy_radius[i] = kw_random_float(&field->random, 8, 24);
    }
}

static void run_ours(void *context) {
    battle *field = context;
    const kw_bodies_desc enemies = {
        .count = ENEMIES, .x = field->enemy_x, .y = field->enemy_y, .radius = field->enemy_radius};
    kw_error error;
    KW_ASSERT(kw_broad_build(field->broad, &enemies, &error), error.message);
    kw_swarm_query shots = {
        .x = field->shot_x, .y = field->shot_y, .count = SHOTS, .radius = SHOT_RADIUS, .groups = 1};
    field->hit_count = kw_broad_query_swarm(field->broad, &shots, field->hits, SHOTS * ENEMIES);
}

static void run_nested_loop(void *context) {
    battle *field = context;
    uint32_t count = 0;
    for (uint32_t shot = 0; shot < SHOTS; shot++) {
        for (uint32_t enemy = 0; enemy < ENEMIES; enemy++) {
            const float dx = field->shot_x[shot] - field->enemy_x[enemy];
            const float dy = field->shot_y[shot] - field->enemy_y[enemy];
            const float reach = SHOT_RADIUS + field->enemy_radius[enemy];
            if (dx * dx + dy * dy < reach * reach) {
                field->hits[count++] = (kw_pair){shot, enemy};
            }
        }
    }
    field->hit_count = count;
}

bool shots_run(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    (void)parameters;
    static battle ours;
    static battle peer;
    ours.broad = kw_broad_create(&(kw_broad_desc){.capacity = ENEMIES}, error);
    if (!ours.broad) {
        return false;
    }
    const bench_side sides[] = {{run_ours, place_anew, &ours},
                                {run_nested_loop, place_anew, &peer}};
    double seconds[KW_COUNT(sides)];
    bench_measure(sides, KW_COUNT(sides), quick ? QUICK_FRAMES : BENCH_MAX_ROUNDS, seconds);
    kw_broad_destroy(ours.broad);
    result->peer = "nested loop";
    result->ours_seconds = seconds[0];
    result->peer_seconds = seconds[1];
    return hash_so_far(&ours) == hash_so_far(&peer) ||
           kw_error_set(error, KW_ERROR_MISMATCH, "the nested loop found other hits");
}
