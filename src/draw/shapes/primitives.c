// Lines, rectangles and circles.
#include "draw/shapes/primitives.h"

#include <math.h>

enum { MIN_SIDES = 8 };

static bool is_soft(const kw_draw *draw) {
    return draw->surface->state.antialias;
}

static void fill(kw_draw *draw, kwi_quad quad, kw_color color) {
    kwi_draw_quad(draw, &quad, NULL, kwi_draw_plain_ink(draw, color), true);
}

void kw_draw_line(kw_draw *draw, kw_vec2 from, kw_vec2 to, float thickness, kw_color color) {
    if (is_soft(draw)) {
        kwi_draw_soft_line(draw, from, to, thickness == 0 ? 1 : fabsf(thickness), color);
        return;
    }
    const kw_vec2 heading = kw_vec_normalize(kw_vec_sub(to, from));
    const float half = (thickness == 0 ? 1 : thickness) / 2;
    const kw_vec2 side = kw_vec(-heading.y * half, heading.x * half);
    // A vertical line is listed from another corner, so that it counts as upright and is snapped.
    if (from.x == to.x) {
        fill(draw, kwi_quad_between(from.x - half, from.y, to.x + half, to.y), color);
        return;
    }
    fill(draw,
         (kwi_quad){{kw_vec_sub(from, side), kw_vec_sub(to, side), kw_vec_add(to, side),
                     kw_vec_add(from, side)}},
         color);
}

void kw_draw_triangle(kw_draw *draw, kw_vec2 a, kw_vec2 b, kw_vec2 c, kw_color color) {
    if (is_soft(draw)) {
        kwi_draw_soft_convex(draw, (const kw_vec2[]){a, b, c}, 3, 0, color);
    } else {
        fill(draw, (kwi_quad){{a, b, c, c}}, color);
    }
}

void kw_draw_rect(kw_draw *draw, kw_rect rect, kw_color color) {
    if (!(rect.w > 0 && rect.h > 0)) {
        return;
    }
    const kw_vec2 middle = {rect.x + rect.w / 2, rect.y + rect.h / 2};
    if (!is_soft(draw)) {
        fill(draw, kwi_quad_of(rect), color);
    } else if (rect.w >= rect.h) {
        kwi_draw_soft_line(draw, kw_vec(rect.x, middle.y), kw_vec(rect.x + rect.w, middle.y),
                           rect.h, color);
    } else {
        kwi_draw_soft_line(draw, kw_vec(middle.x, rect.y), kw_vec(middle.x, rect.y + rect.h),
                           rect.w, color);
    }
}

void kw_draw_rect_outline(kw_draw *draw, kw_rect rect, float thickness, kw_color color) {
    const float edge = thickness > 0 ? thickness : 1;
    if (2 * edge >= kw_min(rect.w, rect.h)) {
        kw_draw_rect(draw, rect, color);
        return;
    }
    if (is_soft(draw)) {
        const kwi_quad box = kwi_quad_of(rect);
        kwi_draw_soft_convex(draw, box.corners, KW_COUNT(box.corners), edge, color);
        return;
    }
    const float right = rect.x + rect.w;
    const float bottom = rect.y + rect.h;
    fill(draw, kwi_quad_between(rect.x, rect.y, right, rect.y + edge), color);
    fill(draw, kwi_quad_between(rect.x, bottom - edge, right, bottom), color);
    fill(draw, kwi_quad_between(rect.x, rect.y + edge, rect.x + edge, bottom - edge), color);
    fill(draw, kwi_quad_between(right - edge, rect.y + edge, right, bottom - edge), color);
}

int32_t kwi_circle_sides(const kw_draw *draw, float radius) {
    // A polygon of n sides strays from its circle by about 5 r / n^2: this keeps it to 0.1 pixel.
    const float sides = 7 * sqrtf(radius * kwi_draw_zoom(draw));
    return ((int32_t)kw_clamp(sides, MIN_SIDES, KWI_MAX_SIDES) + 3) / 4 * 4;
}

