// From residues back to limbs, by the Chinese remainder theorem.
//
// With y = coefficient / cofactor modulo each prime, the coefficient is sum(y cofactor) - k P. As
// it lies between 0 and P / 4, k is the whole number nearest to sum(y / p). The sum is taken limb
// by limb. Each y is cut into a low limb within 5.1 * 10^7 and a high one within 10^6, and the
// limbs of these cofactors are small enough that no column reaches 2^53. The tests check that.
#ifndef KOWAZA_BIGNUM_KERNELS_RECOMBINE_H
#define KOWAZA_BIGNUM_KERNELS_RECOMBINE_H

#include "bignum/kernels/modular.h"

enum {
    MARGIN = KWI_MAX_LANES, // room for the zeros before the first coefficient
    CARRY_BIAS = 16,        // more than any carry between the sums of a strip
};

// Limb j of coefficient i is at[j][MARGIN + i]. Limbs are signed, and within 2 * 10^8.
typedef struct loose_limbs {
    _Alignas(KWI_CACHE_LINE) double at[KWI_PRODUCT_LIMBS][MARGIN + KWI_STRIP];
} loose_limbs;

// Leaves a balanced limb in `value`, and returns the rest.
KWI_INLINE vec take_carry(vec *value) {
    const vec carry = round_product(*value, vec_all(1.0 / KWI_LIMB_BASE));
    *value = vec_sub_product(*value, carry, vec_all(KWI_LIMB_BASE));
    return carry;
}

KWI_INLINE void sum_columns(vec columns[KWI_PRODUCT_LIMBS], const double *residues, size_t spacing,
                            const double scales[KWI_PRIME_COUNT]) {
    vec low[KWI_PRIME_COUNT];
    vec high[KWI_PRIME_COUNT];
    vec turns = vec_all(0);
    for (size_t p = 0; p < KWI_PRIME_COUNT; p++) {
        const vec_modulus m = spread(kwi_modulus_of(p));
        low[p] = mul_mod(vec_load(residues + p * spacing), vec_all(scales[p]), m);
        turns = vec_mul_add(low[p], m.reciprocal, turns);
        high[p] = take_carry(&low[p]);
    }
    const vec minus_k = round_product(turns, vec_all(-1));
    for (size_t j = 0; j < KWI_PRODUCT_LIMBS; j++) {
        columns[j] = vec_mul(minus_k, vec_all(kwi_prime_product[j]));
    }
    for (size_t j = 0; j < KWI_COFACTOR_LIMBS; j++) {
        for (size_t p = 0; p < KWI_PRIME_COUNT; p++) {
            const vec limb = vec_all(kwi_primes[p].cofactor[j]);
            columns[j] = vec_mul_add(low[p], limb, columns[j]);
            columns[j + 1] = vec_mul_add(high[p], limb, columns[j + 1]);
        }
    }
}

KWI_INLINE void find_loose_limbs(loose_limbs *loose, const double *residues, size_t spacing,
                                 const double scales[KWI_PRIME_COUNT]) {
    for (size_t j = KWI_COEFFICIENT_LIMBS; j < KWI_PRODUCT_LIMBS; j++) {
        memset(loose->at[j], 0, MARGIN * sizeof(double));
    }
    for (size_t i = 0; i < KWI_STRIP; i += LANES) {
        vec columns[KWI_PRODUCT_LIMBS];
        sum_columns(columns, residues + i, spacing, scales);
        vec carry = vec_all(0);
        for (size_t j = 0; j < KWI_PRODUCT_LIMBS; j++) {
            const vec next = j + 1 < KWI_PRODUCT_LIMBS ? take_carry(&columns[j]) : vec_all(0);
            vec_store(&loose->at[j][MARGIN + i], vec_add(columns[j], carry));
            carry = next;
        }
    }
}

// Coefficients are three limbs apart and seven long, so each overlaps the next two.
KWI_INLINE void overlap(int32_t sums[KWI_STRIP_LIMBS], const loose_limbs *loose, kwi_tail *tail) {
    for (size_t i = 0; i < KWI_STRIP; i += LANES) {
        vec sum[KWI_COEFFICIENT_LIMBS];
        for (size_t j = 0; j < KWI_COEFFICIENT_LIMBS; j++) {
            sum[j] = vec_add(vec_load(&loose->at[j][MARGIN + i]),
                             vec_load(&loose->at[j + KWI_COEFFICIENT_LIMBS][MARGIN + i - 1]));
        }
        sum[0] = vec_add(sum[0], vec_load(&loose->at[KWI_PRODUCT_LIMBS - 1][MARGIN + i - 2]));
        vec_store_limbs(sums + i * KWI_COEFFICIENT_LIMBS, sum);
    }
    const size_t last = MARGIN + KWI_STRIP - 1;
    for (size_t j = 0; j < KWI_TAIL_LIMBS; j++) {
        sums[j] += tail->limbs[j];
        tail->limbs[j] = (int32_t)loose->at[j + KWI_COEFFICIENT_LIMBS][last];
    }
    tail->limbs[0] += (int32_t)loose->at[KWI_PRODUCT_LIMBS - 1][last - 1];
}

// Moves every carry up one place at once, in loops that compilers turn into vector code. Only next
// to a run of nines or zeros does a carry go further. Returns the carry out of the last limb.
KWI_INLINE int32_t settle(uint32_t *out, const int32_t sums[KWI_STRIP_LIMBS]) {
    int32_t carries[1 + KWI_STRIP_LIMBS];
    carries[0] = 0;
    for (size_t i = 0; i < KWI_STRIP_LIMBS; i++) {
        const uint32_t positive = (uint32_t)sums[i] + CARRY_BIAS * KWI_LIMB_BASE;
        carries[i + 1] = (int32_t)(positive / KWI_LIMB_BASE) - CARRY_BIAS;
    }
    uint32_t largest = 0;
    for (size_t i = 0; i < KWI_STRIP_LIMBS; i++) {
        const uint32_t limb = (uint32_t)(sums[i] - carries[i + 1] * KWI_LIMB_BASE + carries[i]);
        largest = limb > largest ? limb : largest;
        out[i] = limb;
    }
    if (largest < KWI_LIMB_BASE) {
        return carries[KWI_STRIP_LIMBS];
    }
    int32_t carry = 0;
    for (size_t i = 0; i < KWI_STRIP_LIMBS; i++) {
        carry = kwi_limb_settle(&out[i], sums[i] + carry);
    }
    return carry;
}

static void recombine(uint32_t *out, const double *residues, size_t spacing,
                      const double scales[KWI_PRIME_COUNT], kwi_tail *tail) {
    loose_limbs loose;
    _Alignas(KWI_CACHE_LINE) int32_t sums[KWI_STRIP_LIMBS];
    find_loose_limbs(&loose, residues, spacing, scales);
    overlap(sums, &loose, tail);
    tail->limbs[0] += settle(out, sums);
}

#endif
