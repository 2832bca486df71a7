// The 348 patterns that Debian packages, for 600 frames each at rank 1, beside libbulletml: one
// after another, or all at once. A player flies a figure of eight, and ends what touches it.
#include "bench.h"
#include "reference.h"
#include "shipped.h"

#include <kowaza/bulletml.h>
#include <kowaza/file.h>
#include <kowaza/world.h>

#include <math.h>
#include <stdio.h>

enum { PLAYER, EMITTER, BULLET };  // kinds
enum { PLAYERS = 1, BULLETS = 2 }; // groups
enum { WIDTH = 1280, HEIGHT = 720, CULL_MARGIN = 32, PLAYER_RADIUS = 3, BULLET_RADIUS = 3 };
enum { FRAMES = 600, CAPACITY = 1 << 16, SEED = 1, ROUNDS = 7, QUICK_COUNT = 80 };

static const kw_vec2 EMITTER_POS = {WIDTH / 2.0F, HEIGHT / 5.0F};
static const double RANK = 1;
static const double FIXED_RAND = 0.71875; // the sides would draw random numbers in different orders

// Rounding can put a bullet on either side of the player or of the view's edge.
static const double TOLERATED_SHARE = 0.002;

typedef struct contest {
    shipped_patterns files;
    size_t count;   // of the files that run
    size_t at_once; // on one stage
    kw_vec2 route[FRAMES];
    kw_world *world;
    reference_pattern *patterns[SHIPPED_COUNT];
    reference_result ours, theirs;
} contest;

static void fly(kw_world *world, kw_task *player) {
    const contest *run = kw_world_user(world);
    player->pos = run->route[player->age];
}

static void end_bullet(kw_world *world, kw_task *player, const kw_contact *contact) {
    player->hp++;
    kw_kill(world, contact->other);
}

// The peer drops an emitter whose pattern is over too.
static void leave_when_done(kw_world *world, kw_task *emitter) {
    if (!kw_bulletml_is_running(world, emitter)) {
        kw_kill(world, emitter->id);
    }
}

static void run_ours(void *context) {
    contest *run = context;
    kw_world *world = run->world;
    run->ours = (reference_result){0};
    for (size_t first = 0; first < run->count; first += run->at_once) {
        kw_world_start(world, SEED, NULL, NULL);
        const kw_id player = kw_spawn(world, PLAYER, NULL);
        for (size_t i = first; i < first + run->at_once; i++) {
            const kw_id emitter = kw_spawn(world, EMITTER, &(kw_spawn_desc){.pos = EMITTER_POS});
            kw_bulletml_start(world, kw_task_get(world, emitter), (int32_t)i,
                              &(kw_bulletml_start_desc){.rank = RANK});
        }
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            kw_world_step(world, NULL);
        }
        run->ours.hits += (size_t)kw_task_get(world, player)->hp;
        run->ours.survivors += (size_t)kw_kind_get_stats(world, BULLET).alive;
    }
}

static void run_theirs(void *context) {
    contest *run = context;
    const reference_desc desc = {
        .rank = RANK,
        .rand = FIXED_RAND,
        .frames = FRAMES,
        .emitter = EMITTER_POS,
        .targets = run->route,
        .reach = PLAYER_RADIUS + BULLET_RADIUS,
        .kept = {-CULL_MARGIN, -CULL_MARGIN, WIDTH + 2 * CULL_MARGIN, HEIGHT + 2 * CULL_MARGIN}};
    run->theirs = (reference_result){0};
    for (size_t first = 0; first < run->count; first += run->at_once) {
        const reference_result result = reference_run(run->patterns + first, run->at_once, &desc);
        run->theirs.shots += result.shots;
        run->theirs.hits += result.hits;
        run->theirs.survivors += result.survivors;
    }
}

