// kowaza save write, and kowaza save read.
#include "cli.h"
#include "files.h"

#include <kowaza/pack.h>
#include <kowaza/save.h>

static bool check_path(const char *path, kw_error *error) {
    return !cli_is_standard_input(path) ||
           kw_error_set(error, KW_ERROR_INVALID,
                        "a save must be a file; write ./- for one named -");
}

// A save moves whatever is in its way, or in its backup's way, to another name.
static bool check_save_and_backup(const char *path, kw_error *error) {
    char resolved[KW_PATH_SIZE];
    char backup[KW_PATH_SIZE + sizeof ".bak"];
    snprintf(backup, sizeof backup, "%s.bak",
             kw_path_resolve(path, resolved, NULL) ? resolved : path);
    return kw_output_check(&(kw_output_check_desc){.path = path}, error) &&
           kw_output_check(&(kw_output_check_desc){.path = backup}, error);
}

static cli_status write_save(const cli_args *args, kw_error *error) {
    if (!check_path(args->operands[0], error)) {
        return CLI_BAD_USAGE;
    }
    kw_key key;
    kw_buffer payload = {0};
    const kw_save_desc desc = {
        .path = args->operands[0], .key = &key, .readable = cli_value(args, "--readable") != NULL};
    bool ok = kw_key_load(cli_value(args, "--key-file"), &key, error) &&
              check_save_and_backup(desc.path, error) &&
              kw_file_read(NULL, KW_SAVE_MAX_SIZE, &payload, error);
    cli_hold_interrupts(desc.path);
    ok = ok && kw_save_write(&desc, payload.data, payload.size, error);
    cli_release_interrupts();
    kw_buffer_free(&payload);
    return ok ? CLI_OK : CLI_FAILED;
}

static cli_status read_save(const cli_args *args, kw_error *error) {
    if (!check_path(args->operands[0], error)) {
        return CLI_BAD_USAGE;
    }
    kw_key key;
    kw_buffer payload = {0};
    const kw_save_desc desc = {.path = args->operands[0], .key = &key};
    const bool ok = kw_key_load(cli_value(args, "--key-file"), &key, error) &&
                    kw_save_read(&desc, &payload, NULL, error) &&
                    kw_file_write(NULL, payload.data, payload.size, error);
    kw_buffer_free(&payload);
    return ok ? CLI_OK : CLI_FAILED;
}

const cli_command save_commands[] = {
    {
        .name = "save write",
        .operands = {"FILE"},
        .options = {{"--key-file", "F", "the key, from kowaza keygen", true},
                    {"--readable", NULL, "leave the text readable, and add a keyed hash", false}},
        .summary = "Write standard input to a save",
        .details =
            "The save is encrypted, unless it is --readable. The last valid save is kept as\n"
            "FILE.bak. A file that the key does not open is kept as FILE.unreadable-N.\n"
            "A key that ships inside a game only deters.",
        .example = "kowaza save write scores.save --key-file game.key --readable < scores.txt",
        .run = write_save,
    },
    {
        .name = "save read",
        .operands = {"FILE"},
        .options = {{"--key-file", "F", "the key that it was written with", true}},
        .summary = "Check a save, and print its payload",
        .details = "When FILE is missing, edited or damaged and FILE.bak is valid, it prints the\n"
                   "backup's payload and says so on standard error. It changes no file.",
        .example = "kowaza save read scores.save --key-file game.key",
        .run = read_save,
    },
    {0},
};
