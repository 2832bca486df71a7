// The transform down a strip of columns, truncated as van der Hoeven describes: it computes only
// the rows in use, so time does not jump at powers of two.
#include "bignum/field.h"

typedef struct strip_block {
    double *data;
    size_t height; // rows
    size_t number;
} strip_block;

static strip_block lower_half(strip_block block) {
    return (strip_block){block.data, block.height / 2, 2 * block.number};
}

static strip_block upper_half(strip_block block) {
    const size_t half = block.height / 2;
    return (strip_block){block.data + half * KWI_STRIP, half, 2 * block.number + 1};
}

// The rows from `first` up to `end`, in each half.
static kwi_halves halves_of(strip_block block, size_t first, size_t end) {
    return (kwi_halves){block.data + first * KWI_STRIP, upper_half(block).data + first * KWI_STRIP,
                        (end - first) * KWI_STRIP};
}

// Rows from `filled` on count as zero. Only the first `wanted` are computed.
static void forward(const kwi_prime_field *field, strip_block block, size_t filled, size_t wanted) {
    const double *roots = field->roots[KWI_FORWARD].blocks;
    if (filled == block.height && wanted == block.height) {
        field->kernels->forward(block.data, block.height * KWI_STRIP, roots, block.number,
                                field->modulus);
        return;
    }
    const size_t half = block.height / 2;
    const size_t filled_low = kwi_min_size(filled, half);
    const size_t filled_high = filled - filled_low;
    const bool wants_upper = wanted > half;
    field->kernels->step(wants_upper ? KWI_STEP_SPLIT : KWI_STEP_FOLD,
                         halves_of(block, 0, filled_high), roots[block.number], field->modulus);
    if (wants_upper) {
        const kwi_halves unpaired = halves_of(block, filled_high, filled_low);
        memcpy(unpaired.high, unpaired.low, unpaired.count * sizeof(double));
        forward(field, upper_half(block), filled_low, wanted - half);
    }
    forward(field, lower_half(block), filled_low, kwi_min_size(wanted, half));
}

// The first `known` rows hold transformed values, and become coefficients times the height. The
// other rows hold such coefficients already, but 2^folds times too large.
static void inverse(const kwi_prime_field *field, strip_block block, size_t known, uint32_t folds) {
    const kwi_big_kernels *kernels = field->kernels;
    const kwi_modulus modulus = field->modulus;
    const double *inverse_roots = field->roots[KWI_INVERSE].blocks;
    if (known == 0) {
        return;
    }
    if (known == block.height) {
        kernels->inverse(block.data, known * KWI_STRIP, inverse_roots, block.number, modulus);
        return;
    }
    const size_t half = block.height / 2;
    const double root = field->roots[KWI_FORWARD].blocks[block.number];
    const double scaled_root =
        folds == 0 ? root : kwi_mul_mod(root, kwi_inverse_power_of_two(folds, modulus), modulus);
    if (known < half) {
        kernels->step(KWI_STEP_FOLD, halves_of(block, known, half), root, modulus);
        inverse(field, lower_half(block), known, folds + 1);
        kernels->step(KWI_STEP_UNFOLD, halves_of(block, 0, known), scaled_root, modulus);
        return;
    }
    inverse(field, lower_half(block), half, 0);
    kernels->step(KWI_STEP_CROSS, halves_of(block, known - half, half), scaled_root, modulus);
    inverse(field, upper_half(block), known - half, 0);
    kernels->step(KWI_STEP_JOIN, halves_of(block, 0, known - half), inverse_roots[block.number],
                  modulus);
}

void kwi_strip_forward(const kwi_prime_field *field, double *strip, size_t filled_rows) {
    forward(field, (strip_block){strip, field->shape.height, 0}, filled_rows, field->shape.rows);
}

void kwi_strip_inverse(const kwi_prime_field *field, double *strip) {
    const kwi_matrix_shape shape = field->shape;
    memset(strip + shape.rows * KWI_STRIP, 0,
           (shape.height - shape.rows) * KWI_STRIP * sizeof *strip);
    inverse(field, (strip_block){strip, shape.height, 0}, shape.rows, 0);
}
