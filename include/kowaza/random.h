// Repeatable random numbers (SplitMix64). Not for keys.
// Draw once per statement: C leaves the order of f(draw(), draw()) to the compiler.
#ifndef KOWAZA_RANDOM_H
#define KOWAZA_RANDOM_H

#include <kowaza/maths.h>

KW_BEGIN_DECLS

// Plain data. Any state is a good seed: `kw_random random = {42};`
typedef struct kw_random {
    uint64_t state;
} kw_random;

KW_API uint64_t kw_random_bits(kw_random *random);

// From `low` to `high`, both included, without bias. `low` must not be above `high`.
KW_API int32_t kw_random_int(kw_random *random, int32_t low, int32_t high);

// From `low` up to, but not including, `high`. It is `low` when they are equal.
KW_API float kw_random_float(kw_random *random, float low, float high);

// True with a `probability` from 0 (never) to 1 (always).
KW_API bool kw_random_chance(kw_random *random, float probability);

// Vectors in one call, so that their order of draws is fixed.
KW_API kw_vec2 kw_random_direction(kw_random *random); // of length 1
KW_API kw_vec2 kw_random_in_rect(kw_random *random, kw_rect rect);
KW_API kw_vec2 kw_random_in_circle(kw_random *random, float radius); // around (0, 0)

KW_END_DECLS

#endif
