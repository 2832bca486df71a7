// The kernels on AVX2. kernels.c says what each operation does.
#include "base/cpu.h"
#include "kernels.h"

#include <immintrin.h>

enum { LANES = 8 };

typedef __m256 lanes;
typedef __m256 lane_flags;

KWI_INLINE lanes lanes_load(const float *values) {
    return _mm256_loadu_ps(values);
}

// A rectangle in the low half, and the fourth after it in the high half.
KWI_INLINE lanes load_two_rects(const kw_rect *rects) {
    const lanes low = _mm256_castps128_ps256(_mm_loadu_ps((const float *)rects));
    return _mm256_insertf128_ps(low, _mm_loadu_ps((const float *)(rects + 4)), 1);
}

KWI_INLINE void lanes_load_rects(const kw_rect *rects, lanes *x, lanes *y, lanes *w, lanes *h) {
    const lanes a = load_two_rects(rects);
    const lanes b = load_two_rects(rects + 1);
    const lanes c = load_two_rects(rects + 2);
    const lanes d = load_two_rects(rects + 3);
    const lanes places_ab = _mm256_unpacklo_ps(a, b);
    const lanes places_cd = _mm256_unpacklo_ps(c, d);
    const lanes sizes_ab = _mm256_unpackhi_ps(a, b);
    const lanes sizes_cd = _mm256_unpackhi_ps(c, d);
    *x = _mm256_shuffle_ps(places_ab, places_cd, _MM_SHUFFLE(1, 0, 1, 0));
    *y = _mm256_shuffle_ps(places_ab, places_cd, _MM_SHUFFLE(3, 2, 3, 2));
    *w = _mm256_shuffle_ps(sizes_ab, sizes_cd, _MM_SHUFFLE(1, 0, 1, 0));
    *h = _mm256_shuffle_ps(sizes_ab, sizes_cd, _MM_SHUFFLE(3, 2, 3, 2));
}

KWI_INLINE lanes lanes_all(float value) {
    return _mm256_set1_ps(value);
}

KWI_INLINE lanes lanes_add(lanes a, lanes b) {
    return _mm256_add_ps(a, b);
}

KWI_INLINE lanes lanes_sub(lanes a, lanes b) {
    return _mm256_sub_ps(a, b);
}

KWI_INLINE lanes lanes_mul(lanes a, lanes b) {
    return _mm256_mul_ps(a, b);
}

KWI_INLINE lane_flags lanes_at_most(lanes a, lanes b) {
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

KWI_INLINE lane_flags flags_and(lane_flags a, lane_flags b) {
    return _mm256_and_ps(a, b);
}

KWI_INLINE uint32_t flags_bits(lane_flags flags) {
    return (uint32_t)_mm256_movemask_ps(flags);
}

KWI_INLINE __m256i load_set(const kwi_body_set *set) {
    return _mm256_loadu_si256((const __m256i *)set);
}

KWI_INLINE uint32_t sets_intersect(kwi_body_set *to, const kwi_body_set *a, const kwi_body_set *b,
                                   const kwi_body_set *c, const kwi_body_set *d) {
    const __m256i common = _mm256_and_si256(_mm256_and_si256(load_set(a), load_set(b)),
                                            _mm256_and_si256(load_set(c), load_set(d)));
    _mm256_storeu_si256((__m256i *)to, common);
    const __m256i empty = _mm256_cmpeq_epi64(common, _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(empty)) ^ 0xFU;
}

KWI_INLINE uint32_t list_four(uint32_t *list, uint32_t bits, uint32_t first) {
    const __m128i places = _mm_loadu_si128((const __m128i *)kwi_set_bits[bits]);
    _mm_storeu_si128((__m128i *)list, _mm_add_epi32(places, _mm_set1_epi32((int32_t)first)));
    return kwi_count_bits(bits);
}

static void accumulate(uint32_t *counts, size_t length, uint32_t total) {
    __m256i before = _mm256_set1_epi32((int32_t)total);
    for (size_t i = 0; i < length; i += LANES) {
        __m256i sums = _mm256_loadu_si256((const __m256i *)(counts + i));
        sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 4));
        sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 8));
        // Each half is now summed. The low half's total moves up into the high half.
        const __m256i halves = _mm256_shuffle_epi32(sums, _MM_SHUFFLE(3, 3, 3, 3));
        sums = _mm256_add_epi32(sums, _mm256_permute2x128_si256(halves, halves, 0x08));
        _mm256_storeu_si256((__m256i *)(counts + i), _mm256_add_epi32(sums, before));
        const __m256i last = _mm256_permutevar8x32_epi32(sums, _mm256_set1_epi32(LANES - 1));
        before = _mm256_add_epi32(before, last);
    }
}

#define KWI_KERNELS kwi_kernels_avx2
#include "kernels_template.h"
