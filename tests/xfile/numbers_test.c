// Decimal numbers, against the C library's, and under a locale with a decimal comma.
#include "documents.h"

#include <kowaza/random.h>

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 20000 };

static const char list_templates[] = HEADER "template F { DWORD n; array FLOAT v[n]; }\n"
                                            "template D { DWORD n; array DOUBLE v[n]; }\n";

static void append_digits(kw_buffer *text, kw_random *random, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        kw_buffer_u8(text, (uint8_t)('0' + kw_random_int(random, 0, 9)));
    }
}

static void append_random_decimal(kw_buffer *text, kw_random *random) {
    const int32_t longest = kw_random_chance(random, 0.8F) ? 9 : 24;
    kw_buffer_text(text, kw_random_chance(random, 0.5F) ? "-" : "");
    append_digits(text, random, kw_random_int(random, 1, longest));
    if (kw_random_chance(random, 0.9F)) {
        kw_buffer_text(text, ".");
        append_digits(text, random, kw_random_int(random, 0, longest));
    }
    if (kw_random_chance(random, 0.2F)) {
        kw_buffer_printf(text, "e%d", kw_random_int(random, -60, 12));
    }
    kw_buffer_text(text, ",");
}

// `numbers` has a comma after each one.
static void assert_reads_as_the_c_library(const char *numbers, size_t count) {
    kw_buffer text = {0};
    kw_buffer_printf(&text, "%sF { %d; %s } D { %d; %s }", list_templates, (int)count, numbers,
                     (int)count, numbers);
    kw_x_document *document = open_bytes(text.data, text.size);
    const uint8_t *floats = kw_x_get(first_object(document), "v").data;
    const uint8_t *doubles = kw_x_get(first_object(document)->next, "v").data;
    for (size_t i = 0; i < count; i++, numbers = strchr(numbers, ',') + 1) {
        const float narrow = strtof(numbers, NULL);
        const double wide = strtod(numbers, NULL);
        assert_memory_equal(floats + i * sizeof narrow, &narrow, sizeof narrow);
        assert_memory_equal(doubles + i * sizeof wide, &wide, sizeof wide);
    }
    kw_x_destroy(document);
    kw_buffer_free(&text);
}

static void random_decimals_round_correctly(void **state) {
    (void)state;
    kw_random random = {1};
    kw_buffer numbers = {0};
    for (size_t i = 0; i < COUNT; i++) {
        append_random_decimal(&numbers, &random);
    }
    assert_reads_as_the_c_library((char *)numbers.data, COUNT);
    kw_buffer_free(&numbers);
}

static void decimals_beside_a_tie_round_correctly(void **state) {
    (void)state;
    kw_buffer numbers = {0};
    kw_buffer_text(&numbers, "16777217,8388608.5,4194304.25,4194304.75,1.00000005960464478,-0.0,"
                             "340282346638528860000000000000000000000.000000,1e-45,0e999999999999,"
                             "16777217.");
    for (size_t i = 0; i < 1000; i++) {
        kw_buffer_text(&numbers, "0");
    }
    kw_buffer_text(&numbers, "1,");
    assert_reads_as_the_c_library((char *)numbers.data, 10);
    kw_buffer_free(&numbers);
}

static kw_x_document *make_random_reals(void) {
    static const double edges[] = {0, -0.0, 0.1, FLT_MAX, FLT_MIN, 0x1p-149, 1e15, 1e22, 1e23};
    kw_random random = {2};
    kw_buffer floats = {0};
    kw_buffer doubles = {0};
    kw_buffer_u32(&floats, COUNT);
    kw_buffer_u32(&doubles, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        if (i % 4 == 3) {
            kw_buffer_u32(&floats, (uint32_t)kw_random_bits(&random));
            kw_buffer_u64(&doubles, kw_random_bits(&random));
            continue;
        }
        const double usual = kw_random_int(&random, INT32_MIN / 2, INT32_MAX / 2) / 1e6;
        const double value = i < KW_COUNT(edges) ? edges[i] : usual;
        kw_buffer_f32(&floats, (float)value);
        kw_buffer_f64(&doubles, value);
    }
    kw_x_document *document = open_text(list_templates);
    const kw_x_object_desc lists[] = {{.type = "F", .data = floats.data, .size = floats.size},
                                      {.type = "D", .data = doubles.data, .size = doubles.size}};
    assert_true(kw_x_add(document, &lists[0], NULL) && kw_x_add(document, &lists[1], NULL));
    kw_buffer_free(&floats);
    kw_buffer_free(&doubles);
    return document;
}

static void assert_reals_round_trip(void) {
    kw_x_document *document = make_random_reals();
    kw_x_document *again = reopen(document, KW_X_TXT, 0);
    assert_same_documents(document, again);
    kw_x_destroy(again);
    kw_x_destroy(document);
}

static void any_real_round_trips_through_text(void **state) {
    (void)state;
    assert_reals_round_trip();
}

static void the_locale_has_no_say(void **state) {
    (void)state;
    if (!setlocale(LC_ALL, "de_DE") && !setlocale(LC_ALL, "German")) {
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_reals_round_trip();
    kw_x_document *document = open_text(HEADER "Coords2d { 0.5; 1.2500000000000000000001; }");
    assert_true(kw_x_number(kw_x_get(first_object(document), "u")) == 0.5);
    assert_true(kw_x_number(kw_x_get(first_object(document), "v")) == 1.25);
    kw_x_destroy(document);
    setlocale(LC_ALL, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_decimals_round_correctly),
        cmocka_unit_test(decimals_beside_a_tie_round_correctly),
        cmocka_unit_test(any_real_round_trips_through_text),
        cmocka_unit_test(the_locale_has_no_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
