// Times the horde scenes, and checks that both sides play the same game.
//
// Pushes are added up in another order on each side, and a crowd magnifies any difference. So the
// check has two parts: over the whole run the counts of hits must be close, and for one more frame
// from the same positions every enemy must end at the same place.
#include "bench.h"
#include "plain.h"

#include <stdio.h>
#include <stdlib.h>

enum { WARM_FRAMES = 100, FRAMES = 4, ROUNDS = 41, QUICK_ROUNDS = 1, QUICK_ENEMIES = 1000 };

static const float HITS_TOLERANCE = 0.05F;  // a share of the count
static const float PLACE_TOLERANCE = 0.05F; // pixels

static void step_game(void *world) {
    for (int32_t i = 0; i < FRAMES; i++) {
        kw_world_step(world, NULL);
    }
}

static void step_plain(void *horde) {
    for (int32_t i = 0; i < FRAMES; i++) {
        plain_horde_step(horde);
    }
}

// The first enemy that one frame takes to different places, or -1.
static int32_t first_stray(kw_world *world, plain_horde *plain, kw_vec2 *positions) {
    horde_game_positions(world, positions);
    for (int32_t i = 0; i < plain->scene.enemies; i++) {
        plain->enemies[i].pos = positions[i];
    }
    kw_world_step(world, NULL);
    plain_horde_step(plain);
    horde_game_positions(world, positions);
    for (int32_t i = 0; i < plain->scene.enemies; i++) {
        if (!(kw_vec_distance(plain->enemies[i].pos, positions[i]) < PLACE_TOLERANCE)) {
            return i;
        }
    }
    return -1;
}

static bool sides_agree(kw_world *world, plain_horde *plain, kw_error *error) {
    const int32_t hits = horde_game_hits(world);
    if (!((float)abs(hits - plain->hits) < HITS_TOLERANCE * (float)hits)) {
        return kw_error_set(error, KW_ERROR_MISMATCH, "%d hits, and the peer has %d", (int)hits,
                            (int)plain->hits);
    }
    kw_vec2 *positions = KW_NEW(NULL, kw_vec2, (size_t)plain->scene.enemies);
    KW_ASSERT(positions, "out of memory");
    const int32_t stray = first_stray(world, plain, positions);
    kw_free(NULL, positions);
    return stray < 0 || kw_error_set(error, KW_ERROR_MISMATCH, "enemy %d differs", (int)stray);
}

static bool compare(kw_world *world, const horde_scene *scene, bool quick, bench_result *result,
                    kw_error *error) {
    plain_horde *plain = plain_horde_create(scene);
    for (int32_t frame = 0; frame < WARM_FRAMES; frame += FRAMES) {
        step_game(world);
        step_plain(plain);
    }
    const bench_side sides[] = {{.run = step_game, .context = world},
                                {.run = step_plain, .context = plain}};
    double seconds[KW_COUNT(sides)];
    bench_measure(sides, KW_COUNT(sides), quick ? QUICK_ROUNDS : ROUNDS, seconds);
    *result = (bench_result){"plain C", seconds[0] / FRAMES, seconds[1] / FRAMES, ""};
    const bool agree = sides_agree(world, plain, error);
    plain_horde_destroy(plain);
    return agree;
}

static double reserved_bytes(const horde_scene *scene) {
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_world *world = horde_game_create(scene, kw_tracker_allocator(tracker), NULL);
    const double bytes = (double)kw_tracker_get_stats(tracker).live_bytes;
    kw_world_destroy(world);
    kw_tracker_destroy(tracker);
    return bytes;
}

static bool run_scene(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    const double megabyte = 1e6;
    horde_scene scene = *(const horde_scene *)parameters;
    scene.enemies = quick ? QUICK_ENEMIES : scene.enemies;
    kw_world *world = horde_game_create(&scene, NULL, error);
    const bool ok = world && compare(world, &scene, quick, result, error);
    if (ok) {
        snprintf(result->note, sizeof result->note, "%d hits a frame, %.1f MB reserved",
                 (int)(horde_game_hits(world) / (int32_t)kw_frame(world)),
                 reserved_bytes(&scene) / megabyte);
    }
    kw_world_destroy(world);
    return ok;
}

#define SCENE(...)                                                                                 \
    .run = run_scene, .parameters = &(const horde_scene) {                                         \
        __VA_ARGS__                                                                                \
    }

const bench_case horde_cases[] = {
    {.name = "scene/horde-5k", .target = 1.5, SCENE(.enemies = 5000, .kinds = 1)},
    {.name = "scene/horde-50k", .target = 1.5, SCENE(.enemies = 50000, .kinds = 1)},
    {.name = "scene/horde-500k", .on_request = true, SCENE(.enemies = 500000, .kinds = 1)},
    {.name = "scene/horde-callbacks-5k",
     .target = 0.35,
     SCENE(.enemies = 5000, .kinds = 1, .pushes_in_hit = true)},
    {.name = "scene/horde-callbacks-50k",
     .on_request = true,
     SCENE(.enemies = 50000, .kinds = 1, .pushes_in_hit = true)},
    {.name = "scene/horde-kinds-5k", SCENE(.enemies = 5000, .kinds = HORDE_MOST_KINDS)},
    {.name = "scene/horde-swept-5k",
     SCENE(.enemies = 5000, .kinds = 1, .hazard = HORDE_SWEPT_SHOTS)},
    {.name = "scene/horde-islands-5k", SCENE(.enemies = 5000, .kinds = 1, .hazard = HORDE_ISLANDS)},
    {0},
};
