#include "scene.h"

enum { SHIP, RAIN };
enum { PLAYER = 1, BULLETS = 2 };

static void fire(kw_world *world, const scene *game, scene_globals *globals) {
    globals->shots++;
    kw_signal(world, SCENE_FIRED, globals->shots);
    kw_shake(world, 1, 2);
    if (game->noisy) {
        kw_play(world, "shot.wav", NULL);
    }
}

static void fly(kw_world *world, kw_task *ship) {
    scene *game = kw_world_user(world);
    scene_globals *globals = kw_globals(world);
    ship->pos = kw_vec_add(ship->pos, kw_direction(world, 0));
    ship->hp += game->cheats ? game->cheat_count++ : 0;
    globals->ship = ship->pos;
    if (kw_pressed(world, 0, KW_A)) {
        fire(world, game, globals);
    }
    if (kw_pressed(world, 0, KW_B)) {
        globals->clicks++;
        globals->pointer_x = kw_player_input(world, 0).pointer_x;
        globals->pointer_y = kw_player_input(world, 0).pointer_y;
    }
    if (game->noisy && kw_frame(world) == SCENE_SECOND_TUNE_AT) {
        kw_set_music(world, "second.wav");
    }
    kw_emit(world, RAIN, &(kw_emit_desc){.pos = {80, 20}, .angle_jitter = KW_PI, .speed = 2});
}

static void define(kw_app *app, kw_world *world) {
    const scene *game = kw_app_user(app);
    kw_define(world, SHIP,
              &(kw_kind_desc){.name = "ship",
                              .shape = game->mask ? (kw_shape){0} : kw_rectangle(10, 10),
                              .sprite = game->mask,
                              .mask_from_sprite = game->mask != NULL,
                              .color = kw_rgb(0xFF0000),
                              .layer = 1,
                              .group = PLAYER,
                              .update = fly});
    kw_define(world, RAIN,
              &(kw_kind_desc){.name = "rain",
                              .swarm = true,
                              .capacity = game->rain_capacity,
                              .shape = kw_circle(2),
                              .group = BULLETS});
}

static void start(kw_world *world) {
    const scene *game = kw_world_user(world);
    const scene_start *given = kw_start_data(world);
    ((scene_globals *)kw_globals(world))->shots = given->shots;
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {130, 100}});
    if (game->noisy) {
        kw_set_music(world, "first.wav");
    }
}

static kw_input demo(const kw_world *world, int32_t player) {
    (void)player;
    return (kw_input){.buttons = kw_frame(world) % 10 == 0 ? KW_A : 0};
}

static void count_signal(kw_app *app, const kw_cue *cue) {
    ((scene *)kw_app_user(app))->signals += cue->code == SCENE_FIRED;
}

static void count_draw(kw_app *app, kw_draw *draw) {
    (void)draw;
    ((scene *)kw_app_user(app))->draws++;
}

kw_app_desc scene_desc(scene *game) {
    return (kw_app_desc){.title = "Probe",
                         .user = game,
                         .width = SCENE_WIDTH,
                         .height = SCENE_HEIGHT,
                         .globals_size = sizeof(scene_globals),
                         .start_size = sizeof(scene_start),
                         .define = define,
                         .start = start,
                         .demo = demo,
                         .signal = count_signal,
                         .draw = count_draw};
}
