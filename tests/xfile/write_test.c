// Making objects from packed buffers, and the exact form in which they are written.
#include "documents.h"

#include <kowaza/random.h>

static const char templates[] =
    "template Stop { <0E51B7C4-2F60-4A89-B1D3-7C94A0E6F218> WORD id; Coords2d at; }"
    "template Route { <0E51B7C5-2F60-4A89-B1D3-7C94A0E6F218>"
    "  STRING label; DWORD n; array Stop stops[n]; [Route] }";

typedef struct fixture {
    kw_x_document *document;
    kw_buffer data; // of a Route with two stops
    kw_buffer file;
    kw_error error;
} fixture;

static fixture start(const char *label) {
    fixture made = {.document = kw_x_create(NULL, NULL)};
    assert_ok(kw_x_register(made.document, templates, 0, &made.error), &made.error);
    kw_buffer_pointer(&made.data, label);
    kw_buffer_u32(&made.data, 2);
    for (uint16_t i = 0; i < 2; i++) {
        kw_buffer_u16(&made.data, 7 + i);
        kw_buffer_f32(&made.data, 0.5F + i);
        kw_buffer_f32(&made.data, -2);
    }
    return made;
}

static void finish(fixture *made) {
    kw_x_destroy(made->document);
    kw_buffer_free(&made->data);
    kw_buffer_free(&made->file);
}

static const kw_x_object *add_route(fixture *made, const char *name, const kw_x_object *parent) {
    const kw_x_object_desc desc = {"Route", name, NULL, parent, made->data.data, made->data.size};
    return kw_x_add(made->document, &desc, &made->error);
}

static bool write_as(fixture *made, kw_x_encoding encoding, int32_t float_bits) {
    kw_buffer_clear(&made->file);
    return kw_x_write(made->document, &(kw_x_write_desc){encoding, float_bits}, &made->file,
                      &made->error);
}

static void assert_ends_with(const kw_buffer *file, const void *bytes, size_t size) {
    assert_true(file->size >= size);
    assert_memory_equal(file->data + file->size - size, bytes, size);
}

static void text_has_strict_separators(void **state) {
    (void)state;
    char label[] = "a\\b \x95\\";
    fixture made = start(label);
    const kw_x_object *ferry = add_route(&made, "ferry", NULL);
    label[0] = 'X'; // the document has its own copy
    assert_ok(kw_x_add_reference(made.document, ferry, "gone", NULL, &made.error), &made.error);
    assert_ok(write_as(&made, KW_X_TXT, 0), &made.error);
    const char *expected = "Route ferry {\n"
                           "  \"a\\\\b \x95\\\"; // label\n"
                           "  2; // n\n"
                           "  7;0.5;-2.0;;,\n"
                           "  8;1.5;-2.0;;; // stops\n"
                           "  { gone }\n"
                           "}\n";
    assert_ends_with(&made.file, expected, strlen(expected));
    finish(&made);
}

static void binary_merges_neighbours_into_lists(void **state) {
    (void)state;
    fixture made = start("north");
    assert_ok(add_route(&made, NULL, NULL) && write_as(&made, KW_X_BIN, 0), &made.error);
    kw_buffer expected = {0};
    put_name(&expected, "Route");
    put_token(&expected, TOKEN_OPEN);
    put_token(&expected, TOKEN_STRING);
    kw_buffer_u32(&expected, 5);
    kw_buffer_text(&expected, "north");
    put_token(&expected, TOKEN_SEMICOLON);
    put_integers(&expected, (const uint32_t[]){2, 7}, 2);
    put_floats(&expected, (const float[]){0.5F, -2}, 2);
    put_integers(&expected, (const uint32_t[]){8}, 1);
    put_floats(&expected, (const float[]){1.5F, -2}, 2);
    put_token(&expected, TOKEN_CLOSE);
    assert_ends_with(&made.file, expected.data, expected.size);
    // The first template's GUID, after the header and the tokens "template", "Stop", "{" and 5.
    assert_memory_equal(made.file.data + 32, "\xC4\xB7\x51\x0E\x60\x2F\x89\x4A\xB1\xD3", 10);
    kw_buffer_free(&expected);
    finish(&made);
}

static void a_buffer_that_does_not_fit_names_the_member(void **state) {
    (void)state;
    fixture made = start(NULL);
    kw_buffer_u16(&made.data, 0);
    assert_null(add_route(&made, "r", NULL));
    assert_error(&made.error, KW_ERROR_INVALID, "member stops: the data goes on for 2 bytes");
    kw_buffer_truncate(&made.data, made.data.size - 3);
    assert_null(add_route(&made, "r", NULL));
    assert_error(&made.error, KW_ERROR_INVALID, "Route 'r', member stops[1].at.v: the data ends");
    kw_buffer_clear(&made.data);
    assert_null(add_route(&made, "r", NULL));
    assert_error(&made.error, KW_ERROR_INVALID, "member label");
    assert_true(!first_object(made.document) && !kw_x_find(made.document, "r"));
    finish(&made);
}

