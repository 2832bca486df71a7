// The heart of the deterministic maths, inline and free of branches so that a loop over it can be
// vectorised.
#ifndef KOWAZA_BASE_SERIES_H
#define KOWAZA_BASE_SERIES_H

#include <kowaza/maths.h>

#include "base/cpu.h"

#define KWI_PI 3.14159265358979323846
#define KWI_LARGEST_DIRECT_ANGLE 1e6F

// c[0] + c[1] x + c[2] x^2 + ...
KWI_INLINE double kwi_series(double x, const double *c, size_t count) {
    double sum = c[count - 1];
    KWI_UNROLL
    for (size_t i = count - 1; i > 0; i--) {
        sum = sum * x + c[i - 1];
    }
    return sum;
}

// Adding and removing 1.5 * 2^52 leaves no bits for a fraction.
KWI_INLINE double kwi_nearest_integer(double x) {
    const double shifter = 0x1.8p52;
    return (x + shifter) - shifter;
}

// The whole number of quarter turns that is nearest to an angle.
KWI_INLINE double kwi_quarter_turns(double angle) {
    return kwi_nearest_integer(angle * (2 / KWI_PI));
}

// What is left of the angle without them.
KWI_INLINE double kwi_without_quarter_turns(double angle, double quarters) {
    // A quarter turn in two parts. The first has 33 bits, so its multiples are exact.
    const double quarter_high = 0x1.921fb544p0;
    const double quarter_low = 0x1.0b4611a626331p-34;
    return (angle - quarters * quarter_high) - quarters * quarter_low;
}

// (cos, sin) of an angle within +-KWI_LARGEST_DIRECT_ANGLE, for loops over many angles. kw_polar
// gives the same bits, and is quicker for one.
KWI_INLINE kw_vec2 kwi_unit_vector(double angle) {
    static const double sine[] = {1,           -1.0 / 6,     1.0 / 120,
                                  -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800};
    static const double cosine[] = {1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800};
    const double quarters = kwi_quarter_turns(angle);
    const double rest = kwi_without_quarter_turns(angle, quarters);
    const float s = (float)(rest * kwi_series(rest * rest, sine, KW_COUNT(sine)));
    const float c = (float)kwi_series(rest * rest, cosine, KW_COUNT(cosine));
    // Turns (c, s) by that many quarters. Multiplying by 0 or 1 picks without a branch.
    const int32_t quarter = (int32_t)quarters;
    const float odd = (float)(quarter & 1);
    const float sign = (float)(1 - (quarter & 2));
    return kw_vec(sign * (c * (1 - odd) - s * odd), sign * (s * (1 - odd) + c * odd));
}

#endif
