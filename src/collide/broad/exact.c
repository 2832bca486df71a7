#include "exact.h"

bool kwi_shape_reach(const kw_shape *shape, kw_vec2 pos, kwi_edges *box) {
    if (shape->type == KW_SHAPE_NONE || !kwi_is_finite(pos.x) || !kwi_is_finite(pos.y) ||
        !kw_shape_is_valid(shape)) {
        return false;
    }
    const kw_rect bounds = kw_shape_bounds(shape, pos);
    const bool is_cut_short = !(bounds.w < FLT_MAX && bounds.h < FLT_MAX);
    *box = is_cut_short ? kwi_edges_around(0, 0, INFINITY) : kwi_edges_of_rect(bounds);
    return true;
}

bool kwi_shape_overlaps_rect(const kw_shape *shape, kw_vec2 pos, kw_rect rect) {
    kw_shape other = kw_rectangle(rect.w, rect.h);
    other.offset = other.as.rect.half;
    return kw_shape_overlaps(shape, pos, &other, kw_vec(rect.x, rect.y));
}

bool kwi_shape_overlaps_disc(const kw_shape *shape, kw_vec2 pos, kwi_disc disc) {
    const kw_shape other = kw_circle(disc.radius);
    return kw_shape_overlaps(shape, pos, &other, kw_vec(disc.x, disc.y));
}

bool kwi_discs_overlap_slowly(float x, float y, float radius, float body_x, float body_y,
                              float body_radius) {
    const kw_shape probe = radius == 0 ? kw_point() : kw_circle(radius);
    return kwi_shape_overlaps_disc(&probe, kw_vec(x, y), (kwi_disc){body_x, body_y, body_radius});
}
