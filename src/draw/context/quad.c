// The last steps of every drawing call: colour, transform, cull and queue.
#include "draw/context/quad.h"

#include <math.h>

kw_color kwi_draw_plain_ink(const kw_draw *draw, kw_color color) {
    (void)draw;
    return kwi_premultiply(color);
}

kw_color kwi_draw_ink(const kw_draw *draw, kw_color tint, float fade) {
    if (kwi_color_is_zero(tint) && fade == 0) {
        return kw_rgb(0xFFFFFF);
    }
    kw_color color = kwi_color_is_zero(tint) ? kw_rgb(0xFFFFFF) : tint;
    color.a = kwi_fade_alpha(color.a, fade);
    return kwi_draw_plain_ink(draw, color);
}

static kwi_blending blending_of(kw_blend blend) {
    switch (blend) {
    case KW_BLEND_MULTIPLY:
        return KWI_BLENDING_MULTIPLY;
    case KW_BLEND_SUBTRACT:
        return KWI_BLENDING_SUBTRACT;
    case KW_BLEND_SCREEN:
        return KWI_BLENDING_SCREEN;
    default:
        return KWI_BLENDING_COVER;
    }
}

kwi_pass kwi_draw_pass(kw_draw *draw, const kwi_texture *texture) {
    kwi_surface *surface = draw->surface;
    KW_ASSERT(texture != surface->queue.target, "a canvas cannot be drawn on itself");
    kwi_pass pass = {.target = surface->queue.target,
                     .texture = texture,
                     .clip = surface->state.clip,
                     .blending = blending_of(surface->state.blend),
                     .smooth = draw->device.smooth};
    if (surface->state.material) {
        kwi_pass_bind(&pass, &surface->queue, surface->state.material);
    }
    return pass;
}

kwi_draw_run *kwi_draw_open_run(kw_draw *draw, const kwi_texture *texture) {
    kwi_queue *queue = &draw->surface->queue;
    const kwi_state *state = &draw->surface->state;
    if (state->clip.w == 0 || !kwi_queue_reserve(queue)) {
        return NULL;
    }
    const kwi_pass pass = kwi_draw_pass(draw, texture);
    return kwi_queue_open_run(queue, state->layer, &pass);
}

static kwi_paint paint_of(const kw_draw *draw, const kwi_cell *cell, kwi_color_bits top,
                          kwi_color_bits bottom) {
    const kwi_state *state = &draw->surface->state;
    kwi_paint paint = {cell->u0, cell->v0, cell->u1, cell->v1,
                       .flags = state->blend == KW_BLEND_ADD ? KWI_PAINT_ADDS : 0};
    memcpy(&paint.top, &top, sizeof top);
    memcpy(&paint.bottom, &bottom, sizeof bottom);
    memcpy(&paint.flash, &state->flash, sizeof paint.flash);
    return paint;
}

void kwi_draw_add_paint(kw_draw *draw, const kwi_cell *cell, kwi_color_bits top,
                        kwi_color_bits bottom) {
    kwi_queue_add_paint(&draw->surface->queue, paint_of(draw, cell, top, bottom));
}

static const kwi_cell plain_cell = {0};

static void add_quad(kw_draw *draw, const kwi_quad *quad, const kwi_cell *cell, kw_color top,
                     kw_color bottom) {
    kwi_quad *added =
        kwi_draw_add_quad(draw, cell, kwi_bits_of_color(&top), kwi_bits_of_color(&bottom));
    if (added) {
        *added = *quad;
    }
}

void kwi_draw_placed_quad(kw_draw *draw, const kwi_quad *quad, const kwi_cell *cell, kw_color ink) {
    add_quad(draw, quad, cell ? cell : &plain_cell, ink, ink);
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

// Writes the quad in pixels of the target. False when there is nothing to draw.
static bool place(const kw_draw *draw, const kwi_quad *quad, bool snap, kwi_quad *placed) {
    const kwi_surface *surface = draw->surface;
    for (int i = 0; i < 4; i++) {
        placed->corners[i] = kwi_transform_point(&surface->state.transform, quad->corners[i]);
    }
    if (!is_in_sight(placed, surface->state.clip)) {
        return false;
    }
    if (snap && is_upright(placed) && surface != &draw->recording) {
        kwi_quad_snap(placed);
    }
    return true;
}

void kwi_draw_quad(kw_draw *draw, const kwi_quad *quad, const kwi_cell *cell, kw_color ink,
                   bool snap) {
    kwi_quad placed;
    if (place(draw, quad, snap, &placed)) {
        kwi_draw_placed_quad(draw, &placed, cell, ink);
    }
}

void kwi_draw_gradient_quad(kw_draw *draw, const kwi_quad *quad, kw_color top, kw_color bottom,
                            bool snap) {
    kwi_quad placed;
    if (place(draw, quad, snap, &placed)) {
        add_quad(draw, &placed, &plain_cell, kwi_premultiply(top), kwi_premultiply(bottom));
    }
}

void kwi_draw_placed_triangle(kw_draw *draw, const kw_vertex corners[3], const kwi_cell *cell) {
    const kwi_quad quad = {{corners[0].pos, corners[1].pos, corners[2].pos, corners[2].pos}};
    cell = cell ? cell : &plain_cell;
    kwi_draw_run *run = is_in_sight(&quad, draw->surface->state.clip)
                            ? kwi_draw_current_run(draw, cell->texture)
                            : NULL;
    if (run) {
        const kwi_paint paint = paint_of(draw, cell, kwi_bits_of_color(&corners[0].color),
                                         kwi_bits_of_color(&corners[1].color));
        const kwi_triangle_paint more = {.uv = {corners[0].uv, corners[1].uv, corners[2].uv},
                                         .third = corners[2].color};
        kwi_queue_add_triangle(&draw->surface->queue, run, &quad, &paint, &more);
    }
}
