// The options, and the screen on which actions are bound to keys and buttons.
#include "shell.h"

#include <stdio.h>

enum { MUSIC, EFFECTS, LANGUAGE, FULLSCREEN, CONTROLS, DONE, OPTION_COUNT };
enum { LEFT = MIDDLE - 190, WIDTH = 380, NAME_X = LEFT + 42, VALUE_X = MIDDLE + 30 };

static const struct {
    uint32_t button;
    phrase name;
} actions[] = {
    {KW_UP, {{"UP", "上"}}},          {KW_DOWN, {{"DOWN", "下"}}},
    {KW_LEFT, {{"LEFT", "左"}}},      {KW_RIGHT, {{"RIGHT", "右"}}},
    {SHOOT, {{"SHOOT", "ショット"}}}, {BEAM, {{"BEAM", "ビーム"}}},
    {BOMB, {{"BOMB", "ボム"}}},       {SLOW, {{"SLOW", "低速"}}},
    {PAUSE, {{"PAUSE", "一時停止"}}},
};

enum { RESET = KW_COUNT(actions), LEAVE, CONTROL_ROWS };

static const phrase back = {{"BACK", "もどる"}};

static void change_volume(shell *s, int32_t *volume, int32_t step) {
    *volume = kw_round(kw_clamp(*volume + step, 0, MAX_VOLUME));
    apply_volumes(s);
}

static void change_language(shell *s) {
    if (has_japanese(s)) {
        s->profile.language = s->profile.language == ENGLISH ? JAPANESE : ENGLISH;
    } else {
        notify(s, "No Japanese font is installed, so the game stays in English.");
    }
}

static void update_options(shell *s) {
    move_cursor(s, OPTION_COUNT);
    const int32_t step = nudge(s, KW_LEFT, KW_RIGHT);
    const bool confirmed = pressed(s, CONFIRM);
    s->profile.fullscreen = kw_app_get_info(s->app).fullscreen; // F11 changes it too
    if (pressed(s, BACK) || (confirmed && s->cursor == DONE)) {
        save_profile(s);
        show(s, s->options_opener, 0);
    } else if (s->cursor == MUSIC || s->cursor == EFFECTS) {
        change_volume(s, s->cursor == MUSIC ? &s->profile.music_volume : &s->profile.effects_volume,
                      step);
    } else if (s->cursor == LANGUAGE && (step || confirmed)) {
        change_language(s);
    } else if (s->cursor == FULLSCREEN && (step || confirmed)) {
        kw_app_set_fullscreen(s->app, !s->profile.fullscreen);
    } else if (s->cursor == CONTROLS && confirmed) {
        show(s, &controls_screen, 0);
    }
}

// Returns the y of the first row.
static float draw_list(const shell *s, kw_draw *draw, phrase heading, int32_t rows) {
    const float height = rows * ROW_HEIGHT + 48;
    const float top = kw_round((SCREEN_HEIGHT - 18 - height) / 2);
    if (s->options_opener == &pause_screen) {
        draw_hud(s, draw);
    } else {
        draw_title_scene(s, draw);
    }
    kw_draw_fade(draw, kw_rgb(NIGHT), 0.5f);
    draw_panel(s, draw, (kw_rect){LEFT, top, WIDTH, height}, heading);
    draw_cursor(s, draw,
                (kw_rect){LEFT + 6, top + 40 + s->cursor * ROW_HEIGHT, WIDTH - 12, ROW_HEIGHT - 2});
    return top + 42;
}

static void draw_row(const shell *s, kw_draw *draw, float top, int32_t row, phrase name) {
    draw_label(s, draw, say(s, name),
               (label){.pos = {NAME_X, top + row * ROW_HEIGHT},
                       .color = row == s->cursor ? WHITE : GREY,
                       .large = true});
}

