// Shapes with soft edges. A band one pixel wide straddles each edge, and fades across it.
#include "draw/shapes/primitives.h"

#include <math.h>

// How far the corner of a band may reach at a sharp angle, in its own widths.
#define MAX_MITRE 4.0f

typedef struct outline {
    kw_draw *draw;
    const kw_vec2 *corners;
    int32_t count;
    kw_vec2 inward[KWI_MAX_SIDES]; // moves a corner so that both its sides move in by 1
} outline;

static kw_vec2 side_before(const outline *o, int32_t corner) {
    return kw_vec_sub(o->corners[corner % o->count],
                      o->corners[(corner + o->count - 1) % o->count]);
}

static void find_mitres(outline *o, float winding) {
    for (int32_t i = 0; i < o->count; i++) {
        const kw_vec2 before = kw_vec_normalize(side_before(o, i));
        const kw_vec2 after = kw_vec_normalize(side_before(o, i + 1));
        const kw_vec2 along = kw_vec_normalize(kw_vec_add(before, after));
        const float slant = kw_max(kw_vec_dot(along, before), kw_vec_dot(along, after));
        o->inward[i] =
            kw_vec_scale(kw_vec(-along.y, along.x), winding / kw_max(slant, 1 / MAX_MITRE));
    }
}

static kw_vec2 corner_at(const outline *o, int32_t i, float depth) {
    return kw_vec_add(o->corners[i % o->count], kw_vec_scale(o->inward[i % o->count], depth));
}

// Fills what lies between two depths inside the edge.
static void draw_band(const outline *o, float from, float to, kw_color outer, kw_color inner) {
    for (int32_t i = 0; i < o->count && from < to; i++) {
        const kwi_quad quad = {{corner_at(o, i, from), corner_at(o, i + 1, from),
                                corner_at(o, i + 1, to), corner_at(o, i, to)}};
        kwi_draw_gradient_quad(o->draw, &quad, outer, inner, false);
    }
}

static void draw_core(const outline *o, float depth, kw_color color) {
    for (int32_t i = 1; i + 1 < o->count; i += 2) {
        const int32_t last = i + 2 < o->count ? i + 2 : i + 1;
        const kwi_quad fan = {{corner_at(o, 0, depth), corner_at(o, i, depth),
                               corner_at(o, i + 1, depth), corner_at(o, last, depth)}};
        kwi_draw_gradient_quad(o->draw, &fan, color, color, false);
    }
}

// What is thinner than a pixel is drawn a pixel thick, and fainter.
static kw_color thinned(kw_color color, float thickness, float pixel) {
    color.a = kwi_fade_alpha(color.a, 1 - thickness / pixel);
    return color;
}

void kwi_draw_soft_convex(kw_draw *draw, const kw_vec2 *corners, int32_t count, float thickness,
                          kw_color color) {
    KW_ASSERT(count <= KWI_MAX_SIDES, "a shape has too many corners");
    outline o = {.draw = draw, .corners = corners, .count = count};
    float twice_area = 0;
    float perimeter = 0;
    for (int32_t i = 0; i < count; i++) {
        twice_area += kw_vec_cross(kw_vec_sub(corners[i], corners[0]), side_before(&o, i));
        perimeter += kw_vec_length(side_before(&o, i));
    }
    const float pixel = 1 / kwi_draw_zoom(draw);
    // Exact for a circle and a triangle, and up to twice too much for a long shape.
    const float inner_radius = fabsf(twice_area) / perimeter;
    if (!(inner_radius > 0) || !isfinite(inner_radius + pixel)) {
        return;
    }
    find_mitres(&o, twice_area < 0 ? -1.0f : 1.0f);
    const kw_color clear = {0};
    const float half = pixel / 2;
    if (thickness <= 0 || thickness + half >= inner_radius) {
        const float depth = kw_min(half, inner_radius);
        color = thinned(color, depth, half);
        draw_band(&o, -half, depth, clear, color);
        draw_core(&o, depth, color);
        return;
    }
    color = thinned(color, thickness, pixel);
    thickness = kw_max(thickness, pixel);
    draw_band(&o, -half, half, clear, color);
    draw_band(&o, half, thickness - half, color, color);
    draw_band(&o, thickness - half, thickness + half, color, clear);
}

void kwi_draw_soft_line(kw_draw *draw, kw_vec2 from, kw_vec2 to, float thickness, kw_color color) {
    const float pixel = 1 / kwi_draw_zoom(draw);
    const kw_vec2 heading = kw_vec_normalize(kw_vec_sub(to, from));
    const kw_vec2 side = kw_vec_scale(kw_vec(-heading.y, heading.x), kw_max(thickness, pixel) / 2);
    const kw_vec2 corners[] = {kw_vec_sub(from, side), kw_vec_sub(to, side), kw_vec_add(to, side),
                               kw_vec_add(from, side)};
    kwi_draw_soft_convex(draw, corners, KW_COUNT(corners), 0, thinned(color, thickness, pixel));
}
