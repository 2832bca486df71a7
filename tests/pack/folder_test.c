// What is special to real folders: they change, and they hold links.
#include "fixture.h"

#include <stdio.h>
#include <time.h>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

static uint64_t stamp_of(kw_vfs *vfs, const char *name) {
    kw_error error;
    kw_vfs_info info;
    assert_ok(kw_vfs_get_info(vfs, name, &info, &error), &error);
    assert_int_not_equal(info.stamp, 0);
    return info.stamp;
}

static kw_error refusal_to_pack(const char *folder) {
    kw_error error = {0};
    test_remove_tree("refused.kwp");
    assert_false(
        kw_pack_write(&(kw_pack_desc){.folder = folder, .output = "refused.kwp"}, NULL, &error));
    assert_false(exists("refused.kwp"));
    return error;
}

static void changes_are_seen_at_once(void **state) {
    (void)state;
    kw_vfs *vfs = mount_path(test_fresh_folder("in"));
    for (int round = 0; round < 20; round++) {
        assert_failed(failure_of(vfs, "art/a.png"), KW_ERROR_NOT_FOUND, "art/a.png");
        put_text("in/Art/A.png", "first");
        const uint64_t first = stamp_of(vfs, "art/a.png");
        assert_int_equal(stamp_of(vfs, "ART/a.png"), first);
        put_text("in/Art/A.png", "the second");
        assert_int_not_equal(stamp_of(vfs, "art/a.png"), first);
        assert_int_equal(rename("in/Art/A.png", "in/Art/a.PNG"), 0);
        assert_holds_text(vfs, "art/a.png", "the second");
        test_remove_tree(round % 2 == 0 ? "in/Art" : "in/Art/a.PNG");
    }
    kw_vfs_destroy(vfs);
}

static void names_that_differ_only_in_form_are_refused(void **state) {
    (void)state;
    static const char *const clashes[][3] = {
        {"in/x/A.png", "in/x/a.png", "'x/A.png' and 'x/a.png'"},
        {"in/Art/a", "in/art/b", "'Art' and 'art'"},
        {"in/\u304C", "in/\u304B\u3099", "'\u304B\u3099' and '\u304C'"},
    };
    test_fresh_folder("in");
    put_text("in/probe", "");
    if (exists("in/PROBE")) {
        skip(); // this file system cannot hold such names
    }
    for (size_t i = 0; i < KW_COUNT(clashes); i++) {
        test_fresh_folder("in");
        put_text(clashes[i][0], "one");
        put_text(clashes[i][1], "other");
        assert_failed(refusal_to_pack("in"), KW_ERROR_INVALID, clashes[i][2]);
        kw_vfs *vfs = mount_path("in");
        assert_failed(failure_of(vfs, clashes[i][0] + strlen("in/")), KW_ERROR_INVALID,
                      "differ only");
        kw_vfs_destroy(vfs);
    }
}

#ifndef _WIN32

static void make_link(const char *target, const char *path) {
    assert_int_equal(symlink(target, path), 0);
}

static void a_twin_of_the_same_size_and_date_is_seen(void **state) {
    (void)state;
    const struct timespec dates[2] = {{.tv_sec = 1000}, {.tv_sec = 1000}};
    kw_vfs *vfs = mount_path(test_fresh_folder("in"));
    put_text("in/a", "one");
    assert_int_equal(utimensat(AT_FDCWD, "in/a", dates, 0), 0);
    const uint64_t first = stamp_of(vfs, "a");
    put_text("in/a", "two");
    assert_int_equal(utimensat(AT_FDCWD, "in/a", dates, 0), 0);
    assert_int_not_equal(stamp_of(vfs, "a"), first);
    kw_vfs_destroy(vfs);
}

static void a_file_added_to_an_old_folder_is_seen(void **state) {
    (void)state;
    const struct timespec dates[2] = {{.tv_sec = 1000}, {.tv_sec = 1000}};
    kw_vfs *vfs = mount_path(test_fresh_folder("in"));
    assert_int_equal(utimensat(AT_FDCWD, "in", dates, 0), 0);
    assert_failed(failure_of(vfs, "a"), KW_ERROR_NOT_FOUND, "not found");
    put_text("in/a", "new");
    assert_holds_text(vfs, "a", "new");
    kw_vfs_destroy(vfs);
}

