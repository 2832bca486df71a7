#include <kowaza/error.h>

#include "base/splitmix.h"

uint64_t kw_random_bits(kw_random *random) {
    return kwi_random_bits(random);
}

int32_t kw_random_int(kw_random *random, int32_t low, int32_t high) {
    KW_ASSERT(low <= high, "kw_random_int: low is above high");
    const uint64_t choices = (uint64_t)((int64_t)high - low) + 1;
    // Draws from the last, partial run of choices would favour the low ones.
    const uint64_t fair_limit = UINT64_MAX - UINT64_MAX % choices;
    uint64_t bits = kw_random_bits(random);
    while (bits >= fair_limit) {
        bits = kw_random_bits(random);
    }
    return (int32_t)(low + (int64_t)(bits % choices));
}

float kw_random_float(kw_random *random, float low, float high) {
    return kwi_random_float(random, low, high);
}

bool kw_random_chance(kw_random *random, float probability) {
    return kwi_random_unit(random) < probability;
}

kw_vec2 kw_random_direction(kw_random *random) {
    return kw_polar(1, kwi_random_unit(random) * KW_TAU);
}

kw_vec2 kw_random_in_rect(kw_random *random, kw_rect rect) {
    const float x = kw_random_float(random, rect.x, rect.x + rect.w);
    const float y = kw_random_float(random, rect.y, rect.y + rect.h);
    return kw_vec(x, y);
}

kw_vec2 kw_random_in_circle(kw_random *random, float radius) {
    const float distance = radius * kw_sqrt(kwi_random_unit(random));
    return kw_vec_scale(kw_random_direction(random), distance);
}
