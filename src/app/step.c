// Stepping the world in one frame: live, from the demo or from a replay.
#include "app/app.h"

#include <kowaza/snapshot.h>

#include <string.h>

#define SLOW_MOTION 0.25f

enum { OVERLAY_REWIND_FRAMES = 2 };

static kw_input device_input(const kw_app *app, int32_t player) {
    kw_input input = kw_controls_input(&app->controls, player);
    input.buttons = (input.buttons | app->play.gathered[player]) & ~app->play.withheld[player];
    if (player == 0 && app->window) { // the world's screen is its view
        input.pointer_x = (int16_t)(input.pointer_x - app->desc.view.x);
        input.pointer_y = (int16_t)(input.pointer_y - app->desc.view.y);
    }
    return input;
}

// The press that closes a menu must not also fire a bomb. Directions confirm nothing, so they pass.
void kwi_play_withhold_presses(kw_app *app) {
    const uint32_t directions = KW_LEFT | KW_RIGHT | KW_UP | KW_DOWN;
    for (int32_t i = 0; i < app->controls.player_count; i++) {
        const kwi_player *player = &app->controls.players[i];
        app->play.withheld[i] |= player->held & ~player->previous & ~directions;
    }
}

static void forget_released_presses(kw_app *app) {
    for (int32_t i = 0; i < app->controls.player_count; i++) {
        app->play.withheld[i] &= app->controls.players[i].held;
    }
}

bool kwi_play_start_flag_recorder(kw_app *app) {
    kw_error error;
    app->play.flag_has_recorded = true;
    if (!kwi_recorder_start(&app->play.flag_recorder, app->world, app->options.record,
                            app->allocator, &error)) {
        kwi_app_fail(app, &error);
        return false;
    }
    kwi_play_reset_history(app); // a rewind must not leave the recording
    return true;
}

bool kwi_play_is_attract_mode(const kw_app *app) {
    return kw_app_get_playback(app).demo && !app->options.headless && !app->options.demo &&
           !app->play.taken_over;
}

// --record begins with a run's first step, and passes over attract mode. So going back to a title
// screen does not replace the game that was just played.
static bool should_start_flag_recorder(const kw_app *app) {
    return app->options.record && !app->play.flag_recorder.replay && !kwi_play_is_attract_mode(app);
}

static void choose_inputs(kw_app *app, kw_input inputs[KW_MAX_PLAYERS]) {
    const kw_input *recorded = kwi_take_over_inputs(app);
    const bool is_demo = (app->play.demo || app->play.skipping) && app->desc.demo;
    for (int32_t player = 0; player < app->controls.player_count; player++) {
        if (recorded) {
            inputs[player] = recorded[player];
        } else if (is_demo) {
            inputs[player] = app->desc.demo(app->world, player);
        } else {
            inputs[player] = device_input(app, player);
        }
    }
}

static bool step_live(kw_app *app) {
    kwi_play *play = &app->play;
    if (should_start_flag_recorder(app) && !kwi_play_start_flag_recorder(app)) {
        return false;
    }
    kw_input inputs[KW_MAX_PLAYERS] = {{0}};
    choose_inputs(app, inputs);
    kwi_reload_before_step(app);
    kwi_recorder_note_inputs(&play->flag_recorder, inputs);
    kwi_recorder_note_inputs(&play->game_recorder, inputs);
    kw_error error;
    if (!app->options.check_sync) {
        kw_world_step(app->world, inputs);
    } else if (!kw_world_step_checked(app->world, inputs, &error)) {
        kwi_app_fail(app, &error);
        return false;
    }
    kwi_recorder_note_step(&play->flag_recorder);
    kwi_recorder_note_step(&play->game_recorder);
    kwi_reload_after_step(app);
    if (play->history && !kw_rewind_record(play->history, &error)) {
        kwi_app_report(app, &error);
    }
    return true;
}

// Checks the coming step and takes it back, so that the replay still gets to compare its hashes.
static bool check_replay_step(kw_app *app, kw_error *error) {
    kw_buffer *before = &app->play.scratch;
    kw_buffer_clear(before);
    if (!kw_snapshot_append(app->world, before)) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    const kw_input *inputs = kw_replay_inputs(app->play.replay, kw_frame(app->world));
    return kw_world_step_checked(app->world, inputs, error) &&
           kw_snapshot_restore(app->world, before->data, before->size, error);
}

