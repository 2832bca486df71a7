// Big numbers, scores and the constants of the transform, against GMP.
#include "numbers.h"

#include "bignum/limbs.h"
#include "bignum/primes.h"

#include <kowaza/score.h>

#include <gmp.h>
#include <math.h>
#include <stdlib.h>

static char *text_of_reference(const mpz_t value) {
    char *text = malloc(mpz_sizeinbase(value, 10) + sizeof "-");
    assert_non_null(text);
    mpz_get_str(text, 10, value);
    return text;
}

static void assert_agrees(const kw_big *big, const mpz_t reference) {
    char *expected = text_of_reference(reference);
    assert_big_is(big, expected);
    assert_int_equal(kw_big_sign(big), mpz_sgn(reference));
    assert_int_equal(kw_big_digits(big), strlen(expected) - (expected[0] == '-'));
    free(expected);
}

static void check_product(const char *a, const char *b, int32_t threads) {
    mpz_t left;
    mpz_t right;
    mpz_init_set_str(left, a, 10);
    mpz_init_set_str(right, b, 10);
    mpz_mul(left, left, right);
    char *expected = text_of_reference(left);
    assert_product(a, b, threads, expected);
    free(expected);
    mpz_clears(left, right, NULL);
}

static void products_agree_at_every_edge(void **state) {
    (void)state;
    for_each_edge(check_product);
}

static size_t random_size(kw_random *random, int32_t most_bits) {
    const int32_t bits = kw_random_int(random, 1, most_bits);
    return (size_t)kw_random_int(random, 1, 1 << bits);
}

static void products_agree_for_every_pair_of_patterns(void **state) {
    (void)state;
    enum { ROUNDS = 6 * PATTERN_COUNT * PATTERN_COUNT, SIZE_BITS = 16 };
    kw_random random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        const size_t a_size = random_size(&random, SIZE_BITS);
        const size_t b_size = random_size(&random, SIZE_BITS);
        char *a = make_digits((pattern)(round % PATTERN_COUNT), a_size, &random);
        char *b = make_digits((pattern)(round / PATTERN_COUNT % PATTERN_COUNT), b_size, &random);
        check_product(a, b, 1);
        check_product(a, round % 2 ? a : "0", 1);
        free(a);
        free(b);
    }
}

enum { REGISTERS = 3, MOST_DIGITS = 20000 };

// The same numbers on both sides. Operations pick among few, so they are often aliased.
typedef struct machine {
    kw_big *ours[REGISTERS];
    mpz_t theirs[REGISTERS];
    kw_random random;
} machine;

static void load_random(machine *m, size_t index) {
    const pattern kind = (pattern)kw_random_int(&m->random, 0, PATTERN_COUNT - 1);
    const size_t size = random_size(&m->random, 8);
    char *digits = make_digits(kind, size + 1, &m->random);
    if (kw_random_chance(&m->random, 0.5F)) {
        digits[0] = '-';
    }
    assert_true(kw_big_parse(m->ours[index], digits, NULL));
    mpz_set_str(m->theirs[index], digits, 10);
    free(digits);
}

static void divide_both(machine *m, size_t to, size_t a) {
    const int32_t shift = kw_random_int(&m->random, 0, 31);
    const uint32_t divisor = (uint32_t)kw_random_bits(&m->random) >> shift | 1;
    const int64_t sign = mpz_sgn(m->theirs[a]);
    const int64_t expected = sign * (int64_t)mpz_tdiv_q_ui(m->theirs[to], m->theirs[a], divisor);
    int64_t remainder = 0;
    assert_true(kw_big_divide(m->ours[to], m->ours[a], divisor, &remainder, NULL));
    assert_true(remainder == expected);
}

