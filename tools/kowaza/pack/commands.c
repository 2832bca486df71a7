#include "commands.h"

#include <inttypes.h>

static bool show_progress(void *context, uint64_t done, uint64_t total) {
    pack_watch *watch = context;
    cli_progress_update(&watch->line, total > 0 ? (double)done / (double)total : 1);
    return cli_may_continue(watch->error);
}

kw_pack_progress pack_progress_on(pack_watch *watch) {
    return (kw_pack_progress){show_progress, watch};
}

void pack_print_totals(const char *path, const char *verdict, const kw_pack_totals *totals) {
    cli_print_name(stdout, path);
    printf(": %s", verdict);
    printf("%" PRIu64 " file%s, %" PRIu64 " byte%s", totals->files, totals->files == 1 ? "" : "s",
           totals->size, totals->size == 1 ? "" : "s");
}

#define KEY_OPTION                                                                                 \
    { "--key-file", "FILE", "the key of a protected pack", false }

#define ENCODING_OPTION                                                                            \
    { "--encoding", "NAME", "the encoding of an old ZIP's names, such as GBK", false }

// keygen and unpack refuse any file at -o, and say so in their own words.
static bool refuses_by_itself(const char *path) {
    (void)path;
    return true;
}

const cli_command pack_commands[] = {
    {.name = "keygen",
     .options = {{"-o", "KEYFILE", "where to write it; never overwritten", true}},
     .summary = "Make a random key for packs and saves",
     .details = "The key is 64 hexadecimal digits. Keep a copy: what it protects cannot be\n"
                "opened without it. A key that ships in a game only deters.",
     .example = "kowaza keygen -o game.key",
     .may_replace = refuses_by_itself,
     .run = run_keygen},
    {.name = "pack",
     .operands = {"DIR"},
     .options = {{"-o", "PACK", "the pack to write", true},
                 {"--key-file", "FILE", "encrypt and authenticate names and data", false},
                 {"--disguise", NULL, "with --key-file: only scramble each file's first 1 KiB",
                  false},
                 {"--level", "N", "0 to store, or zstd's 1 to 22 (default 6)", false}},
     .summary = "Pack a folder into one file",
     .details = "The same folder gives the same bytes. A disguise is no encryption: it hides file\n"
                "signatures from asset rippers, and leaves the rest as it is. Any key that ships\n"
                "in a game only deters, since whoever has the program can dig it out.",
     .example = "kowaza pack assets -o assets.kwp --key-file game.key",
     .may_replace_operands = true, // kw_pack_write knows an older pack from an asset
     .run = run_pack},
    {.name = "list",
     .operands = {"PACK"},
     .options = {KEY_OPTION, ENCODING_OPTION},
     .summary = "List the files in a pack or ZIP",
     .details = "One line a file: size, stored size, method, checksum (XXH3, or a ZIP's CRC-32)\n"
                "and name.",
     .example = "kowaza list assets.kwp",
     .run = run_list},
    {.name = "verify",
     .operands = {"PACK"},
     .options = {KEY_OPTION, ENCODING_OPTION},
     .summary = "Check every file in a pack or ZIP",
     .example = "kowaza verify assets.kwp --key-file game.key",
     .run = run_verify},
    {.name = "unpack",
     .operands = {"PACK"},
     .options = {{"-o", "DIR", "the folder to write to; created if need be", true},
                 KEY_OPTION,
                 ENCODING_OPTION},
     .summary = "Extract a pack or ZIP into a folder",
     .details = "Files of the same name are replaced, but never a key. Nothing is written outside\n"
                "DIR. A file of a ZIP that cannot be read is named, and the others are written.",
     .example = "kowaza unpack assets.kwp -o assets",
     .may_replace = refuses_by_itself,
     .run = run_unpack},
    {.name = "cat",
     .operands = {"PACK", "NAME"},
     .options = {KEY_OPTION, ENCODING_OPTION},
     .summary = "Print one file of a pack or ZIP",
     .example = "kowaza cat assets.kwp stages/1.txt",
     .run = run_cat},
    {0},
};
