// Sprites, and backdrops that repeat one.
#include "draw/sprites/sprite.h"

#include "draw/context/quad.h"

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
    // Adding this rounds to a whole number of steps, and leaves that number in the low bits.
    const float rounded = angle * (1 / step) + KWI_NO_FRACTION;
    const float steps = rounded - KWI_NO_FRACTION;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    const kw_vec2 point = draw->compass[bits % KWI_COMPASS_POINTS];
    const float sine = angle - steps * step;
    const float cosine = 1 - sine * sine / 2;
    return kw_vec(point.x * cosine - point.y * sine, point.y * cosine + point.x * sine);
}

// Whether both parts are zero, of either sign. Testing the bits is quicker than comparing floats.
KWI_INLINE bool is_unset(const kw_vec2 *v) {
    const uint64_t all_but_signs = UINT64_C(0x7FFFFFFF7FFFFFFF);
    uint64_t bits;
    memcpy(&bits, v, sizeof bits);
    return (bits & all_but_signs) == 0;
}

// A flip makes a side negative.
static inline kw_vec2 half_size_of(const kw_sprite_desc *desc, kw_vec2 size) {
    kw_vec2 half = kw_vec_scale(size, 0.5f);
    if (!is_unset(&desc->scale)) {
        half = kw_vec(half.x * desc->scale.x, half.y * desc->scale.y);
    }
    if (desc->flip != KW_FLIP_NONE) {
        half.x = desc->flip & KW_FLIP_X ? -half.x : half.x;
        half.y = desc->flip & KW_FLIP_Y ? -half.y : half.y;
    }
    return half;
}

// In pixels of the target. `across` and `down` go from the centre to the middles of two sides.
typedef struct placed_sprite {
    kw_vec2 center, across, down;
} placed_sprite;

KWI_INLINE placed_sprite place_sprite(const kw_draw *draw, const kw_sprite_desc *desc,
                                      kw_vec2 size) {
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
    if (is_unset(&desc->origin)) {
        return (placed_sprite){center, across, down};
    }
    const kw_vec2 to_origin = kw_vec_add(kw_vec_scale(across, 2 * desc->origin.x),
                                         kw_vec_scale(down, 2 * desc->origin.y));
    return (placed_sprite){kw_vec_sub(center, to_origin), across, down};
}

// NaN fails each of these comparisons.
KWI_INLINE bool is_in_sight(const placed_sprite *p, kw_recti clip) {
    const kw_vec2 reach = {fabsf(p->across.x) + fabsf(p->down.x),
                           fabsf(p->across.y) + fabsf(p->down.y)};
    if (!(reach.x + reach.y < INFINITY)) {
        return false;
    }
    // The usual case is settled without waiting for the sprite to be turned.
    if (p->center.x > clip.x && p->center.x < clip.x + clip.w && p->center.y > clip.y &&
        p->center.y < clip.y + clip.h) {
        return true;
    }
    return p->center.x + reach.x > clip.x && p->center.x - reach.x < clip.x + clip.w &&
           p->center.y + reach.y > clip.y && p->center.y - reach.y < clip.y + clip.h;
}

// A turned sprite has no zero in `across`, so for most of those one test is enough.
KWI_INLINE bool is_square_on(const placed_sprite *p) {
    if (fabsf(p->across.x * p->across.y) > 0) {
        return false;
    }
    return (p->across.y == 0 && p->down.x == 0) || (p->across.x == 0 && p->down.y == 0);
}

KWI_INLINE kwi_color_bits ink_of(const kw_draw *draw, const kw_sprite_desc *desc) {
    if (kwi_bits_of_color(&desc->tint) == 0 && desc->fade == 0) {
        return UINT32_MAX; // white
    }
    const kw_color ink = kwi_draw_ink(draw, desc->tint, desc->fade);
    return kwi_bits_of_color(&ink);
}

KWI_INLINE void draw_cell(kw_draw *draw, const kwi_cell *cell, kw_vec2 size,
                          const kw_sprite_desc *desc) {
    const kwi_color_bits ink = ink_of(draw, desc);
    const placed_sprite p = place_sprite(draw, desc, size);
    kwi_quad *quad =
        is_in_sight(&p, draw->surface->state.clip) ? kwi_draw_add_quad(draw, cell, ink, ink) : NULL;
    if (!quad) {
        return;
    }
    *quad = kwi_quad_around(p.center, p.across, p.down);
    if (is_square_on(&p) && !draw->device.smooth) {
        kwi_quad_snap(quad);
    }
}

static inline bool is_cropped(const kw_sprite_desc *desc) {
    return (desc->part.x | desc->part.y | desc->part.w | desc->part.h) != 0;
}

// Draws a sprite that has an animation, a part or effects.
static void draw_in_full(kw_draw *draw, kwi_sheet *sheet, const kw_sprite_desc *given) {
    kw_sprite_desc desc = given->animation ? kwi_sheet_animate(draw, sheet, given) : *given;
    int32_t margin = 0;
    const kwi_cell *whole = kwi_variant_cell(draw, sheet, desc.frame, &desc.effects, &margin);
    if (!whole) {
        return;
    }
    // An outline makes the frame larger, and what was in it must stay where it was.
    kwi_cell cell = *whole;
    kw_vec2 size = kw_vec(sheet->size.x + 2 * margin, sheet->size.y + 2 * margin);
    if (!is_cropped(&desc) || sheet->is_missing) {
        desc.origin.x *= sheet->size.x / size.x;
        desc.origin.y *= sheet->size.y / size.y;
    } else {
        desc.part.x += desc.part.x < sheet->size.x ? margin : 0;
        desc.part.y += desc.part.y < sheet->size.y ? margin : 0;
        if (!kwi_cell_crop(&cell, &size, desc.part)) {
            return;
        }
    }
    kwi_state *state = &draw->surface->state;
    const kw_color flash_before = state->flash;
    state->flash = desc.effects.flash;
    draw_cell(draw, &cell, size, &desc);
    state->flash = flash_before;
}

KWI_INLINE void draw_sheet(kw_draw *draw, kwi_sheet *sheet, const kw_sprite_desc *desc) {
    if (desc->animation || is_cropped(desc) || kwi_effects_are_used(&desc->effects)) {
        draw_in_full(draw, sheet, desc);
        return;
    }
    const kwi_cell *cell = kwi_sheet_placed_cell(draw, sheet, desc->frame);
    cell = cell ? cell : kwi_sheet_cell(draw, sheet, desc->frame);
    if (cell) {
        draw_cell(draw, cell, sheet->size, desc);
    }
}

void kwi_draw_sheet(kw_draw *draw, kwi_sheet *sheet, const kw_sprite_desc *desc) {
    draw_sheet(draw, sheet, desc);
}

void kw_draw_sprite(kw_draw *draw, const char *name, const kw_sprite_desc *desc) {
    static const kw_sprite_desc plain = {0};
    kwi_sheet *sheet = draw->sheets->recent;
    if (!sheet || !name || !sheet->answers_bare_name || strcmp(sheet->name, name) != 0) {
        sheet = kwi_sheet_get(draw, name, NULL);
    }
    draw_sheet(draw, sheet, desc ? desc : &plain);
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
