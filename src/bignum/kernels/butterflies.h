// The levels of the transform in which a whole vector shares one root of unity.
#ifndef KOWAZA_BIGNUM_KERNELS_BUTTERFLIES_H
#define KOWAZA_BIGNUM_KERNELS_BUTTERFLIES_H

#include "base/bits.h"
#include "bignum/kernels/modular.h"

// A block of this many residues stays in the first-level cache, and is done level by level.
enum { CACHED_BLOCK = 1024 };

// The roots of a block and of its two halves.
typedef struct root_trio {
    vec whole;
    vec low;
    vec high;
} root_trio;

KWI_INLINE root_trio trio_of(const double *roots, size_t block) {
    return (root_trio){vec_all(roots[block]), vec_all(roots[2 * block]),
                       vec_all(roots[2 * block + 1])};
}

KWI_INLINE void split(vec *low, vec *high, vec root, vec_modulus m) {
    const vec turned = mul_mod(*high, root, m);
    *high = vec_sub(*low, turned);
    *low = vec_add(*low, turned);
}

KWI_INLINE void join(vec *low, vec *high, vec root, vec_modulus m) {
    const vec difference = vec_sub(*low, *high);
    *low = vec_add(*low, *high);
    *high = mul_mod(difference, root, m);
}

// Two levels, on x[0], x[gap], x[2 gap] and x[3 gap].
KWI_INLINE void butterfly(kwi_direction direction, vec *x, size_t gap, root_trio roots,
                          vec_modulus m) {
    if (direction == KWI_FORWARD) {
        split(&x[0], &x[2 * gap], roots.whole, m);
        split(&x[gap], &x[3 * gap], roots.whole, m);
        split(&x[0], &x[gap], roots.low, m);
        split(&x[2 * gap], &x[3 * gap], roots.high, m);
    } else {
        join(&x[0], &x[gap], roots.low, m);
        join(&x[2 * gap], &x[3 * gap], roots.high, m);
        join(&x[0], &x[2 * gap], roots.whole, m);
        join(&x[gap], &x[3 * gap], roots.whole, m);
        x[0] = reduce(x[0], m);
    }
}

KWI_INLINE void step_each(kwi_step kind, kwi_halves halves, vec root, vec_modulus m) {
    for (size_t i = 0; i < halves.count; i += LANES) {
        vec low = vec_load(halves.low + i);
        vec high = vec_load(halves.high + i);
        if (kind == KWI_STEP_SPLIT || kind == KWI_STEP_FOLD) {
            split(&low, &high, root, m);
        } else if (kind == KWI_STEP_JOIN) {
            join(&low, &high, root, m);
            low = reduce(low, m);
        } else {
            high = vec_sub(low, mul_mod(high, root, m));
            low = reduce(vec_add(low, high), m);
        }
        vec_store(halves.low + i, low);
        if (kind != KWI_STEP_FOLD && kind != KWI_STEP_UNFOLD) {
            vec_store(halves.high + i, high);
        }
    }
}

// Each case gets a loop of its own, without branches.
static void step(kwi_step kind, kwi_halves halves, double root, kwi_modulus modulus) {
    const vec_modulus m = spread(modulus);
    switch (kind) {
    case KWI_STEP_SPLIT:
        step_each(KWI_STEP_SPLIT, halves, vec_all(root), m);
        break;
    case KWI_STEP_FOLD:
        step_each(KWI_STEP_FOLD, halves, vec_all(root), m);
        break;
    case KWI_STEP_JOIN:
        step_each(KWI_STEP_JOIN, halves, vec_all(root), m);
        break;
    case KWI_STEP_CROSS:
        step_each(KWI_STEP_CROSS, halves, vec_all(root), m);
        break;
    case KWI_STEP_UNFOLD:
        step_each(KWI_STEP_UNFOLD, halves, vec_all(root), m);
        break;
    }
}

