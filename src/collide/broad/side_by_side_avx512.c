// Sixteen bodies against their neighbours, each in its own lane. It sets the same bits as
// kernels_pair.h, which gives a vector to each run and so leaves most lanes idle.
#include "base/cpu.h"
#include "kernels.h"

#include <immintrin.h>

// Bodies in neighbouring slots have their keys and their runs close together, so a few vectors hold
// them all. That is much faster than gathering them. A lane that is outside a window is left out.
enum { LANES = 16, SLOT_WINDOW = 2 * LANES, KEY_WINDOW = 4 * LANES };

// The run ahead covers half as many cells as the run below, and is seldom longer than this.
enum { MOST_AHEAD = 5 };

enum { EVERY_LANE = (1 << LANES) - 1 };

_Static_assert((int)MOST_AHEAD <= KWI_PADDING, "the runs ahead end within the padding");

// As in kwi_columns. `right` holds the radius of circles.
typedef struct lane_bodies {
    __m512 x, y, right, bottom;
} lane_bodies;

typedef struct lane_runs {
    __m512i start, length;
} lane_runs;

KWI_INLINE __m512i all(uint32_t value) {
    return _mm512_set1_epi32((int32_t)value);
}

KWI_INLINE __m512i plus(__m512i values, uint32_t more) {
    return _mm512_add_epi32(values, all(more));
}

KWI_INLINE lane_bodies bodies_from(const kwi_columns *sorted, size_t slot, bool circles) {
    return (lane_bodies){_mm512_loadu_ps(sorted->x + slot), _mm512_loadu_ps(sorted->y + slot),
                         _mm512_loadu_ps((circles ? sorted->radius : sorted->right) + slot),
                         circles ? _mm512_setzero_ps() : _mm512_loadu_ps(sorted->bottom + slot)};
}

KWI_INLINE lane_bodies pick(lane_bodies low, lane_bodies high, __m512i places) {
    return (lane_bodies){_mm512_permutex2var_ps(low.x, places, high.x),
                         _mm512_permutex2var_ps(low.y, places, high.y),
                         _mm512_permutex2var_ps(low.right, places, high.right),
                         _mm512_permutex2var_ps(low.bottom, places, high.bottom)};
}

KWI_INLINE __mmask16 at_most(__mmask16 among, __m512 a, __m512 b) {
    return _mm512_mask_cmp_ps_mask(among, a, b, _CMP_LE_OQ);
}

KWI_INLINE __mmask16 may_touch(lane_bodies a, lane_bodies b, bool circles) {
    if (!circles) {
        const __mmask16 across = at_most(at_most(EVERY_LANE, a.x, b.right), b.x, a.right);
        return at_most(at_most(across, a.y, b.bottom), b.y, a.bottom);
    }
    const __m512 dx = _mm512_sub_ps(a.x, b.x);
    const __m512 dy = _mm512_sub_ps(a.y, b.y);
    const __m512 reach = _mm512_add_ps(a.right, b.right);
    const __m512 squared = _mm512_add_ps(_mm512_mul_ps(dx, dx), _mm512_mul_ps(dy, dy));
    return at_most(EVERY_LANE, squared, _mm512_mul_ps(reach, reach));
}

KWI_INLINE __mmask16 not_above(__mmask16 among, __m512i values, uint32_t limit) {
    return _mm512_mask_cmple_epu32_mask(among, values, all(limit));
}

KWI_INLINE __m512i look_up_half(const uint32_t *table, __m512i places) {
    return _mm512_permutex2var_epi32(_mm512_loadu_si512(table), places,
                                     _mm512_loadu_si512(table + LANES));
}

KWI_INLINE __m512i look_up(const uint32_t *table, __m512i places) {
    const __mmask16 is_high = _mm512_test_epi32_mask(places, all(KEY_WINDOW / 2));
    return _mm512_mask_blend_epi32(is_high, look_up_half(table, places),
                                   look_up_half(table + KEY_WINDOW / 2, places));
}

// These take the starts from the first lane's cell on, and how many keys after it each lane is.
KWI_INLINE lane_runs runs_ahead(const uint32_t *starts, __m512i steps, uint32_t slot) {
    const __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const __m512i start = plus(lanes, slot + 1);
    return (lane_runs){start, _mm512_sub_epi32(look_up(starts, plus(steps, 2)), start)};
}

