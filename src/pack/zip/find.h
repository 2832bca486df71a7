// Where a ZIP lies in a larger file, as when it follows the program that extracts it.
#ifndef KOWAZA_PACK_ZIP_FIND_H
#define KOWAZA_PACK_ZIP_FIND_H

#include "pack/mount/mount.h"
#include "pack/mount/source.h"

typedef struct kwi_zip_place {
    uint64_t origin;      // what its offsets count from: its own start, or the file's
    uint64_t first_entry; // in the source
    uint64_t directory;   // likewise
    uint64_t directory_size;
} kwi_zip_place;

// KWI_MISSING unless the source ends with a ZIP that has entries.
kwi_lookup kwi_zip_find(const kwi_byte_source *source, kwi_zip_place *place, kw_error *error);

#endif
