// The commands that make keys and packs.
#include "commands.h"

#include <kowaza/file.h>

#include <inttypes.h>

static bool write_key(const void *key, kw_output *output, kw_error *error) {
    char line[KW_KEY_TEXT_SIZE];
    kw_key_format(key, line);
    line[KW_KEY_TEXT_SIZE - 1] = '\n';
    return kw_output_write(output, line, sizeof line, error);
}

cli_status run_keygen(const cli_args *args, kw_error *error) {
    const kw_output_desc desc = {
        .path = cli_output_path(args), .keep_existing = true, .secret = true, .durable = true};
    kw_key key;
    const bool ok = kw_key_generate(&key, error) && cli_write_output(&desc, write_key, &key, error);
    return ok ? CLI_OK : CLI_FAILED;
}

// The pack itself may be going to standard output.
static void print_summary(const char *output, const kw_pack_totals *totals) {
    kw_path_info info;
    if (output && kw_path_get_info(output, &info, NULL) && info.type == KW_PATH_FILE) {
        pack_print_totals(output, "", totals);
        printf(", packed into %" PRIu64 "\n", info.size);
    }
}

cli_status run_pack(const cli_args *args, kw_error *error) {
    const char *key_file = cli_value(args, "--key-file");
    kw_key key;
    pack_watch watch = {cli_progress_start("packing"), error};
    kw_pack_desc desc = {.folder = args->operands[0],
                         .output = cli_output_path(args),
                         .key = key_file ? &key : NULL,
                         .disguise = cli_value(args, "--disguise") != NULL,
                         .level = KW_PACK_DEFAULT_LEVEL,
                         .progress = pack_progress_on(&watch)};
    if (!cli_integer(args, "--level", 0, KW_PACK_MAX_LEVEL, &desc.level, error)) {
        return CLI_BAD_USAGE;
    }
    if (desc.disguise && !key_file) {
        kw_error_set(error, KW_ERROR_INVALID, "--disguise needs --key-file");
        return CLI_BAD_USAGE;
    }
    desc.store = desc.level == 0;
    if (key_file && !kw_key_load(key_file, &key, error)) {
        return CLI_FAILED;
    }
    kw_pack_totals totals;
    cli_hold_interrupts(desc.output);
    const bool ok = kw_pack_write(&desc, &totals, error);
    cli_progress_end(&watch.line);
    cli_release_interrupts();
    if (!ok) {
        return CLI_FAILED;
    }
    print_summary(desc.output, &totals);
    return CLI_OK;
}
