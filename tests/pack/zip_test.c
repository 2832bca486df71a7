#include "fixture.h"
#include "zip_writer.h"

static void assert_zip_lists(const char *expected) {
    kw_vfs *vfs = mount_path(the_zip.path);
    assert_names(vfs, NULL, expected);
    assert_true(kw_pack_verify(vfs, NULL, NULL, NULL));
    kw_vfs_destroy(vfs);
}

static kw_error failure_in_zip(const char *name) {
    kw_vfs *vfs = mount_path(the_zip.path);
    const kw_error error = failure_of(vfs, name);
    kw_vfs_destroy(vfs);
    return error;
}

static void from_windows(void **state) {
    (void)state;
    WRITE_ZIP({.name = "art\\"}, {.name = "art\\Ship.png", .text = "ship"},
              {.name = "art\\Thumbs.db"}, {.name = "desktop.ini"}, {.name = "\\top.txt"},
              {.name = ".\\here.txt"});
    assert_zip_lists("art/Ship.png|here.txt|top.txt|");
}

static void from_macos(void **state) {
    (void)state;
    // Finder writes decomposed UTF-8, and does not flag it.
    WRITE_ZIP({.name = "art/"}, {.name = "art/\u304B\u3099.txt"}, {.name = "art/.DS_Store"},
              {.name = "art/Icon\r"}, {.name = "__MACOSX/"}, {.name = "__MACOSX/art/._a.txt"},
              {.name = "art/._a.txt"}, {.name = ".hidden"});
    assert_zip_lists(".hidden|art/\u304C.txt|");
}

static void from_japanese_windows(void **state) {
    (void)state;
    WRITE_ZIP({.name = "\x83\x5C.txt", .text = "so"}, {.name = "\x95\x5C\\\x94\x5C"},
              {.name = "\x95\x5C\\"}, {.name = "\xB1\x87\x40.txt"},
              {.name = "é.txt", .flags = ZIP_FLAG_UTF8});
    assert_zip_lists("é.txt|ソ.txt|表/能|ｱ①.txt|");
    kw_vfs *vfs = mount_path(the_zip.path);
    assert_holds_text(vfs, "ソ.TXT", "so");
    kw_vfs_destroy(vfs);
    WRITE_ZIP({.name = "BGM\x97p.ogg"});
    assert_zip_lists("BGM用.ogg|");
    WRITE_ZIP({.name = "\x92\x65"
                       "ab.png"});
    assert_zip_lists("弾ab.png|");
    WRITE_ZIP({.name = "boss\x93\x47.png"}, {.name = "\xC3\xBD.txt"}); // the second is UTF-8 too
    assert_zip_lists("boss敵.png|ﾃｽ.txt|");
}

static void shift_jis_that_passes_for_utf8(void **state) {
    (void)state;
    WRITE_ZIP({.name = "\xC3\xB7.png"}, {.name = "SE\xD0\xBD.wav"}, {.name = "plain.txt"});
    assert_zip_lists("plain.txt|SEﾐｽ.wav|ﾃｷ.png|");
    WRITE_ZIP({.name = "\x83\x5C.txt"}, {.name = "\xE3\xA9\x92\x65.png"});
    assert_zip_lists("ソ.txt|罠弾.png|");
}

static void utf8_that_passes_for_shift_jis(void **state) {
    (void)state;
    enum { UNIX_FILE = 0100644 };
    WRITE_ZIP({.name = "÷.png", .flags = ZIP_FLAG_UTF8});
    assert_zip_lists("÷.png|");
    WRITE_ZIP({.name = "÷.png", .unix_mode = UNIX_FILE});
    assert_zip_lists("÷.png|");
    WRITE_ZIP({.name = "÷.png"}, {.name = "café.txt"});
    assert_zip_lists("café.txt|÷.png|");
    WRITE_ZIP({.name = "да.txt"}, {.name = "нет.txt"});
    assert_zip_lists("да.txt|нет.txt|");
    // The last is no Shift-JIS, wherever it is from.
    WRITE_ZIP({.name = "\x83\x5C.txt"}, {.name = "ああ.txt", .unix_mode = UNIX_FILE},
              {.name = "あ.txt"});
    assert_zip_lists("あ.txt|ああ.txt|ソ.txt|");
}

