// Building a game with CMake, and finding the program that results.
#ifndef KOWAZA_TOOL_WATCH_BUILD_H
#define KOWAZA_TOOL_WATCH_BUILD_H

#include <kowaza/file.h>

typedef struct game_build {
    char source_folder[KW_PATH_SIZE];
    char build_folder[KW_PATH_SIZE];
    char log_path[KW_PATH_SIZE];
    const char *wanted_target; // NULL for the project's only game
    bool is_configured;
    char program[KW_PATH_SIZE];
    int64_t began_at; // the last build, as files are dated
    kw_buffer output; // of the last command
} game_build;

typedef enum build_result {
    BUILD_DONE,
    BUILD_FAILED,     // an edit may put it right; `output` tells why
    BUILD_IMPOSSIBLE, // `error` tells why
} build_result;

// Configures if that is needed, and builds. What the commands print goes to standard error too.
build_result build_game(game_build *build, kw_error *error);

// Removes the objects that the last build made. Call it if a source was saved during that build:
// an object of the old text may then be newer than the save, and would pass for up to date.
void build_forget_objects(const game_build *build);

// Appends the few lines of `output` that tell most of why the build failed.
void build_describe_failure(const game_build *build, kw_buffer *text);

#endif
