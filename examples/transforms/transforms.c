// Transforms and clip areas, pushed and popped. Each branch of the tree is drawn in the coordinates
// of the one below it, and the inset is the same tree, enlarged and clipped. The arrows move its
// view.
#include <kowaza/kowaza.h>

enum { FORKS = 7, BRANCH = 56 };

static kw_vec2 focus = {156, 62};

static void update(kw_app *app) {
    focus = kw_vec_add(focus, kw_controls_direction(kw_app_controls(app), 0));
}

// It grows straight up from the origin.
static void draw_branch(kw_draw *draw, int32_t forks, float wind) {
    const kw_vec2 tip = {0, -BRANCH};
    kw_draw_line(draw, kw_vec(0, 0), tip, 9, kw_rgb(0x684038));
    if (forks == 0) {
        kw_draw_circle(draw, tip, 40, kw_rgba(0xFF90B8, 200));
        return;
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        kw_draw_push(draw);
        kw_draw_translate(draw, tip);
        kw_draw_rotate(draw, 0.42f * side + wind);
        kw_draw_scale(draw, kw_vec(0.74f, 0.74f));
        draw_branch(draw, forks - 1, wind);
        kw_draw_pop(draw);
    }
}

static void draw_tree(kw_draw *draw, float wind) {
    kw_draw_push(draw);
    kw_draw_translate(draw, kw_vec(125, 240));
    draw_branch(draw, FORKS, wind);
    kw_draw_pop(draw);
}

static void draw_all(kw_app *app, kw_draw *draw) {
    const float wind = 0.05f * kw_sin(kw_app_get_info(app).frames / 50.0f);
    const float zoom = 3;
    const kw_rect inset = {204, 148, 108, 84};
    const kw_vec2 seen = {inset.w / zoom, inset.h / zoom};
    const kw_color frame_color = kw_rgb(0x303860);
    draw_tree(draw, wind);
    kw_draw_rect_outline(draw, (kw_rect){focus.x, focus.y, seen.x, seen.y}, 1, frame_color);

    kw_draw_push(draw);
    kw_draw_clip(draw, inset);
    kw_draw_fade(draw, kw_rgb(0xFFFFFF), 1); // covers the clip area alone
    kw_draw_translate(draw, kw_vec(inset.x, inset.y));
    kw_draw_scale(draw, kw_vec(zoom, zoom));
    kw_draw_translate(draw, kw_vec_scale(focus, -1));
    draw_tree(draw, wind);
    kw_draw_pop(draw);
    kw_draw_rect_outline(draw, inset, 2, frame_color);
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Transforms",
                             .width = 320,
                             .height = 240,
                             .background = kw_rgb(0xC8E8FF),
                             .update = update,
                             .draw = draw_all};
    return kw_run(&app, argc, argv);
}
