// The test game as a program, with flags that make it misbehave and say what happened.
#include "scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    bool leak, report;
    int32_t crash_at, draw_milliseconds, quit_with;
    const char *read, *meddle;
    scene_start start;
} asked;

static bool print_asset(kw_app *app, kw_error *error) {
    kw_buffer text = {.allocator = kw_app_allocator(app)};
    const bool found = kw_vfs_read(kw_app_vfs(app), asked.read, &text, error);
    if (found) {
        printf("%s", (const char *)text.data);
    }
    kw_buffer_free(&text);
    return found;
}

static bool setup(kw_app *app, kw_error *error) {
    if (asked.leak) {
        KW_ALLOC(kw_app_allocator(app), 123);
        kw_image_load(kw_app_assets(app), "dot.png", NULL, error);
    }
    return !asked.read || print_asset(app, error);
}

static const scene_globals *globals_of(kw_app *app) {
    return kw_globals_const(kw_app_world(app));
}

// A line whenever something changes, for a script to wait on.
static void report(kw_app *app) {
    static char last[200];
    char line[sizeof last];
    const scene_globals *globals = globals_of(app);
    const kw_app_info info = kw_app_get_info(app);
    snprintf(line, sizeof line, "shots=%d moved=%s pointer=%d,%d focused=%d fullscreen=%d",
             globals->shots, globals->ship.x < 120 && globals->ship.x != 0 ? "left" : "no",
             globals->pointer_x, globals->pointer_y, info.focused, info.fullscreen);
    if (strcmp(line, last) != 0) {
        puts(line);
        fflush(stdout);
        memcpy(last, line, sizeof last);
    }
}

static void meddle_if_asked(kw_app *app, const char *hook) {
    if (asked.meddle && strcmp(asked.meddle, hook) == 0) {
        kw_random_bits(kw_rng(kw_app_world(app)));
    }
}

static void hear_signal(kw_app *app, const kw_cue *cue) {
    scene *game = kw_app_user(app);
    game->signals += cue->code == SCENE_FIRED;
    meddle_if_asked(app, "signal");
}

static void update(kw_app *app) {
    meddle_if_asked(app, "update");
    if (asked.crash_at && kw_app_get_info(app).frames == (uint64_t)asked.crash_at) {
        _Exit(3);
    }
    if (asked.quit_with) {
        kw_app_quit(app, asked.quit_with);
    }
    if (asked.report) {
        report(app);
    }
}

static void dawdle(kw_app *app, kw_draw *draw) {
    (void)draw;
    meddle_if_asked(app, "draw");
    kw_time_sleep(asked.draw_milliseconds / 1000.0);
}

static void sum_up(kw_app *app) {
    const scene *game = kw_app_user(app);
    const kw_app_info info = kw_app_get_info(app);
    if (asked.report) {
        printf("end: frame=%u shots=%d signals=%d unattended=%d skipped=%s\n",
               kw_frame(kw_app_world(app)), globals_of(app)->shots, game->signals, info.unattended,
               info.skipped_draws ? "some" : "none");
    }
}

int main(int argc, char **argv) {
    static scene game;
    static const kw_flag_desc flags[] = {
        {"--report", NULL, "say what happens", .on = &asked.report},
        {"--leak", NULL, "forget to free things", .on = &asked.leak},
        {"--cheat", NULL, "keep state outside the world", .on = &game.cheats},
        {"--meddle", "HOOK", "change the world from there", .text = &asked.meddle},
        {"--read", "NAME", "print an asset", .text = &asked.read},
        {"--mask", "NAME", "shape the ship by a sprite", .text = &game.mask},
        {"--shots", "N", "start with N shots", .number = &asked.start.shots, .min = -5, .max = 99},
        {"--rain", "N", "have room for N drops", .number = &game.rain_capacity},
        {"--crash-at", "N", "crash in frame N", .number = &asked.crash_at},
        {"--quit-with", "N", "end with status N", .number = &asked.quit_with},
        {"--slow-draw", "MS", "take long to draw", .number = &asked.draw_milliseconds},
    };
    kw_app_desc desc = scene_desc(&game);
    kw_key key;
    const char *key_text = getenv("PROBE_KEY");
    desc.key = key_text && kw_key_parse(key_text, &key, NULL) ? &key : NULL;
    desc.flags = flags;
    desc.flag_count = KW_COUNT(flags);
    desc.start_data = &asked.start;
    desc.setup = setup;
    desc.update = update;
    desc.signal = hear_signal;
    desc.draw_under = dawdle;
    desc.shutdown = sum_up;
    return kw_run(&desc, argc, argv);
}
