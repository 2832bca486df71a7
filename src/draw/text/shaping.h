// The font's own rules for characters that meet: kerning, and the glyphs of a cluster.
//
// HarfBuzz is shown one pair or one cluster at a time, and never a whole line. So the answers can
// be remembered, and every cluster keeps glyphs of its own for wrapping and for typing effects.
#ifndef KOWAZA_DRAW_SHAPING_H
#define KOWAZA_DRAW_SHAPING_H

#include "draw/text/face.h"

typedef struct kwi_glyphs {
    const kwi_glyph *items;
    size_t count;
} kwi_glyphs;

// Pixels to add between two characters that the face has. Only a face with `has_kerning` has any.
int32_t kwi_face_kerning(kwi_face *face, uint32_t before, uint32_t after);

// The glyphs of a cluster, composed or decomposed to suit the face. There are none when the face
// lacks a part of it. They are valid until the next call for that face.
kwi_glyphs kwi_face_shape(kwi_face *face, const uint32_t *characters, size_t count);

#endif
