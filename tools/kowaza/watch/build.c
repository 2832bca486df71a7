#include "build.h"
#include "process.h"

#include <kowaza/system.h>
#include <kowaza/utf8.h>

#include <stdio.h>
#include <string.h>

#define POLL_PERIOD 0.005 // seconds

enum { NOTICE_LINES = 4, NOTICE_LINE_SIZE = 240 };

static void echo_new_output(game_build *build) {
    const size_t shown = build->output.size;
    kw_path_info info;
    if (!kw_path_get_info(build->log_path, &info, NULL) || info.size <= shown) {
        return;
    }
    kw_buffer_clear(&build->output);
    if (kw_file_read(build->log_path, 0, &build->output, NULL) && build->output.size > shown) {
        fwrite(build->output.data + shown, 1, build->output.size - shown, stderr);
    }
}

static build_result run(game_build *build, const char *const *words, kw_error *error) {
    process command;
    kw_buffer_clear(&build->output);
    kw_path_remove(build->log_path, NULL);
    if (!process_start(&command, words, build->log_path, error)) {
        return BUILD_IMPOSSIBLE;
    }
    for (bool is_running = true; is_running;) {
        kw_time_sleep(POLL_PERIOD);
        is_running = process_poll(&command);
        echo_new_output(build);
    }
    return command.status == 0 ? BUILD_DONE : BUILD_FAILED;
}

// kowaza_add_game leaves a file for each game, which is named after its target and holds the path
// of its program.
typedef struct game_list {
    const char *wanted;
    char target[KW_PATH_SIZE];
    int32_t matches;
    kw_buffer names;
} game_list;

static bool note_game(void *context, const char *name) {
    game_list *games = context;
    kw_buffer_printf(&games->names, " %s", name);
    if (!games->wanted || strcmp(games->wanted, name) == 0) {
        snprintf(games->target, sizeof games->target, "%s", name);
        games->matches++;
    }
    return true;
}

static bool check_one_game(const game_build *build, const game_list *games, kw_error *error) {
    if (games->names.size == 0) {
        return kw_error_set(error, KW_ERROR_NOT_FOUND,
                            "%s: its CMakeLists.txt never calls kowaza_add_game",
                            build->source_folder);
    }
    return games->matches == 1 ||
           kw_error_set(error, KW_ERROR_INVALID, "give --game one of these targets:%s",
                        (const char *)games->names.data);
}

static bool find_game(game_build *build, char target[KW_PATH_SIZE], kw_error *error) {
    game_list games = {.wanted = build->wanted_target};
    kw_buffer program = {0};
    char path[KW_PATH_SIZE];
    bool ok = kw_path_join(build->build_folder, "kowaza-games", path, error);
    if (ok) {
        kw_folder_list(path, note_game, &games, NULL); // a project without games has no such folder
    }
    ok = ok && check_one_game(build, &games, error) &&
         kw_path_join(path, games.target, path, error) &&
         kw_file_read(path, KW_PATH_SIZE - 1, &program, error);
    if (ok) {
        snprintf(target, KW_PATH_SIZE, "%s", games.target);
        snprintf(build->program, sizeof build->program, "%s",
                 program.size > 0 ? (const char *)program.data : "");
    }
    kw_buffer_free(&games.names);
    kw_buffer_free(&program);
    return ok;
}

// The file's date is the time on the very clock that dates the objects.
static bool note_beginning(game_build *build, kw_error *error) {
    char folder[KW_PATH_SIZE];
    kw_path_info info;
    kw_path_parent(build->log_path, folder);
    if (!kw_folder_create(folder, error) || !kw_file_write(build->log_path, "", 0, error) ||
        !kw_path_get_info(build->log_path, &info, error)) {
        return false;
    }
    build->began_at = info.modified;
    return true;
}

static build_result compile(game_build *build, const char *target, kw_error *error) {
    char jobs[sizeof "-2147483648"];
    snprintf(jobs, sizeof jobs, "%d", (int)kw_cpu_count());
    const char *const words[] = {
        "cmake", "--build", build->build_folder, "--target", target, "--parallel", jobs, NULL};
    process_release_file(build->program);
    return run(build, words, error);
}