static void draw_options(const shell *s, kw_draw *draw) {
    const phrase names[OPTION_COUNT] = {
        {{"MUSIC", "音楽"}},        {{"EFFECTS", "効果音"}},    {{"LANGUAGE", "言語"}},
        {{"FULLSCREEN", "全画面"}}, {{"CONTROLS", "キー設定"}}, back,
    };
    const phrase values[] = {
        [LANGUAGE] = {{"ENGLISH", "日本語"}},
        [FULLSCREEN] = s->profile.fullscreen ? (phrase){{"ON", "オン"}} : (phrase){{"OFF", "オフ"}},
    };
    const int32_t volumes[] = {
        [MUSIC] = s->profile.music_volume, [EFFECTS] = s->profile.effects_volume};
    const float top = draw_list(s, draw, (phrase){{"OPTIONS", "設定"}}, OPTION_COUNT);
    for (int32_t row = 0; row < OPTION_COUNT; row++) {
        const float y = top + row * ROW_HEIGHT;
        draw_row(s, draw, top, row, names[row]);
        if (row <= EFFECTS) {
            draw_meter(draw, (kw_rect){VALUE_X, y + 5, 130, 8}, (float)volumes[row] / MAX_VOLUME,
                       GREEN);
        } else if (row <= FULLSCREEN) {
            draw_label(s, draw, say(s, values[row]),
                       (label){.pos = {VALUE_X, y}, .color = GREEN, .large = true});
        }
    }
    draw_hint(s, draw,
              (phrase){{"Up, Down: choose    Left, Right: change    Escape: back",
                        "上下: 選ぶ　　左右: 変える　　Escape: もどる"}});
}

static void remember_controls(shell *s) {
    kw_buffer text = {0};
    kw_controls_save(kw_app_controls(s->app), &text);
    if (!text.failed) {
        snprintf(s->profile.controls, sizeof s->profile.controls, "%s", (const char *)text.data);
    }
    kw_buffer_free(&text);
}

static void update_controls(shell *s) {
    kw_controls *controls = kw_app_controls(s->app);
    remember_controls(s);
    move_cursor(s, CONTROL_ROWS);
    const bool confirmed = pressed(s, CONFIRM);
    if (pressed(s, BACK) || (confirmed && s->cursor == LEAVE)) {
        show(s, &options_screen, CONTROLS);
    } else if (confirmed && s->cursor == RESET) {
        kw_controls_reset(controls);
    } else if (confirmed) {
        kw_controls_rebind(controls, 0, actions[s->cursor].button);
    }
}

static void draw_bindings(const shell *s, kw_draw *draw, uint32_t button, kw_vec2 pos) {
    kw_controls *controls = kw_app_controls(s->app);
    char line[KW_MAX_BINDINGS * 40] = "";
    int length = 0;
    const char *binding = NULL;
    for (int32_t i = 0; (binding = kw_controls_binding(controls, 0, button, i)); i++) {
        length += snprintf(line + length, sizeof line - length, "%s%.32s", i > 0 ? ", " : "",
                           kw_controls_label(controls, binding));
    }
    draw_label(s, draw, line, (label){.pos = pos, .color = GREEN});
}

static void draw_controls(const shell *s, kw_draw *draw) {
    const bool is_waiting = kw_controls_is_rebinding(kw_app_controls(s->app));
    const float top = draw_list(s, draw, (phrase){{"CONTROLS", "キー設定"}}, CONTROL_ROWS);
    for (int32_t row = 0; row < RESET; row++) {
        const kw_vec2 pos = {MIDDLE - 50, top + row * ROW_HEIGHT + 4};
        draw_row(s, draw, top, row, actions[row].name);
        if (is_waiting && row == s->cursor) {
            draw_label(
                s, draw,
                say(s, (phrase){{"Press a key or a button", "キーかボタンを押してください"}}),
                (label){.pos = pos, .color = YELLOW});
        } else {
            draw_bindings(s, draw, actions[row].button, pos);
        }
    }
    draw_row(s, draw, top, RESET, (phrase){{"RESET ALL", "初期設定にもどす"}});
    draw_row(s, draw, top, LEAVE, back);
    draw_hint(s, draw,
              (phrase){{"Choose an action, then press its new key    Escape: back",
                        "操作を選び、新しいキーを押す　　Escape: もどる"}});
}

const screen options_screen = {"options", false, update_options, draw_options};
const screen controls_screen = {"controls", false, update_controls, draw_controls};
