// A face is one font file at one size, or the built-in font, with all that was looked up in it.
//
// FreeType reads the file and draws glyphs (*_file.c). HarfBuzz reads the font's rules for
// kerning and for combining characters (shaping.c). Each is asked a question once, and the answer
// is remembered, so text that has been drawn before costs only lookups in tables.
#ifndef KOWAZA_DRAW_FACE_H
#define KOWAZA_DRAW_FACE_H

#include "draw/text/memo.h"

#include <kowaza/buffer.h>
#include <kowaza/error.h>

enum {
    KWI_SUBPIXELS = 64, // FreeType and HarfBuzz give lengths in these parts of a pixel
    KWI_MAX_GLYPH_SIDE = 4096,
};

typedef struct kwi_face {
    const kw_allocator *allocator;
    struct FT_LibraryRec_ *library;
    struct FT_FaceRec_ *font; // NULL for the built-in font
    struct hb_font_t *shaper;
    kw_buffer file; // what those read from

    int32_t size, ascent, line_height; // pixels
    bool crisp;
    bool has_color, has_kerning;
    bool is_bitmap;
    float bitmap_zoom; // from the size that a bitmap font holds to the one asked for; otherwise 1
    float weight;      // what a variable font was set to, or 0

    kwi_memo_table characters; // to a glyph's index and advance
    kwi_memo_table pairs;      // of characters, to their kerning
    kwi_memo_table clusters;   // from a hash, to a start and a count in `shaped`
    kw_buffer shaped;          // kwi_glyph
    kwi_memo_table pictures;   // from a glyph's index and outline, to a position in `placed`
    kw_buffer placed;          // kwi_placed_glyph
} kwi_face;

// A glyph of a face, and how it is set. Lengths are pixels.
typedef struct kwi_glyph {
    uint32_t index; // 0 when the face has none
    int32_t advance;
    int32_t x, y; // how far it is moved right and down from the pen
} kwi_glyph;

typedef struct kwi_face_desc {
    const kw_allocator *allocator;
    const void *bytes;
    size_t byte_count;
    int32_t index; // among the fonts of a collection
    int32_t size;
    bool crisp;
} kwi_face_desc;

// Copies the file. NULL on failure.
kwi_face *kwi_face_open(const kwi_face_desc *desc, kw_error *error);
kwi_face *kwi_face_open_builtin(const kw_allocator *allocator);
void kwi_face_close(kwi_face *face);

// The glyph that stands for a character by itself.
kwi_glyph kwi_face_glyph(kwi_face *face, uint32_t character);

// The parts of those two calls that need FreeType.
void kwi_face_close_file(kwi_face *face);
kwi_glyph kwi_face_find_in_file(const kwi_face *face, uint32_t character);

// Pixels. False when the font cannot give that glyph.
bool kwi_face_advance(const kwi_face *face, uint32_t index, int32_t *advance);

// The flags with which FreeType is to load this face's glyphs.
int32_t kwi_face_load_flags(const kwi_face *face);

#endif
