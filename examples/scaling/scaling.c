// A fixed logical size, 160 by 120, in a window of any size. Drag the window's edge: the picture
// grows by whole numbers, between bars. Up and Down pick a scale, and Z or F11 goes fullscreen.
// Add `.fit = true` to the descriptor to fill the window instead.
#include <kowaza/kowaza.h>

enum { WIDTH = 160, HEIGHT = 120, TILE = 16, FIRST_SCALE = 4, MAX_SCALE = 8 };

static int32_t scale = FIRST_SCALE;

static void update(kw_app *app) {
    const kw_controls *controls = kw_app_controls(app);
    const int32_t wanted =
        scale + kw_controls_pressed(controls, 0, KW_UP) - kw_controls_pressed(controls, 0, KW_DOWN);
    if (wanted != scale && wanted >= 1 && wanted <= MAX_SCALE) {
        scale = wanted;
        kw_app_set_scale(app, scale);
    }
    if (kw_controls_pressed(controls, 0, KW_A)) {
        kw_app_set_fullscreen(app, !kw_app_get_info(app).fullscreen);
    }
}

static bool setup(kw_app *app, kw_error *error) {
    const kw_sheet_desc cut = {.grid = {.frame_width = TILE}};
    return kw_sheet_define(kw_app_draw(app), "tiles.png", &cut, error) &&
           kw_sheet_define(kw_app_draw(app), "fox.png", &cut, error);
}

static void draw_all(kw_app *app, kw_draw *draw) {
    // The pointer comes in logical pixels too, whatever the window's size.
    const kw_input input = kw_controls_input(kw_app_controls(app), 0);
    kw_draw_gradient(draw, kw_draw_bounds(draw), kw_rgb(0x4898F0), kw_rgb(0xD8F4FF));
    kw_draw_backdrop(draw, "clouds.png", &(kw_backdrop_desc){.scroll = {0, -48}, .one_row = true});
    kw_draw_backdrop(draw, "tiles.png",
                     &(kw_backdrop_desc){.area = {0, HEIGHT - TILE, WIDTH, TILE}});
    kw_draw_sprite(draw, "fox.png",
                   &(kw_sprite_desc){.pos = {WIDTH / 2.0f, HEIGHT - TILE}, .origin = {0, 0.5f}});
    kw_draw_printf(
        draw,
        &(kw_text_desc){
            .pos = {WIDTH / 2.0f, 10}, .align = KW_ALIGN_CENTER, .outline = 1, .line_gap = 2},
        "%d x %d pixels\nUp, Down: scale %d\npointer %d, %d", WIDTH, HEIGHT, scale, input.pointer_x,
        input.pointer_y);
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Scaling",
                             .width = WIDTH,
                             .height = HEIGHT,
                             .scale = FIRST_SCALE,
                             .setup = setup,
                             .update = update,
                             .draw = draw_all};
    return kw_run(&app, argc, argv);
}
