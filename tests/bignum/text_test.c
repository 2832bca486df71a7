// Reading and writing big numbers.
#include "numbers.h"

#include <stdlib.h>
#include <string.h>

#define BYTES(literal) literal, sizeof(literal) - 1

static const char path[] = "number.txt";

static void assert_reads_as(kw_big_read_desc from, const char *expected) {
    kw_big *big = make_big("0", 2);
    uint64_t decimals = 0;
    from.decimals = &decimals;
    kw_buffer text = {0};
    kw_error error;
    assert_ok(kw_big_read(big, &from, &error) && kw_big_format(big, decimals, &text, &error),
              &error);
    if (strcmp((const char *)text.data, expected) != 0) {
        fail_msg("expected %.40s, got %.40s", expected, (const char *)text.data);
    }
    kw_buffer_free(&text);
    kw_big_destroy(big);
}

static void assert_refused(kw_big_read_desc from, kw_error_code code, const char *message) {
    kw_big *big = make_big("7", 2);
    uint64_t decimals = 0;
    from.decimals = &decimals;
    kw_error error;
    if (kw_big_read(big, &from, &error)) {
        fail_msg("read a number, instead of failing with: %s", message);
    }
    assert_error(&error, code, message);
    assert_big_is(big, "7");
    kw_big_destroy(big);
}

static kw_big_read_desc as_file(const void *bytes, size_t size) {
    kw_error error;
    assert_ok(kw_file_write(path, bytes, size, &error), &error);
    return (kw_big_read_desc){.path = path};
}

