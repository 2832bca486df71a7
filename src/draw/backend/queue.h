// What has been drawn and not yet rendered. Everything is a quad; a triangle repeats a corner.
//
// Consecutive quads share a paint while their texture coordinates and colours are the same, so a
// bullet costs only its corners. Consecutive paints share a run while they could be one draw call.
#ifndef KOWAZA_DRAW_QUEUE_H
#define KOWAZA_DRAW_QUEUE_H

#include "draw/backend/texture.h"

#include <string.h>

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

typedef struct kwi_quad_run {
    kwi_pass pass;
    int32_t layer;
    uint32_t first_quad;
    uint32_t first_paint, paint_count;
} kwi_quad_run;

typedef struct kwi_queue {
    const kw_allocator *allocator;
    kwi_texture *target;
    kwi_quad *quads;
    kwi_paint *paints;
    kwi_quad_run *runs;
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

static inline kwi_quad_run *kwi_queue_last_run(const kwi_queue *queue) {
    return queue->run_count ? &queue->runs[queue->run_count - 1] : NULL;
}

// The run that reserved quads go in: the last one if it will do, or else a new one.
kwi_quad_run *kwi_queue_open_run(kwi_queue *queue, int32_t layer, const kwi_pass *pass);

// Whether two paints look the same, whatever their counts.
static inline bool kwi_paint_equals(const kwi_paint *a, const kwi_paint *b) {
    return a->u0 == b->u0 && a->v0 == b->v0 && a->u1 == b->u1 && a->v1 == b->v1 &&
           memcmp(&a->top, &b->top, sizeof a->top) == 0 &&
           memcmp(&a->bottom, &b->bottom, sizeof a->bottom) == 0;
}

// Adds the first `paint->quad_count` of the reserved quads to the last run.
static inline void kwi_queue_commit(kwi_queue *queue, kwi_quad_run *run, const kwi_paint *paint) {
    if (run->paint_count && kwi_paint_equals(&queue->paints[queue->paint_count - 1], paint)) {
        queue->paints[queue->paint_count - 1].quad_count += paint->quad_count;
    } else {
        queue->paints[queue->paint_count++] = *paint;
        run->paint_count++;
    }
    queue->quad_count += paint->quad_count;
}

// Widens `pass` to cover `next` too, if one draw call can do both.
bool kwi_pass_join(kwi_pass *pass, const kwi_pass *next);

// Orders the runs by layer, and within a layer as they were drawn.
void kwi_queue_sort(kwi_queue *queue);

void kwi_queue_clear(kwi_queue *queue);
void kwi_queue_free(kwi_queue *queue);

#endif
