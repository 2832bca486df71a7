// Running a match in an app: its inputs, cues and recordings, and its end.
#include "app/app.h"

#include <kowaza/online.h>

#include <inttypes.h>
#include <stdio.h>

#define IDLE_SLEEP 0.001 // seconds, when there is no pacer and nothing has arrived

// Seconds. Nobody waits for a headless run, whose spectators may be far behind.
enum { FAREWELL_WITH_WINDOW = 2, FAREWELL_HEADLESS = 30 };

enum { FILE_NAME_SIZE = 96 };

static void start_round(void *context, uint64_t seed, const void *start_data) {
    kw_app *app = context;
    app->online.has_begun = true;
    kwi_play_start_over(app, seed, start_data);
}

static kw_input next_input(void *context, int32_t player) {
    return kwi_play_take_own_input(context, player);
}

// This machine's player holds the first pad, whichever seat they have.
static void play_cue(void *context, const kw_cue *cue) {
    kw_app *app = context;
    if (cue->type != KW_CUE_RUMBLE) {
        kwi_cues_play(app, cue);
    } else if (cue->code == kwi_match_info(app->online.match)->player) {
        kw_cue own = *cue;
        own.code = 0;
        kwi_cues_play(app, &own);
    }
}

static void report_news(void *context, const kw_error *news) {
    kw_app *app = context;
    app->online.news_at = kw_time_now();
    kwi_app_report(app, news);
}

static void leave(kw_app *app) {
    if (kwi_online_is_active(app)) {
        app->online.has_left = true;
        kwi_match_leave(app->online.match);
        kwi_watch_accept(app);
    }
}

static void note_final_inputs(void *context, const kw_input *inputs) {
    kw_app *app = context;
    kwi_recorder_note_inputs(&app->play.flag_recorder, inputs);
    kwi_recorder_note_inputs(&app->play.game_recorder, inputs);
}

static void note_confirmed_frame(void *context) {
    kw_app *app = context;
    if (kw_frame(app->world) > 0) {
        kwi_recorder_note_step(&app->play.flag_recorder);
        kwi_recorder_note_step(&app->play.game_recorder);
    } else if (app->options.record) {
        kwi_play_start_flag_recorder(app);
    }
    kwi_watch_accept(app);
    kwi_cues_keep_signals(app);
    app->online.is_in_signal = true;
    kwi_cues_send_signals(app);
    app->online.is_in_signal = false;
    kwi_watch_check(app, "the `signal` hook");
    if (app->quitting) {
        leave(app); // at once, so that all who quit on a signal end on its frame
    }
}

kwi_match_hooks kwi_online_hooks(kw_app *app) {
    return (kwi_match_hooks){.simulation = {.context = app,
                                            .confirming = note_final_inputs,
                                            .confirmed = note_confirmed_frame,
                                            .play = play_cue},
                             .start = start_round,
                             .input = next_input,
                             .report = report_news};
}

bool kwi_online_is_active(const kw_app *app) {
    return app->online.match && kwi_match_info(app->online.match)->state != KW_MATCH_OVER;
}

bool kwi_online_allows(const kw_app *app, const char *deed, kw_error *error) {
    return !kwi_online_is_active(app) ||
           kw_error_set(error, KW_ERROR_INVALID, "cannot %s during an online match", deed);
}

void kwi_online_go_back(kw_app *app) {
    if (kwi_online_is_active(app)) {
        kwi_match_go_back(app->online.match);
        kwi_watch_accept(app);
    }
}

// Several peers may share a folder, and an earlier match may have failed on the same frame.
static bool choose_replay_path(const kw_app *app, uint32_t frame, char path[KW_PATH_SIZE],
                               kw_error *error) {
    const int32_t player = kwi_match_info(app->online.match)->player;
    kw_path_info info;
    for (int32_t copy = 1;; copy++) {
        char name[FILE_NAME_SIZE];
        snprintf(name, sizeof name, "desync-frame%" PRIu32 "-player%" PRId32 "-%" PRId32 ".kwr",
                 frame, player + 1, copy);
        if (!kw_path_join(app->online.replay_folder, name, path, error) ||
            !kw_path_get_info(path, &info, error)) {
            return false;
        }
        if (info.type == KW_PATH_MISSING) {
            return true;
        }
    }
}

