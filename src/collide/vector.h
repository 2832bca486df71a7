// Vectors and bounds in doubles. Sums and products of a game's floats are exact or nearly so in
// them, and no finite float can make them overflow.
#ifndef KOWAZA_COLLIDE_VECTOR_H
#define KOWAZA_COLLIDE_VECTOR_H

#include <kowaza/maths.h>

#include <float.h>
#include <math.h>

typedef struct kwi_vec {
    double x, y;
} kwi_vec;

typedef struct kwi_bounds {
    kwi_vec low, high;
} kwi_bounds;

static inline double kwi_least(double a, double b) {
    return a < b ? a : b;
}

static inline double kwi_most(double a, double b) {
    return a > b ? a : b;
}

// NaN gives `low`.
static inline double kwi_between(double x, double low, double high) {
    return kwi_least(kwi_most(x, low), high);
}

// The floor of `x`, kept within the limits. NaN gives `low`.
static inline int32_t kwi_floor_between(double x, int32_t low, int32_t high) {
    const double clamped = kwi_between(x, low, high);
    const int32_t truncated = (int32_t)clamped;
    return truncated - (clamped < truncated);
}

static inline int32_t kwi_ceil_between(double x, int32_t low, int32_t high) {
    return -kwi_floor_between(-x, -high, -low);
}

// The nearest finite float, and never -0.
static inline float kwi_narrow(double x) {
    return (float)kwi_between(x, -FLT_MAX, FLT_MAX) + 0.0F;
}

static inline kwi_vec kwi_vec_of(kw_vec2 v) {
    return (kwi_vec){v.x, v.y};
}

static inline kw_vec2 kwi_vec_narrow(kwi_vec v) {
    return kw_vec(kwi_narrow(v.x), kwi_narrow(v.y));
}

static inline kwi_vec kwi_vec_add(kwi_vec a, kwi_vec b) {
    return (kwi_vec){a.x + b.x, a.y + b.y};
}

static inline kwi_vec kwi_vec_sub(kwi_vec a, kwi_vec b) {
    return (kwi_vec){a.x - b.x, a.y - b.y};
}

static inline kwi_vec kwi_vec_negate(kwi_vec v) {
    return (kwi_vec){-v.x, -v.y};
}

static inline kwi_vec kwi_vec_scale(kwi_vec v, double factor) {
    return (kwi_vec){v.x * factor, v.y * factor};
}

// from + direction * amount
static inline kwi_vec kwi_vec_along(kwi_vec from, kwi_vec direction, double amount) {
    return kwi_vec_add(from, kwi_vec_scale(direction, amount));
}

static inline double kwi_vec_dot(kwi_vec a, kwi_vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline double kwi_vec_cross(kwi_vec a, kwi_vec b) {
    return a.x * b.y - a.y * b.x;
}

static inline double kwi_vec_length(kwi_vec v) {
    return sqrt(kwi_vec_dot(v, v));
}

static inline bool kwi_vec_is_zero(kwi_vec v) {
    return v.x == 0 && v.y == 0;
}

static inline bool kwi_vec_is_finite(kwi_vec v) {
    return isfinite(v.x + v.y);
}

// The zero vector stays zero.
static inline kwi_vec kwi_vec_unit(kwi_vec v) {
    const double length = kwi_vec_length(v);
    return length > 0 ? (kwi_vec){v.x / length, v.y / length} : (kwi_vec){0, 0};
}

static inline kwi_bounds kwi_bounds_include(kwi_bounds bounds, kwi_vec point) {
    return (kwi_bounds){{kwi_least(bounds.low.x, point.x), kwi_least(bounds.low.y, point.y)},
                        {kwi_most(bounds.high.x, point.x), kwi_most(bounds.high.y, point.y)}};
}

static inline kwi_bounds kwi_bounds_grow(kwi_bounds bounds, double margin) {
    const kwi_vec corner = {margin, margin};
    return (kwi_bounds){kwi_vec_sub(bounds.low, corner), kwi_vec_add(bounds.high, corner)};
}

static inline kwi_bounds kwi_bounds_move(kwi_bounds bounds, kwi_vec by) {
    return (kwi_bounds){kwi_vec_add(bounds.low, by), kwi_vec_add(bounds.high, by)};
}

// All that the bounds pass over while they move by `delta`.
static inline kwi_bounds kwi_bounds_sweep(kwi_bounds bounds, kwi_vec delta) {
    const kwi_bounds end = kwi_bounds_move(bounds, delta);
    return kwi_bounds_include(kwi_bounds_include(bounds, end.low), end.high);
}

// Closed: a shared edge counts.
static inline bool kwi_bounds_touch(kwi_bounds a, kwi_bounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

#endif
