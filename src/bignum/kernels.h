// The inner loops of big numbers. They are written once, in kernels/, over a vector type that each
// processor's file defines. Residues may differ between kernel sets; limbs never do.
//
// The transform splits a block that holds a polynomial modulo x^2m - r^2 into two halves, modulo
// x^m - r and x^m + r. Block n uses roots[n], and its halves are the blocks 2n and 2n + 1.
#ifndef KOWAZA_BIGNUM_KERNELS_H
#define KOWAZA_BIGNUM_KERNELS_H

#include "bignum/limbs.h"
#include "bignum/primes.h"

enum {
    KWI_MAX_LANES = 8, // counts of residues are multiples of this
    KWI_LEAF = 8,      // the blocks that are finished with one in each lane
    KWI_STRIP = 64,    // columns that go through the column transform together
    KWI_STRIP_LIMBS = KWI_STRIP * KWI_COEFFICIENT_LIMBS,
    KWI_TAIL_LIMBS = KWI_PRODUCT_LIMBS - KWI_COEFFICIENT_LIMBS,
    KWI_SCHOOLBOOK_MAX = 512, // limbs in either factor
};

// What the recombination of some coefficients adds to the limbs after their own. Limbs are signed.
typedef struct kwi_tail {
    int32_t limbs[KWI_TAIL_LIMBS];
} kwi_tail;

// The roots of unity that one row needs, in one direction.
typedef struct kwi_row_roots {
    const double *blocks; // the row is block 1
    const double *leaves; // times `leaf_factor`: the root of the lower half of each leaf
    double leaf_factor;
    double quarter_turn; // takes that to the root of the upper half
} kwi_row_roots;

typedef struct kwi_row_pair {
    double *a;
    double *b;    // may be `a`
    size_t ahead; // how far on the next pair lies, to be fetched meanwhile; may be 0
} kwi_row_pair;

// Two runs of residues that are combined in place, element by element.
typedef struct kwi_halves {
    double *low;
    double *high;
    size_t count;
} kwi_halves;

typedef enum kwi_step {
    KWI_STEP_SPLIT,  // low + r high, low - r high
    KWI_STEP_FOLD,   // low + r high, high
    KWI_STEP_JOIN,   // low + high, r (low - high)
    KWI_STEP_CROSS,  // 2 low - r high, low - r high
    KWI_STEP_UNFOLD, // 2 low - r high, high
} kwi_step;

typedef struct kwi_big_kernels {
    // Measured thresholds, in limbs.
    size_t karatsuba_from;       // the shorter factor
    size_t transform_from;       // the mean of the two factors...
    size_t transform_short_from; // ...provided that the shorter has this many

    // Writes a.count + b.count limbs.
    void (*schoolbook)(uint32_t *out, kwi_limbs a, kwi_limbs b);

    // Turns KWI_STRIP_LIMBS limbs into KWI_STRIP residues.
    void (*to_residues)(double *out, const uint32_t *limbs, kwi_modulus modulus);

    // The reverse, from residues that lie `spacing` apart for each prime, and that `scales` takes
    // to the coefficient over the cofactor. It adds in `tail`, and then replaces it.
    void (*recombine)(uint32_t *out, const double *residues, size_t spacing,
                      const double scales[KWI_PRIME_COUNT], kwi_tail *tail);

    void (*scale)(double *out, const double *in, size_t count, double factor, kwi_modulus modulus);
    void (*square)(double *out, const double *in, size_t count, kwi_modulus modulus);
    void (*step)(kwi_step step, kwi_halves halves, double root, kwi_modulus modulus);

    // Between one block of `size` residues and its blocks of KWI_STRIP. Each inverse level doubles.
    void (*forward)(double *data, size_t size, const double *roots, size_t block,
                    kwi_modulus modulus);
    void (*inverse)(double *data, size_t size, const double *roots, size_t block,
                    kwi_modulus modulus);

    // Replaces `a` with a b size / 2, and spoils `b`.
    void (*multiply_rows)(kwi_row_pair rows, size_t size, const kwi_row_roots roots[KWI_DIRECTIONS],
                          kwi_modulus modulus);

    // Copies the rows of a strip to rows that lie `stride` apart and are aligned to cache lines.
    void (*scatter)(double *out, size_t stride, const double *strip, size_t rows,
                    bool bypass_cache);
} kwi_big_kernels;

extern const kwi_big_kernels kwi_big_kernels_plain;
extern const kwi_big_kernels kwi_big_kernels_avx2;
extern const kwi_big_kernels kwi_big_kernels_avx512;
extern const kwi_big_kernels kwi_big_kernels_neon;

// The best for this processor that KOWAZA_SIMD allows.
KW_API const kwi_big_kernels *kwi_big_kernels_choose(void);

#endif
