#include "app/app.h"

#include "world/history/take_over.h"

static void warn_of_start_data(kw_app *app, const char *path) {
    kw_error warning;
    kw_error_set(&warning, KW_ERROR_MISMATCH,
                 "warning: %s: its start data is of another size, so the game's own is used", path);
    kwi_app_report(app, &warning);
}

bool kwi_take_over_begin(kw_app *app, const char *path, kw_error *error) {
    kw_replay *replay = kwi_play_read_replay(app, path, error);
    if (!replay) {
        return false;
    }
    bool kept_start_data = true;
    if (!kwi_replay_start_unchecked(replay, app->world, &kept_start_data, error)) {
        kw_replay_destroy(replay);
        return kw_error_prefix(error, "%s", path);
    }
    if (!kept_start_data) {
        warn_of_start_data(app, path);
    }
    kwi_play_begin_run(app, NULL);
    app->play.taken_over = replay;
    app->play.held = false;

    const kw_replay_info info = kw_replay_get_info(replay);
    const int32_t length = (int32_t)(info.last_frame - info.first_frame);
    if (app->options.has_default_frames && app->options.frames < length) {
        app->options.frames = length;
    }
    kwi_take_over_end_if_done(app);
    return true;
}

void kwi_take_over_end(kw_app *app) {
    kw_replay_destroy(app->play.taken_over);
    app->play.taken_over = NULL;
}

const kw_input *kwi_take_over_inputs(const kw_app *app) {
    const kw_replay *replay = app->play.taken_over;
    return replay ? kw_replay_inputs(replay, kw_frame(app->world)) : NULL;
}

void kwi_take_over_end_if_done(kw_app *app) {
    if (!kwi_take_over_inputs(app)) {
        kwi_take_over_end(app);
    }
}

// The count of frames ends the skip of a game that keeps starting over.
bool kwi_skip_continues(kw_app *app) {
    const uint32_t goal = (uint32_t)app->options.skip_to;
    app->play.skipping =
        app->play.skipping && kw_frame(app->world) < goal && app->info.frames < goal;
    return app->play.skipping;
}
