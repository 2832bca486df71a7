#include "base/cpu.h"

#include <arm_neon.h>

#define LANES 4
typedef float32x4_t lanes;
typedef uint32x4_t truths;

KWI_INLINE lanes load(const float *values) {
    return vld1q_f32(values);
}

KWI_INLINE void store(float *values, lanes a) {
    vst1q_f32(values, a);
}

KWI_INLINE lanes splat(float value) {
    return vdupq_n_f32(value);
}

KWI_INLINE lanes add(lanes a, lanes b) {
    return vaddq_f32(a, b);
}

KWI_INLINE lanes subtract(lanes a, lanes b) {
    return vsubq_f32(a, b);
}

KWI_INLINE lanes multiply(lanes a, lanes b) {
    return vmulq_f32(a, b);
}

KWI_INLINE lanes divide(lanes a, lanes b) {
    return vdivq_f32(a, b);
}

KWI_INLINE lanes root(lanes a) {
    return vsqrtq_f32(a);
}

KWI_INLINE truths below(lanes a, lanes b) {
    return vcltq_f32(a, b);
}

KWI_INLINE truths at_most(lanes a, lanes b) {
    return vcleq_f32(a, b);
}

KWI_INLINE truths both(truths a, truths b) {
    return vandq_u32(a, b);
}

KWI_INLINE truths either(truths a, truths b) {
    return vorrq_u32(a, b);
}

KWI_INLINE truths differs(lanes a, lanes b) {
    return vmvnq_u32(vceqq_f32(a, b));
}

KWI_INLINE lanes choose(truths which, lanes if_true, lanes if_false) {
    return vbslq_f32(which, if_true, if_false);
}

KWI_INLINE truths first_lanes(uint32_t count) {
    static const uint32_t places[LANES] = {0, 1, 2, 3};
    return vcltq_u32(vld1q_u32(places), vdupq_n_u32(count));
}

KWI_INLINE truths top_bit_clear(const uint32_t *words) {
    return vcgezq_s32(vreinterpretq_s32_u32(vld1q_u32(words)));
}

KWI_INLINE uint32_t to_bits(truths a) {
    static const uint32_t weights[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(a, vld1q_u32(weights)));
}

KWI_INLINE lanes least(lanes a, lanes b) {
    return choose(below(a, b), a, b);
}

KWI_INLINE lanes greatest(lanes a, lanes b) {
    return choose(below(b, a), a, b);
}

KWI_INLINE lanes roughly_multiply_add(lanes a, lanes b, lanes c) {
    return vfmaq_f32(c, a, b);
}

KWI_INLINE uint32_t either_reaches_two(lanes a, lanes b) {
    return to_bits(vmvnq_u32(both(vcaltq_f32(a, splat(2)), vcaltq_f32(b, splat(2)))));
}

#include "world/swarm/kernels/all.h"

void kwi_swarm_kernels_use_neon(kwi_swarm_kernels *kernels) {
    use_these_kernels(kernels);
}