static void from_western_windows(void **state) {
    (void)state;
    WRITE_ZIP({.name = "caf\x82.txt"});
    assert_zip_lists("café.txt|");
    // These would pass for Shift-JIS.
    WRITE_ZIP({.name = "Z\x81ge.txt"}, {.name = "se\xA4or.txt"}, {.name = "gr\x94\xE1ter.txt"});
    assert_zip_lists("größter.txt|señor.txt|Züge.txt|");
    WRITE_ZIP({.name = "\x8Erger/\x94l.txt"});
    assert_zip_lists("Ärger/öl.txt|");
    WRITE_ZIP({.name = "M\x9ALLER.TXT"});
    assert_zip_lists("MÜLLER.TXT|");
}

static void from_the_top_of_a_drive(void **state) {
    (void)state;
    WRITE_ZIP({.name = "$RECYCLE.BIN/a"}, {.name = "stick/.Trashes/501/a"},
              {.name = ".fseventsd/a"}, {.name = "my.trashes/a"}, {.name = "thumbs.db.txt"});
    assert_zip_lists("my.trashes/a|thumbs.db.txt|");
}

static void write_zip_after(const kw_buffer *prefix, const zip_entry *entry, zip_ending ending) {
    kw_buffer zip = make_zip_ending(entry, 1, ending);
    kw_buffer file = {0};
    kw_buffer_append(&file, prefix->data, prefix->size);
    kw_buffer_append(&file, zip.data, zip.size);
    put_bytes(the_zip.path, file.data, file.size);
    kw_buffer_free(&file);
    kw_buffer_free(&zip);
}

static void after_a_program(void **state) {
    (void)state;
    static const uint16_t comment_sizes[] = {0, 1, 4096, 4097, 60000};
    const zip_entry entry = {.name = "a", .text = "text"};
    kw_buffer program = make_noise(CHUNK);
    for (size_t i = 0; i < 2 * KW_COUNT(comment_sizes); i++) {
        const zip_ending ending = {.is_64_bit = i % 2 == 1, .comment_size = comment_sizes[i / 2]};
        write_zip_after(&program, &entry, ending);
        assert_zip_lists("a|");
    }
    kw_buffer_free(&program);
}

static void names_that_lead_out_are_refused(void **state) {
    (void)state;
    static const char *const names[] = {"../evil", "a/../../evil", "..\\evil", "C:\\evil",
                                        "/../evil"};
    for (size_t i = 0; i < KW_COUNT(names); i++) {
        WRITE_ZIP({.name = "fine"}, {.name = names[i]});
        assert_failed(refusal_of(&the_zip), KW_ERROR_INVALID, "outside the root");
    }
}

static void an_update_wins_and_a_clash_is_refused(void **state) {
    (void)state;
    WRITE_ZIP({.name = "a", .text = "old"}, {.name = "b"}, {.name = "a", .text = "new"});
    assert_zip_lists("a|b|");
    kw_vfs *vfs = mount_path(the_zip.path);
    assert_holds_text(vfs, "a", "new");
    kw_vfs_destroy(vfs);
    WRITE_ZIP({.name = "a.png"}, {.name = "A.png"});
    assert_failed(failure_in_zip("a.png"), KW_ERROR_INVALID, "'A.png' and 'a.png'");
}

static void links_and_passwords_say_so(void **state) {
    (void)state;
    enum { UNIX_LINK = 0120777 };
    WRITE_ZIP({.name = "link", .text = "../outside", .unix_mode = UNIX_LINK},
              {.name = "locked", .text = "some ciphertext", .flags = ZIP_FLAG_PASSWORD});
    assert_failed(failure_in_zip("link"), KW_ERROR_UNSUPPORTED, "is a link");
    assert_failed(failure_in_zip("locked"), KW_ERROR_UNSUPPORTED, "password");
}

