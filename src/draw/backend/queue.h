// What has been drawn and not yet rendered. Everything is a quad; a triangle repeats a corner.
//
// A quad is an instance of 36 bytes: its corners, and the number of its paint. Consecutive quads
// share a paint while their picture and colours are the same, and a run while they could be one
// draw call. A run may instead draw from a buffer on the device: a swarm, or quads that are kept.
#ifndef KOWAZA_DRAW_QUEUE_H
#define KOWAZA_DRAW_QUEUE_H

#include "draw/backend/shading.h"

#include <kowaza/buffer.h>

#include <string.h>

// In pixels of the target: the picture's top left, top right, bottom right and bottom left.
typedef struct kwi_quad {
    kw_vec2 corners[4];
} kwi_quad;

typedef struct kwi_instance {
    kwi_quad quad;
    uint32_t paint;
} kwi_instance;

enum {
    KWI_PAINT_ADDS = 1,     // it is light, which covers nothing
    KWI_PAINT_TRIANGLE = 2, // the next paint is a kwi_triangle_paint
};

// The shader for quads reads these as they are.
typedef struct kwi_paint {
    float u0, v0, u1, v1; // all zeros is plain colour: each atlas page is white there
    kw_color top, bottom; // premultiplied
    kw_color flash;       // see kw_effects
    uint32_t flags;
} kwi_paint;

// The rest of what a triangle of a mesh needs. `top` and `bottom` colour its first two corners.
typedef struct kwi_triangle_paint {
    kw_vec2 uv[3]; // within the paint's rectangle, from 0 to 1
    kw_color third;
    uint32_t unused;
} kwi_triangle_paint;

_Static_assert(sizeof(kwi_triangle_paint) == sizeof(kwi_paint), "they share an array");

typedef enum kwi_blending {
    KWI_BLENDING_COVER, // which also adds: see KWI_PAINT_ADDS
    KWI_BLENDING_MULTIPLY,
    KWI_BLENDING_SUBTRACT,
    KWI_BLENDING_SCREEN,
    KWI_BLENDING_REPLACE,
    KWI_BLENDING_REPLACE_COLOR, // and keep the alpha that is there
} kwi_blending;

// What a draw call fixes.
typedef struct kwi_pass {
    kwi_texture *target;
    const kwi_texture *texture; // NULL while there is only plain colour
    kw_recti clip;
    kwi_blending blending;
    bool smooth;
    const kwi_shader *shader;              // a material's, or NULL
    uint32_t first_setting, setting_count; // its uniforms, among the queue's `settings`
} kwi_pass;

typedef enum kwi_run_source {
    KWI_FROM_QUEUE, // the queue's own instances
    KWI_FROM_KEPT,  // instances and paints in a buffer
    KWI_FROM_SWARM, // a swarm's columns and table in a buffer
} kwi_run_source;

typedef struct kwi_draw_run {
    kwi_pass pass;
    kwi_run_source source;
    int32_t layer;
    uint32_t order;        // in which the runs were opened
    uint32_t first, count; // instances, or a swarm's rows
    uint32_t hidden;       // of those, how many are dead bullets
    uint32_t placement;    // among the queue's `placements`, unless the source is the queue
} kwi_draw_run;

typedef struct kwi_queue {
    const kw_allocator *allocator;
    kwi_texture *target;
    kwi_instance *instances;
    kwi_paint *paints;
    kwi_draw_run *runs;
    uint32_t instance_count, paint_count, run_count;
    uint32_t instance_capacity, paint_capacity, run_capacity;
    uint32_t shareable_paint; // the last paint's number plus 1, or 0 when it is a triangle's
    kw_buffer placements;     // of kwi_buffer_draw
    kw_buffer settings;       // of kwi_setting
    kw_buffer sorted;         // room for putting instances in order
    kw_buffer swarm_buffers;  // of kwi_device_buffer; they are used again after each flush
    uint32_t swarm_count;     // how many of those are in use
    uint64_t clearings;       // so far
    bool failed;              // memory ran out, and something was left undrawn
} kwi_queue;

// A material as drawing sees it. A queue copies the settings, since they may change before it is
// rendered.
typedef struct kwi_binding {
    kwi_shader *shader; // NULL when it has never compiled
    kwi_setting settings[KWI_MAX_UNIFORMS];
    uint32_t setting_count;
    const kwi_queue *copied_to; // NULL when they have changed since
    uint64_t copied_at;         // that queue's `clearings`
    uint32_t first_setting;     // there
} kwi_binding;

// Makes a pass draw with a material as it is now.
void kwi_pass_bind(kwi_pass *pass, kwi_queue *queue, kwi_binding *binding);

void kwi_queue_init(kwi_queue *queue, const kw_allocator *allocator);
bool kwi_queue_grow(kwi_queue *queue);

// For a run, an instance and its paints.
static inline bool kwi_queue_has_room(const kwi_queue *queue) {
    return queue->instance_count < queue->instance_capacity &&
           queue->paint_count + 1 < queue->paint_capacity && queue->run_count < queue->run_capacity;
}

// Makes that room. False when out of memory.
static inline bool kwi_queue_reserve(kwi_queue *queue) {
    return kwi_queue_has_room(queue) || kwi_queue_grow(queue);
}

static inline kwi_draw_run *kwi_queue_last_run(const kwi_queue *queue) {
    return queue->run_count ? &queue->runs[queue->run_count - 1] : NULL;
}

// The run that a reserved instance goes in: the last one if it will do, or else a new one.
kwi_draw_run *kwi_queue_open_run(kwi_queue *queue, int32_t layer, const kwi_pass *pass);

static inline void kwi_queue_add_paint(kwi_queue *queue, kwi_paint paint) {
    queue->paints[queue->paint_count++] = paint;
    queue->shareable_paint = queue->paint_count;
}

// Adds a reserved instance to the last run, with the last paint. The caller writes its corners.
static inline kwi_quad *kwi_queue_add_quad(kwi_queue *queue, kwi_draw_run *run) {
    kwi_instance *instance = &queue->instances[queue->instance_count++];
    instance->paint = queue->shareable_paint - 1;
    run->count++;
    return &instance->quad;
}

void kwi_queue_add_triangle(kwi_queue *queue, kwi_draw_run *run, const kwi_quad *quad,
                            const kwi_paint *paint, const kwi_triangle_paint *more);

// Adds a run that draws from a buffer on the device. Its `order` and `placement` are filled in.
void kwi_queue_add_placed_run(kwi_queue *queue, kwi_draw_run run, const kwi_buffer_draw *placement);

// A buffer that is the caller's until the next flush. NULL when out of memory.
kwi_device_buffer *kwi_queue_take_swarm_buffer(kwi_queue *queue);

// Orders the runs by layer, and within a layer as they were drawn. Joins those that it can.
void kwi_queue_sort(kwi_queue *queue);

void kwi_queue_clear(kwi_queue *queue);
void kwi_queue_free(kwi_queue *queue);

#endif
