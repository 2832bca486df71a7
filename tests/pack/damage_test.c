// Accidents: each must give an error that says which it was, and never wrong data.
#include "fixture.h"
#include "forge.h"
#include "zip_writer.h"

static const zip_entry files[] = {
    {.name = "Art/a.txt", .text = "short"},
    {.name = "b.txt", .text = "again and again and again and again and again", .deflate = true},
    {.name = "empty", .text = ""},
};

static kw_buffer small_pack(protection level) {
    test_fresh_folder("in");
    for (size_t i = 0; i < KW_COUNT(files); i++) {
        char path[KW_PATH_SIZE];
        kw_path_join("in", files[i].name, path, NULL);
        put_text(path, files[i].text);
    }
    make_pack("in", "in.kwp", level);
    return load("in.kwp");
}

static void assert_right_or_refused(const kw_buffer *archive) {
    kw_vfs *vfs = kw_vfs_create(NULL, NULL);
    const kw_mount_desc desc = {.data = archive->data, .size = archive->size, .key = &test_key};
    const bool is_mounted = kw_vfs_mount(vfs, &desc, NULL);
    for (size_t i = 0; is_mounted && i < KW_COUNT(files); i++) {
        kw_buffer text = {0};
        if (kw_vfs_read(vfs, files[i].name, &text, NULL)) {
            assert_int_equal(text.size, strlen(files[i].text));
            assert_string_equal((const char *)text.data, files[i].text);
        }
        kw_buffer_free(&text);
    }
    kw_vfs_destroy(vfs);
}

static void every_flipped_bit_of_a_pack_is_caught(void **state) {
    (void)state;
    for (protection level = 0; level < PROTECTIONS; level++) {
        kw_buffer pack = small_pack(level);
        assert_int_equal(verdict_on(pack.data, pack.size).code, KW_OK);
        for (size_t bit = 0; bit < 8 * pack.size; bit++) {
            pack.data[bit / 8] ^= 1U << bit % 8;
            assert_failed(verdict_on(pack.data, pack.size), KW_ERROR_DAMAGED, "damaged");
            assert_right_or_refused(&pack);
            pack.data[bit / 8] ^= 1U << bit % 8;
        }
        kw_buffer_free(&pack);
    }
}

// A ZIP has no checksum for its names, and many bytes that mean nothing.
static void no_flipped_bit_of_a_zip_gives_wrong_data(void **state) {
    (void)state;
    kw_buffer zip = make_zip(files, KW_COUNT(files));
    for (size_t bit = 0; bit < 8 * zip.size; bit++) {
        zip.data[bit / 8] ^= 1U << bit % 8;
        assert_right_or_refused(&zip);
        zip.data[bit / 8] ^= 1U << bit % 8;
    }
    kw_buffer_free(&zip);
}

static void every_truncation_is_called_one(void **state) {
    (void)state;
    for (protection level = 0; level < PROTECTIONS; level++) {
        kw_buffer pack = small_pack(level);
        for (size_t size = 1; size < pack.size; size++) {
            assert_failed(verdict_on(pack.data, size), KW_ERROR_TRUNCATED, "truncated");
        }
        kw_buffer_free(&pack);
    }
}

static void a_pack_inside_a_truncated_one_is_not_taken_for_it(void **state) {
    (void)state;
    kw_buffer inner = small_pack(UNPROTECTED);
    put_bytes("in/inner.kwp", inner.data, inner.size);
    assert_true(kw_pack_write(&(kw_pack_desc){.folder = "in", .output = "in.kwp", .store = true},
                              NULL, NULL));
    static const size_t program_sizes[] = {0, 100};
    for (size_t i = 0; i < KW_COUNT(program_sizes); i++) {
        kw_buffer file = make_noise(program_sizes[i]);
        assert_true(kw_file_read("in.kwp", 0, &file, NULL));
        assert_int_equal(verdict_on(file.data, file.size).code, KW_OK);
        for (size_t size = program_sizes[i] + HEADER_SIZE; size < file.size; size++) {
            assert_failed(verdict_on(file.data, size), KW_ERROR_TRUNCATED, "truncated");
        }
        kw_buffer_free(&file);
    }
    kw_buffer_free(&inner);
}

