// Named animations on sheets: one that loops, one that plays once, and one that goes to and fro.
// Z starts them again.
#include <kowaza/kowaza.h>

typedef struct sample {
    const char *sheet;
    int32_t frames;
    kw_named_animation clip;
} sample;

static const sample samples[] = {
    {"fox.png", 4, {"run (loop)", {.first = 1, .count = 2, .hold = 8}}},
    {"blast.png", 6, {"burst (once)", {.count = 6, .hold = 10, .repeat = KW_REPEAT_ONCE}}},
    {"coin.png", 4, {"spin (ping-pong)", {.count = 3, .hold = 12, .repeat = KW_REPEAT_PING_PONG}}},
};

static int32_t age; // frames since they began

static bool setup(kw_app *app, kw_error *error) {
    for (const sample *s = samples; s < samples + KW_COUNT(samples); s++) {
        const kw_sheet_desc sheet = {
            .grid = {.columns = s->frames}, .animations = &s->clip, .animation_count = 1};
        if (!kw_sheet_define(kw_app_draw(app), s->sheet, &sheet, error)) {
            return false;
        }
    }
    return true;
}

static void update(kw_app *app) {
    age = kw_controls_pressed(kw_app_controls(app), 0, KW_A) ? 0 : age + 1;
}

// The whole sheet, with the frame that is showing marked.
static void draw_sheet(kw_draw *draw, const sample *s, float y) {
    for (int32_t frame = 0; frame < s->frames; frame++) {
        const kw_rect cell = {100 + 34.0f * frame, y - 8, 32, 32};
        const bool is_showing = frame == kw_animation_frame(&s->clip.animation, age);
        kw_draw_rect(draw, cell, kw_rgb(0x485080));
        if (is_showing) {
            kw_draw_rect_outline(draw, cell, 2, kw_rgb(0xFFD860));
        }
        kw_draw_sprite(
            draw, s->sheet,
            &(kw_sprite_desc){.pos = {cell.x + cell.w / 2, cell.y + cell.h / 2}, .frame = frame});
    }
}

static void draw_all(kw_app *app, kw_draw *draw) {
    (void)app;
    for (size_t i = 0; i < KW_COUNT(samples); i++) {
        const sample *s = &samples[i];
        const float y = 44 + 74.0f * i;
        kw_draw_sprite(
            draw, s->sheet,
            &(kw_sprite_desc){
                .pos = {50, y}, .scale = {3, 3}, .animation = s->clip.name, .frame = age});
        kw_draw_text(draw, s->clip.name, &(kw_text_desc){.pos = {100, y - 22}});
        draw_sheet(draw, s, y);
    }
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Animation",
                             .width = 320,
                             .height = 240,
                             .background = kw_rgb(0x303860),
                             .setup = setup,
                             .update = update,
                             .draw = draw_all};
    return kw_run(&app, argc, argv);
}
