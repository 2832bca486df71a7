#include "cli.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// "-" and "-12" are operands.
static bool looks_like_option(const char *word) {
    return word[0] == '-' && (word[1] == '-' || isalpha((unsigned char)word[1]));
}

static int find_option(const cli_command *command, const char *name, size_t length) {
    for (int i = 0; i < CLI_MAX_OPTIONS && command->options[i].name; i++) {
        const char *known = command->options[i].name;
        if (strlen(known) == length && strncmp(known, name, length) == 0) {
            return i;
        }
    }
    return -1;
}

// Takes "--name", "--name=value" or "--name value". Returns the words used, or 0 on failure.
static int parse_option(cli_args *args, const char *word, const char *next, kw_error *error) {
    const size_t length = strcspn(word, "=");
    const int index = find_option(args->command, word, length);
    if (index < 0) {
        kw_error_set(error, KW_ERROR_INVALID, "unknown option %.*s", (int)length, word);
        return 0;
    }
    const cli_option *option = &args->command->options[index];
    const bool has_equals = word[length] == '=';
    const char *value = has_equals ? word + length + 1 : next;
    const char *problem = NULL;
    if (args->values[index]) {
        problem = "is given twice";
    } else if (!option->value && has_equals) {
        problem = "takes no value";
    } else if (option->value && (!value || value[0] == '\0')) {
        problem = "needs a value";
    }
    if (problem) {
        kw_error_set(error, KW_ERROR_INVALID, "%s %s", option->name, problem);
        return 0;
    }
    args->values[index] = option->value ? value : option->name;
    return option->value && !has_equals ? 2 : 1;
}

static bool check_complete(const cli_args *args, kw_error *error) {
    const cli_command *command = args->command;
    for (int i = 0; i < CLI_MAX_OPERANDS; i++) {
        if (command->operands[i] && command->operands[i][0] != '[' && !args->operands[i]) {
            return kw_error_set(error, KW_ERROR_INVALID, "%s is missing", command->operands[i]);
        }
    }
    for (int i = 0; i < CLI_MAX_OPTIONS; i++) {
        const cli_option *option = &command->options[i];
        if (option->required && !args->values[i]) {
            return kw_error_set(error, KW_ERROR_INVALID, "%s %s is missing", option->name,
                                option->value);
        }
    }
    return true;
}

bool cli_parse(const cli_command *command, int count, char **words, cli_args *args,
               kw_error *error) {
    *args = (cli_args){.command = command};
    int operand_count = 0;
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        if (options_ended || !looks_like_option(word)) {
            if (operand_count == CLI_MAX_OPERANDS || !command->operands[operand_count]) {
                return kw_error_set(error, KW_ERROR_INVALID, "unexpected argument '%s'", word);
            }
            args->operands[operand_count++] = word;
        } else if (strcmp(word, "--") == 0 && command->passes_on) {
            args->passed = words + i + 1;
            args->passed_count = count - i - 1;
            break;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            args->wants_help = true;
            return true;
        } else {
            const int used = parse_option(args, word, i + 1 < count ? words[i + 1] : NULL, error);
            if (used == 0) {
                return false;
            }
            i += used - 1;
        }
    }
    return check_complete(args, error);
}

const char *cli_value(const cli_args *args, const char *option) {
    const int index = find_option(args->command, option, strlen(option));
    KW_ASSERT(index >= 0, "the command has no such option");
    return args->values[index];
}

bool cli_integer(const cli_args *args, const char *option, int32_t low, int32_t high,
                 int32_t *value, kw_error *error) {
    const char *text = cli_value(args, option);
    if (!text) {
        return true;
    }
    char *end = NULL;
    const long long number = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || number < low || number > high) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "%s takes a whole number from %d to %d, not '%s'", option, (int)low,
                            (int)high, text);
    }
    *value = (int32_t)number;
    return true;
}
