// UTF-16, which Notepad's "Unicode" and PowerShell's ">" write.
#ifndef KOWAZA_BASE_UTF16_H
#define KOWAZA_BASE_UTF16_H

#include <kowaza/buffer.h>

// Appends the text as UTF-8. Half of a surrogate pair becomes KW_UTF8_REPLACEMENT, and an odd byte
// at the end is dropped.
KW_API void kwi_utf8_from_utf16(kw_buffer *out, const uint8_t *bytes, size_t size,
                                bool is_big_endian);

#endif
