// What enemies fire: three swarms of bullets, a straight laser, and a curved one.
#include "game.h"

enum { WARNING_FRAMES = 55, FLARE_FRAMES = 8, SERPENT_TRAIL = 40, SERPENT_CURL_FRAMES = 70 };

#define LASER_LENGTH 720.f
#define SERPENT_SPEED 3.2f

KW_STATE(serpent_state, { float curl; });

void fire(kw_world *world, kind k, const kw_emit_desc *desc) {
    kw_emit(world, k, desc);
    play_at(world, "fire.wav", desc->pos);
}

// A fan at the saucer, as the enemy's row of the table says.
void fire_aimed(kw_world *world, const kw_task *enemy, kind k, enum hue hue, float spread) {
    const enemy_spec *spec = spec_of(world, enemy->kind);
    fire(world, k,
         &(kw_emit_desc){.pos = enemy->pos,
                         .count = spec->bullets,
                         .angle = kw_aim(world, enemy->pos, PLAYER),
                         .spread = spread,
                         .speed = spec->bullet_speed,
                         .frame = hue});
}

void fire_laser(kw_world *world, const kw_task *source, float angle, float spin, int32_t frames) {
    const kw_id id = kw_spawn(world, LASER,
                              &(kw_spawn_desc){.parent = source->id,
                                               .attached = true,
                                               .offset = kw_vec_sub(muzzle_of(source), source->pos),
                                               .angle = angle,
                                               .frame = BLUE,
                                               .state = &(laser_state){spin, frames}});
    kw_task *laser = kw_task_get(world, id);
    if (laser) {
        laser->scale.y = 0.12f;
    }
    play_at(world, "charge.wav", source->pos);
}

// A thin harmless line shows where it will burn.
static void burn(kw_world *world, kw_task *laser) {
    const laser_state *state = kw_task_state(laser);
    if (laser->age > WARNING_FRAMES) {
        const float width = laser->group ? 1 + 0.12f * kw_sin(laser->age * 0.9f) : 0;
        laser->scale.y = kw_approach(laser->scale.y, width, 1.f / FLARE_FRAMES);
        laser->angle += state->spin;
    }
    KW_BEGIN(laser);
    KW_WAIT(laser, WARNING_FRAMES);
    laser->group = LASERS;
    play_at(world, "laser.wav", laser->pos);
    KW_WAIT(laser, state->burn_frames);
    laser->group = 0;
    KW_WAIT(laser, FLARE_FRAMES);
    kw_kill(world, laser->id);
    KW_END(laser);
}

static void draw_laser(const kw_world *world, const kw_task *laser, kw_draw *draw) {
    const float size = 0.4f + 0.6f * laser->scale.y;
    kw_draw_task(draw, world, laser);
    kw_draw_set_blend(draw, KW_BLEND_ADD);
    kw_draw_sprite(
        draw, "flare.png",
        &(kw_sprite_desc){.pos = laser->pos, .scale = {size, size}, .tint = kw_rgb(0x7FE6F7)});
}

void fire_serpent(kw_world *world, kw_vec2 pos, float angle, float curl, enum hue hue) {
    const game_state *game = kw_globals(world);
    if (is_crowded(world)) {
        return;
    }
    kw_spawn(world, SERPENT,
             &(kw_spawn_desc){.parent = game->scene,
                              .pos = pos,
                              .vel = kw_polar(SERPENT_SPEED, angle),
                              .frame = hue,
                              .state = &(serpent_state){curl}});
    play_at(world, "laser.wav", pos);
}

// It curls out of its source, and then slithers on.
static void slither(kw_world *world, kw_task *serpent) {
    (void)world;
    const serpent_state *state = kw_task_state(serpent);
    const int32_t since_curl = serpent->age - SERPENT_CURL_FRAMES;
    const float share = since_curl < 0 ? 1 : kw_cos(since_curl * 0.08f);
    serpent->vel = kw_vec_rotate(serpent->vel, state->curl * share);
}

static void define_bullet(kw_world *world, kind k, const char *sprite, int32_t width,
                          kw_shape shape) {
    kw_define(world, k,
              &(kw_kind_desc){.name = sprite,
                              .swarm = true,
                              .capacity = 2048,
                              .lifetime = 15 * SECOND,
                              .shape = shape,
                              .shape_turns = k == NEEDLE,
                              .faces_heading = k == NEEDLE,
                              .group = BULLETS,
                              .solids = WALLS,
                              .sprite = sprite,
                              .frame_width = width,
                              .layer = LAYER_BULLETS});
}

void bullets_define(kw_world *world) {
    define_bullet(world, ORB, "orb.png", 18, kw_circle(2.5f));
    define_bullet(world, NEEDLE, "needle.png", 28, kw_capsule(kw_vec(-3, 0), kw_vec(3, 0), 1.5f));
    define_bullet(world, GLOBE, "globe.png", 26, kw_circle(6.5f));
    kw_define(world, LASER,
              &(kw_kind_desc){.name = "laser",
                              .state_size = sizeof(laser_state),
                              .shape = kw_capsule(kw_vec(0, 0), kw_vec(LASER_LENGTH, 0), 4),
                              .shape_turns = true,
                              .update = burn,
                              .draw = draw_laser,
                              .sprite = "laser.png",
                              .frame_width = 128,
                              .laser = true,
                              .layer = LAYER_LASERS});
    kw_define(world, SERPENT,
              &(kw_kind_desc){.name = "serpent",
                              .state_size = sizeof(serpent_state),
                              .lifetime = 10 * SECOND,
                              .shape = kw_circle(2),
                              .trail = SERPENT_TRAIL,
                              .group = LASERS,
                              .cull_margin = SERPENT_TRAIL * SERPENT_SPEED,
                              .update = slither,
                              .sprite = "serpent.png",
                              .frame_width = 64,
                              .laser = true,
                              .layer = LAYER_LASERS});
}
