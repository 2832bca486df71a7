// Noticing that a game's files have been saved.
#ifndef KOWAZA_TOOL_WATCH_SOURCES_H
#define KOWAZA_TOOL_WATCH_SOURCES_H

#include <kowaza/api.h>

// A number that changes when a source or data file in or below `folder` is saved, added or removed.
// Hidden names, build folders and links to folders are passed over.
uint64_t sources_stamp(const char *folder);

#endif
