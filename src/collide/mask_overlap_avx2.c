// Mask against mask, four rows at a time.
#include "base/cpu.h"
#include "collide/mask.h"

#include <immintrin.h>

enum { LANES = 4 };

KWI_INLINE __m256i load(const uint64_t *rows) {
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

#include "collide/mask_kernel.h"

bool kwi_mask_overlaps_avx2(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    return masks_meet(a, b, x, y);
}
