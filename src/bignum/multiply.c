// Chooses how to multiply, and holds the two methods that only cut up their factors.
#include "bignum/multiply.h"

enum {
    // A long factor is cut into slices this many times the length of the short one, so that each
    // transform is short.
    SLICE_RATIO = 8,
    SLICES_PER_WORKER = 4, // with fewer, the threads share each slice instead
};

static void add_into(uint32_t *sum, size_t count, kwi_limbs addend) {
    kwi_limbs_add(sum, (kwi_limbs){sum, count}, addend);
}

// Writes low.count + 1 limbs.
static kwi_limbs sum_of_halves(uint32_t *out, kwi_limbs low, kwi_limbs high) {
    out[low.count] = kwi_limbs_add(out, low, high);
    return (kwi_limbs){out, low.count + 1};
}

// Three products of half the length. `b` is longer than half of `a`, rounded up.
static bool karatsuba(const kwi_multiplier *with, uint32_t *out, kwi_limbs a, kwi_limbs b) {
    const size_t half = kwi_divide_up(a.count, 2);
    const size_t count = a.count + b.count;
    uint32_t *middle = kwi_limbs_allocate(with->allocator, 4 * (half + 1));
    if (!middle) {
        return false;
    }
    const kwi_limbs a_low = kwi_limbs_part(a, 0, half);
    const kwi_limbs a_high = kwi_limbs_part(a, half, half);
    const kwi_limbs b_low = kwi_limbs_part(b, 0, half);
    const kwi_limbs b_high = kwi_limbs_part(b, half, half);
    const kwi_limbs a_sum = sum_of_halves(middle + 2 * (half + 1), a_low, a_high);
    const kwi_limbs b_sum = sum_of_halves(middle + 3 * (half + 1), b_low, b_high);
    const bool ok = kwi_multiply(with, out, a_low, b_low) &&
                    kwi_multiply(with, out + 2 * half, a_high, b_high) &&
                    kwi_multiply(with, middle, a_sum, b_sum);
    if (ok) {
        const kwi_limbs cross = {middle, 2 * (half + 1)};
        kwi_limbs_subtract(middle, cross, (kwi_limbs){out, 2 * half});
        kwi_limbs_subtract(middle, cross, (kwi_limbs){out + 2 * half, count - 2 * half});
        add_into(out + half, count - half, kwi_limbs_trim(cross));
    }
    kw_free(with->allocator, middle);
    return ok;
}

typedef struct sliced_product {
    kwi_multiplier with; // for each slice
    uint32_t *out;
    kwi_limbs a;
    kwi_limbs b;
    size_t slice;
    uint32_t *products;  // a slice's product, for each worker
    uint32_t *overhangs; // for each slice, the top b.count limbs, which overlap the next slice
} sliced_product;

static bool multiply_slice(void *context, size_t index, size_t worker) {
    const sliced_product *job = context;
    const kwi_limbs slice = kwi_limbs_part(job->a, index * job->slice, job->slice);
    uint32_t *product = job->products + worker * (job->slice + job->b.count);
    if (!kwi_multiply(&job->with, product, slice, job->b)) {
        return false;
    }
    memcpy(job->out + index * job->slice, product, slice.count * sizeof *product);
    memcpy(job->overhangs + index * job->b.count, product + slice.count,
           job->b.count * sizeof *product);
    return true;
}

static bool multiply_in_slices(const kwi_multiplier *with, uint32_t *out, kwi_limbs a, kwi_limbs b,
                               size_t longest_slice) {
    const size_t count = kwi_divide_up(a.count, longest_slice);
    const size_t workers = count >= SLICES_PER_WORKER * with->workers ? with->workers : 1;
    sliced_product job = {
        .with = {with->kernels, with->allocator, .workers = with->workers / workers},
        .out = out,
        .a = a,
        .b = b,
        .slice = kwi_divide_up(a.count, count),
    };
    job.overhangs =
        kwi_limbs_allocate(with->allocator, count * b.count + workers * (job.slice + b.count));
    if (!job.overhangs) {
        return false;
    }
    job.products = job.overhangs + count * b.count;
    const bool ok = kwi_parallel_run(
        &(kwi_parallel_work){multiply_slice, &job, count, workers, with->progress});
    memset(out + a.count, 0, b.count * sizeof *out);
    for (size_t i = 0; ok && i < count; i++) {
        const size_t start = kwi_min_size((i + 1) * job.slice, a.count);
        add_into(out + start, a.count + b.count - start,
                 (kwi_limbs){job.overhangs + i * b.count, b.count});
    }
    kw_free(with->allocator, job.overhangs);
    return ok;
}

typedef enum method { SCHOOLBOOK, KARATSUBA, TRANSFORM, SLICES } method;

typedef struct plan {
    method method;
    size_t slice; // limbs
} plan;

static plan plan_for(const kwi_big_kernels *kernels, size_t longer, size_t shorter) {
    const size_t slice = kwi_max_size(SLICE_RATIO * shorter, KWI_MIN_SLICE);
    if (longer > 2 * slice) {
        return (plan){SLICES, slice};
    }
    if (shorter >= kernels->transform_short_from &&
        longer + shorter >= 2 * kernels->transform_from) {
        return (plan){.method = TRANSFORM};
    }
    if (shorter >= kernels->karatsuba_from) {
        return (plan){shorter > kwi_divide_up(longer, 2) ? KARATSUBA : SLICES, shorter};
    }
    return (plan){longer > KWI_SCHOOLBOOK_MAX ? SLICES : SCHOOLBOOK, KWI_SCHOOLBOOK_MAX};
}

bool kwi_multiply_fails_cleanly(const kwi_big_kernels *kernels, size_t a_count, size_t b_count) {
    const method chosen =
        plan_for(kernels, kwi_max_size(a_count, b_count), kwi_min_size(a_count, b_count)).method;
    return chosen == SCHOOLBOOK || chosen == TRANSFORM;
}

bool kwi_multiply(const kwi_multiplier *with, uint32_t *out, kwi_limbs a, kwi_limbs b) {
    if (a.count < b.count) {
        return kwi_multiply(with, out, b, a);
    }
    const plan chosen = plan_for(with->kernels, a.count, b.count);
    switch (chosen.method) {
    case SLICES:
        return multiply_in_slices(with, out, a, b, chosen.slice);
    case TRANSFORM:
        return kwi_multiply_by_transform(with, out, a, b);
    case KARATSUBA:
        return karatsuba(with, out, a, b);
    default:
        with->kernels->schoolbook(out, a, b);
        return true;
    }
}
