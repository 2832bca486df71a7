// The commands that make keys and packs.
#include "commands.h"

#include <kowaza/file.h>

#include <inttypes.h>

cli_status run_keygen(const cli_args *args, kw_error *error) {
    kw_key key;
    if (!kw_key_generate(&key, error)) {
        return CLI_FAILED;
    }
    char line[KW_KEY_TEXT_SIZE];
    kw_key_format(&key, line);
    line[KW_KEY_TEXT_SIZE - 1] = '\n';
    const kw_output_desc desc = {
        .path = cli_value(args, "-o"), .keep_existing = true, .secret = true, .durable = true};
    kw_output *output = kw_output_open(&desc, error);
    if (!output) {
        return CLI_FAILED;
    }
    kw_output_write(output, line, sizeof line, NULL); // the commit reports a failure
    return kw_output_commit(output, error) ? CLI_OK : CLI_FAILED;
}

// A slip that would destroy the only copy of a key.
static bool check_output(const char *output, kw_error *error) {
    kw_path_info info;
    kw_key key;
    const bool holds_key = kw_path_get_info(output, &info, NULL) && info.type == KW_PATH_FILE &&
                           kw_key_load(output, &key, NULL);
    return !holds_key ||
           kw_error_set(error, KW_ERROR_EXISTS, "%s: holds a key, so it is not replaced", output);
}

// The pack itself may be going to standard output.
static void print_summary(const char *output, const kw_pack_totals *totals) {
    kw_path_info info;
    if (kw_path_get_info(output, &info, NULL) && info.type == KW_PATH_FILE && !info.is_link) {
        printf("%s: ", output);
        pack_print_totals(totals);
        printf(", packed into %" PRIu64 "\n", info.size);
    }
}

cli_status run_pack(const cli_args *args, kw_error *error) {
    const char *key_file = cli_value(args, "--key-file");
    kw_key key;
    cli_progress line = cli_progress_start("packing");
    kw_pack_desc desc = {.folder = args->operands[0],
                         .output = cli_value(args, "-o"),
                         .key = key_file ? &key : NULL,
                         .disguise = cli_value(args, "--disguise") != NULL,
                         .level = KW_PACK_DEFAULT_LEVEL,
                         .progress = pack_progress_on(&line)};
    if (!cli_integer(args, "--level", 0, KW_PACK_MAX_LEVEL, &desc.level, error)) {
        return CLI_BAD_USAGE;
    }
    if (desc.disguise && !key_file) {
        kw_error_set(error, KW_ERROR_INVALID, "--disguise needs --key-file");
        return CLI_BAD_USAGE;
    }
    desc.store = desc.level == 0;
    kw_pack_totals totals;
    const bool ok = (!key_file || kw_key_load(key_file, &key, error)) &&
                    check_output(desc.output, error) && kw_pack_write(&desc, &totals, error);
    cli_progress_end(&line);
    if (!ok) {
        return CLI_FAILED;
    }
    print_summary(desc.output, &totals);
    return CLI_OK;
}
