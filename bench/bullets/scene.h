// What the bullet scenes share: a view of 1280 by 720, and a player who flies a figure of eight and
// ends what touches it. Each scene is written twice: with Kowaza as the manual advises, and in the
// plain C that a competent programmer would write for that one game.
#ifndef KOWAZA_BENCH_BULLETS_SCENE_H
#define KOWAZA_BENCH_BULLETS_SCENE_H

#include "bench.h"

#include <kowaza/world.h>

#include <math.h>

enum { SCENE_WIDTH = 1280, SCENE_HEIGHT = 720, SCENE_MARGIN = 32, SCENE_SEED = 1 };
enum { PLAYER_RADIUS = 3, GRAZE_RADIUS = 20, BULLET_RADIUS = 2 };
enum { PLAYER_KIND, SOURCE_KIND, GROUND_KIND, FIRST_BULLET_KIND };
enum { PLAYER_GROUP = 1, BULLET_GROUP = 2, GROUND_GROUP = 4 };

KW_STATE(scene_totals, {
    int64_t emitted;
    int64_t hits;
    int64_t grazes;
});

// The plain C side. `bullets` is an array of the scene's own struct.
typedef struct plain_scene {
    const struct bullet_scene *scene;
    int32_t size;
    void *bullets;
    int32_t count, capacity;
    uint32_t frame;
    kw_random random;
    scene_totals totals;
    const void *ground;
} plain_scene;

typedef struct bullet_scene {
    int32_t size;      // about how many bullets are in flight
    int32_t variant;   // the scene's own setting
    size_t plain_size; // of one bullet in plain C
    // Defines the bullets and their source, and gives the plain side its ground, if there is any.
    void (*define)(kw_world *world, plain_scene *plain);
    void (*start)(kw_world *world); // NULL spawns the player and one source
    void (*plain_step)(plain_scene *plain);
} bullet_scene;

// Both sides, warmed up until as many bullets end as begin.
typedef struct scene_pair {
    kw_world *world;
    plain_scene plain;
} scene_pair;

bool scene_open(scene_pair *pair, const bullet_scene *scene, bool quick, kw_error *error);
void scene_close(scene_pair *pair);

// Fails unless both sides have played the same game.
bool scene_agrees(scene_pair *pair, kw_error *error);

// The `run` of a case whose parameters are a bullet_scene.
bool bench_bullet_scene(const void *parameters, bool quick, bench_result *result, kw_error *error);
bool bench_rollback_scene(const void *parameters, bool quick, bench_result *result,
                          kw_error *error);

// In a world's callbacks, the settings that both sides share.
const plain_scene *scene_settings(const kw_world *world);

void scene_define_player(kw_world *world, bool grazes);
void scene_emit(kw_world *world, int32_t kind, const kw_emit_desc *desc);
kw_vec2 scene_player_pos(uint32_t frame);

static inline bool plain_is_outside(float x, float y) {
    return x < -SCENE_MARGIN || x > SCENE_WIDTH + SCENE_MARGIN || y < -SCENE_MARGIN ||
           y > SCENE_HEIGHT + SCENE_MARGIN;
}

static inline bool plain_is_near(float x, float y, kw_vec2 player, float reach) {
    const float dx = x - player.x;
    const float dy = y - player.y;
    return dx * dx + dy * dy < reach * reach;
}

// The bullet of the scenes in which all move alike.
typedef struct plain_bullet {
    float x, y, vx, vy;
} plain_bullet;

void plain_add(plain_scene *plain, kw_vec2 pos, float angle, float speed);

// The scenes

typedef enum danmaku_variant { DANMAKU_USUAL, DANMAKU_VARIED, DANMAKU_MANY_KINDS } danmaku_variant;

typedef struct danmaku_bullet {
    float x, y, vx, vy;
    uint8_t kind;
    bool grazed;
} danmaku_bullet;

typedef struct varied_bullet {
    float x, y, vx, vy;
    float cosine, sine, thrust;
    bool grazed;
} varied_bullet;

void danmaku_define(kw_world *world, plain_scene *plain);
void danmaku_start(kw_world *world);
void danmaku_plain_step(plain_scene *plain);
void varied_plain_step(plain_scene *plain);

void falling_define(kw_world *world, plain_scene *plain);
void falling_plain_step(plain_scene *plain);

typedef struct homing_bullet {
    float x, y, vx, vy;
    int32_t age;
} homing_bullet;

void homing_define(kw_world *world, plain_scene *plain);
void homing_plain_step(plain_scene *plain);

typedef enum blooming_phase { FLYING, BRAKING, WAITING, DIVING, SPLINTER } blooming_phase;

typedef struct blooming_bullet {
    float x, y, vx, vy;
    float brake_x, brake_y; // taken off the velocity on each frame of braking
    uint16_t timer;
    uint8_t phase; // a blooming_phase
} blooming_bullet;

void timelines_define(kw_world *world, plain_scene *plain);
void timelines_plain_step(plain_scene *plain);

void tiles_define(kw_world *world, plain_scene *plain);
void tiles_plain_step(plain_scene *plain);
void rocks_define(kw_world *world, plain_scene *plain);
void rocks_plain_step(plain_scene *plain);
void terrain_start(kw_world *world);

#endif
