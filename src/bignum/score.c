// Saturating arithmetic on scores.
#include "bignum/score.h"

// Room for the product of two scores.
typedef struct wide_score {
    uint32_t groups[2 * KW_SCORE_GROUPS];
} wide_score;

static wide_score multiply_exactly(const kw_score *a, const kw_score *b) {
    wide_score product = {{0}};
    for (size_t i = 0; i < KW_SCORE_GROUPS; i++) {
        const uint64_t factor = kwi_score_group(b, i);
        if (factor == 0) {
            continue;
        }
        uint64_t carry = 0;
        for (size_t j = 0; j < KW_SCORE_GROUPS; j++) {
            carry += product.groups[i + j] + factor * kwi_score_group(a, j);
            product.groups[i + j] = (uint32_t)(carry % KWI_SCORE_BASE);
            carry /= KWI_SCORE_BASE;
        }
        product.groups[i + KW_SCORE_GROUPS] = (uint32_t)carry;
    }
    return product;
}

static kw_score saturate(const wide_score *wide) {
    kw_score score;
    for (size_t i = 0; i < KW_SCORE_GROUPS; i++) {
        if (wide->groups[KW_SCORE_GROUPS + i] != 0) {
            return kw_score_max();
        }
        score.groups[i] = wide->groups[i];
    }
    return score;
}

kw_score kw_score_from(uint64_t value) {
    kw_score score = {{0}};
    for (size_t i = 0; value != 0; i++) {
        score.groups[i] = (uint32_t)(value % KWI_SCORE_BASE);
        value /= KWI_SCORE_BASE;
    }
    return score;
}

kw_score kw_score_max(void) {
    kw_score score;
    for (size_t i = 0; i < KW_SCORE_GROUPS; i++) {
        score.groups[i] = KWI_SCORE_BASE - 1;
    }
    return score;
}

uint64_t kw_score_to_u64(kw_score score) {
    uint64_t value = 0;
    for (size_t i = KW_SCORE_GROUPS; i-- > 0;) {
        const uint32_t group = kwi_score_group(&score, i);
        if (value > (UINT64_MAX - group) / KWI_SCORE_BASE) {
            return UINT64_MAX;
        }
        value = value * KWI_SCORE_BASE + group;
    }
    return value;
}

int32_t kw_score_compare(kw_score a, kw_score b) {
    for (size_t i = KW_SCORE_GROUPS; i-- > 0;) {
        const uint32_t left = kwi_score_group(&a, i);
        const uint32_t right = kwi_score_group(&b, i);
        if (left != right) {
            return left < right ? -1 : 1;
        }
    }
    return 0;
}

kw_score kw_score_add(kw_score a, kw_score b) {
    kw_score sum;
    uint32_t carry = 0;
    for (size_t i = 0; i < KW_SCORE_GROUPS; i++) {
        const uint32_t total = kwi_score_group(&a, i) + kwi_score_group(&b, i) + carry;
        carry = total >= KWI_SCORE_BASE;
        sum.groups[i] = total - carry * KWI_SCORE_BASE;
    }
    return carry ? kw_score_max() : sum;
}

kw_score kw_score_subtract(kw_score a, kw_score b) {
    kw_score difference;
    uint32_t borrow = 0;
    for (size_t i = 0; i < KW_SCORE_GROUPS; i++) {
        const uint32_t held = kwi_score_group(&a, i);
        const uint32_t taken = kwi_score_group(&b, i) + borrow;
        borrow = held < taken;
        difference.groups[i] = held + borrow * KWI_SCORE_BASE - taken;
    }
    return borrow ? kw_score_from(0) : difference;
}

kw_score kw_score_multiply(kw_score a, kw_score b) {
    const wide_score product = multiply_exactly(&a, &b);
    return saturate(&product);
}

kw_score kw_score_times(kw_score score, uint64_t factor) {
    return kw_score_multiply(score, kw_score_from(factor));
}

kw_score kw_score_scale(kw_score score, uint32_t numerator, uint32_t denominator) {
    KW_ASSERT(denominator != 0, "kw_score_scale: the denominator is 0");
    const kw_score factor = kw_score_from(numerator);
    wide_score product = multiply_exactly(&score, &factor);
    uint64_t remainder = 0;
    for (size_t i = KW_COUNT(product.groups); i-- > 0;) {
        remainder = remainder * KWI_SCORE_BASE + product.groups[i];
        product.groups[i] = (uint32_t)(remainder / denominator);
        remainder %= denominator;
    }
    return saturate(&product);
}