static void false_sizes_are_damage(void **state) {
    (void)state;
    static const uint32_t claims[] = {2, 5, 1 << 30};
    for (size_t i = 0; i < 2 * KW_COUNT(claims); i++) {
        WRITE_ZIP(
            {.name = "a", .text = "four", .deflate = i % 2 == 1, .claimed_size = claims[i / 2]});
        assert_failed(failure_in_zip("a"), KW_ERROR_DAMAGED, "test.zip: a: the ZIP is damaged");
    }
}

static void no_part_of_a_damaged_file_is_given(void **state) {
    (void)state;
    static const size_t sizes[] = {CHUNK, 17 << 20}; // one is kept in memory, and one is not
    for (size_t i = 0; i < KW_COUNT(sizes); i++) {
        kw_buffer noise = make_noise(sizes[i]);
        const zip_entry entry = {.name = "a", .text = (char *)noise.data, .size = noise.size};
        kw_buffer zip = make_zip(&entry, 1);
        kw_vfs *vfs = kw_vfs_create(NULL, NULL);
        assert_true(kw_vfs_mount(vfs, &(kw_mount_desc){.data = zip.data, .size = zip.size}, NULL));
        assert_seeks(vfs, "a", &noise, 6);

        zip.data[zip.size / 2] ^= 1;
        kw_stream *stream = kw_vfs_open(vfs, "a", NULL);
        for (int attempt = 0; attempt < 2; attempt++) {
            uint8_t byte = 0;
            size_t got = 0;
            kw_error error;
            assert_false(kw_stream_read(stream, &byte, 1, &got, &error));
            assert_error(&error, KW_ERROR_DAMAGED, "CRC");
        }
        kw_stream_close(stream);
        kw_vfs_destroy(vfs);
        kw_buffer_free(&zip);
        kw_buffer_free(&noise);
    }
}

static void a_pack_inside_is_only_a_file(void **state) {
    (void)state;
    kw_buffer pack = load(test_source_path("tests/pack/samples/v1-plain.kwp"));
    const zip_entry entry = {.name = "inner.kwp", .text = (char *)pack.data, .size = pack.size};
    write_zip(&entry, 1);
    assert_zip_lists("inner.kwp|");
    kw_buffer program = make_noise(CHUNK);
    write_zip_after(&program, &entry, (zip_ending){0});
    assert_zip_lists("inner.kwp|");
    kw_buffer_free(&program);
    kw_buffer_free(&pack);
}

static void a_pack_before_it_comes_first(void **state) {
    (void)state;
    kw_buffer pack = load(test_source_path("tests/pack/samples/v1-plain.kwp"));
    write_zip_after(&pack, &(zip_entry){.name = "only-in-the-zip"}, (zip_ending){0});
    assert_failed(failure_in_zip("only-in-the-zip"), KW_ERROR_NOT_FOUND, "not found");
    kw_buffer_free(&pack);
}

static void empty_and_truncated(void **state) {
    (void)state;
    write_zip(NULL, 0);
    assert_zip_lists("");
    kw_buffer zip = make_zip(&(zip_entry){.name = "a", .text = "text"}, 1);
    for (size_t size = strlen("PK\3\4"); size < zip.size; size++) {
        assert_failed(verdict_on(zip.data, size), KW_ERROR_TRUNCATED, "truncated");
    }
    kw_buffer_free(&zip);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_windows),
        cmocka_unit_test(from_macos),
        cmocka_unit_test(from_japanese_windows),
        cmocka_unit_test(shift_jis_that_passes_for_utf8),
        cmocka_unit_test(utf8_that_passes_for_shift_jis),
        cmocka_unit_test(from_western_windows),
        cmocka_unit_test(from_the_top_of_a_drive),
        cmocka_unit_test(after_a_program),
        cmocka_unit_test(names_that_lead_out_are_refused),
        cmocka_unit_test(an_update_wins_and_a_clash_is_refused),
        cmocka_unit_test(links_and_passwords_say_so),
        cmocka_unit_test(false_sizes_are_damage),
        cmocka_unit_test(no_part_of_a_damaged_file_is_given),
        cmocka_unit_test(a_pack_inside_is_only_a_file),
        cmocka_unit_test(a_pack_before_it_comes_first),
        cmocka_unit_test(empty_and_truncated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
