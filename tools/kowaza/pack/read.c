// The commands that read a pack or ZIP.
#include "commands.h"

#include <kowaza/file.h>

#include <inttypes.h>

enum { PIECE_SIZE = 1 << 16, MOST_PIPED = 1 << 30, CRC_DIGITS = 8, XXH3_DIGITS = 16 };

typedef bool (*action)(kw_vfs *vfs, const cli_args *args, kw_error *error);

static bool mount_with_key(kw_vfs *vfs, kw_mount_desc desc, const cli_args *args, kw_error *error) {
    kw_key key;
    if (!kw_key_load(cli_value(args, "--key-file"), &key, error)) {
        return false;
    }
    desc.key = &key;
    desc.require_key = true;
    if (kw_vfs_mount(vfs, &desc, NULL)) {
        return true;
    }
    desc.require_key = false;
    if (!kw_vfs_mount(vfs, &desc, error)) {
        return false;
    }
    cli_warn("%s is not protected, so the key proves nothing", args->operands[0]);
    return true;
}

// A pipe cannot be read out of order, so all of it goes into `piped`.
static bool find_source(const char *path, kw_buffer *piped, kw_mount_desc *desc, kw_error *error) {
    const bool is_input = cli_is_standard_input(path);
    kw_path_info info = {.type = KW_PATH_OTHER};
    if (!is_input && !kw_path_get_info(path, &info, error)) {
        return false;
    }
    if (info.type == KW_PATH_FOLDER) {
        return kw_error_set(error, KW_ERROR_FORMAT, "%s: is a folder, not a pack or a ZIP", path);
    }
    if (info.type != KW_PATH_OTHER) {
        desc->path = path;
        return true;
    }
    if (!kw_file_read(is_input ? NULL : path, MOST_PIPED, piped, error)) {
        return false;
    }
    desc->data = piped->data;
    desc->size = piped->size;
    return true;
}

static bool mount(kw_vfs *vfs, const cli_args *args, kw_buffer *piped, kw_error *error) {
    kw_mount_desc desc = {.name_encoding = cli_value(args, "--encoding")};
    if (!find_source(args->operands[0], piped, &desc, error)) {
        return false;
    }
    if (cli_value(args, "--key-file")) {
        return mount_with_key(vfs, desc, args, error);
    }
    if (kw_vfs_mount(vfs, &desc, error)) {
        return true;
    }
    return error->code == KW_ERROR_KEY &&
           kw_error_set(error, error->code, "%s; give it with --key-file", error->message);
}

static cli_status run_on_pack(action act, const cli_args *args, kw_error *error) {
    kw_buffer piped = {0};
    kw_vfs *vfs = kw_vfs_create(NULL, error);
    const bool ok = vfs && mount(vfs, args, &piped, error) && act(vfs, args, error);
    kw_vfs_destroy(vfs);
    kw_buffer_free(&piped);
    return ok ? CLI_OK : CLI_FAILED;
}

static bool print_file(void *context, const char *name, const kw_vfs_info *info) {
    static const char *const methods[] = {[KW_VFS_STORED] = "stored",
                                          [KW_VFS_ZSTD] = "zstd",
                                          [KW_VFS_DEFLATE] = "deflate",
                                          [KW_VFS_OTHER] = "other"};
    (void)context;
    printf("%12" PRIu64 " %12" PRIu64 "  %-7s  %0*" PRIx64 "  ", info->size, info->stored_size,
           methods[info->method], info->source == KW_VFS_ZIP ? CRC_DIGITS : XXH3_DIGITS,
           info->checksum);
    cli_print_name(stdout, name);
    putchar('\n');
    return true;
}

static bool list(kw_vfs *vfs, const cli_args *args, kw_error *error) {
    (void)args;
    return kw_vfs_list(vfs, NULL, print_file, NULL, error);
}

static bool verify(kw_vfs *vfs, const cli_args *args, kw_error *error) {
    pack_watch watch = {cli_progress_start("verifying"), error};
    const kw_pack_progress progress = pack_progress_on(&watch);
    kw_pack_totals totals;
    const bool ok = kw_pack_verify(vfs, &progress, &totals, error);
    cli_progress_end(&watch.line);
    if (ok) {
        pack_print_totals(args->operands[0], "ok, ", &totals);
        putchar('\n');
    }
    return ok;
}

static bool unpack(kw_vfs *vfs, const cli_args *args, kw_error *error) {
    const char *folder = cli_value(args, "-o");
    pack_watch watch = {cli_progress_start("unpacking"), error};
    const kw_pack_progress progress = pack_progress_on(&watch);
    kw_pack_totals totals;
    cli_hold_interrupts(folder);
    const bool ok = kw_pack_extract(vfs, folder, &progress, &totals, error);
    cli_progress_end(&watch.line);
    cli_release_interrupts();
    if (ok) {
        pack_print_totals(folder, "", &totals);
        putchar('\n');
    }
    return ok;
}

static bool print_stream(kw_stream *stream, kw_error *error) {
    static uint8_t piece[PIECE_SIZE];
    kw_output *output = kw_output_open(&(kw_output_desc){0}, error);
    bool ok = output != NULL;
    for (size_t got = sizeof piece; ok && got == sizeof piece;) {
        ok = kw_stream_read(stream, piece, sizeof piece, &got, error) &&
             kw_output_write(output, piece, got, error);
    }
    if (!ok) {
        kw_output_discard(output);
        return false;
    }
    return kw_output_commit(output, error);
}

static bool note_file(void *found, const char *name, const kw_vfs_info *info) {
    (void)name;
    (void)info;
    *(bool *)found = true;
    return false;
}

static bool explain_missing(kw_vfs *vfs, const char *name, kw_error *error) {
    bool is_folder = false;
    kw_vfs_list(vfs, name, note_file, &is_folder, NULL);
    if (is_folder) {
        return kw_error_set(error, error->code, "%s: is a folder, not a file", name);
    }
    char nearest[KW_NAME_SIZE];
    return kw_vfs_suggest(vfs, name, nearest) &&
           kw_error_set(error, error->code, "%s; did you mean '%s'?", error->message, nearest);
}

static bool cat(kw_vfs *vfs, const cli_args *args, kw_error *error) {
    const char *name = args->operands[1];
    kw_stream *stream = kw_vfs_open(vfs, name, error);
    if (!stream && error->code == KW_ERROR_NOT_FOUND) {
        return explain_missing(vfs, name, error);
    }
    const bool ok = stream && print_stream(stream, error);
    kw_stream_close(stream);
    return ok;
}

cli_status run_list(const cli_args *args, kw_error *error) {
    return run_on_pack(list, args, error);
}

cli_status run_verify(const cli_args *args, kw_error *error) {
    return run_on_pack(verify, args, error);
}

cli_status run_unpack(const cli_args *args, kw_error *error) {
    if (!cli_output_path(args)) {
        kw_error_set(error, KW_ERROR_INVALID,
                     "-o must be a folder; 'kowaza cat' prints a file to standard output");
        return CLI_BAD_USAGE;
    }
    return run_on_pack(unpack, args, error);
}

cli_status run_cat(const cli_args *args, kw_error *error) {
    return run_on_pack(cat, args, error);
}
