// What the saucer collects: coins, the stars that bullets become, and captives for the beam.
#include "game.h"

enum { COIN_POINTS = 100, STAR_POINTS = 20, CATCH_POINTS = 500, GOLDEN_LINKS = 3 };

#define GRAVITY 0.12f

void drop_coins(kw_world *world, kw_vec2 pos, int32_t count) {
    if (count > 0) {
        kw_emit(world, COIN,
                &(kw_emit_desc){.pos = pos,
                                .count = count,
                                .ring = true,
                                .angle_jitter = 1,
                                .speed = 1.6f,
                                .speed_jitter = 1,
                                .steering = {.accel = {-0.05f, 0.006f}, .drag = 0.035f}});
    }
}

void bullets_to_stars(kw_world *world, kw_selection bullets) {
    const game_state *game = kw_globals(world);
    const kw_steering homing = {
        .follow = game->ship, .attraction = 0.003f, .drag = 0.08f, .min_speed = 2, .max_speed = 8};
    kw_convert(world, bullets, STAR, &(kw_emit_desc){.speed = 3, .steering = homing});
}

// Keeps pace with the ground or falls to it, unless the beam has it. The beam's field lifts it.
void rest_on_ground(kw_world *world, kw_task *task) {
    const game_state *game = kw_globals(world);
    if (beam_holds(world, task->pos)) {
        task->vel = kw_vec(0, 0);
        task->angle = 0.4f * kw_sin(task->age * 0.2f);
        return;
    }
    const bool is_standing = is_ground(world, kw_vec(task->pos.x, task->pos.y + STANDING_HEIGHT));
    task->vel.x = (float)-game->scroll;
    task->vel.y = is_standing ? 0 : kw_min(task->vel.y + GRAVITY, 3);
    task->angle = 0;
}

static void await_capture(kw_world *world, kw_task *captive) {
    rest_on_ground(world, captive);
    const bool is_airborne = captive->angle != 0 || captive->vel.y > 0;
    captive->frame = is_airborne ? 2 + captive->age / 5 % 2 : captive->age / 40 % 2;
}

static void take_aboard(kw_world *world, const kw_task *captive) {
    game_state *game = kw_globals(world);
    const bool moos = captive->kind == COW || captive->kind == GOLDEN_COW;
    for (int32_t link = captive->kind == GOLDEN_COW ? GOLDEN_LINKS : 1; link > 0; link--) {
        chain_extend(world, captive->pos);
    }
    game->catches++;
    award(world, CATCH_POINTS);
    sparkle(world, captive->pos, 14, kw_rgb(0x86F29A));
    kw_play(world, "catch.wav", &(kw_sound_cue){.pitch = 1 + kw_min(game->catches, 30) / 60});
    if (moos) {
        kw_play(world, "moo.wav", NULL);
    }
}

static void collect(kw_world *world, kw_task *hatch, const kw_contact *contact) {
    const kw_task *captive = kw_task_get(world, contact->other);
    if (kw_task_get(world, hatch->parent)->hidden ||
        (captive && !beam_holds(world, captive->pos))) {
        return;
    }
    if (captive) {
        take_aboard(world, captive);
    } else {
        award(world, contact->kind == COIN ? COIN_POINTS : STAR_POINTS);
        kw_play(world, "coin.wav", NULL);
    }
    kw_kill(world, contact->other);
}

static void define_captive(kw_world *world, kind k, const char *sprite) {
    kw_define(world, k,
              &(kw_kind_desc){.name = kind_names[k],
                              .shape = kw_circle(8),
                              .group = CAPTIVES,
                              .cull_margin = 60,
                              .update = await_capture,
                              .sprite = sprite,
                              .frame_width = 30,
                              .layer = LAYER_ENEMIES});
}

void loot_define(kw_world *world) {
    define_captive(world, COW, "cow.png");
    define_captive(world, GOLDEN_COW, "golden-cow.png");
    define_captive(world, CRYSTAL, "crystal.png");
    define_captive(world, TAXI, "taxi.png");
    kw_define(
        world, HATCH,
        &(kw_kind_desc){
            .name = "hatch", .shape = kw_circle(15), .hits = LOOT | CAPTIVES, .hit = collect});
    kw_define(world, COIN,
              &(kw_kind_desc){.name = "coin",
                              .swarm = true,
                              .capacity = 1024,
                              .shape = kw_circle(5),
                              .group = LOOT,
                              .sprite = "coin.png",
                              .frame_width = 12,
                              .animation = {.count = 6, .hold = 4},
                              .layer = LAYER_LOOT});
    kw_define(world, STAR,
              &(kw_kind_desc){.name = "star",
                              .swarm = true,
                              .capacity = 4096,
                              .lifetime = 5 * SECOND,
                              .shape = kw_circle(5),
                              .group = LOOT,
                              .cull_margin = KW_NO_CULL,
                              .sprite = "star.png",
                              .frame_width = 14,
                              .animation = {.count = 4, .hold = 3},
                              .layer = LAYER_LOOT});
}
