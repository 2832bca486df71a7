// The definitions that a replay depends on, each with a hash of its own, so that a refusal can name
// the one that changed. docs/formats/replay.md gives their keys and layout.
#ifndef KOWAZA_WORLD_HISTORY_DEFINITIONS_H
#define KOWAZA_WORLD_HISTORY_DEFINITIONS_H

#include "world/snapshot/reader.h"

// Appends the list of a sealed world's definitions, as a replay's file holds it.
void kwi_definitions_append(const kw_world *world, kw_buffer *list);

// Copies a list from a file, if it is well formed.
bool kwi_definitions_read(kwi_reader *in, kw_buffer *list);

// Fails, naming the first difference, unless the world has exactly the definitions of `list`.
bool kwi_definitions_check(const kw_world *world, const kw_buffer *list, kw_error *error);

// A hash of all that decides where decoration lies in a snapshot.
uint64_t kwi_decoration_layout(const kw_world *world);

#endif
