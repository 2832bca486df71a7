// Eight bullets at a time, with the same arithmetic as the plain twin in instances.c.
#include "draw/world/instances.h"

#include "base/cpu.h"

#include <immintrin.h>

enum { LANES = 8, BULLETS_AHEAD = 64 };

typedef struct vectors {
    __m256 x, y;
} vectors;

KWI_INLINE vectors add(vectors a, vectors b) {
    return (vectors){_mm256_add_ps(a.x, b.x), _mm256_add_ps(a.y, b.y)};
}

KWI_INLINE vectors subtract(vectors a, vectors b) {
    return (vectors){_mm256_sub_ps(a.x, b.x), _mm256_sub_ps(a.y, b.y)};
}

KWI_INLINE vectors scale(vectors v, __m256 factor) {
    return (vectors){_mm256_mul_ps(v.x, factor), _mm256_mul_ps(v.y, factor)};
}

KWI_INLINE vectors spread(kw_vec2 v) {
    return (vectors){_mm256_set1_ps(v.x), _mm256_set1_ps(v.y)};
}

KWI_INLINE vectors transform(const kwi_transform *t, vectors v) {
    return add(scale(spread(t->across), v.x), scale(spread(t->down), v.y));
}

KWI_INLINE vectors heading_of(vectors vel) {
    vel.x = _mm256_add_ps(vel.x, _mm256_set1_ps(KWI_HEADING_BIAS));
    const __m256 square = _mm256_add_ps(_mm256_mul_ps(vel.x, vel.x), _mm256_mul_ps(vel.y, vel.y));
    return scale(vel, _mm256_div_ps(_mm256_set1_ps(1), _mm256_sqrt_ps(square)));
}

KWI_INLINE vectors snap(vectors v) {
    const vectors nudged = add(v, spread(kw_vec(KWI_SNAP_NUDGE, KWI_SNAP_NUDGE)));
    const vectors no_fraction = spread(kw_vec(KWI_NO_FRACTION, KWI_NO_FRACTION));
    return subtract(add(nudged, no_fraction), no_fraction);
}

KWI_INLINE __m256 is_between(__m256 values, float low, float high) {
    return _mm256_and_ps(_mm256_cmp_ps(values, _mm256_set1_ps(low), _CMP_GT_OQ),
                         _mm256_cmp_ps(values, _mm256_set1_ps(high), _CMP_LT_OQ));
}

// Transposes two corners: `rows[i]` has them for bullet i in its low half, and i + 4 in its high.
KWI_INLINE void pair_corners(vectors a, vectors b, __m256 rows[4]) {
    const __m256 a_low = _mm256_unpacklo_ps(a.x, a.y);
    const __m256 a_high = _mm256_unpackhi_ps(a.x, a.y);
    const __m256 b_low = _mm256_unpacklo_ps(b.x, b.y);
    const __m256 b_high = _mm256_unpackhi_ps(b.x, b.y);
    rows[0] = _mm256_shuffle_ps(a_low, b_low, _MM_SHUFFLE(1, 0, 1, 0));
    rows[1] = _mm256_shuffle_ps(a_low, b_low, _MM_SHUFFLE(3, 2, 3, 2));
    rows[2] = _mm256_shuffle_ps(a_high, b_high, _MM_SHUFFLE(1, 0, 1, 0));
    rows[3] = _mm256_shuffle_ps(a_high, b_high, _MM_SHUFFLE(3, 2, 3, 2));
}

// Writes eight quads, each over the last unless that one's bit is set. Returns the new end.
KWI_INLINE kwi_quad *store(const vectors corners[4], uint32_t kept, kwi_quad *out) {
    enum { LOW_HALVES = 0x20, HIGH_HALVES = 0x31 };
    __m256 tops[4];
    __m256 bottoms[4];
    pair_corners(corners[0], corners[1], tops);
    pair_corners(corners[2], corners[3], bottoms);
    for (int i = 0; i < 4; i++) {
        _mm256_storeu_ps((float *)out, _mm256_permute2f128_ps(tops[i], bottoms[i], LOW_HALVES));
        out += kept >> i & 1;
    }
    for (int i = 0; i < 4; i++) {
        _mm256_storeu_ps((float *)out, _mm256_permute2f128_ps(tops[i], bottoms[i], HIGH_HALVES));
        out += kept >> (i + 4) & 1;
    }
    return out;
}

// Asks for memory `offset` bytes on, which may be past the end of its array.
KWI_INLINE void prefetch(const void *address, size_t offset) {
    KWI_PREFETCH((const void *)((uintptr_t)address + offset));
}

// A frame's worth of bullets does not stay in the cache, and this loop outruns memory.
KWI_INLINE void fetch_ahead(const kw_bullets_const *run, int32_t i, const kwi_quad *out) {
    prefetch(run->x + i, BULLETS_AHEAD * sizeof(float));
    prefetch(run->y + i, BULLETS_AHEAD * sizeof(float));
    prefetch(run->vx + i, BULLETS_AHEAD * sizeof(float));
    prefetch(run->vy + i, BULLETS_AHEAD * sizeof(float));
    for (size_t line = 0; line < LANES * sizeof *out; line += KWI_CACHE_LINE) {
        prefetch(out, BULLETS_AHEAD * sizeof *out + line);
    }
}

uint32_t kwi_instances_place_avx2(const kwi_instances_plan *plan, const kw_bullets_const *run,
                                  kwi_quad *out) {
    const kwi_instances_plan p = *plan;
    const kw_bullets_const bullets = *run;
    kwi_quad *end = out;
    for (int32_t i = 0; i < bullets.count; i += LANES) {
        fetch_ahead(&bullets, i, end);
        const __m256i live = _mm256_cmpgt_epi32(_mm256_set1_epi32(bullets.count - i),
                                                _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        const vectors now = {_mm256_maskload_ps(bullets.x + i, live),
                             _mm256_maskload_ps(bullets.y + i, live)};
        const vectors vel = {_mm256_maskload_ps(bullets.vx + i, live),
                             _mm256_maskload_ps(bullets.vy + i, live)};
        const vectors pos = subtract(now, scale(vel, _mm256_set1_ps(p.back)));
        const vectors center = add(spread(p.transform.origin), transform(&p.transform, pos));
        const vectors heading = p.turns ? heading_of(vel) : spread(kw_vec(1, 0));
        const vectors side = {_mm256_mul_ps(heading.y, _mm256_set1_ps(-p.half.y)),
                              _mm256_mul_ps(heading.x, _mm256_set1_ps(p.half.y))};
        const vectors across = transform(&p.transform, scale(heading, _mm256_set1_ps(p.half.x)));
        const vectors down = transform(&p.transform, side);
        const vectors diagonal = add(across, down);
        const vectors other = subtract(across, down);
        vectors corners[4] = {subtract(center, diagonal), add(center, other), add(center, diagonal),
                              subtract(center, other)};
        for (int corner = 0; p.snaps && corner < 4; corner++) {
            corners[corner] = snap(corners[corner]);
        }
        const __m256 seen = _mm256_and_ps(is_between(center.x, p.left, p.right),
                                          is_between(center.y, p.top, p.bottom));
        const int kept = _mm256_movemask_ps(_mm256_and_ps(seen, _mm256_castsi256_ps(live)));
        end = store(corners, (uint32_t)kept, end);
    }
    return (uint32_t)(end - out);
}
