#include "app/app.h"
#include "base/os.h"

#include <kowaza/draw.h>
#include <kowaza/text.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SAVE_PERIOD 1.0 // seconds

enum { LARGEST_NOTICE = 4096, SKIPPED_FRAMES_BETWEEN_POLLS = 256 };
enum { MARGIN = 4, NOTICE_COLOR = 0x501018, NOTICE_ALPHA = 225, MARK_COLOR = 0xFFE040 };

// A path that is too long comes out empty, and so fails wherever it is used.
static const char *path_of(const kw_app *app, const char *name, char path[KW_PATH_SIZE]) {
    if (!kw_path_join(app->reload.folder, name, path, NULL)) {
        path[0] = '\0';
    }
    return path;
}

static void read_place(kw_app *app) {
    char path[KW_PATH_SIZE];
    kw_buffer bytes = {.allocator = app->allocator};
    kwi_reload_place *place = &app->reload.place;
    if (kw_file_read(path_of(app, "place", path), sizeof *place, &bytes, NULL) &&
        bytes.size == sizeof *place) {
        memcpy(place, bytes.data, sizeof *place);
    }
    kw_buffer_free(&bytes);
}

void kwi_reload_open(kw_app *app) {
    kwi_reload *reload = &app->reload;
    if (!kwi_process_variable("KOWAZA_WATCH", reload->folder)) {
        return;
    }
    reload->is_watched = true;
    reload->notice.allocator = app->allocator;
    read_place(app);
    const kwi_reload_place *place = &reload->place;
    const bool is_online = app->options.host || app->options.join;
    if (app->desc.define && !is_online && (place->has_mark || place->has_run)) {
        path_of(app, place->has_mark ? "mark.kwr" : "run.kwr", reload->resume_path);
        app->options.take_over = reload->resume_path;
        app->options.skip_to = (int32_t)(place->has_mark ? place->mark_frame : place->frame);
        app->options.replay = NULL;
    }
}

void kwi_reload_close(kw_app *app) {
    kwi_reload_forget_run(app);
    kw_buffer_free(&app->reload.notice);
}

void kwi_reload_resume(kw_app *app) {
    kw_error error;
    if (!kwi_take_over_begin(app, app->reload.resume_path, &error)) {
        kw_error_prefix(&error, "starting afresh");
        kwi_app_report(app, &error);
        app->play.skipping = false;
    }
}

void kwi_reload_arrive(kw_app *app) {
    const kwi_reload_place *place = &app->reload.place;
    app->reload.has_arrived = app->reload.is_watched;
    if (place->window.w <= 0) {
        return;
    }
    // The author is most likely typing in an editor.
    SDL_SetHint("SDL_WINDOW_NO_ACTIVATION_WHEN_SHOWN", place->focused ? "0" : "1");
    kw_app_set_fullscreen(app, place->fullscreen);
    SDL_SetWindowSize(app->window, place->window.w, place->window.h);
    SDL_SetWindowPosition(app->window, place->window.x, place->window.y);
    app->overlay.open = place->overlay_is_open;
    app->overlay.slow = place->slow;
    kwi_overlay_set_paused(app, place->paused);
}

void kwi_reload_before_step(kw_app *app) {
    if (app->reload.is_watched && !app->reload.run && !kwi_play_is_attract_mode(app)) {
        const kw_replay_desc desc = {.allocator = app->allocator};
        app->reload.run = kw_replay_create(app->world, &desc, NULL);
    }
}

// After a failure the recording begins again, from a snapshot.
void kwi_reload_after_step(kw_app *app) {
    if (app->reload.run && !kw_replay_record(app->reload.run, app->world, NULL)) {
        kwi_reload_forget_run(app);
    }
}

void kwi_reload_forget_run(kw_app *app) {
    kw_replay_destroy(app->reload.run);
    app->reload.run = NULL;
}

// Inputs that come from a file are kept whole, so that they play on in the next build.
static bool write_inputs(kw_app *app, const char *name) {
    const kw_replay *from_file = app->play.replay ? app->play.replay : app->play.taken_over;
    if (!from_file && !app->reload.run) {
        return false;
    }
    char path[KW_PATH_SIZE];
    kw_buffer bytes = {.allocator = app->allocator};
    const bool encoded = from_file ? kw_replay_write(from_file, NULL, &bytes)
                                   : kw_replay_write(app->reload.run, app->world, &bytes);
    const bool written =
        encoded && kw_file_write(path_of(app, name, path), bytes.data, bytes.size, NULL);
    kw_buffer_free(&bytes);
    return written;
}

