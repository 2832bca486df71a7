#include "bignum/digit_store.h"

#include "base/bits.h"
#include "bignum/digits.h"

bool kwi_digit_store_reserve(kwi_digit_store *store, uint64_t digits, kw_error *error) {
    const size_t needed = (size_t)(digits / KWI_LIMB_DIGITS) + 1;
    if (needed <= store->capacity) {
        return true;
    }
    const size_t capacity = kwi_max_size(needed, 2 * store->capacity);
    uint32_t *limbs = kwi_limbs_allocate(store->result->desc.allocator, capacity);
    if (!limbs) {
        return kwi_big_out_of_memory(error);
    }
    if (store->count > 0) {
        memcpy(limbs + capacity - store->count, store->limbs + store->capacity - store->count,
               store->count * sizeof *limbs);
    }
    kwi_digit_store_free(store);
    store->limbs = limbs;
    store->capacity = capacity;
    return true;
}

static void append_one(kwi_digit_store *store, char digit) {
    store->partial = store->partial * 10 + (uint32_t)(digit - '0');
    if (++store->digits % KWI_LIMB_DIGITS == 0) {
        store->limbs[store->capacity - ++store->count] = store->partial;
        store->partial = 0;
    }
}

bool kwi_digit_store_append(kwi_digit_store *store, const char *digits, size_t count,
                            kw_error *error) {
    const char *end = digits + count;
    while (store->digits == 0 && digits < end && *digits == '0') {
        digits++;
    }
    if (!kwi_digit_store_reserve(store, store->digits + (size_t)(end - digits), error)) {
        return false;
    }
    while (digits < end && store->digits % KWI_LIMB_DIGITS != 0) {
        append_one(store, *digits++);
    }
    const size_t whole = (size_t)(end - digits) / KWI_LIMB_DIGITS;
    if (whole > 0) {
        store->count += whole;
        store->digits += whole * KWI_LIMB_DIGITS;
        kwi_digits_pack(store->limbs + store->capacity - store->count, digits, whole);
    }
    for (digits += whole * KWI_LIMB_DIGITS; digits < end; digits++) {
        append_one(store, *digits);
    }
    return true;
}

// Moves the limbs to the start of their block, and up by the digits of the partial one.
static void align_limbs(const kwi_digit_store *store) {
    enum { LIMB_BITS = 27 };
    const size_t shift = store->digits % KWI_LIMB_DIGITS;
    const uint32_t factor = kwi_powers_of_ten[shift];
    const uint32_t divisor = kwi_powers_of_ten[KWI_LIMB_DIGITS - shift];
    // With this many bits, multiplying by the reciprocal divides any limb exactly.
    const uint32_t bits = LIMB_BITS + kwi_highest_bit(divisor) + 1;
    const uint64_t reciprocal = (UINT64_C(1) << bits) / divisor + 1;
    const uint32_t *from = store->limbs + store->capacity - store->count;
    uint32_t carry = store->partial;
    for (size_t i = 0; i < store->count; i++) {
        const uint32_t high = (uint32_t)(from[i] * reciprocal >> bits);
        store->limbs[i] = (from[i] - high * divisor) * factor + carry;
        carry = high;
    }
    store->limbs[store->count] = carry;
}

bool kwi_digit_store_finish(kwi_digit_store *store, bool negative, kw_error *error) {
    if (!kwi_digit_store_reserve(store, store->digits, error)) {
        return false;
    }
    align_limbs(store);
    uint32_t *limbs = store->limbs;
    store->limbs = NULL;
    if (store->capacity > store->count + 1) {
        uint32_t *shrunk =
            KW_RESIZE(store->result->desc.allocator, limbs, uint32_t, store->count + 1);
        limbs = shrunk ? shrunk : limbs;
    }
    return kwi_big_adopt(store->result, limbs, store->count + 1, negative, error);
}

void kwi_digit_store_free(kwi_digit_store *store) {
    kw_free(store->result->desc.allocator, store->limbs);
    store->limbs = NULL;
}
