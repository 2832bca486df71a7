// Long multiplication. A column of 512 products stays below 2^63, so carries wait until the end.
#ifndef KOWAZA_BIGNUM_KERNELS_SCHOOLBOOK_H
#define KOWAZA_BIGNUM_KERNELS_SCHOOLBOOK_H

enum { SUMS = 4, COLUMNS = SUMS * LANES }; // columns that are summed together, in registers

// Sums the columns from `first` on. `a` has COLUMNS zeros on either side.
KWI_INLINE void sum_products(uint64_t columns[COLUMNS], size_t first, const uint64_t *a,
                             size_t a_count, kwi_limbs b) {
    wide sums[SUMS];
    for (size_t k = 0; k < SUMS; k++) {
        sums[k] = wide_zero();
    }
    const size_t end = kwi_min_size(b.count, first + COLUMNS);
    for (size_t i = first < a_count ? 0 : first - a_count + 1; i < end; i++) {
        const uint64_t *window = a + first - i;
        for (size_t k = 0; k < SUMS; k++) {
            sums[k] = wide_add_products(sums[k], window + k * LANES, b.at[i]);
        }
    }
    for (size_t k = 0; k < SUMS; k++) {
        wide_store(columns + k * LANES, sums[k]);
    }
}

static void schoolbook(uint32_t *out, kwi_limbs a, kwi_limbs b) {
    uint64_t padded[COLUMNS + KWI_SCHOOLBOOK_MAX + COLUMNS];
    uint64_t *widened = padded + COLUMNS;
    memset(padded, 0, COLUMNS * sizeof *padded);
    for (size_t i = 0; i < a.count; i++) {
        widened[i] = a.at[i];
    }
    memset(widened + a.count, 0, COLUMNS * sizeof *padded);

    const size_t count = a.count + b.count;
    uint64_t carry = 0;
    for (size_t first = 0; first < count; first += COLUMNS) {
        uint64_t columns[COLUMNS];
        sum_products(columns, first, widened, a.count, b);
        for (size_t i = 0; i < kwi_min_size(COLUMNS, count - first); i++) {
            carry += columns[i];
            out[first + i] = (uint32_t)(carry % KWI_LIMB_BASE);
            carry /= KWI_LIMB_BASE;
        }
    }
}

#endif
