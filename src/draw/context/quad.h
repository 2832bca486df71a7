// Queueing a quad. It is inline for sprites, which a game may draw by the hundred thousand.
#ifndef KOWAZA_DRAW_QUAD_H
#define KOWAZA_DRAW_QUAD_H

#include "base/cpu.h"
#include "draw/context/context.h"

KWI_INLINE bool kwi_is_same_area(const kw_recti *a, const kw_recti *b) {
    return ((a->x ^ b->x) | (a->y ^ b->y) | (a->w ^ b->w) | (a->h ^ b->h)) == 0;
}

// The run that the next quad goes in, with room reserved for it. NULL when it is not to be drawn.
kwi_draw_run *kwi_draw_open_run(kw_draw *draw, const kwi_texture *texture);

// The same, with a quick test for the usual case: that nothing has changed since the last quad.
KWI_INLINE kwi_draw_run *kwi_draw_current_run(kw_draw *draw, const kwi_texture *texture) {
    const kwi_queue *queue = &draw->surface->queue;
    const kwi_state *state = &draw->surface->state;
    kwi_draw_run *run = kwi_queue_last_run(queue);
    const bool suits = run && kwi_queue_has_room(queue) && run->pass.texture == texture &&
                       run->layer == state->layer && state->blend <= KW_BLEND_ADD &&
                       run->pass.blending == KWI_BLENDING_COVER && run->source == KWI_FROM_QUEUE &&
                       !run->pass.shader && !state->material &&
                       kwi_is_same_area(&run->pass.clip, &state->clip);
    return suits ? run : kwi_draw_open_run(draw, texture);
}

// Adds the paint for the next quad, for which there is room.
void kwi_draw_add_paint(kw_draw *draw, const kwi_cell *cell, kwi_color_bits top,
                        kwi_color_bits bottom);

// Whether the last paint is the one that kwi_draw_add_paint would make. Making it first and
// comparing the two would have the processor read back what it has only just written, which is
// slow.
KWI_INLINE bool kwi_draw_repeats_paint(const kw_draw *draw, const kwi_cell *cell,
                                       kwi_color_bits top, kwi_color_bits bottom) {
    const kwi_queue *queue = &draw->surface->queue;
    const kwi_state *state = &draw->surface->state;
    if (queue->shareable_paint == 0) {
        return false;
    }
    const kwi_paint *last = &queue->paints[queue->shareable_paint - 1];
    const size_t edges_size = offsetof(kwi_paint, top);
    return memcmp(last, (const char *)cell + offsetof(kwi_cell, u0), edges_size) == 0 &&
           kwi_bits_of_color(&last->top) == top && kwi_bits_of_color(&last->bottom) == bottom &&
           kwi_bits_of_color(&last->flash) == kwi_bits_of_color(&state->flash) &&
           last->flags == (state->blend == KW_BLEND_ADD ? KWI_PAINT_ADDS : 0U);
}

// Queues a quad, and returns its corners for the caller to write. NULL when it is not to be drawn.
KWI_INLINE kwi_quad *kwi_draw_add_quad(kw_draw *draw, const kwi_cell *cell, kwi_color_bits top,
                                       kwi_color_bits bottom) {
    kwi_draw_run *run = kwi_draw_current_run(draw, cell->texture);
    if (!run) {
        return NULL;
    }
    kwi_queue *queue = &draw->surface->queue;
    if (!kwi_draw_repeats_paint(draw, cell, top, bottom)) {
        kwi_draw_add_paint(draw, cell, top, bottom);
    }
    return kwi_queue_add_quad(queue, run);
}

#endif
