// Shaders: a material on a sprite, a filter of the game's own, and the three that come with the
// library. Z switches the CRT look on and off. They need OpenGL.
#include <kowaza/kowaza.h>

enum { CYCLE = 150, ORBS = 12 };

static const kw_vec2 center = {160, 110};
static bool has_crt = true;

static bool setup(kw_app *app, kw_error *error) {
    kw_draw *draw = kw_app_draw(app);
    return kw_sheet_define(draw, "fox.png", &(kw_sheet_desc){.grid = {.columns = 4}}, error) &&
           kw_sheet_define(draw, "orb.png", &(kw_sheet_desc){.grid = {.columns = 4}}, error);
}

static void update(kw_app *app) {
    has_crt ^= kw_controls_pressed(kw_app_controls(app), 0, KW_A);
}

static void draw_burning_fox(kw_draw *draw, float progress) {
    kw_draw_set_material(draw, "dissolve.glsl");
    kw_material_set(draw, "dissolve.glsl", "amount", progress);
    kw_material_set_color(draw, "dissolve.glsl", "ember", kw_rgb(0xFFE060));
    kw_draw_sprite(draw, "fox.png", &(kw_sprite_desc){.pos = {160, 140}, .scale = {5, 5}});
    kw_draw_set_material(draw, NULL);
}

static void draw_all(kw_app *app, kw_draw *draw) {
    const float progress = (float)(kw_app_get_info(app).frames % CYCLE) / CYCLE;
    kw_draw_backdrop(draw, "stars.png", NULL);
    kw_draw_sprite(draw, "hills.png",
                   &(kw_sprite_desc){.pos = {160, 150}, .tint = kw_rgb(0x506090)});
    kw_draw_shock_wave(
        draw, &(kw_shock_wave_desc){.center = center, .radius = 240 * progress, .fade = progress});
    draw_burning_fox(draw, progress);
    for (int32_t i = 0; i < ORBS; i++) {
        const kw_vec2 pos = kw_vec_add(center, kw_polar(70, KW_TAU * (i + 4 * progress) / ORBS));
        kw_draw_sprite(draw, "orb.png", &(kw_sprite_desc){.pos = pos, .frame = i, .scale = {2, 2}});
    }
    kw_draw_bloom(draw, NULL);
    kw_draw_filter(draw, "water.glsl");
    if (has_crt) {
        kw_draw_crt(draw, NULL);
    }
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Materials",
                             .width = 320,
                             .height = 240,
                             .background = kw_rgb(0x101430),
                             .setup = setup,
                             .update = update,
                             .draw = draw_all};
    return kw_run(&app, argc, argv);
}