static void note_window(const kw_app *app, kwi_reload_place *place) {
    const kw_app_info info = kw_app_get_info(app);
    place->overlay_is_open = app->overlay.open;
    place->paused = app->overlay.paused;
    place->slow = app->overlay.slow;
    place->focused = info.focused;
    place->fullscreen = info.fullscreen;
    if (!info.fullscreen || place->window.w == 0) {
        SDL_GetWindowPosition(app->window, &place->window.x, &place->window.y);
        SDL_GetWindowSize(app->window, &place->window.w, &place->window.h);
    }
}

void kwi_reload_save(kw_app *app) {
    kwi_reload *reload = &app->reload;
    if (!reload->has_arrived) {
        return;
    }
    kwi_reload_place *place = &reload->place;
    place->has_run = write_inputs(app, "run.kwr");
    place->frame = place->has_run ? kw_frame(app->world) : 0;
    if (app->window) {
        note_window(app, place);
    }
    char path[KW_PATH_SIZE];
    kw_error error;
    if (!kw_file_write(path_of(app, "place", path), place, sizeof *place, &error)) {
        kwi_app_report(app, &error);
    }
    reload->next_save = kw_time_now() + SAVE_PERIOD;
}

void kwi_reload_set_mark(kw_app *app, bool marked) {
    kwi_reload_place *place = &app->reload.place;
    place->has_mark = marked && write_inputs(app, "mark.kwr");
    place->mark_frame = place->has_mark ? kw_frame(app->world) : 0;
    kwi_reload_save(app);
}

static kw_path_info look_at(const kw_app *app, const char *name, char path[KW_PATH_SIZE]) {
    kw_path_info info;
    return kw_path_get_info(path_of(app, name, path), &info, NULL) ? info : (kw_path_info){0};
}

static void follow_notice(kw_app *app) {
    kwi_reload *reload = &app->reload;
    char path[KW_PATH_SIZE];
    const kw_path_info now = look_at(app, "notice", path);
    if (now.modified != reload->notice_file.modified || now.size != reload->notice_file.size) {
        reload->notice_file = now;
        kw_buffer_clear(&reload->notice);
        kw_file_read(path, LARGEST_NOTICE, &reload->notice, NULL); // if it is gone, there is none
    }
}

void kwi_reload_poll(kw_app *app) {
    kwi_reload *reload = &app->reload;
    const bool is_skipping = app->play.skipping;
    if (!reload->is_watched ||
        (is_skipping && app->info.frames % SKIPPED_FRAMES_BETWEEN_POLLS != 0)) {
        return;
    }
    char path[KW_PATH_SIZE];
    if (look_at(app, "stop", path).type != KW_PATH_MISSING) {
        kw_app_quit(app, 0);
    }
    follow_notice(app);
    reload->has_arrived |= !app->window && !is_skipping;
    if (kw_time_now() >= reload->next_save) {
        kwi_reload_save(app);
    }
}

static void draw_notice(kw_app *app, const char *text) {
    const float width = (float)app->desc.width;
    kw_text_desc style = {.wrap = kw_max(width - 2 * MARGIN, 1)};
    const float height = kw_text_measure(app->draw, text, &style).h + 2 * MARGIN;
    const float top = kw_max((float)app->desc.height - height, 0);
    style.pos = kw_vec(MARGIN, top + MARGIN);
    kw_draw_rect(app->draw, (kw_rect){0, top, width, height}, kw_rgba(NOTICE_COLOR, NOTICE_ALPHA));
    kw_draw_text(app->draw, text, &style);
}

void kwi_reload_draw(kw_app *app) {
    const kwi_reload *reload = &app->reload;
    if (reload->place.has_mark) {
        const kw_text_desc style = {.pos = {(float)(app->desc.width - MARGIN), MARGIN},
                                    .color = kw_rgb(MARK_COLOR),
                                    .align = KW_ALIGN_RIGHT,
                                    .outline = 1};
        kw_draw_printf(app->draw, &style, "mark at %" PRIu32 "\nF7 clears",
                       reload->place.mark_frame);
    }
    if (reload->notice.size > 0) {
        draw_notice(app, (const char *)reload->notice.data);
    }
}