static void plan_route(contest *run) {
    const kw_vec2 centre = {WIDTH / 2.0F, HEIGHT * 0.7F};
    const kw_vec2 reach = {WIDTH / 4.0F, HEIGHT / 6.0F};
    for (size_t frame = 0; frame < FRAMES; frame++) {
        const float angle = KW_TAU * (float)frame / FRAMES;
        run->route[frame] =
            kw_vec_add(centre, kw_vec(reach.x * kw_sin(angle), reach.y * kw_sin(2 * angle)));
    }
}

static bool load_patterns(contest *run, kw_error *error) {
    kw_define(run->world, PLAYER,
              &(kw_kind_desc){.shape = kw_circle(PLAYER_RADIUS),
                              .group = PLAYERS,
                              .hits = BULLETS,
                              .update = fly,
                              .hit = end_bullet});
    kw_define(run->world, EMITTER, &(kw_kind_desc){.name = "emitter", .update = leave_when_done});
    kw_define(run->world, BULLET,
              &(kw_kind_desc){.swarm = true,
                              .capacity = CAPACITY,
                              .shape = kw_circle(BULLET_RADIUS),
                              .group = BULLETS});
    for (size_t i = 0; i < run->count; i++) {
        kw_buffer file = {0};
        if (!kw_file_read(run->files.paths[i], 0, &file, error)) {
            return false;
        }
        kw_define_bulletml(run->world, (int32_t)i,
                           &(kw_bulletml_desc){.file = run->files.paths[i],
                                               .bytes = file.data,
                                               .size = file.size,
                                               .kind = BULLET,
                                               .target = PLAYERS,
                                               .fixed_rand = &FIXED_RAND});
        run->patterns[i] = reference_load(run->files.paths[i]);
        kw_buffer_free(&file);
    }
    return kw_world_start(run->world, SEED, NULL, error);
}

static bool are_close(size_t ours, size_t theirs) {
    return fabs((double)ours - (double)theirs) <= 1 + TOLERATED_SHARE * (double)theirs;
}

static bool compare(contest *run, bool quick, bench_result *result, kw_error *error) {
    const bench_side sides[] = {{.run = run_ours, .context = run},
                                {.run = run_theirs, .context = run}};
    double seconds[KW_COUNT(sides)];
    bench_measure(sides, KW_COUNT(sides), quick ? 1 : ROUNDS, seconds);
    *result = (bench_result){"libbulletml", seconds[0], seconds[1], ""};
    snprintf(result->note, sizeof result->note, "%zu shots, %zu hits, %zu left", run->theirs.shots,
             run->ours.hits, run->ours.survivors);
    return (are_close(run->ours.hits, run->theirs.hits) &&
            are_close(run->ours.survivors, run->theirs.survivors)) ||
           kw_error_set(error, KW_ERROR_MISMATCH, "%zu hits and %zu bullets left, for %zu and %zu",
                        run->ours.hits, run->ours.survivors, run->theirs.hits,
                        run->theirs.survivors);
}

static bool bench_bulletml(const void *parameters, bool quick, bench_result *result,
                           kw_error *error) {
    const bool *together = parameters;
    contest *run = KW_NEW(NULL, contest, 1);
    KW_ASSERT(run, "out of memory");
    run->count = quick ? QUICK_COUNT : SHIPPED_COUNT;
    run->at_once = *together ? run->count : 1;
    plan_route(run);
    run->world = kw_world_create(
        &(kw_world_desc){
            .width = WIDTH, .height = HEIGHT, .user = run, .bulletml_capacity = CAPACITY},
        error);
    const bool ok = run->world && shipped_find(&run->files, error) && load_patterns(run, error) &&
                    compare(run, quick, result, error);
    for (size_t i = 0; i < SHIPPED_COUNT; i++) {
        reference_free(run->patterns[i]);
    }
    kw_world_destroy(run->world);
    kw_free(NULL, run);
    return ok;
}

const bench_case bulletml_cases[] = {
    {.name = "pattern/bulletml",
     .target = 5,
     .run = bench_bulletml,
     .parameters = &(const bool){false}},
    {.name = "pattern/bulletml-together",
     .target = 5,
     .run = bench_bulletml,
     .parameters = &(const bool){true}},
    {0},
};
