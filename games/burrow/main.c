// Burrow: one or two rabbits run home, through three levels that were made for Tiled.
// This file is all that lies outside the world: the controls, the flags and the save.
#include "game.h"

#include <stdio.h>

typedef struct shell {
    kw_key key;
    progress saved;
    bool may_save;
    bool solo, once; // flags
} shell;

static kw_save_desc save_desc(const shell *self) {
    return (kw_save_desc){.game = "burrow", .key = &self->key};
}

// Without a save the game still plays. The library moves a damaged one aside before it writes, and
// any other that cannot be read may be sound, so that is left alone.
static void load(shell *self) {
    const kw_save_desc save = save_desc(self);
    kw_error error;
    self->may_save = load_progress(&self->saved, &save, &error);
    if (!self->may_save) {
        fprintf(stderr, "burrow: %s\n", error.message);
        self->may_save = error.code == KW_ERROR_DAMAGED;
    }
}

static bool setup(kw_app *app, kw_error *error) {
    (void)error;
    shell *self = kw_app_user(app);
    if (!kw_app_get_info(app).unattended) {
        load(self);
    }
    return true;
}

// Online, the world's records are the host's. So each machine adds the result to its own.
static void save_result(kw_app *app, const kw_cue *cue) {
    shell *self = kw_app_user(app);
    const kw_save_desc save = save_desc(self);
    kw_error error;
    const kw_playback playback = kw_app_get_playback(app);
    if (cue->code != SIGNAL_CLEARED || !self->may_save || playback.assisted || playback.demo) {
        return;
    }
    note_result(&self->saved, kw_globals_const(kw_app_world(app)));
    if (!store_progress(&self->saved, &save, &error)) {
        fprintf(stderr, "burrow: %s\n", error.message);
    }
}

static void check_ending(kw_app *app) {
    const shell *self = kw_app_user(app);
    const game_state *game = kw_globals_const(kw_app_world(app));
    if (self->once && game->mode == MODE_ENDING) {
        printf("home on frame %u\n", (unsigned)kw_frame(kw_app_world(app)));
        kw_app_quit(app, 0);
    }
}

static kw_input demo(const kw_world *world, int32_t player) {
    const shell *self = kw_world_user(world);
    return self->solo && player > 0 ? (kw_input){0} : pilot_play(world, player);
}

int main(int argc, char **argv) {
    static shell self;
    static const char *const maps[LEVELS] = {"meadow.tmx", "cliffs.tmx", "cave.tmx"};
    static const kw_action_desc actions[] = {
        {.button = KW_LEFT, .bindings = {"Left, Pad Left, Stick Left", "A, Pad Left, Stick Left"}},
        {.button = KW_RIGHT,
         .bindings = {"Right, Pad Right, Stick Right", "D, Pad Right, Stick Right"}},
        {.button = KW_DOWN, .bindings = {"Down, Pad Down, Stick Down", "S, Pad Down, Stick Down"}},
        {.button = JUMP, .name = "jump", .bindings = {"Space, Z, Up, Pad A", "G, W, Pad A"}},
        {.button = PAUSE, .name = "pause"},
    };
    static const kw_flag_desc flags[] = {
        {.name = "--solo", .help = "the demo plays only the first rabbit", .on = &self.solo},
        {.name = "--once", .help = "quit at the ending, and print its frame", .on = &self.once},
    };
    const kw_app_desc game = {.title = "Burrow",
                              .user = &self,
                              .width = WIDTH,
                              .height = HEIGHT,
                              .define = define_game,
                              .start = start_game,
                              .version = GAME_VERSION,
                              .globals_size = sizeof(game_state),
                              .start_size = sizeof(progress),
                              .start_data = &self.saved,
                              .task_capacity = 1024,
                              .maps = maps,
                              .map_count = LEVELS,
                              .setup = setup,
                              .update = check_ending,
                              .draw = draw_hud,
                              .signal = save_result,
                              .demo = demo,
                              .players = PLAYERS,
                              .actions = actions,
                              .action_count = KW_COUNT(actions),
                              .flags = flags,
                              .flag_count = KW_COUNT(flags),
                              .key = &self.key,
                              .icon = "home.png",
                              .hide_cursor = true};
    // A protected pack is opened before `setup` runs, so the key must be ready by then.
    kw_error error;
    if (!kw_key_parse(BURROW_KEY, &self.key, &error)) {
        fprintf(stderr, "burrow: burrow.key: %s\n", error.message);
        return 1;
    }
    return kw_run(&game, argc, argv);
}
