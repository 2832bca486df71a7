// Sprites, and backdrops that repeat one.
#include "draw/sprites/sprite.h"

#include <math.h>

bool kwi_cell_crop(kwi_cell *cell, kw_vec2 *size, kw_recti part) {
    const float left = kw_clamp((float)part.x, 0, size->x);
    const float top = kw_clamp((float)part.y, 0, size->y);
    const float right = kw_clamp((float)part.x + (float)part.w, left, size->x);
    const float bottom = kw_clamp((float)part.y + (float)part.h, top, size->y);
    const kwi_cell whole = *cell;
    cell->u0 = whole.u0 + left / whole.texture->width;
    cell->v0 = whole.v0 + top / whole.texture->height;
    cell->u1 = kw_min(whole.u0 + right / whole.texture->width, whole.u1);
    cell->v1 = kw_min(whole.v0 + bottom / whole.texture->height, whole.v1);
    *size = kw_vec(right - left, bottom - top);
    return size->x > 0 && size->y > 0;
}

// The cosine and sine: the nearest point of the compass, turned by the little that is left. That
// is enough for pixels, quicker than kw_polar, and exact at quarter turns.
static inline kw_vec2 heading_of(const kw_draw *draw, float angle) {
    const float largest_quick_angle = 1000;
    if (!(fabsf(angle) < largest_quick_angle)) {
        return kw_polar(1, angle);
    }
    const float step = KW_TAU / KWI_COMPASS_POINTS;
    const float steps = kwi_nearest(angle * (1 / step));
    const kw_vec2 point = draw->compass[(uint32_t)(int32_t)steps % KWI_COMPASS_POINTS];
    const float sine = angle - steps * step;
    const float cosine = 1 - sine * sine / 2;
    return kw_vec(point.x * cosine - point.y * sine, point.y * cosine + point.x * sine);
}

// A flip makes a side negative.
static inline kw_vec2 half_size_of(const kw_sprite_desc *desc, kw_vec2 size) {
    kw_vec2 half = kw_vec_scale(size, 0.5f);
    if (desc->scale.x != 0 || desc->scale.y != 0) {
        half = kw_vec(half.x * desc->scale.x, half.y * desc->scale.y);
    }
    half.x = desc->flip & KW_FLIP_X ? -half.x : half.x;
    half.y = desc->flip & KW_FLIP_Y ? -half.y : half.y;
    return half;
}

// Writes the sprite's quad, in pixels of the target. False when it is out of sight or not finite.
static inline bool place_sprite(const kw_draw *draw, const kw_sprite_desc *desc, kw_vec2 size,
                                kwi_quad *out) {
    const kwi_state *state = &draw->surface->state;
    const kwi_transform *t = &state->transform;
    const kw_vec2 half = half_size_of(desc, size);
    const kw_vec2 heading = desc->angle == 0 ? kw_vec(1, 0) : heading_of(draw, desc->angle);
    kw_vec2 across = kw_vec_scale(heading, half.x);
    kw_vec2 down = kw_vec(-heading.y * half.y, heading.x * half.y);
    kw_vec2 center = desc->pos;
    if (state->is_turned_or_scaled) {
        across = kwi_transform_vector(t, across);
        down = kwi_transform_vector(t, down);
        center = kwi_transform_vector(t, center);
    }
    center = kw_vec_add(center, t->origin);
    const kw_vec2 to_origin = kw_vec_add(kw_vec_scale(across, 2 * desc->origin.x),
                                         kw_vec_scale(down, 2 * desc->origin.y));
    center = kw_vec_sub(center, to_origin);
    const kw_vec2 reach = {fabsf(across.x) + fabsf(down.x), fabsf(across.y) + fabsf(down.y)};
    const kw_recti clip = state->clip;
    // An infinite size has made the centre infinite or NaN by now, and either fails a comparison.
    if (!(center.x + reach.x > clip.x && center.x - reach.x < clip.x + clip.w &&
          center.y + reach.y > clip.y && center.y - reach.y < clip.y + clip.h)) {
        return false;
    }
    *out = kwi_quad_around(center, across, down);
    const bool is_square_on = (across.y == 0 && down.x == 0) || (across.x == 0 && down.y == 0);
    if (is_square_on && !draw->device.smooth) {
        kwi_quad_snap(out);
    }
    return true;
}

static inline void draw_cell(kw_draw *draw, const kwi_cell *whole, kw_vec2 size,
                             const kw_sprite_desc *desc, bool may_crop) {
    kwi_cell cell = *whole;
    const kw_recti part = desc->part;
    const bool is_cropped = (part.x | part.y | part.w | part.h) != 0 && may_crop;
    if (is_cropped && !kwi_cell_crop(&cell, &size, part)) {
        return;
    }
    kwi_quad quad;
    if (place_sprite(draw, desc, size, &quad)) {
        kwi_draw_placed_quad(draw, &quad, &cell, kwi_draw_ink(draw, desc->tint, desc->fade));
    }
}

