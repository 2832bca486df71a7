// The life of a big number, and its arithmetic in linear time.
#include "bignum/big.h"

#include "bignum/pages.h"
#include "bignum/parallel.h"

enum { LIMBS_PER_WORKER = 1 << 21 }; // to prepare their pages

bool kwi_big_out_of_memory(kw_error *error) {
    return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

bool kwi_big_too_long(kw_error *error) {
    return kw_error_set(error, KW_ERROR_LIMIT, "the result would pass the limit of %llu digits",
                        (unsigned long long)KW_BIG_MAX_DIGITS);
}

kw_big *kw_big_create(const kw_big_desc *desc, kw_error *error) {
    static const kw_big_desc defaults = {0};
    desc = desc ? desc : &defaults;
    KW_ASSERT(desc->threads >= 0, "kw_big_create: threads is negative");
    kw_big *big = KW_NEW(desc->allocator, kw_big, 1);
    if (!big) {
        kwi_big_out_of_memory(error);
        return NULL;
    }
    big->desc = *desc;
    big->kernels = kwi_big_kernels_choose();
    big->limbs = big->own;
    return big;
}

static void replace_limbs(kw_big *big, uint32_t *limbs, size_t count, bool negative) {
    if (limbs != big->limbs) {
        kw_free(big->desc.allocator, big->limbs == big->own ? NULL : big->limbs);
        big->limbs = limbs;
        big->capacity = limbs == big->own ? 0 : count;
    }
    big->count = kwi_limbs_trim((kwi_limbs){limbs, count}).count;
    big->negative = negative && big->count > 0;
}

void kw_big_destroy(kw_big *big) {
    if (big) {
        kw_big_set(big, 0);
        kw_free(big->desc.allocator, big);
    }
}

uint32_t *kwi_big_allocate(const kw_big *big, size_t count, kw_error *error) {
    uint32_t *limbs = kwi_limbs_allocate(big->desc.allocator, count);
    if (!limbs) {
        kwi_big_out_of_memory(error);
        return NULL;
    }
    kwi_pages_prepare(limbs, count * sizeof *limbs,
                      kwi_workers_for(big->desc.threads, count, LIMBS_PER_WORKER));
    return limbs;
}

bool kwi_big_adopt(kw_big *big, uint32_t *limbs, size_t count, bool negative, kw_error *error) {
    if (count > KWI_BIG_MAX_LIMBS &&
        kwi_limbs_trim((kwi_limbs){limbs, count}).count > KWI_BIG_MAX_LIMBS) {
        kw_free(big->desc.allocator, limbs);
        return kwi_big_too_long(error);
    }
    replace_limbs(big, limbs, count, negative);
    return true;
}

void kw_big_set(kw_big *result, int64_t value) {
    size_t count = 0;
    for (uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value; rest != 0;
         rest /= KWI_LIMB_BASE) {
        result->own[count++] = (uint32_t)(rest % KWI_LIMB_BASE);
    }
    replace_limbs(result, result->own, count, value < 0);
}

bool kw_big_copy(kw_big *result, const kw_big *a, kw_error *error) {
    uint32_t *limbs = kwi_big_allocate(result, a->count, error);
    if (!limbs) {
        return false;
    }
    memcpy(limbs, a->limbs, a->count * sizeof *limbs);
    return kwi_big_adopt(result, limbs, a->count, a->negative, error);
}

bool kw_big_to_i64(const kw_big *big, int64_t *value) {
    const uint64_t limit = (uint64_t)INT64_MAX + big->negative;
    uint64_t size = 0;
    for (size_t i = big->count; i-- > 0;) {
        if (size > (limit - big->limbs[i]) / KWI_LIMB_BASE) {
            return false;
        }
        size = size * KWI_LIMB_BASE + big->limbs[i];
    }
    *value = big->negative ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    return true;
}

int32_t kw_big_sign(const kw_big *big) {
    return big->negative ? -1 : big->count > 0;
}

uint64_t kw_big_digits(const kw_big *big) {
    return big->count > 0 ? kwi_limbs_digits(kwi_big_limbs(big)) : 1;
}

int32_t kw_big_compare(const kw_big *a, const kw_big *b) {
    if (a->negative != b->negative) {
        return a->negative ? -1 : 1;
    }
    const int32_t order = kwi_limbs_compare(kwi_big_limbs(a), kwi_big_limbs(b));
    return a->negative ? -order : order;
}

// a + b, with `b_negative` in place of the sign of `b`.
static bool add_signed(kw_big *result, const kw_big *a, const kw_big *b, bool b_negative,
                       kw_error *error) {
    const bool a_is_larger = kwi_limbs_compare(kwi_big_limbs(a), kwi_big_limbs(b)) >= 0;
    const kwi_limbs larger = kwi_big_limbs(a_is_larger ? a : b);
    const kwi_limbs smaller = kwi_big_limbs(a_is_larger ? b : a);
    uint32_t *limbs = kwi_big_allocate(result, larger.count + 1, error);
    if (!limbs) {
        return false;
    }
    limbs[larger.count] = a->negative == b_negative ? kwi_limbs_add(limbs, larger, smaller)
                                                    : kwi_limbs_subtract(limbs, larger, smaller);
    return kwi_big_adopt(result, limbs, larger.count + 1, a_is_larger ? a->negative : b_negative,
                         error);
}

bool kw_big_add(kw_big *result, const kw_big *a, const kw_big *b, kw_error *error) {
    return add_signed(result, a, b, b->negative, error);
}

bool kw_big_subtract(kw_big *result, const kw_big *a, const kw_big *b, kw_error *error) {
    return add_signed(result, a, b, !b->negative, error);
}

bool kw_big_divide(kw_big *result, const kw_big *a, uint32_t divisor, int64_t *remainder,
                   kw_error *error) {
    if (divisor == 0) {
        return kw_error_set(error, KW_ERROR_INVALID, "division by zero");
    }
    uint32_t *limbs = kwi_big_allocate(result, a->count, error);
    if (!limbs) {
        return false;
    }
    const int64_t left_over = kwi_limbs_divide(limbs, kwi_big_limbs(a), divisor);
    if (remainder) {
        *remainder = a->negative ? -left_over : left_over;
    }
    return kwi_big_adopt(result, limbs, a->count, a->negative, error);
}
