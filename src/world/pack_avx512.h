// Packing living rows on AVX-512, for the files that are compiled for it.
#ifndef KOWAZA_WORLD_PACK_AVX512_H
#define KOWAZA_WORLD_PACK_AVX512_H

#include "base/bits.h"
#include "base/cpu.h"

#include <immintrin.h>

enum { KWI_PACK_LANES = 16 };

// Copies the living values of a column's `group`th sixteen to `next`, and returns their end.
KWI_INLINE uint8_t *kwi_pack_group(uint8_t *next, const void *column, const uint64_t *alive,
                                   size_t group) {
    const __mmask16 bits = kwi_load_u16((const uint8_t *)alive + group * sizeof(__mmask16));
    const __m512i values = _mm512_loadu_si512((const __m512i *)column + group);
    _mm512_storeu_si512(next, _mm512_mask_compress_epi32(values, bits, values));
    return next + kwi_count_bits(bits) * sizeof(uint32_t);
}

#endif
