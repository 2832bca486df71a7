// Hands quads to SDL_RenderGeometryRaw.
#include "draw/backend/render.h"

#include <SDL.h>
#include <string.h>

// SDL copies what it is given, so a long batch goes in pieces that stay in the processor's cache.
// It would only unroll indices, so each quad is given as two whole triangles.
enum { PIECE_QUADS = 1024, QUAD_VERTICES = 6 };

struct kwi_vertices {
    kw_vec2 positions[PIECE_QUADS][QUAD_VERTICES];
    kw_vec2 uvs[PIECE_QUADS][QUAD_VERTICES];
    kw_color colors[PIECE_QUADS][QUAD_VERTICES];
    uint32_t quad_count;
    // The first `painted_count` quads still have this paint from an earlier piece.
    kwi_paint painted;
    uint32_t painted_count;
};

kwi_vertices *kwi_vertices_create(const kw_allocator *allocator) {
    return KW_NEW(allocator, kwi_vertices, 1);
}

static SDL_BlendMode blend_mode(bool multiply) {
    return SDL_ComposeCustomBlendMode(multiply ? SDL_BLENDFACTOR_DST_COLOR : SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                      multiply ? SDL_BLENDFACTOR_DST_ALPHA : SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
}

bool kwi_gpu_is_capable(SDL_Renderer *renderer) {
    return SDL_RenderTargetSupported(renderer) &&
           SDL_SetRenderDrawBlendMode(renderer, blend_mode(false)) == 0 &&
           SDL_SetRenderDrawBlendMode(renderer, blend_mode(true)) == 0;
}

static bool send(SDL_Renderer *renderer, SDL_Texture *texture, kwi_vertices *vertices) {
    const int quads = (int)vertices->quad_count;
    vertices->quad_count = 0;
    return quads == 0 ||
           SDL_RenderGeometryRaw(renderer, texture, (const float *)vertices->positions,
                                 sizeof(kw_vec2), (const SDL_Color *)vertices->colors,
                                 sizeof(kw_color), (const float *)vertices->uvs, sizeof(kw_vec2),
                                 QUAD_VERTICES * quads, NULL, 0, 0) == 0;
}

// The corners go in the order 0 1 2, 3 0 2.
static void paint_quads(kwi_vertices *vertices, uint32_t first, uint32_t end,
                        const kwi_paint *given) {
    const kwi_paint paint = *given;
    for (uint32_t i = first; i < end; i++) {
        kw_vec2 *uv = vertices->uvs[i];
        uv[0] = uv[4] = kw_vec(paint.u0, paint.v0);
        uv[1] = kw_vec(paint.u1, paint.v0);
        uv[2] = uv[5] = kw_vec(paint.u1, paint.v1);
        uv[3] = kw_vec(paint.u0, paint.v1);
        kw_color *color = vertices->colors[i];
        color[0] = color[1] = color[4] = paint.top;
        color[2] = color[3] = color[5] = paint.bottom;
    }
}

// Adds as many of `count` quads as fit, and returns how many.
static uint32_t gather(kwi_vertices *vertices, const kwi_quad *quads, uint32_t count,
                       const kwi_paint *paint) {
    const uint32_t first = vertices->quad_count;
    const uint32_t taken = SDL_min(count, PIECE_QUADS - first);
    const uint32_t end = first + taken;
    for (uint32_t i = 0; i < taken; i++) {
        kw_vec2 *position = vertices->positions[first + i];
        memcpy(position, &quads[i], sizeof quads[i]);
        position[4] = quads[i].corners[0];
        position[5] = quads[i].corners[2];
    }
    if (end > vertices->painted_count || !kwi_paint_equals(paint, &vertices->painted)) {
        paint_quads(vertices, first, end, paint);
        vertices->painted = *paint;
        vertices->painted_count = first == 0 ? end : 0;
    }
    vertices->quad_count = end;
    return taken;
}

static bool send_run(SDL_Renderer *renderer, SDL_Texture *texture, kwi_vertices *vertices,
                     const kwi_queue *queue, const kwi_quad_run *run) {
    const kwi_quad *quads = queue->quads + run->first_quad;
    for (uint32_t i = 0; i < run->paint_count; i++) {
        const kwi_paint *paint = &queue->paints[run->first_paint + i];
        for (uint32_t left = paint->quad_count; left > 0;) {
            const uint32_t taken = gather(vertices, quads, left, paint);
            quads += taken;
            left -= taken;
            if (vertices->quad_count == PIECE_QUADS && !send(renderer, texture, vertices)) {
                return false;
            }
        }
    }
    return true;
}

bool kwi_gpu_render(const kwi_graphics *device, kwi_vertices *vertices, const kwi_batch *batch,
                    kw_error *error) {
    SDL_Renderer *renderer = device->gpu;
    const kwi_pass *pass = &batch->pass;
    SDL_Texture *texture = pass->texture ? pass->texture->gpu : NULL;
    const SDL_Rect clip = {pass->clip.x, pass->clip.y, pass->clip.w, pass->clip.h};
    const SDL_BlendMode mode = blend_mode(pass->multiply);
    bool ok = SDL_SetRenderTarget(renderer, batch->queue->target->gpu) == 0 &&
              SDL_RenderSetClipRect(renderer, &clip) == 0 &&
              (texture ? SDL_SetTextureBlendMode(texture, mode)
                       : SDL_SetRenderDrawBlendMode(renderer, mode)) == 0;
    for (uint32_t i = 0; ok && i < batch->run_count; i++) {
        ok = send_run(renderer, texture, vertices, batch->queue, &batch->runs[i]);
    }
    return (ok && send(renderer, texture, vertices)) ||
           kw_error_set(error, KW_ERROR_DEVICE, "the renderer refused to draw: %s", SDL_GetError());
}
