// Natural numbers as arrays of limbs: eight decimal digits each, lowest first.
#ifndef KOWAZA_BIGNUM_LIMBS_H
#define KOWAZA_BIGNUM_LIMBS_H

#include <kowaza/allocator.h>

enum { KWI_LIMB_BASE = 100000000, KWI_LIMB_DIGITS = 8 };

typedef struct kwi_limbs {
    const uint32_t *at;
    size_t count;
} kwi_limbs;

extern const uint32_t kwi_powers_of_ten[KWI_LIMB_DIGITS + 1];

static inline size_t kwi_min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t kwi_max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t kwi_divide_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit;
}

// At most `count` limbs, from `first` on.
static inline kwi_limbs kwi_limbs_part(kwi_limbs whole, size_t first, size_t count) {
    return (kwi_limbs){whole.at + first, kwi_min_size(count, whole.count - first)};
}

// Not cleared. NULL when out of memory.
static inline uint32_t *kwi_limbs_allocate(const kw_allocator *allocator, size_t count) {
    return KW_RESIZE(allocator, NULL, uint32_t, count);
}

// Without the zeros at the top.
kwi_limbs kwi_limbs_trim(kwi_limbs a);

// These two take trimmed numbers. Zero has no digits.
uint64_t kwi_limbs_digits(kwi_limbs a);
int32_t kwi_limbs_compare(kwi_limbs a, kwi_limbs b);

// Both write a.count limbs to `out`, which may be a.at, and return what is carried or borrowed
// beyond them. `b` must not be longer than `a`.
uint32_t kwi_limbs_add(uint32_t *out, kwi_limbs a, kwi_limbs b);
uint32_t kwi_limbs_subtract(uint32_t *out, kwi_limbs a, kwi_limbs b);

// Writes a.count limbs to `out`, which may be a.at, and returns the remainder.
uint32_t kwi_limbs_divide(uint32_t *out, kwi_limbs a, uint32_t divisor);

// Leaves the low eight digits of `value` in `limb`, and returns the rest, which may be negative.
static inline int32_t kwi_limb_settle(uint32_t *limb, int32_t value) {
    const int32_t carry = value / KWI_LIMB_BASE - (value % KWI_LIMB_BASE < 0);
    *limb = (uint32_t)(value - carry * KWI_LIMB_BASE);
    return carry;
}

#endif
