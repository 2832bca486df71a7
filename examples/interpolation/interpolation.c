// Interpolation: pictures between the world's steps. With `.interpolate` the app does it on any
// display faster than 60 Hz. To show it on every display, this steps a world only six times a
// second, and draws it twice: as it is, and part of a step behind. No keys.
#include <kowaza/kowaza.h>

enum { SUN, PLANET, COMET }; // kinds
enum { VIEW_WIDTH = 148, VIEW_HEIGHT = 200, FRAMES_PER_STEP = 10 };

static const kw_vec2 center = {VIEW_WIDTH / 2.0f, VIEW_HEIGHT / 2.0f};

static void shine(kw_world *world, kw_task *sun) {
    if (sun->age % 2 == 0) {
        kw_emit(world, COMET,
                &(kw_emit_desc){.pos = sun->pos,
                                .count = 12,
                                .ring = true,
                                .speed = 14,
                                .angle = sun->age / 12.0f});
    }
}

static void orbit(kw_world *world, kw_task *planet) {
    (void)world;
    planet->pos = kw_vec_add(center, kw_polar(52, planet->age * 0.4f));
}

static bool define_and_start(kw_world *world, kw_error *error) {
    kw_define(world, SUN,
              &(kw_kind_desc){
                  .shape = kw_circle(16), .color = kw_rgb(0xFFD860), .layer = 1, .update = shine});
    kw_define(world, PLANET,
              &(kw_kind_desc){
                  .shape = kw_circle(8), .color = kw_rgb(0x58B8FF), .layer = 1, .update = orbit});
    kw_define(world, COMET,
              &(kw_kind_desc){.swarm = true, .shape = kw_circle(2), .color = kw_rgb(0xFF8060)});
    return kw_world_start(world, 1, NULL, error);
}

static void start(kw_world *world) {
    kw_spawn(world, SUN, &(kw_spawn_desc){.pos = center});
    kw_spawn(world, PLANET, &(kw_spawn_desc){.pos = center});
}

static kw_world *slow_world;

static bool setup(kw_app *app, kw_error *error) {
    (void)app;
    slow_world = kw_world_create(
        &(kw_world_desc){.width = VIEW_WIDTH, .height = VIEW_HEIGHT, .start = start}, error);
    return slow_world && define_and_start(slow_world, error);
}

static void update(kw_app *app) {
    if (kw_app_get_info(app).frames % FRAMES_PER_STEP == 0) {
        kw_world_step(slow_world, NULL);
    }
}

static void draw_view(kw_draw *draw, float left, float lag) {
    const kw_rect area = {left, 8, VIEW_WIDTH, VIEW_HEIGHT};
    kw_draw_rect(draw, area, kw_rgb(0x101020));
    kw_draw_world(draw, slow_world, &(kw_view_desc){.area = area, .lag = lag});
    kw_draw_printf(draw, &(kw_text_desc){.pos = {left + center.x, 218}, .align = KW_ALIGN_CENTER},
                   "lag %.1f", lag);
}

static void draw_all(kw_app *app, kw_draw *draw) {
    const kw_app_info info = kw_app_get_info(app);
    const float frames_since_step = info.frames % FRAMES_PER_STEP + 1 - info.lag;
    draw_view(draw, 8, 0);
    draw_view(draw, 16 + VIEW_WIDTH, 1 - frames_since_step / FRAMES_PER_STEP);
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Interpolation",
                             .width = 320,
                             .height = 240,
                             .interpolate = true,
                             .background = kw_rgb(0x2C3258),
                             .setup = setup,
                             .update = update,
                             .draw = draw_all};
    const int status = kw_run(&app, argc, argv);
    kw_world_destroy(slow_world);
    return status;
}
