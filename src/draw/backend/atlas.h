// Packs frames and glyphs into a few large textures, so that they can share draw calls.
//
// Each gets a border that repeats its edge pixels, so that a neighbour never shows through. Space
// is not freed piece by piece: the context empties the atlas, and what is in use comes back.
#ifndef KOWAZA_DRAW_ATLAS_H
#define KOWAZA_DRAW_ATLAS_H

#include "draw/backend/backend.h"

#include <kowaza/buffer.h>

typedef struct kwi_atlas {
    kwi_texture *pages; // newest first
    int32_t page_count;
    uint64_t area;       // of all pages, in pixels
    uint32_t generation; // grows each time the atlas is emptied
    kw_buffer shelves;
    kw_buffer staging;
} kwi_atlas;

// A cell that may have been lost when the atlas was emptied. The zero value is not placed.
typedef struct kwi_slot {
    kwi_cell cell;
    uint32_t generation;
} kwi_slot;

static inline bool kwi_atlas_holds(const kwi_atlas *atlas, const kwi_slot *slot) {
    return slot->cell.texture && slot->generation == atlas->generation;
}

// Copies in pixels with straight alpha, of at least 1 by 1.
bool kwi_atlas_add(kwi_atlas *atlas, const kwi_graphics *device, const kw_pixels *pixels,
                   kwi_slot *slot, kw_error *error);

// The same, but as a texture by itself, with no border.
bool kwi_atlas_add_alone(kwi_atlas *atlas, const kwi_graphics *device, const kw_pixels *pixels,
                         kwi_slot *slot, kw_error *error);

// Nothing that is queued may still use a page.
void kwi_atlas_empty(kwi_atlas *atlas, const kwi_graphics *device);

#endif
