// Starting over, recording, replaying and seeking.
#include "app/app.h"

#include <kowaza/snapshot.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MAX_SPEED 64.0f
#define MAX_REPLAY_BYTES (UINT64_C(1) << 30)

static void need_world(const kw_app *app) {
    KW_ASSERT(app->world, "this app has no world: its descriptor has no `define`");
}

static void need_started_world(const kw_app *app) {
    need_world(app);
    KW_ASSERT(app->play.started, "the world has not started yet: call this from `update`");
    KW_ASSERT(!app->picture.begun || app->picture.game_draws, "drawing must not steer the world");
}

void kwi_play_reset_history(kw_app *app) {
    kwi_play *play = &app->play;
    const bool overlay_can_rewind = app->window && (!app->desc.no_overlay || app->options.debug);
    kw_rewind_destroy(play->history);
    play->history = NULL;
    if (play->replay || app->online.has_world || !(app->desc.rewind || overlay_can_rewind)) {
        return;
    }
    kw_error error;
    const kw_rewind_desc desc = {.budget = app->desc.rewind_budget, .allocator = app->allocator};
    play->history = kw_rewind_create(app->world, &desc, &error);
    if (!play->history) {
        kwi_app_report(app, &error);
    }
}

static void finish_recordings(kw_app *app) {
    kw_error error;
    if (!kwi_recorder_finish(&app->play.flag_recorder, &error)) {
        kwi_app_report(app, &error);
        app->status = KWI_EXIT_FAILURE;
    }
    if (!kwi_recorder_finish(&app->play.game_recorder, &error)) {
        kwi_app_report(app, &error);
    }
}

// The world has just been put somewhere new. `replay` is NULL for live play.
void kwi_play_begin_run(kw_app *app, kw_replay *replay) {
    kwi_play *play = &app->play;
    kw_replay_destroy(play->replay);
    play->replay = replay;
    kwi_take_over_end(app);
    kwi_reload_forget_run(app);
    app->online.has_world = kwi_online_is_active(app);
    play->out_of_step = false;
    play->owed_steps = 0;
    play->stepped = false;
    memset(play->gathered, 0, sizeof play->gathered);
    kwi_play_withhold_presses(app);
    kwi_watch_accept(app);
    app->cues.music_is_off_beat = true;
    kwi_play_reset_history(app);
}

bool kwi_play_start(kw_app *app, kw_error *error) {
    kw_asset_release(app->assets, app->mask_image.asset);
    app->mask_image = (kw_image){{0}};
    if (!kw_world_start(app->world, app->options.seed, app->desc.start_data, error)) {
        return false;
    }
    app->play.started = true;
    kwi_play_begin_run(app, NULL);
    if (app->options.host || app->options.join) {
        return kwi_online_open_from_flags(app, error);
    }
    if (app->reload.resume_path[0]) {
        kwi_reload_resume(app);
        return true;
    }
    if (app->options.take_over) {
        return kwi_take_over_begin(app, app->options.take_over, error);
    }
    return !app->options.replay || kw_app_play_replay(app, app->options.replay, error);
}

void kwi_play_close(kw_app *app) {
    kwi_match_destroy(app->online.match);
    finish_recordings(app);
    kw_rewind_destroy(app->play.history);
    kw_replay_destroy(app->play.replay);
    kwi_take_over_end(app);
    kw_buffer_free(&app->play.scratch);
}

kw_playback kw_app_get_playback(const kw_app *app) {
    need_world(app);
    const kwi_play *play = &app->play;
    kw_playback playback = {.held = play->held,
                            .speed = play->speed,
                            .demo = play->demo && app->desc.demo && !play->replay,
                            .recording = play->game_recorder.replay != NULL,
                            .replaying = play->replay || (!play->started && app->options.replay),
                            .out_of_step = play->out_of_step,
                            .assisted = play->assisted,
                            .frame = play->started ? kw_frame(app->world) : 0};
    playback.first_frame = playback.frame;
    playback.last_frame = playback.frame;
    if (play->replay) {
        const kw_replay_info info = kw_replay_get_info(play->replay);
        playback.first_frame = info.first_frame;
        playback.last_frame = info.last_frame;
        playback.finished = play->out_of_step || playback.frame >= info.last_frame;
    } else if (play->history && app->desc.rewind) {
        const kw_rewind_info info = kw_rewind_get_info(play->history);
        playback.first_frame = info.first_frame;
        playback.last_frame = info.last_frame;
    }
    return playback;
}

void kw_app_hold(kw_app *app, bool held) {
    need_world(app);
    if (app->play.held && !held) {
        kwi_play_withhold_presses(app);
    }
    app->cues.menu_had_music |= held;
    app->play.held = held;
}

void kw_app_set_speed(kw_app *app, float speed) {
    need_world(app);
    app->play.speed = kw_clamp(speed, 0, MAX_SPEED);
}

void kw_app_set_demo(kw_app *app, bool demo) {
    need_world(app);
    app->play.demo = demo || app->options.headless || app->options.demo;
}

uint64_t kw_app_next_seed(kw_app *app) {
    return kw_random_bits(&app->play.seeds);
}

void kwi_play_start_over(kw_app *app, uint64_t seed, const void *start_data) {
    finish_recordings(app);
    kw_world_start(app->world, seed, start_data, NULL);
    app->play.speed = 1;
    app->play.assisted = false;
    kwi_play_begin_run(app, NULL);
}

void kw_app_restart(kw_app *app, uint64_t seed, const void *start_data) {
    need_started_world(app);
    if (kwi_online_is_active(app)) {
        kwi_match_ask_restart(app->online.match, seed, start_data);
    } else {
        kwi_play_start_over(app, seed, start_data);
    }
}