// Listing a folder allocates, so the tracker shows how often it is listed.
static void a_folder_dated_in_the_future_is_not_listed_for_each_miss(void **state) {
    (void)state;
    enum { MISSES = 100, NINE_HOURS = 9 * 3600 };
    const time_t futures[] = {time(NULL) + NINE_HOURS, (time_t)13000000000}; // the year 2381
    for (size_t i = 0; i < KW_COUNT(futures); i++) {
        test_fresh_folder("in");
        put_text("in/a", "old");
        const struct timespec dates[2] = {{.tv_sec = futures[i]}, {.tv_sec = futures[i]}};
        assert_int_equal(utimensat(AT_FDCWD, "in", dates, 0), 0);
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_vfs *vfs =
            kw_vfs_create(&(kw_vfs_desc){.allocator = kw_tracker_allocator(tracker)}, NULL);
        mount_more(vfs, "in");
        for (int miss = 0; miss < MISSES; miss++) {
            assert_failed(failure_of(vfs, "b"), KW_ERROR_NOT_FOUND, "not found");
        }
        assert_in_range(kw_tracker_get_stats(tracker).requests, 1, MISSES);
        put_text("in/b", "new");
        assert_holds_text(vfs, "b", "new");
        kw_vfs_destroy(vfs);
        test_close_tracker(tracker);
    }
}

static void a_fan_of_links_is_refused(void **state) {
    (void)state;
    enum { LEVELS = 30 }; // each has two links to the next, which makes 2^30 paths
    test_fresh_folder("in");
    for (int level = LEVELS; level >= 0; level--) {
        char path[KW_PATH_SIZE];
        char next[KW_PATH_SIZE];
        snprintf(next, sizeof next, "../%d", level + 1);
        snprintf(path, sizeof path, "in/%d/file", level);
        put_text(path, "x");
        for (int link = 0; level < LEVELS && link < 2; link++) {
            snprintf(path, sizeof path, "in/%d/%d", level, link);
            make_link(next, path);
        }
    }
    assert_failed(refusal_to_pack("in"), KW_ERROR_LIMIT, "4096 links to folders");
    kw_vfs *vfs = mount_path("in");
    kw_error error;
    assert_false(kw_pack_verify(vfs, NULL, NULL, &error));
    assert_error(&error, KW_ERROR_LIMIT, "4096 links to folders");
    assert_holds_text(vfs, "0/1/0/file", "x");
    kw_vfs_destroy(vfs);
}

static void many_links_to_one_file_are_not_packed(void **state) {
    (void)state;
    enum { LINKS = 20, SIZE = 100 << 20 };
    test_fresh_folder("in");
    put_text("in/large", "");
    assert_int_equal(truncate("in/large", SIZE), 0);
    for (int link = 0; link < LINKS; link++) {
        char path[KW_PATH_SIZE];
        snprintf(path, sizeof path, "in/%d", link);
        make_link("large", path);
    }
    assert_failed(refusal_to_pack("in"), KW_ERROR_LIMIT, "its links add over the limit");
}

static void links_inside_the_root_are_followed(void **state) {
    (void)state;
    test_fresh_folder("in");
    test_remove_tree("root-link");
    put_text("in/real/a", "inside");
    make_link("real", "in/alias");
    make_link("../in/real/a", "in/b");
    make_link("in", "root-link");
    make_pack("root-link", "in.kwp", UNPROTECTED);
    static const char *const sources[] = {"root-link", "in.kwp"};
    for (size_t i = 0; i < KW_COUNT(sources); i++) {
        kw_vfs *vfs = mount_path(sources[i]);
        assert_names(vfs, NULL, "alias/a|b|real/a|");
        assert_holds_text(vfs, "alias/a", "inside");
        assert_holds_text(vfs, "b", "inside");
        kw_vfs_destroy(vfs);
    }
}

