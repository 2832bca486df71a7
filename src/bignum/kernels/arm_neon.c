// The kernels for ARM64. Their thresholds are estimates, between those of plain C and AVX2.
#include "base/cpu.h"
#include "bignum/kernels.h"

#include <arm_neon.h>

typedef float64x2_t vec;
typedef uint64x2_t wide;

enum { LANES = 2 };
#define VEC_IS_FUSED 1

KWI_INLINE vec vec_all(double value) {
    return vdupq_n_f64(value);
}

KWI_INLINE vec vec_load(const double *from) {
    return vld1q_f64(from);
}

KWI_INLINE void vec_store(double *to, vec value) {
    vst1q_f64(to, value);
}

KWI_INLINE void vec_stream(double *to, vec value) {
    vst1q_f64(to, value);
}

KWI_INLINE void vec_finish_streams(void) {
}

KWI_INLINE vec vec_add(vec a, vec b) {
    return vaddq_f64(a, b);
}

KWI_INLINE vec vec_sub(vec a, vec b) {
    return vsubq_f64(a, b);
}

KWI_INLINE vec vec_mul(vec a, vec b) {
    return vmulq_f64(a, b);
}

KWI_INLINE vec vec_mul_add(vec a, vec b, vec c) {
    return vfmaq_f64(c, a, b);
}

KWI_INLINE vec vec_sub_product(vec c, vec a, vec b) {
    return vfmsq_f64(c, a, b);
}

KWI_INLINE wide wide_zero(void) {
    return vdupq_n_u64(0);
}

KWI_INLINE wide wide_add_products(wide sums, const uint64_t *limbs, uint32_t factor) {
    return vmlal_n_u32(sums, vmovn_u64(vld1q_u64(limbs)), factor);
}

KWI_INLINE void wide_store(uint64_t *to, wide sums) {
    vst1q_u64(to, sums);
}

KWI_INLINE void vec_load_limbs(vec limb[KWI_COEFFICIENT_LIMBS], const uint32_t *from) {
    const uint32x2x3_t loaded = vld3_u32(from);
    for (size_t j = 0; j < KWI_COEFFICIENT_LIMBS; j++) {
        limb[j] = vcvtq_f64_u64(vmovl_u32(loaded.val[j]));
    }
}

KWI_INLINE void vec_store_limbs(int32_t *to, const vec limb[KWI_COEFFICIENT_LIMBS]) {
    int32x2x3_t narrowed;
    for (size_t j = 0; j < KWI_COEFFICIENT_LIMBS; j++) {
        narrowed.val[j] = vmovn_s64(vcvtq_s64_f64(limb[j]));
    }
    vst3_s32(to, narrowed);
}

KWI_INLINE void vec_load_leaves(vec x[KWI_LEAF], const double *from) {
    for (size_t j = 0; j < KWI_LEAF; j += LANES) {
        const vec first = vec_load(from + j);
        const vec second = vec_load(from + KWI_LEAF + j);
        x[j] = vzip1q_f64(first, second);
        x[j + 1] = vzip2q_f64(first, second);
    }
}

KWI_INLINE void vec_store_leaves(double *to, const vec x[KWI_LEAF]) {
    for (size_t j = 0; j < KWI_LEAF; j += LANES) {
        vec_store(to + j, vzip1q_f64(x[j], x[j + 1]));
        vec_store(to + KWI_LEAF + j, vzip2q_f64(x[j], x[j + 1]));
    }
}

#include "bignum/kernels/all.h"

const kwi_big_kernels kwi_big_kernels_neon = {
    .karatsuba_from = 256,
    .transform_from = 560,
    .transform_short_from = 200,
    KERNEL_FUNCTIONS,
};
