#include "base/cpu.h"

#include <wasm_simd128.h>

// Unrolled further, a loop has more vectors under way than the browser's compiler has registers.
#undef KWI_UNROLL
#define KWI_UNROLL _Pragma("clang loop unroll_count(2)")

#define LANES 4
#define ALL_LANES ((1U << LANES) - 1)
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

// pmax(b, a) is `b < a ? a : b`.
KWI_INLINE lanes greatest(lanes a, lanes b) {
    return wasm_f32x4_pmax(b, a);
}

KWI_INLINE lanes roughly_multiply_add(lanes a, lanes b, lanes c) {
    return add(multiply(a, b), c);
}

KWI_INLINE uint32_t either_reaches_two(lanes a, lanes b) {
    // From 2 upwards, and for NaN, the bit below the sign is set.
    const v128_t merged = wasm_v128_or(a, b);
    return to_bits(wasm_i32x4_add(merged, merged));
}

#include "world/swarm/kernels/all.h"

// For each set of living lanes, the bytes that bring those to the front.
#define LANE(n) 4 * (n), 4 * (n) + 1, 4 * (n) + 2, 4 * (n) + 3
static const uint8_t gathers[1 << LANES][sizeof(v128_t)] = {
    {0},
    {LANE(0)},
    {LANE(1)},
    {LANE(0), LANE(1)},
    {LANE(2)},
    {LANE(0), LANE(2)},
    {LANE(1), LANE(2)},
    {LANE(0), LANE(1), LANE(2)},
    {LANE(3)},
    {LANE(0), LANE(3)},
    {LANE(1), LANE(3)},
    {LANE(0), LANE(1), LANE(3)},
    {LANE(2), LANE(3)},
    {LANE(0), LANE(2), LANE(3)},
    {LANE(1), LANE(2), LANE(3)},
    {LANE(0), LANE(1), LANE(2), LANE(3)},
};

static uint32_t pack_rows(void *out, const void *column, const uint64_t *alive, uint32_t words,
                          const kwi_pack_table *table) {
    (void)table;
    uint8_t *next = out;
    const uint32_t *values = column;
    for (uint32_t word = 0; word < words; word++) {
        const uint64_t living = alive[word];
        for (uint32_t i = 0; i < KWI_WORD_BITS; i += LANES, values += LANES) {
            const uint32_t kept = (uint32_t)(living >> i) & ALL_LANES;
            wasm_v128_store(
                next, wasm_i8x16_swizzle(wasm_v128_load(values), wasm_v128_load(gathers[kept])));
            next += kwi_count_bits(kept) * sizeof *values;
        }
    }
    return (uint32_t)((size_t)(next - (uint8_t *)out) / sizeof *values);
}

void kwi_swarm_kernels_use_wasm(kwi_swarm_kernels *kernels) {
    use_these_kernels(kernels);
    kernels->pack = pack_rows;
}
