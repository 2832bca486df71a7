// The two ways to turn queued quads into pixels: on the graphics device, and in memory.
#ifndef KOWAZA_DRAW_RENDER_H
#define KOWAZA_DRAW_RENDER_H

#include "draw/backend/queue.h"

// Runs of a queue that one draw call covers.
typedef struct kwi_batch {
    const kwi_queue *queue;
    kwi_pass pass;
    const kwi_quad_run *runs;
    uint32_t run_count;
} kwi_batch;

// The arrays through which quads go to SDL. Free them with kw_free.
typedef struct kwi_vertices kwi_vertices;
kwi_vertices *kwi_vertices_create(const kw_allocator *allocator);

// Whether the renderer has targets and can blend premultiplied colours.
bool kwi_gpu_is_capable(struct SDL_Renderer *renderer);

bool kwi_gpu_render(const kwi_graphics *device, kwi_vertices *vertices, const kwi_batch *batch,
                    kw_error *error);

void kwi_software_render(const kwi_graphics *device, const kwi_batch *batch);

#endif
