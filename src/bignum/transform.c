// Multiplication by a number-theoretic transform modulo four primes; primes.h shows it to be exact.
//
// The coefficients fill a matrix row by row, and memory is crossed only three times:
//   1. Strips of columns are read from the limbs, transformed in the cache, and stored.
//   2. Each row of one factor is multiplied by that row of the other.
//   3. Strips are transformed back for all the primes at once, and recombined into limbs.
// The first two are done for one prime after another, so the second factor needs only one matrix.
#include "base/bits.h"
#include "base/cpu.h"
#include "bignum/field.h"
#include "bignum/multiply.h"
#include "bignum/pages.h"

enum {
    MIN_WIDTH = KWI_STRIP,
    // Rows of this width fit the second-level cache. They get wider once strips would not.
    CACHED_WIDTH = 1 << 15,
    MIN_HEIGHT = 64, // what is rounded up to whole rows then wastes little
    MAX_HEIGHT = 1024,
    UNCACHED_FROM = 1 << 19, // residues in a matrix, from which the five overflow the caches
    BANDS_PER_WORKER = 8,
    ROWS_AHEAD = 8, // how early a strip's rows are asked for; the processor does not foresee them
};

// Each stage's share of the time, for progress.
static const double SHARE_OF_COLUMNS = 0.06;
static const double SHARE_OF_ROWS = 0.14;
static const double SHARE_OF_RECOMBINING = 0.2;

typedef struct transform {
    const kwi_multiplier *with;
    uint32_t *out;
    kwi_limbs a;
    kwi_limbs b;
    bool is_square;
    bool is_uncached;
    kwi_matrix_shape shape;
    size_t stride;     // from row to row; past the width, so that a strip spreads over the cache
    size_t band_count; // a band is the run of strips that makes one task
    size_t band_width;

    double *matrices[KWI_PRIME_COUNT];
    double *second_matrix;
    double *tables;
    double *scratch;
    size_t scratch_size; // for each worker
    kwi_tail *tails;     // for each band, and then each row

    kwi_prime_field fields[KWI_PRIME_COUNT];
    double scales[KWI_PRIME_COUNT];
    size_t prime;    // the one being worked on
    double progress; // so far
} transform;

static size_t power_of_two_from(size_t size) {
    return size <= 1 ? 1 : (size_t)2 << kwi_highest_bit(size - 1);
}

static size_t coefficients_in(kwi_limbs number) {
    return kwi_divide_up(number.count, KWI_COEFFICIENT_LIMBS);
}

static kwi_matrix_shape shape_for(size_t coefficients) {
    const size_t size = power_of_two_from(coefficients);
    const size_t cached = kwi_min_size(kwi_max_size(size / MIN_HEIGHT, MIN_WIDTH), CACHED_WIDTH);
    const size_t width = kwi_max_size(cached, size / MAX_HEIGHT);
    const size_t rows = kwi_divide_up(coefficients, width);
    return (kwi_matrix_shape){width, power_of_two_from(rows), rows};
}

// A power of two. Threads need several bands each, and so does the progress of long work.
static size_t band_count_for(const transform *job) {
    if (job->with->workers == 1 && !job->is_uncached) {
        return 1;
    }
    return kwi_min_size(power_of_two_from(BANDS_PER_WORKER * job->with->workers),
                        job->shape.width / KWI_STRIP);
}

// One row more than it needs, so that the strips of the four primes fall apart in the cache.
static size_t strip_size(const transform *job) {
    return job->shape.height * KWI_STRIP + KWI_STRIP;
}

static size_t limb_at(const transform *job, size_t row, size_t column) {
    return (row * job->shape.width + column) * KWI_COEFFICIENT_LIMBS;
}

static void prefetch(const void *start, size_t size) {
    for (size_t offset = 0; offset < size; offset += KWI_CACHE_LINE) {
        KWI_PREFETCH((const uint8_t *)start + offset);
    }
}

static void prefetch_limbs(const transform *job, kwi_limbs number, size_t first) {
    if (job->is_uncached && first + KWI_STRIP_LIMBS < number.count) {
        prefetch(number.at + first, (KWI_STRIP_LIMBS + 1) * sizeof *number.at);
    }
}

