// Every kernel, for a file that has defined the vector operations. plain.c says what each one does.
#ifndef KOWAZA_BIGNUM_KERNELS_ALL_H
#define KOWAZA_BIGNUM_KERNELS_ALL_H

#include "bignum/kernels/recombine.h"
#include "bignum/kernels/rows.h"
#include "bignum/kernels/schoolbook.h"

#define KERNEL_FUNCTIONS                                                                           \
    .schoolbook = schoolbook, .to_residues = to_residues, .recombine = recombine, .scale = scale,  \
    .square = square, .step = step, .forward = forward_strip, .inverse = inverse_strip,            \
    .multiply_rows = multiply_rows, .scatter = scatter

#endif
