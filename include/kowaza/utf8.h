// Reading UTF-8, and converting the Shift-JIS of older Japanese files to it.
#ifndef KOWAZA_UTF8_H
#define KOWAZA_UTF8_H

#include <kowaza/buffer.h>

KW_BEGIN_DECLS

enum { KW_UTF8_REPLACEMENT = 0xFFFD };

// Decodes the character at `*cursor`, which must be before `end`, and moves past it.
// An invalid byte gives KW_UTF8_REPLACEMENT, and only that byte is passed.
KW_API uint32_t kw_utf8_next(const char **cursor, const char *end);

KW_API bool kw_utf8_is_valid(const char *text, size_t size);

// Appends one character. What is not a Unicode scalar value becomes KW_UTF8_REPLACEMENT.
KW_API void kw_utf8_append(kw_buffer *out, uint32_t character);

// Replaces each control character, and each byte that is not UTF-8, with '?'. The text is then one
// line that is safe to print on a terminal. Returns `text`.
KW_API char *kw_utf8_make_printable(char *text);

// Appends Shift-JIS (code page 932) text as UTF-8. False, with nothing appended, when the text is
// not Shift-JIS or `out` has failed. Every system gives the same result.
KW_API bool kw_utf8_from_shift_jis(kw_buffer *out, const char *text, size_t size);

KW_END_DECLS

#endif
