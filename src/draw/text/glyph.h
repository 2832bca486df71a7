// The pictures of glyphs, which are put in the atlas when they are first drawn.
#ifndef KOWAZA_DRAW_GLYPH_H
#define KOWAZA_DRAW_GLYPH_H

#include "draw/context/context.h"
#include "draw/text/face.h"

typedef struct kwi_placed_glyph {
    kw_recti box; // of its picture, from the pen on the baseline
    kwi_slot slot;
    bool is_blank; // known to have nothing to draw
    bool has_color;
} kwi_placed_glyph;

// The glyph in the atlas, or with an `outline` its silhouette, grown by that many pixels all round.
// NULL when it is blank or there is a problem to report. Valid until the next call for that face.
const kwi_placed_glyph *kwi_glyph_place(kw_draw *draw, kwi_face *face, uint32_t index,
                                        int32_t outline);

#endif
