#include "cli.h"

enum { OPTION_COLUMN = 22 };

static int print_option(FILE *out, const cli_option *option) {
    return fprintf(out, "%s%s%s", option->name, option->value ? " " : "",
                   option->value ? option->value : "");
}

void cli_print_usage(FILE *out, const cli_command *command) {
    fprintf(out, "Usage: kowaza %s", command->name);
    for (int i = 0; i < CLI_MAX_OPERANDS && command->operands[i]; i++) {
        fprintf(out, " %s", command->operands[i]);
    }
    for (int i = 0; i < CLI_MAX_OPTIONS && command->options[i].name; i++) {
        const cli_option *option = &command->options[i];
        fputs(option->required ? " " : " [", out);
        print_option(out, option);
        fputs(option->required ? "" : "]", out);
    }
    if (command->passes_on) {
        fprintf(out, " [-- %s]", command->passes_on);
    }
    fputc('\n', out);
}

void cli_print_help(FILE *out, const cli_command *command) {
    cli_print_usage(out, command);
    fprintf(out, "\n%s\n", command->summary);
    if (command->details) {
        fprintf(out, "\n%s\n", command->details);
    }
    if (command->options[0].name) {
        fputs("\nOptions:\n", out);
    }
    for (int i = 0; i < CLI_MAX_OPTIONS && command->options[i].name; i++) {
        fputs("  ", out);
        const int width = print_option(out, &command->options[i]);
        const int gap = width < OPTION_COLUMN ? OPTION_COLUMN - width : 1;
        fprintf(out, "%*s%s\n", gap, "", command->options[i].help);
    }
    fprintf(out, "\nExample:\n  %s\n", command->example);
}