static bool step_replay(kw_app *app) {
    kw_error error;
    if ((!app->options.check_sync || check_replay_step(app, &error)) &&
        kw_replay_step(app->play.replay, app->world, &error)) {
        return true;
    }
    app->play.out_of_step = true;
    kw_error_prefix(&error, "%s", app->play.replay_path);
    kwi_app_report(app, &error);
    return false;
}

static bool step(kw_app *app) {
    if (kw_app_get_playback(app).finished) {
        return false;
    }
    if (kw_frame(app->world) == 0) {
        kwi_cues_act(app); // what `start` asked for, which has waited while the world was held
    }
    const bool stepped = app->play.replay ? step_replay(app) : step_live(app);
    kwi_watch_accept(app);
    if (!stepped) {
        return false;
    }
    memset(app->play.gathered, 0, sizeof app->play.gathered);
    app->play.stepped = true;
    kwi_cues_act(app);
    kwi_take_over_end_if_done(app);
    kwi_cues_follow_music(app); // before the signals, which may open a menu with its own music
    kwi_cues_send_signals(app);
    kwi_watch_check(app, "the `signal` hook");
    return true;
}

// Where nobody is watching, nobody could release a hold or raise the speed. A headless run of the
// demo is left to the game, so that --skip-to does not change its result.
static bool is_hurried(const kw_app *app) {
    return app->window ? app->play.skipping : app->play.taken_over != NULL;
}

static bool is_held(const kw_app *app) {
    // Nobody could release the hold of a title screen in a headless replay.
    const bool must_go_on = (app->options.headless && app->options.replay) || is_hurried(app);
    return app->play.rewound || (app->play.held && !must_go_on);
}

// Only presses: a button that merely stays down may have come up by the next step.
static void gather_presses(kw_app *app) {
    for (int32_t player = 0; player < app->controls.player_count; player++) {
        const uint32_t down_before = app->controls.players[player].previous;
        app->play.gathered[player] |= device_input(app, player).buttons & ~down_before;
    }
}

static float steps_in_this_frame(kw_app *app) {
    kwi_overlay *overlay = &app->overlay;
    app->play.assisted |= overlay->paused || overlay->slow;
    if (overlay->paused) {
        const bool step_once = overlay->step_once;
        overlay->step_once = false;
        return step_once ? 1 : 0;
    }
    gather_presses(app);
    return app->play.speed * (overlay->slow ? SLOW_MOTION : 1);
}

static void rewind_for_overlay(kw_app *app) {
    const uint32_t frame = kw_frame(app->world);
    const uint32_t target = frame > OVERLAY_REWIND_FRAMES ? frame - OVERLAY_REWIND_FRAMES : 0;
    kw_error error;
    app->play.rewound = true;
    app->play.assisted = true;
    if (!kwi_play_seek(app, target, &error)) {
        kwi_app_report(app, &error);
        app->overlay.rewinding = false;
    }
}

// Whichever seat this machine has, its player sits at the first controls.
kw_input kwi_play_take_own_input(kw_app *app, int32_t seat) {
    kw_input input = app->play.held ? (kw_input){0} : device_input(app, 0);
    if (app->play.demo && app->desc.demo) {
        input = app->desc.demo(app->world, seat);
    }
    memset(app->play.gathered, 0, sizeof app->play.gathered);
    return input;
}

static void advance_online(kw_app *app) {
    forget_released_presses(app);
    if (!app->play.held && kw_frame(app->world) > 0) {
        gather_presses(app); // so that a stall loses no tap
    }
    kwi_online_update(app);
}

void kwi_play_advance(kw_app *app) {
    kwi_play *play = &app->play;
    kwi_overlay_time_steps(app);
    if (app->online.has_world) {
        advance_online(app);
        return;
    }
    kwi_online_update(app); // a match that is over may still be taking its leave
    if (app->overlay.rewinding) {
        rewind_for_overlay(app);
    }
    kwi_scrub_follow(app);
    play->stepped = false;
    forget_released_presses(app);
    if (!is_held(app)) {
        play->owed_steps += is_hurried(app) ? 1 : steps_in_this_frame(app);
    }
    const bool was_quitting = app->quitting;
    while (play->owed_steps >= 1) {
        play->owed_steps -= 1;
        if (is_held(app) || !step(app) || app->quitting != was_quitting) {
            play->owed_steps = 0;
        }
    }
    play->rewound = false;
    const bool has_ended = !play->replay || kw_app_get_playback(app).finished;
    if (app->options.replay && has_ended && !app->overlay.paused) {
        kw_app_quit(app, play->out_of_step ? KWI_EXIT_FAILURE : 0);
    }
}