void kwi_unit_ring(int32_t sides, kw_vec2 *ring) {
    const int32_t quarter = sides / 4;
    for (int32_t i = 0; i < quarter; i++) {
        const kw_vec2 v = kw_polar(1, KW_TAU * i / sides);
        ring[i] = v;
        ring[i + quarter] = kw_vec(-v.y, v.x);
        ring[i + 2 * quarter] = kw_vec(-v.x, -v.y);
        ring[i + 3 * quarter] = kw_vec(v.y, -v.x);
    }
    ring[sides] = kw_vec(1, 0);
}

// Writes a closed ring of unit vectors, and returns how many sides it has. 0 when out of sight.
static int32_t unit_circle(const kw_draw *draw, kw_vec2 center, float radius,
                           kw_vec2 ring[KWI_MAX_SIDES + 1]) {
    const kw_rect seen = kwi_draw_visible(draw);
    if (!(radius > 0 && center.x + radius > seen.x && center.x - radius < seen.x + seen.w &&
          center.y + radius > seen.y && center.y - radius < seen.y + seen.h)) {
        return 0;
    }
    const int32_t sides = kwi_circle_sides(draw, radius);
    kwi_unit_ring(sides, ring);
    return sides;
}

static kw_vec2 reach(kw_vec2 center, kw_vec2 unit, float radius) {
    return kw_vec_add(center, kw_vec_scale(unit, radius));
}

static void draw_soft_circle(kw_draw *draw, kw_vec2 center, float radius, float thickness,
                             kw_color color) {
    kw_vec2 ring[KWI_MAX_SIDES + 1];
    const int32_t sides = unit_circle(draw, center, radius, ring);
    for (int32_t i = 0; i < sides; i++) {
        ring[i] = reach(center, ring[i], radius);
    }
    kwi_draw_soft_convex(draw, ring, sides, thickness, color);
}

void kw_draw_circle(kw_draw *draw, kw_vec2 center, float radius, kw_color color) {
    if (is_soft(draw)) {
        draw_soft_circle(draw, center, radius, 0, color);
        return;
    }
    kw_vec2 ring[KWI_MAX_SIDES + 1];
    const int32_t sides = unit_circle(draw, center, radius, ring);
    const kw_color ink = kwi_draw_plain_ink(draw, color);
    for (int32_t i = 0; i < sides; i += 2) {
        const kwi_quad two_slices = {{center, reach(center, ring[i], radius),
                                      reach(center, ring[i + 1], radius),
                                      reach(center, ring[i + 2], radius)}};
        kwi_draw_quad(draw, &two_slices, NULL, ink, false);
    }
}

void kw_draw_circle_outline(kw_draw *draw, kw_vec2 center, float radius, float thickness,
                            kw_color color) {
    if (is_soft(draw)) {
        draw_soft_circle(draw, center, radius, thickness > 0 ? thickness : 1, color);
        return;
    }
    kw_vec2 ring[KWI_MAX_SIDES + 1];
    const int32_t sides = unit_circle(draw, center, radius, ring);
    const float inner = kw_max(radius - (thickness > 0 ? thickness : 1), 0);
    const kw_color ink = kwi_draw_plain_ink(draw, color);
    for (int32_t i = 0; i < sides; i++) {
        const kwi_quad side = {{reach(center, ring[i], radius), reach(center, ring[i + 1], radius),
                                reach(center, ring[i + 1], inner), reach(center, ring[i], inner)}};
        kwi_draw_quad(draw, &side, NULL, ink, false);
    }
}

void kw_draw_gradient(kw_draw *draw, kw_rect rect, kw_color top, kw_color bottom) {
    if (rect.w > 0 && rect.h > 0) {
        const kwi_quad quad = kwi_quad_of(rect);
        kwi_draw_gradient_quad(draw, &quad, top, bottom, true);
    }
}

void kw_draw_fade(kw_draw *draw, kw_color color, float amount) {
    if (amount > 0) {
        const kwi_quad quad = kwi_quad_of(kw_draw_bounds(draw));
        const kw_color solid = kwi_color_is_zero(color) ? kw_rgb(0) : color;
        kwi_draw_placed_quad(draw, &quad, NULL, kwi_draw_ink(draw, solid, 1 - amount));
    }
}
