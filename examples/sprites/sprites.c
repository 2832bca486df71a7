// Sprites that are turned, scaled, flipped, tinted and faded, and the three blend modes. No keys.
#include <kowaza/kowaza.h>

static void draw_label(kw_draw *draw, const char *label, kw_vec2 pos) {
    kw_draw_text(draw, label, &(kw_text_desc){.pos = pos, .align = KW_ALIGN_CENTER});
}

static void draw_looks(kw_draw *draw, float time) {
    const float wave = kw_sin(time);
    const struct {
        const char *label;
        kw_sprite_desc look;
    } samples[] = {
        {"angle", {.scale = {2, 2}, .angle = time}},
        {"origin", {.scale = {2, 2}, .angle = wave / 2, .origin = {0, 0.5f}, .pos = {0, 16}}},
        {"scale", {.scale = {2 + wave, 2 - wave}}},
        {"flip", {.scale = {2, 2}, .flip = KW_FLIP_Y}},
        {"tint", {.scale = {2, 2}, .tint = kw_rgb(0x70FF90)}},
        {"fade", {.scale = {2, 2}, .fade = 0.4f + 0.4f * wave}},
    };
    for (size_t i = 0; i < KW_COUNT(samples); i++) {
        const kw_vec2 place = {35 + 50.0f * i, 45};
        kw_sprite_desc look = samples[i].look;
        look.pos = kw_vec_add(look.pos, place);
        kw_draw_sprite(draw, "ship.png", &look);
        draw_label(draw, samples[i].label, kw_vec(place.x, 78));
    }
}

static void draw_blend(kw_draw *draw, kw_blend blend, kw_vec2 center, float time) {
    static const uint32_t colors[] = {0xF05858, 0x58D058, 0x6080FF};
    const kw_rect panel = {center.x - 46, center.y - 46, 92, 92};
    kw_draw_gradient(draw, panel, kw_rgb(0xE0E0E0), kw_rgb(0x404040));
    kw_draw_push(draw);
    kw_draw_set_blend(draw, blend);
    for (size_t i = 0; i < KW_COUNT(colors); i++) {
        const kw_vec2 pos = kw_vec_add(center, kw_polar(16, time + KW_TAU * i / 3));
        kw_draw_circle(draw, pos, 25, kw_rgba(colors[i], 200));
    }
    kw_draw_pop(draw);
}

static void draw_all(kw_app *app, kw_draw *draw) {
    static const char *const names[] = {
        [KW_BLEND_ALPHA] = "alpha", [KW_BLEND_ADD] = "add", [KW_BLEND_MULTIPLY] = "multiply"};
    const float time = kw_app_get_info(app).frames / 40.0f;
    draw_looks(draw, time);
    for (size_t blend = 0; blend < KW_COUNT(names); blend++) {
        const kw_vec2 center = {60 + 100.0f * blend, 158};
        draw_blend(draw, (kw_blend)blend, center, time);
        draw_label(draw, names[blend], kw_vec(center.x, 212));
    }
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Sprites",
                             .width = 320,
                             .height = 240,
                             .background = kw_rgb(0x242848),
                             .draw = draw_all};
    return kw_run(&app, argc, argv);
}
