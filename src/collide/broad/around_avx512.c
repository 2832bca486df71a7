// One large circle against the runs of smaller ones around it. Most of them overlap it, so this
// makes the test of kwi_discs_overlap on vectors too, and writes the pairs itself.
#include "base/cpu.h"
#include "exact.h"
#include "kernels.h"

#include <immintrin.h>

enum { LANES = KWI_PAIR_OVERRUN };

typedef struct lane_probe {
    __m512 x, y, radius;
    __m512i id;
} lane_probe;

// Adds to `unsure` the lanes for which floats cannot tell.
KWI_INLINE __mmask16 overlapping(const lane_probe *probe, const kwi_columns *sorted, size_t slot,
                                 __mmask16 present, __mmask16 *unsure) {
    const __m512 dx = _mm512_sub_ps(probe->x, _mm512_maskz_loadu_ps(present, sorted->x + slot));
    const __m512 dy = _mm512_sub_ps(probe->y, _mm512_maskz_loadu_ps(present, sorted->y + slot));
    const __m512 reach =
        _mm512_add_ps(probe->radius, _mm512_maskz_loadu_ps(present, sorted->radius + slot));
    const __m512 limit = _mm512_mul_ps(reach, reach);
    const __m512 squared = _mm512_add_ps(_mm512_mul_ps(dx, dx), _mm512_mul_ps(dy, dy));
    const __m512 excess = _mm512_sub_ps(squared, limit);
    const __m512 doubt =
        _mm512_fmadd_ps(limit, _mm512_set1_ps(KWI_DISC_DOUBT), _mm512_set1_ps(FLT_MIN));
    *unsure |= _mm512_mask_cmp_ps_mask(present, _mm512_abs_ps(excess), doubt, _CMP_NGT_UQ);
    return _mm512_mask_cmp_ps_mask(present, excess, _mm512_setzero_ps(), _CMP_LT_OQ);
}

// Writes a pair for every lane, each with its lower id first.
KWI_INLINE void write_pairs(kw_pair *pairs, __m512i own, __m512i others) {
    const __m512i zip = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const __m512i zip_rest = _mm512_add_epi32(zip, _mm512_set1_epi32(LANES / 2));
    const __m512i lower = _mm512_min_epu32(own, others);
    const __m512i higher = _mm512_max_epu32(own, others);
    _mm512_storeu_si512(pairs, _mm512_permutex2var_epi32(lower, zip, higher));
    _mm512_storeu_si512(pairs + LANES / 2, _mm512_permutex2var_epi32(lower, zip_rest, higher));
}

bool kwi_pair_around_avx512(const kwi_grid *grid, uint32_t slot, const kwi_runs *around,
                            kw_pair *pairs, size_t *pair_count) {
    const kwi_columns sorted = grid->sorted;
    const uint32_t *ids = grid->ids;
    const lane_probe probe = {_mm512_set1_ps(sorted.x[slot]), _mm512_set1_ps(sorted.y[slot]),
                              _mm512_set1_ps(sorted.radius[slot]),
                              _mm512_set1_epi32((int32_t)ids[slot])};
    size_t count = *pair_count;
    __mmask16 unsure = 0;
    for (uint32_t run = 0, run_count = around->count; run < run_count; run++) {
        const uint32_t end = around->runs[run].end;
        uint32_t i = around->runs[run].begin;
        do { // an empty run is cheaper to test than to guess
            const __mmask16 present = (__mmask16)_bzhi_u32(~0U, end - i < LANES ? end - i : LANES);
            const __mmask16 hits = overlapping(&probe, &sorted, i, present, &unsure);
            const __m512i others = _mm512_maskz_loadu_epi32(present, ids + i);
            write_pairs(pairs + count, probe.id, _mm512_mask_compress_epi32(others, hits, others));
            count += kwi_count_bits(hits);
            i += LANES;
        } while (i < end);
    }
    if (unsure) {
        return false;
    }
    *pair_count = count;
    return true;
}
