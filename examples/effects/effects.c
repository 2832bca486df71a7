// Effects with no shader to write: a flash, a palette swap, an outline, a mesh, soft edges, and the
// five ways to blend.
#include <kowaza/kowaza.h>

enum { ARCTIC = 1 }; // palettes
enum { FLAG_COLUMNS = 16 };

static bool setup(kw_app *app, kw_error *error) {
    const kw_color red_fur[] = {kw_rgb(0xF89838), kw_rgb(0xC86420), kw_rgb(0xE83C50)};
    const kw_color white_fur[] = {kw_rgb(0xDCE8FF), kw_rgb(0x8CA0D8), kw_rgb(0x2868D0)};
    kw_draw *draw = kw_app_draw(app);
    return kw_palette_define(draw, ARCTIC, red_fur, white_fur, KW_COUNT(red_fur), error) &&
           kw_sheet_define(draw, "fox.png", &(kw_sheet_desc){.grid = {.columns = 4}}, error);
}

static void label(kw_draw *draw, const char *text, float x, float y) {
    kw_draw_text(draw, text, &(kw_text_desc){.pos = {x, y}, .align = KW_ALIGN_CENTER});
}

static void draw_foxes(kw_draw *draw, int32_t frame) {
    static const char *const names[] = {"plain", "flash", "palette", "outline"};
    const kw_effects effects[] = {{.palette = 0},
                                  {.flash = kw_rgba(0xFFFFFF, (uint8_t)(255 - frame % 51 * 5))},
                                  {.palette = ARCTIC},
                                  {.outline = kw_rgb(0xFFE060)}};
    for (size_t i = 0; i < KW_COUNT(effects); i++) {
        const float x = 46.0f + 76.0f * i;
        kw_draw_sprite(
            draw, "fox.png",
            &(kw_sprite_desc){
                .pos = {x, 36}, .frame = frame / 8, .scale = {3, 3}, .effects = effects[i]});
        label(draw, names[i], x, 66);
    }
}

// Two vertices for each column, which rise and fall in a wave and are darker in its troughs.
static void draw_flag(kw_draw *draw, int32_t frame) {
    kw_vertex vertices[2 * (FLAG_COLUMNS + 1)];
    uint16_t indices[6 * FLAG_COLUMNS];
    for (int32_t i = 0; i < (int32_t)KW_COUNT(vertices); i++) {
        const int32_t column = i / 2;
        const kw_vec2 uv = {(float)column / FLAG_COLUMNS, (float)(i % 2)};
        const float phase = 9 * uv.x - frame / 10.0f;
        const uint8_t light = (uint8_t)(200 + 55 * kw_cos(phase));
        vertices[i] = (kw_vertex){{20 + 120 * uv.x, 92 + 56 * uv.y + 8 * uv.x * kw_sin(phase)},
                                  uv,
                                  {light, light, light, 255}};
    }
    for (int32_t i = 0; i < (int32_t)KW_COUNT(indices); i++) {
        indices[i] = (uint16_t)(i / 3 + i % 3); // each triangle starts one vertex further on
    }
    kw_draw_mesh(draw, "tiles.png",
                 &(kw_mesh_desc){.vertices = vertices,
                                 .vertex_count = KW_COUNT(vertices),
                                 .indices = indices,
                                 .index_count = KW_COUNT(indices)});
    label(draw, "mesh", 80, 158);
}

static void draw_clock(kw_draw *draw, kw_vec2 center, bool antialias, int32_t frame) {
    kw_draw_push(draw);
    kw_draw_set_antialias(draw, antialias);
    kw_draw_circle_outline(draw, center, 30, 2, kw_rgb(0x58C8FF));
    kw_draw_line(draw, center, kw_vec_add(center, kw_polar(24, frame / 60.0f)), 2,
                 kw_rgb(0xFFFFFF));
    kw_draw_pop(draw);
    label(draw, antialias ? "soft" : "sharp", center.x, 158);
}

static void draw_blends(kw_draw *draw) {
    static const char *const names[] = {"alpha", "add", "multiply", "subtract", "screen"};
    kw_draw_gradient(draw, (kw_rect){0, 180, 320, 40}, kw_rgb(0x3050A0), kw_rgb(0xC0E0D0));
    for (kw_blend blend = KW_BLEND_ALPHA; blend <= KW_BLEND_SCREEN; blend++) {
        const float x = 34.0f + 63.0f * blend;
        kw_draw_set_blend(draw, blend);
        kw_draw_circle(draw, kw_vec(x, 200), 16, kw_rgb(0xD06030));
        kw_draw_set_blend(draw, KW_BLEND_ALPHA);
        label(draw, names[blend], x, 224);
    }
}

static void draw_all(kw_app *app, kw_draw *draw) {
    const int32_t frame = (int32_t)kw_app_get_info(app).frames;
    draw_foxes(draw, frame);
    draw_flag(draw, frame);
    draw_clock(draw, kw_vec(198, 120), false, frame);
    draw_clock(draw, kw_vec(274, 120), true, frame);
    draw_blends(draw);
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Effects",
                             .width = 320,
                             .height = 240,
                             .background = kw_rgb(0x242848),
                             .setup = setup,
                             .draw = draw_all};
    return kw_run(&app, argc, argv);
}
