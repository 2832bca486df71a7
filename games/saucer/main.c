// Saucer: fly a UFO, shoot, dodge, and pull cows up with a tractor beam.
// The world is in play/, and the screens around it are in shell/.
#include "shell/shell.h"

#include <stdio.h>

static const kw_action_desc actions[] = {
    {.button = SHOOT, .name = "shoot", .bindings = {"Z, Space, Pad A"}},
    {.button = BOMB, .name = "bomb", .bindings = {"X, Pad B"}},
    {.button = BEAM, .name = "beam", .bindings = {"C, Pad X"}},
    {.button = SLOW, .name = "slow", .bindings = {"Left Shift, Pad R1"}},
    {.button = PAUSE, .name = "pause", .outside = true},
    {.button = ESCAPE, .name = "back", .bindings = {"Escape"}, .outside = true},
};

static shell saucer = {.flags = {.stage = 1}};

static const kw_flag_desc game_flags[] = {
    {.name = "--stage",
     .value = "N",
     .help = "start at stage 1, 2 or 3",
     .number = &saucer.flags.stage,
     .min = 1,
     .max = STAGE_COUNT},
    {.name = "--bosses", .help = "fight only the bosses", .on = &saucer.flags.bosses},
    {.name = "--stage-frames",
     .value = "N",
     .help = "cut each stage short after N frames",
     .number = &saucer.flags.stage_frames,
     .min = 1,
     .max = INT32_MAX},
    {.name = "--language",
     .value = "en|ja",
     .help = "English or Japanese",
     .text = &saucer.flags.language},
    {.name = "--screen",
     .value = "NAME",
     .help = "open on title, options, controls or scores",
     .text = &saucer.flags.screen},
    {.name = "--watch",
     .value = "FILE",
     .help = "open a replay in the viewer",
     .text = &saucer.flags.watch},
    {.name = "--once", .help = "quit when a game ends", .on = &saucer.flags.once},
    {.name = "--log",
     .help = "print the state of play; when headless, only at the end",
     .on = &saucer.flags.log},
};

static void define(kw_app *app, kw_world *world) {
    const shell *s = kw_app_user(app);
    game_define(world, &s->data);
}

int main(int argc, char **argv) {
    kw_error error;
    if (!kw_key_parse(SAUCER_KEY, &saucer.key, &error)) {
        fprintf(stderr, "saucer: saucer.key: %s\n", error.message);
        return 1;
    }
    const kw_app_desc game = {.title = "Saucer",
                              .user = &saucer,
                              .width = SCREEN_WIDTH,
                              .height = SCREEN_HEIGHT,
                              .view = {0, HUD_HEIGHT, FIELD_WIDTH, FIELD_HEIGHT},
                              .background = kw_rgb(NIGHT),
                              .define = define,
                              .start = game_start,
                              .version = GAME_VERSION,
                              .globals_size = sizeof(game_state),
                              .start_size = sizeof(run_options),
                              .start_data = &saucer.run,
                              .setup = shell_setup,
                              .update = shell_update,
                              .draw = shell_draw,
                              .signal = shell_signal,
                              .shutdown = shell_shutdown,
                              .demo = pilot_fly,
                              .actions = actions,
                              .action_count = KW_COUNT(actions),
                              .flags = game_flags,
                              .flag_count = KW_COUNT(game_flags),
                              .key = &saucer.key};
    return kw_run(&game, argc, argv);
}
