// The kernels for AVX2 with FMA.
#include "base/cpu.h"
#include "bignum/kernels.h"

#include <immintrin.h>

typedef __m256d vec;
typedef __m256i wide;

enum { LANES = 4 };
#define VEC_IS_FUSED 1

KWI_INLINE vec vec_all(double value) {
    return _mm256_set1_pd(value);
}

KWI_INLINE vec vec_load(const double *from) {
    return _mm256_loadu_pd(from);
}

KWI_INLINE void vec_store(double *to, vec value) {
    _mm256_storeu_pd(to, value);
}

KWI_INLINE void vec_stream(double *to, vec value) {
    _mm256_stream_pd(to, value);
}

KWI_INLINE void vec_finish_streams(void) {
    _mm_sfence();
}

KWI_INLINE vec vec_add(vec a, vec b) {
    return _mm256_add_pd(a, b);
}

KWI_INLINE vec vec_sub(vec a, vec b) {
    return _mm256_sub_pd(a, b);
}

KWI_INLINE vec vec_mul(vec a, vec b) {
    return _mm256_mul_pd(a, b);
}

KWI_INLINE vec vec_mul_add(vec a, vec b, vec c) {
    return _mm256_fmadd_pd(a, b, c);
}

KWI_INLINE vec vec_sub_product(vec c, vec a, vec b) {
    return _mm256_fnmadd_pd(a, b, c);
}

KWI_INLINE wide wide_zero(void) {
    return _mm256_setzero_si256();
}

KWI_INLINE wide wide_add_products(wide sums, const uint64_t *limbs, uint32_t factor) {
    return _mm256_add_epi64(sums, _mm256_mul_epu32(_mm256_loadu_si256((const wide *)limbs),
                                                   _mm256_set1_epi32((int)factor)));
}

KWI_INLINE void wide_store(uint64_t *to, wide sums) {
    _mm256_storeu_si256((wide *)to, sums);
}

// Lanes 0 and 3 of `a`, lane 1 of `b` and lane 2 of `c`. Among twelve neighbouring limbs, the four
// with the same place in their coefficients all fall in different lanes.
KWI_INLINE __m128i mix(__m128i a, __m128i b, __m128i c) {
    return _mm_blend_epi32(_mm_blend_epi32(a, b, 1 << 1), c, 1 << 2);
}

// These orders are their own inverses.
enum {
    LOW_ORDER = _MM_SHUFFLE(1, 2, 3, 0),
    MIDDLE_ORDER = _MM_SHUFFLE(2, 3, 0, 1),
    HIGH_ORDER = _MM_SHUFFLE(3, 0, 1, 2),
};

KWI_INLINE void vec_load_limbs(vec limb[KWI_COEFFICIENT_LIMBS], const uint32_t *from) {
    const __m128i a = _mm_loadu_si128((const __m128i *)from);
    const __m128i b = _mm_loadu_si128((const __m128i *)from + 1);
    const __m128i c = _mm_loadu_si128((const __m128i *)from + 2);
    limb[0] = _mm256_cvtepi32_pd(_mm_shuffle_epi32(mix(a, c, b), LOW_ORDER));
    limb[1] = _mm256_cvtepi32_pd(_mm_shuffle_epi32(mix(b, a, c), MIDDLE_ORDER));
    limb[2] = _mm256_cvtepi32_pd(_mm_shuffle_epi32(mix(c, b, a), HIGH_ORDER));
}

KWI_INLINE void vec_store_limbs(int32_t *to, const vec limb[KWI_COEFFICIENT_LIMBS]) {
    const __m128i low = _mm_shuffle_epi32(_mm256_cvtpd_epi32(limb[0]), LOW_ORDER);
    const __m128i middle = _mm_shuffle_epi32(_mm256_cvtpd_epi32(limb[1]), MIDDLE_ORDER);
    const __m128i high = _mm_shuffle_epi32(_mm256_cvtpd_epi32(limb[2]), HIGH_ORDER);
    _mm_storeu_si128((__m128i *)to, mix(low, middle, high));
    _mm_storeu_si128((__m128i *)to + 1, mix(middle, high, low));
    _mm_storeu_si128((__m128i *)to + 2, mix(high, low, middle));
}

KWI_INLINE void vec_load_leaves(vec x[KWI_LEAF], const double *from) {
    for (size_t j = 0; j < KWI_LEAF; j += 2) {
        const vec even = _mm256_loadu2_m128d(from + 2 * KWI_LEAF + j, from + j);
        const vec odd = _mm256_loadu2_m128d(from + 3 * KWI_LEAF + j, from + KWI_LEAF + j);
        x[j] = _mm256_unpacklo_pd(even, odd);
        x[j + 1] = _mm256_unpackhi_pd(even, odd);
    }
}

KWI_INLINE void vec_store_leaves(double *to, const vec x[KWI_LEAF]) {
    enum { LOW_HALVES = 0x20, HIGH_HALVES = 0x31 };
    for (size_t j = 0; j < KWI_LEAF; j += LANES) {
        const vec even[2] = {_mm256_unpacklo_pd(x[j], x[j + 1]),
                             _mm256_unpacklo_pd(x[j + 2], x[j + 3])};
        const vec odd[2] = {_mm256_unpackhi_pd(x[j], x[j + 1]),
                            _mm256_unpackhi_pd(x[j + 2], x[j + 3])};
        vec_store(to + j, _mm256_permute2f128_pd(even[0], even[1], LOW_HALVES));
        vec_store(to + KWI_LEAF + j, _mm256_permute2f128_pd(odd[0], odd[1], LOW_HALVES));
        vec_store(to + 2 * KWI_LEAF + j, _mm256_permute2f128_pd(even[0], even[1], HIGH_HALVES));
        vec_store(to + 3 * KWI_LEAF + j, _mm256_permute2f128_pd(odd[0], odd[1], HIGH_HALVES));
    }
}

#include "bignum/kernels/all.h"

const kwi_big_kernels kwi_big_kernels_avx2 = {
    .karatsuba_from = 416,
    .transform_from = 480,
    .transform_short_from = 160,
    KERNEL_FUNCTIONS,
};
