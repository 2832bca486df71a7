// kowaza new: starts a game from the template.
#include "cli.h"
#include "project.h"

#include <kowaza/utf8.h>

#include <string.h>

static void print_next_steps(const project *game) {
    kw_buffer steps = {0};
    if (strcmp(game->folder, ".") != 0) {
        kw_buffer_text(&steps, game->folder[0] == '-' ? "  cd -- " : "  cd ");
        char folder[KW_PATH_SIZE]; // the folders above the game's may have any name
        snprintf(folder, sizeof folder, "%s", game->folder);
        append_shell_word(&steps, kw_utf8_make_printable(folder));
        kw_buffer_text(&steps, "\n");
    }
    project_fill_in(game, "  cmake -B build && cmake --build build\n  @PROGRAM@\n", &steps);
    if (!steps.failed) {
        printf("Made the game %s. To play it:\n\n%s", game->name, (const char *)steps.data);
    }
    kw_buffer_free(&steps);
}

static cli_status run_new(const cli_args *args, kw_error *error) {
    project game;
    if (!project_describe(&game, args->operands[0], error) || !project_write(&game, error)) {
        return CLI_FAILED;
    }
    print_next_steps(&game);
    return CLI_OK;
}

const cli_command new_commands[] = {
    {.name = "new",
     .operands = {"DIR"},
     .summary = "Start a game in a folder",
     .details = "Writes a small, complete shooter that is named after DIR, with its assets, a\n"
                "CMakeLists.txt and a replay test. DIR may exist already, but if any of the\n"
                "files does, nothing is written.",
     .example = "kowaza new comet",
     .run = run_new},
    {0},
};
