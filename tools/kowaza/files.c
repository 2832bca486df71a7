#include "files.h"

#include <kowaza/pack.h>

#include <signal.h>
#include <string.h>

bool cli_is_standard_input(const char *operand) {
    return strcmp(operand, "-") == 0;
}

const char *cli_output_path(const cli_args *args) {
    // Taken as paths, the last two would replace the file that `>>` means to add to.
    static const char *const standard[] = {"-", "/dev/stdout", "/dev/fd/1"};
    const char *path = cli_value(args, "-o");
    for (size_t i = 0; path && i < KW_COUNT(standard); i++) {
        if (strcmp(path, standard[i]) == 0) {
            return NULL;
        }
    }
    return path;
}

bool cli_check_output(const cli_args *args, kw_error *error) {
    const cli_command *command = args->command;
    const char *inputs[CLI_MAX_OPERANDS + CLI_MAX_OPTIONS];
    kw_output_check_desc check = {.inputs = inputs};
    for (int i = 0; i < CLI_MAX_OPERANDS && !command->may_replace_operands; i++) {
        inputs[check.input_count++] = args->operands[i];
    }
    for (int i = 0; i < CLI_MAX_OPTIONS && command->options[i].name; i++) {
        const char *name = command->options[i].name;
        if (strcmp(name, "-o") == 0) {
            check.path = cli_output_path(args);
        } else if (strcmp(name, "--templates") == 0 || strcmp(name, "--key-file") == 0) {
            inputs[check.input_count++] = args->values[i];
        }
    }
    return !check.path || (command->may_replace && command->may_replace(check.path)) ||
           kw_output_check(&check, error);
}

static const int interrupts[] = {
    SIGINT,
    SIGTERM,
#ifdef SIGHUP
    SIGHUP,
#endif
};

static volatile sig_atomic_t pending_interrupt;

static void note_interrupt(int number) {
    signal(number, note_interrupt); // some systems forget a handler once it has run
    pending_interrupt = number;
}

// What the shell had us ignore, as nohup does, stays ignored.
static void handle_interrupts(void (*handler)(int)) {
    for (size_t i = 0; i < KW_COUNT(interrupts); i++) {
        if (signal(interrupts[i], handler) == SIG_IGN) {
            signal(interrupts[i], SIG_IGN);
        }
    }
}

void cli_hold_interrupts(const char *path) {
    kw_path_info info;
    if (path && kw_path_get_info(path, &info, NULL) && info.type != KW_PATH_OTHER) {
        handle_interrupts(note_interrupt);
    }
}

bool cli_may_continue(kw_error *error) {
    return !pending_interrupt || kw_error_set(error, KW_ERROR_IO, "interrupted");
}

void cli_release_interrupts(void) {
    handle_interrupts(SIG_DFL);
    if (pending_interrupt) {
        raise(pending_interrupt);
    }
}

bool cli_write_output(const kw_output_desc *desc,
                      bool (*fill)(const void *context, kw_output *output, kw_error *error),
                      const void *context, kw_error *error) {
    cli_hold_interrupts(desc->path);
    kw_output *output = kw_output_open(desc, error);
    bool ok = output && fill(context, output, error) && cli_may_continue(error);
    if (ok) {
        ok = kw_output_commit(output, error);
    } else {
        kw_output_discard(output);
    }
    cli_release_interrupts();
    return ok;
}