static void a_pack_is_found_wherever_it_lies(void **state) {
    (void)state;
    enum { SEARCH_WINDOW = 1 << 14 };
    kw_buffer pack = small_pack(UNPROTECTED);
    for (size_t before = SEARCH_WINDOW - pack.size; before <= SEARCH_WINDOW; before++) {
        kw_buffer file = make_noise(before);
        kw_buffer_append(&file, pack.data, pack.size);
        assert_int_equal(verdict_on(file.data, file.size).code, KW_OK);
        kw_buffer_text(&file, "signature");
        assert_int_equal(verdict_on(file.data, file.size).code, KW_OK);
        kw_buffer_free(&file);
    }
    kw_buffer_free(&pack);
}

static void the_last_appended_pack_wins(void **state) {
    (void)state;
    kw_buffer file = small_pack(UNPROTECTED);
    put_text("in/b.txt", "newer");
    make_pack("in", "in.kwp", UNPROTECTED);
    assert_true(kw_file_read("in.kwp", 0, &file, NULL));
    for (int signatures = 0; signatures < 2; signatures++) {
        put_bytes("both", file.data, file.size);
        kw_vfs *vfs = mount_path("both");
        assert_holds_text(vfs, "b.txt", "newer");
        kw_vfs_destroy(vfs);
        kw_buffer_text(&file, "signature");
    }
    kw_buffer_free(&file);
}

static void a_wrong_key_is_not_a_missing_one(void **state) {
    (void)state;
    const kw_key other = {{1}};
    for (protection level = ENCRYPTED; level < PROTECTIONS; level++) {
        kw_buffer pack = small_pack(level);
        assert_failed(refusal_of(&(kw_mount_desc){.path = "in.kwp"}), KW_ERROR_KEY,
                      "key is missing");
        assert_failed(refusal_of(&(kw_mount_desc){.path = "in.kwp", .key = &other}), KW_ERROR_KEY,
                      "in.kwp: wrong key");
        kw_buffer_free(&pack);
    }
}

static void a_newer_version_says_so(void **state) {
    (void)state;
    kw_buffer pack = small_pack(UNPROTECTED);
    pack.data[MAGIC_SIZE] = 2;
    forge_record(pack.data, HEADER_SIZE);
    assert_failed(verdict_on(pack.data, pack.size), KW_ERROR_VERSION, "version 2, newer");
    assert_failed(verdict_on(pack.data, HEADER_SIZE), KW_ERROR_VERSION, "version 2, newer");
    kw_buffer_free(&pack);
}

static void damage_after_mounting_is_caught(void **state) {
    (void)state;
    kw_buffer pack = small_pack(UNPROTECTED);
    kw_vfs *vfs = kw_vfs_create(NULL, NULL);
    assert_true(kw_vfs_mount(vfs, &(kw_mount_desc){.data = pack.data, .size = pack.size}, NULL));
    assert_holds_text(vfs, files[0].name, files[0].text);
    pack.data[HEADER_SIZE] ^= 1;
    assert_failed(failure_of(vfs, files[0].name), KW_ERROR_DAMAGED, "Art/a.txt: damaged");
    assert_holds_text(vfs, files[1].name, files[1].text);

    test_remove_tree("out");
    assert_false(kw_pack_extract(vfs, "out", NULL, NULL, NULL));
    kw_vfs *out = mount_path("out");
    assert_names(out, NULL, "");
    kw_vfs_destroy(out);
    kw_vfs_destroy(vfs);
    kw_buffer_free(&pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flipped_bit_of_a_pack_is_caught),
        cmocka_unit_test(no_flipped_bit_of_a_zip_gives_wrong_data),
        cmocka_unit_test(every_truncation_is_called_one),
        cmocka_unit_test(a_pack_inside_a_truncated_one_is_not_taken_for_it),
        cmocka_unit_test(a_pack_is_found_wherever_it_lies),
        cmocka_unit_test(the_last_appended_pack_wins),
        cmocka_unit_test(a_wrong_key_is_not_a_missing_one),
        cmocka_unit_test(a_newer_version_says_so),
        cmocka_unit_test(damage_after_mounting_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
