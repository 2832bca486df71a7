// What can be checked of big numbers without another library, and so on every target.
#include "numbers.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

enum { TRANSFORM_DIGITS = 40000, THREADED_DIGITS = 1100000 };

static uint64_t residue_of(const char *digits, uint64_t modulus) {
    enum { DIGITS_AT_ONCE = 4 };
    uint64_t residue = 0;
    for (size_t i = 0; digits[i]; i++) {
        residue = residue * 10 + (uint64_t)(digits[i] - '0');
        residue = i % DIGITS_AT_ONCE == 0 ? residue % modulus : residue;
    }
    return residue % modulus;
}

// The default path must have the right residues, and every other path must agree with it.
static void check_by_residues(const char *a, const char *b, int32_t threads) {
    static const uint64_t primes[] = {4294967291, 4294967279};
    use_path(0);
    kw_big *left = make_big(a, threads);
    kw_big *right = make_big(b, threads);
    assert_true(kw_big_multiply(right, left, right, NULL));
    kw_buffer text = text_of(right);
    const char *product = (const char *)text.data;
    for (size_t i = 0; i < KW_COUNT(primes); i++) {
        assert_int_equal(residue_of(product, primes[i]),
                         residue_of(a, primes[i]) * residue_of(b, primes[i]) % primes[i]);
    }
    assert_product(a, b, threads, product);
    kw_buffer_free(&text);
    kw_big_destroy(left);
    kw_big_destroy(right);
}

static void residues_agree_at_every_edge(void **state) {
    (void)state;
    for_each_edge(check_by_residues);
}

static void residues_agree_beyond_the_caches(void **state) {
    (void)state;
    kw_random random = {1};
    char *a = make_digits(RANDOM, 6500001, &random);
    char *b = make_digits(RANDOM, 6200003, &random);
    check_by_residues(a, b, 2);
    free(a);
    free(b);
}

// (10^n - 1)^2 is n - 1 nines, an 8, n - 1 zeros and a 1. No factors give larger coefficients.
static void check_nines_squared(size_t count) {
    char *nines = make_digits(NINES, count, NULL);
    char *square = make_digits(POWER_PLUS_ONE, 2 * count, NULL);
    memset(square, '9', count);
    square[count - 1] = '8';
    assert_product(nines, nines, 2, square);
    free(nines);
    free(square);
}

static void nines_squared_are_right(void **state) {
    (void)state;
    for (size_t count = 1; count < THREADED_DIGITS; count += count / 2 + 1) {
        check_nines_squared(count);
    }
}

static void the_rounding_mode_is_ignored_and_kept(void **state) {
    (void)state;
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    kw_random random = {2};
    char *a = make_digits(RANDOM, THREADED_DIGITS, &random);
    for (size_t i = 0; i < KW_COUNT(modes); i++) {
        fesetround(modes[i]);
        check_by_residues(a, a + THREADED_DIGITS - TRANSFORM_DIGITS * (1 + 3 * i), 2);
        const int mode_afterwards = fegetround();
        fesetround(FE_TONEAREST);
        assert_int_equal(mode_afterwards, modes[i]);
    }
    free(a);
}

static void small_values_convert_both_ways(void **state) {
    (void)state;
    static const int64_t values[] = {0, -1, 100000000, INT64_MAX, INT64_MIN};
    kw_big *big = make_big("9223372036854775808", 1);
    int64_t value = 0;
    assert_false(kw_big_to_i64(big, &value));
    for (size_t i = 0; i < KW_COUNT(values); i++) {
        kw_big_set(big, values[i]);
        assert_true(kw_big_to_i64(big, &value) && value == values[i]);
    }
    assert_big_is(big, "-9223372036854775808");
    kw_big_set(big, 2);
    assert_true(kw_big_power(big, big, 100, NULL));
    assert_big_is(big, "1267650600228229401496703205376");
    kw_big_destroy(big);
}

