// The table of the `kowaza bulletml` commands, and their common arguments.
#include "commands.h"
#include "files.h"

#include <stdlib.h>

// Ranks above 1 are unusual, but some games use them.
enum { HIGHEST_RANK = 1000, LARGEST_FILE = 4 << 20 };

bool bulletml_number(const cli_args *args, const char *option, double most, double *value,
                     kw_error *error) {
    const char *text = cli_value(args, option);
    if (!text) {
        return true;
    }
    char *end = NULL;
    *value = strtod(text, &end);
    return (end != text && *end == '\0' && *value >= 0 && *value <= most) ||
           kw_error_set(error, KW_ERROR_INVALID,
                        "%s takes a number from 0 to %g, such as 0.5, not '%s'", option, most,
                        text);
}

bool bulletml_rank(const cli_args *args, double *rank, kw_error *error) {
    *rank = 0.5;
    return bulletml_number(args, "--rank", HIGHEST_RANK, rank, error);
}

bool bulletml_read(const char *path, kw_buffer *bytes, kw_bulletml_desc *desc, kw_error *error) {
    const bool is_piped = cli_is_standard_input(path);
    if (!kw_file_read(is_piped ? NULL : path, LARGEST_FILE, bytes, error)) {
        return false;
    }
    desc->file = is_piped ? "standard input" : path;
    desc->bytes = bytes->size > 0 ? (const void *)bytes->data : "";
    desc->size = bytes->size;
    return true;
}

const cli_command bulletml_commands[] = {
    {
        .name = "bulletml trace",
        .operands = {"FILE"},
        .options = {{"--frames", "N", "how many frames to run (600)", false},
                    {"--rank", "R", "the value of $rank (0.5)", false},
                    {"--rand", "V", "one value for every $rand, from 0 to 1", false}},
        .summary = "Print each bullet that a BulletML pattern fires",
        .details = "Each line is 'frame x y direction speed'. Directions are degrees, clockwise\n"
                   "from straight up. The emitter starts at (240, 120) and aims at (200, 560).\n"
                   "Nothing is culled. It stops after 20,000 lines.",
        .example = "kowaza bulletml trace flower.xml --frames 600 --rank 0.5 --rand 0.25",
        .run = bulletml_trace,
    },
#ifdef CLI_HAS_BULLETML_PLAY
    {
        .name = "bulletml play",
        .operands = {"FILE"},
        .options = {{"--rank", "R", "the value of $rank (0.5)", false},
                    {"--frames", "N", "stop after N frames", false},
                    {"--screenshot", "FILE.png", "save the last frame", false},
                    {"--headless", NULL, "run unpaced, with no window", false}},
        .summary = "Show a BulletML pattern, and reload it when it is saved",
        .details = "The arrows steer the ship, and Z starts the pattern over. It also starts over\n"
                   "after it ends. When a saved file has an error, that is shown, and the last\n"
                   "good pattern goes on.",
        .example = "kowaza bulletml play flower.xml --rank 0.8",
        .run = bulletml_play,
    },
#endif
    {0},
};
