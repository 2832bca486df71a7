// What the commands of `kowaza` share: their description, arguments, help and progress.
#ifndef KOWAZA_TOOL_CLI_H
#define KOWAZA_TOOL_CLI_H

#include <kowaza/error.h>

#include <stdio.h>

typedef enum cli_status { CLI_OK = 0, CLI_FAILED = 1, CLI_BAD_USAGE = 2 } cli_status;

enum { CLI_MAX_OPERANDS = 3, CLI_MAX_OPTIONS = 6 };

typedef struct cli_option {
    const char *name;  // "-o" or "--key-file"
    const char *value; // what help calls its value; NULL for a flag
    const char *help;
    bool required;
} cli_option;

typedef struct cli_args cli_args;

// A table of these ends with one that has no name.
typedef struct cli_command {
    const char *name;                       // one word, or two: "x info"
    const char *operands[CLI_MAX_OPERANDS]; // required, except for those like "[DIR]"
    cli_option options[CLI_MAX_OPTIONS];
    // What help calls the words after "--", if they are for another program; may be NULL.
    const char *passes_on;
    const char *summary; // one line
    const char *details; // lines of at most 80 columns, without the last newline; may be NULL
    const char *example;
    // The file given to -o never replaces a key or an input, and operands count as inputs unless
    // this is set: the output is of their own sort, or the command checks them itself.
    bool may_replace_operands;
    // Whether the file at -o needs no check at all; may be NULL.
    bool (*may_replace)(const char *path);
    // Fills `error` unless it returns CLI_OK; main prints it, and checks standard output.
    cli_status (*run)(const cli_args *args, kw_error *error);
} cli_command;

struct cli_args {
    const cli_command *command;
    const char *operands[CLI_MAX_OPERANDS];
    const char *values[CLI_MAX_OPTIONS];
    char **passed; // see `passes_on`
    int passed_count;
    bool wants_help;
};

// Parses the words after the command's name.
bool cli_parse(const cli_command *command, int count, char **words, cli_args *args,
               kw_error *error);

// An option's value, or a flag's name. NULL when it was not given.
const char *cli_value(const cli_args *args, const char *option);

// Reads a whole number from `low` to `high`. `value` stays as it is when the option was not given.
bool cli_integer(const cli_args *args, const char *option, int32_t low, int32_t high,
                 int32_t *value, kw_error *error);

// Makes printing wait for a slow reader, even on a pipe that is set not to block.
void cli_make_output_wait(void);

// Prints a name or a path that may hold control characters, with '?' for each.
void cli_print_name(FILE *out, const char *name);

// Prints "kowaza: warning: " and one line to standard error, without control characters.
void cli_warn(const char *format, ...) KW_PRINTF(1, 2);

void cli_print_usage(FILE *out, const cli_command *command);
void cli_print_help(FILE *out, const cli_command *command);

// A line of progress on standard error, shown only on a terminal and only for long work.
typedef struct cli_progress {
    const char *label;
    double next_update;
    bool enabled;
    bool shown;
} cli_progress;

cli_progress cli_progress_start(const char *label);
void cli_progress_update(cli_progress *progress, double fraction_done);
void cli_progress_end(cli_progress *progress);

#endif
