// Mask against mask, with AVX2.
#include "collide/mask/mask.h"

#include <immintrin.h>

enum { LANES = 4, THUMBNAIL_LANES = 8, RUN_LANES = 32 };

KWI_INLINE __m256i load(const void *rows) {
    return _mm256_loadu_si256((const __m256i *)rows);
}

KWI_INLINE bool rows_meet(const uint64_t *a, const uint64_t *b, int32_t shift, int32_t rows) {
    const __m256i right = _mm256_set1_epi64x(shift);
    __m256i shared = _mm256_setzero_si256();
    for (int32_t i = 0; i < rows; i += LANES) {
        const __m256i moved = _mm256_sllv_epi64(load(b + i), right);
        shared = _mm256_or_si256(shared, _mm256_and_si256(moved, load(a + i)));
    }
    return !_mm256_testz_si256(shared, shared);
}

KWI_INLINE bool rows_meet_across(const uint64_t *a, const uint64_t *a_next, const uint64_t *b,
                                 int32_t shift, int32_t rows) {
    const __m256i right = _mm256_set1_epi64x(shift);
    const __m256i left = _mm256_set1_epi64x(KWI_STRIP - shift);
    __m256i shared = _mm256_setzero_si256();
    for (int32_t i = 0; i < rows; i += LANES) {
        const __m256i bits = load(b + i);
        const __m256i kept = _mm256_and_si256(_mm256_sllv_epi64(bits, right), load(a + i));
        const __m256i spilt = _mm256_and_si256(_mm256_srlv_epi64(bits, left), load(a_next + i));
        shared = _mm256_or_si256(shared, _mm256_or_si256(kept, spilt));
    }
    return !_mm256_testz_si256(shared, shared);
}

// A shift by a negative count gives 0, so only the one in the right direction counts.
KWI_INLINE bool thumbnails_meet(const uint32_t *a, const uint32_t *b, int32_t shift) {
    const __m256i right = _mm256_set1_epi32(shift);
    const __m256i left = _mm256_sub_epi32(_mm256_setzero_si256(), right);
    __m256i shared = _mm256_setzero_si256();
    for (int32_t i = 0; i < KWI_THUMBNAIL; i += THUMBNAIL_LANES) {
        const __m256i bits = load(b + i);
        const __m256i moved =
            _mm256_or_si256(_mm256_sllv_epi32(bits, right), _mm256_srlv_epi32(bits, left));
        shared = _mm256_or_si256(shared, _mm256_and_si256(moved, load(a + i)));
    }
    return !_mm256_testz_si256(shared, shared);
}

KWI_INLINE bool thumbnails_come_near(const uint32_t *a, const uint32_t *b, int32_t shift) {
    const __m256i right = _mm256_set1_epi32(shift);
    __m256i shared = _mm256_setzero_si256();
    for (int32_t i = 0; i < KWI_THUMBNAIL; i += THUMBNAIL_LANES) {
        const __m256i moved =
            _mm256_sllv_epi32(_mm256_or_si256(load(b + i), load(b + i - 1)), right);
        const __m256i grown = _mm256_or_si256(moved, _mm256_slli_epi32(moved, 1));
        shared = _mm256_or_si256(shared, _mm256_and_si256(grown, load(a + i)));
    }
    return !_mm256_testz_si256(shared, shared);
}

KWI_INLINE bool runs_meet(const uint8_t *a, const uint8_t *b, int32_t shift, int32_t down) {
    const __m256i past_left = _mm256_set1_epi8((char)(KWI_STRIP + shift));
    const __m256i past_right = _mm256_set1_epi8((char)(KWI_STRIP - shift));
    __m256i shared = _mm256_setzero_si256();
    for (ptrdiff_t i = 0; i < KWI_STRIP; i += RUN_LANES) {
        const __m256i into_left =
            _mm256_add_epi8(load(&a[KWI_RUN_RIGHT + i]), load(&b[KWI_RUN_LEFT + i - down]));
        const __m256i into_right =
            _mm256_add_epi8(load(&a[KWI_RUN_LEFT + i]), load(&b[KWI_RUN_RIGHT + i - down]));
        const __m256i both = _mm256_min_epu8(_mm256_subs_epu8(into_left, past_left),
                                             _mm256_subs_epu8(into_right, past_right));
        shared = _mm256_or_si256(shared, both);
    }
    return !_mm256_testz_si256(shared, shared);
}

#include "collide/mask/kernel.h"

const kwi_mask_kernel kwi_mask_kernels_avx2[KWI_MASK_SIZES] = {tiny_masks_meet, small_masks_meet,
                                                               medium_masks_meet, large_masks_meet};
