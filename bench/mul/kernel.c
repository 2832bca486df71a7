// kw_big_multiply beside mpz_mul. Each side has the factors in its own form before timing starts.
#include "mul.h"

#include <kowaza/big.h>

#include <gmp.h>
#include <stdio.h>

enum { DIGITS_PER_SAMPLE = 1000000 }; // short products are repeated, to be long enough to time

typedef struct contest {
    mul_workload workload;
    size_t repeats;
    mul_residues residues[2];
    kw_big *factors[2];
    kw_big *product;
    mpz_t gmp_factors[2];
    mpz_t gmp_product;
    kw_error failure;
} contest;

static void run_ours(void *context) {
    contest *c = context;
    for (size_t i = 0; i < c->repeats; i++) {
        kw_big_multiply(c->product, c->factors[0], c->factors[1], &c->failure);
    }
}

static void run_gmp(void *context) {
    contest *c = context;
    for (size_t i = 0; i < c->repeats; i++) {
        mpz_mul(c->gmp_product, c->gmp_factors[0], c->gmp_factors[1]);
    }
}

static bool load_factor(contest *c, size_t index, kw_error *error) {
    kw_buffer text = {0};
    c->factors[index] = kw_big_create(NULL, error);
    const bool ok = c->factors[index] && mul_make_factor(&c->workload, index, &text, error) &&
                    kw_big_parse(c->factors[index], (const char *)text.data, error);
    if (ok && !c->workload.alone) {
        mpz_set_str(c->gmp_factors[index], (const char *)text.data, 10);
    }
    c->residues[index] = mul_residues_of(&text);
    kw_buffer_free(&text);
    return ok;
}

// By residues, since GMP takes far longer to print a product than to find it.
static bool check_products(const contest *c, kw_error *error) {
    kw_buffer text = {0};
    bool ok = kw_big_format(c->product, 0, &text, error) &&
              mul_check_residues(c->residues, mul_residues_of(&text), error);
    kw_buffer_free(&text);
    if (ok && !c->workload.alone) {
        mul_residues theirs;
        for (size_t k = 0; k < MUL_CHECK_COUNT; k++) {
            theirs.of[k] = mpz_fdiv_ui(c->gmp_product, mul_check_primes[k]);
        }
        ok = mul_check_residues(c->residues, theirs, error) || kw_error_prefix(error, "GMP");
    }
    return ok;
}

// One more product, untimed, through an allocator that counts.
static bool note_memory(const contest *c, bench_result *result, kw_error *error) {
    kw_tracker *tracker = kw_tracker_create(NULL);
    if (!tracker) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    const kw_big_desc desc = {.allocator = kw_tracker_allocator(tracker),
                              .threads = c->workload.threads};
    kw_big *product = kw_big_create(&desc, error);
    const bool ok = product && kw_big_multiply(product, c->factors[0], c->factors[1], error);
    snprintf(result->note, sizeof result->note, "%.4g MB besides the factors",
             (double)kw_tracker_get_stats(tracker).peak_bytes / 1e6);
    kw_big_destroy(product);
    kw_tracker_destroy(tracker);
    return ok;
}

static bool measure(contest *c, bench_result *result, kw_error *error) {
    const bench_side sides[] = {{.run = run_ours, .context = c}, {.run = run_gmp, .context = c}};
    double medians[KW_COUNT(sides)] = {0};
    bench_measure(sides, c->workload.alone ? 1 : KW_COUNT(sides), c->workload.rounds, medians);
    result->peer = c->workload.alone ? NULL : "GMP mpz_mul";
    result->ours_seconds = medians[0] / (double)c->repeats;
    result->peer_seconds = medians[1] / (double)c->repeats;
    return c->failure.code == KW_OK ||
           kw_error_set(error, c->failure.code, "%s", c->failure.message);
}

bool mul_run_kernel(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    contest c = {.workload = mul_workload_for(parameters, quick)};
    c.repeats = (DIGITS_PER_SAMPLE + c.workload.digits[0] - 1) / c.workload.digits[0];
    c.product = kw_big_create(&(kw_big_desc){.threads = c.workload.threads}, error);
    mpz_inits(c.gmp_factors[0], c.gmp_factors[1], c.gmp_product, NULL);
    const bool ok = c.product && load_factor(&c, 0, error) && load_factor(&c, 1, error) &&
                    measure(&c, result, error) && check_products(&c, error) &&
                    note_memory(&c, result, error);
    mpz_clears(c.gmp_factors[0], c.gmp_factors[1], c.gmp_product, NULL);
    kw_big_destroy(c.factors[0]);
    kw_big_destroy(c.factors[1]);
    kw_big_destroy(c.product);
    return ok;
}
