// The four primes of the transform, and why its arithmetic in doubles is exact.
//
// A coefficient is three limbs, so it is below 10^24. The shorter factor has at most 2 * 10^9 + 1
// digits, which is under 8.4 * 10^7 coefficients, so each coefficient of the product is below
// 8.4 * 10^55. That is less than a quarter of P, the product of the primes (3.9 * 10^56).
//
// Residues are whole numbers of either sign. Sizes below are in units of the prime p < 2^47, so a
// double is exact up to 64. When |a b| <= 16, the quotient a b / p is below 2^51, and three
// roundings to nearest (at most) find it to within 3 |a b| / 64 before it is made whole. Hence
//
//     |mul_mod(a, b)| <= 1/2 + 3 |a b| / 64.
//
// - Roots of unity are products of such roots, and so stay within 0.52.
// - A forward level takes a size k to at most k + 1/2 + 0.0244 k. From 1.01, the 27 levels of the
//   longest transform reach 20.8. So 0.52 k < 16 throughout, and nothing needs reducing.
// - In a pointwise product one side is reduced first, to 0.52. Two such terms add up to 2.1.
// - An inverse pass reduces the one output that is a plain sum. It takes sizes up to 7 to under 2.
//   The rows that a truncated inverse works out beyond those in use grow as in forward levels.
//
// kernels/recombine.h has the bound for the way back to limbs.
#ifndef KOWAZA_BIGNUM_PRIMES_H
#define KOWAZA_BIGNUM_PRIMES_H

#include <kowaza/api.h>

#include <string.h>

enum {
    KWI_PRIME_COUNT = 4,
    KWI_ROOT_ORDER_LOG2 = 30,
    KWI_COEFFICIENT_LIMBS = 3,
    KWI_PRODUCT_LIMBS = 7, // in a coefficient of the product, and in P
    KWI_COFACTOR_LIMBS = 6,
};

typedef enum kwi_direction { KWI_FORWARD, KWI_INVERSE, KWI_DIRECTIONS } kwi_direction;

// Limbs here are balanced: all but the top one lie within half the base of zero.
typedef struct kwi_prime {
    double value;
    double root[KWI_DIRECTIONS];         // of order 2^30, and its inverse
    double cofactor_inverse;             // of P / p, modulo p
    double cofactor[KWI_COFACTOR_LIMBS]; // P / p
} kwi_prime;

// The four largest primes c 2^30 + 1 below 2^47. The tests derive every figure again.
static const kwi_prime kwi_primes[KWI_PRIME_COUNT] = {
    {140713866035201,
     {12294720717352, -3948648818165},
     -54768140836500,
     {-35182079, -15107434, -20666355, 3784809, 23214372, 278}},
    {140700981133313,
     {60572989234575, -34121243801033},
     17550832240998,
     {-10608383, -23400001, -24398882, 33004159, 25762324, 278}},
    {140674137587713,
     {25247688285458, -9577824881383},
     14173530215555,
     {29942017, -38798593, -26419694, 39552552, 31072057, 278}},
    {140571058372609,
     {-21257403971897, -46326391380817},
     23014787350700,
     {5331969, 21637412, 1456786, 24099976, -48519723, 279}},
};

static const double kwi_prime_product[KWI_PRODUCT_LIMBS] = {41637121,  -4296693, 38702468, -4240033,
                                                            -28116084, -1843871, 391511206};

// Adding this to a double below 2^51 rounds it to a whole number, left in the low bits of the sum.
#define KWI_ROUNDER 0x1.8p52

typedef struct kwi_modulus {
    double prime;
    double reciprocal;
} kwi_modulus;

static inline kwi_modulus kwi_modulus_of(size_t prime) {
    return (kwi_modulus){kwi_primes[prime].value, 1 / kwi_primes[prime].value};
}

// a b modulo the prime, without a fused multiply-add: the remainder is small, so the low 64 bits of
// each product are enough to find it.
static inline double kwi_mul_mod(double a, double b, kwi_modulus modulus) {
    const double rounded[2] = {a * b * modulus.reciprocal + KWI_ROUNDER, KWI_ROUNDER};
    uint64_t bits[2];
    memcpy(bits, rounded, sizeof bits);
    const uint64_t quotient = bits[0] - bits[1];
    const uint64_t product = (uint64_t)(int64_t)a * (uint64_t)(int64_t)b;
    return (double)(int64_t)(product - quotient * (uint64_t)(int64_t)modulus.prime);
}

// 1 / 2^exponent, for an exponent from 1 to 30.
static inline double kwi_inverse_power_of_two(uint32_t exponent, kwi_modulus modulus) {
    return (1 - modulus.prime) / (double)(UINT32_C(1) << exponent);
}

#endif
