// Streamed music, with an intro that plays once and a loop that has no seam. The file's LOOPSTART
// tag says where that begins. Z fades the music out, or in from its start, and X pauses it.
#include <kowaza/kowaza.h>

// Of tune.ogg, for the picture only.
#define INTRO_SECONDS (8 / 6.0f)
#define TOTAL_SECONDS (40 / 6.0f)

static bool is_on = true;
static bool is_paused;

static void update(kw_app *app) {
    const kw_controls *controls = kw_app_controls(app);
    is_on ^= kw_controls_pressed(controls, 0, KW_A);
    is_paused ^= kw_controls_pressed(controls, 0, KW_B);
    // Both say how things should be, so they can be called on every frame.
    kw_music_set(kw_app_audio(app), is_on ? "tune.ogg" : NULL, &(kw_music_desc){.fade = 1});
    kw_audio_set_paused(kw_app_audio(app), KW_BUS_MUSIC, is_paused);
}

static void draw_part(kw_draw *draw, const char *name, kw_rect area, uint32_t color) {
    kw_draw_rect(draw, area, kw_rgb(color));
    kw_draw_text(
        draw, name,
        &(kw_text_desc){.pos = {area.x + area.w / 2, area.y + 15}, .align = KW_ALIGN_CENTER});
}

static void draw_all(kw_app *app, kw_draw *draw) {
    const kw_rect bar = {20, 110, 280, 40};
    const float intro = bar.w * INTRO_SECONDS / TOTAL_SECONDS;
    draw_part(draw, "intro", (kw_rect){bar.x, bar.y, intro, bar.h}, 0xC85878);
    draw_part(draw, "loop", (kw_rect){bar.x + intro, bar.y, bar.w - intro, bar.h}, 0x3880C8);

    const float seconds = (float)kw_music_position(kw_app_audio(app));
    const float x = bar.x + bar.w * seconds / TOTAL_SECONDS;
    kw_draw_line(draw, kw_vec(x, bar.y - 8), kw_vec(x, bar.y + bar.h + 8), 2, kw_rgb(0xFFD860));
    kw_draw_printf(draw, &(kw_text_desc){.pos = {160, 50}, .scale = 2, .align = KW_ALIGN_CENTER},
                   "tune.ogg %.2f s", seconds);
    kw_draw_printf(draw, &(kw_text_desc){.pos = {160, 186}, .align = KW_ALIGN_CENTER},
                   "Z: fade %s    X: %s", is_on ? "out" : "in", is_paused ? "go on" : "pause");
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Music",
                             .width = 320,
                             .height = 240,
                             .background = kw_rgb(0x242848),
                             .update = update,
                             .draw = draw_all};
    return kw_run(&app, argc, argv);
}
