// The encoding of the names in a ZIP.
#ifndef KOWAZA_PACK_ZIP_ENCODING_H
#define KOWAZA_PACK_ZIP_ENCODING_H

#include "pack/zip/code_page.h"

#include <zip.h>

// How the names are read that the archive does not mark as UTF-8.
typedef struct kwi_zip_encoding {
    const kwi_code_page *given; // by the caller; NULL to guess
    bool is_shift_jis;          // the guess for names that are not UTF-8, or else code page 437
    const char *assumed;        // the guess in words; NULL when no name depends on a guess
} kwi_zip_encoding;

// Makes the guess, unless an encoding is given.
void kwi_zip_guess_encoding(zip_t *archive, kwi_zip_encoding *encoding, kw_buffer *scratch);

// An entry's name as UTF-8, which may lie in `scratch`. NULL when out of memory.
const char *kwi_zip_decode_name(zip_t *archive, uint64_t index, const kwi_zip_encoding *encoding,
                                kw_buffer *scratch);

#endif
