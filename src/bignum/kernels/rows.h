// The product of two rows. Each block is transformed, multiplied and brought back while it is still
// in the cache. The transform stops at pairs, whose product is cheaper than one more level.
#ifndef KOWAZA_BIGNUM_KERNELS_ROWS_H
#define KOWAZA_BIGNUM_KERNELS_ROWS_H

#include "bignum/kernels/butterflies.h"

typedef struct row_product {
    double *a;
    double *b;
    const kwi_row_roots *roots;
    kwi_modulus modulus;
} row_product;

KWI_INLINE root_trio trio_of_leaves(const kwi_row_roots *roots, size_t first_leaf, vec_modulus m) {
    const vec low = mul_mod(vec_load(roots->leaves + first_leaf), vec_all(roots->leaf_factor), m);
    return (root_trio){mul_mod(low, low, m), low, mul_mod(low, vec_all(roots->quarter_turn), m)};
}

// (a[0] + a[1] x) (b[0] + b[1] x), where x^2 is `root` or, if `negated`, minus that.
KWI_INLINE void multiply_pair(vec *a, const vec *b, vec root, bool negated, vec_modulus m) {
    const vec b0 = reduce(b[0], m);
    const vec b1 = reduce(b[1], m);
    const vec direct = mul_mod(a[0], b0, m);
    const vec wrapped = mul_mod(a[1], mul_mod(b1, root, m), m);
    a[1] = vec_add(mul_mod(a[0], b1, m), mul_mod(a[1], b0, m));
    a[0] = negated ? vec_sub(direct, wrapped) : vec_add(direct, wrapped);
}

KWI_INLINE void split_leaves(vec x[KWI_LEAF], const double *data, root_trio roots, vec_modulus m) {
    vec_load_leaves(x, data);
    butterfly(KWI_FORWARD, x, 2, roots, m);
    butterfly(KWI_FORWARD, x + 1, 2, roots, m);
}

static void multiply_leaves(const row_product *row, size_t start, size_t size) {
    const vec_modulus m = spread(row->modulus);
    for (size_t i = start; i < start + size; i += KWI_LEAF * LANES) {
        const root_trio roots = trio_of_leaves(&row->roots[KWI_FORWARD], i / KWI_LEAF, m);
        const root_trio inverses = trio_of_leaves(&row->roots[KWI_INVERSE], i / KWI_LEAF, m);
        vec a[KWI_LEAF];
        vec b[KWI_LEAF];
        split_leaves(b, row->b + i, roots, m);
        split_leaves(a, row->a + i, roots, m);
        multiply_pair(a, b, roots.low, false, m);
        multiply_pair(a + 2, b + 2, roots.low, true, m);
        multiply_pair(a + 4, b + 4, roots.high, false, m);
        multiply_pair(a + 6, b + 6, roots.high, true, m);
        butterfly(KWI_INVERSE, a, 2, inverses, m);
        butterfly(KWI_INVERSE, a + 1, 2, inverses, m);
        vec_store_leaves(row->a + i, a);
    }
}

static void multiply_cached(const row_product *row, size_t start, size_t size, size_t block) {
    const double *roots = row->roots[KWI_FORWARD].blocks;
    forward_cached(row->a + start, size, KWI_LEAF, roots, block, row->modulus);
    if (row->b != row->a) {
        forward_cached(row->b + start, size, KWI_LEAF, roots, block, row->modulus);
    }
    multiply_leaves(row, start, size);
    inverse_cached(row->a + start, size, KWI_LEAF, row->roots[KWI_INVERSE].blocks, block,
                   row->modulus);
}

static void multiply_block(const row_product *row, size_t start, size_t size, size_t block) {
    const size_t parts = parts_of(size, KWI_LEAF);
    if (parts == 4 && size <= CACHED_BLOCK) {
        multiply_cached(row, start, size, block);
        return;
    }
    const double *roots = row->roots[KWI_FORWARD].blocks;
    one_pass(KWI_FORWARD, row->a + start, size, parts, roots, block, row->modulus);
    if (row->b != row->a) {
        one_pass(KWI_FORWARD, row->b + start, size, parts, roots, block, row->modulus);
    }
    for (size_t i = 0; i < parts; i++) {
        multiply_block(row, start + i * (size / parts), size / parts, block * parts + i);
    }
    one_pass(KWI_INVERSE, row->a + start, size, parts, row->roots[KWI_INVERSE].blocks, block,
             row->modulus);
}

static void multiply_rows(double *a, double *b, size_t size,
                          const kwi_row_roots roots[KWI_DIRECTIONS], kwi_modulus modulus) {
    multiply_block(&(row_product){a, b, roots, modulus}, 0, size, 1);
}

#endif