KWI_INLINE lane_runs runs_below(const uint32_t *starts, __m512i steps) {
    const __m512i start = look_up(starts, steps);
    return (lane_runs){start, _mm512_sub_epi32(look_up(starts, plus(steps, 3)), start)};
}

// A bit for each place in a run.
KWI_INLINE __m512i places_in(lane_runs runs) {
    return _mm512_sub_epi32(_mm512_sllv_epi32(all(1), runs.length), all(1));
}

// The low byte of each lane is for the run ahead, and the next for the run below.
KWI_INLINE __m512i test_runs(const kwi_columns *sorted, uint32_t slot, uint32_t window,
                             __m512i places, float slack, bool circles) {
    lane_bodies own = bodies_from(sorted, slot, circles);
    if (circles) {
        own.right = _mm512_add_ps(own.right, _mm512_set1_ps(slack));
    }
    const lane_bodies low = bodies_from(sorted, window, circles);
    const lane_bodies high = bodies_from(sorted, window + LANES, circles);
    __m512i bits = _mm512_setzero_si512();
    KWI_UNROLL
    for (uint32_t i = 0; i < MOST_AHEAD; i++) {
        const lane_bodies ahead = bodies_from(sorted, slot + 1 + i, circles);
        bits = _mm512_mask_or_epi32(bits, may_touch(own, ahead, circles), bits, all(1U << i));
    }
    KWI_UNROLL
    for (uint32_t i = 0; i < KWI_SHORT_RUN; i++) {
        const lane_bodies below = pick(low, high, plus(places, i));
        bits = _mm512_mask_or_epi32(bits, may_touch(own, below, circles), bits,
                                    all(1U << (KWI_SHORT_RUN + i)));
    }
    return bits;
}

// Tests the bodies from the batch's `body`th on, and returns the lanes that it could.
KWI_INLINE __mmask16 test_group(const kwi_level *level, const kwi_columns *sorted, uint32_t first,
                                uint32_t body, bool circles, kwi_neighbours *found) {
    const uint32_t slot = first + body;
    const uint32_t key = found->keys[body];
    const uint32_t key_below = kwi_level_key_below(level, key);
    const uint32_t window = level->starts[key_below];
    if (key + KEY_WINDOW > level->last_key || key_below + KEY_WINDOW > level->last_key ||
        window + SLOT_WINDOW > level->first + level->count) {
        return 0;
    }
    const __m512i steps = _mm512_sub_epi32(_mm512_loadu_si512(found->keys + body), all(key));
    const lane_runs ahead = runs_ahead(level->starts + key, steps, slot);
    const lane_runs below = runs_below(level->starts + key_below, steps);
    const __m512i places = _mm512_sub_epi32(below.start, all(window));

    __mmask16 tested = not_above(EVERY_LANE, plus(steps, 3), KEY_WINDOW - 1);
    tested = not_above(tested, ahead.length, MOST_AHEAD);
    tested = not_above(tested, below.length, KWI_SHORT_RUN);
    tested = not_above(tested, _mm512_add_epi32(places, below.length), SLOT_WINDOW);

    const __m512i wanted =
        _mm512_or_si512(places_in(ahead), _mm512_slli_epi32(places_in(below), KWI_SHORT_RUN));
    const __m512i bits = test_runs(sorted, slot, window, places, kwi_level_slack(level), circles);
    _mm256_storeu_si256((__m256i *)found->bits[body],
                        _mm512_cvtepi32_epi16(_mm512_maskz_and_epi32(tested, bits, wanted)));
    _mm512_storeu_si512(found->starts_below + body, below.start);
    return tested;
}

KWI_INLINE void test_groups(kwi_level level, kwi_columns sorted, uint32_t first, uint32_t count,
                            bool circles, kwi_neighbours *found) {
    for (uint32_t body = 0; body + LANES <= count; body += LANES) {
        const uint64_t tested = test_group(&level, &sorted, first, body, circles, found);
        found->tested[body / KWI_TESTED_BITS] |= tested << (body % KWI_TESTED_BITS);
    }
}

void kwi_test_side_by_side_avx512(const kwi_level *level, const kwi_columns *sorted, uint32_t first,
                                  uint32_t count, kwi_neighbours *found) {
    if (sorted->radius) {
        test_groups(*level, *sorted, first, count, true, found);
    } else {
        test_groups(*level, *sorted, first, count, false, found);
    }
}
