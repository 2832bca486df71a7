#include "numbers.h"

#include "bignum/multiply.h"

#include <stdlib.h>

typedef void (*checker)(const char *a, const char *b, int32_t threads);

void use_path(size_t path) {
    static const char *const settings[PATH_COUNT] = {NULL, "avx2", "off"};
    test_set_environment("KOWAZA_SIMD", settings[path]);
}

static char digit_of(pattern kind, size_t index, size_t count, kw_random *random) {
    enum { SPARSENESS = 97 };
    static const char period[] = "142857";
    switch (kind) {
    case NINES:
    case RUNS:
        return '9';
    case POWER_OF_TEN:
        return '0';
    case POWER_PLUS_ONE:
        return index + 1 == count ? '1' : '0';
    case SPARSE:
        return kw_random_bits(random) % SPARSENESS == 0 ? '7' : '0';
    case PERIODIC:
        return period[index % (sizeof period - 1)];
    default:
        return (char)('0' + kw_random_bits(random) % 10);
    }
}

char *make_digits(pattern kind, size_t count, kw_random *random) {
    enum { RUNS_OF_ZEROS = 3 };
    assert_true(count > 0);
    char *digits = calloc(count + 1, 1);
    assert_non_null(digits);
    for (size_t i = 0; i < count; i++) {
        digits[i] = digit_of(kind, i, count, random);
    }
    for (size_t run = 0; kind == RUNS && run < RUNS_OF_ZEROS; run++) {
        const size_t start = kw_random_bits(random) % count;
        memset(digits + start, '0', kwi_min_size(count - start, count / (2 * RUNS_OF_ZEROS)));
    }
    if (digits[0] == '0') {
        digits[0] = '1';
    }
    return digits;
}

kw_big *make_big(const char *text, int32_t threads) {
    kw_error error;
    kw_big *big = kw_big_create(&(kw_big_desc){.threads = threads}, &error);
    assert_ok(big && kw_big_parse(big, text, &error), &error);
    return big;
}

kw_buffer text_of(const kw_big *big) {
    kw_buffer text = {0};
    kw_error error;
    assert_ok(kw_big_format(big, 0, &text, &error), &error);
    return text;
}

void assert_big_is(const kw_big *big, const char *expected) {
    kw_buffer text = text_of(big);
    const char *actual = (const char *)text.data;
    if (strcmp(actual, expected) != 0) {
        fail_msg("expected %.40s (%u characters), got %.40s (%u)", expected,
                 (unsigned)strlen(expected), actual, (unsigned)text.size);
    }
    kw_buffer_free(&text);
}

void assert_product(const char *a, const char *b, int32_t threads, const char *expected) {
    const kwi_big_kernels *previous = NULL;
    for (size_t path = 0; path < PATH_COUNT; path++) {
        use_path(path);
        if (kwi_big_kernels_choose() == previous) {
            continue;
        }
        previous = kwi_big_kernels_choose();
        kw_big *left = make_big(a, threads);
        kw_big *right = make_big(b, threads);
        kw_error error;
        assert_ok(kw_big_multiply(left, left, right, &error), &error);
        assert_big_is(left, expected);
        kw_big_destroy(left);
        kw_big_destroy(right);
    }
    use_path(0);
}

static void check_sizes(checker check, size_t a_limbs, size_t b_limbs, pattern a_kind,
                        pattern b_kind, int32_t threads) {
    kw_random random = {a_limbs * 31 + b_limbs};
    char *a = make_digits(a_kind, a_limbs * KWI_LIMB_DIGITS, &random);
    char *b = make_digits(b_kind, b_limbs * KWI_LIMB_DIGITS, &random);
    check(a, b, threads);
    free(a);
    free(b);
}

static void check_around(checker check, size_t a_limbs, size_t b_limbs) {
    for (size_t a = a_limbs - 1; a <= a_limbs + 1; a++) {
        for (size_t b = b_limbs - 1; b <= b_limbs + 1; b++) {
            const pattern kind = (pattern)((a + 3 * b) % PATTERN_COUNT);
            check_sizes(check, a, b, RANDOM, kind, 1);
            check_sizes(check, a, b, kind, NINES, 1);
        }
    }
}

static void check_thresholds(checker check, const kwi_big_kernels *kernels) {
    const size_t shortest = kernels->transform_short_from;
    check_around(check, kernels->karatsuba_from, kernels->karatsuba_from);
    check_around(check, 2 * kernels->karatsuba_from, kernels->karatsuba_from);
    check_around(check, kernels->transform_from, kernels->transform_from);
    check_around(check, 2 * kernels->transform_from - shortest, shortest);
}

static void check_transform_lengths(checker check) {
    enum { SHORTEST = 1 << 8, LONGEST = 1 << 14, ROW = KWI_STRIP, MOST_ROWS = 65 };
    for (size_t length = SHORTEST; length <= LONGEST; length *= 2) {
        const size_t limbs = length / 2 * KWI_COEFFICIENT_LIMBS;
        check_sizes(check, limbs, limbs - KWI_COEFFICIENT_LIMBS, RANDOM, RANDOM, 1);
        check_sizes(check, limbs, limbs, RANDOM, RANDOM, 1);
        check_sizes(check, limbs, limbs, NINES, NINES, 1);
        check_sizes(check, limbs, limbs + 1, RANDOM, RANDOM, 1);
    }
    // Each number of rows is truncated in its own way.
    for (size_t rows = 2; rows <= MOST_ROWS; rows++) {
        const size_t limbs = rows * ROW * KWI_COEFFICIENT_LIMBS - 2 * KWI_COEFFICIENT_LIMBS;
        const pattern kind = (pattern)(rows % PATTERN_COUNT);
        check_sizes(check, limbs / 2, limbs / 2, kind, kind, 1);
        check_sizes(check, limbs - limbs / 5, limbs / 5, RANDOM, RANDOM, 1);
    }
}

static void check_threads(checker check) {
    enum { THREADS = 3, LIMBS = THREADS * KWI_LIMBS_PER_WORKER };
    check_sizes(check, LIMBS / 2, LIMBS / 2, RANDOM, RUNS, THREADS);
    check_sizes(check, LIMBS / 2, LIMBS / 2 + 1, NINES, POWER_PLUS_ONE, THREADS);
    check_sizes(check, LIMBS, 1, NINES, RANDOM, THREADS);
    check_sizes(check, LIMBS, LIMBS / 200, RUNS, NINES, THREADS);
    check_sizes(check, LIMBS, LIMBS / 20, RANDOM, RANDOM, THREADS);
}

void for_each_edge(checker check) {
    for (size_t path = 0; path < PATH_COUNT; path++) {
        use_path(path);
        check_thresholds(check, kwi_big_kernels_choose());
    }
    check_around(check, KWI_SCHOOLBOOK_MAX, 2);
    for (size_t limbs = 2 * KWI_MIN_SLICE; limbs <= 2 * KWI_MIN_SLICE + 1; limbs++) {
        check_sizes(check, limbs, KWI_SCHOOLBOOK_MAX, RANDOM, NINES, 1);
    }
    check_transform_lengths(check);
    check_threads(check);
}
