// Faults of real exporters that are read with a warning, and the budget of a small file.
#include "documents.h"

static kw_x_document *open_with_warning(const char *text, const char *warning) {
    kw_x_document *document = open_text(text);
    assert_non_null(kw_x_get_info(document)->warning);
    assert_non_null(strstr(kw_x_get_info(document)->warning, warning));
    assert_survives_conversion(document);
    return document;
}

static void stray_braces_are_passed_over(void **state) {
    (void)state;
    static const char *const texts[] = {
        HEADER "Frame ship { Frame hull {} } } Vector shot { 4;5;6; }",
        HEADER "} Frame ship { Frame hull {} } };} Vector shot { 4;5;6; } }",
        HEADER "template T {} } Frame ship { Frame hull {} } Vector shot { 4;5;6; }",
        HEADER "Frame ship { Frame hull {} } { Vector shot { 4;5;6; }",
    };
    for (size_t i = 0; i < KW_COUNT(texts); i++) {
        kw_x_document *document = open_with_warning(texts[i], "too many is ignored");
        const kw_x_object *ship = first_object(document);
        assert_string_equal(ship->first_child->name, "hull");
        assert_true(kw_x_number(kw_x_get(ship->next, "y")) == 5);
        kw_x_destroy(document);
    }
}

static void a_reference_outlives_the_early_end_of_its_parent(void **state) {
    (void)state;
    kw_x_document *document = open_with_warning(
        HEADER "Frame arm {} Frame ship { Frame hull {} } { arm } }", "a reference outside");
    const kw_x_object *reference = kw_x_find(document, "hull")->next;
    assert_ptr_equal(kw_x_resolve(document, reference), first_object(document));
    kw_x_destroy(document);
    static const char cut[] = HEADER "Frame ship {} {";
    assert_int_equal(refusal(cut, strlen(cut)).code, KW_ERROR_TRUNCATED);
}

static void negative_numbers_wrap_as_in_c(void **state) {
    (void)state;
    kw_x_document *document =
        open_with_warning(HEADER "template T { DWORD d; WORD w; UCHAR c; array DWORD list[3]; }\n"
                                 "T { -1; -70000; -2.000; 7, -3000000001, 9; }",
                          "line 3, column 5: -1 is negative");
    const kw_x_object *object = first_object(document);
    assert_int_equal(kw_x_integer(kw_x_get(object, "d")), (uint32_t)-1);
    assert_int_equal(kw_x_integer(kw_x_get(object, "w")), (uint16_t)-70000);
    assert_int_equal(kw_x_integer(kw_x_get(object, "c")), (uint8_t)-2);
    assert_int_equal(kw_x_integer(kw_x_get(object, "list[1]")), (uint32_t)-3000000001);
    assert_int_equal(kw_x_integer(kw_x_get(object, "list[2]")), 9);
    kw_x_destroy(document);

    kw_buffer file = {0};
    kw_buffer_text(&file, "xof 0303bin 0032");
    put_name(&file, "Header");
    put_token(&file, TOKEN_OPEN);
    put_integers(&file, (const uint32_t[]){1, (uint32_t)-2, 0}, 3);
    put_token(&file, TOKEN_CLOSE);
    document = open_bytes(file.data, file.size);
    assert_int_equal(kw_x_integer(kw_x_get(first_object(document), "minor")), (uint16_t)-2);
    kw_x_destroy(document);
    kw_buffer_free(&file);
}

typedef struct tally {
    uint32_t count;
} tally;

static const kw_x_field tally_fields[] = {KW_X_FIELD(tally, count)};
static const kw_x_struct tally_type = KW_X_STRUCT("Tally", tally, tally_fields, NULL);

