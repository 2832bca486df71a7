// Timelines: fans of 1 to 5 fly, brake, wait, dive at the player, and split in three at the view's
// edge. The three fly back into the view.
#include "scene.h"

enum { BLOOM = 1 };
enum { FLYING_FRAMES = 40, BRAKING_FRAMES = 20, WAITING_FRAMES = 30, SPLINTERS = 3 };
enum { LARGEST_FAN = 5, FRAMES_FOR_EACH_FAN = 3150 }; // that its bullets and splinters fly in all

static const float SPEED = 2;
static const float DIVING_SPEED = 4;
static const float SPLINTER_SPEED = 3;
static const float FAN_STEP = 0.2F;
static const float SPLINTER_STEP = 0.5F;

// No bullet leaves the view before it dives.
static const kw_rect EMITTING_AREA = {120, 120, SCENE_WIDTH - 240, SCENE_HEIGHT - 240};

typedef struct fan {
    kw_vec2 pos;
    float angle;
    int32_t count;
} fan;

static int32_t fans_a_frame(const plain_scene *settings) {
    return settings->size / FRAMES_FOR_EACH_FAN + 1;
}

static fan plan_fan(kw_random *random) {
    fan planned = {.pos = kw_random_in_rect(random, EMITTING_AREA)};
    planned.angle = kw_random_float(random, 0, KW_TAU);
    planned.count = kw_random_int(random, 1, LARGEST_FAN);
    return planned;
}

static void source_update(kw_world *world, kw_task *source) {
    (void)source;
    for (int32_t i = fans_a_frame(scene_settings(world)); i > 0; i--) {
        const fan planned = plan_fan(kw_rng(world));
        scene_emit(world, FIRST_BULLET_KIND,
                   &(kw_emit_desc){.pos = planned.pos,
                                   .count = planned.count,
                                   .angle = planned.angle,
                                   .spread = FAN_STEP * (float)(planned.count - 1),
                                   .speed = SPEED,
                                   .then = BLOOM});
    }
}

void timelines_define(kw_world *world, plain_scene *plain) {
    const kw_timeline_step bloom[] = {
        {.after = FLYING_FRAMES, .speed = KW_TO(0), .over = BRAKING_FRAMES},
        {.after = BRAKING_FRAMES + WAITING_FRAMES,
         .aim = PLAYER_GROUP,
         .speed = KW_TO(DIVING_SPEED)},
        {.at_edge = true,
         .emit = KW_KIND(FIRST_BULLET_KIND),
         .emitted = {.count = SPLINTERS,
                     .angle = KW_PI,
                     .spread = SPLINTER_STEP * (SPLINTERS - 1),
                     .speed = SPLINTER_SPEED},
         .vanish = true},
    };
    scene_define_player(world, false);
    kw_define(world, SOURCE_KIND, &(kw_kind_desc){.update = source_update});
    kw_define(world, FIRST_BULLET_KIND,
              &(kw_kind_desc){.swarm = true,
                              .capacity = plain->capacity,
                              .shape = kw_circle(BULLET_RADIUS),
                              .group = BULLET_GROUP});
    kw_define_timeline(world, BLOOM, bloom, KW_COUNT(bloom));
}

// Plain C

static void plain_fan(plain_scene *plain, fan planned, float step, float speed,
                      blooming_phase phase) {
    blooming_bullet *bullets = plain->bullets;
    for (int32_t i = 0; i < planned.count && plain->count < plain->capacity; i++) {
        const float angle = planned.angle + step * ((float)i - (float)(planned.count - 1) / 2);
        bullets[plain->count++] = (blooming_bullet){.x = planned.pos.x,
                                                    .y = planned.pos.y,
                                                    .vx = speed * cosf(angle),
                                                    .vy = speed * sinf(angle),
                                                    .phase = (uint8_t)phase};
    }
}

static inline void enter(blooming_bullet *bullet, blooming_phase phase) {
    bullet->phase = (uint8_t)phase;
    bullet->timer = 0;
}

static inline void dive(blooming_bullet *bullet, kw_vec2 player) {
    const float dx = player.x - bullet->x;
    const float dy = player.y - bullet->y;
    const float factor = DIVING_SPEED / sqrtf(dx * dx + dy * dy);
    bullet->vx = dx * factor;
    bullet->vy = dy * factor;
    enter(bullet, DIVING);
}

static inline bool is_leaving(const blooming_bullet *bullet) {
    const float x = bullet->x + bullet->vx;
    const float y = bullet->y + bullet->vy;
    return x < 0 || x > SCENE_WIDTH || y < 0 || y > SCENE_HEIGHT;
}

// One frame of a bullet's state machine. False when it has split.
static inline bool think(plain_scene *plain, blooming_bullet *bullet, kw_vec2 player) {
    switch ((blooming_phase)bullet->phase) {
    case FLYING:
        if (++bullet->timer == FLYING_FRAMES) {
            bullet->brake_x = bullet->vx / BRAKING_FRAMES;
            bullet->brake_y = bullet->vy / BRAKING_FRAMES;
            enter(bullet, BRAKING);
        }
        break;
    case BRAKING:
        bullet->vx -= bullet->brake_x;
        bullet->vy -= bullet->brake_y;
        if (++bullet->timer == BRAKING_FRAMES) {
            bullet->vx = 0;
            bullet->vy = 0;
            enter(bullet, WAITING);
        }
        break;
    case WAITING:
        if (bullet->timer++ == WAITING_FRAMES) {
            dive(bullet, player);
        }
        break;
    case DIVING:
        if (is_leaving(bullet)) {
            const fan back = {{bullet->x, bullet->y}, atan2f(-bullet->vy, -bullet->vx), SPLINTERS};
            plain_fan(plain, back, SPLINTER_STEP, SPLINTER_SPEED, SPLINTER);
            return false;
        }
        break;
    case SPLINTER:
        break;
    }
    return true;
}

static inline bool survives(plain_scene *plain, blooming_bullet *bullet, kw_vec2 player) {
    const float x = bullet->x += bullet->vx;
    const float y = bullet->y += bullet->vy;
    if (plain_is_near(x, y, player, PLAYER_RADIUS + BULLET_RADIUS)) {
        plain->totals.hits++;
        return false;
    }
    return !plain_is_outside(x, y);
}

void timelines_plain_step(plain_scene *plain) {
    for (int32_t i = fans_a_frame(plain); i > 0; i--) {
        const fan planned = plan_fan(&plain->random);
        plain->totals.emitted += planned.count;
        plain_fan(plain, planned, FAN_STEP, SPEED, FLYING);
    }
    const kw_vec2 player = scene_player_pos(plain->frame++);
    blooming_bullet *bullets = plain->bullets;
    for (int32_t i = 0; i < plain->count;) {
        if (think(plain, &bullets[i], player) && survives(plain, &bullets[i], player)) {
            i++;
        } else {
            bullets[i] = bullets[--plain->count];
        }
    }
}
