// Arithmetic modulo one prime, for a matrix of a given shape: its roots of unity, the transform of
// a strip of columns, and the product of two rows.
#ifndef KOWAZA_BIGNUM_FIELD_H
#define KOWAZA_BIGNUM_FIELD_H

#include "bignum/kernels.h"

typedef struct kwi_matrix_shape {
    size_t width;  // a power of two
    size_t height; // a power of two
    size_t rows;   // those in use: more than half the height
} kwi_matrix_shape;

// Write r(n) for the root of block n. It is the product of r(2^k) over the set bits of n, so short
// tables are enough to make any of them with one multiplication.
typedef struct kwi_root_tables {
    double *blocks;      // r(n)
    double *leaves;      // r(2 n)
    double *row_factors; // r(row 2^depth), for each depth and then each row
} kwi_root_tables;

typedef struct kwi_prime_field {
    const kwi_big_kernels *kernels;
    kwi_modulus modulus;
    kwi_matrix_shape shape;
    kwi_root_tables roots[KWI_DIRECTIONS];
} kwi_prime_field;

// How many doubles the tables of one field take, and the scratch space of one product of rows.
size_t kwi_field_table_size(kwi_matrix_shape shape);
size_t kwi_field_scratch_size(kwi_matrix_shape shape);

// Sets up the field of each prime, with their tables one after another in `tables`.
void kwi_fields_init(kwi_prime_field fields[KWI_PRIME_COUNT], const kwi_big_kernels *kernels,
                     kwi_matrix_shape shape, double *tables);

// Replaces `a` with a b width / 2, and spoils `b`.
void kwi_field_multiply_rows(const kwi_prime_field *field, size_t row, kwi_row_pair rows,
                             double *scratch);

// A strip has room for `height` rows of KWI_STRIP residues. The forward transform reads
// `filled_rows` of them and gives the rows in use. The inverse multiplies by the height.
void kwi_strip_forward(const kwi_prime_field *field, double *strip, size_t filled_rows);
void kwi_strip_inverse(const kwi_prime_field *field, double *strip);

#endif
