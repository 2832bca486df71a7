// Tables of roots of unity, and the product of two rows.
#include "bignum/field.h"

#include "base/bits.h"

enum { GENERATORS = KWI_ROOT_ORDER_LOG2 - 1 }; // r(2^k) has order 2^(k + 2)

static size_t leaf_count(kwi_matrix_shape shape) {
    return shape.width / KWI_LEAF;
}

static size_t block_count(kwi_matrix_shape shape) {
    return kwi_max_size(leaf_count(shape), shape.height) / 2 + KWI_MAX_LANES;
}

static size_t factors_per_depth(kwi_matrix_shape shape) {
    return kwi_align_up(shape.rows, KWI_MAX_LANES);
}

// How many levels below its row the half of a leaf lies.
static size_t deepest(kwi_matrix_shape shape) {
    return kwi_highest_bit(leaf_count(shape)) + 1;
}

static size_t size_of_one_direction(kwi_matrix_shape shape) {
    return kwi_align_up(block_count(shape), KWI_MAX_LANES) + leaf_count(shape) +
           (deepest(shape) + 1) * factors_per_depth(shape);
}

size_t kwi_field_table_size(kwi_matrix_shape shape) {
    return KWI_DIRECTIONS * size_of_one_direction(shape);
}

size_t kwi_field_scratch_size(kwi_matrix_shape shape) {
    return KWI_DIRECTIONS * (leaf_count(shape) + KWI_MAX_LANES);
}

// out[n] is the product of generators[k] over the set bits of n.
static void fill_products(const kwi_prime_field *field, double *out, size_t count,
                          const double *generators) {
    out[0] = 1;
    size_t done = 1;
    for (; done < KWI_MAX_LANES; done *= 2, generators++) {
        for (size_t i = 0; i < done; i++) {
            out[done + i] = kwi_mul_mod(out[i], *generators, field->modulus);
        }
    }
    for (; done < count; done *= 2, generators++) {
        field->kernels->scale(out + done, out, kwi_min_size(done, count - done), *generators,
                              field->modulus);
    }
}

static kwi_root_tables make_tables(const kwi_prime_field *field,
                                   const double generators[GENERATORS], double *memory) {
    const kwi_matrix_shape shape = field->shape;
    const size_t blocks = kwi_align_up(block_count(shape), KWI_MAX_LANES);
    const kwi_root_tables tables = {memory, memory + blocks, memory + blocks + leaf_count(shape)};
    fill_products(field, tables.blocks, blocks, generators);
    fill_products(field, tables.leaves, leaf_count(shape), generators + 1);

    const size_t count = factors_per_depth(shape);
    double *factors = tables.row_factors + deepest(shape) * count;
    fill_products(field, factors, count, generators + deepest(shape));
    for (; factors > tables.row_factors; factors -= count) {
        field->kernels->square(factors - count, factors, count, field->modulus);
    }
    return tables;
}

void kwi_fields_init(kwi_prime_field fields[KWI_PRIME_COUNT], const kwi_big_kernels *kernels,
                     kwi_matrix_shape shape, double *tables) {
    double generators[KWI_PRIME_COUNT][KWI_DIRECTIONS][GENERATORS];
    for (size_t p = 0; p < KWI_PRIME_COUNT; p++) {
        fields[p] =
            (kwi_prime_field){.kernels = kernels, .modulus = kwi_modulus_of(p), .shape = shape};
        for (size_t direction = 0; direction < KWI_DIRECTIONS; direction++) {
            generators[p][direction][GENERATORS - 1] = kwi_primes[p].root[direction];
        }
    }
    // The eight chains of squares advance side by side, so that none waits for its last result.
    for (size_t k = GENERATORS - 1; k > 0; k--) {
        for (size_t p = 0; p < KWI_PRIME_COUNT; p++) {
            for (size_t direction = 0; direction < KWI_DIRECTIONS; direction++) {
                double *chain = generators[p][direction];
                chain[k - 1] = kwi_mul_mod(chain[k], chain[k], fields[p].modulus);
            }
        }
    }
    for (size_t p = 0; p < KWI_PRIME_COUNT; p++) {
        for (size_t direction = 0; direction < KWI_DIRECTIONS; direction++) {
            fields[p].roots[direction] = make_tables(&fields[p], generators[p][direction], tables);
            tables += size_of_one_direction(shape);
        }
    }
}

static kwi_row_roots make_row_roots(const kwi_prime_field *field, const kwi_root_tables *tables,
                                    size_t row, double *blocks) {
    const size_t spacing = factors_per_depth(field->shape);
    const double *factor = tables->row_factors + row;
    // A depth with less than a vector of blocks writes past its end, and the next overwrites that.
    for (size_t count = 1; count < leaf_count(field->shape); count *= 2, factor += spacing) {
        field->kernels->scale(blocks + count, tables->blocks, kwi_max_size(count, KWI_MAX_LANES),
                              *factor, field->modulus);
    }
    return (kwi_row_roots){.blocks = blocks,
                           .leaves = tables->leaves,
                           .leaf_factor = factor[spacing],
                           .quarter_turn = tables->blocks[1]};
}

void kwi_field_multiply_rows(const kwi_prime_field *field, size_t row, kwi_row_pair rows,
                             double *scratch) {
    kwi_row_roots roots[KWI_DIRECTIONS];
    for (size_t direction = 0; direction < KWI_DIRECTIONS; direction++) {
        roots[direction] = make_row_roots(field, &field->roots[direction], row, scratch);
        scratch += kwi_field_scratch_size(field->shape) / KWI_DIRECTIONS;
    }
    field->kernels->multiply_rows(rows, field->shape.width, roots, field->modulus);
}