static void run_operation(machine *m, size_t to, size_t a, size_t b) {
    enum { ADD, SUBTRACT, MULTIPLY, SQUARE, POWER, DIVIDE, COPY, LOAD };
    const uint32_t exponent = (uint32_t)kw_random_int(&m->random, 0, 9);
    switch (kw_random_int(&m->random, ADD, LOAD + 1)) {
    case ADD:
        assert_true(kw_big_add(m->ours[to], m->ours[a], m->ours[b], NULL));
        mpz_add(m->theirs[to], m->theirs[a], m->theirs[b]);
        break;
    case SUBTRACT:
        assert_true(kw_big_subtract(m->ours[to], m->ours[a], m->ours[b], NULL));
        mpz_sub(m->theirs[to], m->theirs[a], m->theirs[b]);
        break;
    case MULTIPLY:
        assert_true(kw_big_multiply(m->ours[to], m->ours[a], m->ours[b], NULL));
        mpz_mul(m->theirs[to], m->theirs[a], m->theirs[b]);
        break;
    case SQUARE:
        assert_true(kw_big_square(m->ours[to], m->ours[a], NULL));
        mpz_mul(m->theirs[to], m->theirs[a], m->theirs[a]);
        break;
    case POWER:
        assert_true(kw_big_power(m->ours[to], m->ours[a], exponent, NULL));
        mpz_pow_ui(m->theirs[to], m->theirs[a], exponent);
        break;
    case DIVIDE:
        divide_both(m, to, a);
        break;
    case COPY:
        assert_true(kw_big_copy(m->ours[to], m->ours[a], NULL));
        mpz_set(m->theirs[to], m->theirs[a]);
        break;
    default:
        load_random(m, to);
    }
}

static void random_programs_agree(void **state) {
    (void)state;
    machine m = {.random = {2}};
    for (size_t i = 0; i < REGISTERS; i++) {
        m.ours[i] = make_big("0", 1);
        mpz_init(m.theirs[i]);
    }
    for (int round = 0; round < 20000; round++) {
        const size_t to = kw_random_bits(&m.random) % REGISTERS;
        const size_t a = kw_random_bits(&m.random) % REGISTERS;
        const size_t b = kw_random_bits(&m.random) % REGISTERS;
        const int order = mpz_cmp(m.theirs[a], m.theirs[b]);
        assert_int_equal(kw_big_compare(m.ours[a], m.ours[b]), (order > 0) - (order < 0));
        run_operation(&m, to, a, b);
        assert_agrees(m.ours[to], m.theirs[to]);
        if (kw_big_digits(m.ours[to]) > MOST_DIGITS) {
            load_random(&m, to);
        }
    }
    for (size_t i = 0; i < REGISTERS; i++) {
        kw_big_destroy(m.ours[i]);
        mpz_clear(m.theirs[i]);
    }
}

static kw_score random_score(kw_random *random, mpz_t reference) {
    const pattern kind = (pattern)kw_random_int(random, 0, PATTERN_COUNT - 1);
    char *digits = make_digits(kind, (size_t)kw_random_int(random, 1, KW_SCORE_DIGITS), random);
    kw_score score;
    assert_true(kw_score_parse(digits, &score, NULL));
    mpz_set_str(reference, digits, 10);
    free(digits);
    return score;
}

static void assert_clamps_to(kw_score score, const mpz_t exact) {
    char text[KW_SCORE_TEXT_SIZE];
    char *expected = text_of_reference(exact);
    if (strlen(expected) > KW_SCORE_DIGITS && expected[0] != '-') {
        assert_int_equal(strspn(kw_score_format(score, NULL, text), "9"), KW_SCORE_DIGITS);
    } else {
        assert_string_equal(kw_score_format(score, NULL, text),
                            expected[0] == '-' ? "0" : expected);
    }
    free(expected);
}

