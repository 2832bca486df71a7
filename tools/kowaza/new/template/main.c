// A small shooter. The arrows move, Z shoots, and F1 opens the debug overlay.
// Distances are pixels, times are frames (60 to the second), and angles are radians.
#include <kowaza/kowaza.h>

enum { WIDTH = 320, HEIGHT = 240, MARGIN = 8 };
enum { LIVES = 3, SAFE_TIME = 120, POINTS_PER_HP = 50 };

// Kinds: what a thing is.
enum { STAGE, SHIP, SHOT, JELLY, ORB, SPARK };

// Groups: bits that say what hits what.
enum { PLAYER = 1, SHOTS = 2, ENEMIES = 4, BULLETS = 8 };

// Whatever play changes lives in the world, never in a static variable. Replays rely on that.
KW_STATE(globals, {
    int32_t score;
    int32_t best;
    int32_t lives;
});

static void explode(kw_world *world, kw_vec2 pos, kw_color color) {
    kw_emit(world, SPARK,
            &(kw_emit_desc){.pos = pos,
                            .count = 20,
                            .ring = true,
                            .speed = 2,
                            .speed_jitter = 1.5f,
                            .steering.drag = 0.08f,
                            .tint = color});
    kw_play(world, "boom.wav", NULL);
}

// ---- The player's ship

KW_STATE(ship_state, { int32_t safe_time; });

static void ship_update(kw_world *world, kw_task *ship) {
    const float speed = 2.5f;
    const kw_vec2 to = kw_vec_add(ship->pos, kw_vec_scale(kw_direction(world, 0), speed));
    ship->pos.x = kw_clamp(to.x, MARGIN, WIDTH - MARGIN);
    ship->pos.y = kw_clamp(to.y, MARGIN, HEIGHT - MARGIN);

    if (kw_held(world, 0, KW_A) && ship->age % 6 == 0) {
        kw_emit(world, SHOT, &(kw_emit_desc){.pos = ship->pos, .angle = -KW_PI / 2, .speed = 7});
        kw_play(world, "shot.wav", NULL);
    }

    ship_state *state = kw_task_state(ship);
    if (state->safe_time > 0) {
        state->safe_time--;
    }
    ship->hidden = state->safe_time % 8 >= 4; // blinks while it is safe
}

static void ship_hit(kw_world *world, kw_task *ship, const kw_contact *contact) {
    (void)contact;
    globals *game = kw_globals(world);
    ship_state *state = kw_task_state(ship);
    if (state->safe_time > 0) {
        return;
    }
    state->safe_time = SAFE_TIME;
    kw_clear(world, kw_in_groups(BULLETS));
    explode(world, ship->pos, kw_rgb(0x70D0FF));
    kw_shake(world, 5, 20);
    if (--game->lives == 0) {
        kw_kill(world, ship->id);
    }
}

// ---- Enemies

// A script: it reads from top to bottom, and each KW_WAIT lets frames go by.
static void jelly_update(kw_world *world, kw_task *jelly) {
    jelly->fade = 0;
    KW_BEGIN(jelly);
    jelly->vel.y = 1.5f;
    KW_WAIT(jelly, 40);
    jelly->vel.y = 0.4f;
    while (jelly->pos.y < HEIGHT * 0.5f) {
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = jelly->pos,
                                .angle = kw_aim(world, jelly->pos, PLAYER),
                                .count = 3,
                                .spread = 0.6f,
                                .speed = 1.3f});
        KW_WAIT(jelly, 70);
    }
    jelly->vel.y = 1.5f;
    KW_END(jelly);
}

static void enemy_hit(kw_world *world, kw_task *enemy, const kw_contact *contact) {
    kw_kill(world, contact->other);
    enemy->fade = 0.6f;
    if (--enemy->hp == 0) {
        globals *game = kw_globals(world);
        game->score += POINTS_PER_HP * kw_kind_get(world, enemy->kind)->hp;
        explode(world, enemy->pos, kw_rgb(0xFFB060));
        kw_kill(world, enemy->id);
    }
}

// ---- The stage, an unseen task that sends the enemies in

KW_STATE(stage_state, { int32_t sent; });

static void send_jelly(kw_world *world) {
    const float x = kw_random_float(kw_rng(world), 4 * MARGIN, WIDTH - 4 * MARGIN);
    kw_spawn(world, JELLY, &(kw_spawn_desc){.pos = {x, -MARGIN}});
}

static void begin_game(kw_world *world) {
    globals *game = kw_globals(world);
    game->score = 0;
    game->lives = LIVES;
    kw_clear(world, kw_in_groups(ENEMIES | BULLETS));
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {WIDTH * 0.5f, HEIGHT - 4 * MARGIN}});
}

static void stage_update(kw_world *world, kw_task *stage) {
    globals *game = kw_globals(world);
    stage_state *state = kw_task_state(stage);
    if (game->score > game->best) {
        game->best = game->score;
    }

    KW_BEGIN(stage);
    for (;;) {
        begin_game(world);
        for (state->sent = 0; game->lives > 0; state->sent++) {
            send_jelly(world);
            KW_WAIT(stage, state->sent < 50 ? 70 - state->sent : 20); // faster and faster
        }
        KW_UNTIL(stage, kw_pressed(world, 0, KW_A));
    }
    KW_END(stage);
}