static void transform_strip(const transform *job, double *matrix, kwi_limbs factor, size_t column,
                            double *strip) {
    const kwi_prime_field *field = &job->fields[job->prime];
    const size_t filled = kwi_divide_up(coefficients_in(factor), job->shape.width);
    for (size_t row = 0; row < filled; row++) {
        prefetch_limbs(job, factor, limb_at(job, row + ROWS_AHEAD, column));
        const size_t first = kwi_min_size(limb_at(job, row, column), factor.count);
        const kwi_limbs part = kwi_limbs_part(factor, first, KWI_STRIP_LIMBS);
        if (part.count == KWI_STRIP_LIMBS) {
            field->kernels->to_residues(strip + row * KWI_STRIP, part.at, field->modulus);
        } else {
            uint32_t padded[KWI_STRIP_LIMBS] = {0};
            memcpy(padded, part.at, part.count * sizeof *padded);
            field->kernels->to_residues(strip + row * KWI_STRIP, padded, field->modulus);
        }
    }
    kwi_strip_forward(field, strip, filled);
    field->kernels->scatter(matrix + column, job->stride, strip, job->shape.rows, job->is_uncached);
}

static bool transform_band(void *context, size_t band, size_t worker) {
    const transform *job = context;
    double *strip = job->scratch + worker * job->scratch_size;
    const size_t start = band * job->band_width;
    for (size_t column = start; column < start + job->band_width; column += KWI_STRIP) {
        transform_strip(job, job->matrices[job->prime], job->a, column, strip);
        if (!job->is_square) {
            transform_strip(job, job->second_matrix, job->b, column, strip);
        }
    }
    return true;
}

static bool multiply_row(void *context, size_t row, size_t worker) {
    const transform *job = context;
    double *a = job->matrices[job->prime] + row * job->stride;
    double *b = job->is_square ? a : job->second_matrix + row * job->stride;
    const size_t workers = job->with->workers;
    const size_t ahead = job->is_uncached && row + workers < job->shape.rows ? workers : 0;
    kwi_field_multiply_rows(&job->fields[job->prime], row,
                            (kwi_row_pair){a, b, ahead * job->stride},
                            job->scratch + worker * job->scratch_size);
    return true;
}

static void restore_strip(const transform *job, size_t prime, size_t column, double *strip) {
    const double *from = job->matrices[prime] + column;
    for (size_t row = 0; row < job->shape.rows; row++, from += job->stride) {
        if (job->is_uncached && row + ROWS_AHEAD < job->shape.rows) {
            prefetch(from + ROWS_AHEAD * job->stride, KWI_STRIP * sizeof *from);
        }
        memcpy(strip + row * KWI_STRIP, from, KWI_STRIP * sizeof *from);
    }
    kwi_strip_inverse(&job->fields[prime], strip);
}

static void recombine_strips(const transform *job, size_t column, const double *strips,
                             kwi_tail *tails) {
    const kwi_limbs product = {job->out, job->a.count + job->b.count};
    for (size_t row = 0; row < job->shape.rows; row++) {
        const size_t first = limb_at(job, row, column);
        if (first >= product.count) {
            break;
        }
        prefetch_limbs(job, product, limb_at(job, row + 2, column));
        uint32_t last[KWI_STRIP_LIMBS];
        const bool fits = first + KWI_STRIP_LIMBS <= product.count;
        job->with->kernels->recombine(fits ? job->out + first : last, strips + row * KWI_STRIP,
                                      strip_size(job), job->scales, &tails[row]);
        if (!fits) {
            memcpy(job->out + first, last, (product.count - first) * sizeof *last);
        }
    }
}

static bool recombine_band(void *context, size_t band, size_t worker) {
    const transform *job = context;
    double *strips = job->scratch + worker * job->scratch_size;
    kwi_tail *tails = job->tails + band * job->shape.rows;
    memset(tails, 0, job->shape.rows * sizeof *tails);
    const size_t start = band * job->band_width;
    for (size_t column = start; column < start + job->band_width; column += KWI_STRIP) {
        for (size_t prime = 0; prime < KWI_PRIME_COUNT; prime++) {
            restore_strip(job, prime, column, strips + prime * strip_size(job));
        }
        recombine_strips(job, column, strips, tails);
    }
    return true;
}

// Each row of each band was recombined alone. This adds its tail to the limbs that follow it.
// The product fits its limbs, so what is left over at the top cancels out.
static void join_bands(const transform *job) {
    const size_t count = job->a.count + job->b.count;
    const size_t piece_size = job->band_width * KWI_COEFFICIENT_LIMBS;
    int32_t carry = 0;
    for (size_t piece = 0; (piece + 1) * piece_size < count; piece++) {
        const size_t band = piece % job->band_count;
        const kwi_tail *tail = &job->tails[band * job->shape.rows + piece / job->band_count];
        uint32_t *limbs = job->out + (piece + 1) * piece_size;
        const size_t room = kwi_min_size(piece_size, count - (piece + 1) * piece_size);
        for (size_t i = 0; i < room && (i < KWI_TAIL_LIMBS || carry != 0); i++) {
            const int32_t addend = i < KWI_TAIL_LIMBS ? tail->limbs[i] : 0;
            carry = kwi_limb_settle(&limbs[i], (int32_t)limbs[i] + addend + carry);
        }
    }
}

