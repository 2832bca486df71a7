// Odd entries of a ZIP: none is dropped, none costs the others, and none takes much memory or time.
#include "fixture.h"
#include "zip_writer.h"

#include <stdio.h>

enum { LZMA = 14, BZIP2 = 12, DEFLATE64 = 9, DOS_FOLDER = 0x10, UNIX_LINK = 0120777 };

static kw_error extract_zip(void) {
    kw_error error = {0};
    kw_vfs *vfs = mount_path(the_zip.path);
    const bool ok = kw_pack_extract(vfs, test_fresh_folder("out"), NULL, NULL, &error);
    assert_int_equal(ok, error.code == KW_OK);
    kw_vfs_destroy(vfs);
    return error;
}

static void assert_files(const char *path, const char *expected) {
    kw_vfs *vfs = mount_path(path);
    assert_names(vfs, NULL, expected);
    kw_vfs_destroy(vfs);
}

static void one_bad_entry_costs_no_other(void **state) {
    (void)state;
    char long_name[2 * KW_NAME_SIZE] = {0};
    memset(long_name, 'm', sizeof long_name - 1);
    const struct {
        zip_entry entry;
        const char *cause;
    } cases[] = {
        {{.name = "m", .text = "x", .method = DEFLATE64}, "m: is compressed with Deflate64"},
        {{.name = "m", .text = "x", .method = 200}, "m: is compressed with an unknown method"},
        {{.name = "m", .text = "not bzip2", .method = BZIP2}, "test.zip: m: "},
        {{.name = "m", .text = "some ciphertext", .flags = ZIP_FLAG_PASSWORD}, "m: ZIP passwords"},
        {{.name = "m", .text = "a", .unix_mode = UNIX_LINK}, "m: is a link"},
        {{.name = "m", .text = "four", .deflate = true, .claimed_size = 5},
         "m: the ZIP is damaged"},
        {{.name = "m\x1B", .text = "x"}, "m?: its name holds a control character"},
        {{.name = "m\x1B", .flags = ZIP_FLAG_UTF8}, "m?: its name holds a control character"},
        {{.name = long_name, .text = "x"}, "its name is longer than 1023 bytes"},
        {{.name = ".", .text = "x"}, "its name is empty"},
        {{.name = "z", .text = "x"}, "z: a folder has the same name"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        WRITE_ZIP({.name = "a", .text = "first"}, cases[i].entry, {.name = "z/z", .text = "last"});
        const kw_error error = extract_zip();
        assert_error(&error, error.code, cases[i].cause);
        assert_error(&error, error.code, "2 of 3 files were written");
        assert_files("out", "a|z/z|");
    }
}

static void each_failure_is_named_or_counted(void **state) {
    (void)state;
    WRITE_ZIP({.name = "a.png"}, {.name = "A.png"}, {.name = "b"},
              {.name = "c", .method = DEFLATE64});
    assert_failed(extract_zip(), KW_ERROR_INVALID, "rename one; test.zip: c: is compressed");
    assert_files("out", "b|");

    enum { COUNT = 50 };
    char names[COUNT][8];
    zip_entry entries[COUNT];
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "%02d", i);
        entries[i] = (zip_entry){.name = names[i], .method = DEFLATE64};
    }
    write_zip(entries, COUNT);
    assert_failed(extract_zip(), KW_ERROR_UNSUPPORTED, " more; 0 of 50 files were written");
}

static void a_malformed_record_costs_nothing(void **state) {
    (void)state;
    WRITE_ZIP({.name = "a"}, {.name = "\x83\x5C.txt", .flags = ZIP_FLAG_UTF8},
              {.name = "b", .extra = "UT\x7F\x7Fshort"}, {.name = "é", .flags = ZIP_FLAG_UTF8});
    assert_int_equal(extract_zip().code, KW_OK);
    assert_files(the_zip.path, "a|b|é|ソ.txt|");
}

static void only_its_name_makes_an_entry_a_folder(void **state) {
    (void)state;
    WRITE_ZIP({.name = "empty", .dos_attributes = DOS_FOLDER},
              {.name = "art", .dos_attributes = DOS_FOLDER}, {.name = "art/a"}, {.name = "bare/"},
              {.name = "half\\", .text = "contents"});
    assert_files(the_zip.path, "art|art/a|empty|half|");
    assert_int_equal(extract_zip().code, KW_OK);
    assert_files("out", "art/a|empty|half|");
}

