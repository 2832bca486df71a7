// Collision with no world: any shape against any other, with the point, normal and depth of the
// contact. The arrows move the white shape, and Z changes it. A ghost shows it pushed clear.
#include <kowaza/kowaza.h>

enum { SHAPES = 6 };

static kw_shape shapes[SHAPES];
static kw_mask *crescent;
static int32_t chosen = 1;
static kw_vec2 pos = {186, 148};

static bool setup(kw_app *app, kw_error *error) {
    crescent = kw_mask_create_blank(kw_app_allocator(app), 64, 64, error);
    if (!crescent) {
        return false;
    }
    const kw_shape disc = kw_circle(32);
    kw_mask_fill(crescent, &disc, kw_vec(32, 32));
    kw_mask_carve(crescent, &disc, kw_vec(50, 22));
    const kw_vec2 corners[] = {{0, -34}, {34, -8}, {20, 30}, {-22, 30}, {-34, -8}};
    shapes[0] = kw_rectangle(60, 44);
    shapes[1] = kw_circle(24);
    shapes[2] = kw_capsule(kw_vec(-20, 16), kw_vec(20, -16), 12);
    shapes[3] = kw_box(64, 30, kw_radians(30));
    shapes[4] = kw_polygon(corners, KW_COUNT(corners));
    shapes[5] = kw_mask_shape_centered(crescent);
    return true;
}

static void shut_down(kw_app *app) {
    (void)app;
    kw_mask_destroy(crescent);
}

static void update(kw_app *app) {
    const kw_controls *controls = kw_app_controls(app);
    pos = kw_vec_add(pos, kw_controls_direction(controls, 0));
    chosen = (chosen + kw_controls_pressed(controls, 0, KW_A)) % SHAPES;
}

static void draw_contact(kw_draw *draw, const kw_hit *hit) {
    const kw_color color = kw_rgb(0xFFD860);
    const kw_vec2 push = kw_vec_scale(hit->normal, hit->depth);
    kw_draw_shape(draw, &shapes[chosen], kw_vec_add(pos, push), 0, kw_rgba(0xFFFFFF, 50));
    kw_draw_line(draw, hit->point, kw_vec_add(hit->point, kw_vec_scale(hit->normal, 24)), 2, color);
    kw_draw_circle(draw, hit->point, 3, color);
    kw_draw_printf(draw,
                   &(kw_text_desc){.pos = {hit->point.x + 28, hit->point.y - 36}, .color = color},
                   "depth %.1f", hit->depth);
}

static void draw_all(kw_app *app, kw_draw *draw) {
    (void)app;
    for (int32_t i = 0; i < SHAPES; i++) {
        const int32_t row = i / 3;
        const kw_vec2 place = {56 + 104.0f * (i % 3), 58 + 120.0f * row};
        kw_hit hit;
        const bool is_hit = kw_shape_contact(&shapes[chosen], pos, &shapes[i], place, &hit);
        kw_draw_shape(draw, &shapes[i], place, 0, kw_rgb(is_hit ? 0xD84868 : 0x3880C8));
        if (is_hit) {
            draw_contact(draw, &hit);
        }
    }
    kw_draw_shape(draw, &shapes[chosen], pos, 1, kw_rgb(0xFFFFFF));
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Shapes",
                             .width = 320,
                             .height = 240,
                             .background = kw_rgb(0x1C2038),
                             .setup = setup,
                             .update = update,
                             .draw = draw_all,
                             .shutdown = shut_down};
    return kw_run(&app, argc, argv);
}
