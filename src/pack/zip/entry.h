// What can be told of a ZIP's files before any of their bytes are read.
#ifndef KOWAZA_PACK_ZIP_ENTRY_H
#define KOWAZA_PACK_ZIP_ENTRY_H

#include "pack/zip/archive.h"

// Fails for a file that cannot be read, and says why. `file` is the first of its key in `files`.
bool kwi_zip_check_file(const kwi_zip *zip, const kwi_catalog *files, const kwi_item *file,
                        kw_error *error);

// Fails when the files together are far larger than the archive could honestly hold.
bool kwi_zip_check_total(const kwi_zip *zip, const kwi_catalog *files, kw_error *error);

// The most of a file that is read into memory, unless the game sets a limit of its own.
uint64_t kwi_zip_read_limit(const kwi_item *file);

// Fails with the error for a file that is not of its stated size.
bool kwi_zip_wrong_size(kw_error *error);

#endif
