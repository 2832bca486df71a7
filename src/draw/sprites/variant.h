// Copies of a sheet's frames with a palette swapped or an outline added.
//
// They are worked out once, into the atlas. So both renderers show the same pixels, filtering
// works on the new colours, and such sprites share draw calls with all others.
#ifndef KOWAZA_DRAW_VARIANT_H
#define KOWAZA_DRAW_VARIANT_H

#include "draw/sprites/sheet.h"

// ---- palette.c

typedef struct kwi_palette kwi_palette;

// NULL for 0, and for one that is not defined, which is reported.
const kwi_palette *kwi_palette_get(kw_draw *draw, int32_t number);

// Grows each time that its number is defined.
uint64_t kwi_palette_version(const kwi_palette *palette);
kw_color kwi_palette_apply(const kwi_palette *palette, kw_color color);
void kwi_palettes_free(kw_draw *draw);

// ---- variant.c. These take the palette and the outline of `effects`, and not its flash.

// Like kwi_sheet_cell. `*margin` gets the pixels that an outline adds on each side.
const kwi_cell *kwi_variant_cell(kw_draw *draw, kwi_sheet *sheet, int32_t frame,
                                 const kw_effects *effects, int32_t *margin);

// Like kwi_sheet_cell, with the palette that the drawing state holds.
const kwi_cell *kwi_sheet_current_cell(kw_draw *draw, kwi_sheet *sheet, int32_t frame);

// All frames of a sheet in one grid on one texture, so that a shader can choose among them.
typedef struct kwi_frame_block {
    const kwi_texture *texture;
    int32_t left, top; // of the first frame, in pixels
    int32_t frame_count, columns;
    int32_t gap; // pixels between frames
    int32_t margin;
} kwi_frame_block;

// False when the sheet is missing, or too large for that.
bool kwi_variant_block(kw_draw *draw, kwi_sheet *sheet, const kw_effects *effects,
                       kwi_frame_block *block);

void kwi_variants_free(kw_draw *draw, kwi_sheet *sheet);

#endif
