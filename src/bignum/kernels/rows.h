// The product of two rows. Each block is transformed, multiplied and brought back while it is still
// in the cache. The transform stops at pairs, whose product is cheaper than one more level.
#ifndef KOWAZA_BIGNUM_KERNELS_ROWS_H
#define KOWAZA_BIGNUM_KERNELS_ROWS_H

#include "bignum/kernels/butterflies.h"

typedef struct row_product {
    double *a;
    double *b;
    size_t ahead;
    const kwi_row_roots *roots;
    kwi_modulus modulus;
} row_product;

KWI_INLINE root_trio trio_of_leaves(const kwi_row_roots *roots, size_t first_leaf, vec_modulus m) {
    const vec low = mul_mod(vec_load(roots->leaves + first_leaf), vec_all(roots->leaf_factor), m);
    return (root_trio){mul_mod(low, low, m), low, mul_mod(low, vec_all(roots->quarter_turn), m)};
}

// (a[0] + a[1] x) (b[0] + b[1] x), where x^2 is `root` or, if `negated`, minus that.
KWI_INLINE void multiply_pair(double *a, const double *b, vec root, bool negated, vec_modulus m) {
    const vec a0 = vec_load(a);
    const vec a1 = vec_load(a + LANES);
    const vec b0 = reduce(vec_load(b), m);
    const vec b1 = reduce(vec_load(b + LANES), m);
    const vec direct = mul_mod(a0, b0, m);
    const vec wrapped = mul_mod(mul_mod(a1, root, m), b1, m);
    vec_store(a, negated ? vec_sub(direct, wrapped) : vec_add(direct, wrapped));
    vec_store(a + LANES, vec_add(mul_mod(a0, b1, m), mul_mod(a1, b0, m)));
}

// A tile is as many leaves as there are lanes. It stays transposed from its split to its join.
enum { MAX_TILES = CACHED_BLOCK / (KWI_LEAF * LANES) };

KWI_INLINE void prefetch_tile(const double *tile) {
    for (size_t i = 0; i < KWI_LEAF * LANES; i += KWI_CACHE_LINE / sizeof *tile) {
        KWI_PREFETCH(tile + i);
    }
}

KWI_INLINE void split_leaves(double *data, size_t ahead, size_t tiles, const root_trio *roots,
                             vec_modulus m) {
    for (size_t tile = 0; tile < tiles; tile++, data += KWI_LEAF * LANES) {
        vec x[KWI_LEAF];
        prefetch_tile(data + ahead);
        vec_load_leaves(x, data);
        butterfly(KWI_FORWARD, x, 2, roots[tile], m);
        butterfly(KWI_FORWARD, x + 1, 2, roots[tile], m);
        for (size_t j = 0; j < KWI_LEAF; j++) {
            vec_store(data + j * LANES, x[j]);
        }
    }
}

KWI_INLINE void join_leaves(double *data, size_t tiles, const root_trio *roots, vec_modulus m) {
    for (size_t tile = 0; tile < tiles; tile++, data += KWI_LEAF * LANES) {
        vec x[KWI_LEAF];
        for (size_t j = 0; j < KWI_LEAF; j++) {
            x[j] = vec_load(data + j * LANES);
        }
        butterfly(KWI_INVERSE, x, 2, roots[tile], m);
        butterfly(KWI_INVERSE, x + 1, 2, roots[tile], m);
        vec_store_leaves(data, x);
    }
}

static void multiply_leaves(const row_product *row, size_t start, size_t size) {
    const vec_modulus m = spread(row->modulus);
    const size_t tiles = size / (KWI_LEAF * LANES);
    root_trio roots[KWI_DIRECTIONS][MAX_TILES];
    for (size_t direction = 0; direction < KWI_DIRECTIONS; direction++) {
        for (size_t tile = 0; tile < tiles; tile++) {
            roots[direction][tile] =
                trio_of_leaves(&row->roots[direction], start / KWI_LEAF + tile * LANES, m);
        }
    }
    double *a = row->a + start;
    double *b = row->b + start;
    split_leaves(a, row->ahead, tiles, roots[KWI_FORWARD], m);
    if (b != a) {
        split_leaves(b, row->ahead, tiles, roots[KWI_FORWARD], m);
    }
    for (size_t tile = 0; tile < tiles; tile++) {
        const root_trio *trio = &roots[KWI_FORWARD][tile];
        const size_t at = tile * KWI_LEAF * LANES;
        multiply_pair(a + at, b + at, trio->low, false, m);
        multiply_pair(a + at + 2 * LANES, b + at + 2 * LANES, trio->low, true, m);
        multiply_pair(a + at + 4 * LANES, b + at + 4 * LANES, trio->high, false, m);
        multiply_pair(a + at + 6 * LANES, b + at + 6 * LANES, trio->high, true, m);
    }
    join_leaves(a, tiles, roots[KWI_INVERSE], m);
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
    if (size <= CACHED_BLOCK) {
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

static void multiply_rows(kwi_row_pair rows, size_t size, const kwi_row_roots roots[KWI_DIRECTIONS],
                          kwi_modulus modulus) {
    multiply_block(&(row_product){rows.a, rows.b, rows.ahead, roots, modulus}, 0, size, 1);
}

#endif