// An outline makes the frame larger, and what was in it must stay where it was.
static void draw_with_effects(kw_draw *draw, kwi_sheet *sheet, kw_sprite_desc desc) {
    int32_t margin = 0;
    const kwi_cell *cell = kwi_variant_cell(draw, sheet, desc.frame, &desc.effects, &margin);
    const kw_vec2 size = kw_vec(sheet->size.x + 2 * margin, sheet->size.y + 2 * margin);
    if (desc.part.w > 0 && desc.part.x < sheet->size.x && desc.part.y < sheet->size.y) {
        desc.part.x += margin;
        desc.part.y += margin;
    } else {
        desc.origin.x *= sheet->size.x / size.x;
        desc.origin.y *= sheet->size.y / size.y;
    }
    if (cell) {
        kwi_draw_push(draw);
        kwi_draw_set_effects(draw, &desc.effects);
        draw_cell(draw, cell, size, &desc, !sheet->is_missing);
        kw_draw_pop(draw);
    }
}

void kwi_draw_sheet(kw_draw *draw, kwi_sheet *sheet, const kw_sprite_desc *desc) {
    kw_sprite_desc still;
    if (desc->animation) {
        still = kwi_sheet_animate(draw, sheet, desc);
        desc = &still;
    }
    if (kwi_effects_are_used(&desc->effects)) {
        draw_with_effects(draw, sheet, *desc);
        return;
    }
    const kwi_cell *cell = kwi_sheet_cell(draw, sheet, desc->frame);
    if (cell) {
        draw_cell(draw, cell, sheet->size, desc, !sheet->is_missing);
    }
}

void kw_draw_sprite(kw_draw *draw, const char *name, const kw_sprite_desc *desc) {
    static const kw_sprite_desc plain = {0};
    kwi_draw_sheet(draw, kwi_sheet_get(draw, name, NULL), desc ? desc : &plain);
}

kw_vec2 kw_draw_sprite_size(kw_draw *draw, const char *name) {
    return kwi_sheet_get(draw, name, NULL)->size;
}

enum { MAX_COPIES_PER_PIXEL = 4, MAX_COUNT = 1 << 30 };

// The copies of a backdrop along one axis.
typedef struct repeats {
    float start, step;
    int32_t count;
} repeats;

static repeats repeat_over(float start, float step, float from, float size, bool once) {
    if (once) {
        return (repeats){start, step, 1};
    }
    const double skipped = floor(((double)from - start) / step);
    const float first = (float)(start + skipped * step);
    const float count = kw_clamp(ceilf((from + size - first) / step), 0, MAX_COUNT);
    return (repeats){first, step, (int32_t)count};
}

static void draw_repeats(kw_draw *draw, const kwi_cell *cell, kw_color ink, repeats x, repeats y) {
    // Copies that are smaller still would show nothing, at no end of cost.
    const kw_recti clip = draw->surface->state.clip;
    const int64_t count = (int64_t)x.count * y.count;
    if (count == 0 || count > (int64_t)MAX_COPIES_PER_PIXEL * clip.w * clip.h) {
        return;
    }
    for (int32_t row = 0; row < y.count; row++) {
        for (int32_t column = 0; column < x.count; column++) {
            const kwi_quad quad =
                kwi_quad_between(x.start + column * x.step, y.start + row * y.step,
                                 x.start + (column + 1) * x.step, y.start + (row + 1) * y.step);
            kwi_draw_quad(draw, &quad, cell, ink, !draw->device.smooth);
        }
    }
}

void kw_draw_backdrop(kw_draw *draw, const char *name, const kw_backdrop_desc *desc) {
    static const kw_backdrop_desc plain = {0};
    desc = desc ? desc : &plain;
    kwi_sheet *sheet = kwi_sheet_get(draw, name, NULL);
    const kwi_cell *cell = kwi_sheet_cell(draw, sheet, desc->frame);
    const kw_vec2 size = kw_vec_scale(sheet->size, desc->scale == 0 ? 1 : desc->scale);
    if (!cell || !(size.x > 0)) {
        return;
    }
    const kw_rect area = kwi_rect_is_zero(desc->area) ? kw_draw_bounds(draw) : desc->area;
    kwi_draw_push(draw);
    kw_draw_clip(draw, area);
    const kw_rect seen = kwi_draw_visible(draw);
    draw_repeats(draw, cell, kwi_draw_ink(draw, desc->tint, desc->fade),
                 repeat_over(area.x - desc->scroll.x, size.x, seen.x, seen.w, desc->one_column),
                 repeat_over(area.y - desc->scroll.y, size.y, seen.y, seen.h, desc->one_row));
    kw_draw_pop(draw);
}