// Where the world is to go: the start of a replay, or else a snapshot.
typedef struct destination {
    kw_replay *replay;
    const void *snapshot;
    size_t size;
} destination;

static bool move_world(kw_app *app, destination to, kw_error *error) {
    return to.replay ? kw_replay_start(to.replay, app->world, error)
                     : kw_snapshot_restore(app->world, to.snapshot, to.size, error);
}

static bool try_move(kw_app *app, destination to, kw_error *error) {
    kw_buffer *before = &app->play.scratch;
    kw_buffer_clear(before);
    if (!kw_snapshot_append(app->world, before)) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    return move_world(app, to, error) &&
           kw_snapshot_restore(app->world, before->data, before->size, error);
}

// A recording must be finished before the world moves, but a move that is refused must not end it.
// So the move is tried first, and taken back.
static bool jump(kw_app *app, destination to, kw_error *error) {
    const bool is_recording = app->play.flag_recorder.replay || app->play.game_recorder.replay;
    if (is_recording && !try_move(app, to, error)) {
        return false;
    }
    finish_recordings(app);
    if (!move_world(app, to, error)) {
        return false;
    }
    app->play.speed = 1;
    kwi_play_begin_run(app, to.replay);
    return true;
}

bool kw_app_restore(kw_app *app, const void *snapshot, size_t size, kw_error *error) {
    need_started_world(app);
    return kwi_online_allows(app, "restore a snapshot", error) &&
           jump(app, (destination){.snapshot = snapshot, .size = size}, error);
}

bool kw_app_record(kw_app *app, const char *path, kw_error *error) {
    need_started_world(app);
    if (app->play.replay) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s: cannot record during a replay", path);
    }
    if (!kw_app_stop_recording(app, error) ||
        !kwi_recorder_start(&app->play.game_recorder, app->world, path, app->allocator, error)) {
        return false;
    }
    kwi_play_reset_history(app); // a rewind must not leave the recording
    return true;
}

bool kw_app_stop_recording(kw_app *app, kw_error *error) {
    need_started_world(app);
    kwi_online_go_back(app); // a recording ends, and the next begins, on a confirmed frame
    return kwi_recorder_finish(&app->play.game_recorder, error);
}

kw_replay *kwi_play_read_replay(kw_app *app, const char *path, kw_error *error) {
    kw_buffer bytes = {.allocator = app->allocator};
    kw_replay *replay = NULL;
    if (kw_file_read(path, MAX_REPLAY_BYTES, &bytes, error)) {
        const kw_replay_desc desc = {.seek_budget = app->desc.rewind_budget,
                                     .allocator = app->allocator};
        replay = kw_replay_read(bytes.data, bytes.size, &desc, error);
        if (!replay) {
            kw_error_prefix(error, "%s", path);
        }
    }
    kw_buffer_free(&bytes);
    return replay;
}

bool kw_app_play_replay(kw_app *app, const char *path, kw_error *error) {
    need_started_world(app);
    if (!kwi_online_allows(app, "play a replay", error)) {
        return false;
    }
    const bool is_being_recorded = strcmp(path, app->play.game_recorder.path) == 0;
    if (is_being_recorded && !kw_app_stop_recording(app, error)) {
        return false;
    }
    kw_replay *replay = kwi_play_read_replay(app, path, error);
    if (!replay) {
        return false;
    }
    if (!jump(app, (destination){.replay = replay}, error)) {
        kw_replay_destroy(replay);
        return kw_error_prefix(error, "%s", path);
    }
    const kw_replay_info info = kw_replay_get_info(replay);
    if (info.cut_short) {
        kw_error warning;
        kw_error_set(&warning, KW_ERROR_TRUNCATED,
                     "warning: %s was cut short, and plays up to frame %" PRIu32, path,
                     info.last_frame);
        kwi_app_report(app, &warning);
    }
    snprintf(app->play.replay_path, sizeof app->play.replay_path, "%s", path);
    app->play.held = false;
    return true;
}

bool kwi_play_seek(kw_app *app, uint32_t frame, kw_error *error) {
    kwi_play *play = &app->play;
    bool arrived = false;
    if (play->replay) {
        arrived = kw_replay_seek(play->replay, app->world, frame, error) ||
                  kw_error_prefix(error, "%s", play->replay_path);
        play->out_of_step = !arrived;
    } else if (play->history) {
        arrived = kw_rewind_seek(play->history, frame, error);
    } else {
        return kw_error_set(error, KW_ERROR_MEMORY, "there was no memory for a history to rewind");
    }
    play->stepped = false;
    kwi_watch_accept(app);
    app->cues.music_is_off_beat = true;
    if (!play->held) { // or else the music may be a menu's, and the next step puts it right
        kwi_cues_follow_music(app);
    }
    return arrived;
}

bool kw_app_seek(kw_app *app, uint32_t frame, kw_error *error) {
    need_started_world(app);
    if (app->online.has_world) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "cannot rewind or seek during an online match, or back into one");
    }
    if (!app->play.replay && !app->desc.rewind) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "to seek in live play, set `rewind` in the kw_app_desc");
    }
    return kwi_play_seek(app, frame, error);
}

bool kw_app_rewind(kw_app *app, uint32_t frames, kw_error *error) {
    need_started_world(app);
    const uint32_t frame = kw_frame(app->world);
    app->play.rewound = kw_app_seek(app, frame > frames ? frame - frames : 0, error);
    return app->play.rewound;
}