static void impossible_results_are_refused(void **state) {
    (void)state;
    kw_big *big = make_big("2", 1);
    kw_error error;
    assert_false(kw_big_power(big, big, 14000000000, &error));
    assert_error(&error, KW_ERROR_LIMIT, "4000000000 digits");
    assert_false(kw_big_divide(big, big, 0, NULL, &error));
    assert_error(&error, KW_ERROR_INVALID, "division by zero");
    assert_big_is(big, "2");
    kw_big_set(big, -1);
    assert_true(kw_big_power(big, big, UINT64_MAX, NULL));
    assert_big_is(big, "-1");
    kw_big_destroy(big);
}

typedef bool (*operation)(kw_big *result, const kw_big *a, const kw_big *b, kw_error *error);

static bool cube(kw_big *result, const kw_big *a, const kw_big *b, kw_error *error) {
    (void)b;
    return kw_big_power(result, a, 3, error);
}

static void fail_each_allocation(operation run, size_t a_digits, size_t b_digits) {
    kw_random random = {3};
    char *digits = make_digits(RANDOM, a_digits, &random);
    kw_big *a = make_big(digits, 1);
    digits[b_digits] = '\0';
    kw_big *b = make_big(digits, 1);
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_big *result = kw_big_create(
        &(kw_big_desc){.allocator = kw_tracker_allocator(tracker), .threads = 2}, NULL);
    // An old value as long as the new one invites writing over it.
    kw_big *old = make_big("0", 1);
    assert_true(run(old, a, b, NULL) && kw_big_add(result, old, old, NULL) &&
                kw_big_copy(old, result, NULL));
    kw_error error;
    uint64_t nth = 1;
    for (kw_tracker_fail_at(tracker, nth); !run(result, a, b, &error);
         kw_tracker_fail_at(tracker, ++nth)) {
        assert_error(&error, KW_ERROR_MEMORY, "out of memory");
        assert_int_equal(kw_big_compare(result, old), 0);
    }
    assert_true(nth > 1 && run(a, a, b, NULL));
    assert_int_equal(kw_big_compare(result, a), 0);
    kw_big_destroy(result);
    kw_big_destroy(old);
    test_close_tracker(tracker);
    kw_big_destroy(a);
    kw_big_destroy(b);
    free(digits);
}

static void running_out_of_memory_changes_nothing(void **state) {
    (void)state;
    fail_each_allocation(kw_big_add, 100, 50);
    fail_each_allocation(cube, 3000, 1);
    fail_each_allocation(kw_big_multiply, 3500, 3400);
    fail_each_allocation(kw_big_multiply, TRANSFORM_DIGITS, TRANSFORM_DIGITS - 1);
    fail_each_allocation(kw_big_multiply, THREADED_DIGITS, 8000);
}

typedef struct progress_log {
    double last;
    int calls;
} progress_log;

static void log_progress(void *context, double fraction_done) {
    progress_log *log = context;
    assert_true(fraction_done >= log->last && fraction_done <= 1);
    log->last = fraction_done;
    log->calls++;
}

static void progress_rises_to_one_on_long_work_only(void **state) {
    (void)state;
    progress_log log = {0};
    char *digits = make_digits(NINES, THREADED_DIGITS, NULL);
    kw_big *big = kw_big_create(
        &(kw_big_desc){.threads = 1, .progress = log_progress, .context = &log}, NULL);
    assert_true(kw_big_square(big, big, NULL) && kw_big_parse(big, "12345", NULL) &&
                kw_big_square(big, big, NULL));
    assert_int_equal(log.calls, 0);
    assert_true(kw_big_parse(big, digits, NULL) && kw_big_square(big, big, NULL));
    assert_true(log.calls > 10 && log.last == 1);
    kw_big_destroy(big);
    free(digits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(residues_agree_at_every_edge),
        cmocka_unit_test(residues_agree_beyond_the_caches),
        cmocka_unit_test(nines_squared_are_right),
        cmocka_unit_test(the_rounding_mode_is_ignored_and_kept),
        cmocka_unit_test(small_values_convert_both_ways),
        cmocka_unit_test(impossible_results_are_refused),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
        cmocka_unit_test(progress_rises_to_one_on_long_work_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
