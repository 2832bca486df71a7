// Each function reduces its argument and sums a Taylor series in doubles. That needs only
// operations which IEEE 754 defines exactly: + - * /, sqrt, floor, fmod, frexp and ldexp.
// Replays depend on these exact results, so the series must never change.
#include <kowaza/maths.h>

#include "base/series.h"

#include <float.h>
#include <math.h>

static const double LN_2 = 0.69314718055994530942;

// (cos, sin)
static kw_vec2 unit_vector(float angle) {
    if (!isfinite(angle)) {
        return kw_vec(NAN, NAN);
    }
    return kwi_unit_vector(kw_abs(angle) > KWI_LARGEST_DIRECT_ANGLE ? fmod(angle, 2 * KWI_PI)
                                                                    : angle);
}

float kw_sin(float angle) {
    return unit_vector(angle).y;
}

float kw_cos(float angle) {
    return unit_vector(angle).x;
}

kw_vec2 kw_polar(float length, float angle) {
    return kw_vec_scale(unit_vector(angle), length);
}

static const double TAN_SIXTEENTH_TURN = 0.41421356237309503;
static const double ARC_TERMS[] = {1,        -1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9, -1.0 / 11,
                                   1.0 / 13, -1.0 / 15, 1.0 / 17, -1.0 / 19, 1.0 / 21};

// For a ratio from 0 to 1.
static double arc_tangent(double ratio) {
    const bool shifted = ratio > TAN_SIXTEENTH_TURN;
    const double x = shifted ? (ratio - 1) / (ratio + 1) : ratio;
    return (shifted ? KWI_PI / 4 : 0) + x * kwi_series(x * x, ARC_TERMS, KW_COUNT(ARC_TERMS));
}

static float atan2_by_series(float y, float x) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    const double across = fabs((double)x);
    const double down = fabs((double)y);
    double angle = across == 0 ? 0 : KWI_PI / 4;
    if (across > down) {
        angle = arc_tangent(down / across);
    } else if (down > across) {
        angle = KWI_PI / 2 - arc_tangent(across / down);
    }
    if (x < 0) {
        angle = KWI_PI - angle;
    }
    return (float)(y < 0 ? -angle : angle);
}

// The same series, measured from the middle of the octant so that it needs no branch, and summed in
// pairs (Estrin's scheme) so that the processor can work on several terms at once.
static double estimate_atan2(float y, float x) {
    // By octant: its middle in sixteenths of a turn, and which way a steeper ratio leads from
    // there.
    static const double middles[] = {1, 3, 7, 5, -1, -3, -7, -5};
    static const double directions[] = {1, -1, -1, 1, -1, 1, 1, -1};
    const float across = fabsf(x);
    const float down = fabsf(y);
    const int octant = (down > across) + 2 * (x < 0) + 4 * (y < 0);
    const double low = kw_min(across, down);
    const double high = kw_max(across, down);
    const double t = (low - TAN_SIXTEENTH_TURN * high) / (high + TAN_SIXTEENTH_TURN * low);
    const double t2 = t * t;
    const double t4 = t2 * t2;
    const double t8 = t4 * t4;
    const double *c = ARC_TERMS;
    const double first_four = (c[0] + c[1] * t2) + (c[2] + c[3] * t2) * t4;
    const double next_four = (c[4] + c[5] * t2) + (c[6] + c[7] * t2) * t4;
    const double last_three = (c[8] + c[9] * t2) + c[10] * t4;
    const double sum = (first_four + next_four * t8) + last_three * (t8 * t8);
    return middles[octant] * (KWI_PI / 8) + directions[octant] * t * sum;
}

// The series and the estimate are each within 7e-11 of the true angle. So where all that is near
// the estimate rounds to one float, the series does too. That is so about 99 times in 100.
float kw_atan2(float y, float x) {
    const double doubt = 1.5e-10;
    const double estimate = estimate_atan2(y, x);
    const float lowest = (float)(estimate - doubt);
    const bool is_certain = lowest == (float)(estimate + doubt) && !isunordered(x, y);
    return is_certain ? lowest : atan2_by_series(y, x);
}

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
    const kw_vec2 turn = unit_vector(angle);
    return kw_vec(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}
