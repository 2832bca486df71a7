// The broad phase on its own, over the program's own arrays: all overlapping pairs (red), the
// bodies in an area (green), and the first that a ray meets. It needs no bounds or cell size. No
// keys.
#include <kowaza/kowaza.h>

#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 480, BODIES = 900 };

static const kw_rect area = {60, 280, 170, 130};

static kw_broad *broad;
static float x[BODIES], y[BODIES], radius[BODIES];
static kw_vec2 vel[BODIES];
static kw_pair_list overlaps;

static bool setup(kw_app *app, kw_error *error) {
    kw_random random = {kw_app_next_seed(app)};
    for (int32_t i = 0; i < BODIES; i++) {
        x[i] = kw_random_float(&random, 0, WIDTH);
        y[i] = kw_random_float(&random, 0, HEIGHT);
        radius[i] = kw_random_float(&random, 2, i % 40 == 0 ? 26 : 5);
        vel[i] = kw_random_in_circle(&random, 0.8f);
    }
    broad = kw_broad_create(&(kw_broad_desc){.allocator = kw_app_allocator(app)}, error);
    return broad != NULL;
}

static void shut_down(kw_app *app) {
    (void)app;
    kw_broad_destroy(broad);
}

static float wrap(float value, float size) {
    return value - size * kw_floor(value / size);
}

static void update(kw_app *app) {
    for (int32_t i = 0; i < BODIES; i++) {
        x[i] = wrap(x[i] + vel[i].x, WIDTH);
        y[i] = wrap(y[i] + vel[i].y, HEIGHT);
    }
    kw_error error;
    const kw_bodies_desc bodies = {.count = BODIES, .x = x, .y = y, .radius = radius};
    if (!kw_broad_build(broad, &bodies, &error) ||
        !kw_broad_find_pairs(broad, KW_ALL_GROUPS, KW_ALL_GROUPS, &overlaps, &error)) {
        fprintf(stderr, "broad-phase: %s\n", error.message);
        kw_app_quit(app, 1);
    }
}

static void draw_body(kw_draw *draw, uint32_t body, uint32_t color) {
    kw_draw_circle(draw, kw_vec(x[body], y[body]), radius[body], kw_rgb(color));
}

static void draw_ray(kw_draw *draw, kw_vec2 from, kw_vec2 delta) {
    uint32_t body;
    kw_hit hit = {.point = kw_vec_add(from, delta)};
    if (kw_broad_cast_ray(broad, from, delta, KW_ALL_GROUPS, &body, &hit)) {
        draw_body(draw, body, 0xFFD860);
    }
    kw_draw_line(draw, from, hit.point, 2, kw_rgb(0xFFD860));
}

static void draw_all(kw_app *app, kw_draw *draw) {
    for (uint32_t body = 0; body < BODIES; body++) {
        draw_body(draw, body, 0x4860A0);
    }
    for (size_t i = 0; i < overlaps.count; i++) {
        draw_body(draw, overlaps.pairs[i].a, 0xFF5070);
        draw_body(draw, overlaps.pairs[i].b, 0xFF5070);
    }
    uint32_t found[BODIES];
    const uint32_t count = kw_broad_query_rect(broad, area, KW_ALL_GROUPS, found, BODIES);
    for (uint32_t i = 0; i < count; i++) {
        draw_body(draw, found[i], 0x60E880);
    }
    kw_draw_rect_outline(draw, area, 2, kw_rgb(0x60E880));
    for (int32_t ray = 0; ray < 8; ray++) {
        draw_ray(draw, kw_vec(420, 200),
                 kw_polar(WIDTH, kw_app_get_info(app).frames / 200.0f + ray * KW_TAU / 8));
    }
    kw_draw_printf(draw, &(kw_text_desc){.pos = {12, 10}, .scale = 2, .outline = 1},
                   "%d bodies, %d pairs, %u in the area", BODIES, (int)overlaps.count, count);
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Broad phase",
                             .background = kw_rgb(0x141428),
                             .setup = setup,
                             .update = update,
                             .draw = draw_all,
                             .shutdown = shut_down};
    return kw_run(&app, argc, argv);
}
