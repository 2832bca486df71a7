// kowaza watch: rebuilds a game when a file is saved, and starts it again where it was. The game
// keeps its own place, in a folder whose files src/app/reload.h describes.
#include "build.h"
#include "cli.h"
#include "process.h"
#include "sources.h"

#include <kowaza/system.h>

#include <signal.h>
#include <string.h>

#define LOOK_PERIOD 0.03 // seconds between looks at the sources
#define STOP_PERIOD 0.002
#define STOP_PATIENCE 3.0 // seconds that a game gets to end by itself

// In a large project, looking takes at most one part in this many of the time.
enum { LOOKING_SHARE = 10 };

typedef struct watcher {
    game_build build;
    char folder[KW_PATH_SIZE]; // shared with the game
    kw_buffer words;           // pointers: the program, its flags, and NULL
    process game;
    uint64_t built_stamp; // of the sources, just before the last build
} watcher;

static volatile sig_atomic_t is_interrupted;

static void note_interruption(int signal_number) {
    (void)signal_number;
    is_interrupted = 1;
}

// NULL text removes the file.
static void set_file(const watcher *watch, const char *name, const char *text) {
    char path[KW_PATH_SIZE];
    kw_error error;
    if (!kw_path_join(watch->folder, name, path, NULL)) {
        return;
    }
    if (!text) {
        kw_path_remove(path, NULL);
    } else if (!kw_file_write(path, text, strlen(text), &error)) {
        cli_warn("%s", error.message);
    }
}

static bool find_folders(watcher *watch, const char *given, kw_error *error) {
    game_build *build = &watch->build;
    char list[KW_PATH_SIZE];
    kw_path_info info;
    if (!kw_path_resolve(given, build->source_folder, error) ||
        !kw_path_join(build->source_folder, "CMakeLists.txt", list, error)) {
        return false;
    }
    if (!kw_path_get_info(list, &info, NULL) || info.type != KW_PATH_FILE) {
        return kw_error_set(error, KW_ERROR_NOT_FOUND,
                            "%s has no CMakeLists.txt; 'kowaza new' starts a game", given);
    }
    return kw_path_join(build->source_folder, "build", build->build_folder, error) &&
           kw_path_join(build->build_folder, "kowaza-watch", watch->folder, error) &&
           kw_path_join(watch->folder, "build.log", build->log_path, error) &&
           kw_folder_create(watch->folder, error);
}

static bool prepare(watcher *watch, const cli_args *args, kw_error *error) {
    if (!find_folders(watch, args->operands[0] ? args->operands[0] : ".", error)) {
        return false;
    }
    set_file(watch, "place", NULL); // the first build starts from the beginning
    watch->build.wanted_target = cli_value(args, "--game");
    kw_buffer_pointer(&watch->words, watch->build.program);
    for (int i = 0; i < args->passed_count; i++) {
        kw_buffer_pointer(&watch->words, args->passed[i]);
    }
    kw_buffer_pointer(&watch->words, NULL);
    return (!watch->words.failed && process_set_variable("KOWAZA_WATCH", watch->folder)) ||
           kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

// A game that ends by itself saves its very frame. One that hangs has saved within the last second.
static void stop_game(watcher *watch) {
    set_file(watch, "stop", "");
    const double deadline = kw_time_now() + STOP_PATIENCE;
    while (process_poll(&watch->game) && kw_time_now() < deadline) {
        kw_time_sleep(STOP_PERIOD);
    }
    process_kill(&watch->game);
    set_file(watch, "stop", NULL);
}

static void show_failure(watcher *watch) {
    kw_buffer notice = {0};
    build_describe_failure(&watch->build, &notice);
    set_file(watch, "notice", (const char *)notice.data);
    kw_buffer_free(&notice);
    fprintf(stderr, "kowaza watch: the build failed; %s\n",
            watch->game.is_running ? "the old game goes on" : "waiting for a save");
}

// False when no edit could help.
static bool rebuild(watcher *watch, kw_error *error) {
    const double began_at = kw_time_now();
    watch->built_stamp = sources_stamp(watch->build.source_folder);
    const build_result result = build_game(&watch->build, error);
    if (result == BUILD_IMPOSSIBLE || is_interrupted) {
        return result != BUILD_IMPOSSIBLE;
    }
    if (sources_stamp(watch->build.source_folder) != watch->built_stamp) {
        build_forget_objects(&watch->build);
    }
    if (result == BUILD_FAILED) {
        show_failure(watch);
        return true;
    }
    stop_game(watch);
    set_file(watch, "notice", NULL);
    fprintf(stderr, "kowaza watch: built in %.1f s; starting the game\n", kw_time_now() - began_at);
    return process_start(&watch->game, (const char *const *)(void *)watch->words.data, NULL, error);
}

// A game that fails is most likely in the middle of an edit, so only a clean end is the end.
static bool has_game_quit(watcher *watch) {
    process *game = &watch->game;
    if (!game->is_running || process_poll(game)) {
        return false;
    }
    if (game->status == CLI_OK || game->status == CLI_BAD_USAGE) {
        return true;
    }
    fprintf(stderr, "kowaza watch: the game ended with status %d; waiting for a save\n",
            game->status);
    return false;
}

// An editor may save in several steps, so the sources must be the same at two looks. False when it
// is time to end.
static bool wait_for_save(watcher *watch) {
    uint64_t last_seen = watch->built_stamp;
    while (!is_interrupted && !has_game_quit(watch)) {
        const double began_at = kw_time_now();
        const uint64_t stamp = sources_stamp(watch->build.source_folder);
        if (stamp == last_seen && stamp != watch->built_stamp) {
            return true;
        }
        last_seen = stamp;
        kw_time_sleep(LOOK_PERIOD + (kw_time_now() - began_at) * LOOKING_SHARE);
    }
    return false;
}

static cli_status run_watch(const cli_args *args, kw_error *error) {
    watcher watch = {0};
    bool ok = prepare(&watch, args, error);
    if (ok) {
        signal(SIGINT, note_interruption);
        signal(SIGTERM, note_interruption);
        do {
            ok = rebuild(&watch, error);
        } while (ok && wait_for_save(&watch));
        stop_game(&watch);
    }
    kw_buffer_free(&watch.words);
    kw_buffer_free(&watch.build.output);
    if (ok && watch.game.status == CLI_BAD_USAGE) {
        kw_error_set(error, KW_ERROR_INVALID, "the game refused its flags");
        return CLI_BAD_USAGE;
    }
    return ok ? CLI_OK : CLI_FAILED;
}

const cli_command watch_commands[] = {
    {.name = "watch",
     .operands = {"[DIR]"},
     .options = {{"--game", "TARGET", "which game, in a project that has several", false}},
     .passes_on = "GAME FLAGS",
     .summary = "Run a game, and rebuild it whenever a file is saved",
     .details = "Builds the game in DIR, or in this folder, and runs it. After each save, the new\n"
                "build plays your inputs again, unseen, up to the frame where you were. F6 sets a\n"
                "mark to return to instead, and F7 clears it. After a compile error the old game\n"
                "goes on. Closing the game ends the command.",
     .example = "kowaza watch mygame -- --scale 2",
     .run = run_watch},
    {0},
};
