#include "fixture.h"

#include <stdio.h>

static const size_t sizes[] = {0, 1, 1023, 1025, CHUNK - 1, CHUNK, CHUNK + 1, (size_t)3 * CHUNK};

static void put_and_free(const char *path, kw_buffer bytes) {
    put_bytes(path, bytes.data, bytes.size);
    kw_buffer_free(&bytes);
}

static void fill_folder(const char *folder, bool backwards) {
    test_fresh_folder(folder);
    for (size_t i = 0; i < KW_COUNT(sizes); i++) {
        const size_t size = sizes[backwards ? KW_COUNT(sizes) - 1 - i : i];
        char path[KW_NAME_SIZE];
        snprintf(path, sizeof path, "%s/noise/%zu", folder, size);
        put_and_free(path, make_noise(size));
        snprintf(path, sizeof path, "%s/prose/%zu", folder, size);
        put_and_free(path, make_prose(size));
    }
}

static bool same_bytes(const char *first, const char *second) {
    kw_buffer a = load(first);
    kw_buffer b = load(second);
    const bool same = a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
    kw_buffer_free(&a);
    kw_buffer_free(&b);
    return same;
}

static bool compare_extracted(void *context, const char *name, const kw_vfs_info *info) {
    (void)context;
    (void)info;
    char original[KW_PATH_SIZE];
    char extracted[KW_PATH_SIZE];
    return kw_path_join("in", name, original, NULL) && kw_path_join("out", name, extracted, NULL) &&
           same_bytes(original, extracted);
}

static void every_size_comes_back(void **state) {
    (void)state;
    fill_folder("in", false);
    kw_vfs *folder = mount_path("in");
    for (protection level = 0; level < PROTECTIONS; level++) {
        make_pack("in", "in.kwp", level);
        kw_vfs *vfs = mount_path("in.kwp");
        kw_pack_totals totals;
        kw_error error;
        test_remove_tree("out");
        assert_ok(kw_pack_extract(vfs, "out", NULL, &totals, &error), &error);
        assert_int_equal(totals.files, 2 * KW_COUNT(sizes));
        assert_true(kw_vfs_list(folder, NULL, compare_extracted, NULL, NULL));
        kw_vfs_destroy(vfs);
    }
    kw_vfs_destroy(folder);
}

// Stored chunks that lie together are read in one go.
static void runs_of_stored_and_compressed_chunks_come_back(void **state) {
    (void)state;
    kw_buffer mixed = make_noise((size_t)23 * CHUNK + 1);
    memset(mixed.data + (size_t)11 * CHUNK, 'a', CHUNK);
    test_fresh_folder("in");
    put_bytes("in/mixed", mixed.data, mixed.size);
    for (protection level = 0; level < PROTECTIONS; level++) {
        make_pack("in", "in.kwp", level);
        kw_vfs *vfs = mount_path("in.kwp");
        assert_holds(vfs, "mixed", mixed.data, mixed.size);
        assert_seeks(vfs, "mixed", &mixed, 10);
        kw_vfs_destroy(vfs);
        kw_buffer pack = load("in.kwp");
        pack.data[(size_t)2 * CHUNK + CHUNK / 2] ^= 1;
        assert_failed(verdict_on(pack.data, pack.size), KW_ERROR_DAMAGED, "chunk at byte 131072");
        kw_buffer_free(&pack);
    }
    kw_buffer_free(&mixed);
}

static void the_same_files_give_the_same_bytes(void **state) {
    (void)state;
    fill_folder("in", false);
    fill_folder("copy", true);
    for (protection level = 0; level < PROTECTIONS; level++) {
        kw_pack_desc first = describe_pack("in", "first.kwp", level);
        kw_pack_desc second = describe_pack("./copy/", "second.kwp", level);
        first.threads = 1;
        second.threads = 5;
        assert_true(kw_pack_write(&first, NULL, NULL) && kw_pack_write(&second, NULL, NULL));
        assert_true(same_bytes("first.kwp", "second.kwp"));
    }
    make_pack("copy", "copy/self.kwp", DISGUISED);
    make_pack("copy", "copy/self.kwp", DISGUISED);
    assert_true(same_bytes("first.kwp", "copy/self.kwp"));
}

static kw_vfs_info info_in(const char *pack, const char *name) {
    kw_vfs *vfs = mount_path(pack);
    kw_vfs_info info;
    assert_true(kw_vfs_get_info(vfs, name, &info, NULL));
    kw_vfs_destroy(vfs);
    return info;
}

static void only_what_pays_is_compressed(void **state) {
    (void)state;
    fill_folder("in", false);
    make_pack("in", "in.kwp", UNPROTECTED);
    assert_int_equal(info_in("in.kwp", "noise/65537").method, KW_VFS_STORED);
    assert_int_equal(info_in("in.kwp", "noise/65537").stored_size, CHUNK + 1);
    assert_int_equal(info_in("in.kwp", "prose/65537").method, KW_VFS_ZSTD);
    assert_in_range(info_in("in.kwp", "prose/65537").stored_size, 1, CHUNK / 4);
    assert_true(kw_pack_write(&(kw_pack_desc){.folder = "in", .output = "in.kwp", .store = true},
                              NULL, NULL));
    assert_int_equal(info_in("in.kwp", "prose/65537").method, KW_VFS_STORED);
}

