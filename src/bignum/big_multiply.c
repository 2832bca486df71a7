// Products and powers of big numbers.
#include "bignum/big.h"
#include "bignum/multiply.h"

#include "base/bits.h"

#include <math.h>

enum { PROGRESS_FROM = 1 << 17 }; // limbs in a product

// Fresh memory is a large part of the cost, so the product goes over the old value when that has
// about the right size, and nothing can fail halfway.
static bool can_overwrite(const kw_big *result, const kw_big *a, const kw_big *b) {
    const size_t count = a->count + b->count;
    return result != a && result != b && count <= result->capacity &&
           count >= result->capacity / 2 && count <= KWI_BIG_MAX_LIMBS &&
           kwi_multiply_fails_cleanly(result->kernels, a->count, b->count);
}

bool kw_big_multiply(kw_big *result, const kw_big *a, const kw_big *b, kw_error *error) {
    if (a->count == 0 || b->count == 0) {
        kw_big_set(result, 0);
        return true;
    }
    const size_t count = a->count + b->count;
    if (count > KWI_BIG_MAX_LIMBS && kw_big_digits(a) + kw_big_digits(b) - 1 > KW_BIG_MAX_DIGITS) {
        return kwi_big_too_long(error);
    }
    const bool in_place = can_overwrite(result, a, b);
    uint32_t *limbs = in_place ? result->limbs : kwi_big_allocate(result, count, error);
    if (!limbs) {
        return false;
    }
    const kw_big_desc *desc = &result->desc;
    const kwi_multiplier with = {
        .kernels = result->kernels,
        .allocator = desc->allocator,
        .workers = kwi_workers_for(desc->threads, count, KWI_LIMBS_PER_WORKER),
        .progress = {count >= PROGRESS_FROM ? desc->progress : NULL, desc->context, .span = 1},
    };
    const bool is_square = a == b || kwi_limbs_compare(kwi_big_limbs(a), kwi_big_limbs(b)) == 0;
    if (!kwi_multiply(&with, limbs, kwi_big_limbs(a), kwi_big_limbs(is_square ? a : b))) {
        kw_free(desc->allocator, in_place ? NULL : limbs);
        return kwi_big_out_of_memory(error);
    }
    if (with.progress.report) {
        with.progress.report(desc->context, 1);
    }
    return kwi_big_adopt(result, limbs, count, a->negative != b->negative, error);
}

bool kw_big_square(kw_big *result, const kw_big *a, kw_error *error) {
    return kw_big_multiply(result, a, a, error);
}

// Refuses at once what would fail only after minutes. The top two limbs never overestimate.
static bool power_is_too_long(const kw_big *base, uint64_t exponent) {
    if (base->count == 0) {
        return false;
    }
    const size_t top = base->count - 1;
    const double fraction = top > 0 ? (double)base->limbs[top - 1] / KWI_LIMB_BASE : 0;
    const double logarithm = log10(base->limbs[top] + fraction) + (double)top * KWI_LIMB_DIGITS;
    return logarithm * (double)exponent >= (double)KW_BIG_MAX_DIGITS + 1;
}

bool kw_big_power(kw_big *result, const kw_big *base, uint64_t exponent, kw_error *error) {
    if (power_is_too_long(base, exponent)) {
        return kwi_big_too_long(error);
    }
    kw_big power = {.desc = result->desc, .kernels = result->kernels};
    power.limbs = power.own;
    kw_big_set(&power, 1);
    bool ok = true;
    for (uint32_t bit = kwi_highest_bit(exponent | 1) + 1; ok && bit-- > 0;) {
        ok = kw_big_square(&power, &power, error) &&
             ((exponent >> bit & 1) == 0 || kw_big_multiply(&power, &power, base, error));
    }
    ok = ok && kw_big_copy(result, &power, error);
    kw_big_set(&power, 0);
    return ok;
}
