// One turn of the loop: show, wait, read the controls, step, and decide whether to draw.
#include "app/app.h"
#include "draw/window.h"

#include <kowaza/audio.h>
#include <kowaza/draw_world.h>
#include <kowaza/snapshot.h>

#include <inttypes.h>
#include <stdio.h>

#define TIMING_WEIGHT 0.1f // of the newest frame, in the figures that the overlay shows

enum { CHECKED_PICTURE_PERIOD = 60 }; // frames between pictures, with --headless --check-sync
enum { SKIPPED_EVENT_PERIOD = 1024 }; // frames between looks at events, during --skip-to

static void note_time(float *average, double began_at) {
    *average = kw_lerp(*average, (float)(kw_time_now() - began_at), TIMING_WEIGHT);
}

static float current_lag(const kw_app *app) {
    const bool is_moving = app->play.stepped && app->play.speed == 1 && !app->overlay.slow;
    if (app->pacer.draw_period == 0 || app->quitting || (app->world && !is_moving)) {
        return 0;
    }
    return 1 - kwi_pacer_progress(&app->pacer);
}

// Each part covers the one before whatever its layers, and leaves no state to the next.
static void draw_part(kw_app *app, void (*part)(kw_app *app, kw_draw *draw)) {
    if (part) {
        kw_draw_push(app->draw);
        part(app, app->draw);
        kw_draw_pop(app->draw);
        kw_draw_flush(app->draw);
    }
}

static void draw_world(kw_app *app, kw_draw *draw) {
    const kw_recti view = app->desc.view;
    const kw_view_desc desc = {.area = {view.x, view.y, view.w, view.h}, .lag = app->info.lag};
    kw_draw_world(draw, app->world, &desc);
}

static void begin_picture(kw_app *app) {
    if (app->picture.begun) {
        return;
    }
    app->picture.begun = true;
    app->picture.began_at = kw_time_now();
    app->info.lag = current_lag(app);
    kwi_draw_set_time(app->draw, (double)app->info.frames / KWI_STEP_RATE);
    kw_draw_begin(app->draw, app->desc.background);
    draw_part(app, app->desc.draw_under);
    draw_part(app, app->world ? draw_world : NULL);
    draw_part(app, app->desc.draw);
    kwi_watch_check(app, "drawing");
    kw_draw_push(app->draw); // for what the game's own loop draws
}

static void show_picture(kw_app *app) {
    begin_picture(app);
    kw_draw_pop(app->draw);
    kw_draw_flush(app->draw);
    if (app->window) {
        note_time(&app->info.draw_seconds, app->picture.began_at);
    }
    if (app->overlay.open) {
        kwi_overlay_draw(app);
    }
    kwi_online_draw_status(app);
    kwi_reload_draw(app);
    kwi_draw_present(app->draw);
    app->picture.begun = false;
    app->picture.due = false;
}

kw_draw *kw_app_begin_draw(kw_app *app) {
    app->picture.game_draws = true;
    app->pacer.draw_period = 0;
    const bool is_for_screenshot = app->quitting && app->options.screenshot;
    if (app->over || !(app->picture.due || is_for_screenshot)) {
        return NULL;
    }
    begin_picture(app);
    return app->draw;
}

// Input is read after the sleep, so that it is as fresh as it can be when the world steps.
static void wait_for_frame(kw_app *app) {
    if (!app->window_is_shown) {
        app->window_is_shown = true;
        kwi_reload_arrive(app);
        kwi_app_show_window(app);
    }
    while (!kwi_pacer_wait(&app->pacer)) {
        if (kwi_app_is_visible(app)) {
            show_picture(app);
        }
    }
    kwi_app_poll_events(app);
    kwi_controls_latch(&app->controls);
    kw_assets_poll(app->assets);
}

static void run_game(kw_app *app) {
    if (app->desc.update) {
        app->desc.update(app);
        kwi_watch_check(app, "the `update` hook");
    }
    if (app->world) {
        kwi_play_advance(app);
    }
}

// With --mute no device draws samples from the mixer, and a game may be waiting for a sound to end.
static void mix_unheard_frame(kw_app *app) {
    enum { SAMPLES = KWI_APP_AUDIO_RATE / KWI_STEP_RATE };
    float unheard[2 * SAMPLES];
    kw_audio_render(app->audio, unheard, SAMPLES);
}

bool kw_app_frame(kw_app *app) {
    kwi_watch_check(app, "the game's own loop");
    kw_audio_end_frame(app->audio);
    const bool is_seen = !kwi_skip_continues(app) && app->window;
    kwi_reload_poll(app);
    if (is_seen && app->options.mute) {
        mix_unheard_frame(app);
    }
    if (app->quitting) {
        kwi_app_conclude(app);
        return false;
    }
    if (app->picture.due) {
        show_picture(app);
    }
    if (is_seen) {
        wait_for_frame(app);
    } else if (app->window && app->info.frames % SKIPPED_EVENT_PERIOD == 0) {
        kwi_app_poll_events(app); // Ctrl+C arrives as an event
    }
    app->info.frames++;
    if (app->options.frames >= 0 && !app->online.from_flags &&
        app->info.frames >= (uint64_t)app->options.frames) {
        app->quitting = true;
    }
    if (!is_seen) {
        run_game(app);
        app->picture.due = !app->window && app->options.check_sync &&
                           app->info.frames % CHECKED_PICTURE_PERIOD == 0;
        return true;
    }
    const double began_at = kw_time_now();
    run_game(app);
    note_time(&app->info.step_seconds, began_at);
    app->picture.due = kwi_pacer_should_draw(&app->pacer) && kwi_app_is_visible(app);
    return true;
}

static void save_screenshot(kw_app *app) {
    kw_pixels pixels;
    kw_error error;
    show_picture(app);
    if (!kw_draw_read_pixels(app->draw, &pixels, &error) ||
        !kw_pixels_write_png(&pixels, app->options.screenshot, &error)) {
        kwi_app_fail(app, &error);
    }
}

void kwi_app_conclude(kw_app *app) {
    if (app->over) {
        return;
    }
    app->over = true;
    app->quitting = true;
    kwi_online_finish(app);
    kwi_reload_save(app);
    if (app->options.screenshot) {
        save_screenshot(app);
    }
    if (kwi_online_has_failed_the_run(app)) {
        return; // with no hash, and an earlier recording as it was
    }
    if (app->options.record && !app->play.flag_has_recorded) {
        kwi_play_start_flag_recorder(app); // a run of no steps is a replay too
    }
    if (app->options.hash) {
        printf("hash: %016" PRIx64 "\n", kw_world_hash(app->world));
    }
}
