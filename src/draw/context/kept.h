// Quads that stay on the device from frame to frame: chunks of tiles and of masks.
//
// A chunk is known only by a hash of what it shows. So one that changes is simply a new chunk, and
// one that has not been drawn for a while is dropped.
#ifndef KOWAZA_DRAW_KEPT_H
#define KOWAZA_DRAW_KEPT_H

#include "draw/context/context.h"

typedef struct kwi_kept_desc {
    // A hash of all that `paint` depends on, but for the drawing state and the sheets' pixels.
    uint64_t key;
    bool snaps; // as `paint` tells kwi_draw_quad
    // Draws the chunk with kwi_draw_quad. It is not called while the device holds the result.
    void (*paint)(const void *context);
    const void *context;
} kwi_kept_desc;

void kwi_draw_kept(kw_draw *draw, const kwi_kept_desc *desc);

// Drops the chunks that were not drawn lately, or all. None of those may be queued.
void kwi_kept_drop(kw_draw *draw, bool all);

#endif
