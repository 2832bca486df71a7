// Each function reduces its argument and sums a Taylor series in doubles. That needs only
// operations which IEEE 754 defines exactly: + - * /, sqrt, floor, fmod, frexp and ldexp.
// Replays depend on these exact results, so the series must never change.
#include <kowaza/maths.h>

#include "base/series.h"

#include <float.h>
#include <math.h>

static const double LN_2 = 0.69314718055994530942;

float kw_sqrt(float x) {
    return x < 0 ? NAN : sqrtf(x);
}

static float exponential(double x) {
    static const double terms[] = {1,         1,         1.0 / 2,    1.0 / 6,     1.0 / 24,
                                   1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880};
    static const double beyond_floats = 128; // e^128 and e^-128 are both out of a float's range
    if (isnan(x)) {
        return NAN;
    }
    if (fabs(x) > beyond_floats) {
        return x > 0 ? INFINITY : 0;
    }
    const double doublings = kwi_nearest_integer(x / LN_2);
    const double rest = x - doublings * LN_2;
    const double result = ldexp(kwi_series(rest, terms, KW_COUNT(terms)), (int)doublings);
    return result > FLT_MAX ? INFINITY : (float)result;
}

static double logarithm(double x) {
    static const double terms[] = {2,        2.0 / 3,  2.0 / 5,  2.0 / 7, 2.0 / 9,
                                   2.0 / 11, 2.0 / 13, 2.0 / 15, 2.0 / 17};
    static const double root_half = 0.70710678118654752;
    if (isnan(x) || x < 0) {
        return NAN;
    }
    if (x == 0 || isinf(x)) {
        return x == 0 ? -INFINITY : INFINITY;
    }
    int doublings = 0;
    double fraction = frexp(x, &doublings);
    if (fraction < root_half) {
        fraction *= 2;
        doublings--;
    }
    const double ratio = (fraction - 1) / (fraction + 1);
    return doublings * LN_2 + ratio * kwi_series(ratio * ratio, terms, KW_COUNT(terms));
}

float kw_exp(float x) {
    return exponential(x);
}

float kw_log(float x) {
    return (float)logarithm(x);
}

float kw_pow(float base, float exponent) {
    if (exponent == 0 || base == 1) {
        return 1;
    }
    if (base < 0 && floorf(exponent) != exponent) {
        return NAN;
    }
    const float size = exponential(exponent * logarithm(fabs((double)base)));
    const bool negative = base < 0 && fabs(fmod(exponent, 2)) == 1;
    return negative ? -size : size;
}

float kw_angle_wrap(float angle) {
    if (!isfinite(angle)) {
        return NAN;
    }
    if (kw_abs(angle) <= KW_PI) {
        return angle;
    }
    const double within_turn = fmod(angle, 2 * KWI_PI);
    return (float)(within_turn - 2 * KWI_PI * kwi_nearest_integer(within_turn / (2 * KWI_PI)));
}

static int32_t saturated_floor(double x) {
    if (isnan(x)) {
        return 0;
    }
    if (x <= INT32_MIN || x >= INT32_MAX) {
        return x < 0 ? INT32_MIN : INT32_MAX;
    }
    const int32_t truncated = (int32_t)x;
    return truncated > x ? truncated - 1 : truncated;
}

int32_t kw_floor(float x) {
    return saturated_floor(x);
}

int32_t kw_round(float x) {
    return saturated_floor((double)x + 0.5);
}

// In doubles, where the squares can neither overflow nor vanish.
static double precise_length(kw_vec2 v) {
    return sqrt((double)v.x * v.x + (double)v.y * v.y);
}

float kw_vec_length(kw_vec2 v) {
    return (float)precise_length(v);
}

float kw_vec_distance(kw_vec2 a, kw_vec2 b) {
    return kw_vec_length(kw_vec_sub(a, b));
}

float kw_vec_angle(kw_vec2 v) {
    return kw_atan2(v.y, v.x);
}

kw_vec2 kw_vec_normalize(kw_vec2 v) {
    const double length = precise_length(v);
    return length == 0 ? kw_vec(0, 0) : kw_vec((float)(v.x / length), (float)(v.y / length));
}

kw_vec2 kw_vec_rotate(kw_vec2 v, float angle) {
    const kw_vec2 turn = kw_polar(1, angle);
    return kw_vec(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}
