// Products of natural numbers.
#ifndef KOWAZA_BIGNUM_MULTIPLY_H
#define KOWAZA_BIGNUM_MULTIPLY_H

#include "bignum/kernels.h"
#include "bignum/parallel.h"

enum {
    KWI_LIMBS_PER_WORKER = 1 << 16, // of the product; with fewer, a thread is not worth starting
    KWI_MIN_SLICE = 1 << 14,        // limbs of a long factor that are worth setting up for
};

typedef struct kwi_multiplier {
    const kwi_big_kernels *kernels;
    const kw_allocator *allocator;
    size_t workers;
    kwi_job_progress progress;
} kwi_multiplier;

// Both write a.count + b.count limbs to `out`, which overlaps neither factor, and return false when
// out of memory. Neither factor is empty. The same array twice is a square, which is quicker.
bool kwi_multiply(const kwi_multiplier *with, uint32_t *out, kwi_limbs a, kwi_limbs b);
bool kwi_multiply_by_transform(const kwi_multiplier *with, uint32_t *out, kwi_limbs a, kwi_limbs b);

// Whether, for factors of these lengths, a failure leaves `out` as it was.
bool kwi_multiply_fails_cleanly(const kwi_big_kernels *kernels, size_t a_count, size_t b_count);

#endif
