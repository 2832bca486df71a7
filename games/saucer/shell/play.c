// The screens of a game in progress: playing, pausing, and watching the demo's pilot.
#include "shell.h"

#include <string.h>

enum { RESUME, OPTIONS, GIVE_UP, ITEM_COUNT };

void begin_game(shell *s) {
    char path[KW_PATH_SIZE];
    kw_error error;
    s->notice_frames = 0; // it would cover the score
    s->run.hi_score = s->profile.records[0].score;
    kw_app_set_demo(s->app, false);
    kw_app_restart(s->app, kw_app_next_seed(s->app), &s->run);
    if (!replay_path(s, NULL, path, &error) || !kw_app_record(s->app, path, &error)) {
        complain(s, &error);
    }
    show(s, &play_screen, 0);
}

// A game sets no hi-score when it was cut down by the flags, or played with help.
static bool is_practice(const shell *s) {
    const kw_playback playback = kw_app_get_playback(s->app);
    const bool is_cut_down =
        s->run.first_stage > 0 || s->run.bosses_only || s->run.stage_frames > 0;
    return is_cut_down || playback.assisted || playback.demo;
}

static bool ranks(const shell *s) {
    return profile_rank(&s->profile, s->pending.score) < MAX_RECORDS;
}

bool close_game(shell *s) {
    const game_state *game = game_of(s);
    kw_error error;
    if (!kw_app_stop_recording(s->app, &error)) {
        complain(s, &error);
    }
    s->pending = (record){.score = game->score,
                          .stage = game->stage + 1,
                          .cleared = game->mode == MODE_ALL_CLEAR,
                          .seed = kw_seed(kw_app_world(s->app))};
    memcpy(s->pending.name, s->profile.name, sizeof s->pending.name);
    return ranks(s) && !is_practice(s);
}

void end_game(shell *s) {
    const bool is_record = close_game(s);
    if (ranks(s) && !is_record) {
        notify(s, say(s, (phrase){{"That was practice, so it sets no hi-score.",
                                   "練習プレイのため、ハイスコアには残りません。"}}));
    }
    show(s, is_record ? &name_screen : &title_screen, 0);
}

static void update_play(shell *s) {
    if (pressed(s, PAUSE | ESCAPE) || !kw_app_get_info(s->app).focused) {
        show(s, &pause_screen, RESUME);
    }
}

// The bomb's button does not resume, as it would go off in the world too.
static void update_pause(shell *s) {
    move_cursor(s, ITEM_COUNT);
    const bool confirmed = pressed(s, CONFIRM);
    if (pressed(s, ESCAPE) || (confirmed && s->cursor == RESUME)) {
        show(s, &play_screen, 0);
    } else if (confirmed && s->cursor == OPTIONS) {
        s->options_opener = &pause_screen;
        show(s, &options_screen, 0);
    } else if (confirmed) {
        end_game(s);
    }
}

static void draw_pause(const shell *s, kw_draw *draw) {
    static const phrase items[ITEM_COUNT] = {
        {{"RESUME", "つづける"}}, {{"OPTIONS", "設定"}}, {{"GIVE UP", "あきらめる"}}};
    draw_hud(s, draw);
    kw_draw_fade(draw, kw_rgb(NIGHT), 0.5f);
    draw_panel(s, draw, (kw_rect){MIDDLE - 120, 116, 240, 122}, (phrase){{"PAUSED", "一時停止"}});
    draw_menu(s, draw, items, ITEM_COUNT, 160);
}

static void update_attract(shell *s) {
    if (kw_controls_any_pressed(kw_app_controls(s->app)) || s->age > 40 * SECOND) {
        show(s, &title_screen, 0);
    }
}

static void draw_attract(const shell *s, kw_draw *draw) {
    draw_hud(s, draw);
    draw_hint(s, draw, (phrase){{"DEMO    Press any key", "デモ　　何かキーを押してください"}});
}

// For --headless, --demo and --replay, which have no menus.
static void update_demo(shell *s) {
    if (pressed(s, ESCAPE)) {
        kw_app_quit(s->app, 0);
    }
}

const screen play_screen = {"play", true, update_play, draw_hud};
const screen pause_screen = {"pause", false, update_pause, draw_pause};
const screen attract_screen = {"attract", true, update_attract, draw_attract};
const screen demo_screen = {"demo", true, update_demo, draw_hud};
