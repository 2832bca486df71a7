// Turning UTF-8 into the glyphs that show it, each from the first font of a chain that can.
#ifndef KOWAZA_DRAW_LETTERS_H
#define KOWAZA_DRAW_LETTERS_H

#include "draw/text/font.h"
#include "draw/text/line_break.h"

// One glyph of a text, or the end of a line. Lengths are pixels, before the descriptor's scale.
typedef struct kwi_letter {
    kwi_face *face;      // NULL at the end of a line
    kwi_glyph glyph;     // its index is 0 in a space that no font has
    uint32_t character;  // the first of its cluster, which decides where lines may break
    uint32_t kerns_as;   // the character of the face whose kerning it takes
    int32_t kerning;     // against the letter before it
    int32_t zoom;        // the built-in font is enlarged to stand in for a larger one
    kwi_break_hint hint; // from the invisible characters before it
    bool continues;      // it belongs to the cluster of the letter before it
} kwi_letter;

// Appends a kwi_letter for each glyph and for each end of a line.
void kwi_letters_make(const kw_draw *draw, kw_font font, const char *text, kw_buffer *letters);

// The hyphen for a line that is broken at a soft hyphen, after the letter `last`.
kwi_letter kwi_letter_hyphen(const kw_draw *draw, kw_font font, const kwi_letter *last);

#endif
