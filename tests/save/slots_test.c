// Slots on the real disk.
#include "support/support.h"

#include <kowaza/save.h>

#include <string.h>

static const kw_key key = {{1}};

static void keep_report(void *context, const kw_error *problem) {
    *(kw_error *)context = *problem;
}

static void write_text(const kw_save_desc *desc, const char *text) {
    kw_error error;
    assert_ok(kw_save_write(desc, text, strlen(text), &error), &error);
}

static void expect_text(const kw_save_desc *desc, const char *text, bool from_backup) {
    kw_buffer out = {0};
    kw_error error;
    bool restored = !from_backup;
    assert_ok(kw_save_read(desc, &out, &restored, &error), &error);
    assert_string_equal((const char *)out.data, text);
    assert_int_equal(restored, from_backup);
    kw_buffer_free(&out);
}

static void expect_error(const kw_save_desc *desc, kw_error_code code, const char *text) {
    kw_buffer out = {0};
    kw_error error;
    assert_false(kw_save_read(desc, &out, NULL, &error));
    assert_error(&error, code, text);
    kw_buffer_free(&out);
}

static void slots_are_files_in_the_users_folder(void **state) {
    (void)state;
    const kw_save_desc first = {.game = "Kowaza 試験", .key = &key};
    const kw_save_desc second = {.game = first.game, .slot = "セーブ 2", .key = &key};
    assert_true(kw_save_remove(&first, NULL) && kw_save_remove(&second, NULL));
    write_text(&first, "one");
    write_text(&second, "two");
    expect_text(&first, "one", false);
    expect_text(&second, "two", false);

    char path[KW_PATH_SIZE];
    assert_true(kw_save_path(&first, path, NULL));
    assert_non_null(strstr(path, "/Kowaza 試験/default.save"));
    expect_text(&(kw_save_desc){.path = path, .key = &key}, "one", false);

    write_text(&first, "one, with a backup");
    assert_true(kw_save_remove(&first, NULL) && kw_save_remove(&second, NULL));
    expect_error(&first, KW_ERROR_NOT_FOUND, "there is no save");
    kw_path_parent(path, path);
    assert_true(kw_path_remove(path, NULL)); // only an empty folder can be removed
}

static void loading_tells_the_outcomes_apart(void **state) {
    (void)state;
    kw_error report = {0};
    test_remove_tree("saves");
    kw_save_desc desc = {
        .path = "saves/deep/s", .key = &key, .report = keep_report, .report_context = &report};
    expect_error(&desc, KW_ERROR_NOT_FOUND, "no save");
    write_text(&desc, "old");
    desc.readable = true;
    write_text(&desc, "new");
    expect_text(&desc, "new", false);
    assert_int_equal(report.code, KW_OK);
    expect_error(&(kw_save_desc){.path = desc.path, .key = &(kw_key){{2}}}, KW_ERROR_DAMAGED,
                 "saves/deep/s: edited, damaged or wrong key");
    expect_error(&(kw_save_desc){.path = desc.path}, KW_ERROR_KEY, "needs a key");

    assert_true(kw_file_write(desc.path, "junk", strlen("junk"), NULL));
    expect_text(&desc, "old", true);
    assert_error(&report, KW_ERROR_DAMAGED, "restored from the backup");
    write_text(&desc, "newer");
    assert_error(&report, KW_ERROR_DAMAGED, "kept as s.unreadable-1");

    assert_true(kw_path_remove(desc.path, NULL));
    expect_text(&desc, "old", true); // the junk never became the backup
    assert_true(kw_file_write("saves/deep/s.bak", "", 0, NULL));
    expect_error(&desc, KW_ERROR_DAMAGED, "s.bak");
}

static void a_name_that_some_system_refuses_is_refused(void **state) {
    (void)state;
    static const char *const bad[] = {"",    "..",      "a/b",  "a\\b", "C:",  "why?",
                                      "a\n", "nul.txt", "COM1", "end ", "\xFF"};
    static const char *const good[] = {"console", "com10", "co", "a.b", "on", "1"};
    char path[KW_PATH_SIZE];
    kw_error error;
    for (size_t i = 0; i < KW_COUNT(bad); i++) {
        assert_false(kw_save_path(&(kw_save_desc){.game = bad[i]}, path, &error));
        assert_error(&error, KW_ERROR_INVALID, "save's game");
        assert_false(kw_save_path(&(kw_save_desc){.game = "g", .slot = bad[i]}, path, &error));
        assert_error(&error, KW_ERROR_INVALID, "save's slot");
    }
    for (size_t i = 0; i < KW_COUNT(good); i++) {
        assert_true(kw_save_path(&(kw_save_desc){.game = good[i], .slot = good[i]}, path, NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_are_files_in_the_users_folder),
        cmocka_unit_test(loading_tells_the_outcomes_apart),
        cmocka_unit_test(a_name_that_some_system_refuses_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
