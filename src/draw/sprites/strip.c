// An image stretched along a line.
#include "draw/sprites/sprite.h"

// How far a sharp bend may reach, in half widths.
#define MAX_MITRE 2.0f

// The next point after `from` that is somewhere else, or `count`.
static int32_t next_point(const kw_strip_desc *desc, int32_t from) {
    const kw_vec2 here = desc->points[from];
    int32_t next = from + 1;
    while (next < desc->count && desc->points[next].x == here.x && desc->points[next].y == here.y) {
        next++;
    }
    return next;
}

static kw_vec2 heading_between(const kw_strip_desc *desc, int32_t from, int32_t to) {
    return kw_vec_normalize(kw_vec_sub(desc->points[to], desc->points[from]));
}

// From the middle line to the picture's bottom edge, where two unit headings meet.
static kw_vec2 mitre(kw_vec2 before, kw_vec2 after, float half_width) {
    const kw_vec2 middle = kw_vec_normalize(kw_vec_add(before, after));
    const float reach = half_width / kw_max(kw_vec_dot(middle, before), 1 / MAX_MITRE);
    const kw_vec2 along = middle.x == 0 && middle.y == 0 ? before : middle;
    return kw_vec_scale(kw_vec(-along.y, along.x), reach);
}

static float strip_length(const kw_strip_desc *desc) {
    float length = 0;
    for (int32_t i = 1; i < desc->count; i++) {
        length += kw_vec_distance(desc->points[i - 1], desc->points[i]);
    }
    return length;
}

static kwi_cell slice(const kwi_cell *cell, float from, float to) {
    kwi_cell part = *cell;
    part.u0 = kw_clamp(kw_lerp(cell->u0, cell->u1, from), cell->u0, cell->u1);
    part.u1 = kw_clamp(kw_lerp(cell->u0, cell->u1, to), cell->u0, cell->u1);
    return part;
}

void kwi_draw_sheet_strip(kw_draw *draw, kwi_sheet *sheet, const kw_strip_desc *desc) {
    static const kwi_cell plain = {0};
    const kwi_cell *cell = sheet ? kwi_sheet_current_cell(draw, sheet, desc->frame) : &plain;
    const float length = strip_length(desc);
    if (!cell || !(length > 0)) {
        return;
    }
    const float natural_width = sheet ? sheet->size.y : 1;
    const float half_width = (desc->width == 0 ? natural_width : desc->width) / 2;
    const kw_color ink = kwi_draw_ink(draw, desc->tint, desc->fade);
    int32_t from = 0;
    int32_t to = next_point(desc, from);
    kw_vec2 heading = heading_between(desc, from, to);
    kw_vec2 side = mitre(heading, heading, half_width);
    float covered = 0;
    while (to < desc->count) {
        const int32_t beyond = next_point(desc, to);
        const kw_vec2 onward = beyond < desc->count ? heading_between(desc, to, beyond) : heading;
        const kw_vec2 next_side = mitre(heading, onward, half_width);
        const kw_vec2 a = desc->points[from];
        const kw_vec2 b = desc->points[to];
        const float reached = covered + kw_vec_distance(a, b);
        const kwi_cell part = slice(cell, covered / length, reached / length);
        const kwi_quad quad = {{kw_vec_sub(a, side), kw_vec_sub(b, next_side),
                                kw_vec_add(b, next_side), kw_vec_add(a, side)}};
        kwi_draw_quad(draw, &quad, &part, ink, false);
        covered = reached;
        heading = onward;
        side = next_side;
        from = to;
        to = beyond;
    }
}

void kw_draw_strip(kw_draw *draw, const char *name, const kw_strip_desc *desc) {
    kwi_draw_sheet_strip(draw, name ? kwi_sheet_get(draw, name, NULL) : NULL, desc);
}
