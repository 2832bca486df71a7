// Text: fonts, fallback, alignment, outlines, and Japanese that wraps by the rules, so that no line
// starts with a full stop or a closing bracket. Left and Right change the width of the box.
// It needs a Japanese font: on Debian, fonts-motoya-l-cedar and fonts-misaki.
#include <kowaza/kowaza.h>

#include <stdio.h>

static const char story[] = "きつねは言いました。「小さな技も、積み重ねれば大技になるのです。」"
                            "そして、しっぽを振って森へ帰っていきました。";

static kw_font body, pixel;
static float box_width = 240;

static bool setup(kw_app *app, kw_error *error) {
    (void)error;
    kw_draw *draw = kw_app_draw(app);
    kw_error problem;
    body = kw_font_load(draw, &(kw_font_desc){.system = KW_SYSTEM_FONT_JAPANESE}, &problem);
    if (!body.bits) { // the built-in font stands in
        fprintf(stderr, "text: %s\n", problem.message);
    }
    pixel = kw_font_load(
        draw,
        &(kw_font_desc){.system = KW_SYSTEM_FONT_JAPANESE_PIXEL, .crisp = true, .fallback = body},
        NULL);
    return true;
}

static void update(kw_app *app) {
    const float change = kw_controls_direction(kw_app_controls(app), 0).x;
    box_width = kw_clamp(box_width + change, 160, 288);
}

static void draw_story(kw_draw *draw) {
    const kw_text_desc text = {.pos = {16, 56}, .font = body, .wrap = box_width, .line_gap = 2};
    const kw_rect used = kw_text_measure(draw, story, &text);
    const kw_rect box = {used.x - 6, used.y - 6, box_width + 12, used.h + 12};
    kw_draw_rect(draw, box, kw_rgb(0x141428));
    kw_draw_rect_outline(draw, box, 1, kw_rgb(0xFFFFFF));
    kw_draw_text(draw, story, &text);
}

static void draw_all(kw_app *app, kw_draw *draw) {
    (void)app;
    kw_draw_text(draw, "小技 Kowaza",
                 &(kw_text_desc){.pos = {160, 8},
                                 .font = pixel,
                                 .scale = 2,
                                 .align = KW_ALIGN_CENTER,
                                 .color = kw_rgb(0xFFD860),
                                 .outline = 1,
                                 .outline_color = kw_rgb(0x902838)});
    draw_story(draw);
    // The pixel font lacks the rare characters in the brackets, so they come from its fallback.
    kw_draw_text(draw, "フォールバック (☞ 髙 﨑)",
                 &(kw_text_desc){.pos = {10, 184}, .font = pixel, .color = kw_rgb(0x90E0FF)});
    kw_draw_text(draw, "The built-in font. 100%s safe. Bad UTF-8: \xFF",
                 &(kw_text_desc){.pos = {310, 222}, .align = KW_ALIGN_RIGHT});
}

int main(int argc, char **argv) {
    const kw_app_desc app = {.title = "Text",
                             .width = 320,
                             .height = 240,
                             .background = kw_rgb(0x303860),
                             .setup = setup,
                             .update = update,
                             .draw = draw_all};
    return kw_run(&app, argc, argv);
}
