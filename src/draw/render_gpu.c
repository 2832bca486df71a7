// Hands quads to SDL_RenderGeometryRaw.
#include "draw/render.h"

#include <SDL.h>
#include <string.h>

// SDL copies what it is given, so a long batch goes in pieces that stay in the processor's cache.
enum { PIECE_QUADS = 2048, QUAD_INDICES = 6 };

struct kwi_vertices {
    kwi_quad positions[PIECE_QUADS];
    kwi_quad uvs[PIECE_QUADS];
    kw_color colors[PIECE_QUADS][4];
    uint32_t indices[PIECE_QUADS][QUAD_INDICES];
    uint32_t quad_count;
};

kwi_vertices *kwi_vertices_create(const kw_allocator *allocator) {
    static const uint32_t triangles[QUAD_INDICES] = {0, 1, 2, 0, 2, 3};
    kwi_vertices *vertices = KW_NEW(allocator, kwi_vertices, 1);
    for (uint32_t quad = 0; vertices && quad < PIECE_QUADS; quad++) {
        for (int i = 0; i < QUAD_INDICES; i++) {
            vertices->indices[quad][i] = 4 * quad + triangles[i];
        }
    }
    return vertices;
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
    return quads == 0 || SDL_RenderGeometryRaw(
                             renderer, texture, (const float *)vertices->positions, sizeof(kw_vec2),
                             (const SDL_Color *)vertices->colors, sizeof(kw_color),
                             (const float *)vertices->uvs, sizeof(kw_vec2), 4 * quads,
                             vertices->indices, QUAD_INDICES * quads, sizeof(uint32_t)) == 0;
}

// Adds as many of `count` quads as fit, and returns how many.
static uint32_t gather(kwi_vertices *vertices, const kwi_quad *quads, uint32_t count,
                       const kwi_paint *paint) {
    const uint32_t first = vertices->quad_count;
    const uint32_t taken = count < PIECE_QUADS - first ? count : PIECE_QUADS - first;
    const kwi_quad uv = {{{paint->u0, paint->v0},
                          {paint->u1, paint->v0},
                          {paint->u1, paint->v1},
                          {paint->u0, paint->v1}}};
    const kw_color colors[4] = {paint->top, paint->top, paint->bottom, paint->bottom};
    for (uint32_t i = 0; i < taken; i++) {
        vertices->positions[first + i] = quads[i];
        vertices->uvs[first + i] = uv;
        memcpy(vertices->colors[first + i], colors, sizeof colors);
    }
    vertices->quad_count += taken;
    return taken;
}

static bool send_run(SDL_Renderer *renderer, SDL_Texture *texture, kwi_vertices *vertices,
                     const kwi_queue *queue, const kwi_run *run) {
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

bool kwi_gpu_render(const kwi_device *device, kwi_vertices *vertices, const kwi_batch *batch,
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