static void policies_and_names_are_checked(void **state) {
    (void)state;
    fixture made = start("");
    kw_x_document *document = made.document;
    kw_error *error = &made.error;
    const kw_x_object *route = add_route(&made, "route", NULL);
    assert_ok(add_route(&made, "branch", route), error);
    assert_null(kw_x_add(document, &(kw_x_object_desc){.type = "Frame", .parent = route}, error));
    assert_error(error, KW_ERROR_INVALID, "Route is restricted, and takes no Frame");
    const kw_x_object *closed = kw_x_add(
        document, &(kw_x_object_desc){.type = "Boolean", .name = "flag", .data = "abc", .size = 4},
        error);
    assert_null(add_route(&made, NULL, closed));
    assert_error(error, KW_ERROR_INVALID, "Boolean is closed");
    assert_null(kw_x_add_reference(document, route, "flag", NULL, error));
    assert_error(error, KW_ERROR_INVALID, "takes no Boolean");
    assert_null(kw_x_add_reference(document, route, NULL, NULL, error));
    assert_error(error, KW_ERROR_INVALID, "needs a name or a GUID");
    assert_null(kw_x_add(document, &(kw_x_object_desc){.type = "Rout"}, error));
    assert_error(error, KW_ERROR_NOT_FOUND, "Rout: no such template");
    static const char *const bad_names[] = {"two words", "a{", "a;", "\"", "#1", "a\n"};
    for (size_t i = 0; i < KW_COUNT(bad_names); i++) {
        assert_null(add_route(&made, bad_names[i], NULL));
        assert_error(error, KW_ERROR_INVALID, "a name must be one word");
    }
    assert_survives_conversion(document);
    finish(&made);
}

static void a_redeclared_template_leaves_earlier_objects_alone(void **state) {
    (void)state;
    fixture made = start("old");
    const kw_x_object *old = add_route(&made, NULL, NULL);
    assert_ok(kw_x_register(made.document, "template Route { [...] }", 0, &made.error),
              &made.error);
    kw_buffer_clear(&made.data);
    assert_null(add_route(&made, NULL, old));
    assert_error(&made.error, KW_ERROR_INVALID, "has to be declared after this parent");
    assert_ok(add_route(&made, NULL, NULL), &made.error);
    assert_survives_conversion(made.document);
    finish(&made);
}

static void only_binary_holds_a_quote(void **state) {
    (void)state;
    fixture made = start("say \"hi\"");
    assert_ok(add_route(&made, NULL, NULL), &made.error);
    assert_false(write_as(&made, KW_X_TZIP, 0));
    assert_error(&made.error, KW_ERROR_INVALID, "member label: text cannot hold the quote");
    assert_int_equal(made.file.size, 0);
    kw_x_document *again = reopen(made.document, KW_X_BIN, 0);
    assert_same_documents(made.document, again);
    kw_x_destroy(again);
    finish(&made);
}

static void doubles_are_rounded_only_on_request(void **state) {
    (void)state;
    fixture made = {.document = open_text(HEADER "template D { DOUBLE d; } D { 0.1; }")};
    assert_ok(write_as(&made, KW_X_BIN, 0), &made.error);
    assert_memory_equal(made.file.data, "xof 0303bin 0064", 16);
    kw_x_document *narrow = reopen(made.document, KW_X_BIN, 32);
    assert_true(kw_x_number(kw_x_get(first_object(narrow), "d")) == 0.1F);
    kw_x_destroy(narrow);
    kw_x_destroy(made.document);
    made.document = open_text(HEADER "template D { DOUBLE d; } D { 1e300; }");
    assert_false(write_as(&made, KW_X_BIN, 32));
    assert_error(&made.error, KW_ERROR_INVALID, "D, member d: 1e+300 does not fit");
    assert_survives_conversion(made.document);
    finish(&made);
}

static void noise_is_stored_in_blocks_that_other_readers_accept(void **state) {
    (void)state;
    enum { WORDS = 30000, LONGEST_STORED = 32775, FIRST_BLOCK = 20 };
    fixture made = {.document = kw_x_create(NULL, NULL)};
    kw_random random = {6};
    kw_buffer_u32(&made.data, WORDS);
    for (size_t i = 0; i < WORDS; i++) {
        kw_buffer_u32(&made.data, (uint32_t)kw_random_bits(&random));
    }
    const kw_x_object_desc desc = {.type = "Patch", .data = made.data.data, .size = made.data.size};
    assert_ok(kw_x_add(made.document, &desc, &made.error) && write_as(&made, KW_X_BZIP, 0),
              &made.error);
    size_t blocks = 0;
    for (size_t at = FIRST_BLOCK; at < made.file.size; blocks++) {
        const size_t stored = made.file.data[at + 2] | (size_t)made.file.data[at + 3] << 8;
        assert_true(stored <= LONGEST_STORED);
        at += 4 + stored;
    }
    assert_int_equal(blocks, 4);
    assert_survives_conversion(made.document);
    finish(&made);
}

// In Windows-1252 these names end in letters whose bytes can lead a Shift-JIS pair.
static void a_name_does_not_swallow_the_bracket_after_it(void **state) {
    (void)state;
    static const char text[] = "xof 0303txt 0032\n"
                               "template Ko\x9A { <0E51B7C6-2F60-4A89-B1D3-7C94A0E6F218>"
                               "  DWORD mo\x9E ; array FLOAT no\x9E [mo\x9E ] [2];"
                               "  array WORD caf\xE9 [mo\x9E ]; [Ko\x9A ] }"
                               "Ko\x9A { 1; 0.5, 1.5; 7; }";
    kw_error error;
    kw_x_document *document =
        kw_x_open(&(kw_x_open_desc){.bytes = text, .size = sizeof text - 1}, &error);
    assert_ok(document, &error);
    assert_survives_conversion(document);
    kw_x_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_has_strict_separators),
        cmocka_unit_test(binary_merges_neighbours_into_lists),
        cmocka_unit_test(a_buffer_that_does_not_fit_names_the_member),
        cmocka_unit_test(policies_and_names_are_checked),
        cmocka_unit_test(a_redeclared_template_leaves_earlier_objects_alone),
        cmocka_unit_test(a_name_does_not_swallow_the_bracket_after_it),
        cmocka_unit_test(only_binary_holds_a_quote),
        cmocka_unit_test(doubles_are_rounded_only_on_request),
        cmocka_unit_test(noise_is_stored_in_blocks_that_other_readers_accept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
