// The player's saucer: flying, shooting, the tractor beam, the bomb, grazing and crashing.
#include "game.h"

enum { RELOAD_FRAMES = 4, SHIELD_FRAMES = 3 * SECOND, ABSENCE_FRAMES = SECOND };
enum { BOMB_FRAMES = 80, BOMBS_PER_LIFE = 3, GRAZE_POINTS = 50, GRAZE_CHAIN_FRAMES = 12 };
enum { HAZARDS = BULLETS | LASERS | ENEMIES | WALLS };

#define GRAZE_RADIUS 20.f
#define BEAM_PULL 2.6f        // pixels a frame
#define FIELD_STRENGTH 1000.f // enough that a field always pulls as hard as it may
#define SHOCKWAVE_SPEED 9.f

static const kw_vec2 launch_pos = {90, 150};
static const kw_rect beam_area = {-BEAM_WIDTH / 2.f, 0, BEAM_WIDTH, BEAM_LENGTH};

kw_vec2 ship_keep_in_field(kw_vec2 pos) {
    return kw_vec(kw_clamp(pos.x, 18, FIELD_WIDTH - 18), kw_clamp(pos.y, 12, GROUND_Y - 16));
}

bool beam_holds(const kw_world *world, kw_vec2 pos) {
    const game_state *game = kw_globals_const(world);
    const kw_task *ship = kw_task_get_const(world, game->ship);
    const ship_state *state = kw_task_state_const(ship);
    return state->beam_age > 0 && kw_rect_contains(beam_area, kw_vec_sub(pos, ship->pos));
}

void ship_launch(kw_world *world) {
    game_state *game = kw_globals(world);
    game->ship = kw_spawn(world, SHIP, &(kw_spawn_desc){.parent = game->scene, .pos = launch_pos});
    const kw_id hatch =
        kw_spawn(world, HATCH, &(kw_spawn_desc){.parent = game->ship, .attached = true});
    kw_task_get(world, hatch)->hidden = true;

    kw_field pull = {
        .follow = game->ship, .strength = FIELD_STRENGTH, .falloff = KW_FALLOFF_LINEAR};
    kw_field magnet = pull;
    magnet.groups = LOOT;
    magnet.range = 64;
    magnet.max_pull = 5;
    kw_field_add(world, &magnet);

    pull.groups = CAPTIVES | LOOT;
    pull.area = beam_area;
    pull.max_pull = BEAM_PULL;
    ship_state *state = kw_task_state(kw_task_get(world, game->ship));
    state->beam = kw_field_add(world, &pull);
}

static void shoot(kw_world *world, const kw_task *ship) {
    kw_emit(world, SHOT,
            &(kw_emit_desc){.pos = kw_vec_add(ship->pos, kw_vec(-24, 1)),
                            .radius = 36,
                            .count = 3,
                            .spread = kw_held(world, 0, SLOW) ? 0.06f : 0.2f,
                            .speed = 12});
    kw_play(world, "shot.wav", NULL);
}

static void drop_bomb(kw_world *world, kw_task *ship) {
    game_state *game = kw_globals(world);
    ship_state *state = kw_task_state(ship);
    game->bombs--;
    state->shield = BOMB_FRAMES + SECOND;
    kw_spawn(world, SHOCKWAVE, &(kw_spawn_desc){.parent = game->scene, .pos = ship->pos});
    cave_blast(world, ship->pos, 90);
    kw_shake(world, 6, BOMB_FRAMES);
    kw_play(world, "bomb.wav", NULL);
}

// The beam takes the gun's power and half the speed: that is the price of a chain.
static void obey_controls(kw_world *world, kw_task *ship) {
    const game_state *game = kw_globals(world);
    ship_state *state = kw_task_state(ship);
    const bool is_beaming = kw_held(world, 0, BEAM);
    const float speed = is_beaming || kw_held(world, 0, SLOW) ? SHIP_SLOW_SPEED : SHIP_SPEED;
    const kw_vec2 move = kw_vec_scale(kw_direction(world, 0), speed);
    ship->pos = ship_keep_in_field(kw_vec_add(ship->pos, move));
    ship->angle = kw_approach(ship->angle, move.x * 0.06f, 0.03f);

    state->beam_age = is_beaming ? state->beam_age + 1 : 0;
    if (state->beam_age % 15 == 1) {
        kw_play(world, "beam.wav", NULL);
    }
    state->reload -= state->reload > 0;
    if (kw_held(world, 0, SHOOT) && !is_beaming && state->reload == 0) {
        state->reload = RELOAD_FRAMES;
        shoot(world, ship);
    }
    const bool is_bombing = kw_count(world, kw_of_kind(SHOCKWAVE)) > 0;
    if (kw_pressed(world, 0, BOMB) && game->bombs > 0 && !is_bombing) {
        drop_bomb(world, ship);
    }
}

static void fly(kw_world *world, kw_task *ship) {
    const game_state *game = kw_globals(world);
    ship_state *state = kw_task_state(ship);
    if (state->absence > 0 && game->lives > 0 && --state->absence == 0) {
        kw_task_teleport(world, ship, launch_pos);
        state->shield = SHIELD_FRAMES;
    }
    ship->hidden = state->absence > 0;
    if (!ship->hidden) {
        state->shield -= state->shield > 0;
        obey_controls(world, ship);
    }
    kw_field_get(world, state->beam)->strength = state->beam_age > 0 ? FIELD_STRENGTH : 0;
}

