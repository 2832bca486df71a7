// Screen shake, a flash, and a fade in and out. The shake is a cue, so it never affects play, and
// the text, which is drawn outside the world, stays still. No keys.
#include <kowaza/kowaza.h>

enum { DIRECTOR, GROUND, METEOR, BLAST }; // kinds
enum { SOLID = 1 };                       // groups
enum { WIDTH = 320, HEIGHT = 240, TILE = 16, METEORS = 4, FADE_FRAMES = 30 };

KW_STATE(scene, {
    float darkness, wanted_darkness, flash;
    int32_t meteors;
});

static void direct(kw_world *world, kw_task *director) {
    scene *now = kw_globals(world);
    now->darkness = kw_approach(now->darkness, now->wanted_darkness, 1.0f / FADE_FRAMES);
    now->flash *= 0.85f;
    KW_BEGIN(director);
    for (;;) {
        *now = (scene){.darkness = 1};
        for (; now->meteors < METEORS; now->meteors++) {
            const float x = kw_random_float(kw_rng(world), -60, 160);
            kw_spawn(
                world, METEOR,
                &(kw_spawn_desc){.pos = {x, -20}, .vel = {1.8f, 3.2f}, .tint = kw_rgb(0xFFA050)});
            KW_WAIT(director, 45);
        }
        KW_WAIT(director, 60);
        now->wanted_darkness = 1;
        KW_UNTIL(director, now->darkness == 1);
    }
    KW_END(director);
}

static void strike(kw_world *world, kw_task *meteor, const kw_contact *contact) {
    kw_shake(world, 8, 25);
    ((scene *)kw_globals(world))->flash = 0.5f;
    kw_play(world, "boom.wav", NULL);
    kw_emit(world, BLAST,
            &(kw_emit_desc){.pos = contact->point,
                            .count = 9,
                            .angle = -KW_PI / 2,
                            .spread = KW_PI,
                            .speed = 1.8f,
                            .speed_jitter = 1.2f});
    kw_kill(world, meteor->id);
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    enum { COLUMNS = WIDTH / TILE + 2, ROWS = 4, GRASS = 1, EARTH = 2 }; // with tiles to spare
    uint8_t cells[COLUMNS * ROWS];
    for (int32_t i = 0; i < COLUMNS * ROWS; i++) {
        cells[i] = i < COLUMNS ? GRASS : EARTH;
    }
    const kw_tiles tiles = {
        .cells = cells, .columns = COLUMNS, .rows = ROWS, .tile_size = {TILE, TILE}};
    kw_define(world, DIRECTOR, &(kw_kind_desc){.name = "director", .update = direct});
    kw_define(world, GROUND,
              &(kw_kind_desc){.name = "ground",
                              .terrain = true,
                              .shape = kw_tiles_shape(&tiles),
                              .group = SOLID,
                              .sprite = "tiles.png",
                              .frame_width = TILE});
    kw_define(world, METEOR,
              &(kw_kind_desc){.name = "meteor",
                              .shape = kw_circle(3),
                              .trail = 20,
                              .hits = SOLID,
                              .hit = strike,
                              .sprite = "beam.png",
                              .laser = true});
    kw_define(world, BLAST,
              &(kw_kind_desc){.name = "blast",
                              .swarm = true,
                              .looks = true,
                              .lifetime = 30,
                              .sprite = "blast.png",
                              .frame_width = 24,
                              .animation = {.count = 6, .hold = 5}});
}

static void start(kw_world *world) {
    kw_spawn(world, DIRECTOR, NULL);
    kw_spawn(world, GROUND, &(kw_spawn_desc){.pos = {-TILE, HEIGHT - 3 * TILE}});
}

static void draw_sky(kw_app *app, kw_draw *draw) {
    (void)app;
    kw_draw_gradient(draw, kw_draw_bounds(draw), kw_rgb(0x101030), kw_rgb(0x604078));
    kw_draw_backdrop(draw, "stars.png", NULL);
}

static void draw_fades(kw_app *app, kw_draw *draw) {
    const scene *now = kw_globals_const(kw_app_world(app));
    kw_draw_fade(draw, kw_rgb(0xFFE8C0), now->flash);
    kw_draw_fade(draw, kw_rgb(0x000000), now->darkness);
    kw_draw_printf(draw, &(kw_text_desc){.pos = {8, 6}}, "flash %.2f, fade %.2f", now->flash,
                   now->darkness);
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "Shake",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .globals_size = sizeof(scene),
                              .define = define,
                              .start = start,
                              .draw_under = draw_sky,
                              .draw = draw_fades};
    return kw_run(&game, argc, argv);
}
