// The generator behind kw_random, inline for loops that draw much.
#ifndef KOWAZA_BASE_SPLITMIX_H
#define KOWAZA_BASE_SPLITMIX_H

#include <kowaza/random.h>

// The constants here are those of SplitMix64's definition.
static inline void kwi_random_skip(kw_random *random, uint64_t draws) {
    random->state += draws * 0x9E3779B97F4A7C15U;
}

static inline uint64_t kwi_random_bits(kw_random *random) {
    kwi_random_skip(random, 1);
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

// In [0, 1), from as many bits as a float holds.
static inline float kwi_random_unit(kw_random *random) {
    enum { FLOAT_BITS = 24 };
    return (float)(int32_t)(kwi_random_bits(random) >> (64 - FLOAT_BITS)) / (1 << FLOAT_BITS);
}

static inline float kwi_random_float(kw_random *random, float low, float high) {
    const float value = low + (high - low) * kwi_random_unit(random);
    return value == high ? low : value; // rounding can reach the excluded end
}

#endif