static void scores_agree(void **state) {
    (void)state;
    kw_random random = {3};
    mpz_t a;
    mpz_t b;
    mpz_t exact;
    mpz_inits(a, b, exact, NULL);
    for (int round = 0; round < 5000; round++) {
        const kw_score left = random_score(&random, a);
        const kw_score right = random_score(&random, b);
        const uint32_t numerator = (uint32_t)kw_random_bits(&random);
        const uint32_t denominator = (uint32_t)kw_random_bits(&random) >> round % 32 | 1;
        mpz_add(exact, a, b);
        assert_clamps_to(kw_score_add(left, right), exact);
        mpz_sub(exact, a, b);
        assert_clamps_to(kw_score_subtract(left, right), exact);
        assert_int_equal(kw_score_compare(left, right), mpz_sgn(exact));
        mpz_mul(exact, a, b);
        assert_clamps_to(kw_score_multiply(left, right), exact);
        mpz_mul_ui(exact, a, numerator);
        assert_clamps_to(kw_score_times(left, numerator), exact);
        mpz_tdiv_q_ui(exact, exact, denominator);
        assert_clamps_to(kw_score_scale(left, numerator, denominator), exact);
    }
    mpz_clears(a, b, exact, NULL);
}

static void set_from_limbs(mpz_t value, const double *limbs, size_t count) {
    mpz_t limb;
    mpz_init(limb);
    mpz_set_ui(value, 0);
    for (size_t i = count; i-- > 0;) {
        mpz_set_d(limb, limbs[i]);
        mpz_mul_ui(value, value, KWI_LIMB_BASE);
        mpz_add(value, value, limb);
    }
    mpz_clear(limb);
}

static void assert_inverse_of(const mpz_t value, double inverse, const mpz_t prime) {
    mpz_t product;
    mpz_init_set_d(product, inverse);
    mpz_mul(product, product, value);
    mpz_mod(product, product, prime);
    assert_int_equal(mpz_cmp_ui(product, 1), 0);
    assert_true(fabs(inverse) <= mpz_get_d(prime) / 2);
    mpz_clear(product);
}

static void check_prime(const kwi_prime *entry, const mpz_t product) {
    mpz_t prime;
    mpz_t value;
    mpz_init_set_d(prime, entry->value);
    assert_true(entry->value < 0x1p47 && mpz_probab_prime_p(prime, 25) > 0);

    mpz_init_set_d(value, entry->root[KWI_FORWARD]);
    assert_inverse_of(value, entry->root[KWI_INVERSE], prime);
    mpz_powm_ui(value, value, 1U << (KWI_ROOT_ORDER_LOG2 - 1), prime);
    assert_inverse_of(value, -1, prime);

    set_from_limbs(value, entry->cofactor, KWI_COFACTOR_LIMBS);
    assert_inverse_of(value, entry->cofactor_inverse, prime);
    mpz_mul(value, value, prime);
    assert_int_equal(mpz_cmp(value, product), 0);
    mpz_clears(prime, value, NULL);
}

static void the_primes_meet_the_stated_bounds(void **state) {
    (void)state;
    mpz_t product;
    mpz_init(product);
    set_from_limbs(product, kwi_prime_product, KWI_PRODUCT_LIMBS);
    double columns[KWI_PRODUCT_LIMBS] = {0};
    for (size_t p = 0; p < KWI_PRIME_COUNT; p++) {
        check_prime(&kwi_primes[p], product);
        for (size_t j = 0; j < KWI_COFACTOR_LIMBS; j++) {
            columns[j] += 5.1e7 * fabs(kwi_primes[p].cofactor[j]);
            columns[j + 1] += 1e6 * fabs(kwi_primes[p].cofactor[j]);
        }
    }
    for (size_t j = 0; j < KWI_PRODUCT_LIMBS; j++) {
        assert_true(columns[j] + KWI_PRIME_COUNT * fabs(kwi_prime_product[j]) < 0.9 * 0x1p53);
    }
    const double coefficients =
        (double)KW_BIG_MAX_DIGITS / (KWI_COEFFICIENT_LIMBS * KWI_LIMB_DIGITS);
    assert_true(coefficients + 2 < 0x1p28);
    assert_true((coefficients / 2 + 1) * 1e48 < mpz_get_d(product) / 4);
    mpz_clear(product);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_agree_at_every_edge),
        cmocka_unit_test(products_agree_for_every_pair_of_patterns),
        cmocka_unit_test(random_programs_agree),
        cmocka_unit_test(scores_agree),
        cmocka_unit_test(the_primes_meet_the_stated_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