static void numbers_are_read_as_people_write_them(void **state) {
    (void)state;
    static const struct {
        const char *text;
        size_t size;
        const char *expected;
    } cases[] = {
        {BYTES("-000"), "0"},
        {BYTES("+007"), "7"},
        {BYTES("\n \t-12 \t\r\n\r\n"), "-12"},
        {BYTES("\xEF\xBB\xBF-5\r\n"), "-5"},
        {BYTES("\xFF\xFE-\0\x11\xFF\r\0\n\0"), "-1"},
        {BYTES("\xFE\xFF\0\x34\0\x32"), "42"},
        {BYTES("\xFF\xFE\0\0\x34\0\0\0"), "4"},
        {BYTES("12\r34\r\n56 \n  78"), "12345678"},
        {BYTES("1234\\\n5678\\\r\n9\n"), "123456789"},
        {BYTES("1,234,567.50"), "1234567.5"},
        {BYTES("1,234,\n567,8\n90"), "1234567890"},
        {BYTES("1_0000_0000"), "100000000"},
        {BYTES("12 345 678"), "12345678"},
        {BYTES("1\xC2\xA0"
               "234\xE2\x80\xAF"
               "567"),
         "1234567"},
        {BYTES("3.\n14159 26535 89793\n23846 26433 8"), "3.14159265358979323846264338"},
        {BYTES("1 234\n567 890"), "1234567890"},
        {BYTES("123 456 7\n89 012"), "123456789012"},
        {BYTES("−１，２３４．５　"), "-1234.5"},
        {BYTES("-.5"), "-0.5"},
        {BYTES("5."), "5"},
        {BYTES("0.000000000001200"), "0.0000000000012"},
        {BYTES("1000000000.0000000000"), "1000000000"},
        {BYTES("-0.000"), "0"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        assert_reads_as((kw_big_read_desc){.text = cases[i].text, .size = cases[i].size},
                        cases[i].expected);
        assert_reads_as(as_file(cases[i].text, cases[i].size), cases[i].expected);
    }
}

static void anything_else_is_refused_with_its_place(void **state) {
    (void)state;
    static const struct {
        const char *text;
        size_t size;
        const char *message;
    } cases[] = {
        {BYTES(""), "empty"},
        {BYTES("\xEF\xBB\xBF \r\n"), "empty"},
        {BYTES(" -"), "line 1, column 2: the number has no digits"},
        {BYTES("."), "no digits"},
        {BYTES("1,5"), "line 1, column 2: commas must group the digits in threes"},
        {BYTES("0,125"), "in threes"},
        {BYTES("1234,567"), "in threes"},
        {BYTES("1,23,456"), "in threes"},
        {BYTES("1,234\n5,678"), "line 2, column 2: commas"},
        {BYTES("1,234,"), "column 6: a separator must be followed by digits"},
        {BYTES("1__0"), "column 3: a separator must follow a digit"},
        {BYTES("123, 456"), "column 5: a space"},
        {BYTES("1 234,567"), "two different ways"},
        {BYTES("1.234,567"), "a comma after the decimal point"},
        {BYTES("1.234.567"), "column 6: a second decimal point"},
        {BYTES("12 34"), "several numbers"},
        {BYTES("100 2000 30000"), "several numbers"},
        {BYTES("14159 26535 10\n89793 23846 20\n"), "a counter"},
        {BYTES("1415926535 10\n8979323846 20\n"), "a counter"},
        {BYTES("1 1415926535\n2 8979323846\n"), "a counter"},
        {BYTES("14159 26535 : 10\n"), "column 13: ':' is not part of a number; if the lines"},
        {BYTES("123\t456"), "column 4: a tab"},
        {BYTES("- 5"), "column 2: a space"},
        {BYTES("12\r\n-34"), "line 2, column 1: a sign"},
        {BYTES("1\r2\n\n3x"), "line 4, column 2: 'x'"},
        {BYTES("1e9"), "exponent"},
        {BYTES("12\\34"), "column 3: a backslash must end its line"},
        {BYTES("12\\\n"), "cut short"},
        {BYTES("１億"), "column 2: U+5104"},
        {BYTES("1\0"), "UTF-16 without"},
        {BYTES("1\n\xEF\xBB\xBF"
               "2"),
         "two files"},
        {BYTES("\x82\x50"), "not UTF-8"},
        {BYTES("\xFF\xFE\x31\0\x32"), "inside a character"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        assert_refused((kw_big_read_desc){.text = cases[i].text, .size = cases[i].size},
                       KW_ERROR_INVALID, cases[i].message);
        assert_refused(as_file(cases[i].text, cases[i].size), KW_ERROR_INVALID, cases[i].message);
    }
    kw_big *big = make_big("0", 1);
    kw_error error;
    assert_false(kw_big_parse(big, "1.5", &error));
    assert_error(&error, KW_ERROR_INVALID, "a whole number is needed");
    kw_big_destroy(big);
}

static void no_byte_among_digits_is_skipped(void **state) {
    (void)state;
    enum { SIZE = 72 };
    for (size_t path_index = 0; path_index < PATH_COUNT; path_index++) {
        use_path(path_index);
        for (int byte = 0; byte <= UINT8_MAX; byte++) {
            char text[SIZE];
            memset(text, '5', sizeof text);
            text[1 + byte % (SIZE - 2)] = (char)byte;
            if (byte == 0 || !strchr("0123456789\r\n ._,", byte)) {
                assert_refused((kw_big_read_desc){.text = text, .size = sizeof text},
                               KW_ERROR_INVALID, "line 1");
            }
        }
    }
    use_path(0);
}

static void the_limit_counts_digits(void **state) {
    (void)state;
    enum { LONG = 2000000 };
    assert_reads_as((kw_big_read_desc){BYTES("000 123"), .max_digits = 3}, "123");
    assert_refused((kw_big_read_desc){BYTES("1234"), .max_digits = 3}, KW_ERROR_LIMIT, "3 digits");
    assert_refused((kw_big_read_desc){BYTES(".0001"), .max_digits = 3}, KW_ERROR_LIMIT, "3 digits");
    char *digits = make_digits(NINES, LONG, NULL);
    kw_big_read_desc from = as_file(digits, LONG);
    from.max_digits = LONG - 1;
    assert_refused(from, KW_ERROR_LIMIT, "number.txt: longer than the limit");
    from.max_digits = 1;
    assert_refused(from, KW_ERROR_LIMIT, "number.txt: too large");
    free(digits);
}

static void long_files_are_read_whole(void **state) {
    (void)state;
    enum { LONG = 17000003, WRAPPED = 300000, WIDTH = 70 };
    kw_random random = {1};
    char *digits = make_digits(RANDOM, LONG, &random);
    kw_buffer file = {0};
    kw_buffer_printf(&file, "-%s\r\n", digits + 1);
    digits[0] = '-';
    digits[1] = file.data[1] = '1';
    assert_reads_as(as_file(file.data, file.size), digits);
    file.data[LONG / 2] = 'x';
    assert_refused(as_file(file.data, file.size), KW_ERROR_INVALID, "column 8500002: 'x'");

    // Characters of three bytes fall across the ends of the pieces in which a file is read.
    kw_buffer_clear(&file);
    digits[WRAPPED] = '\0';
    for (size_t i = 1; i < WRAPPED; i++) {
        const uint8_t full_width[] = {0xEF, 0xBC, (uint8_t)(0x90 + digits[i] - '0')};
        kw_buffer_append(&file, full_width, sizeof full_width);
        kw_buffer_text(&file, i % WIDTH == 0 ? "\r\n" : "");
    }
    assert_reads_as(as_file(file.data, file.size), digits + 1);
    kw_buffer_free(&file);
    free(digits);
}

static void writing_in_pieces_gives_the_same_text(void **state) {
    (void)state;
    enum { PIECE = 1 << 18, LONG = 2 * PIECE + 5 };
    static const uint64_t points[] = {0, 1, LONG - PIECE, LONG - PIECE + 1, LONG, LONG + PIECE};
    kw_random random = {2};
    char *digits = make_digits(PERIODIC, LONG + 1, &random);
    digits[0] = '-';
    kw_big *big = make_big(digits, 1);
    for (size_t i = 0; i < KW_COUNT(points); i++) {
        kw_error error;
        kw_output *output = kw_output_open(&(kw_output_desc){.path = path}, &error);
        kw_buffer formatted = {0};
        kw_buffer written = {0};
        assert_ok(output && kw_big_write(big, points[i], output, &error) &&
                      kw_output_commit(output, &error) && kw_file_read(path, 0, &written, &error) &&
                      kw_big_format(big, points[i], &formatted, &error),
                  &error);
        assert_int_equal(written.size, formatted.size);
        assert_memory_equal(written.data, formatted.data, written.size);
        kw_buffer_free(&formatted);
        kw_buffer_free(&written);
    }
    kw_big_destroy(big);
    free(digits);
}

static void reading_survives_each_refused_allocation(void **state) {
    (void)state;
    const kw_big_read_desc from = as_file(BYTES("123 456 789 012 345"));
    for (uint64_t nth = 1; nth <= 4; nth++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_big *big =
            kw_big_create(&(kw_big_desc){.allocator = kw_tracker_allocator(tracker)}, NULL);
        kw_tracker_fail_at(tracker, nth);
        kw_error error;
        const bool ok = kw_big_read(big, &from, &error);
        assert_true(ok ? nth > 1 : error.code == KW_ERROR_MEMORY);
        assert_big_is(big, ok ? "123456789012345" : "0");
        kw_big_destroy(big);
        test_close_tracker(tracker);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_people_write_them),
        cmocka_unit_test(anything_else_is_refused_with_its_place),
        cmocka_unit_test(no_byte_among_digits_is_skipped),
        cmocka_unit_test(the_limit_counts_digits),
        cmocka_unit_test(long_files_are_read_whole),
        cmocka_unit_test(writing_in_pieces_gives_the_same_text),
        cmocka_unit_test(reading_survives_each_refused_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
