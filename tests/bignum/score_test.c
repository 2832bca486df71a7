#include "support/support.h"

#include <kowaza/random.h>
#include <kowaza/score.h>

#include <string.h>

_Static_assert(sizeof(kw_score) == 32 && _Alignof(kw_score) == 4, "saves hold scores as they are");

static kw_score score_of(const char *text) {
    kw_score score;
    kw_error error;
    assert_ok(kw_score_parse(text, &score, &error), &error);
    return score;
}

static void assert_same(kw_score a, kw_score b) {
    assert_memory_equal(&a, &b, sizeof a);
}

static void assert_shown(kw_score score, kw_score_format_desc desc, const char *expected) {
    char text[KW_SCORE_TEXT_SIZE];
    assert_string_equal(kw_score_format(score, &desc, text), expected);
}

static void arithmetic_is_exact(void **state) {
    (void)state;
    const kw_score largest_u64 = kw_score_from(UINT64_MAX);
    assert_same(kw_score_add(largest_u64, kw_score_from(1)), score_of("18446744073709551616"));
    assert_same(kw_score_times(largest_u64, UINT64_MAX),
                score_of("340282366920938463426481119284349108225"));
    assert_same(kw_score_subtract(score_of("1000000000000000000"), kw_score_from(1)),
                score_of("999999999999999999"));
    assert_same(kw_score_scale(kw_score_from(101), 3, 2), kw_score_from(151));
    assert_int_equal(kw_score_compare(kw_score_from(999999999), kw_score_from(1000000000)), -1);
    assert_true(kw_score_to_u64(kw_score_from(UINT64_MAX - 1)) == UINT64_MAX - 1);
}

static void results_stop_at_the_limits(void **state) {
    (void)state;
    const kw_score max = kw_score_max();
    assert_same(kw_score_add(max, kw_score_from(1)), max);
    assert_same(kw_score_multiply(max, max), max);
    assert_same(kw_score_times(max, 0), kw_score_from(0));
    assert_same(kw_score_scale(max, UINT32_MAX, UINT32_MAX), max);
    assert_int_equal(kw_score_compare(kw_score_scale(max, 2, 3), max), -1);
    assert_same(kw_score_subtract(kw_score_from(1), max), kw_score_from(0));
    assert_true(kw_score_to_u64(score_of("18446744073709551616")) == UINT64_MAX);
}

static void styles_drop_digits_and_never_round(void **state) {
    (void)state;
    static const struct {
        const char *digits;
        kw_score_format_desc desc;
        const char *expected;
    } cases[] = {
        {"0", {.style = KW_SCORE_PLAIN}, "0"},
        {"120", {.min_digits = 8}, "00000120"},
        {"999", {.style = KW_SCORE_GROUPED}, "999"},
        {"156169999", {.style = KW_SCORE_GROUPED}, "156,169,999"},
        {"1200", {.style = KW_SCORE_GROUPED, .min_digits = 7, .separator = " "}, "0 001 200"},
        {"0", {.style = KW_SCORE_JAPANESE}, "0"},
        {"10000", {.style = KW_SCORE_JAPANESE}, "1万"},
        {"156169999", {.style = KW_SCORE_JAPANESE}, "1億5616万"},
        {"100000001", {.style = KW_SCORE_JAPANESE}, "1億"},
        {"100000001", {.style = KW_SCORE_JAPANESE, .precision = KW_SCORE_DIGITS}, "1億1"},
        {"20030000000000", {.style = KW_SCORE_JAPANESE}, "20兆300億"},
        {"999", {.style = KW_SCORE_SHORT}, "999"},
        {"1000", {.style = KW_SCORE_SHORT}, "1.00K"},
        {"999999", {.style = KW_SCORE_SHORT}, "999K"},
        {"1569999", {.style = KW_SCORE_SHORT}, "1.56M"},
        {"15699990", {.style = KW_SCORE_SHORT, .precision = 1}, "15M"},
        {"0", {.style = KW_SCORE_SCIENTIFIC}, "0e0"},
        {"156999999", {.style = KW_SCORE_SCIENTIFIC}, "1.56e8"},
        {"99", {.style = KW_SCORE_SCIENTIFIC, .precision = 9}, "9.9e1"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        assert_shown(score_of(cases[i].digits), cases[i].desc, cases[i].expected);
    }
    const kw_score max = kw_score_max();
    assert_shown(max, (kw_score_format_desc){.style = KW_SCORE_JAPANESE},
                 "9999無量大数9999不可思議");
    assert_shown(max, (kw_score_format_desc){.style = KW_SCORE_SHORT}, "999DVg");
    assert_shown(max, (kw_score_format_desc){.style = KW_SCORE_SCIENTIFIC}, "9.99e71");
}

static void the_longest_texts_fit(void **state) {
    (void)state;
    for (int style = KW_SCORE_PLAIN; style <= KW_SCORE_SCIENTIFIC; style++) {
        const kw_score_format_desc desc = {.style = (kw_score_style)style,
                                           .precision = INT32_MAX,
                                           .min_digits = INT32_MAX,
                                           .separator = "🍙"};
        char text[2 * KW_SCORE_TEXT_SIZE];
        const size_t length = strlen(kw_score_format(kw_score_max(), &desc, text));
        assert_in_range(length, KW_SCORE_DIGITS, KW_SCORE_TEXT_SIZE - 1);
    }
}

static void any_bit_pattern_acts_as_the_number_that_it_shows(void **state) {
    (void)state;
    kw_random random = {1};
    for (int round = 0; round < 1000; round++) {
        kw_score raw = {{0}};
        for (int i = 0; i <= round % KW_SCORE_GROUPS; i++) {
            raw.groups[i] = (uint32_t)kw_random_bits(&random);
        }
        char text[KW_SCORE_TEXT_SIZE];
        const kw_score shown = score_of(kw_score_format(raw, NULL, text));
        assert_int_equal(kw_score_compare(raw, shown), 0);
        assert_same(kw_score_add(raw, raw), kw_score_times(shown, 2));
        assert_same(kw_score_multiply(raw, raw), kw_score_multiply(shown, shown));
        assert_same(kw_score_subtract(raw, kw_score_from(0)), shown);
        assert_same(kw_score_scale(raw, 7, 7), shown);
        assert_true(kw_score_to_u64(raw) == kw_score_to_u64(shown));
    }
}

static void bad_text_is_refused(void **state) {
    (void)state;
    kw_score score = kw_score_from(7);
    kw_error error;
    assert_false(kw_score_parse("12x", &score, &error));
    assert_error(&error, KW_ERROR_INVALID, "character 3");
    assert_false(kw_score_parse("", &score, &error));
    assert_error(&error, KW_ERROR_INVALID, "character 1");

    char text[KW_SCORE_DIGITS + 2] = {0};
    memset(text, '9', KW_SCORE_DIGITS + 1);
    assert_false(kw_score_parse(text, &score, &error));
    assert_error(&error, KW_ERROR_LIMIT, "73 digits");
    assert_same(score, kw_score_from(7));
    text[0] = '0';
    assert_same(score_of(text), kw_score_max());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_exact),
        cmocka_unit_test(results_stop_at_the_limits),
        cmocka_unit_test(styles_drop_digits_and_never_round),
        cmocka_unit_test(the_longest_texts_fit),
        cmocka_unit_test(any_bit_pattern_acts_as_the_number_that_it_shows),
        cmocka_unit_test(bad_text_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