// ---- Definitions

static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, STAGE,
              &(kw_kind_desc){
                  .name = "stage", .state_size = sizeof(stage_state), .update = stage_update});
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .sprite = "ship.png",
                              .frame_width = 16,
                              .animation = {.count = 2, .hold = 4},
                              .layer = 1,
                              .shape = kw_circle(2),
                              .group = PLAYER,
                              .hits = ENEMIES | BULLETS,
                              .state_size = sizeof(ship_state),
                              .update = ship_update,
                              .hit = ship_hit});
    kw_define(world, JELLY,
              &(kw_kind_desc){.name = "jelly",
                              .sprite = "jelly.png",
                              .frame_width = 16,
                              .animation = {.count = 2, .hold = 14},
                              .shape = kw_circle(8),
                              .group = ENEMIES,
                              .hits = SHOTS,
                              .hp = 3,
                              .cull_margin = 2 * MARGIN,
                              .update = jelly_update,
                              .hit = enemy_hit});

    // Swarms are things too many for a callback each.
    kw_define(world, SHOT,
              &(kw_kind_desc){.name = "shot",
                              .swarm = true,
                              .sprite = "shot.png",
                              .shape = kw_rectangle(8, 10),
                              .group = SHOTS});
    kw_define(world, ORB,
              &(kw_kind_desc){.name = "orb",
                              .swarm = true,
                              .sprite = "orb.png",
                              .layer = 3,
                              .shape = kw_circle(2),
                              .group = BULLETS});
    kw_define(world, SPARK,
              &(kw_kind_desc){.name = "spark",
                              .swarm = true,
                              .looks = true,
                              .sprite = "spark.png",
                              .layer = 2,
                              .blend = KW_BLEND_ADD,
                              .lifetime = 30,
                              .fade_out = 20});
}

static void start(kw_world *world) {
    kw_spawn(world, STAGE, NULL);
}

// ---- Drawing, which only reads the world

static void draw_sky(kw_app *app, kw_draw *draw) {
    const float time = (float)kw_frame(kw_app_world(app));
    kw_draw_gradient(draw, kw_draw_bounds(draw), kw_rgb(0x0A0A24), kw_rgb(0x34205A));
    kw_draw_backdrop(draw, "stars.png",
                     &(kw_backdrop_desc){.scroll = {40, -time / 4}, .fade = 0.6f});
    kw_draw_backdrop(draw, "stars.png", &(kw_backdrop_desc){.scroll = {0, -time}});
}

static void draw_message(kw_draw *draw, const char *heading, const char *line) {
    kw_text_desc text = {.pos = {WIDTH * 0.5f, 130}, .align = KW_ALIGN_CENTER, .outline = 1};
    kw_draw_text(draw, line, &text);
    text.pos.y = 100;
    text.scale = 2;
    text.color = kw_rgb(0xFFD870);
    kw_draw_text(draw, heading, &text);
}

static void draw_panel(kw_app *app, kw_draw *draw) {
    const kw_world *world = kw_app_world(app);
    const globals *game = kw_globals_const(world);
    kw_draw_printf(draw, &(kw_text_desc){.pos = {4, 3}, .outline = 1}, "SCORE %06d   BEST %06d",
                   game->score, game->best);
    for (int32_t life = 0; life < game->lives; life++) {
        kw_draw_sprite(
            draw, "ship.png",
            &(kw_sprite_desc){.pos = {WIDTH - 10 - 17 * life, 10}, .part = {0, 0, 16, 13}});
    }
    if (kw_frame(world) < SAFE_TIME) {
        draw_message(draw, "GET READY", "Arrows move, Z shoots");
    } else if (game->lives == 0) {
        draw_message(draw, "GAME OVER", "Press Z to play again");
    }
}

// Plays when nobody does: with --demo or --headless, and to record the test's replay.
static kw_input demo(const kw_world *world, int32_t player) {
    (void)player;
    kw_selection ships = kw_of_kind(SHIP);
    const kw_task *ship = kw_next_task_const(world, &ships);
    if (!ship) {
        return (kw_input){.buttons = kw_frame(world) % SAFE_TIME == 0 ? KW_A : 0};
    }
    kw_input input = {.buttons = KW_A};
    kw_vec2 target;
    if (kw_locate(world, kw_nearest(world, ship->pos, ENEMIES), &target) &&
        kw_abs(target.x - ship->pos.x) > 2) {
        input.buttons |= target.x < ship->pos.x ? KW_LEFT : KW_RIGHT;
    }
    return input;
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "@NAME@",
                              .name = "shooter", // in replays: record again if you change it
                              .width = WIDTH,
                              .height = HEIGHT,
                              .globals_size = sizeof(globals),
                              .define = define,
                              .start = start,
                              .draw_under = draw_sky,
                              .draw = draw_panel,
                              .demo = demo};
    return kw_run(&game, argc, argv);
}
