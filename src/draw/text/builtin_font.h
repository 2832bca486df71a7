// The font that needs no file.
#ifndef KOWAZA_DRAW_BUILTIN_FONT_H
#define KOWAZA_DRAW_BUILTIN_FONT_H

#include <kowaza/api.h>

enum { KWI_BUILTIN_COLUMNS = 5, KWI_BUILTIN_ROWS = 9, KWI_BUILTIN_ASCENT = 7 };

// It has printable ASCII and KW_UTF8_REPLACEMENT.
bool kwi_builtin_has(uint32_t character);
bool kwi_builtin_pixel(uint32_t character, int32_t x, int32_t y);

#endif
