// The encoding of the names in a ZIP.
#ifndef KOWAZA_PACK_ZIP_ENCODING_H
#define KOWAZA_PACK_ZIP_ENCODING_H

#include <kowaza/buffer.h>

#include <zip.h>

// Whether the names that are not UTF-8 are Shift-JIS, rather than code page 437.
bool kwi_zip_uses_shift_jis(zip_t *archive, uint64_t count, kw_buffer *scratch);

// An entry's name as UTF-8, which may lie in `scratch`. NULL when out of memory.
const char *kwi_zip_decode_name(zip_t *archive, uint64_t index, bool shift_jis, kw_buffer *scratch);

#endif