static void structs_stay_strict_as_they_have_no_warnings(void **state) {
    (void)state;
    static const char *const texts[] = {HEADER "Tally { -1; }", HEADER "} Tally { 1; }"};
    for (size_t i = 0; i < KW_COUNT(texts); i++) {
        tally loaded;
        kw_error error;
        assert_false(
            kw_x_decode(&tally_type, texts[i], strlen(texts[i]), &loaded, 1, NULL, &error));
        assert_int_equal(error.code, KW_ERROR_DAMAGED);
    }
}

static kw_buffer repeat(const char *start, const char *piece, size_t count) {
    kw_buffer text = {0};
    kw_buffer_text(&text, start);
    for (size_t i = 0; i < count; i++) {
        kw_buffer_text(&text, piece);
    }
    return text;
}

static void memory_follows_the_size_limit(void **state) {
    (void)state;
    enum { LIMIT = 2 << 20, MOST_MEMORY = 20 << 20 };
    static const char *const cases[][2] = {
        {HEADER, "Frame{}"}, {HEADER "Frame{", "{a}"}, {HEADER "Untyped{", "0,"}};
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        kw_buffer text = repeat(cases[i][0], cases[i][1], LIMIT / strlen(cases[i][1]) - 20);
        kw_tracker *tracker = kw_tracker_create(NULL);
        const kw_x_open_desc desc = {.bytes = text.data,
                                     .size = text.size,
                                     .size_limit = LIMIT,
                                     .allocator = kw_tracker_allocator(tracker)};
        kw_error error;
        assert_null(kw_x_open(&desc, &error));
        assert_error(&error, KW_ERROR_LIMIT, "bytes of memory");
        assert_true(kw_tracker_get_stats(tracker).peak_bytes < MOST_MEMORY);
        test_close_tracker(tracker);
        kw_buffer_free(&text);
    }
}

static void a_small_file_cannot_inflate_far(void **state) {
    (void)state;
    kw_buffer file = {0};
    kw_buffer_text(&file, "xof 0303tzip0032");
    kw_buffer_u32(&file, 100 << 20);
    while (file.size < 200000) { // enough to hold that much
        kw_buffer_u8(&file, 0);
    }
    const kw_error error = refusal(file.data, file.size);
    assert_error(&error, KW_ERROR_LIMIT, "the limit is 67108864");
    kw_buffer_free(&file);
}

static void what_was_encoded_decodes_however_well_it_compressed(void **state) {
    (void)state;
    enum { COUNT = 700000 }; // more objects than the default budget of a small file holds
    tally *tallies = KW_NEW(NULL, tally, COUNT);
    kw_buffer file = {0};
    kw_error error;
    assert_ok(kw_x_encode(&tally_type, tallies, COUNT, KW_X_BZIP, &file, &error), &error);
    assert_int_equal(refusal(file.data, file.size).code, KW_ERROR_LIMIT);
    assert_ok(kw_x_decode(&tally_type, file.data, file.size, tallies, COUNT, NULL, &error), &error);
    kw_buffer_free(&file);
    kw_free(NULL, tallies);
}

static void empty_members_cannot_take_long(void **state) {
    (void)state;
    kw_buffer text = repeat(HEADER "template R { DWORD n;", "array WORD w[n];", 255);
    kw_buffer values = repeat("} template T { array R r[100000]; } T {", "0,", 100000);
    kw_buffer_append(&text, values.data, values.size);
    const kw_error error = refusal(text.data, text.size);
    assert_error(&error, KW_ERROR_LIMIT, "empty members");
    kw_buffer_free(&values);
    kw_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stray_braces_are_passed_over),
        cmocka_unit_test(a_reference_outlives_the_early_end_of_its_parent),
        cmocka_unit_test(negative_numbers_wrap_as_in_c),
        cmocka_unit_test(structs_stay_strict_as_they_have_no_warnings),
        cmocka_unit_test(memory_follows_the_size_limit),
        cmocka_unit_test(a_small_file_cannot_inflate_far),
        cmocka_unit_test(what_was_encoded_decodes_however_well_it_compressed),
        cmocka_unit_test(empty_members_cannot_take_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
