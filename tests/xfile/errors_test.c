// Bad input: what the error says, the limits, and running out of memory.
#include "documents.h"

static void assert_refused(const char *text, kw_error_code code, const char *message) {
    const kw_error error = refusal(text, strlen(text));
    assert_error(&error, code, message);
}

static void a_bad_header_is_named(void **state) {
    (void)state;
    assert_refused("", KW_ERROR_FORMAT, "it is empty");
    assert_refused("XOF 0303txt 0032", KW_ERROR_FORMAT, "not a .x file");
    assert_refused("xof 0303txt", KW_ERROR_TRUNCATED, "inside its header");
    assert_refused("xof 0400txt 0032", KW_ERROR_UNSUPPORTED, "byte 4: expected the version");
    assert_refused("xof 0303cmp 0032", KW_ERROR_UNSUPPORTED, "byte 8: expected the encoding");
    assert_refused("xof 0303txt 0016", KW_ERROR_UNSUPPORTED, "byte 12: expected the float size");
}

static void bad_values_give_the_place_object_and_member(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {HEADER "Frame {\r\n Mesh deck {\r\n  2; 1;2;3;, 4;x;6;; } }",
         "line 4, column 16: Mesh 'deck', member vertices[1].y: expected a FLOAT, found 'x'"},
        {HEADER "Mesh { 0; 2; 1;0;, 2;0; }", "member faces[1].faceVertexIndices[1]: expected a DW"},
        {HEADER "Vector { 1;2;3;4; }", "column 16: Vector: expected no more values, found '4'"},
        {HEADER "Vector { 0,5; 1,5; 2,5; }", "expected no more values"},
        {HEADER "Vector { 1;2;1e39; }", "member z: expected a FLOAT, found '1e39'"},
        {HEADER "Vector { 1;2;3.0.1; }", "found '3.0.1'"},
        {HEADER "Header { 65536;0;0; }",
         "member major: expected a WORD (0 to 65535), found '65536'"},
        {HEADER "Boolean { -1.5; }", "expected a DWORD"},
        {HEADER "Boolean { 4294967296; }", "expected a DWORD"},
        {HEADER "Boolean { 1.5; }", "expected a DWORD"},
        {HEADER "Boolean { \"\xFF\n\"; }", "found the string \"\\xFF\\x0A\""},
        {HEADER "Url { 2; \"a\", 5; }", "member urls[1]: expected a STRING, found '5'"},
        {HEADER "Frame { <12> }", "found a GUID that is not"},
        {HEADER "Frame { { a { } }", "the '}' that ends a reference"},
        {HEADER "{ a } Frame {}", "column 1: expected a template or an object, found '{'"},
        {HEADER "Mesh m\n3;", "line 3, column 1: after 'Mesh': expected '{', found '3'"},
        {HEADER "template T { CHAR n; array WORD a[n]; } T { -1; }", "member a: expected a length"},
        {HEADER "template T { T inner; }",
         "template 'T': expected a primitive type, or a template"},
        {HEADER "template T { FLOAT n; array WORD a[n]; }", "member a: expected a length, or the"},
        {HEADER "template T { array WORD a; }", "member a: expected '['"},
        {HEADER "template T { WORD a WORD b; }", "member a: expected ';', found 'WORD'"},
        {HEADER "template float { }", "not a keyword"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        assert_refused(cases[i][0], KW_ERROR_DAMAGED, cases[i][1]);
    }
    assert_refused(HEADER "Frame f {", KW_ERROR_TRUNCATED, "Frame 'f': expected a child or '}'");
    assert_refused(HEADER "Url { 1; \"a; }", KW_ERROR_TRUNCATED, "a string with no closing quote");
}

static void binary_errors_give_the_byte(void **state) {
    (void)state;
    kw_buffer file = {0};
    kw_buffer_text(&file, "xof 0303bin 0032");
    put_name(&file, "Header");
    put_token(&file, TOKEN_OPEN);
    const size_t before_values = file.size;
    put_integers(&file, (const uint32_t[]){1, 70000, 0}, 3);
    kw_error error = refusal(file.data, file.size);
    assert_error(
        &error, KW_ERROR_DAMAGED,
        "byte 40: Header, member minor: expected a WORD (0 to 65535), found the number 70000");
    error = refusal(file.data, file.size - 1);
    assert_error(&error, KW_ERROR_TRUNCATED, "byte 30: Header, member major");
    kw_buffer_truncate(&file, before_values);
    put_token(&file, 99);
    error = refusal(file.data, file.size);
    assert_error(&error, KW_ERROR_DAMAGED, "found an unknown token");
    kw_buffer_free(&file);
}

static void counts_are_not_trusted(void **state) {
    (void)state;
    static const char *const texts[] = {
        HEADER "Mesh { 4294967295; 1;2;3;; }",
        HEADER "Mesh { 0; 4294967295; 4294967295; 1; }",
        HEADER "Url { 4294967295; \"a\"; }",
        HEADER "template T { DWORD n; array Matrix4x4 m[n][n][n][n]; } T { 65536; 1; }",
        "xof 0303bzip0032\xFF\xFF\xFF\x3F\x01\x80\x03\x01\x43\x4B\x03",
    };
    for (size_t i = 0; i < KW_COUNT(texts); i++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        const kw_x_open_desc desc = {.bytes = texts[i],
                                     .size = strlen(texts[i]),
                                     .allocator = kw_tracker_allocator(tracker)};
        kw_error error;
        assert_null(kw_x_open(&desc, &error));
        assert_true(error.code == KW_ERROR_DAMAGED || error.code == KW_ERROR_TRUNCATED);
        assert_true(kw_tracker_get_stats(tracker).peak_bytes < (size_t)256 * 1024);
        test_close_tracker(tracker);
    }
}

