// The bytes of a pack or ZIP: in a file, in memory, or behind a game's function.
#ifndef KOWAZA_PACK_MOUNT_SOURCE_H
#define KOWAZA_PACK_MOUNT_SOURCE_H

#include "base/os.h"

#include <kowaza/vfs.h>

typedef struct kwi_byte_source {
    bool is_file;
    kwi_file file;
    const uint8_t *data;
    kw_reader reader;
    uint64_t start; // where offset 0 is: not 0 for an appended pack
    uint64_t size;
} kwi_byte_source;

bool kwi_byte_source_open(kwi_byte_source *source, const char *path, kw_error *error);
void kwi_byte_source_close(kwi_byte_source *source);

// Reads all `size` bytes, or fails. Threads may share it.
bool kwi_byte_source_read(const kwi_byte_source *source, uint64_t offset, void *bytes, size_t size,
                          kw_error *error);

#endif
