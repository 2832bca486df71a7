// The debug overlay: hit shapes, counts and times, and keys to pause, step, slow and rewind.
#include "app/app.h"

#include <kowaza/audio.h>
#include <kowaza/camera.h>
#include <kowaza/draw_world.h>
#include <kowaza/text.h>

#include <inttypes.h>

enum {
    MARGIN = 3, // pixels
    PANEL_ALPHA = 190,
    MASK_ALPHA = 110,
    SHAPE_COLOR = 0x40FF60,
    SENSOR_COLOR = 0x40C0FF,
    BULLET_COLOR = 0xFFE040,
    MILLISECONDS = 1000,
};

void kwi_overlay_set_paused(kw_app *app, bool paused) {
    if (app->overlay.paused != paused) {
        app->overlay.paused = paused;
        kw_audio_set_paused(app->audio, KW_BUS_MASTER, paused);
    }
}

static void toggle(kw_app *app) {
    kwi_overlay_set_paused(app, false);
    app->overlay = (kwi_overlay){.open = !app->overlay.open};
}

bool kwi_overlay_handle_key(kw_app *app, SDL_Scancode key, bool down, bool repeat) {
    kwi_overlay *overlay = &app->overlay;
    const bool pressed = down && !repeat;
    if (key == SDL_SCANCODE_F1 && (!app->desc.no_overlay || app->options.debug)) {
        if (pressed) {
            toggle(app);
        }
        return true;
    }
    if (app->reload.is_watched && (key == SDL_SCANCODE_F6 || key == SDL_SCANCODE_F7)) {
        if (pressed) {
            kwi_reload_set_mark(app, key == SDL_SCANCODE_F6);
        }
        return true;
    }
    if (!overlay->open || !app->world || app->online.has_world) {
        return false;
    }
    switch (key) {
    case SDL_SCANCODE_F2:
        kwi_overlay_set_paused(app, overlay->paused != pressed);
        return true;
    case SDL_SCANCODE_F3:
        kwi_overlay_set_paused(app, overlay->paused || down);
        overlay->step_once |= down;
        return true;
    case SDL_SCANCODE_F4:
        overlay->slow ^= pressed;
        return true;
    case SDL_SCANCODE_F5:
        overlay->rewinding = down;
        return true;
    default:
        return false;
    }
}

// Pushes the coordinates in which a kind's positions are given.
static void push_kind(kw_draw *draw, const kw_world *world, const kw_kind_desc *kind) {
    const kw_rect camera = kw_camera(world);
    const float zoom = kind->parallax == 1 ? 1 : kw_camera_zoom(world);
    kw_draw_push(draw);
    kw_draw_scale(draw, kw_vec(zoom, zoom));
    kw_draw_translate(draw, kw_vec_scale(kw_vec(camera.x, camera.y), kind->parallax - 1));
}

static void draw_hit_shape(kw_draw *draw, const kw_shape *shape, kw_vec2 pos, uint32_t rgb) {
    const bool is_grid = shape->type == KW_SHAPE_MASK || shape->type == KW_SHAPE_TILES;
    kw_draw_shape(draw, shape, pos, is_grid ? 0 : 1,
                  is_grid ? kw_rgba(rgb, MASK_ALPHA) : kw_rgb(rgb));
}

static kw_shape sensor_of(const kw_world *world, const kw_task *task) {
    const kw_kind_desc *kind = kw_kind_get(world, task->kind);
    const float angle = kind->shape_turns ? task->angle : 0;
    if (!kind->sensor_slice) {
        return kw_shape_transform(&kind->sensor, angle, task->flip);
    }
    kw_rect box;
    if (!kw_task_slice(world, task, kind->sensor_slice, &box)) {
        return (kw_shape){.type = KW_SHAPE_NONE};
    }
    const kw_vec2 middle = kw_vec(box.x + box.w / 2, box.y + box.h / 2);
    const kw_shape flipped =
        kw_shape_offset(kw_rectangle(box.w, box.h), kw_vec_sub(middle, task->pos));
    return kw_shape_transform(&flipped, angle, KW_FLIP_NONE);
}

static void draw_task_shapes(kw_draw *draw, const kw_world *world) {
    kw_selection all = kw_everything();
    for (const kw_task *task; (task = kw_next_task_const(world, &all));) {
        const kw_kind_desc *kind = kw_kind_get(world, task->kind);
        if (kind->looks) {
            continue;
        }
        const kw_shape shape = kw_task_shape(world, task);
        const kw_shape sensor = sensor_of(world, task);
        push_kind(draw, world, kind);
        draw_hit_shape(draw, &shape, task->pos, SHAPE_COLOR);
        draw_hit_shape(draw, &sensor, task->pos, SENSOR_COLOR);
        kw_draw_pop(draw);
    }
}

