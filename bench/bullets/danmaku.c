// Danmaku: scripted emitters fire a fan of 1 to 5 on 50 frames of 60. A third of the kinds of
// bullet fly straight, a third speed up, and a third turn. In the varied scene each volley has a
// random turn and thrust of its own.
#include "scene.h"

enum { BULLETS_PER_EMITTER = 500, FIRING_FRAMES = 50, RESTING_FRAMES = 10, MOST_IN_A_FAN = 5 };
enum { USUAL_KINDS = 12, MANY_KINDS = 120, EMITTER_COLUMNS = 10 };
enum { STRAIGHT, SPEEDS_UP, TURNS, BEHAVIOURS };

static const float SPEED = 2.2F;
static const float TOP_SPEED = 4;
static const float THRUST = 0.01F;
static const float TURN = 0.003F;
static const float FAN_STEP = 0.15F; // radians between two bullets of a fan

KW_STATE(emitter_state, {
    int32_t number;
    int32_t shots;
});

static int32_t emitter_count(const plain_scene *settings) {
    return settings->size / BULLETS_PER_EMITTER;
}

static int32_t kind_count(const plain_scene *settings) {
    return settings->scene->variant == DANMAKU_MANY_KINDS ? MANY_KINDS : USUAL_KINDS;
}

// One volley, as both sides fire it.
typedef struct fan {
    kw_vec2 pos;
    int32_t count, kind;
    float angle, turn, thrust;
} fan;

static fan plan_fan(const plain_scene *settings, int32_t emitter, uint32_t frame,
                    kw_random *random) {
    const int32_t column = emitter % EMITTER_COLUMNS;
    const int32_t row = emitter / EMITTER_COLUMNS % 4;
    const float sweep = 0.07F; // radians a frame
    fan planned = {.pos = kw_vec(190.0F + 100.0F * column, 150.0F + 60.0F * row),
                   .count = 1 + (emitter + (int32_t)frame) % MOST_IN_A_FAN,
                   .kind = emitter % USUAL_KINDS,
                   .angle = (float)emitter + sweep * (float)(frame % 1000)};
    if (settings->scene->variant == DANMAKU_MANY_KINDS) {
        planned.kind = (emitter + USUAL_KINDS * (int32_t)frame) % MANY_KINDS;
    }
    if (settings->scene->variant == DANMAKU_VARIED) {
        planned.turn = kw_random_float(random, -TURN, TURN);
        planned.thrust = kw_random_float(random, 0, THRUST / 2);
    } else {
        planned.turn = planned.kind % BEHAVIOURS == TURNS ? TURN : 0;
        planned.thrust = planned.kind % BEHAVIOURS == SPEEDS_UP ? THRUST : 0;
    }
    return planned;
}

static void fire(kw_world *world, int32_t emitter) {
    const fan shot = plan_fan(scene_settings(world), emitter, kw_frame(world), kw_rng(world));
    scene_emit(world, FIRST_BULLET_KIND + shot.kind,
               &(kw_emit_desc){.pos = shot.pos,
                               .count = shot.count,
                               .angle = shot.angle,
                               .spread = FAN_STEP * (float)(shot.count - 1),
                               .speed = SPEED,
                               .steering = {.turn = shot.turn,
                                            .thrust = shot.thrust,
                                            .max_speed = shot.thrust > 0 ? TOP_SPEED : 0}});
}

static void emitter_update(kw_world *world, kw_task *task) {
    emitter_state *state = kw_task_state(task);
    KW_BEGIN(task);
    for (;;) {
        for (state->shots = 0; state->shots < FIRING_FRAMES; state->shots++) {
            fire(world, state->number);
            KW_WAIT(task, 1);
        }
        KW_WAIT(task, RESTING_FRAMES);
    }
    KW_END(task);
}

void danmaku_define(kw_world *world, plain_scene *plain) {
    enum { ROOM = 8 }; // some kinds have more emitters than others, or slower bullets
    scene_define_player(world, true);
    kw_define(world, SOURCE_KIND,
              &(kw_kind_desc){.state_size = sizeof(emitter_state), .update = emitter_update});
    for (int32_t kind = 0; kind < kind_count(plain); kind++) {
        kw_define(world, FIRST_BULLET_KIND + kind,
                  &(kw_kind_desc){.swarm = true,
                                  .capacity = ROOM * plain->size / kind_count(plain),
                                  .shape = kw_circle(BULLET_RADIUS),
                                  .group = BULLET_GROUP});
    }
}

