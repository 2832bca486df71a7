// Sines, cosines and arc tangents. As in maths.c, replays depend on every bit of the results.
#include <kowaza/maths.h>

#include "base/series.h"

#include <math.h>

enum { QUARTERS = 4, TERMS = 6, AXES = 2 };

// The two series of kwi_unit_vector, side by side so that one vector instruction serves both. Each
// sum is multiplied by `of_rest * rest + of_one`, which is 1 for a cosine and `rest` for a sine, or
// minus that.
typedef struct quarter_series {
    double terms[TERMS][AXES];
    double of_rest[AXES], of_one[AXES];
} quarter_series;

#define COSINE_THEN_SINE                                                                           \
    {                                                                                              \
        {1, 1}, {-1.0 / 2, -1.0 / 6}, {1.0 / 24, 1.0 / 120}, {-1.0 / 720, -1.0 / 5040},            \
            {1.0 / 40320, 1.0 / 362880}, {-1.0 / 3628800, -1.0 / 39916800},                        \
    }
#define SINE_THEN_COSINE                                                                           \
    {                                                                                              \
        {1, 1}, {-1.0 / 6, -1.0 / 2}, {1.0 / 120, 1.0 / 24}, {-1.0 / 5040, -1.0 / 720},            \
            {1.0 / 362880, 1.0 / 40320}, {-1.0 / 39916800, -1.0 / 3628800},                        \
    }

static const _Alignas(KWI_CACHE_LINE) quarter_series SERIES_BY_QUARTER[QUARTERS] = {
    {COSINE_THEN_SINE, .of_rest = {0, 1}, .of_one = {1, 0}},
    {SINE_THEN_COSINE, .of_rest = {-1, 0}, .of_one = {0, 1}},
    {COSINE_THEN_SINE, .of_rest = {0, -1}, .of_one = {-1, 0}},
    {SINE_THEN_COSINE, .of_rest = {1, 0}, .of_one = {0, -1}},
};

KWI_INLINE kw_vec2 polar_of_direct_angle(float length, double angle) {
    const double quarters = kwi_quarter_turns(angle);
    const double rest = kwi_without_quarter_turns(angle, quarters);
    const quarter_series *series = &SERIES_BY_QUARTER[(uint32_t)(int32_t)quarters % QUARTERS];
    float result[AXES];
    for (size_t axis = 0; axis < AXES; axis++) {
        double sum = series->terms[TERMS - 1][axis];
        KWI_UNROLL
        for (size_t i = TERMS - 1; i > 0; i--) {
            sum = sum * (rest * rest) + series->terms[i - 1][axis];
        }
        result[axis] =
            (float)(sum * (series->of_rest[axis] * rest + series->of_one[axis])) * length;
    }
    return kw_vec(result[0], result[1]);
}

static kw_vec2 polar_of_huge_angle(float length, float angle) {
    return isfinite(angle) ? polar_of_direct_angle(length, fmod(angle, 2 * KWI_PI))
                           : kw_vec(NAN, NAN);
}

kw_vec2 kw_polar(float length, float angle) {
    return fabsf(angle) <= KWI_LARGEST_DIRECT_ANGLE ? polar_of_direct_angle(length, angle)
                                                    : polar_of_huge_angle(length, angle);
}

float kw_sin(float angle) {
    return kw_polar(1, angle).y;
}

float kw_cos(float angle) {
    return kw_polar(1, angle).x;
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

// Within 5e-12 of the true angle. It measures from the middle of the octant, so it needs no branch,
// and sums its terms in pairs (Estrin's scheme), so the processor can work on several at once.
static double estimate_atan2(float y, float x) {
    // The arc tangent's Chebyshev series for a sixteenth of a turn each way, cut to seven terms.
    static const double c[] = {0.9999999998482024,  -0.333333299912206,  0.19999786271743947,
                               -0.1427964839543376, 0.11021714807652334, -0.08368934715989317,
                               0.045512817510059506};
    // By octant: its middle, and which way a steeper ratio leads from there.
    static const double middles[] = {KWI_PI / 8,      3 * KWI_PI / 8, 7 * KWI_PI / 8,
                                     5 * KWI_PI / 8,  -KWI_PI / 8,    -3 * KWI_PI / 8,
                                     -7 * KWI_PI / 8, -5 * KWI_PI / 8};
    static const double directions[] = {1, -1, -1, 1, -1, 1, 1, -1};
    const float across = fabsf(x);
    const float down = fabsf(y);
    const size_t octant = (size_t)(down > across) + 2 * (size_t)(x < 0) + 4 * (size_t)(y < 0);
    const double low = kw_min(across, down);
    const double high = kw_max(across, down);
    const double t = (low - TAN_SIXTEENTH_TURN * high) / (high + TAN_SIXTEENTH_TURN * low);
    const double t2 = t * t;
    const double t4 = t2 * t2;
    const double first_four = (c[0] + c[1] * t2) + (c[2] + c[3] * t2) * t4;
    const double last_three = (c[4] + c[5] * t2) + c[6] * t4;
    return middles[octant] + directions[octant] * t * (first_four + last_three * (t4 * t4));
}

// The series is within 7e-11 of the true angle. So where all that is near the estimate rounds to
// one float, the series does too. That is so about 199 times in 200.
float kw_atan2(float y, float x) {
    const double doubt = 8e-11;
    const double estimate = estimate_atan2(y, x);
    const float lowest = (float)(estimate - doubt);
    const bool is_certain = lowest == (float)(estimate + doubt) && !isunordered(x, y);
    return is_certain ? lowest : atan2_by_series(y, x);
}
