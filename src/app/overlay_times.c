// The part of the debug overlay that shows where a step's time goes.
#include "app/app.h"

#include <float.h>

enum {
    AVERAGED_STEPS = 60,
    KINDS_SHOWN = 6,
    MILLISECONDS = 1000,
};

// Halving the totals now and then makes them an average of the last second or so.
static void forget_half(kw_profile *profile) {
    const uint32_t kept_steps = profile->steps / 2;
    const double kept = (double)kept_steps / profile->steps;
    profile->steps = kept_steps;
    for (size_t i = 0; i < KW_COUNT(profile->phase_seconds); i++) {
        profile->phase_seconds[i] *= kept;
    }
    for (size_t i = 0; i < KW_COUNT(profile->kind_seconds); i++) {
        profile->kind_seconds[i] *= kept;
    }
}

void kwi_overlay_time_steps(kw_app *app) {
    kwi_overlay *overlay = &app->overlay;
    // A profile that the game has set is left alone until the overlay opens.
    if (app->world && (overlay->open || app->overlay_was_open)) {
        kw_world_set_profile(app->world, overlay->open ? &overlay->profile : NULL);
    }
    app->overlay_was_open = overlay->open;
    if (overlay->profile.steps >= AVERAGED_STEPS) {
        forget_half(&overlay->profile);
    }
}

static void add_line(kw_buffer *text, const char *name, double seconds, uint32_t steps) {
    kw_buffer_printf(text, "\n%-10.10s%7.3f", name, seconds / steps * MILLISECONDS);
}

// The kind that took the most time below `ceiling`, or -1.
static int32_t slowest_kind(const kw_world *world, const kw_profile *profile, double ceiling) {
    int32_t slowest = -1;
    double most = 0;
    for (int32_t kind = 0; kind < kw_kind_count(world); kind++) {
        if (profile->kind_seconds[kind] > most && profile->kind_seconds[kind] < ceiling) {
            most = profile->kind_seconds[kind];
            slowest = kind;
        }
    }
    return slowest;
}

void kwi_overlay_describe_times(const kw_app *app, kw_buffer *text) {
    const kw_profile *profile = &app->overlay.profile;
    if (!app->world || profile->steps == 0) {
        return;
    }
    kw_buffer_printf(text, "by phase       ms");
    for (kw_phase phase = KW_PHASE_UPDATE; phase < KW_PHASE_COUNT; phase++) {
        add_line(text, kw_phase_name(phase), profile->phase_seconds[phase], profile->steps);
    }
    kw_buffer_printf(text, "\n\nby kind        ms");
    int32_t kind = slowest_kind(app->world, profile, DBL_MAX);
    for (int32_t shown = 0; kind >= 0 && shown < KINDS_SHOWN; shown++) {
        const double seconds = profile->kind_seconds[kind];
        add_line(text, kw_kind_get(app->world, kind)->name, seconds, profile->steps);
        kind = slowest_kind(app->world, profile, seconds);
    }
}
