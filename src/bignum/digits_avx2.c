// The steps of digits.c, on 32 digits at a time.
#include "bignum/digits.h"

#include "base/bits.h"

#include <immintrin.h>

enum { VECTOR_SIZE = 32, VECTOR_LIMBS = VECTOR_SIZE / KWI_LIMB_DIGITS };

static __m256i load_values(const char *text) {
    return _mm256_sub_epi8(_mm256_loadu_si256((const __m256i *)text), _mm256_set1_epi8('0'));
}

size_t kwi_digits_span_avx2(const char *text, size_t size) {
    size_t span = 0;
    for (; span + VECTOR_SIZE <= size; span += VECTOR_SIZE) {
        const __m256i raised =
            _mm256_adds_epu8(load_values(text + span), _mm256_set1_epi8(0x7F - 9));
        const uint32_t others = (uint32_t)_mm256_movemask_epi8(raised);
        if (others != 0) {
            return span + kwi_lowest_bit(others);
        }
    }
    return span + kwi_digits_span(text + span, size - span);
}

void kwi_digits_pack_avx2(uint32_t *limbs, const char *text, size_t count) {
    const __m256i lowest_first = _mm256_setr_epi32(5, 4, 1, 0, 0, 0, 0, 0);
    for (; count >= VECTOR_LIMBS; count -= VECTOR_LIMBS, text += VECTOR_SIZE) {
        const __m256i twos =
            _mm256_maddubs_epi16(load_values(text), _mm256_set1_epi16(10 | 1 << 8));
        const __m256i fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(100 | 1 << 16));
        const __m256i eights = _mm256_madd_epi16(_mm256_packus_epi32(fours, fours),
                                                 _mm256_set1_epi32(10000 | 1 << 16));
        _mm_storeu_si128((__m128i *)(limbs + count - VECTOR_LIMBS),
                         _mm256_castsi256_si128(_mm256_permutevar8x32_epi32(eights, lowest_first)));
    }
    kwi_digits_pack(limbs, text, count);
}

// Each of these divides by multiplying, and moves the remainder to the upper half of its lane.
static __m256i cut_into_fours(__m256i eights) {
    const __m256i high =
        _mm256_srli_epi64(_mm256_mul_epu32(eights, _mm256_set1_epi32(109951163)), 40);
    const __m256i low = _mm256_sub_epi32(eights, _mm256_mul_epu32(high, _mm256_set1_epi32(10000)));
    return _mm256_or_si256(high, _mm256_slli_epi64(low, 32));
}

static __m256i cut_into_twos(__m256i fours) {
    const __m256i high = _mm256_srli_epi16(_mm256_mulhi_epu16(fours, _mm256_set1_epi16(5243)), 3);
    const __m256i low = _mm256_sub_epi16(fours, _mm256_mullo_epi16(high, _mm256_set1_epi16(100)));
    return _mm256_or_si256(high, _mm256_slli_epi32(low, 16));
}

static __m256i cut_into_ones(__m256i twos) {
    const __m256i high = _mm256_mulhi_epu16(twos, _mm256_set1_epi16(6554));
    const __m256i low = _mm256_sub_epi16(twos, _mm256_mullo_epi16(high, _mm256_set1_epi16(10)));
    return _mm256_or_si256(high, _mm256_slli_epi16(low, 8));
}

void kwi_digits_unpack_avx2(char *text, const uint32_t *limbs, size_t count) {
    for (; count >= VECTOR_LIMBS; count -= VECTOR_LIMBS, text += VECTOR_SIZE) {
        const __m128i loaded = _mm_loadu_si128((const __m128i *)(limbs + count - VECTOR_LIMBS));
        const __m256i eights =
            _mm256_cvtepu32_epi64(_mm_shuffle_epi32(loaded, _MM_SHUFFLE(0, 1, 2, 3)));
        const __m256i ones = cut_into_ones(cut_into_twos(cut_into_fours(eights)));
        _mm256_storeu_si256((__m256i *)text, _mm256_add_epi8(ones, _mm256_set1_epi8('0')));
    }
    kwi_digits_unpack(text, limbs, count);
}
