// The plain C twin: one lane. Its loops are written so that a compiler can vectorise them.
#include "base/cpu.h"
#include "world/swarm/kernels.h"

#include <math.h>

#define LANES 1
typedef float lanes;
typedef uint32_t truths;

KWI_INLINE lanes load(const float *values) {
    return *values;
}

KWI_INLINE void store(float *values, lanes a) {
    *values = a;
}

KWI_INLINE lanes splat(float value) {
    return value;
}

KWI_INLINE lanes add(lanes a, lanes b) {
    return a + b;
}

KWI_INLINE lanes subtract(lanes a, lanes b) {
    return a - b;
}

KWI_INLINE lanes multiply(lanes a, lanes b) {
    return a * b;
}

KWI_INLINE lanes divide(lanes a, lanes b) {
    return a / b;
}

KWI_INLINE lanes root(lanes a) {
    return sqrtf(a);
}

KWI_INLINE truths below(lanes a, lanes b) {
    return a < b;
}

KWI_INLINE truths at_most(lanes a, lanes b) {
    return a <= b;
}

KWI_INLINE truths both(truths a, truths b) {
    return a & b;
}

KWI_INLINE truths either(truths a, truths b) {
    return a | b;
}

KWI_INLINE truths differs(lanes a, lanes b) {
    return a != b;
}

KWI_INLINE lanes choose(truths which, lanes if_true, lanes if_false) {
    return which ? if_true : if_false;
}

KWI_INLINE truths first_lanes(uint32_t count) {
    return count > 0;
}

KWI_INLINE truths top_bit_clear(const uint32_t *words) {
    return (*words & KWI_TAG_FROZEN) == 0;
}

KWI_INLINE uint32_t to_bits(truths a) {
    return a;
}

KWI_INLINE lanes least(lanes a, lanes b) {
    return a < b ? a : b;
}

KWI_INLINE lanes greatest(lanes a, lanes b) {
    return a > b ? a : b;
}

KWI_INLINE lanes roughly_multiply_add(lanes a, lanes b, lanes c) {
    return a * b + c;
}

KWI_INLINE uint32_t either_reaches_two(lanes a, lanes b) {
    return !((fabsf(a) < 2) & (fabsf(b) < 2));
}

#include "world/swarm/kernels/all.h"

static uint32_t pack_rows(void *out, const void *column, const uint64_t *alive, uint32_t words,
                          const kwi_pack_table *table) {
    (void)table;
    uint8_t *next = out;
    for (uint32_t word = 0; word < words; word++) {
        const uint32_t *values = (const uint32_t *)column + (size_t)word * KWI_WORD_BITS;
        for (uint64_t rest = alive[word]; rest != 0; rest &= rest - 1) {
            kwi_store_u32(next, kwi_load_u32(values + kwi_lowest_bit(rest)));
            next += sizeof *values;
        }
    }
    return (uint32_t)((size_t)(next - (uint8_t *)out) / sizeof(uint32_t));
}

void kwi_swarm_kernels_use_plain(kwi_swarm_kernels *kernels) {
    use_these_kernels(kernels);
    kernels->pack = pack_rows;
}

void kwi_pull_one(const kwi_pull *pull, kw_vec2 *pos, kw_vec2 *vel) {
    uint32_t tag = 0;
    pull_rows(&(kwi_swarm_columns){&pos->x, &pos->y, &vel->x, &vel->y, &tag}, 0, 1, pull);
}

void kwi_swarm_kernels_choose(kwi_swarm_kernels *kernels, kw_simd simd) {
    kwi_swarm_kernels_use_plain(kernels);
#if KWI_HAS_AVX2
    if (kwi_cpu_has_avx512()) {
        kwi_swarm_kernels_use_avx512(kernels);
    } else if (simd == KW_SIMD_AVX2) {
        kwi_swarm_kernels_use_avx2(kernels);
    }
#elif KWI_HAS_NEON
    if (simd == KW_SIMD_NEON) {
        kwi_swarm_kernels_use_neon(kernels);
    }
#elif KWI_HAS_WASM
    if (simd == KW_SIMD_WASM) {
        kwi_swarm_kernels_use_wasm(kernels);
    }
#else
    (void)simd;
#endif
}
