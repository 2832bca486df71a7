// How commands treat the files that they are given: "-", files in the way, and Ctrl-C.
#ifndef KOWAZA_TOOL_FILES_H
#define KOWAZA_TOOL_FILES_H

#include "cli.h"

#include <kowaza/file.h>

bool cli_is_standard_input(const char *operand);

// The value of -o. NULL for standard output, which is also what no -o means.
const char *cli_output_path(const cli_args *args);

// Fails when the file given to -o holds a key, or is one of the command's inputs. main calls it
// before every command.
bool cli_check_output(const cli_args *args, kw_error *error);

// From here to the release, Ctrl-C and the like are only noted, so that a command can remove its
// temporary file. Nothing is held when `path` is NULL, a pipe or a device, as those may block.
void cli_hold_interrupts(const char *path);

// False once an interrupt has come.
bool cli_may_continue(kw_error *error);

// Ends the program, as the interrupt would have, if one has come.
void cli_release_interrupts(void);

// Writes what `fill` gives. A failure or an interrupt leaves an older file as it was, and no other.
bool cli_write_output(const kw_output_desc *desc,
                      bool (*fill)(const void *context, kw_output *output, kw_error *error),
                      const void *context, kw_error *error);

#endif
