// What only Windows does: drives, backslashes, MAX_PATH, held files and APPDATA.
#include "support/support.h"

#include "base/os.h"

#include <string.h>

static void check_contents(const char *path, const char *expected) {
    kw_buffer contents = {0};
    kw_error error;
    assert_ok(kw_file_read(path, 0, &contents, &error), &error);
    assert_string_equal(contents.data, expected);
    kw_buffer_free(&contents);
}

static bool keep_name(void *out, const char *name) {
    return kw_path_join("", name, out, NULL);
}

static void check_parent(const char *path, const char *expected) {
    char parent[KW_PATH_SIZE];
    kw_path_parent(path, parent);
    assert_string_equal(parent, expected);
}

// "C:" alone would mean the working folder of that drive.
static void the_root_of_a_drive_keeps_its_separator(void **state) {
    (void)state;
    check_parent("C:/game/saucer.exe", "C:/game");
    check_parent("C:/saucer.exe", "C:/");
    check_parent("C:\\game\\", "C:\\");
    check_parent("C:/", "C:/");
}

// Each length on either side of the limits for folders (248) and for files (260).
static void paths_pass_max_path(void **state) {
    (void)state;
    enum { LEVELS = 150 };
    char folder[KW_PATH_SIZE] = "long";
    char path[KW_PATH_SIZE];
    char found[KW_PATH_SIZE];
    kw_error error;
    test_fresh_folder(folder);
    for (int32_t level = 0; level < LEVELS; level++) {
        assert_true(kw_path_join(folder, "技", folder, NULL));
        assert_ok(kwi_folder_make(folder, &error), &error);
        assert_true(kw_path_join(folder, "表🛸.txt", path, NULL));
        assert_ok(kw_file_write(path, "deep", 4, &error), &error);
        check_contents(path, "deep");
        assert_ok(kw_folder_list(folder, keep_name, found, &error), &error);
        assert_string_equal(found, "表🛸.txt");
        assert_ok(kw_path_resolve(path, found, &error), &error);
        assert_memory_equal(found + 1, ":/", 2);
        assert_string_equal(found + strlen(found) - strlen(path), path);
        assert_ok(kw_path_remove(path, &error), &error);
    }
    test_remove_tree("long");
}

static void a_held_file_is_busy_and_keeps_its_contents(void **state) {
    (void)state;
    test_fresh_folder("held");
    kw_error error;
    kwi_file holder;
    assert_true(kw_file_write("held\\a", "old", 3, NULL));
    assert_true(kwi_file_open("held/a", KWI_OPEN_READ, &holder, NULL));
    assert_false(kw_file_write("held/a", "new", 3, &error));
    assert_error(&error, KW_ERROR_BUSY, "held/a: is in use");
    check_contents("held/a", "old");
    assert_true(kwi_file_close(holder, NULL));
    assert_ok(kw_file_write("held/a", "new", 3, &error), &error);
    check_contents("held/a", "new");
}

static void close_after_a_moment(void *file) {
    const double moment = 0.1;
    kw_time_sleep(moment);
    kwi_file_close(*(const kwi_file *)file, NULL);
}

static void an_output_waits_for_a_file_that_is_held_briefly(void **state) {
    (void)state;
    kw_error error;
    kwi_file holder;
    kwi_thread scanner;
    assert_true(kw_file_write("scanned", "old", 3, NULL));
    assert_true(kwi_file_open("scanned", KWI_OPEN_READ, &holder, NULL));
    assert_true(kwi_thread_start(&scanner, close_after_a_moment, &holder));
    const bool written = kw_file_write("scanned", "new", 3, &error);
    kwi_thread_join(&scanner);
    assert_ok(written, &error);
    check_contents("scanned", "new");
}

static void code_pages_are_decoded(void **state) {
    (void)state;
    const kwi_code_page gbk = {.number = 936};
    kw_buffer text = {0};
    assert_true(kwi_code_page_is_installed(&gbk));
    assert_true(kwi_code_page_decode(&gbk, "\xCD\xBC\xC6\xAC", &text));
    assert_false(kwi_code_page_decode(&gbk, "\xCD", &text));
    assert_string_equal(text.data, "图片");
    kw_buffer_free(&text);
}

static void bad_names_are_explained(void **state) {
    (void)state;
    kw_error error;
    assert_false(kw_file_write("what?.txt", "", 0, &error));
    assert_error(&error, KW_ERROR_INVALID, "what?.txt: Windows does not allow this name");
    assert_false(kw_file_write("\x8F\xAC\x8B\x5A", "", 0, &error)); // Shift-JIS
    assert_error(&error, KW_ERROR_INVALID, "not UTF-8");
}

static void nul_is_a_device(void **state) {
    (void)state;
    kw_path_info info;
    kw_error error;
    assert_ok(kw_path_get_info("NUL", &info, &error), &error);
    assert_int_equal(info.type, KW_PATH_OTHER);
    assert_ok(kw_file_write("NUL", "gone", 4, &error), &error);
}

static void user_data_is_in_appdata_unless_told_otherwise(void **state) {
    (void)state;
    char folder[KW_PATH_SIZE];
    kw_error error;
    test_set_environment("APPDATA", "C:\\Users\\a\\AppData\\Roaming");
    test_set_environment("XDG_DATA_HOME", "D:\\portable");
    assert_true(kwi_folder_of_user_data(folder, NULL));
    assert_string_equal(folder, "D:/portable");
    test_set_environment("XDG_DATA_HOME", "relative");
    assert_true(kwi_folder_of_user_data(folder, NULL));
    assert_string_equal(folder, "C:/Users/a/AppData/Roaming");
    test_set_environment("APPDATA", NULL);
    assert_false(kwi_folder_of_user_data(folder, &error));
    assert_error(&error, KW_ERROR_NOT_FOUND, "APPDATA");
}

static void arguments_that_the_program_made_up_are_kept(void **state) {
    (void)state;
    char *made_up[] = {"game", "--record", "小技.kwr", NULL};
    char **argv = made_up;
    int argc = 3;
    kw_process_use_utf8(&argc, &argv);
    assert_int_equal(argc, 3);
    assert_string_equal(argv[0], "game");
    assert_string_equal(argv[2], "小技.kwr");
    assert_null(argv[3]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_root_of_a_drive_keeps_its_separator),
        cmocka_unit_test(paths_pass_max_path),
        cmocka_unit_test(a_held_file_is_busy_and_keeps_its_contents),
        cmocka_unit_test(an_output_waits_for_a_file_that_is_held_briefly),
        cmocka_unit_test(code_pages_are_decoded),
        cmocka_unit_test(bad_names_are_explained),
        cmocka_unit_test(nul_is_a_device),
        cmocka_unit_test(user_data_is_in_appdata_unless_told_otherwise),
        cmocka_unit_test(arguments_that_the_program_made_up_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
