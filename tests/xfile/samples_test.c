// Files that release 1.0 wrote, which every later release must open whole. Never rewrite them.
#include "documents.h"
#include "profile.h"

#include <stdio.h>

static const char *const encodings[] = {"txt", "bin", "tzip", "bzip"};

static const char *sample_path(const char *name, const char *encoding) {
    char relative[KW_PATH_SIZE];
    snprintf(relative, sizeof relative, "tests/xfile/samples/%s_%s.x", name, encoding);
    return test_source_path(relative);
}

static void documents_open_whole(void **state) {
    (void)state;
    kw_x_document *text = open_path(sample_path("route", "txt"));
    const kw_x_object *ferry = kw_x_find(text, "ferry");
    assert_string_equal(kw_x_string(kw_x_get(ferry, "label")), "maps\\\x95\\.png");
    assert_int_equal(kw_x_integer(kw_x_get(ferry, "stops[1].id")), -9);
    assert_true(kw_x_number(kw_x_get(ferry, "speeds[3]")) == 0.1F);
    assert_true(kw_x_number(kw_x_get(ferry, "fare")) == 2.718281828459045);
    assert_ptr_equal(kw_x_resolve(text, ferry->first_child), kw_x_find(text, "pier"));
    for (size_t i = 1; i < KW_COUNT(encodings); i++) {
        kw_x_document *other = open_path(sample_path("route", encodings[i]));
        assert_int_equal(kw_x_get_info(other)->encoding, i);
        assert_same_documents(text, other);
        kw_x_destroy(other);
    }
    kw_x_destroy(text);
}

static void structs_load_whole(void **state) {
    (void)state;
    for (size_t i = 0; i < KW_COUNT(encodings); i++) {
        kw_x_document *document = open_path(sample_path("profile", encodings[i]));
        profile loaded;
        kw_error error;
        assert_ok(kw_x_get_struct(document, first_object(document), &profile_type, &loaded, &error),
                  &error);
        assert_memory_equal(&loaded, &sample_profile, sizeof loaded);
        kw_x_destroy(document);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(documents_open_whole),
        cmocka_unit_test(structs_load_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