// `format` may use the index and the one after it.
static void check_limit(const char *before, const char *format, const char *closing,
                        const char *after, int limit) {
    for (int count = limit; count <= limit + 1; count++) {
        kw_buffer text = {0};
        kw_buffer_printf(&text, HEADER "%s", before);
        for (int i = 0; i < count; i++) {
            kw_buffer_printf(&text, format, i + 1, i);
        }
        for (int i = 0; i < count; i++) {
            kw_buffer_text(&text, closing);
        }
        kw_buffer_text(&text, after);
        if (count == limit) {
            kw_x_document *document = open_bytes(text.data, text.size);
            kw_x_destroy(reopen(document, KW_X_TXT, 0));
            kw_x_destroy(document);
        } else {
            assert_int_equal(refusal(text.data, text.size).code, KW_ERROR_LIMIT);
        }
        kw_buffer_free(&text);
    }
}

static void limits_are_exact(void **state) {
    (void)state;
    check_limit("", "Frame {", "}", "", KW_X_MAX_OBJECT_DEPTH);
    check_limit("template T0 { WORD w; }", "template T%d { T%d t; }", "", "",
                KW_X_MAX_TEMPLATE_DEPTH - 1);
    check_limit("template T {", "WORD w%d;", "", "}", KW_X_MAX_MEMBERS);
    check_limit("template T { [", "A%d,", "", "] }", KW_X_MAX_MEMBERS);
    check_limit("template T { array WORD w", "[1]", "", "; }", KW_X_MAX_DIMENSIONS);
    check_limit("Frame ", "n", "", "{}", KW_X_MAX_NAME);
    assert_refused(HEADER "template T { array Frame f[4000000000]; }", KW_ERROR_LIMIT,
                   "which has no values");
}

static kw_buffer sample(const char *name) {
    char path[KW_PATH_SIZE];
    kw_buffer file = {0};
    kw_error error;
    assert_ok(kw_path_join(test_source_path("tests/xfile/samples"), name, path, &error), &error);
    assert_ok(kw_file_read(path, 0, &file, &error), &error);
    return file;
}

static void compressed_files_are_checked(void **state) {
    (void)state;
    enum { TOTAL = 16, BLOCK_SIZE = 20, SIGNATURE = 24 }; // offsets
    kw_buffer file = sample("route_tzip.x");
    for (size_t size = TOTAL; size < file.size; size++) {
        assert_int_equal(refusal(file.data, size).code, KW_ERROR_TRUNCATED);
    }
    for (size_t at = TOTAL; at <= SIGNATURE; at++) {
        file.data[at] ^= 1;
        assert_non_null(strstr(refusal(file.data, file.size).message, "byte "));
        file.data[at] ^= 1;
    }
    kw_error error;
    const kw_x_open_desc desc = {.bytes = file.data, .size = file.size, .size_limit = file.size};
    assert_null(kw_x_open(&desc, &error));
    assert_error(&error, KW_ERROR_LIMIT, "it would inflate to");
    kw_buffer_text(&file, "\r\n");
    kw_x_destroy(open_bytes(file.data, file.size));
    kw_buffer_append(&file, file.data + BLOCK_SIZE, file.size - BLOCK_SIZE);
    error = refusal(file.data, file.size);
    assert_error(&error, KW_ERROR_DAMAGED, "goes on past");
    kw_buffer_free(&file);
}

static bool open_add_and_write(const kw_buffer *file, const kw_allocator *allocator,
                               kw_error *error) {
    static const kw_x_field fields[] = {KW_X_FIELD(kw_error, message)};
    static const kw_x_struct type = KW_X_STRUCT("Note", kw_error, fields, NULL);
    kw_error note = {.message = "text"};
    kw_buffer out = {.allocator = allocator};
    kw_x_document *document = kw_x_open(
        &(kw_x_open_desc){.bytes = file->data, .size = file->size, .allocator = allocator}, error);
    const bool ok = document && kw_x_add_struct(document, NULL, "note", &type, &note, error) &&
                    kw_x_get_struct(document, kw_x_find(document, "note"), &type, &note, error) &&
                    kw_x_write(document, &(kw_x_write_desc){.encoding = KW_X_BZIP}, &out, error);
    assert_true(ok == (out.size > 0));
    if (ok) {
        kw_x_document *written = open_bytes(out.data, out.size);
        assert_same_documents(document, written);
        kw_x_destroy(written);
    }
    kw_x_destroy(document);
    kw_buffer_free(&out);
    return ok;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    kw_buffer file = sample("route_tzip.x");
    bool was_refused = true;
    for (uint64_t nth = 1; was_refused; nth++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_tracker_fail_at(tracker, nth);
        kw_error error = {0};
        const bool ok = open_add_and_write(&file, kw_tracker_allocator(tracker), &error);
        was_refused = kw_tracker_get_stats(tracker).requests >= nth;
        assert_true(ok || (was_refused && error.code == KW_ERROR_MEMORY));
        test_close_tracker(tracker);
    }
    kw_buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_header_is_named),
        cmocka_unit_test(bad_values_give_the_place_object_and_member),
        cmocka_unit_test(binary_errors_give_the_byte),
        cmocka_unit_test(counts_are_not_trusted),
        cmocka_unit_test(limits_are_exact),
        cmocka_unit_test(compressed_files_are_checked),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
