// The app's hooks, which hand each frame to the screen that is showing.
#include "shell.h"

#include <stdio.h>
#include <string.h>

enum { NOTICE_FRAMES = 6 * SECOND, LOG_PERIOD = 2 };

const game_state *game_of(const shell *s) {
    return kw_globals_const(kw_app_world(s->app));
}

bool has_japanese(const shell *s) {
    return s->small_font.bits && s->large_font.bits;
}

void show(shell *s, const screen *next, int32_t cursor) {
    s->screen = next;
    s->cursor = cursor;
    s->age = 0;
    kw_app_hold(s->app, !next->runs_world);
    if (next == &title_screen || next == &name_screen) {
        kw_music_set(kw_app_audio(s->app), "title.ogg", &(kw_music_desc){.fade = 0.3f});
    }
}

void notify(shell *s, const char *message) {
    snprintf(s->notice, sizeof s->notice, "%s", message);
    s->notice_frames = NOTICE_FRAMES;
}

void complain(shell *s, const kw_error *problem) {
    fprintf(stderr, "saucer: %s\n", problem->message);
    notify(s, problem->message);
}

static bool choose_language(shell *s, kw_error *error) {
    const char *wanted = s->flags.language;
    if (wanted && strcmp(wanted, "en") != 0 && strcmp(wanted, "ja") != 0) {
        return kw_error_set(error, KW_ERROR_INVALID, "--language is en or ja, not '%s'", wanted);
    }
    if (wanted) {
        s->profile.language = strcmp(wanted, "ja") == 0 ? JAPANESE : ENGLISH;
    }
    kw_draw *draw = kw_app_draw(s->app);
    kw_error problem;
    s->small_font = kw_font_load(draw, &(kw_font_desc){.size = 12}, &problem);
    s->large_font = kw_font_load(draw, &(kw_font_desc){.size = 18}, &problem);
    if (s->profile.language == JAPANESE && !has_japanese(s)) {
        kw_error_prefix(&problem, "staying in English");
        complain(s, &problem);
    }
    return true;
}

static bool choose_screen(shell *s, kw_error *error) {
    static const screen *const named[] = {&title_screen, &options_screen, &controls_screen,
                                          &scores_screen};
    if (!s->flags.screen) {
        const kw_app_info info = kw_app_get_info(s->app);
        const kw_playback playback = kw_app_get_playback(s->app);
        if (info.headless || playback.replaying || playback.demo) {
            show(s, &demo_screen, 0);
        } else { // --take-over and --skip-to hand over in the middle of play
            show(s, info.unattended ? &play_screen : &title_screen, 0);
        }
        return true;
    }
    for (size_t i = 0; i < KW_COUNT(named); i++) {
        if (strcmp(s->flags.screen, named[i]->name) == 0) {
            show(s, named[i], 0);
            return true;
        }
    }
    return kw_error_set(error, KW_ERROR_INVALID,
                        "--screen is title, options, controls or scores, not '%s'",
                        s->flags.screen);
}

// The sheets that are drawn by name. Those of kinds are cut as their kinds say.
static bool define_sheets(kw_draw *draw, kw_error *error) {
    return kw_sheet_define(draw, "beam.png", &(kw_sheet_desc){.grid = {.columns = 6}}, error) &&
           kw_sheet_define(draw, "saucer-large.png", &(kw_sheet_desc){.grid = {.columns = 8}},
                           error) &&
           kw_sheet_define(draw, "cow-large.png", &(kw_sheet_desc){.grid = {.columns = 4}}, error);
}

bool shell_setup(kw_app *app, kw_error *error) {
    shell *s = kw_app_user(app);
    s->app = app;
    s->options_opener = &title_screen;
    load_profile(s);
    s->run = (run_options){.hi_score = s->profile.records[0].score,
                           .first_stage = s->flags.stage - 1,
                           .bosses_only = s->flags.bosses,
                           .stage_frames = s->flags.stage_frames};
    return data_load(&s->data, kw_app_vfs(app), error) && define_sheets(kw_app_draw(app), error) &&
           choose_language(s, error) && choose_screen(s, error);
}

// One line on where things stand, for tests and scripts.
static void print_log(const shell *s) {
    static const char *const modes[] = {"opening",     "flying",    "warning",  "boss",
                                        "stage-clear", "all-clear", "game-over"};
    const kw_world *world = kw_app_world(s->app);
    const game_state *game = game_of(s);
    const kw_task *ship = kw_task_get_const(world, game->ship);
    char score[KW_SCORE_TEXT_SIZE];
    char chain[KW_SCORE_TEXT_SIZE];
    printf("screen=%s cursor=%d music=%d rebinding=%d notice=%d name=%s ", s->screen->name,
           s->cursor, s->profile.music_volume, kw_controls_is_rebinding(kw_app_controls(s->app)),
           s->notice_frames > 0, s->pending.name);
    printf("frame=%u mode=%s stage=%d stages=%d x=%d y=%d lives=%d bombs=%d "
           "catches=%d grazes=%d chain=%s score=%s\n",
           kw_frame(world), modes[game->mode], game->stage + 1, game->stages_begun,
           kw_round(ship->pos.x), kw_round(ship->pos.y), game->lives, game->bombs, game->catches,
           game->grazes, kw_score_format(game->chain, NULL, chain),
           kw_score_format(game->score, NULL, score));
    fflush(stdout);
}

void shell_update(kw_app *app) {
    shell *s = kw_app_user(app);
    const kw_app_info info = kw_app_get_info(app);
    kw_error error;
    if (info.frames == 1 && s->flags.watch && !watch_file(s, s->flags.watch, &error)) {
        complain(s, &error);
        kw_app_quit(app, 1);
    }
    s->age++;
    s->notice_frames -= s->notice_frames > 0;
    s->screen->update(s);
    if (s->flags.log && !info.headless && info.frames % LOG_PERIOD == 0) {
        print_log(s);
    }
}

void shell_draw(kw_app *app, kw_draw *draw) {
    const shell *s = kw_app_user(app);
    s->screen->draw(s, draw);
    if (s->notice_frames > 0) {
        const kw_text_desc text = {.pos = {MIDDLE, 4},
                                   .align = KW_ALIGN_CENTER,
                                   .font = s->small_font,
                                   .wrap = SCREEN_WIDTH - 16};
        const float height = kw_text_measure(draw, s->notice, &text).h + 8;
        kw_draw_rect(draw, (kw_rect){0, 0, SCREEN_WIDTH, height}, kw_rgb(0x851D3B));
        kw_draw_text(draw, s->notice, &text);
    }
}

void shell_signal(kw_app *app, const kw_cue *cue) {
    shell *s = kw_app_user(app);
    if (cue->code != RUN_ENDED) {
        return;
    }
    if (s->flags.once) {
        kw_app_quit(app, 0);
    } else if (s->screen == &play_screen) {
        end_game(s);
    }
}

void shell_shutdown(kw_app *app) {
    shell *s = kw_app_user(app);
    // Closing the window loses nothing. A score is kept under the name that was entered last.
    const bool in_options = s->screen == &options_screen || s->screen == &controls_screen;
    const bool in_game = s->screen == &play_screen || s->screen == &pause_screen ||
                         (in_options && s->options_opener == &pause_screen);
    if (s->screen == &name_screen || (in_game && close_game(s))) {
        keep_record(s, &s->pending);
    } else if (in_options) {
        save_profile(s);
    }
    if (s->flags.log && kw_frame(kw_app_world(app)) > 0) {
        print_log(s);
    }
}
