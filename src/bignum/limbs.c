#include "bignum/limbs.h"

#include <string.h>

const uint32_t kwi_powers_of_ten[KWI_LIMB_DIGITS + 1] = {
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000,
};

kwi_limbs kwi_limbs_trim(kwi_limbs a) {
    while (a.count > 0 && a.at[a.count - 1] == 0) {
        a.count--;
    }
    return a;
}

uint64_t kwi_limbs_digits(kwi_limbs a) {
    if (a.count == 0) {
        return 0;
    }
    size_t in_top = 1;
    while (a.at[a.count - 1] >= kwi_powers_of_ten[in_top]) {
        in_top++;
    }
    return (uint64_t)(a.count - 1) * KWI_LIMB_DIGITS + in_top;
}

int32_t kwi_limbs_compare(kwi_limbs a, kwi_limbs b) {
    if (a.count != b.count) {
        return a.count < b.count ? -1 : 1;
    }
    for (size_t i = a.count; i-- > 0;) {
        if (a.at[i] != b.at[i]) {
            return a.at[i] < b.at[i] ? -1 : 1;
        }
    }
    return 0;
}

static void copy_rest(uint32_t *out, kwi_limbs a, size_t first) {
    if (out != a.at) {
        memcpy(out + first, a.at + first, (a.count - first) * sizeof *out);
    }
}

static uint32_t subtract_limb(uint32_t *out, uint32_t a, uint32_t b, uint32_t borrow) {
    const uint32_t difference = a - b - borrow;
    const uint32_t is_negative = difference >> 31;
    *out = difference + (-is_negative & KWI_LIMB_BASE);
    return is_negative;
}

uint32_t kwi_limbs_add(uint32_t *out, kwi_limbs a, kwi_limbs b) {
    // As a subtraction of the complement, whose borrow is a sign bit, each limb waits less.
    uint32_t borrow = 1;
    size_t i = 0;
    for (; i < b.count; i++) {
        borrow = subtract_limb(&out[i], a.at[i], KWI_LIMB_BASE - 1 - b.at[i], borrow);
    }
    uint32_t carry = !borrow;
    for (; carry && i < a.count; i++) {
        carry = a.at[i] == KWI_LIMB_BASE - 1;
        out[i] = carry ? 0 : a.at[i] + 1;
    }
    copy_rest(out, a, i);
    return carry;
}

uint32_t kwi_limbs_subtract(uint32_t *out, kwi_limbs a, kwi_limbs b) {
    uint32_t borrow = 0;
    size_t i = 0;
    for (; i < b.count; i++) {
        borrow = subtract_limb(&out[i], a.at[i], b.at[i], borrow);
    }
    for (; borrow && i < a.count; i++) {
        borrow = a.at[i] == 0;
        out[i] = borrow ? KWI_LIMB_BASE - 1 : a.at[i] - 1;
    }
    copy_rest(out, a, i);
    return borrow;
}

uint32_t kwi_limbs_divide(uint32_t *out, kwi_limbs a, uint32_t divisor) {
    uint64_t remainder = 0;
    for (size_t i = a.count; i-- > 0;) {
        remainder = remainder * KWI_LIMB_BASE + a.at[i];
        out[i] = (uint32_t)(remainder / divisor);
        remainder %= divisor;
    }
    return (uint32_t)remainder;
}