static void names_are_read_in_the_given_encoding(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"GBK", "\xCD\xBC\xC6\xAC/\xB5\xD0\xC8\xCB", "图片/敌人"},
        {"cp936", "\xD2\xBB", "一"}, // which is valid UTF-8 too
        {"Big5", "\xB3\x5C", "許"},  // with a backslash for its second byte
        {"EUC-KR", "\xC7\xD1", "한"},
        {"IBM866", "\xA4\xA0", "да"},
        {"windows-1252", "caf\xE9", "café"},
        {"437", "\x83\x83", "ââ"},
        {"Shift_JIS", "Z\x81ge", "Z“e"},
        {"UTF-8", "\xC3\xB7", "÷"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        WRITE_ZIP({.name = cases[i][1], .text = "old"},
                  {.name = "é", .text = "marked", .flags = ZIP_FLAG_UTF8});
        const kw_mount_desc desc = {.path = the_zip.path, .name_encoding = cases[i][0]};
        kw_error error;
        kw_vfs *vfs = kw_vfs_create(NULL, NULL);
        assert_ok(kw_vfs_mount(vfs, &desc, &error), &error);
        assert_holds_text(vfs, cases[i][2], "old");
        assert_holds_text(vfs, "é", "marked");
        assert_null(strstr(failure_of(vfs, "absent").message, "assumed"));
        kw_vfs_destroy(vfs);
    }
    const kw_mount_desc unknown = {.path = the_zip.path, .name_encoding = "runes"};
    assert_failed(refusal_of(&unknown), KW_ERROR_INVALID, "'runes' is not a known encoding");
}

static void a_missing_name_tells_of_the_guess(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\xCD\xBC\xC6\xAC", "encoding of its names, so Shift-JIS was assumed"},
        {"caf\x82.txt", "so code page 437 was assumed"},
        {"нет", "so UTF-8 was assumed"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        WRITE_ZIP({.name = cases[i][0]});
        kw_vfs *vfs = mount_path(the_zip.path);
        mount_more(vfs, test_fresh_folder("mods"));
        assert_failed(failure_of(vfs, "图片"), KW_ERROR_NOT_FOUND, cases[i][1]);
        kw_vfs_destroy(vfs);
    }
    WRITE_ZIP({.name = "plain"}, {.name = "é", .flags = ZIP_FLAG_UTF8});
    kw_vfs *vfs = mount_path(the_zip.path);
    assert_null(strstr(failure_of(vfs, "absent").message, "assumed"));
    kw_vfs_destroy(vfs);
}

static void a_small_zip_cannot_claim_much(void **state) {
    (void)state;
    kw_buffer noise = make_noise(200000);
    WRITE_ZIP({.name = "a", .text = "tiny", .method = BZIP2, .claimed_size = 1 << 30},
              {.name = "b",
               .text = (char *)noise.data,
               .size = noise.size,
               .deflate = true,
               .claimed_size = 150 << 20});
    kw_vfs *vfs = mount_path(the_zip.path);
    const kw_error error = failure_of(vfs, "a");
    assert_true(error.code == KW_ERROR_LIMIT || error.code == KW_ERROR_UNSUPPORTED);
    assert_failed(failure_of(vfs, "b"), KW_ERROR_LIMIT, "over the limit of 134217728");
    kw_vfs_destroy(vfs);
    kw_buffer_free(&noise);

    WRITE_ZIP({.name = "a", .text = "tiny", .method = LZMA, .claimed_size = 100 << 20},
              {.name = "b", .text = "tiny", .method = LZMA, .claimed_size = 100 << 20});
    assert_failed(refusal_of(&the_zip), KW_ERROR_LIMIT, "times the ZIP's own size");
}

typedef struct counted_reads {
    const kw_buffer *bytes;
    uint64_t total;
} counted_reads;

static bool read_and_count(void *context, uint64_t offset, void *bytes, size_t size,
                           kw_error *error) {
    (void)error;
    counted_reads *reads = context;
    memcpy(bytes, reads->bytes->data + offset, size);
    reads->total += size;
    return true;
}

static void many_end_records_take_little_work(void **state) {
    (void)state;
    enum { ENTRIES = 3000, END_SIZE = 22, ENDS = 2000 };
    static zip_entry entries[ENTRIES];
    for (size_t i = 0; i < ENTRIES; i++) {
        entries[i].name = "a";
    }
    kw_buffer zip = make_zip(entries, ENTRIES);
    for (size_t i = 0; i < ENDS; i++) {
        kw_buffer_append(&zip, zip.data + zip.size - END_SIZE, END_SIZE);
    }
    // Whether it opens depends on the version of libzip. The work must be bounded either way.
    counted_reads reads = {.bytes = &zip};
    kw_vfs *vfs = kw_vfs_create(NULL, NULL);
    kw_vfs_mount(vfs, &(kw_mount_desc){.reader = {read_and_count, &reads}, .size = zip.size}, NULL);
    assert_in_range(reads.total, 1, 25 * zip.size);
    kw_vfs_destroy(vfs);
    kw_buffer_free(&zip);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_bad_entry_costs_no_other),
        cmocka_unit_test(each_failure_is_named_or_counted),
        cmocka_unit_test(a_malformed_record_costs_nothing),
        cmocka_unit_test(only_its_name_makes_an_entry_a_folder),
        cmocka_unit_test(names_are_read_in_the_given_encoding),
        cmocka_unit_test(a_missing_name_tells_of_the_guess),
        cmocka_unit_test(a_small_zip_cannot_claim_much),
        cmocka_unit_test(many_end_records_take_little_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
