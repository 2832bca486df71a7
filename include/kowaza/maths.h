// Maths that gives the same bits on every compiler and processor, which <math.h> does not.
// Angles are radians. With y down, 0 points right and KW_PI / 2 points down.
#ifndef KOWAZA_MATHS_H
#define KOWAZA_MATHS_H

#include <kowaza/api.h>

KW_BEGIN_DECLS

#define KW_PI 3.14159265358979323846f
#define KW_TAU (2 * KW_PI)

typedef struct kw_vec2 {
    float x, y;
} kw_vec2;

// Half-open: it holds its left and top edges, and not its right and bottom ones.
typedef struct kw_rect {
    float x, y, w, h;
} kw_rect;

// A rectangle of whole pixels or cells, half-open likewise.
typedef struct kw_recti {
    int32_t x, y, w, h;
} kw_recti;

// Each is within one unit in the last place, and gives NaN outside its domain.
// Sine and cosine keep that accuracy for angles within +-100,000.
KW_API float kw_sin(float angle);
KW_API float kw_cos(float angle);
KW_API float kw_atan2(float y, float x); // in [-KW_PI, KW_PI]; 0 for (0, 0)
KW_API float kw_sqrt(float x);
KW_API float kw_exp(float x);
KW_API float kw_log(float x);
KW_API float kw_pow(float base, float exponent);

// The same direction, in [-KW_PI, KW_PI].
KW_API float kw_angle_wrap(float angle);

// The greatest integer that is not above `x`. It saturates, and NaN gives 0.
KW_API int32_t kw_floor(float x);

// The nearest integer, halves upwards. It saturates, and NaN gives 0.
KW_API int32_t kw_round(float x);

// The vector of that length and direction.
KW_API kw_vec2 kw_polar(float length, float angle);

static inline float kw_radians(float degrees) {
    return degrees * (KW_PI / 180);
}

// Both give `b` when either is NaN.
static inline float kw_min(float a, float b) {
    return a < b ? a : b;
}

static inline float kw_max(float a, float b) {
    return a > b ? a : b;
}

static inline float kw_abs(float x) {
    return x < 0 ? -x : x;
}

// NaN gives `low`.
static inline float kw_clamp(float x, float low, float high) {
    return kw_min(kw_max(x, low), high);
}

// `from` at t = 0 and `to` at t = 1.
static inline float kw_lerp(float from, float to, float t) {
    return from * (1 - t) + to * t;
}

// Moves `from` towards `to` by at most `step`.
static inline float kw_approach(float from, float to, float step) {
    return kw_clamp(to, from - step, from + step);
}

// Eases t from 0 to 1 with a slow start and end. It is clamped first.
static inline float kw_smoothstep(float t) {
    const float clamped = kw_clamp(t, 0, 1);
    return clamped * clamped * (3 - 2 * clamped);
}

static inline kw_vec2 kw_vec(float x, float y) {
    const kw_vec2 v = {x, y};
    return v;
}

static inline kw_vec2 kw_vec_add(kw_vec2 a, kw_vec2 b) {
    return kw_vec(a.x + b.x, a.y + b.y);
}

static inline kw_vec2 kw_vec_sub(kw_vec2 a, kw_vec2 b) {
    return kw_vec(a.x - b.x, a.y - b.y);
}

static inline kw_vec2 kw_vec_scale(kw_vec2 v, float factor) {
    return kw_vec(v.x * factor, v.y * factor);
}

static inline kw_vec2 kw_vec_lerp(kw_vec2 from, kw_vec2 to, float t) {
    return kw_vec(kw_lerp(from.x, to.x, t), kw_lerp(from.y, to.y, t));
}

static inline float kw_vec_dot(kw_vec2 a, kw_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

// Positive when `b` is clockwise from `a` on the screen.
static inline float kw_vec_cross(kw_vec2 a, kw_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

KW_API float kw_vec_length(kw_vec2 v);
KW_API float kw_vec_distance(kw_vec2 a, kw_vec2 b);
KW_API float kw_vec_angle(kw_vec2 v);       // 0 for the zero vector
KW_API kw_vec2 kw_vec_normalize(kw_vec2 v); // the zero vector stays zero
KW_API kw_vec2 kw_vec_rotate(kw_vec2 v, float angle);

KW_END_DECLS

#endif