static bool prepare_fields(void *context, size_t task, size_t worker) {
    (void)task;
    (void)worker;
    transform *job = context;
    kwi_fields_init(job->fields, job->with->kernels, job->shape, job->tables);
    const uint32_t levels = kwi_highest_bit(job->shape.height * job->shape.width / 2);
    for (size_t prime = 0; prime < KWI_PRIME_COUNT; prime++) {
        const kwi_modulus modulus = job->fields[prime].modulus;
        job->scales[prime] = kwi_mul_mod(kwi_primes[prime].cofactor_inverse,
                                         kwi_inverse_power_of_two(levels, modulus), modulus);
    }
    return true;
}

static void run_stage(transform *job, bool (*run)(void *, size_t, size_t), size_t count,
                      double share) {
    kwi_job_progress progress = job->with->progress;
    progress.start += progress.span * job->progress;
    progress.span *= share;
    job->progress += share;
    kwi_parallel_run(&(kwi_parallel_work){run, job, count, job->with->workers, progress});
}

// Returns the one block that holds everything, or NULL.
static void *allocate(transform *job) {
    const size_t matrix_size = job->shape.rows * job->stride;
    const size_t out_size = (job->a.count + job->b.count) * sizeof *job->out;
    // The product is not written until the second factor's matrix is done with.
    const bool borrows_out = matrix_size * sizeof(double) + KWI_CACHE_LINE <= out_size;
    const size_t matrix_count = KWI_PRIME_COUNT + (borrows_out ? 0 : 1);
    const size_t table_size = KWI_PRIME_COUNT * kwi_field_table_size(job->shape);
    job->scratch_size =
        kwi_max_size(KWI_PRIME_COUNT * strip_size(job), kwi_field_scratch_size(job->shape));
    const uint64_t doubles =
        (uint64_t)matrix_count * matrix_size + table_size + job->with->workers * job->scratch_size;
    const uint64_t size = doubles * sizeof(double) +
                          job->band_count * job->shape.rows * sizeof(kwi_tail) + KWI_CACHE_LINE;
    void *block = size <= PTRDIFF_MAX ? KW_ALLOC(job->with->allocator, (size_t)size) : NULL;
    if (!block) {
        return NULL;
    }
    kwi_pages_prepare(block, (size_t)size, job->with->workers);
    double *next = kwi_align_pointer(block, KWI_CACHE_LINE);
    for (size_t prime = 0; prime < KWI_PRIME_COUNT; prime++) {
        job->matrices[prime] = next + prime * matrix_size;
    }
    job->second_matrix = borrows_out ? kwi_align_pointer(job->out, KWI_CACHE_LINE)
                                     : next + KWI_PRIME_COUNT * matrix_size;
    job->tables = next + matrix_count * matrix_size;
    job->scratch = job->tables + table_size;
    job->tails = (kwi_tail *)(next + doubles);
    return block;
}

bool kwi_multiply_by_transform(const kwi_multiplier *with, uint32_t *out, kwi_limbs a,
                               kwi_limbs b) {
    transform job = {.with = with, .out = out, .a = a, .b = b};
    job.is_square = a.at == b.at && a.count == b.count;
    job.shape = shape_for(coefficients_in(a) + coefficients_in(b));
    job.is_uncached = job.shape.rows * job.shape.width >= UNCACHED_FROM;
    job.stride = job.shape.width + (job.shape.width > MIN_WIDTH ? KWI_STRIP : 0);
    job.band_count = band_count_for(&job);
    job.band_width = job.shape.width >> kwi_highest_bit(job.band_count);
    void *block = allocate(&job);
    if (!block) {
        return false;
    }
    run_stage(&job, prepare_fields, 1, 0);
    for (job.prime = 0; job.prime < KWI_PRIME_COUNT; job.prime++) {
        run_stage(&job, transform_band, job.band_count, SHARE_OF_COLUMNS);
        run_stage(&job, multiply_row, job.shape.rows, SHARE_OF_ROWS);
    }
    run_stage(&job, recombine_band, job.band_count, SHARE_OF_RECOMBINING);
    join_bands(&job);
    kw_free(with->allocator, block);
    return true;
}
