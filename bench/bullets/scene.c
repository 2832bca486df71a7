#include "scene.h"

#include <stdio.h>
#include <stdlib.h>

// A timing covers enough frames to hold the occasional one on which dead rows are packed.
enum { WARM_FRAMES = 900, FRAMES = 120, ROUNDS = 11, QUICK_SIZE = 2000, ROOM = 2 };

kw_vec2 scene_player_pos(uint32_t frame) {
    const float angle = 0.01F * (float)frame;
    const kw_vec2 half_size = {400, 200};
    return kw_vec(SCENE_WIDTH / 2.0F + half_size.x * kw_sin(angle),
                  SCENE_HEIGHT / 2.0F + half_size.y * kw_sin(2 * angle));
}

const plain_scene *scene_settings(const kw_world *world) {
    return kw_world_user(world);
}

static void player_update(kw_world *world, kw_task *player) {
    player->pos = scene_player_pos(kw_frame(world));
}

static void player_hit(kw_world *world, kw_task *player, const kw_contact *contact) {
    (void)player;
    scene_totals *totals = kw_globals(world);
    if (contact->sensor) {
        totals->grazes++;
    } else {
        totals->hits++;
        kw_kill(world, contact->other);
    }
}

void scene_define_player(kw_world *world, bool grazes) {
    kw_define(world, PLAYER_KIND,
              &(kw_kind_desc){.shape = kw_circle(PLAYER_RADIUS),
                              .sensor = grazes ? kw_circle(GRAZE_RADIUS) : (kw_shape){0},
                              .group = PLAYER_GROUP,
                              .hits = BULLET_GROUP,
                              .update = player_update,
                              .hit = player_hit});
}

void scene_emit(kw_world *world, int32_t kind, const kw_emit_desc *desc) {
    scene_totals *totals = kw_globals(world);
    totals->emitted += desc->count > 0 ? desc->count : 1;
    kw_emit(world, kind, desc);
}

void plain_add(plain_scene *plain, kw_vec2 pos, float angle, float speed) {
    plain_bullet *bullets = plain->bullets;
    plain->totals.emitted++;
    if (plain->count < plain->capacity) {
        bullets[plain->count++] =
            (plain_bullet){pos.x, pos.y, speed * cosf(angle), speed * sinf(angle)};
    }
}

static void start(kw_world *world) {
    kw_spawn(world, PLAYER_KIND, NULL);
    const bullet_scene *scene = scene_settings(world)->scene;
    if (scene->start) {
        scene->start(world);
    } else {
        kw_spawn(world, SOURCE_KIND, NULL);
    }
}

bool scene_open(scene_pair *pair, const bullet_scene *scene, bool quick, kw_error *error) {
    const int32_t size = quick ? QUICK_SIZE : scene->size;
    pair->plain = (plain_scene){
        .scene = scene, .size = size, .capacity = ROOM * size, .random = {SCENE_SEED}};
    pair->plain.bullets = KW_ALLOC(NULL, (size_t)pair->plain.capacity * scene->plain_size);
    KW_ASSERT(pair->plain.bullets, "out of memory");
    pair->world = kw_world_create(&(kw_world_desc){.width = SCENE_WIDTH,
                                                   .height = SCENE_HEIGHT,
                                                   .globals_size = sizeof(scene_totals),
                                                   .start = start,
                                                   .user = &pair->plain},
                                  error);
    if (!pair->world) {
        return false;
    }
    scene->define(pair->world, &pair->plain);
    if (!kw_world_start(pair->world, SCENE_SEED, NULL, error)) {
        return false;
    }
    for (int32_t frame = 0; frame < WARM_FRAMES; frame++) {
        kw_world_step(pair->world, NULL);
        scene->plain_step(&pair->plain);
    }
    return true;
}

void scene_close(scene_pair *pair) {
    kw_world_destroy(pair->world);
    kw_free(NULL, pair->plain.bullets);
}

// The two sides take their sines from different libraries, so a bullet now and then just misses on
// one side what it just hits on the other.
static bool is_close(int64_t ours, int64_t theirs) {
    enum { ONE_IN = 500, AT_LEAST = 2 };
    return llabs(ours - theirs) <= AT_LEAST + theirs / ONE_IN;
}

bool scene_agrees(scene_pair *pair, kw_error *error) {
    const scene_totals *ours = kw_globals(pair->world);
    const scene_totals *theirs = &pair->plain.totals;
    const int32_t alive = kw_count(pair->world, kw_in_groups(BULLET_GROUP));
    if (ours->emitted == theirs->emitted && is_close(alive, pair->plain.count) &&
        is_close(ours->hits, theirs->hits) && is_close(ours->grazes, theirs->grazes)) {
        return true;
    }
    return kw_error_set(error, KW_ERROR_MISMATCH,
                        "%lld emitted, %d alive, %lld hits and %lld grazes, against %lld, %d, %lld "
                        "and %lld",
                        (long long)ours->emitted, (int)alive, (long long)ours->hits,
                        (long long)ours->grazes, (long long)theirs->emitted, (int)pair->plain.count,
                        (long long)theirs->hits, (long long)theirs->grazes);
}

static void run_world(void *world) {
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        kw_world_step(world, NULL);
    }
}

static void run_plain(void *context) {
    plain_scene *plain = context;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        plain->scene->plain_step(plain);
    }
}

bool bench_bullet_scene(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    scene_pair pair;
    bool ok = scene_open(&pair, parameters, quick, error);
    if (ok) {
        const bench_side sides[] = {{.run = run_world, .context = pair.world},
                                    {.run = run_plain, .context = &pair.plain}};
        double seconds[KW_COUNT(sides)];
        bench_measure(sides, KW_COUNT(sides), quick ? 1 : ROUNDS, seconds);
        *result = (bench_result){"plain C", seconds[0] / FRAMES, seconds[1] / FRAMES, ""};
        snprintf(result->note, sizeof result->note, "%d bullets", (int)pair.plain.count);
        ok = scene_agrees(&pair, error);
    }
    scene_close(&pair);
    return ok;
}
