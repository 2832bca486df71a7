// A face is one font file at one size, or the built-in font, with the glyphs made from it so far.
#ifndef KOWAZA_DRAW_FACE_H
#define KOWAZA_DRAW_FACE_H

#include "draw/context/context.h"

typedef struct kwi_glyph {
    uint32_t key;     // the character and the outline; 0 in an unused entry
    bool is_provided; // the face has this character
    bool is_blank;    // known to have nothing to draw
    int32_t advance;
    kw_recti box; // of its picture, from the pen on the baseline
    kwi_slot slot;
} kwi_glyph;

typedef struct kwi_face {
    const kw_allocator *allocator;
    void *ttf;      // a TTF_Font, or NULL for the built-in font
    kw_buffer file; // what `ttf` reads from
    bool crisp;
    int32_t size, ascent, line_height; // pixels
    kwi_glyph *glyphs;                 // a hash table, at most half full
    uint32_t glyph_count, glyph_capacity;
} kwi_face;

// How much of each pixel a glyph covers, as white with alpha.
typedef struct kwi_stencil {
    kw_color *pixels; // the caller frees them
    kw_recti box;
} kwi_stencil;

// ---- face.c

// Copies the file. NULL on failure.
kwi_face *kwi_face_open(const kw_allocator *allocator, const void *bytes, size_t byte_count,
                        int32_t size, bool crisp, kw_error *error);
kwi_face *kwi_face_open_builtin(const kw_allocator *allocator);
void kwi_face_close(kwi_face *face);

// False when the face lacks the character.
bool kwi_face_measure(const kwi_face *face, uint32_t character, int32_t *advance);
int32_t kwi_face_kerning(const kwi_face *face, uint32_t before, uint32_t after);

// False when out of memory. A glyph with no picture has an empty box.
bool kwi_face_render(const kwi_face *face, uint32_t character, kwi_stencil *stencil);

// ---- glyph.c. Each result is valid until the next call for that face, and NULL on failure.

const kwi_glyph *kwi_glyph_measure(kwi_face *face, uint32_t character);

// The glyph in the atlas, grown by `outline` pixels all round. Also NULL when it is blank.
const kwi_glyph *kwi_glyph_place(kw_draw *draw, kwi_face *face, uint32_t character,
                                 int32_t outline);

// ---- builtin_font.c

enum { KWI_BUILTIN_COLUMNS = 5, KWI_BUILTIN_ROWS = 9, KWI_BUILTIN_ASCENT = 7 };

// It has printable ASCII and KW_UTF8_REPLACEMENT.
bool kwi_builtin_has(uint32_t character);
bool kwi_builtin_pixel(uint32_t character, int32_t x, int32_t y);

#endif
