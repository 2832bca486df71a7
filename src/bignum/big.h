// What a kw_big holds.
#ifndef KOWAZA_BIGNUM_BIG_H
#define KOWAZA_BIGNUM_BIG_H

#include "bignum/kernels.h"

#include <kowaza/big.h>

enum {
    KWI_BIG_MIN_LIMBS = 3, // enough for any int64_t
    KWI_BIG_MAX_LIMBS = KW_BIG_MAX_DIGITS / KWI_LIMB_DIGITS,
};

struct kw_big {
    kw_big_desc desc;
    const kwi_big_kernels *kernels;
    uint32_t *limbs; // `own`, or a block from the allocator
    size_t count;    // the top limb is not 0, so zero has none
    size_t capacity; // of such a block; 0 for `own`
    bool negative;   // never for zero
    uint32_t own[KWI_BIG_MIN_LIMBS];
};

static inline kwi_limbs kwi_big_limbs(const kw_big *big) {
    return (kwi_limbs){big->limbs, big->count};
}

// Room for a new value of `big`. NULL, with an error, when out of memory.
uint32_t *kwi_big_allocate(const kw_big *big, size_t count, kw_error *error);

// Makes such limbs, or those that it has, the value of `big`. New ones with too many digits are
// freed instead.
bool kwi_big_adopt(kw_big *big, uint32_t *limbs, size_t count, bool negative, kw_error *error);

// Both set the error and return false.
bool kwi_big_out_of_memory(kw_error *error);
bool kwi_big_too_long(kw_error *error);

#endif