// Neighbouring blocks of one size.
typedef struct block_run {
    double *data;
    size_t size;
    size_t first; // the number of the first
    size_t count;
} block_run;

KWI_INLINE void two_levels(kwi_direction direction, block_run run, const double *roots,
                           kwi_modulus modulus) {
    const vec_modulus m = spread(modulus);
    const size_t quarter = run.size / 4;
    for (size_t block = 0; block < run.count; block++) {
        const root_trio trio = trio_of(roots, run.first + block);
        double *at = run.data + block * run.size;
        for (const double *end = at + quarter; at < end; at += LANES) {
            vec x[4] = {vec_load(at), vec_load(at + quarter), vec_load(at + 2 * quarter),
                        vec_load(at + 3 * quarter)};
            butterfly(direction, x, 1, trio, m);
            vec_store(at, x[0]);
            vec_store(at + quarter, x[1]);
            vec_store(at + 2 * quarter, x[2]);
            vec_store(at + 3 * quarter, x[3]);
        }
    }
}

// Into how many parts a block is cut next: 2 when an odd number of levels is left, or else 4.
static size_t parts_of(size_t size, size_t final_size) {
    return (kwi_highest_bit(size) - kwi_highest_bit(final_size)) % 2 == 1 ? 2 : 4;
}

KWI_INLINE void one_pass(kwi_direction direction, double *data, size_t size, size_t parts,
                         const double *roots, size_t block, kwi_modulus modulus) {
    if (parts == 2) {
        step(direction == KWI_FORWARD ? KWI_STEP_SPLIT : KWI_STEP_JOIN,
             (kwi_halves){data, data + size / 2, size / 2}, roots[block], modulus);
    } else {
        two_levels(direction, (block_run){data, size, block, 1}, roots, modulus);
    }
}

static void forward_cached(double *data, size_t size, size_t final_size, const double *roots,
                           size_t block, kwi_modulus modulus) {
    size_t count = 1;
    if (parts_of(size, final_size) == 2) {
        one_pass(KWI_FORWARD, data, size, 2, roots, block, modulus);
        count = 2;
        size /= 2;
    }
    for (; size > final_size; size /= 4, count *= 4) {
        two_levels(KWI_FORWARD, (block_run){data, size, block * count, count}, roots, modulus);
    }
}

static void inverse_cached(double *data, size_t size, size_t final_size, const double *roots,
                           size_t block, kwi_modulus modulus) {
    size_t part = 4 * final_size;
    for (size_t count = size >> kwi_highest_bit(part); count > 0; part *= 4, count /= 4) {
        two_levels(KWI_INVERSE, (block_run){data, part, block * count, count}, roots, modulus);
    }
    if (parts_of(size, final_size) == 2) {
        one_pass(KWI_INVERSE, data, size, 2, roots, block, modulus);
    }
}

static void forward_strip(double *data, size_t size, const double *roots, size_t block,
                          kwi_modulus modulus) {
    const size_t parts = parts_of(size, KWI_STRIP);
    if (size <= CACHED_BLOCK) {
        forward_cached(data, size, KWI_STRIP, roots, block, modulus);
        return;
    }
    one_pass(KWI_FORWARD, data, size, parts, roots, block, modulus);
    for (size_t i = 0; i < parts; i++) {
        forward_strip(data + i * (size / parts), size / parts, roots, block * parts + i, modulus);
    }
}

static void inverse_strip(double *data, size_t size, const double *roots, size_t block,
                          kwi_modulus modulus) {
    const size_t parts = parts_of(size, KWI_STRIP);
    if (size <= CACHED_BLOCK) {
        inverse_cached(data, size, KWI_STRIP, roots, block, modulus);
        return;
    }
    for (size_t i = 0; i < parts; i++) {
        inverse_strip(data + i * (size / parts), size / parts, roots, block * parts + i, modulus);
    }
    one_pass(KWI_INVERSE, data, size, parts, roots, block, modulus);
}

#endif