void danmaku_start(kw_world *world) {
    for (int32_t i = 0; i < emitter_count(scene_settings(world)); i++) {
        kw_spawn(world, SOURCE_KIND, &(kw_spawn_desc){.state = &(emitter_state){.number = i}});
    }
}

// Plain C

static void plain_fire(plain_scene *plain, const fan *shot) {
    const bool varied = plain->scene->variant == DANMAKU_VARIED;
    const float cosine = varied ? cosf(shot->turn) : 1;
    const float sine = varied ? sinf(shot->turn) : 0;
    plain->totals.emitted += shot->count;
    for (int32_t i = 0; i < shot->count && plain->count < plain->capacity; i++) {
        const float angle = shot->angle + FAN_STEP * ((float)i - (float)(shot->count - 1) / 2);
        const kw_vec2 vel = kw_vec(SPEED * cosf(angle), SPEED * sinf(angle));
        if (varied) {
            ((varied_bullet *)plain->bullets)[plain->count++] = (varied_bullet){
                shot->pos.x, shot->pos.y, vel.x, vel.y, cosine, sine, shot->thrust, false};
        } else {
            ((danmaku_bullet *)plain->bullets)[plain->count++] = (danmaku_bullet){
                shot->pos.x, shot->pos.y, vel.x, vel.y, (uint8_t)shot->kind, false};
        }
    }
}

static void plain_fire_all(plain_scene *plain) {
    if (plain->frame % (FIRING_FRAMES + RESTING_FRAMES) < FIRING_FRAMES) {
        for (int32_t i = 0; i < emitter_count(plain); i++) {
            const fan shot = plan_fan(plain, i, plain->frame, &plain->random);
            plain_fire(plain, &shot);
        }
    }
}

static inline kw_vec2 turned(kw_vec2 vel, float cosine, float sine) {
    return kw_vec(cosine * vel.x - sine * vel.y, cosine * vel.y + sine * vel.x);
}

static inline kw_vec2 sped_up(kw_vec2 vel, float thrust) {
    const float speed = sqrtf(vel.x * vel.x + vel.y * vel.y);
    return kw_vec_scale(vel, kw_min(speed + thrust, TOP_SPEED) / speed);
}

// Culls a bullet, and tests it against the player. False when it ends.
static inline bool survives(float x, float y, bool *grazed, kw_vec2 player, scene_totals *totals) {
    if (plain_is_outside(x, y)) {
        return false;
    }
    if (!plain_is_near(x, y, player, GRAZE_RADIUS + BULLET_RADIUS)) {
        return true;
    }
    totals->grazes += !*grazed;
    *grazed = true;
    const bool hits = plain_is_near(x, y, player, PLAYER_RADIUS + BULLET_RADIUS);
    totals->hits += hits;
    return !hits;
}

void danmaku_plain_step(plain_scene *plain) {
    plain_fire_all(plain);
    const kw_vec2 player = scene_player_pos(plain->frame++);
    const float cosine = cosf(TURN);
    const float sine = sinf(TURN);
    danmaku_bullet *bullets = plain->bullets;
    int32_t count = plain->count;
    for (int32_t i = 0; i < count;) {
        danmaku_bullet *bullet = &bullets[i];
        kw_vec2 vel = kw_vec(bullet->vx, bullet->vy);
        if (bullet->kind % BEHAVIOURS == SPEEDS_UP) {
            vel = sped_up(vel, THRUST);
        } else if (bullet->kind % BEHAVIOURS == TURNS) {
            vel = turned(vel, cosine, sine);
        }
        bullet->vx = vel.x;
        bullet->vy = vel.y;
        bullet->x += vel.x;
        bullet->y += vel.y;
        if (survives(bullet->x, bullet->y, &bullet->grazed, player, &plain->totals)) {
            i++;
        } else {
            *bullet = bullets[--count];
        }
    }
    plain->count = count;
}

void varied_plain_step(plain_scene *plain) {
    plain_fire_all(plain);
    const kw_vec2 player = scene_player_pos(plain->frame++);
    varied_bullet *bullets = plain->bullets;
    int32_t count = plain->count;
    for (int32_t i = 0; i < count;) {
        varied_bullet *bullet = &bullets[i];
        const kw_vec2 vel = sped_up(
            turned(kw_vec(bullet->vx, bullet->vy), bullet->cosine, bullet->sine), bullet->thrust);
        bullet->vx = vel.x;
        bullet->vy = vel.y;
        bullet->x += vel.x;
        bullet->y += vel.y;
        if (survives(bullet->x, bullet->y, &bullet->grazed, player, &plain->totals)) {
            i++;
        } else {
            *bullet = bullets[--count];
        }
    }
    plain->count = count;
}
