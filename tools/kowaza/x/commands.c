// kowaza x info, json and convert.
#include "cli.h"
#include "files.h"
#include "x/show.h"

#include <kowaza/file.h>

#include <string.h>

enum { LARGEST_INPUT = 1 << 30 }; // the default limit of kw_x_open

// Reads the file of templates, and checks it here so that an error can name it.
static bool read_templates(const char *path, kw_buffer *text, kw_error *error) {
    if (!kw_file_read(path, LARGEST_INPUT, text, error)) {
        return false;
    }
    kw_x_document *trial = kw_x_create(NULL, error);
    const bool ok =
        trial && (text->size == 0 || kw_x_register(trial, text->data, text->size, error));
    kw_x_destroy(trial);
    return ok || kw_error_prefix(error, "%s", path);
}

static const char *input_name(const cli_args *args) {
    return cli_is_standard_input(args->operands[0]) ? "standard input" : args->operands[0];
}

static bool parse_size_limit(const cli_args *args, uint64_t *limit, kw_error *error) {
    enum { MEBIBYTE = 1 << 20 };
    int32_t mebibytes = 0;
    const bool ok = cli_integer(args, "--size-limit", 1, INT32_MAX, &mebibytes, error);
    *limit = (uint64_t)mebibytes * MEBIBYTE;
    return ok;
}

static kw_x_document *open_document(const cli_args *args, uint64_t size_limit, kw_error *error) {
    const char *templates_path = cli_value(args, "--templates");
    kw_buffer templates = {0};
    kw_buffer piped = {0};
    kw_x_document *document = NULL;
    if ((!templates_path || read_templates(templates_path, &templates, error)) &&
        (!cli_is_standard_input(args->operands[0]) ||
         kw_file_read(NULL, size_limit > 0 ? size_limit : LARGEST_INPUT, &piped, error))) {
        const kw_x_open_desc desc = {.path = input_name(args),
                                     .bytes = piped.data,
                                     .size = piped.size,
                                     .templates = templates.data,
                                     .templates_size = templates.size,
                                     .size_limit = size_limit};
        document = kw_x_open(&desc, error);
    }
    kw_buffer_free(&piped);
    kw_buffer_free(&templates);
    const char *warning = document ? kw_x_get_info(document)->warning : NULL;
    if (warning) {
        cli_warn("%s: %s", input_name(args), warning);
    }
    return document;
}

static cli_status print_document(const cli_args *args,
                                 bool (*print)(const kw_x_document *document, FILE *out),
                                 kw_error *error) {
    uint64_t size_limit = 0;
    if (!parse_size_limit(args, &size_limit, error)) {
        return CLI_BAD_USAGE;
    }
    kw_x_document *document = open_document(args, size_limit, error);
    const bool ok = document && (print(document, stdout) ||
                                 kw_error_set(error, KW_ERROR_MEMORY, "out of memory"));
    kw_x_destroy(document);
    return ok ? CLI_OK : CLI_FAILED;
}

static cli_status run_info(const cli_args *args, kw_error *error) {
    return print_document(args, x_print_info, error);
}

static cli_status run_json(const cli_args *args, kw_error *error) {
    return print_document(args, x_print_json, error);
}

static bool parse_target(const cli_args *args, kw_x_write_desc *desc, kw_error *error) {
    const char *encoding = cli_value(args, "--to");
    while (strcmp(encoding, x_encoding_name(desc->encoding)) != 0) {
        if (desc->encoding == KW_X_BZIP) {
            return kw_error_set(error, KW_ERROR_INVALID,
                                "--to must be txt, bin, tzip or bzip, not '%s'", encoding);
        }
        desc->encoding++;
    }
    const char *bits = cli_value(args, "--floats");
    if (!bits) {
        return true;
    }
    if (strcmp(bits, "32") != 0 && strcmp(bits, "64") != 0) {
        return kw_error_set(error, KW_ERROR_INVALID, "--floats must be 32 or 64, not '%s'", bits);
    }
    desc->float_bits = strcmp(bits, "32") == 0 ? 32 : 64;
    return true;
}

static bool write_bytes(const void *context, kw_output *output, kw_error *error) {
    const kw_buffer *file = context;
    return kw_output_write(output, file->data, file->size, error);
}

static cli_status run_convert(const cli_args *args, kw_error *error) {
    kw_x_write_desc target = {0};
    uint64_t size_limit = 0;
    if (!parse_target(args, &target, error) || !parse_size_limit(args, &size_limit, error)) {
        return CLI_BAD_USAGE;
    }
    kw_x_document *document = open_document(args, size_limit, error);
    if (!document) {
        return CLI_FAILED;
    }
    const kw_output_desc output = {.path = cli_output_path(args)};
    kw_buffer file = {0};
    const bool ok = kw_x_write(document, &target, &file, error)
                        ? cli_write_output(&output, write_bytes, &file, error)
                        : kw_error_prefix(error, "%s", input_name(args));
    kw_buffer_free(&file);
    kw_x_destroy(document);
    return ok ? CLI_OK : CLI_FAILED;
}

#define TEMPLATES_OPTION                                                                           \
    { "--templates", "F", "a file that declares the types which FILE does not", false }

#define SIZE_LIMIT_OPTION                                                                          \
    { "--size-limit", "MIB", "let FILE inflate this far, however small it is", false }

const cli_command x_commands[] = {
    {
        .name = "x info",
        .operands = {"FILE"},
        .options = {TEMPLATES_OPTION, SIZE_LIMIT_OPTION},
        .summary = "Show the objects of a DirectX .x file as a tree, with counts",
        .example = "kowaza x info tiger.x",
        .run = run_info,
    },
    {
        .name = "x json",
        .operands = {"FILE"},
        .options = {TEMPLATES_OPTION, SIZE_LIMIT_OPTION},
        .summary = "Print a .x file as JSON",
        .details = "Strings are shown as UTF-8, decoded from Shift-JIS where they need it.\n"
                   "An object without a template has \"values\" in place of members.",
        .example = "kowaza x json enemies.x",
        .run = run_json,
    },
    {
        .name = "x convert",
        .operands = {"FILE"},
        .options = {{"-o", "OUT", "the file to write, which may be FILE", true},
                    {"--to", "txt|bin|tzip|bzip", "text or binary, plain or compressed", true},
                    {"--floats", "32|64", "the size of floats; 32 rounds DOUBLE members", false},
                    TEMPLATES_OPTION,
                    SIZE_LIMIT_OPTION},
        .summary = "Write a .x file in another encoding",
        .details = "Values, names and references are kept; comments are not. Without --floats the\n"
                   "size stays as it is, or becomes 64 where a value needs that.",
        .example = "kowaza x convert stage.x -o small.x --to bzip",
        .may_replace_operands = true,
        .run = run_convert,
    },
    {0},
};
