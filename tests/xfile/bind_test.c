// Saving and loading structs whose description has not changed.
#include "documents.h"
#include "profile.h"

#include <kowaza/save.h>

static kw_buffer encode(const kw_x_struct *type, const void *structs, size_t count,
                        kw_x_encoding encoding) {
    kw_buffer file = {0};
    kw_error error;
    assert_ok(kw_x_encode(type, structs, count, encoding, &file, &error), &error);
    return file;
}

static void assert_holds_the_sample(const kw_buffer *file) {
    profile loaded;
    memset(&loaded, 0xAA, sizeof loaded);
    kw_error error;
    assert_ok(kw_x_decode(&profile_type, file->data, file->size, &loaded, 1, NULL, &error), &error);
    assert_memory_equal(&loaded, &sample_profile, sizeof loaded);
}

static void every_kind_of_field_round_trips(void **state) {
    (void)state;
    for (kw_x_encoding encoding = KW_X_TXT; encoding <= KW_X_BZIP; encoding++) {
        kw_buffer file = encode(&profile_type, &sample_profile, 1, encoding);
        assert_holds_the_sample(&file);
        kw_buffer_free(&file);
    }
}

static void both_forms_of_save_hold_a_struct(void **state) {
    (void)state;
    const kw_key key = {{1, 2, 3}};
    test_fresh_folder("saves");
    for (int readable = 0; readable < 2; readable++) {
        const kw_save_desc save = {.path = "saves/profile.x", .key = &key, .readable = readable};
        kw_buffer file = encode(&profile_type, &sample_profile, 1, readable ? KW_X_TXT : KW_X_BIN);
        kw_error error;
        assert_ok(kw_save_write(&save, file.data, file.size, &error), &error);
        kw_buffer_clear(&file);
        assert_ok(kw_save_read(&save, &file, NULL, &error), &error);
        assert_holds_the_sample(&file);

        // As it lies on the disk, the readable one is a text .x file, and the sealed one is not.
        kw_x_document *document = kw_x_open(&(kw_x_open_desc){.path = save.path}, &error);
        assert_int_equal(document != NULL, readable);
        if (document) {
            assert_null(kw_x_get_info(document)->warning);
            kw_buffer_clear(&file);
            assert_ok(kw_file_read(save.path, 0, &file, &error), &error);
            assert_holds_the_sample(&file);
        }
        kw_x_destroy(document);
        kw_buffer_free(&file);
    }
}

static void a_table_is_an_object_for_each_struct(void **state) {
    (void)state;
    kw_buffer file = encode(&record_type, sample_profile.records, 2, KW_X_TXT);
    record table[3] = {0};
    size_t count = 0;
    kw_error error;
    assert_false(kw_x_decode(&record_type, file.data, file.size, table, 1, &count, &error));
    assert_error(&error, KW_ERROR_LIMIT, "room for only 1 of Record");
    assert_false(kw_x_decode(&record_type, file.data, file.size, table, 3, NULL, &error));
    assert_error(&error, KW_ERROR_NOT_FOUND, "expected 3 of Record, found 2");
    assert_true(count == 0 && table[0].name[0] == '\0');
    assert_ok(kw_x_decode(&record_type, file.data, file.size, table, 3, &count, &error), &error);
    assert_int_equal(count, 2);
    assert_memory_equal(table, sample_profile.records, 2 * sizeof *table);
    kw_buffer_free(&file);
}

static bool decode_text(const char *text, record table[2], size_t *count, kw_error *error) {
    return kw_x_decode(&record_type, text, strlen(text), table, 2, count, error);
}

