// kowaza ship: checks its arguments, and hands over to ship/ship.sh in Kowaza's source.
#include "cli.h"

#include <kowaza/system.h>

#include <errno.h>
#include <string.h>

#ifdef __linux__
#include <unistd.h>

// An installation has the source in its data folder. A build folder has a note of where it is.
static bool find_source(const char *program, char source[KW_PATH_SIZE], kw_error *error) {
    char data[KW_PATH_SIZE];
    char note_path[KW_PATH_SIZE];
    kw_path_parent(program, data);
    kw_path_parent(data, data);
    if (!kw_path_join(data, DATA_FOLDER, data, error) ||
        !kw_path_join(data, "source-path", note_path, error)) {
        return false;
    }
    kw_buffer note = {0};
    const bool has_note = kw_file_read(note_path, KW_PATH_SIZE, &note, NULL) && note.size > 0;
    const bool found = has_note ? kw_path_join("", (const char *)note.data, source, error)
                                : kw_path_join(data, "source", source, error);
    kw_buffer_free(&note);
    return found;
}

// Returns only if the script could not be started.
static void run_script(const cli_args *args, kw_error *error) {
    char program[KW_PATH_SIZE];
    char script[KW_PATH_SIZE];
    if (!kw_process_path(program, error) || !find_source(program, script, error) ||
        !kw_path_join(script, "ship/ship.sh", script, error)) {
        return;
    }
    execl(script, script, program, args->operands[0] ? args->operands[0] : ".",
          cli_value(args, "--for"), cli_value(args, "-o"),
          cli_value(args, "--quick") ? "quick" : "full", (char *)NULL);
    kw_error_set(error, KW_ERROR_IO, "%s: %s; is Kowaza installed whole?", script, strerror(errno));
}
#else
static void run_script(const cli_args *args, kw_error *error) {
    (void)args;
    kw_error_set(error, KW_ERROR_UNSUPPORTED,
                 "this needs Debian or Ubuntu; on Windows, run it under WSL");
}
#endif

static cli_status run_ship(const cli_args *args, kw_error *error) {
    const char *target = cli_value(args, "--for");
    if (strcmp(target, "linux") != 0 && strcmp(target, "windows") != 0 &&
        strcmp(target, "web") != 0) {
        kw_error_set(error, KW_ERROR_INVALID, "--for takes linux, windows or web, not '%s'",
                     target);
        return CLI_BAD_USAGE;
    }
    if (strcmp(cli_value(args, "-o"), "-") == 0) {
        kw_error_set(error, KW_ERROR_INVALID, "-o names a folder, which '-' cannot be");
        return CLI_BAD_USAGE;
    }
    run_script(args, error);
    return CLI_FAILED;
}

// -o names a folder, and the script checks each file that it puts there.
static bool is_checked_later(const char *path) {
    (void)path;
    return true;
}

const cli_command ship_commands[] = {
    {.name = "ship",
     .operands = {"[DIR]"},
     .options = {{"--for", "TARGET", "linux, windows or web", .required = true},
                 {"-o", "OUTDIR", "the folder for the result", .required = true},
                 {"--quick", NULL, "optimise less, to try a change sooner", .required = false}},
     .summary = "Make a game ready for players",
     .details = "Builds the game in DIR, or in this folder, as one program for Linux or Windows\n"
                "that holds its assets, or as a web page with a ZIP of it for itch.io. The first\n"
                "run for each target fetches and builds the libraries, which takes some minutes.",
     .example = "kowaza ship --for web -o dist",
     .may_replace = is_checked_later,
     .run = run_ship},
    {0},
};
