// The kernels in plain C: vectors of one lane, and no fused multiply-add.
#include "base/cpu.h"
#include "bignum/kernels.h"

typedef double vec;
typedef uint64_t wide; // a 64-bit sum in each lane

enum { LANES = 1 };
#define VEC_IS_FUSED 0

KWI_INLINE vec vec_all(double value) {
    return value;
}

KWI_INLINE vec vec_load(const double *from) {
    return *from;
}

KWI_INLINE void vec_store(double *to, vec value) {
    *to = value;
}

// An aligned store that need not go through the cache.
KWI_INLINE void vec_stream(double *to, vec value) {
    *to = value;
}

// Orders such stores before later ones.
KWI_INLINE void vec_finish_streams(void) {
}

KWI_INLINE vec vec_add(vec a, vec b) {
    return a + b;
}

KWI_INLINE vec vec_sub(vec a, vec b) {
    return a - b;
}

KWI_INLINE vec vec_mul(vec a, vec b) {
    return a * b;
}

KWI_INLINE vec vec_mul_add(vec a, vec b, vec c) {
    return a * b + c;
}

KWI_INLINE vec vec_sub_product(vec c, vec a, vec b) {
    return c - a * b;
}

KWI_INLINE wide wide_zero(void) {
    return 0;
}

KWI_INLINE wide wide_add_products(wide sums, const uint64_t *limbs, uint32_t factor) {
    return sums + *limbs * factor;
}

KWI_INLINE void wide_store(uint64_t *to, wide sums) {
    *to = sums;
}

// limb[j] gets limb j of one coefficient in each lane.
KWI_INLINE void vec_load_limbs(vec limb[KWI_COEFFICIENT_LIMBS], const uint32_t *from) {
    for (size_t j = 0; j < KWI_COEFFICIENT_LIMBS; j++) {
        limb[j] = from[j];
    }
}

KWI_INLINE void vec_store_limbs(int32_t *to, const vec limb[KWI_COEFFICIENT_LIMBS]) {
    for (size_t j = 0; j < KWI_COEFFICIENT_LIMBS; j++) {
        to[j] = (int32_t)limb[j];
    }
}

// x[j] gets residue j of one leaf in each lane.
KWI_INLINE void vec_load_leaves(vec x[KWI_LEAF], const double *from) {
    memcpy(x, from, KWI_LEAF * sizeof *x);
}

KWI_INLINE void vec_store_leaves(double *to, const vec x[KWI_LEAF]) {
    memcpy(to, x, KWI_LEAF * sizeof *x);
}

#include "bignum/kernels/all.h"

const kwi_big_kernels kwi_big_kernels_plain = {
    .karatsuba_from = 192,
    .transform_from = 700,
    .transform_short_from = 256,
    KERNEL_FUNCTIONS,
};
