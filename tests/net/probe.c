// The test game as a program. It has no code for online play, beyond reporting.
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

static struct {
    bool report;
    int32_t level, quit_from, restart_from, crash_at;
} asked;

static game options = {.players = 2, .is_silent = true};
static game_start start;
static int32_t signals;

static bool setup(kw_app *app, kw_error *error) {
    (void)app;
    (void)error;
    start.level[sizeof start.level - 1] = (uint8_t)asked.level;
    return true;
}

static void hear(kw_app *app, const kw_cue *cue) {
    signals++;
    if (asked.report && cue->code != GAME_STARTED) {
        printf("player %d fired\n", cue->code + 1);
        fflush(stdout);
    }
    if (asked.quit_from && cue->value >= asked.quit_from) {
        kw_app_quit(app, 0);
    }
    if (asked.restart_from && cue->value >= asked.restart_from) {
        kw_app_restart(app, kw_app_next_seed(app), &start);
    }
}

static void update(kw_app *app) {
    if (asked.crash_at && kw_frame(kw_app_world(app)) >= (uint32_t)asked.crash_at) {
        _Exit(3);
    }
}

static void sum_up(kw_app *app) {
    if (asked.report) {
        printf("frame %u, %d signals\n", kw_frame(kw_app_world(app)), signals);
    }
}

static int32_t number_from_environment(const char *name, int32_t otherwise) {
    const char *text = getenv(name);
    return text ? (int32_t)strtol(text, NULL, 10) : otherwise;
}

int main(int argc, char **argv) {
    static const kw_flag_desc flags[] = {
        {"--report", NULL, "say what happens", .on = &asked.report},
        {"--level", "N", "put N in the start data", .number = &asked.level},
        {"--radius", "N", "change a definition", .number = &options.ship_radius},
        {"--stray-at", "N", "get frame N wrong", .number = &options.stray_at},
        {"--quit-from", "N", "quit on a signal from frame N on", .number = &asked.quit_from},
        {"--restart-from", "N", "restart on such a signal", .number = &asked.restart_from},
        {"--crash-at", "N", "crash at frame N", .number = &asked.crash_at},
    };
    options.players = number_from_environment("PROBE_PLAYERS", 2);
    kw_app_desc desc = game_desc(&options);
    desc.version = (uint32_t)number_from_environment("PROBE_VERSION", 1);
    desc.flags = flags;
    desc.flag_count = KW_COUNT(flags);
    desc.start_data = &start;
    desc.setup = setup;
    desc.update = update;
    desc.signal = hear;
    desc.shutdown = sum_up;
    return kw_run(&desc, argc, argv);
}