static void keep_replay(kw_app *app, const kw_replay *replay, uint32_t frame, kw_error *end) {
    const kw_error cause = *end;
    char path[KW_PATH_SIZE];
    kw_error error = {KW_ERROR_MEMORY, "out of memory"};
    kw_buffer bytes = {.allocator = app->allocator};
    if (kw_replay_write(replay, NULL, &bytes) && choose_replay_path(app, frame, path, &error) &&
        kw_file_write(path, bytes.data, bytes.size, &error)) {
        kw_error_set(end, cause.code, "%s; its replay is %s", cause.message, path);
    } else {
        kw_error_set(end, cause.code, "%s; its replay is lost: %s", cause.message, error.message);
    }
    kw_buffer_free(&bytes);
}

static void end_program(kw_app *app, bool is_cut_short) {
    const kwi_options *options = &app->options;
    const bool misses_frames = is_cut_short && options->frames >= 0 && !options->has_default_frames;
    if (app->online.end.code != KW_OK || misses_frames) {
        app->online.has_failed = true;
        kwi_app_fail(app, &app->online.end);
    } else if (is_cut_short) {
        kwi_app_report(app, &app->online.end);
    }
    kw_app_quit(app, 0);
}

// A match that ended in good order may yet fail, when its last hashes are compared.
static void tell_end(kw_app *app) {
    kwi_online *online = &app->online;
    const kw_match_info *info = kwi_match_info(online->match);
    if (info->state != KW_MATCH_OVER ||
        (online->end_is_told && online->end.code == info->news.code)) {
        return;
    }
    online->end_is_told = true;
    online->end = info->news;
    uint32_t frame = 0;
    const kw_replay *replay = kwi_match_out_of_step(online->match, &frame);
    if (replay) {
        keep_replay(app, replay, frame, &online->end);
    }
    const bool is_cut_short = !online->has_left && !kwi_match_reached_limit(online->match);
    if (online->from_flags) {
        end_program(app, is_cut_short);
    } else if (is_cut_short || online->end.code != KW_OK) {
        kwi_app_report(app, &online->end);
    }
}

static bool update_match(kw_app *app) {
    const double now = kw_time_now();
    const bool stepped = kwi_match_update(app->online.match, now - app->online.updated_at);
    app->online.updated_at = now;
    tell_end(app);
    return stepped;
}

void kwi_online_update(kw_app *app) {
    if (!app->online.match) {
        return;
    }
    const bool stepped = update_match(app);
    if (!app->online.has_world) {
        return;
    }
    kwi_watch_accept(app);
    app->play.stepped = stepped;
    if (stepped) {
        app->online.stepped_at = app->online.updated_at;
        kwi_cues_follow_music(app);
    }
    if (app->window) {
        app->pacer.next_step += kwi_match_stretch(app->online.match) / KWI_STEP_RATE;
    } else if (!stepped && kwi_online_is_active(app)) {
        kw_time_sleep(IDLE_SLEEP);
    }
}

void kwi_online_finish(kw_app *app) {
    if (!app->online.match) {
        return;
    }
    leave(app);
    const double deadline =
        kw_time_now() + (app->window ? FAREWELL_WITH_WINDOW : FAREWELL_HEADLESS);
    while (!kwi_match_is_closed(app->online.match) && kw_time_now() < deadline) {
        update_match(app);
        kw_time_sleep(IDLE_SLEEP);
    }
    kwi_match_close(app->online.match);
}

bool kwi_online_has_failed_the_run(const kw_app *app) {
    return app->online.from_flags && (app->online.has_failed || !app->online.has_begun);
}

void kw_app_leave(kw_app *app) {
    if (kwi_online_is_active(app)) {
        app->online.from_flags = false; // the game has taken matters into its own hands
        leave(app);
    }
}

kw_match_info kw_app_get_match(const kw_app *app) {
    const kwi_online *online = &app->online;
    if (!online->match) {
        return (kw_match_info){.state = KW_MATCH_NONE};
    }
    kw_match_info info = *kwi_match_info(online->match);
    info.port = online->port;
    if (online->end_is_told) {
        info.news = online->end;
    }
    return info;
}
