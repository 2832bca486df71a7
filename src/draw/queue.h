// What has been drawn and not yet rendered. Everything is a quad; a triangle repeats a corner.
//
// Consecutive quads share a paint while their texture coordinates and colours are the same, so a
// bullet costs only its corners. Consecutive paints share a run while they could be one draw call.
#ifndef KOWAZA_DRAW_QUEUE_H
#define KOWAZA_DRAW_QUEUE_H

#include "draw/texture.h"

// In pixels of the target: the picture's top left, top right, bottom right and bottom left.
typedef struct kwi_quad {
    kw_vec2 corners[4];
} kwi_quad;

typedef struct kwi_paint {
    float u0, v0, u1, v1; // all zeros is plain colour: each atlas page is white there
    kw_color top, bottom; // premultiplied
    uint32_t quad_count;
} kwi_paint;

// What a draw call fixes.
typedef struct kwi_pass {
    const kwi_texture *texture; // NULL while there is only plain colour
    kw_recti clip;
    bool multiply;
} kwi_pass;

typedef struct kwi_run {
    kwi_pass pass;
    int32_t layer;
    uint32_t first_quad;
    uint32_t first_paint, paint_count;
} kwi_run;

typedef struct kwi_queue {
    const kw_allocator *allocator;
    kwi_texture *target;
    kwi_quad *quads;
    kwi_paint *paints;
    kwi_run *runs;
    uint32_t quad_count, paint_count, run_count;
    uint32_t quad_capacity, paint_capacity, run_capacity;
    bool failed; // memory ran out, and something was left undrawn
} kwi_queue;

bool kwi_queue_grow(kwi_queue *queue, uint32_t quads);

// Room for `count` quads, to fill and then commit with one paint. NULL when out of memory.
static inline kwi_quad *kwi_queue_reserve(kwi_queue *queue, uint32_t count) {
    const bool fits = count < queue->quad_capacity - queue->quad_count &&
                      queue->paint_count < queue->paint_capacity &&
                      queue->run_count < queue->run_capacity;
    return fits || kwi_queue_grow(queue, count) ? queue->quads + queue->quad_count : NULL;
}

// Adds the first `paint->quad_count` of the reserved quads.
void kwi_queue_commit(kwi_queue *queue, int32_t layer, const kwi_pass *pass,
                      const kwi_paint *paint);

// Widens `pass` to cover `next` too, if one draw call can do both.
bool kwi_pass_join(kwi_pass *pass, const kwi_pass *next);

// Orders the runs by layer, and within a layer as they were drawn.
void kwi_queue_sort(kwi_queue *queue);

void kwi_queue_clear(kwi_queue *queue);
void kwi_queue_free(kwi_queue *queue);

#endif
