// The kernels in plain C, as vectors of one lane, and the choice among kernels.
#include "kernels.h"
#include "base/cpu.h"

enum { LANES = 1 };

typedef float lanes;
typedef bool lane_flags;

KWI_INLINE lanes lanes_load(const float *values) {
    return *values;
}

KWI_INLINE void lanes_load_rects(const kw_rect *rects, lanes *x, lanes *y, lanes *w, lanes *h) {
    *x = rects->x;
    *y = rects->y;
    *w = rects->w;
    *h = rects->h;
}

KWI_INLINE lanes lanes_all(float value) {
    return value;
}

KWI_INLINE lanes lanes_add(lanes a, lanes b) {
    return a + b;
}

KWI_INLINE lanes lanes_sub(lanes a, lanes b) {
    return a - b;
}

KWI_INLINE lanes lanes_mul(lanes a, lanes b) {
    return a * b;
}

KWI_INLINE lane_flags lanes_at_most(lanes a, lanes b) {
    return a <= b;
}

KWI_INLINE lane_flags flags_and(lane_flags a, lane_flags b) {
    return a & b;
}

KWI_INLINE uint32_t flags_bits(lane_flags flags) {
    return flags;
}

// Stores the intersection of four sets, and returns a bit for each word of it that is not empty.
KWI_INLINE uint32_t sets_intersect(kwi_body_set *to, const kwi_body_set *a, const kwi_body_set *b,
                                   const kwi_body_set *c, const kwi_body_set *d) {
    uint32_t filled = 0;
    for (uint32_t i = 0; i < KWI_SIEVE_WORDS; i++) {
        to->words[i] = a->words[i] & b->words[i] & c->words[i] & d->words[i];
        filled |= (uint32_t)(to->words[i] != 0) << i;
    }
    return filled;
}

// Lists `first` + i for each of the four low bits i that is set, and returns how many.
KWI_INLINE uint32_t list_four(uint32_t *list, uint32_t bits, uint32_t first) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1) {
        list[count++] = first + kwi_lowest_bit(bits);
    }
    return count;
}

static void accumulate(uint32_t *counts, size_t length, uint32_t total) {
    for (size_t i = 0; i < length; i++) {
        total += counts[i];
        counts[i] = total;
    }
}

#define KWI_KERNELS kwi_kernels_plain
#include "kernels_template.h"

const uint32_t kwi_set_bits[16][4] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                      {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                      {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};

const kwi_kernels *kwi_kernels_choose(void) {
#if KWI_HAS_AVX2
    if (kw_cpu_simd() == KW_SIMD_AVX2) {
        return &kwi_kernels_avx2;
    }
#elif KWI_HAS_NEON
    if (kw_cpu_simd() == KW_SIMD_NEON) {
        return &kwi_kernels_neon;
    }
#endif
    return &kwi_kernels_plain;
}

const kwi_shortcuts *kwi_shortcuts_choose(void) {
#if KWI_HAS_AVX2
    static const kwi_shortcuts avx512 = {kwi_test_side_by_side_avx512, kwi_pair_around_avx512};
    if (kwi_cpu_has_avx512()) {
        return &avx512;
    }
#endif
    return NULL;
}
