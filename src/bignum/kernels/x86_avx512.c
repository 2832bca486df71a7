// The kernels for AVX-512.
#include "base/cpu.h"
#include "bignum/kernels.h"

#include <immintrin.h>

typedef __m512d vec;
typedef __m512i wide;

enum { LANES = 8 };
#define VEC_IS_FUSED 1

KWI_INLINE vec vec_all(double value) {
    return _mm512_set1_pd(value);
}

KWI_INLINE vec vec_load(const double *from) {
    return _mm512_loadu_pd(from);
}

KWI_INLINE void vec_store(double *to, vec value) {
    _mm512_storeu_pd(to, value);
}

KWI_INLINE void vec_stream(double *to, vec value) {
    _mm512_stream_pd(to, value);
}

KWI_INLINE void vec_finish_streams(void) {
    _mm_sfence();
}

KWI_INLINE vec vec_add(vec a, vec b) {
    return _mm512_add_pd(a, b);
}

KWI_INLINE vec vec_sub(vec a, vec b) {
    return _mm512_sub_pd(a, b);
}

KWI_INLINE vec vec_mul(vec a, vec b) {
    return _mm512_mul_pd(a, b);
}

KWI_INLINE vec vec_mul_add(vec a, vec b, vec c) {
    return _mm512_fmadd_pd(a, b, c);
}

KWI_INLINE vec vec_sub_product(vec c, vec a, vec b) {
    return _mm512_fnmadd_pd(a, b, c);
}

KWI_INLINE wide wide_zero(void) {
    return _mm512_setzero_si512();
}

KWI_INLINE wide wide_add_products(wide sums, const uint64_t *limbs, uint32_t factor) {
    return _mm512_add_epi64(sums, _mm512_mul_epu32(_mm512_loadu_si512((const wide *)limbs),
                                                   _mm512_set1_epi32((int)factor)));
}

KWI_INLINE void wide_store(uint64_t *to, wide sums) {
    _mm512_storeu_si512((wide *)to, sums);
}

KWI_INLINE void vec_load_limbs(vec limb[KWI_COEFFICIENT_LIMBS], const uint32_t *from) {
    const __m512i first = _mm512_loadu_si512(from);
    const __m512i rest = _mm512_castsi256_si512(_mm256_loadu_si256((const __m256i *)from + 2));
    const __m256i starts = _mm256_setr_epi32(0, 3, 6, 9, 12, 15, 18, 21);
    for (int j = 0; j < KWI_COEFFICIENT_LIMBS; j++) {
        const __m256i places = _mm256_add_epi32(starts, _mm256_set1_epi32(j));
        const __m512i picked =
            _mm512_permutex2var_epi32(first, _mm512_castsi256_si512(places), rest);
        limb[j] = _mm512_cvtepi32_pd(_mm512_castsi512_si256(picked));
    }
}

KWI_INLINE void vec_store_limbs(int32_t *to, const vec limb[KWI_COEFFICIENT_LIMBS]) {
    // Limb j of coefficient i is at 8 j + i.
    static const int32_t places[2][16] = {
        {0, 8, 16, 1, 9, 17, 2, 10, 18, 3, 11, 19, 4, 12, 20, 5},
        {13, 21, 6, 14, 22, 7, 15, 23},
    };
    const __m512i low = _mm512_castsi256_si512(_mm512_cvtpd_epi32(limb[0]));
    const __m512i lower = _mm512_inserti64x4(low, _mm512_cvtpd_epi32(limb[1]), 1);
    const __m512i high = _mm512_castsi256_si512(_mm512_cvtpd_epi32(limb[2]));
    const __m512i first = _mm512_permutex2var_epi32(lower, _mm512_loadu_si512(places[0]), high);
    const __m512i rest = _mm512_permutex2var_epi32(lower, _mm512_loadu_si512(places[1]), high);
    _mm512_storeu_si512(to, first);
    _mm256_storeu_si256((__m256i *)to + 2, _mm512_castsi512_si256(rest));
}

// Deals the 64 values into the even ones and then the odd ones. Three deals transpose them.
KWI_INLINE void deal(vec out[KWI_LEAF], const vec in[KWI_LEAF]) {
    const __m512i even = _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14);
    const __m512i odd = _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15);
    for (size_t j = 0; j < KWI_LEAF / 2; j++) {
        out[j] = _mm512_permutex2var_pd(in[2 * j], even, in[2 * j + 1]);
        out[KWI_LEAF / 2 + j] = _mm512_permutex2var_pd(in[2 * j], odd, in[2 * j + 1]);
    }
}

KWI_INLINE void transpose(vec out[KWI_LEAF], const vec in[KWI_LEAF]) {
    vec once[KWI_LEAF];
    vec twice[KWI_LEAF];
    deal(once, in);
    deal(twice, once);
    deal(out, twice);
}

KWI_INLINE void vec_load_leaves(vec x[KWI_LEAF], const double *from) {
    vec leaves[LANES];
    for (size_t i = 0; i < LANES; i++) {
        leaves[i] = vec_load(from + i * KWI_LEAF);
    }
    transpose(x, leaves);
}

KWI_INLINE void vec_store_leaves(double *to, const vec x[KWI_LEAF]) {
    vec leaves[LANES];
    transpose(leaves, x);
    for (size_t i = 0; i < LANES; i++) {
        vec_store(to + i * KWI_LEAF, leaves[i]);
    }
}

#include "bignum/kernels/all.h"

const kwi_big_kernels kwi_big_kernels_avx512 = {
    .karatsuba_from = 416,
    .transform_from = 448,
    .transform_short_from = 128,
    KERNEL_FUNCTIONS,
};