static void crash(kw_world *world, kw_task *ship) {
    game_state *game = kw_globals(world);
    ship_state *state = kw_task_state(ship);
    state->absence = ABSENCE_FRAMES;
    state->beam_age = 0;
    ship->hidden = true;
    game->lives--;
    game->bombs = game->lives > 0 ? BOMBS_PER_LIFE : 0;
    game->chain = kw_score_from(1);
    game->chain_frames = 0;
    explode(world, ship->pos, 3);
    sparkle(world, ship->pos, 40, kw_rgb(0x7FE6F7));
    kw_clear(world, kw_in_groups(BULLETS));
    kw_play(world, "crash.wav", NULL);
}

static void graze(kw_world *world, kw_vec2 pos) {
    game_state *game = kw_globals(world);
    game->grazes++;
    if (game->chain_frames > 0 && game->chain_frames <= CHAIN_FRAMES - GRAZE_CHAIN_FRAMES) {
        game->chain_frames += GRAZE_CHAIN_FRAMES;
    }
    award(world, GRAZE_POINTS);
    sparkle(world, pos, 3, kw_rgb(0xFFFFFF));
    kw_play(world, "graze.wav", NULL);
}

static void touch(kw_world *world, kw_task *ship, const kw_contact *contact) {
    const game_state *game = kw_globals(world);
    const ship_state *state = kw_task_state(ship);
    if (state->absence > 0 || game->mode >= MODE_STAGE_CLEAR) {
        return;
    }
    if (contact->sensor) {
        if (contact->began) {
            graze(world, contact->point);
        }
    } else if (state->shield == 0) {
        crash(world, ship);
    } else if (contact->group & WALLS) {
        cave_blast(world, ship->pos, 30); // so that the shield never ends inside rock
    }
}

static void draw_ship(const kw_world *world, const kw_task *ship, kw_draw *draw) {
    const ship_state *state = kw_task_state_const(ship);
    kw_draw_task(draw, world, ship);
    if (state->shield > SECOND / 2 || state->shield % 4 >= 2) {
        kw_draw_circle(draw, ship->pos, 24, kw_rgba(0x7FE6F7, 40));
        kw_draw_circle_outline(draw, ship->pos, 24, 1, kw_rgba(0x7FE6F7, 200));
    }
    if (kw_held(world, 0, SLOW | BEAM)) { // shows the only spot that can be hit
        kw_draw_circle(draw, ship->pos, SHIP_RADIUS + 2, kw_rgb(0xC93444));
        kw_draw_circle(draw, ship->pos, SHIP_RADIUS, kw_rgb(0xFFFFFF));
    }
    if (state->beam_age > 0) {
        kw_draw_set_layer(draw, LAYER_BEAM);
        kw_draw_set_blend(draw, KW_BLEND_ADD);
        kw_draw_sprite(draw, "beam.png",
                       &(kw_sprite_desc){.pos = ship->pos,
                                         .origin = {0, -0.5f},
                                         .frame = state->beam_age / 3,
                                         .scale = {kw_min(1, state->beam_age / 6.f), 1}});
    }
}

static void spread_shockwave(kw_world *world, kw_task *wave) {
    const kw_shape reach = kw_circle((wave->age + 1) * SHOCKWAVE_SPEED);
    bullets_to_stars(world, kw_in_area(BULLETS, reach, wave->pos));
    kw_clear(world, kw_of_kind(SERPENT));
    kw_selection enemies = kw_in_area(ENEMIES, reach, wave->pos);
    for (kw_task *enemy; (enemy = kw_next_task(world, &enemies));) {
        enemy_damage(world, enemy, 1);
    }
}

static void draw_shockwave(const kw_world *world, const kw_task *wave, kw_draw *draw) {
    (void)world;
    const float radius = wave->age * SHOCKWAVE_SPEED;
    const float left = 1 - (float)wave->age / BOMB_FRAMES;
    if (kw_draw_has_materials(draw)) {
        kw_draw_shock_wave(
            draw, &(kw_shock_wave_desc){
                      .center = wave->pos, .radius = radius, .width = 80, .fade = 1 - left});
    }
    kw_draw_circle(draw, wave->pos, radius, kw_rgba(0x35C47A, (uint8_t)(1 + 70 * left)));
    for (int32_t width = 3; width <= 48; width *= 2) {
        kw_draw_circle_outline(draw, wave->pos, radius, width, kw_rgba(0x86F29A, 50));
    }
}

void ship_define(kw_world *world) {
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "saucer",
                              .state_size = sizeof(ship_state),
                              .shape = kw_circle(SHIP_RADIUS),
                              .group = PLAYER,
                              .hits = HAZARDS,
                              .sensor = kw_circle(GRAZE_RADIUS),
                              .senses = BULLETS | LASERS,
                              .update = fly,
                              .hit = touch,
                              .draw = draw_ship,
                              .sprite = "saucer.png",
                              .frame_width = 42,
                              .animation = {.count = 8, .hold = 3},
                              .layer = LAYER_SHIP});
    kw_define(world, SHOT,
              &(kw_kind_desc){.name = "shot",
                              .swarm = true,
                              .capacity = 128,
                              .shape = kw_rectangle(16, 6),
                              .group = SHOTS,
                              .cull_margin = 1,
                              .sprite = "shot.png",
                              .faces_heading = true,
                              .layer = LAYER_LOOT});
    kw_define(world, SHOCKWAVE,
              &(kw_kind_desc){.name = "shockwave",
                              .lifetime = BOMB_FRAMES,
                              .update = spread_shockwave,
                              .draw = draw_shockwave,
                              .blend = KW_BLEND_ADD,
                              .layer = LAYER_EFFECTS});
}
