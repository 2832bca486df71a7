// The pieces that screens are made of, in the player's language.
#include "shell.h"

static bool is_japanese(const shell *s) {
    return s->profile.language == JAPANESE && has_japanese(s);
}

const char *say(const shell *s, phrase words) {
    return words.in[is_japanese(s) ? JAPANESE : ENGLISH];
}

// In full while that fits on the HUD, and beyond that by its leading digits.
const char *score_text(const shell *s, char out[KW_SCORE_TEXT_SIZE], kw_score score) {
    const uint64_t longest = UINT64_C(999999999999);
    const kw_score_style english =
        kw_score_to_u64(score) > longest ? KW_SCORE_SHORT : KW_SCORE_GROUPED;
    return kw_score_format(score,
                           is_japanese(s)
                               ? &(kw_score_format_desc){.style = KW_SCORE_JAPANESE, .precision = 3}
                               : &(kw_score_format_desc){.style = english, .precision = 9},
                           out);
}

const char *key_name(const shell *s, uint32_t action) {
    kw_controls *controls = kw_app_controls(s->app);
    const char *binding = kw_controls_binding(controls, 0, action, 0);
    return binding ? kw_controls_label(controls, binding) : "-";
}

void draw_label(const shell *s, kw_draw *draw, const char *text, label style) {
    kw_text_desc desc = {.pos = style.pos,
                         .color = kw_rgb(style.color),
                         .align = style.align,
                         .outline = 1,
                         .outline_color = kw_rgb(NIGHT),
                         .fade = style.fade};
    if (is_japanese(s)) {
        desc.font = style.large ? s->large_font : s->small_font;
        desc.pos.y -= style.large ? 0 : 1;
    } else if (style.large) {
        desc.scale = 2;
    }
    kw_draw_text(draw, text, &desc);
}

void draw_panel(const shell *s, kw_draw *draw, kw_rect area, phrase heading) {
    kw_draw_gradient(draw, area, kw_rgba(0x1D1A48, 235), kw_rgba(NIGHT, 235));
    kw_draw_gradient(draw, (kw_rect){area.x, area.y, area.w, 32}, kw_rgb(0x4A2683),
                     kw_rgb(0x25154A));
    kw_draw_rect_outline(draw, area, 1, kw_rgb(0x7C44BD));
    draw_label(s, draw, say(s, heading),
               (label){{MIDDLE, area.y + 7}, YELLOW, KW_ALIGN_CENTER, true, 0});
}

void draw_cursor(const shell *s, kw_draw *draw, kw_rect row) {
    const kw_vec2 pos = {row.x + 16, row.y + row.h / 2 + 1.5f * kw_sin(s->age * 0.12f)};
    kw_draw_gradient(draw, row, kw_rgba(0x35C47A, 40), kw_rgba(0x35C47A, 110));
    kw_draw_sprite(draw, "saucer-icon.png", &(kw_sprite_desc){.pos = pos});
}

void draw_menu(const shell *s, kw_draw *draw, const phrase *items, int32_t count, float top) {
    draw_cursor(s, draw,
                (kw_rect){MIDDLE - 110, top + s->cursor * ROW_HEIGHT - 2, 220, ROW_HEIGHT - 2});
    for (int32_t i = 0; i < count; i++) {
        draw_label(s, draw, say(s, items[i]),
                   (label){{MIDDLE, top + i * ROW_HEIGHT},
                           i == s->cursor ? WHITE : GREY,
                           KW_ALIGN_CENTER,
                           true,
                           0});
    }
}

void draw_meter(kw_draw *draw, kw_rect area, float share, uint32_t color) {
    const kw_rect filled = {area.x, area.y, kw_round(area.w * kw_clamp(share, 0, 1)), area.h};
    kw_draw_rect(draw, (kw_rect){area.x - 1, area.y - 1, area.w + 2, area.h + 2}, kw_rgb(NIGHT));
    kw_draw_rect(draw, area, kw_rgb(SLATE));
    kw_draw_rect(draw, filled, kw_rgb(color));
    kw_draw_gradient(draw, filled, kw_rgba(WHITE, 90), kw_rgba(NIGHT, 70));
}

void draw_hint(const shell *s, kw_draw *draw, phrase hint) {
    kw_draw_rect(draw, (kw_rect){0, SCREEN_HEIGHT - 18, SCREEN_WIDTH, 18}, kw_rgba(NIGHT, 220));
    draw_label(s, draw, say(s, hint),
               (label){{MIDDLE, SCREEN_HEIGHT - 14}, GREY, KW_ALIGN_CENTER, false, 0});
}

bool pressed(const shell *s, uint32_t buttons) {
    const bool is_pressed = kw_controls_pressed(kw_app_controls(s->app), 0, buttons);
    if (is_pressed) {
        kw_audio_play(kw_app_audio(s->app), "confirm.wav", NULL);
    }
    return is_pressed;
}

int32_t nudge(const shell *s, uint32_t less, uint32_t more) {
    const kw_controls *controls = kw_app_controls(s->app);
    const int32_t step =
        kw_controls_repeated(controls, 0, more) - kw_controls_repeated(controls, 0, less);
    if (step != 0) {
        kw_audio_play(kw_app_audio(s->app), "cursor.wav", NULL);
    }
    return step;
}

void move_cursor(shell *s, int32_t count) {
    s->cursor = (s->cursor + nudge(s, KW_UP, KW_DOWN) + count) % count;
}
