#include "app/app.h"

#include <kowaza/draw.h>
#include <kowaza/text.h>

#include <math.h>

enum { BAR_HEIGHT = 12, MARGIN = 4, TRACK_HEIGHT = 2, KNOB_WIDTH = 3 }; // pixels
enum { BAR_ALPHA = 190, TRACK_COLOR = 0x606070, PAST_COLOR = 0x40C0FF, MARK_COLOR = 0xFFE040 };
enum { KNOB_COLOR = 0xFFFFFF, SECONDS_IN_A_MINUTE = 60 };

typedef struct frame_range {
    uint32_t first, last;
} frame_range;

// False when there is nothing to seek in.
static bool find_range(const kw_app *app, frame_range *range) {
    if (app->play.replay) {
        const kw_replay_info info = kw_replay_get_info(app->play.replay);
        *range = (frame_range){info.first_frame, info.last_frame};
    } else if (app->play.history) {
        const kw_rewind_info info = kw_rewind_get_info(app->play.history);
        *range = (frame_range){info.first_frame, info.last_frame};
    }
    return app->play.replay || app->play.history;
}

static float bar_top(const kw_app *app) {
    return (float)(app->desc.height - BAR_HEIGHT);
}

static float track_width(const kw_app *app) {
    return kw_max((float)(app->desc.width - 2 * MARGIN), 1);
}

bool kwi_scrub_press(kw_app *app) {
    frame_range range;
    if (!app->overlay.open || app->controls.pointer.y < bar_top(app) || !find_range(app, &range)) {
        return false;
    }
    app->overlay.scrubbing = true;
    app->overlay.scrub_ends = false;
    kwi_overlay_set_paused(app, true);
    return true;
}

void kwi_scrub_release(kw_app *app) {
    app->overlay.scrub_ends = true;
}

void kwi_scrub_follow(kw_app *app) {
    frame_range range;
    if (!app->overlay.scrubbing || !find_range(app, &range)) {
        return;
    }
    app->overlay.scrubbing = !app->overlay.scrub_ends;
    const double share = kw_clamp((app->controls.pointer.x - MARGIN) / track_width(app), 0, 1);
    const uint32_t frame = range.first + (uint32_t)lround(share * (range.last - range.first));
    kw_error error;
    app->play.assisted = true;
    if (frame != kw_frame(app->world) && !kwi_play_seek(app, frame, &error)) {
        kwi_app_report(app, &error);
        app->overlay.scrubbing = false;
    }
}

static float x_of(const kw_app *app, frame_range range, uint32_t frame) {
    const float length = kw_max((float)(range.last - range.first), 1);
    const float share = kw_clamp(((float)frame - (float)range.first) / length, 0, 1);
    return MARGIN + (float)kw_round(share * track_width(app));
}

static void draw_knob(kw_app *app, float x, uint32_t rgb) {
    const kw_rect knob = {x - 1, bar_top(app) + 1, KNOB_WIDTH, BAR_HEIGHT - 2};
    kw_draw_rect(app->draw, knob, kw_rgb(rgb));
}

static void draw_times(kw_app *app, uint32_t frame, uint32_t last_frame) {
    const unsigned now = frame / KWI_STEP_RATE;
    const unsigned end = last_frame / KWI_STEP_RATE;
    kw_text_desc style = {.align = KW_ALIGN_RIGHT, .outline = 1};
    style.pos = kw_vec((float)(app->desc.width - MARGIN),
                       bar_top(app) - kw_text_measure(app->draw, "0", &style).h);
    kw_draw_printf(app->draw, &style, "%u:%02u / %u:%02u", now / SECONDS_IN_A_MINUTE,
                   now % SECONDS_IN_A_MINUTE, end / SECONDS_IN_A_MINUTE, end % SECONDS_IN_A_MINUTE);
}

void kwi_scrub_draw(kw_app *app) {
    frame_range range;
    if (!find_range(app, &range)) {
        return;
    }
    const kw_rect bar = {0, bar_top(app), (float)app->desc.width, BAR_HEIGHT};
    const float x = x_of(app, range, kw_frame(app->world));
    kw_rect track = {MARGIN, bar.y + (BAR_HEIGHT - TRACK_HEIGHT) / 2.0F, track_width(app),
                     TRACK_HEIGHT};
    kw_draw_rect(app->draw, bar, kw_rgba(0, BAR_ALPHA));
    kw_draw_rect(app->draw, track, kw_rgb(TRACK_COLOR));
    track.w = x - MARGIN;
    kw_draw_rect(app->draw, track, kw_rgb(PAST_COLOR));
    if (app->reload.place.has_mark) {
        draw_knob(app, x_of(app, range, app->reload.place.mark_frame), MARK_COLOR);
    }
    draw_knob(app, x, KNOB_COLOR);
    draw_times(app, kw_frame(app->world), range.last);
}
