// Homing: rings of 4 follow the player until they hit it, or their time is up.
#include "scene.h"

enum { RING = 4, LIFETIME = 300, FRAMES_IN_FLIGHT = 280 };

static const float SPEED = 2;
static const float TOP_SPEED = 3;
static const float ATTRACTION = 0.0002F;

static int32_t rings_a_frame(const plain_scene *settings) {
    return settings->size / (RING * FRAMES_IN_FLIGHT) + 1;
}

static const kw_rect VIEW = {0, 0, SCENE_WIDTH, SCENE_HEIGHT};

static void source_update(kw_world *world, kw_task *source) {
    const kw_id player = kw_nearest(world, source->pos, PLAYER_GROUP);
    for (int32_t i = rings_a_frame(scene_settings(world)); i > 0; i--) {
        scene_emit(
            world, FIRST_BULLET_KIND,
            &(kw_emit_desc){
                .pos = kw_random_in_rect(kw_rng(world), VIEW),
                .count = RING,
                .ring = true,
                .speed = SPEED,
                .steering = {.follow = player, .attraction = ATTRACTION, .max_speed = TOP_SPEED}});
    }
}

void homing_define(kw_world *world, plain_scene *plain) {
    scene_define_player(world, false);
    kw_define(world, SOURCE_KIND, &(kw_kind_desc){.update = source_update});
    kw_define(world, FIRST_BULLET_KIND,
              &(kw_kind_desc){.swarm = true,
                              .capacity = plain->capacity,
                              .lifetime = LIFETIME,
                              .shape = kw_circle(BULLET_RADIUS),
                              .group = BULLET_GROUP});
}

static void plain_fire(plain_scene *plain) {
    homing_bullet *bullets = plain->bullets;
    const kw_vec2 pos = kw_random_in_rect(&plain->random, VIEW);
    plain->totals.emitted += RING;
    for (int32_t i = 0; i < RING && plain->count < plain->capacity; i++) {
        const float angle = KW_TAU / RING * (float)i;
        bullets[plain->count++] =
            (homing_bullet){pos.x, pos.y, SPEED * cosf(angle), SPEED * sinf(angle), 0};
    }
}

void homing_plain_step(plain_scene *plain) {
    for (int32_t i = rings_a_frame(plain); i > 0; i--) {
        plain_fire(plain);
    }
    const kw_vec2 player = scene_player_pos(plain->frame++);
    homing_bullet *bullets = plain->bullets;
    int32_t count = plain->count;
    for (int32_t i = 0; i < count;) {
        homing_bullet *bullet = &bullets[i];
        bullet->vx += ATTRACTION * (player.x - bullet->x);
        bullet->vy += ATTRACTION * (player.y - bullet->y);
        const float speed = sqrtf(bullet->vx * bullet->vx + bullet->vy * bullet->vy);
        if (speed > TOP_SPEED) {
            const float factor = TOP_SPEED / speed;
            bullet->vx *= factor;
            bullet->vy *= factor;
        }
        bullet->x += bullet->vx;
        bullet->y += bullet->vy;
        if (bullet->age++ >= LIFETIME || plain_is_outside(bullet->x, bullet->y)) {
            *bullet = bullets[--count];
        } else if (plain_is_near(bullet->x, bullet->y, player, PLAYER_RADIUS + BULLET_RADIUS)) {
            plain->totals.hits++;
            *bullet = bullets[--count];
        } else {
            i++;
        }
    }
    plain->count = count;
}