build_result build_game(game_build *build, kw_error *error) {
    char target[KW_PATH_SIZE];
    if (!note_beginning(build, error)) {
        return BUILD_IMPOSSIBLE;
    }
    if (!build->is_configured || !find_game(build, target, NULL)) {
        const char *const words[] = {"cmake", "-S", build->source_folder, "-B", build->build_folder,
                                     NULL};
        const build_result configured = run(build, words, error);
        build->is_configured = configured == BUILD_DONE;
        if (configured != BUILD_DONE) {
            return configured;
        }
        if (!find_game(build, target, error)) {
            return BUILD_IMPOSSIBLE;
        }
    }
    const build_result result = compile(build, target, error);
    // After an edit to CMakeLists.txt the build configures again, which may move the program.
    return result == BUILD_DONE && !find_game(build, target, error) ? BUILD_IMPOSSIBLE : result;
}

typedef struct object_walk {
    const char *folder;
    int64_t since;
} object_walk;

static bool remove_if_new_object(void *context, const char *name) {
    const object_walk *walk = context;
    char path[KW_PATH_SIZE];
    kw_path_info info;
    if (!kw_path_join(walk->folder, name, path, NULL) || !kw_path_get_info(path, &info, NULL) ||
        info.is_link) {
        return true;
    }
    const char *ending = strrchr(name, '.');
    const bool is_object = ending && (strcmp(ending, ".o") == 0 || strcmp(ending, ".obj") == 0);
    if (info.type == KW_PATH_FOLDER) {
        kw_folder_list(path, remove_if_new_object, &(object_walk){path, walk->since}, NULL);
    } else if (is_object && info.modified >= walk->since && strstr(walk->folder, "CMakeFiles")) {
        kw_path_remove(path, NULL);
    }
    return true;
}

void build_forget_objects(const game_build *build) {
    object_walk walk = {build->build_folder, build->began_at};
    kw_folder_list(walk.folder, remove_if_new_object, &walk, NULL);
}

// NULL when no line looks like an error of a compiler, a linker or CMake.
static const char *find_first_error(const char *output) {
    static const char *const marks[] = {"error:", ": error ", "undefined reference", "CMake Error"};
    const char *first = NULL;
    for (size_t i = 0; i < KW_COUNT(marks); i++) {
        const char *found = strstr(output, marks[i]);
        first = found && (!first || found < first) ? found : first;
    }
    while (first && first > output && first[-1] != '\n') {
        first--;
    }
    return first;
}

// GCC puts names in curved quotes, which a game's built-in font lacks.
static void append_with_straight_quotes(kw_buffer *text, const char *line) {
    enum { LEFT_QUOTE = 0x2018, RIGHT_QUOTE = 0x2019 };
    for (const char *end = line + strlen(line); line < end;) {
        const char *start = line;
        const uint32_t character = kw_utf8_next(&line, end);
        if (character == LEFT_QUOTE || character == RIGHT_QUOTE) {
            kw_buffer_u8(text, '\'');
        } else {
            kw_buffer_append(text, start, (size_t)(line - start));
        }
    }
}

// A game's picture is narrow, so the path of its folder is left off.
void build_describe_failure(const game_build *build, kw_buffer *text) {
    const char *at =
        build->output.size > 0 ? find_first_error((const char *)build->output.data) : NULL;
    const size_t folder_size = strlen(build->source_folder);
    kw_buffer_text(text, at ? "The build failed:" : "The build failed: see the terminal.");
    for (int32_t count = 0; at && *at && count < NOTICE_LINES; count++) {
        if (strncmp(at, build->source_folder, folder_size) == 0 && at[folder_size] == '/') {
            at += folder_size + 1;
        }
        const size_t size = strcspn(at, "\r\n");
        char line[NOTICE_LINE_SIZE];
        snprintf(line, sizeof line, "%.*s", (int)size, at);
        kw_buffer_u8(text, '\n');
        append_with_straight_quotes(text, kw_utf8_make_printable(line));
        at += size + strspn(at + size, "\r\n");
    }
}
