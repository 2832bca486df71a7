#include "base/cpu.h"

#include <immintrin.h>

#define LANES 8
typedef __m256 lanes;
typedef __m256 truths;

KWI_INLINE lanes load(const float *values) {
    return _mm256_loadu_ps(values);
}

KWI_INLINE void store(float *values, lanes a) {
    _mm256_storeu_ps(values, a);
}

KWI_INLINE lanes splat(float value) {
    return _mm256_set1_ps(value);
}

KWI_INLINE lanes add(lanes a, lanes b) {
    return _mm256_add_ps(a, b);
}

KWI_INLINE lanes subtract(lanes a, lanes b) {
    return _mm256_sub_ps(a, b);
}

KWI_INLINE lanes multiply(lanes a, lanes b) {
    return _mm256_mul_ps(a, b);
}

KWI_INLINE lanes divide(lanes a, lanes b) {
    return _mm256_div_ps(a, b);
}

KWI_INLINE lanes root(lanes a) {
    return _mm256_sqrt_ps(a);
}

KWI_INLINE truths below(lanes a, lanes b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

KWI_INLINE truths at_most(lanes a, lanes b) {
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

KWI_INLINE truths both(truths a, truths b) {
    return _mm256_and_ps(a, b);
}

KWI_INLINE truths either(truths a, truths b) {
    return _mm256_or_ps(a, b);
}

KWI_INLINE truths differs(lanes a, lanes b) {
    return _mm256_cmp_ps(a, b, _CMP_NEQ_UQ);
}

KWI_INLINE lanes choose(truths which, lanes if_true, lanes if_false) {
    return _mm256_blendv_ps(if_false, if_true, which);
}

KWI_INLINE truths first_lanes(uint32_t count) {
    const __m256i places = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    return _mm256_castsi256_ps(_mm256_cmpgt_epi32(_mm256_set1_epi32((int)count), places));
}

KWI_INLINE truths top_bit_clear(const uint32_t *words) {
    const __m256i loaded = _mm256_loadu_si256((const __m256i *)words);
    return _mm256_castsi256_ps(_mm256_cmpgt_epi32(loaded, _mm256_set1_epi32(-1)));
}

KWI_INLINE uint32_t to_bits(truths a) {
    return (uint32_t)_mm256_movemask_ps(a);
}

KWI_INLINE lanes least(lanes a, lanes b) {
    return _mm256_min_ps(a, b);
}

KWI_INLINE lanes greatest(lanes a, lanes b) {
    return _mm256_max_ps(a, b);
}

KWI_INLINE lanes roughly_multiply_add(lanes a, lanes b, lanes c) {
    return _mm256_fmadd_ps(a, b, c);
}

KWI_INLINE uint32_t either_reaches_two(lanes a, lanes b) {
    // From 2 upwards, and for NaN, the bit below the sign is set.
    const __m256i merged = _mm256_castps_si256(_mm256_or_ps(a, b));
    return to_bits(_mm256_castsi256_ps(_mm256_add_epi32(merged, merged)));
}

#include "world/swarm/kernels/all.h"

enum { PLACE_BITS = 4 };

static void fill_pack_table(kwi_pack_table *table) {
    for (uint32_t bits = 0; bits < KW_COUNT(table->places); bits++) {
        uint32_t places = 0;
        for (uint32_t lane = LANES; lane > 0; lane--) {
            if (bits >> (lane - 1) & 1) {
                places = places << PLACE_BITS | (lane - 1);
            }
        }
        table->places[bits] = places;
    }
}

static uint32_t pack_rows(void *out, const void *column, const uint64_t *alive, uint32_t words,
                          const kwi_pack_table *table) {
    const __m256i shifts = _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
    const uint8_t *alive_bytes = (const uint8_t *)alive;
    const __m256i *groups = column;
    uint8_t *next = out;
    for (size_t group = 0; group < words * sizeof *alive; group++) {
        const uint8_t bits = alive_bytes[group];
        const __m256i places =
            _mm256_srlv_epi32(_mm256_set1_epi32((int)table->places[bits]), shifts);
        const __m256i values = _mm256_loadu_si256(groups + group);
        _mm256_storeu_si256((void *)next, _mm256_permutevar8x32_epi32(values, places));
        next += kwi_count_bits(bits) * sizeof(uint32_t);
    }
    return (uint32_t)((size_t)(next - (uint8_t *)out) / sizeof(uint32_t));
}

void kwi_swarm_kernels_use_avx2(kwi_swarm_kernels *kernels) {
    use_these_kernels(kernels);
    kernels->pack = pack_rows;
    fill_pack_table(&kernels->pack_table);
}
