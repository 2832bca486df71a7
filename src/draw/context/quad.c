// The last steps of every drawing call: colour, transform, cull and queue.
#include "draw/context/context.h"

#include <math.h>

kw_color kwi_draw_plain_ink(const kw_draw *draw, kw_color color) {
    kw_color ink = kwi_premultiply(color);
    if (draw->surface->state.blend == KW_BLEND_ADD) {
        ink.a = 0;
    }
    return ink;
}

kw_color kwi_draw_ink(const kw_draw *draw, kw_color tint, float fade) {
    if (kwi_color_is_zero(tint) && fade == 0 && draw->surface->state.blend != KW_BLEND_ADD) {
        return kw_rgb(0xFFFFFF);
    }
    kw_color color = kwi_color_is_zero(tint) ? kw_rgb(0xFFFFFF) : tint;
    color.a = kwi_fade_alpha(color.a, fade);
    return kwi_draw_plain_ink(draw, color);
}

static inline bool suits(const kwi_quad_run *run, const kwi_state *state,
                         const kwi_texture *texture) {
    return run->pass.texture == texture && run->layer == state->layer &&
           run->pass.multiply == (state->blend == KW_BLEND_MULTIPLY) &&
           memcmp(&run->pass.clip, &state->clip, sizeof state->clip) == 0;
}

static inline void commit(kw_draw *draw, const kwi_texture *texture, const kwi_paint *paint) {
    kwi_queue *queue = &draw->surface->queue;
    const kwi_state *state = &draw->surface->state;
    // SDL takes an empty clip area for none at all.
    if (paint->quad_count == 0 || state->clip.w == 0) {
        return;
    }
    kwi_quad_run *run = kwi_queue_last_run(queue);
    if (!run || !suits(run, state, texture)) {
        KW_ASSERT(texture != queue->target, "a canvas cannot be drawn on itself");
        const kwi_pass pass = {texture, state->clip, state->blend == KW_BLEND_MULTIPLY};
        run = kwi_queue_open_run(queue, state->layer, &pass);
    }
    kwi_queue_commit(queue, run, paint);
}

void kwi_draw_commit(kw_draw *draw, const kwi_cell *cell, kw_color ink, uint32_t count) {
    static const kwi_cell plain = {0};
    cell = cell ? cell : &plain;
    const kwi_paint paint = {cell->u0, cell->v0, cell->u1, cell->v1, ink, ink, count};
    commit(draw, cell->texture, &paint);
}

static bool is_upright(const kwi_quad *quad) {
    const kw_vec2 *c = quad->corners;
    return c[0].y == c[1].y && c[1].x == c[2].x && c[2].y == c[3].y && c[3].x == c[0].x;
}

static bool is_in_sight(const kwi_quad *quad, kw_recti clip) {
    kw_vec2 low = quad->corners[0];
    kw_vec2 high = low;
    float sum = low.x + low.y;
    for (int i = 1; i < 4; i++) {
        const kw_vec2 corner = quad->corners[i];
        low = kw_vec(kw_min(low.x, corner.x), kw_min(low.y, corner.y));
        high = kw_vec(kw_max(high.x, corner.x), kw_max(high.y, corner.y));
        sum += corner.x + corner.y;
    }
    return isfinite(sum) && high.x > clip.x && high.y > clip.y && low.x < clip.x + clip.w &&
           low.y < clip.y + clip.h;
}

// Writes the quad to the queue, ready to commit. False when there is nothing to draw.
static bool place(kwi_surface *surface, const kwi_quad *quad, bool snap) {
    kwi_quad placed;
    for (int i = 0; i < 4; i++) {
        placed.corners[i] = kwi_transform_point(&surface->state.transform, quad->corners[i]);
    }
    if (!is_in_sight(&placed, surface->state.clip)) {
        return false;
    }
    if (snap && is_upright(&placed)) {
        kwi_quad_snap(&placed);
    }
    kwi_quad *room = kwi_queue_reserve(&surface->queue, 1);
    if (room) {
        *room = placed;
    }
    return room != NULL;
}

void kwi_draw_quad(kw_draw *draw, const kwi_quad *quad, const kwi_cell *cell, kw_color ink,
                   bool snap) {
    if (place(draw->surface, quad, snap)) {
        kwi_draw_commit(draw, cell, ink, 1);
    }
}

void kwi_draw_gradient_quad(kw_draw *draw, const kwi_quad *quad, kw_color top, kw_color bottom) {
    if (place(draw->surface, quad, true)) {
        const kwi_paint paint = {.top = kwi_draw_plain_ink(draw, top),
                                 .bottom = kwi_draw_plain_ink(draw, bottom),
                                 .quad_count = 1};
        commit(draw, NULL, &paint);
    }
}
