// The kernels on NEON. kernels.c says what each operation does.
#include "base/cpu.h"
#include "kernels.h"

#include <arm_neon.h>

enum { LANES = 4 };

typedef float32x4_t lanes;
typedef uint32x4_t lane_flags;

KWI_INLINE lanes lanes_load(const float *values) {
    return vld1q_f32(values);
}

KWI_INLINE void lanes_load_rects(const kw_rect *rects, lanes *x, lanes *y, lanes *w, lanes *h) {
    const float32x4x4_t columns = vld4q_f32((const float *)rects);
    *x = columns.val[0];
    *y = columns.val[1];
    *w = columns.val[2];
    *h = columns.val[3];
}

KWI_INLINE lanes lanes_all(float value) {
    return vdupq_n_f32(value);
}

KWI_INLINE lanes lanes_add(lanes a, lanes b) {
    return vaddq_f32(a, b);
}

KWI_INLINE lanes lanes_sub(lanes a, lanes b) {
    return vsubq_f32(a, b);
}

KWI_INLINE lanes lanes_mul(lanes a, lanes b) {
    return vmulq_f32(a, b);
}

KWI_INLINE lane_flags lanes_at_most(lanes a, lanes b) {
    return vcleq_f32(a, b);
}

KWI_INLINE lane_flags flags_and(lane_flags a, lane_flags b) {
    return vandq_u32(a, b);
}

KWI_INLINE uint32_t flags_bits(lane_flags flags) {
    static const uint32_t weights[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(flags, vld1q_u32(weights)));
}

KWI_INLINE uint64x2_t intersect_two(const uint64_t *a, const uint64_t *b, const uint64_t *c,
                                    const uint64_t *d) {
    return vandq_u64(vandq_u64(vld1q_u64(a), vld1q_u64(b)), vandq_u64(vld1q_u64(c), vld1q_u64(d)));
}

KWI_INLINE uint32_t sets_intersect(kwi_body_set *to, const kwi_body_set *a, const kwi_body_set *b,
                                   const kwi_body_set *c, const kwi_body_set *d) {
    const uint64x2_t low = intersect_two(a->words, b->words, c->words, d->words);
    const uint64x2_t high = intersect_two(a->words + 2, b->words + 2, c->words + 2, d->words + 2);
    vst1q_u64(to->words, low);
    vst1q_u64(to->words + 2, high);
    const uint32x2_t low_filled = vmovn_u64(vtstq_u64(low, low));
    const uint32x2_t high_filled = vmovn_u64(vtstq_u64(high, high));
    return flags_bits(vcombine_u32(low_filled, high_filled));
}

KWI_INLINE uint32_t list_four(uint32_t *list, uint32_t bits, uint32_t first) {
    vst1q_u32(list, vaddq_u32(vld1q_u32(kwi_set_bits[bits]), vdupq_n_u32(first)));
    return kwi_count_bits(bits);
}

static void accumulate(uint32_t *counts, size_t length, uint32_t total) {
    const uint32x4_t zero = vdupq_n_u32(0);
    uint32x4_t before = vdupq_n_u32(total);
    for (size_t i = 0; i < length; i += LANES) {
        uint32x4_t sums = vld1q_u32(counts + i);
        sums = vaddq_u32(sums, vextq_u32(zero, sums, 3));
        sums = vaddq_u32(sums, vextq_u32(zero, sums, 2));
        vst1q_u32(counts + i, vaddq_u32(sums, before));
        before = vaddq_u32(before, vdupq_laneq_u32(sums, 3));
    }
}

#define KWI_KERNELS kwi_kernels_neon
#include "kernels_template.h"
