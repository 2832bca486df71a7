// libzip refuses a whole archive when one record of its directory is malformed. A repair is a copy
// of the directory with those records mended, which libzip is given in place of the real one.
#ifndef KOWAZA_PACK_ZIP_REPAIR_H
#define KOWAZA_PACK_ZIP_REPAIR_H

#include "pack/mount/source.h"

// The zero value changes nothing.
typedef struct kwi_zip_repair {
    uint64_t offset; // of the directory, in the source
    kw_buffer directory;
} kwi_zip_repair;

// Set the buffer's allocator first, and free it afterwards. It stays empty when there is no
// directory to be found.
bool kwi_zip_repair_make(kwi_zip_repair *repair, const kwi_byte_source *source, kw_error *error);

// Lays the repair over bytes that were read from `offset`.
void kwi_zip_repair_apply(const kwi_zip_repair *repair, uint64_t offset, uint8_t *bytes,
                          size_t size);

#endif
