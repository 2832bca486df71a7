#include "support/support.h"

#include "base/os.h"

#include <string.h>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

static void check_contents(const char *path, const char *expected) {
    kw_buffer contents = {0};
    kw_error error;
    assert_ok(kw_file_read(path, 0, &contents, &error), &error);
    assert_string_equal(contents.data, expected);
    kw_buffer_free(&contents);
}

static bool count_name(void *count, const char *name) {
    (void)name;
    ++*(int32_t *)count;
    return true;
}

static int32_t names_in(const char *folder) {
    int32_t count = 0;
    assert_true(kw_folder_list(folder, count_name, &count, NULL));
    return count;
}

static void a_file_appears_whole_or_not_at_all(void **state) {
    (void)state;
    const char *path = "files/小技/a.txt";
    test_fresh_folder("files");
    assert_true(kw_folder_create("files/小技/", NULL) && kw_file_write(path, "old", 3, NULL));
    kw_output *output = kw_output_open(&(kw_output_desc){.path = path}, NULL);
    assert_true(kw_output_write(output, "lost", 4, NULL));
    kw_output_discard(output);
    check_contents(path, "old");
    output = kw_output_open(&(kw_output_desc){.path = path, .durable = true}, NULL);
    assert_true(kw_output_write(output, "new", 3, NULL));
    check_contents(path, "old");
    assert_true(kw_output_commit(output, NULL));
    check_contents(path, "new");
    assert_int_equal(names_in("files/小技"), 1);
}

static void keep_existing_holds_even_against_a_late_rival(void **state) {
    (void)state;
    test_fresh_folder("files");
    const kw_output_desc desc = {.path = "files/key", .keep_existing = true};
    kw_error error;
    kw_output *output = kw_output_open(&desc, NULL);
    assert_true(kw_file_write(desc.path, "rival", 5, NULL));
    assert_false(kw_output_commit(output, &error));
    assert_int_equal(error.code, KW_ERROR_EXISTS);
    assert_null(kw_output_open(&desc, &error));
    check_contents(desc.path, "rival");
    assert_int_equal(names_in("files"), 1);
}

static void errors_name_the_path_and_the_cause(void **state) {
    (void)state;
    test_fresh_folder("files");
    kw_buffer contents = {0};
    kw_error error;
    assert_false(kw_file_read("files/none", 0, &contents, &error));
    assert_error(&error, KW_ERROR_NOT_FOUND, "files/none: ");
    assert_false(kw_file_read("files", 0, &contents, &error));
    assert_error(&error, KW_ERROR_IO, "is a folder");
    assert_false(kw_file_write("files/none/a", "", 0, &error));
    assert_error(&error, KW_ERROR_NOT_FOUND, "files/none/a: cannot be written: ");
    assert_true(kw_file_write("files/five", "12345", 5, NULL));
    assert_false(kw_file_read("files/five", 4, &contents, &error));
    assert_error(&error, KW_ERROR_LIMIT, "limit of 4 bytes");
    assert_int_equal(contents.size, 0);
    assert_false(kw_folder_create("files/five", &error));
    assert_int_equal(error.code, KW_ERROR_EXISTS);
    kw_buffer_free(&contents);
}

static void paths_are_joined_and_parted(void **state) {
    (void)state;
    static const char *const parents[][2] = {
        {"a/b/c", "a/b"}, {"a//b/", "a"}, {"a", "."}, {"/a", "/"}, {"/", "/"}};
    char path[KW_PATH_SIZE];
    for (size_t i = 0; i < KW_COUNT(parents); i++) {
        kw_path_parent(parents[i][0], path);
        assert_string_equal(path, parents[i][1]);
    }
    assert_true(kw_path_join(path, "a", path, NULL) && kw_path_join(path, "b", path, NULL));
    assert_string_equal(path, "/a/b");
    memset(path, 'x', KW_PATH_SIZE - 2);
    path[KW_PATH_SIZE - 2] = '\0';
    assert_false(kw_path_join(path, "y", path, NULL));
}

static void a_link_and_permissions_outlive_a_rewrite(void **state) {
    (void)state;
#ifdef _WIN32
    skip();
#else
    test_fresh_folder("files");
    assert_true(kw_file_write("files/real", "old", 3, NULL));
    assert_true(chmod("files/real", 0600) == 0 && symlink("real", "files/link") == 0);
    assert_true(kw_file_write("files/link", "new", 3, NULL));
    check_contents("files/real", "new");
    struct stat status;
    assert_true(stat("files/real", &status) == 0 && (status.st_mode & 0777) == 0600);
#endif
}

static void windows_names_are_known_everywhere(void **state) {
    (void)state;
    static const char *const reserved[] = {"con",      "AUX",   "Nul.txt", "com1",
                                           "LPT9.a.b", "com²",  "CONOUT$", "prn .x",
                                           "game.",    "game ", "a:b",     ""};
    static const char *const usable[] = {"console", "com", "com10", "aux1", "a.con", ".nul", "co"};
    for (size_t i = 0; i < KW_COUNT(reserved); i++) {
        assert_true(kw_path_is_reserved(reserved[i]));
    }
    for (size_t i = 0; i < KW_COUNT(usable); i++) {
        assert_false(kw_path_is_reserved(usable[i]));
    }
}

#ifndef _WIN32
enum { PIPED_SIZE = 1 << 20 }; // far more than a pipe holds

static void fill_pipe(void *end) {
    static const uint8_t zeros[PIPED_SIZE];
    const kwi_file file = {*(const int *)end};
    kwi_file_write(file, zeros, sizeof zeros, NULL);
    kwi_file_close(file, NULL);
}

static void a_pipe_that_does_not_block_is_waited_for(void **state) {
    (void)state;
    static uint8_t received[PIPED_SIZE + 1];
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    kwi_thread writer;
    assert_true(kwi_thread_start(&writer, fill_pipe, &ends[1]));
    size_t got = 0;
    kw_error error;
    assert_ok(kwi_file_read((kwi_file){ends[0]}, received, sizeof received, &got, &error), &error);
    kwi_thread_join(&writer);
    assert_int_equal(got, PIPED_SIZE);
    close(ends[0]);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_appears_whole_or_not_at_all),
        cmocka_unit_test(keep_existing_holds_even_against_a_late_rival),
        cmocka_unit_test(errors_name_the_path_and_the_cause),
        cmocka_unit_test(paths_are_joined_and_parted),
        cmocka_unit_test(a_link_and_permissions_outlive_a_rewrite),
        cmocka_unit_test(windows_names_are_known_everywhere),
#ifndef _WIN32
        cmocka_unit_test(a_pipe_that_does_not_block_is_waited_for),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
