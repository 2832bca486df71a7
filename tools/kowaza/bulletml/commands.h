// What `kowaza bulletml trace` and `kowaza bulletml play` share.
#ifndef KOWAZA_TOOL_BULLETML_COMMANDS_H
#define KOWAZA_TOOL_BULLETML_COMMANDS_H

#include "cli.h"

#include <kowaza/buffer.h>
#include <kowaza/bulletml.h>

// Both commands have this stage, which is about the size that most patterns were written for.
enum { STAGE_WIDTH = 480, STAGE_HEIGHT = 640 };
enum { EMITTER_X = 240, EMITTER_Y = 120, SHIP_X = 200, SHIP_Y = 560 };

// Reads an option's number, from 0 to `most`. `value` stays as it is when it was not given.
bool bulletml_number(const cli_args *args, const char *option, double most, double *value,
                     kw_error *error);

// Reads --rank, which is 0.5 unless it is given.
bool bulletml_rank(const cli_args *args, double *rank, kw_error *error);

// Reads a file, or standard input for "-", and puts its name and its bytes in `desc`.
bool bulletml_read(const char *path, kw_buffer *bytes, kw_bulletml_desc *desc, kw_error *error);

cli_status bulletml_trace(const cli_args *args, kw_error *error);
cli_status bulletml_play(const cli_args *args, kw_error *error);

#endif
