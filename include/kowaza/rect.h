// Tests on plain rectangles, for floats and for integers.
//
// Rectangles are half-open: two that only touch do not overlap, and one with no width or height
// overlaps nothing. The `touches` tests are closed: they count a shared edge or corner, and take
// sides of length 0. A negative size or a NaN fails every test.
//
// All but the circle test are branch-free: they join comparisons with &, so their cost does not
// depend on the answer.
#ifndef KOWAZA_RECT_H
#define KOWAZA_RECT_H

#include <kowaza/maths.h>

KW_BEGIN_DECLS

// One axis: whether [a, a + a_size) and [b, b + b_size) share a point.
static inline bool kw_span_overlaps(float a, float a_size, float b, float b_size) {
    const float a_end = a + a_size;
    const float b_end = b + b_size;
    return (a < b_end) & (b < a_end) & (a_size > 0) & (b_size > 0);
}

static inline bool kw_span_touches(float a, float a_size, float b, float b_size) {
    const float a_end = a + a_size;
    const float b_end = b + b_size;
    return (a <= b_end) & (b <= a_end) & (a_size >= 0) & (b_size >= 0);
}

static inline bool kw_rect_overlaps(kw_rect a, kw_rect b) {
    const bool in_x = kw_span_overlaps(a.x, a.w, b.x, b.w);
    const bool in_y = kw_span_overlaps(a.y, a.h, b.y, b.h);
    return in_x & in_y;
}

static inline bool kw_rect_touches(kw_rect a, kw_rect b) {
    const bool in_x = kw_span_touches(a.x, a.w, b.x, b.w);
    const bool in_y = kw_span_touches(a.y, a.h, b.y, b.h);
    return in_x & in_y;
}

static inline bool kw_rect_contains(kw_rect rect, kw_vec2 point) {
    const float right = rect.x + rect.w;
    const float bottom = rect.y + rect.h;
    return (point.x >= rect.x) & (point.x < right) & (point.y >= rect.y) & (point.y < bottom);
}

// The point of `rect` that is nearest, far edges included: it keeps a ship on the screen.
static inline kw_vec2 kw_rect_clamp(kw_rect rect, kw_vec2 point) {
    return kw_vec(kw_clamp(point.x, rect.x, rect.x + rect.w),
                  kw_clamp(point.y, rect.y, rect.y + rect.h));
}

// The integer tests never overflow.
static inline bool kw_spani_overlaps(int32_t a, int32_t a_size, int32_t b, int32_t b_size) {
    const int64_t gap = (int64_t)b - a;
    return (gap < a_size) & (-gap < b_size) & (a_size > 0) & (b_size > 0);
}

static inline bool kw_spani_touches(int32_t a, int32_t a_size, int32_t b, int32_t b_size) {
    const int64_t gap = (int64_t)b - a;
    return (gap <= a_size) & (-gap <= b_size) & (a_size >= 0) & (b_size >= 0);
}

static inline bool kw_recti_overlaps(kw_recti a, kw_recti b) {
    const bool in_x = kw_spani_overlaps(a.x, a.w, b.x, b.w);
    const bool in_y = kw_spani_overlaps(a.y, a.h, b.y, b.h);
    return in_x & in_y;
}

static inline bool kw_recti_touches(kw_recti a, kw_recti b) {
    const bool in_x = kw_spani_touches(a.x, a.w, b.x, b.w);
    const bool in_y = kw_spani_touches(a.y, a.h, b.y, b.h);
    return in_x & in_y;
}

static inline bool kw_recti_contains(kw_recti rect, int32_t x, int32_t y) {
    const kw_recti pixel = {x, y, 1, 1};
    return kw_recti_overlaps(rect, pixel);
}

KW_API bool kw_rect_overlaps_circle(kw_rect rect, kw_vec2 center, float radius);

KW_END_DECLS

#endif
