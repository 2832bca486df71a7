// The parts of a ZIP mount: libzip on top of a kwi_byte_source, and the names of the entries.
#ifndef KOWAZA_PACK_ZIP_ARCHIVE_H
#define KOWAZA_PACK_ZIP_ARCHIVE_H

#include "pack/mount/catalog.h"
#include "pack/mount/source.h"
#include "pack/zip/encoding.h"
#include "pack/zip/repair.h"

#include <zip.h>

// libzip keeps a pointer to it, so it must stay put. One thread at a time.
typedef struct kwi_zip {
    zip_t *archive;
    kwi_byte_source source;
    uint64_t position;
    zip_error_t status;
    kwi_zip_repair repair; // in use only while the archive is being opened
    uint64_t reads_left;   // bytes, likewise
    kw_error read_failure; // what libzip cannot pass on
} kwi_zip;

// Set `source` first, and zero the rest. End it with zip_discard.
bool kwi_zip_open(kwi_zip *zip, const kw_allocator *allocator, kw_error *error);

// Turns an error of libzip's into ours. Always returns false.
bool kwi_zip_fail(kwi_zip *zip, zip_error_t *cause, kw_error *error);

// Fails with the error for a ZIP whose end is missing.
bool kwi_zip_truncated(kw_error *error);

// Fills an empty catalog with the files that a person would see, sorted, with `number` set.
bool kwi_zip_list(kwi_zip *zip, kwi_zip_encoding *encoding, kwi_catalog *out, kw_error *error);

#endif
