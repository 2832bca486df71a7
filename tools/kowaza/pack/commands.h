// The commands for packs and keys.
#ifndef KOWAZA_TOOL_PACK_COMMANDS_H
#define KOWAZA_TOOL_PACK_COMMANDS_H

#include "cli.h"
#include "files.h"

#include <kowaza/pack.h>

cli_status run_keygen(const cli_args *args, kw_error *error);
cli_status run_pack(const cli_args *args, kw_error *error);
cli_status run_list(const cli_args *args, kw_error *error);
cli_status run_verify(const cli_args *args, kw_error *error);
cli_status run_unpack(const cli_args *args, kw_error *error);
cli_status run_cat(const cli_args *args, kw_error *error);

typedef struct pack_watch {
    cli_progress line;
    kw_error *error;
} pack_watch;

// Shows the library's progress on the watch's line, and stops the work at an interrupt.
kw_pack_progress pack_progress_on(pack_watch *watch);

// Prints the path, the verdict and "3 files, 120 bytes", without a newline.
void pack_print_totals(const char *path, const char *verdict, const kw_pack_totals *totals);

#endif
