// The layer, the blend mode, the transform and the clip area.
#include "draw/context/context.h"

#include <math.h>

void kwi_surface_reset(kwi_surface *surface) {
    const kwi_texture *target = surface->queue.target;
    kwi_queue_clear(&surface->queue);
    surface->depth = 0;
    surface->state = (kwi_state){.transform = {.across = {1, 0}, .down = {0, 1}},
                                 .clip = {0, 0, target->width, target->height}};
}

void kwi_draw_push(kw_draw *draw) {
    kwi_surface *surface = draw->surface;
    KW_ASSERT(surface->depth < (int32_t)KW_COUNT(surface->saved), "drawing is nested too deeply");
    surface->saved[surface->depth++] = surface->state;
}

void kw_draw_push(kw_draw *draw) {
    KW_ASSERT(draw->surface->depth < KW_DRAW_MAX_DEPTH, "kw_draw_push too often without a pop");
    kwi_draw_push(draw);
}

void kw_draw_pop(kw_draw *draw) {
    kwi_surface *surface = draw->surface;
    KW_ASSERT(surface->depth > 0, "kw_draw_pop without a push");
    surface->state = surface->saved[--surface->depth];
}

void kw_draw_set_layer(kw_draw *draw, int32_t layer) {
    draw->surface->state.layer = layer;
}

void kw_draw_set_blend(kw_draw *draw, kw_blend blend) {
    draw->surface->state.blend = blend;
}

void kw_draw_set_antialias(kw_draw *draw, bool antialias) {
    draw->surface->state.antialias = antialias;
}

void kw_draw_translate(kw_draw *draw, kw_vec2 offset) {
    kwi_transform *transform = &draw->surface->state.transform;
    transform->origin = kwi_transform_point(transform, offset);
}

void kw_draw_rotate(kw_draw *draw, float angle) {
    kwi_transform *transform = &draw->surface->state.transform;
    draw->surface->state.is_turned_or_scaled = true;
    const kwi_transform before = *transform;
    const kw_vec2 heading = kw_polar(1, angle);
    transform->across = kwi_transform_vector(&before, heading);
    transform->down = kwi_transform_vector(&before, kw_vec(-heading.y, heading.x));
}

void kw_draw_scale(kw_draw *draw, kw_vec2 factor) {
    kwi_transform *transform = &draw->surface->state.transform;
    draw->surface->state.is_turned_or_scaled = true;
    transform->across = kw_vec_scale(transform->across, factor.x);
    transform->down = kw_vec_scale(transform->down, factor.y);
}

// The box around a transformed rectangle.
static kw_rect transform_box(const kwi_transform *transform, kw_rect rect) {
    const kw_vec2 corner = kwi_transform_point(transform, kw_vec(rect.x, rect.y));
    const kw_vec2 across = kw_vec_scale(transform->across, rect.w);
    const kw_vec2 down = kw_vec_scale(transform->down, rect.h);
    return (kw_rect){corner.x + kw_min(across.x, 0) + kw_min(down.x, 0),
                     corner.y + kw_min(across.y, 0) + kw_min(down.y, 0),
                     fabsf(across.x) + fabsf(down.x), fabsf(across.y) + fabsf(down.y)};
}

static int32_t clip_edge(float edge, int32_t start, int32_t size) {
    return (int32_t)kwi_snap(kw_clamp(edge, (float)start, (float)(start + size)));
}

void kw_draw_clip(kw_draw *draw, kw_rect area) {
    kwi_state *state = &draw->surface->state;
    area.w = kw_max(area.w, 0);
    area.h = kw_max(area.h, 0);
    const kw_rect box = transform_box(&state->transform, area);
    const kw_recti old = state->clip;
    const int32_t left = clip_edge(box.x, old.x, old.w);
    const int32_t top = clip_edge(box.y, old.y, old.h);
    const int32_t right = clip_edge(box.x + box.w, old.x, old.w);
    const int32_t bottom = clip_edge(box.y + box.h, old.y, old.h);
    const bool is_empty = right <= left || bottom <= top;
    state->clip = is_empty ? (kw_recti){0} : (kw_recti){left, top, right - left, bottom - top};
}

kw_rect kwi_draw_visible(const kw_draw *draw) {
    const kwi_state *state = &draw->surface->state;
    const kwi_transform *t = &state->transform;
    const float area = kw_vec_cross(t->across, t->down);
    kwi_transform inverse = {.across = {t->down.y / area, -t->across.y / area},
                             .down = {-t->down.x / area, t->across.x / area}};
    inverse.origin = kwi_transform_vector(&inverse, kw_vec_scale(t->origin, -1));
    const kw_recti clip = state->clip;
    const kw_rect box = transform_box(&inverse, (kw_rect){clip.x, clip.y, clip.w, clip.h});
    return isfinite(box.x + box.y + box.w + box.h) ? box : (kw_rect){0};
}

float kwi_draw_zoom(const kw_draw *draw) {
    const kwi_transform *transform = &draw->surface->state.transform;
    return kw_max(kw_vec_length(transform->across), kw_vec_length(transform->down));
}
