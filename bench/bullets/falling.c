// Gravity: each bullet is thrown up from the bottom of the view by a kw_emit of its own.
#include "scene.h"

enum { FRAMES_IN_FLIGHT = 265 }; // on average

static const float GRAVITY = 0.05F;

typedef struct toss {
    kw_vec2 pos;
    float angle, speed;
} toss;

static toss plan_toss(kw_random *random) {
    const float widest = 0.15F; // radians from straight up
    toss planned = {.pos.y = SCENE_HEIGHT};
    planned.pos.x = kw_random_float(random, 0, SCENE_WIDTH);
    planned.angle = -KW_PI / 2 + kw_random_float(random, -widest, widest);
    planned.speed = kw_random_float(random, 5, 8.3F);
    return planned;
}

static void source_update(kw_world *world, kw_task *source) {
    (void)source;
    for (int32_t i = scene_settings(world)->size / FRAMES_IN_FLIGHT; i > 0; i--) {
        const toss thrown = plan_toss(kw_rng(world));
        scene_emit(world, FIRST_BULLET_KIND,
                   &(kw_emit_desc){.pos = thrown.pos,
                                   .angle = thrown.angle,
                                   .speed = thrown.speed,
                                   .steering.accel.y = GRAVITY});
    }
}

void falling_define(kw_world *world, plain_scene *plain) {
    scene_define_player(world, false);
    kw_define(world, SOURCE_KIND, &(kw_kind_desc){.update = source_update});
    kw_define(world, FIRST_BULLET_KIND,
              &(kw_kind_desc){.swarm = true,
                              .capacity = plain->capacity,
                              .shape = kw_circle(BULLET_RADIUS),
                              .group = BULLET_GROUP});
}

void falling_plain_step(plain_scene *plain) {
    for (int32_t i = plain->size / FRAMES_IN_FLIGHT; i > 0; i--) {
        const toss thrown = plan_toss(&plain->random);
        plain_add(plain, thrown.pos, thrown.angle, thrown.speed);
    }
    const kw_vec2 player = scene_player_pos(plain->frame++);
    plain_bullet *bullets = plain->bullets;
    int32_t count = plain->count;
    for (int32_t i = 0; i < count;) {
        plain_bullet *bullet = &bullets[i];
        bullet->vy += GRAVITY;
        bullet->x += bullet->vx;
        bullet->y += bullet->vy;
        if (plain_is_near(bullet->x, bullet->y, player, PLAYER_RADIUS + BULLET_RADIUS)) {
            plain->totals.hits++;
            *bullet = bullets[--count];
        } else if (plain_is_outside(bullet->x, bullet->y)) {
            *bullet = bullets[--count];
        } else {
            i++;
        }
    }
    plain->count = count;
}
