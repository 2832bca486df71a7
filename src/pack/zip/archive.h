// The parts of a ZIP mount: libzip on top of a kwi_byte_source, and the names of the entries.
#ifndef KOWAZA_PACK_ZIP_ARCHIVE_H
#define KOWAZA_PACK_ZIP_ARCHIVE_H

#include "pack/mount/catalog.h"
#include "pack/mount/source.h"

#include <zip.h>

// libzip keeps a pointer to it, so it must stay put. One thread at a time.
typedef struct kwi_zip {
    zip_t *archive;
    kwi_byte_source source;
    uint64_t position;
    zip_error_t status;
    kw_error read_failure; // what libzip cannot pass on
} kwi_zip;

// Set `source` first, and zero the rest. End it with zip_discard.
bool kwi_zip_open(kwi_zip *zip, kw_error *error);

// Turns an error of libzip's into ours. Always returns false.
bool kwi_zip_fail(kwi_zip *zip, zip_error_t *cause, kw_error *error);

// Fills an empty catalog with the files that a person would see, sorted, with `number` set.
bool kwi_zip_list(kwi_zip *zip, kwi_catalog *out, kw_error *error);

#endif