static void a_typed_file_needs_no_template(void **state) {
    (void)state;
    record table[2];
    size_t count = 0;
    kw_error error;
    assert_ok(decode_text(HEADER "Header {1;0;1;} record top { \"A\"; \"12\"; \"hard\"; 1; }",
                          table, &count, &error),
              &error);
    assert_true(count == 1 && table[0].score == 12 && table[0].level == HARD);
    assert_false(
        decode_text(HEADER "Recrod { \"A\"; \"12\"; \"hard\"; 1; }", table, &count, &error));
    assert_error(&error, KW_ERROR_DAMAGED, "line 2, column 1: expected the name of a template");
    assert_false(
        decode_text(HEADER "Record b { \"A\"; \"1\"; \"herd\"; 1; }", table, &count, &error));
    assert_error(&error, KW_ERROR_INVALID,
                 "Record 'b', member level: expected one of \"easy\", \"hard\", found \"herd\"");
}

static void structs_can_be_named_children_and_referred_to(void **state) {
    (void)state;
    kw_x_document *document = kw_x_create(NULL, NULL);
    kw_error error;
    const kw_x_object *root = kw_x_add(document, &(kw_x_object_desc){.type = "Frame"}, &error);
    assert_ok(kw_x_add_reference(document, root, "best", NULL, &error), &error);
    assert_ok(kw_x_add_reference(document, root, "worst", NULL, &error), &error);
    const kw_x_object *owner =
        kw_x_add_struct(document, root, "me", &profile_type, &sample_profile, &error);
    assert_ok(owner, &error);
    assert_ok(kw_x_add_struct(document, owner, "best", &record_type, &sample_profile.best, &error),
              &error);
    kw_x_document *again = reopen(document, KW_X_TXT, 0);
    const kw_x_object *reference = first_object(again)->first_child;
    record loaded;
    assert_ok(kw_x_get_struct(again, reference, &record_type, &loaded, &error), &error);
    assert_memory_equal(&loaded, &sample_profile.best, sizeof loaded);
    assert_false(kw_x_get_struct(again, reference->next, &record_type, &loaded, &error));
    assert_error(&error, KW_ERROR_NOT_FOUND, "there is no Record 'worst'");
    kw_x_destroy(again);
    kw_x_destroy(document);
}

static void assert_unsavable(const profile *value, const char *message) {
    kw_buffer file = {0};
    kw_error error;
    assert_false(kw_x_encode(&profile_type, value, 1, KW_X_TXT, &file, &error));
    assert_error(&error, KW_ERROR_INVALID, message);
    assert_int_equal(file.size, 0);
}

static void a_broken_struct_is_not_saved(void **state) {
    (void)state;
    profile value = sample_profile;
    value.record_count = -1;
    assert_unsavable(&value, "member records: record_count is not from 0 to 4");
    value.record_count = 2;
    value.records[1].level = (rank)1;
    assert_unsavable(&value, "member records[1].level: the value 1 has no name");
    memset(value.slots[0], 'x', sizeof value.slots[0]);
    assert_unsavable(&value, "member slots[0]: the string has no NUL");
}

static void describe(void *type) {
    kw_buffer text = {0};
    kw_x_struct_templates(type, &text);
    kw_buffer_free(&text);
}

static void a_senseless_description_asserts(void **state) {
    (void)state;
    const kw_x_field twice[] = {KW_X_FIELD(record, score), KW_X_FIELD(record, score)};
    kw_x_struct type = KW_X_STRUCT("Twice", record, twice, NULL);
    assert_aborts(describe, &type, "listed twice");
    const kw_x_field wrong[] = {KW_X_NESTED(profile, window, &record_type)};
    type = (kw_x_struct)KW_X_STRUCT("Wrong", profile, wrong, NULL);
    assert_aborts(describe, &type, "the description of another struct");
    type = profile_type;
    type.name = "Record";
    assert_aborts(describe, &type, "the same template name");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_field_round_trips),
        cmocka_unit_test(both_forms_of_save_hold_a_struct),
        cmocka_unit_test(a_table_is_an_object_for_each_struct),
        cmocka_unit_test(a_typed_file_needs_no_template),
        cmocka_unit_test(structs_can_be_named_children_and_referred_to),
        cmocka_unit_test(a_broken_struct_is_not_saved),
        cmocka_unit_test(a_senseless_description_asserts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
