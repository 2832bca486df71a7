// A render target. A pen adds to a canvas that keeps its picture between frames, and the canvas is
// then drawn like any sprite. Z wipes it.
#include <kowaza/kowaza.h>

enum { SIZE = 208, STROKES_PER_FRAME = 8 };

static int32_t strokes_due, strokes_drawn;

static bool setup(kw_app *app, kw_error *error) {
    return kw_canvas_create(kw_app_draw(app), "paper", SIZE, SIZE, error);
}

static void update(kw_app *app) {
    strokes_due += STROKES_PER_FRAME;
    if (kw_controls_pressed(kw_app_controls(app), 0, KW_A)) {
        strokes_due = strokes_drawn = 0;
    }
}

// A wheel that rolls within a wheel.
static kw_vec2 pen(int32_t stroke) {
    const float turn = stroke / 30.0f;
    const kw_vec2 arm = kw_vec_add(kw_polar(58, turn), kw_polar(40, -turn * 2.09f));
    return kw_vec(SIZE / 2.0f + arm.x, SIZE / 2.0f + arm.y);
}

static void paint(kw_draw *draw) {
    if (kw_canvas_is_blank(draw, "paper")) { // as it is when the renderer has lost its textures
        strokes_drawn = 0;
    }
    kw_canvas_begin(draw, "paper", false);
    if (strokes_drawn == 0) {
        kw_draw_rect(draw, kw_draw_bounds(draw), kw_rgb(0xFFF8E8));
    }
    for (; strokes_drawn < strokes_due; strokes_drawn++) {
        const uint8_t red = (uint8_t)(128 + 100 * kw_sin(strokes_drawn / 300.0f));
        kw_draw_line(draw, pen(strokes_drawn), pen(strokes_drawn + 1), 1,
                     (kw_color){red, 60, 170, 255});
    }
    kw_canvas_end(draw);
}

static void draw_all(kw_app *app, kw_draw *draw) {
    const float angle = kw_app_get_info(app).frames / 100.0f;
    paint(draw);
    kw_draw_sprite(draw, "paper", &(kw_sprite_desc){.pos = {120, 120}});
    kw_draw_sprite(draw, "paper",
                   &(kw_sprite_desc){.pos = {272, 66}, .scale = {0.3f, 0.3f}, .angle = angle});
    kw_draw_sprite(draw, "paper",
                   &(kw_sprite_desc){.pos = {272, 174},
                                     .scale = {2, 2},
                                     .part = {86, 60, 36, 50},
                                     .tint = kw_rgb(0xA0E8FF)});
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Canvas",
                             .width = 320,
                             .height = 240,
                             .background = kw_rgb(0x242848),
                             .setup = setup,
                             .update = update,
                             .draw = draw_all};
    return kw_run(&app, argc, argv);
}
