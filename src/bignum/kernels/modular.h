// Vectors of residues. bignum/primes.h has the bounds that make this exact.
#ifndef KOWAZA_BIGNUM_KERNELS_MODULAR_H
#define KOWAZA_BIGNUM_KERNELS_MODULAR_H

typedef struct vec_modulus {
    vec prime;
    vec reciprocal;
} vec_modulus;

KWI_INLINE vec_modulus spread(kwi_modulus modulus) {
    return (vec_modulus){vec_all(modulus.prime), vec_all(modulus.reciprocal)};
}

// The whole number nearest to a b.
KWI_INLINE vec round_product(vec a, vec b) {
    const vec rounder = vec_all(KWI_ROUNDER);
    return vec_sub(vec_mul_add(a, b, rounder), rounder);
}

KWI_INLINE vec reduce(vec a, vec_modulus m) {
    return vec_sub_product(a, round_product(a, m.reciprocal), m.prime);
}

KWI_INLINE vec mul_mod(vec a, vec b, vec_modulus m) {
#if VEC_IS_FUSED
    const vec rounded = vec_mul(a, b);
    const vec excess = vec_sub_product(rounded, a, b);
    const vec quotient = round_product(rounded, m.reciprocal);
    return vec_sub(vec_sub_product(rounded, quotient, m.prime), excess);
#else
    return kwi_mul_mod(a, b, (kwi_modulus){m.prime, m.reciprocal});
#endif
}

static void scale(double *out, const double *in, size_t count, double factor, kwi_modulus modulus) {
    const vec_modulus m = spread(modulus);
    for (size_t i = 0; i < count; i += LANES) {
        vec_store(out + i, mul_mod(vec_load(in + i), vec_all(factor), m));
    }
}

static void square(double *out, const double *in, size_t count, kwi_modulus modulus) {
    const vec_modulus m = spread(modulus);
    for (size_t i = 0; i < count; i += LANES) {
        const vec value = vec_load(in + i);
        vec_store(out + i, mul_mod(value, value, m));
    }
}

static void to_residues(double *out, const uint32_t *limbs, kwi_modulus modulus) {
    const vec_modulus m = spread(modulus);
    const vec base = vec_all(KWI_LIMB_BASE);
    const vec base_squared = mul_mod(base, base, m);
    for (size_t i = 0; i < KWI_STRIP; i += LANES) {
        vec limb[KWI_COEFFICIENT_LIMBS];
        vec_load_limbs(limb, limbs + i * KWI_COEFFICIENT_LIMBS);
        const vec upper = vec_add(mul_mod(limb[1], base, m), mul_mod(limb[2], base_squared, m));
        vec_store(out + i, vec_add(limb[0], upper));
    }
}

static void scatter(double *out, size_t stride, const double *strip, size_t rows,
                    bool bypass_cache) {
    for (size_t row = 0; row < rows; row++, out += stride, strip += KWI_STRIP) {
        for (size_t i = 0; i < KWI_STRIP; i += LANES) {
            if (bypass_cache) {
                vec_stream(out + i, vec_load(strip + i));
            } else {
                vec_store(out + i, vec_load(strip + i));
            }
        }
    }
    if (bypass_cache) {
        vec_finish_streams();
    }
}

#endif