static void draw_bullet_shapes(kw_draw *draw, const kw_world *world) {
    kw_selection all = kw_everything();
    for (kw_bullets_const run; kw_next_bullets_const(world, &all, &run);) {
        const kw_kind_desc *kind = kw_kind_get(world, run.volley->kind);
        push_kind(draw, world, kind);
        for (int32_t i = 0; i < run.count && !kind->looks; i++) {
            const kw_shape shape = kw_bullet_shape(world, run.volley, kw_vec(run.vx[i], run.vy[i]));
            draw_hit_shape(draw, &shape, kw_vec(run.x[i], run.y[i]), BULLET_COLOR);
        }
        kw_draw_pop(draw);
    }
}

static void draw_shapes(kw_app *app) {
    const kw_recti view = app->desc.view;
    kw_draw_push(app->draw);
    kw_draw_clip(app->draw, (kw_rect){view.x, view.y, view.w, view.h});
    kw_draw_translate(app->draw, kw_vec(view.x, view.y));
    draw_task_shapes(app->draw, app->world);
    draw_bullet_shapes(app->draw, app->world);
    kw_draw_pop(app->draw);
}

// Kinds with nothing alive are left out, or a real game's list would not fit.
static void describe_kinds(const kw_world *world, kw_buffer *text) {
    for (int32_t kind = 0; kind < kw_kind_count(world); kind++) {
        const kw_kind_desc *desc = kw_kind_get(world, kind);
        if (!desc) {
            continue;
        }
        const kw_kind_stats stats = kw_kind_get_stats(world, kind);
        if (stats.alive > 0 || stats.refused > 0) {
            kw_buffer_printf(text, "\n%-12.12s%6" PRId32 "/%" PRId32, desc->name, stats.alive,
                             stats.capacity);
        }
        if (stats.refused > 0) {
            kw_buffer_printf(text, " FULL x%" PRIu64, stats.refused);
        }
    }
}

static void describe(kw_app *app, kw_buffer *text) {
    const kw_app_info info = kw_app_get_info(app);
    const kw_draw_stats stats = kw_draw_get_stats(app->draw);
    kw_buffer_printf(text, "step %.2f ms  draw %.2f ms\n", info.step_seconds * MILLISECONDS,
                     info.draw_seconds * MILLISECONDS);
    kw_buffer_printf(text, "%" PRId32 " calls  %" PRId32 " sprites\n%s  %" PRIu64 " skipped",
                     stats.draw_calls, stats.sprites, stats.renderer, info.skipped_draws);
    if (!app->world) {
        return;
    }
    if (app->online.has_world) {
        kwi_online_describe(app, text);
        describe_kinds(app->world, text);
        return;
    }
    kw_buffer_printf(text, "\nF2 pause  F3 step\nF4 slow   F5 rewind\nframe %" PRIu32 "%s%s%s",
                     kw_frame(app->world), app->play.replay ? " REPLAY" : "",
                     app->overlay.paused ? " PAUSED" : "", app->overlay.slow ? " SLOW" : "");
    describe_kinds(app->world, text);
}

// Draws text along the top of the picture, and returns its panel's right edge.
static float draw_panel(kw_app *app, const kw_buffer *text, float left) {
    const kw_text_desc style = {.pos = {left + MARGIN, MARGIN}};
    const kw_rect box = kw_text_measure(app->draw, (const char *)text->data, &style);
    const kw_rect panel = {left, 0, box.w + 2 * MARGIN, box.h + 2 * MARGIN};
    kw_draw_rect(app->draw, panel, kw_rgba(0, PANEL_ALPHA));
    kw_draw_text(app->draw, (const char *)text->data, &style);
    return panel.x + panel.w;
}

void kwi_overlay_draw(kw_app *app) {
    if (!app->window) { // there was no earlier frame to take counts from; reading this one gives
                        // them
        kw_pixels unused;
        kw_draw_read_pixels(app->draw, &unused, NULL);
    }
    if (app->world) {
        draw_shapes(app);
    }
    kw_buffer text = {.allocator = app->allocator};
    describe(app, &text);
    const float right = draw_panel(app, &text, 0);
    kw_buffer_clear(&text);
    kwi_overlay_describe_times(app, &text);
    if (text.size > 0) {
        draw_panel(app, &text, right + MARGIN);
    }
    kw_buffer_free(&text);
    kwi_scrub_draw(app);
}
