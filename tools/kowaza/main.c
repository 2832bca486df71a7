// The `kowaza` command: finds the subcommand, runs it, and reports how it went.
#include "cli.h"
#include "files.h"

#include <kowaza/system.h>

#include <errno.h>
#include <signal.h>
#include <string.h>

extern const cli_command new_commands[], pack_commands[], save_commands[], map_commands[],
    sprite_commands[], x_commands[], mul_commands[], bulletml_commands[], watch_commands[],
    ship_commands[];

// In the order of --help.
static const cli_command *const groups[] = {
    new_commands, watch_commands,  ship_commands, pack_commands, save_commands,
    map_commands, sprite_commands, x_commands,    mul_commands,  bulletml_commands};

// The command at `index` among those of all groups. NULL past the last.
static const cli_command *command_at(size_t index) {
    for (size_t group = 0; group < KW_COUNT(groups); group++) {
        for (const cli_command *command = groups[group]; command->name; command++) {
            if (index-- == 0) {
                return command;
            }
        }
    }
    return NULL;
}

static bool starts_with_word(const cli_command *command, const char *word) {
    const size_t length = strcspn(command->name, " ");
    return strlen(word) == length && strncmp(command->name, word, length) == 0;
}

// Sets `used` to how many of the words name the command.
static const cli_command *find_command(int count, char **words, int *used) {
    for (size_t i = 0; command_at(i); i++) {
        const cli_command *command = command_at(i);
        const char *space = strchr(command->name, ' ');
        if (starts_with_word(command, words[0]) &&
            (!space || (count > 1 && strcmp(space + 1, words[1]) == 0))) {
            *used = space ? 2 : 1;
            return command;
        }
    }
    return NULL;
}

// The first command that starts with `word`, or NULL.
static const cli_command *find_family(const char *word) {
    for (size_t i = 0; command_at(i); i++) {
        if (starts_with_word(command_at(i), word)) {
            return command_at(i);
        }
    }
    return NULL;
}

// Lists the commands that start with the word `family`, or all of them.
static void print_overview(FILE *out, const char *family) {
    fputs("Usage: kowaza COMMAND [ARGUMENTS]\n\nCommands:\n", out);
    for (size_t i = 0; command_at(i); i++) {
        if (!family || starts_with_word(command_at(i), family)) {
            fprintf(out, "  %-16s%s\n", command_at(i)->name, command_at(i)->summary);
        }
    }
    fprintf(out, "\nExample:\n  %s\n", (family ? find_family(family) : command_at(0))->example);
    fputs("\nSee also 'kowaza COMMAND --help' and 'kowaza --version'.\n", out);
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static cli_status explain_unknown(int count, char **words) {
    const char *family = find_family(words[0]) ? words[0] : NULL;
    if (asks_for_help(words[0]) || (family && count > 1 && asks_for_help(words[1]))) {
        print_overview(stdout, family);
        return CLI_OK;
    }
    if (!family || count > 1) {
        fprintf(stderr, "kowaza: unknown command '%s%s", family ? family : "", family ? " " : "");
        cli_print_name(stderr, words[family ? 1 : 0]);
        fputs("'\n", stderr);
    }
    print_overview(stderr, family);
    return CLI_BAD_USAGE;
}

static cli_status run_command(const cli_command *command, int count, char **words) {
    cli_args args;
    kw_error error = {0};
    cli_status status = CLI_BAD_USAGE;
    if (cli_parse(command, count, words, &args, &error)) {
        if (args.wants_help) {
            cli_print_help(stdout, command);
            return CLI_OK;
        }
        status = cli_check_output(&args, &error) ? command->run(&args, &error) : CLI_FAILED;
    }
    if (status != CLI_OK) {
        fprintf(stderr, "kowaza %s: %s\n", command->name, error.message);
    }
    if (status == CLI_BAD_USAGE) {
        cli_print_usage(stderr, command);
    }
    return status;
}

// "kowaza help [COMMAND]"
static cli_status show_help(int count, char **words) {
    int used = 0;
    const cli_command *command = count > 0 ? find_command(count, words, &used) : NULL;
    if (command) {
        cli_print_help(stdout, command);
    } else if (count == 0 || (count == 1 && find_family(words[0]))) {
        print_overview(stdout, count == 0 ? NULL : words[0]);
    } else {
        return explain_unknown(count, words);
    }
    return CLI_OK;
}

static cli_status dispatch(int count, char **words) {
    if (count == 0) {
        print_overview(stderr, NULL);
        return CLI_BAD_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("kowaza " KW_VERSION);
        return CLI_OK;
    }
    if (strcmp(words[0], "help") == 0) {
        return show_help(count - 1, words + 1);
    }
    int used = 0;
    const cli_command *command = find_command(count, words, &used);
    return command ? run_command(command, count - used, words + used)
                   : explain_unknown(count, words);
}

int main(int argc, char **argv) {
    kw_process_use_utf8(&argc, &argv);
    cli_make_output_wait();
#ifdef SIGXFSZ
    // A limit on file size is then an error to report and clean up after, like a full disk.
    signal(SIGXFSZ, SIG_IGN);
#endif
    const cli_status status = dispatch(argc - 1, argv + 1);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == CLI_OK) {
        fprintf(stderr, "kowaza: standard output: %s\n", strerror(errno));
        return CLI_FAILED;
    }
    return status;
}
