// Drawing a sheet that has already been looked up, as a sprite or as a strip.
#ifndef KOWAZA_DRAW_SPRITE_H
#define KOWAZA_DRAW_SPRITE_H

#include "draw/sprites/variant.h"

// Narrows a cell, and its size in pixels, to a part of it. False when nothing is left.
bool kwi_cell_crop(kwi_cell *cell, kw_vec2 *size, kw_recti part);

// Makes the flash and the palette hold for what follows, whatever is drawn.
static inline void kwi_draw_set_effects(kw_draw *draw, const kw_effects *effects) {
    draw->surface->state.flash = effects->flash;
    draw->surface->state.palette = effects->palette;
}

static inline bool kwi_effects_are_used(const kw_effects *effects) {
    return (effects->flash.a | effects->outline.a | effects->palette) != 0;
}

void kwi_draw_sheet(kw_draw *draw, kwi_sheet *sheet, const kw_sprite_desc *desc);

// A NULL `sheet` draws the plain tint.
void kwi_draw_sheet_strip(kw_draw *draw, kwi_sheet *sheet, const kw_strip_desc *desc);

#endif