static void each_protection_hides_what_it_claims(void **state) {
    (void)state;
    enum { DISGUISED_BYTES = 1024, PROBE = 8 };
    kw_buffer noise = make_noise((size_t)2 * DISGUISED_BYTES);
    test_fresh_folder("in");
    put_bytes("in/secret.png", noise.data, noise.size);
    for (protection level = 0; level < PROTECTIONS; level++) {
        make_pack("in", "in.kwp", level);
        kw_buffer pack = load("in.kwp");
        const uint8_t *rest = noise.data + DISGUISED_BYTES;
        assert_int_equal(contains(&pack, "secret", strlen("secret")), level == UNPROTECTED);
        assert_int_equal(contains(&pack, noise.data, PROBE), level == UNPROTECTED);
        assert_int_equal(contains(&pack, rest - PROBE, PROBE), level == UNPROTECTED);
        assert_int_equal(contains(&pack, rest, DISGUISED_BYTES), level != ENCRYPTED);
        kw_buffer_free(&pack);
    }
    kw_buffer_free(&noise);
}

static void an_index_of_many_pages_finds_everything(void **state) {
    (void)state;
    enum { FILES = 600, PER_FOLDER = 200 };
    char path[KW_NAME_SIZE];
    kw_buffer middle = {0};
    test_fresh_folder("in");
    for (int i = 0; i < FILES; i++) {
        snprintf(path, sizeof path, "in/Stage%d/a rather long name %03d", i / PER_FOLDER, i);
        put_text(path, path);
        if (i / PER_FOLDER == 1) {
            kw_buffer_printf(&middle, "%s|", path + strlen("in/"));
        }
    }
    make_pack("in", "in.kwp", ENCRYPTED);
    kw_vfs *vfs = mount_path("in.kwp");
    assert_names(vfs, "stage1", (const char *)middle.data);
    for (int i = 0; i < FILES; i++) {
        snprintf(path, sizeof path, "in/Stage%d/a rather long name %03d", i / PER_FOLDER, i);
        assert_holds_text(vfs, path + strlen("in/"), path);
    }
    assert_failed(failure_of(vfs, "a"), KW_ERROR_NOT_FOUND, "not found");
    assert_failed(failure_of(vfs, "z"), KW_ERROR_NOT_FOUND, "not found");
    kw_vfs_destroy(vfs);
    kw_buffer_free(&middle);
}

static void an_empty_folder_makes_an_empty_pack(void **state) {
    (void)state;
    for (protection level = 0; level < PROTECTIONS; level++) {
        make_pack(test_fresh_folder("in"), "in.kwp", level);
        kw_vfs *vfs = mount_path("in.kwp");
        assert_names(vfs, NULL, "");
        assert_failed(failure_of(vfs, "a"), KW_ERROR_NOT_FOUND, "not found");
        kw_vfs_destroy(vfs);
    }
}

static bool follow_progress(void *last, uint64_t done, uint64_t total) {
    assert_in_range(done, *(uint64_t *)last, total);
    *(uint64_t *)last = done;
    return true;
}

static void a_large_file_streams_through_bounded_memory(void **state) {
    (void)state;
    enum { FILE_SIZE = 24 << 20, MOST_MEMORY = 12 << 20 };
    test_fresh_folder("in");
    put_and_free("in/large", make_noise(FILE_SIZE));
    kw_tracker *tracker = kw_tracker_create(NULL);
    uint64_t done = 0;
    const kw_pack_desc desc = {.folder = "in",
                               .output = "in.kwp",
                               .level = 1,
                               .threads = 2,
                               .progress = {follow_progress, &done},
                               .allocator = kw_tracker_allocator(tracker)};
    assert_true(kw_pack_write(&desc, NULL, NULL));
    assert_int_equal(done, FILE_SIZE);
    assert_in_range(kw_tracker_get_stats(tracker).peak_bytes, 1, MOST_MEMORY);
    test_close_tracker(tracker);
    kw_vfs *vfs = mount_path("in.kwp");
    done = 0;
    assert_true(kw_pack_verify(vfs, &desc.progress, NULL, NULL));
    assert_int_equal(done, FILE_SIZE);
    kw_vfs_destroy(vfs);
    test_remove_tree("in");
    test_remove_tree("in.kwp");
}

static bool change_second_file(void *text, uint64_t done, uint64_t total) {
    if (done < total) {
        put_text("in/b", text);
    }
    return true;
}

static void a_file_that_changes_meanwhile_keeps_the_old_pack(void **state) {
    (void)state;
    static char texts[][sizeof "much longer"] = {"", "much longer"};
    for (size_t i = 0; i < KW_COUNT(texts); i++) {
        test_fresh_folder("in");
        put_text("in/a", "first");
        put_text("in/b", "second");
        test_fresh_folder("out");
        put_text("out/in.kwp", "the old pack");
        kw_pack_desc desc = describe_pack("in", "out/in.kwp", UNPROTECTED);
        desc.threads = 1;
        desc.progress = (kw_pack_progress){change_second_file, texts[i]};
        kw_error error;
        assert_false(kw_pack_write(&desc, NULL, &error));
        assert_error(&error, KW_ERROR_IO, "b: changed while it was being packed");
        kw_vfs *out = mount_path("out");
        assert_names(out, NULL, "in.kwp|");
        assert_holds_text(out, "in.kwp", "the old pack");
        kw_vfs_destroy(out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_comes_back),
        cmocka_unit_test(runs_of_stored_and_compressed_chunks_come_back),
        cmocka_unit_test(the_same_files_give_the_same_bytes),
        cmocka_unit_test(only_what_pays_is_compressed),
        cmocka_unit_test(each_protection_hides_what_it_claims),
        cmocka_unit_test(an_index_of_many_pages_finds_everything),
        cmocka_unit_test(an_empty_folder_makes_an_empty_pack),
        cmocka_unit_test(a_large_file_streams_through_bounded_memory),
        cmocka_unit_test(a_file_that_changes_meanwhile_keeps_the_old_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
