#include "base/cpu.h"

#include <immintrin.h>

#define LANES 16
typedef __m512 lanes;
typedef __mmask16 truths;

KWI_INLINE lanes load(const float *values) {
    return _mm512_loadu_ps(values);
}

KWI_INLINE void store(float *values, lanes a) {
    _mm512_storeu_ps(values, a);
}

KWI_INLINE lanes splat(float value) {
    return _mm512_set1_ps(value);
}

KWI_INLINE lanes add(lanes a, lanes b) {
    return _mm512_add_ps(a, b);
}

KWI_INLINE lanes subtract(lanes a, lanes b) {
    return _mm512_sub_ps(a, b);
}

KWI_INLINE lanes multiply(lanes a, lanes b) {
    return _mm512_mul_ps(a, b);
}

KWI_INLINE lanes divide(lanes a, lanes b) {
    return _mm512_div_ps(a, b);
}

KWI_INLINE lanes root(lanes a) {
    return _mm512_sqrt_ps(a);
}

KWI_INLINE truths below(lanes a, lanes b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

KWI_INLINE truths at_most(lanes a, lanes b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

KWI_INLINE truths both(truths a, truths b) {
    return _mm512_kand(a, b);
}

KWI_INLINE truths either(truths a, truths b) {
    return _mm512_kor(a, b);
}

KWI_INLINE truths differs(lanes a, lanes b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_NEQ_UQ);
}

KWI_INLINE lanes choose(truths which, lanes if_true, lanes if_false) {
    return _mm512_mask_blend_ps(which, if_false, if_true);
}

KWI_INLINE truths first_lanes(uint32_t count) {
    return (truths)_bzhi_u32(UINT32_MAX, count < LANES ? count : LANES);
}

KWI_INLINE truths top_bit_clear(const uint32_t *words) {
    return _mm512_cmpge_epi32_mask(_mm512_loadu_si512(words), _mm512_setzero_si512());
}

KWI_INLINE uint32_t to_bits(truths a) {
    return a;
}

KWI_INLINE lanes least(lanes a, lanes b) {
    return _mm512_min_ps(a, b);
}

KWI_INLINE lanes greatest(lanes a, lanes b) {
    return _mm512_max_ps(a, b);
}

KWI_INLINE lanes roughly_multiply_add(lanes a, lanes b, lanes c) {
    return _mm512_fmadd_ps(a, b, c);
}

KWI_INLINE uint32_t either_reaches_two(lanes a, lanes b) {
    // From 2 upwards, and for NaN, the one bit that 2 has is set.
    const __m512i merged = _mm512_or_si512(_mm512_castps_si512(a), _mm512_castps_si512(b));
    return _mm512_test_epi32_mask(merged, _mm512_castps_si512(splat(2)));
}

#include "world/swarm/kernels/all.h"

static uint32_t pack_rows(void *out, const void *column, const uint64_t *alive, uint32_t words,
                          const kwi_pack_table *table) {
    (void)table;
    uint8_t *next = out;
    for (size_t group = 0; group < (size_t)words * KWI_WORD_BITS / LANES; group++) {
        const truths bits = kwi_load_u16((const uint8_t *)alive + group * sizeof(truths));
        const __m512i values = _mm512_loadu_si512((const __m512i *)column + group);
        _mm512_storeu_si512(next, _mm512_mask_compress_epi32(values, bits, values));
        next += kwi_count_bits(bits) * sizeof(uint32_t);
    }
    return (uint32_t)((size_t)(next - (uint8_t *)out) / sizeof(uint32_t));
}

void kwi_swarm_kernels_use_avx512(kwi_swarm_kernels *kernels) {
    use_these_kernels(kernels);
    kernels->pack = pack_rows;
}