static void links_out_of_the_root_are_never_read(void **state) {
    (void)state;
    test_fresh_folder("in");
    put_text("in-private/secret", "secret"); // its path starts with the root's
    make_link("../in-private", "in/folder");
    make_link("../in-private/secret", "in/file");
    kw_vfs *vfs = mount_path("in");
    assert_failed(failure_of(vfs, "file"), KW_ERROR_INVALID, "outside the root");
    assert_failed(failure_of(vfs, "folder/secret"), KW_ERROR_INVALID, "outside the root");
    assert_names(vfs, NULL, "");
    kw_vfs_destroy(vfs);
    assert_failed(refusal_to_pack("in"), KW_ERROR_INVALID, "in/file leads outside the root");
}

static void links_out_of_the_root_are_never_written(void **state) {
    (void)state;
    static const char *const links[][2] = {{"../elsewhere", "out/x"},
                                           {"../../elsewhere/a", "out/x/a"},
                                           {"../../elsewhere/b", "out/x/a"}};
    test_fresh_folder("in");
    put_text("in/x/a", "new");
    test_fresh_folder("elsewhere");
    put_text("elsewhere/a", "old");
    kw_vfs *vfs = mount_path("in");
    kw_vfs *elsewhere = mount_path("elsewhere");
    for (size_t i = 0; i < KW_COUNT(links); i++) {
        char parent[KW_PATH_SIZE];
        kw_path_parent(links[i][1], parent);
        test_fresh_folder("out");
        assert_true(kw_folder_create(parent, NULL));
        make_link(links[i][0], links[i][1]);
        kw_error error;
        assert_false(kw_pack_extract(vfs, "out", NULL, NULL, &error));
        assert_error(&error, KW_ERROR_INVALID, "link");
        assert_names(elsewhere, NULL, "a|");
        assert_holds_text(elsewhere, "a", "old");
    }
    kw_vfs_destroy(vfs);
    kw_vfs_destroy(elsewhere);
}

// A mount passes over it, and packing stops at it.
static void assert_unpackable(kw_error_code code, const char *text) {
    put_text("in/fine", "fine");
    assert_failed(refusal_to_pack("in"), code, text);
    kw_vfs *vfs = mount_path("in");
    assert_names(vfs, NULL, "fine|");
    kw_vfs_destroy(vfs);
    test_fresh_folder("in");
}

static void what_a_pack_cannot_hold_is_named(void **state) {
    (void)state;
    test_fresh_folder("in");
    make_link(".", "in/loop");
    assert_unpackable(KW_ERROR_INVALID, "'loop' leads to a folder that holds it");
    make_link("gone", "in/broken");
    assert_unpackable(KW_ERROR_NOT_FOUND, "broken: is a broken link");
    assert_int_equal(mkfifo("in/pipe", 0600), 0);
    assert_unpackable(KW_ERROR_INVALID, "pipe: is neither");
    put_text("in/a\\b", "");
    assert_unpackable(KW_ERROR_INVALID, "backslash");
    put_text("in/c:d", "");
    assert_unpackable(KW_ERROR_INVALID, "drive letter");
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_are_seen_at_once),
        cmocka_unit_test(names_that_differ_only_in_form_are_refused),
#ifndef _WIN32
        cmocka_unit_test(a_twin_of_the_same_size_and_date_is_seen),
        cmocka_unit_test(a_file_added_to_an_old_folder_is_seen),
        cmocka_unit_test(a_folder_dated_in_the_future_is_not_listed_for_each_miss),
        cmocka_unit_test(a_fan_of_links_is_refused),
        cmocka_unit_test(many_links_to_one_file_are_not_packed),
        cmocka_unit_test(links_inside_the_root_are_followed),
        cmocka_unit_test(links_out_of_the_root_are_never_read),
        cmocka_unit_test(links_out_of_the_root_are_never_written),
        cmocka_unit_test(what_a_pack_cannot_hold_is_named),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
