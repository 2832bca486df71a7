#include "base/cpu.h"

#include <wasm_simd128.h>

#define LANES 4
typedef v128_t lanes;
typedef v128_t truths;

KWI_INLINE lanes load(const float *values) {
    return wasm_v128_load(values);
}

KWI_INLINE void store(float *values, lanes a) {
    wasm_v128_store(values, a);
}

KWI_INLINE lanes splat(float value) {
    return wasm_f32x4_splat(value);
}

KWI_INLINE lanes add(lanes a, lanes b) {
    return wasm_f32x4_add(a, b);
}

KWI_INLINE lanes subtract(lanes a, lanes b) {
    return wasm_f32x4_sub(a, b);
}

KWI_INLINE lanes multiply(lanes a, lanes b) {
    return wasm_f32x4_mul(a, b);
}

KWI_INLINE lanes divide(lanes a, lanes b) {
    return wasm_f32x4_div(a, b);
}

KWI_INLINE lanes root(lanes a) {
    return wasm_f32x4_sqrt(a);
}

KWI_INLINE truths below(lanes a, lanes b) {
    return wasm_f32x4_lt(a, b);
}

KWI_INLINE truths at_most(lanes a, lanes b) {
    return wasm_f32x4_le(a, b);
}

KWI_INLINE truths both(truths a, truths b) {
    return wasm_v128_and(a, b);
}

KWI_INLINE truths either(truths a, truths b) {
    return wasm_v128_or(a, b);
}

KWI_INLINE truths differs(lanes a, lanes b) {
    return wasm_f32x4_ne(a, b);
}

KWI_INLINE lanes choose(truths which, lanes if_true, lanes if_false) {
    return wasm_v128_bitselect(if_true, if_false, which);
}

KWI_INLINE truths first_lanes(uint32_t count) {
    return wasm_u32x4_lt(wasm_i32x4_const(0, 1, 2, 3), wasm_u32x4_splat(count));
}

KWI_INLINE truths top_bit_clear(const uint32_t *words) {
    return wasm_i32x4_ge(wasm_v128_load(words), wasm_i32x4_splat(0));
}

KWI_INLINE uint32_t to_bits(truths a) {
    return wasm_i32x4_bitmask(a);
}

// pmin(b, a) is `a < b ? a : b`.
KWI_INLINE lanes least(lanes a, lanes b) {
    return wasm_f32x4_pmin(b, a);
}

KWI_INLINE lanes roughly_multiply_add(lanes a, lanes b, lanes c) {
    return add(multiply(a, b), c);
}

KWI_INLINE uint32_t both_within_two(lanes a, lanes b) {
    return to_bits(both(below(wasm_f32x4_abs(a), splat(2)), below(wasm_f32x4_abs(b), splat(2))));
}

#include "world/swarm/kernels/all.h"

void kwi_swarm_kernels_use_wasm(kwi_swarm_kernels *kernels) {
    use_these_kernels(kernels);
}
