// The bytes of both forms, on a disk in memory.
#include "fake_disk.h"
#include "support/support.h"

#include <kowaza/random.h>

#include <string.h>

#define BOM "\xEF\xBB\xBF"

enum { SEALED_VERSION_AT = 8 };

static const kw_key key = {{1}};

static bool try_encode(const void *payload, size_t size, bool readable, fake_file *out,
                       kw_error *error) {
    fake_disk disk = {0};
    const kwi_disk table = fake_disk_table(&disk);
    const kw_save_desc desc = {.path = "s", .key = &key, .readable = readable};
    const bool ok = kwi_save_write(&table, &desc, payload, size, error);
    assert_int_equal(fake_disk_count(&disk), ok);
    *out = disk.files[0];
    return ok;
}

static fake_file encode(const char *text, bool readable) {
    fake_file file;
    kw_error error;
    assert_ok(try_encode(text, strlen(text), readable, &file, &error), &error);
    return file;
}

// True when the file opens, and then it must give exactly `text`.
static bool opens_as(const fake_file *file, const char *text, kw_error *error) {
    fake_disk disk = {.files = {*file}, .file_count = 1, .names = {{"s"}}};
    const kwi_disk table = fake_disk_table(&disk);
    kw_buffer out = {0};
    kw_buffer_text(&out, ">");
    const bool ok =
        kwi_save_read(&table, &(kw_save_desc){.path = "s", .key = &key}, &out, NULL, error);
    assert_int_equal(out.size, 1 + (ok ? strlen(text) : 0));
    assert_string_equal((const char *)out.data + 1, ok ? text : "");
    kw_buffer_free(&out);
    return ok;
}

static void append(fake_file *file, const void *bytes, size_t size) {
    assert_true(file->size + size <= sizeof file->bytes);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

// What an editor does to a file: `start` comes in place of any byte-order mark.
static fake_file resave(const fake_file *file, const char *start, const char *line_end) {
    fake_file out = {0};
    append(&out, start, strlen(start));
    for (size_t i = memcmp(file->bytes, BOM, strlen(BOM)) ? 0 : strlen(BOM); i < file->size; i++) {
        const uint8_t byte = file->bytes[i];
        if (byte != '\r' && byte != '\n') {
            append(&out, &byte, 1);
            continue;
        }
        append(&out, line_end, strlen(line_end));
        i += byte == '\r' && file->bytes[i + 1] == '\n';
    }
    return out;
}

static void check_every_resave(const fake_file *file, const char *text) {
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    assert_true(opens_as(file, text, NULL));
    for (size_t i = 0; i < 2 * KW_COUNT(line_ends); i++) {
        const fake_file resaved = resave(file, i % 2 ? BOM : "", line_ends[i / 2]);
        assert_true(opens_as(&resaved, text, NULL));
    }
}

static void readable_text_comes_back_exactly_or_is_refused(void **state) {
    (void)state;
    enum { ROUNDS = 3000, MOST_PIECES = 6 };
    static const char *const pieces[] = {
        "\n", "\r\n", "\r", "a", " ", BOM, "\x83", "\xFF\xFE", "# kowaza-save 1 lf "};
    kw_random random = {1};
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
        fake_file text = {0};
        for (int32_t i = kw_random_int(&random, 0, MOST_PIECES); i > 0; i--) {
            const char *piece = pieces[kw_random_int(&random, 0, KW_COUNT(pieces) - 1)];
            append(&text, piece, strlen(piece));
        }
        fake_file file;
        kw_error error;
        if (try_encode(text.bytes, text.size, true, &file, &error)) {
            assert_memory_equal(file.bytes, text.bytes, text.size);
            check_every_resave(&file, (const char *)text.bytes);
        } else {
            assert_error(&error, KW_ERROR_INVALID, "plain text");
            refused++;
        }
    }
    assert_in_range(refused, 1, ROUNDS / 2);
}

static void a_refusal_names_the_line_and_the_cause(void **state) {
    (void)state;
    fake_file file;
    kw_error error;
    assert_false(try_encode("a\nb\nc\r\n", 7, true, &file, &error));
    assert_error(&error, KW_ERROR_INVALID, "line 3 of the payload has another kind of line end");
    assert_false(try_encode("a\n\0", 3, true, &file, &error));
    assert_error(&error, KW_ERROR_INVALID, "line 2 of the payload holds a NUL");
    assert_false(try_encode("", (size_t)KW_SAVE_MAX_SIZE + 1, false, &file, &error));
    assert_error(&error, KW_ERROR_LIMIT, "limit");
}

static bool ends_line(uint8_t byte) {
    return byte == '\r' || byte == '\n';
}

static void any_change_of_one_byte_is_caught(void **state) {
    (void)state;
    const char *text = "hi 900\nname a\n";
    for (int readable = 0; readable < 2; readable++) {
        const fake_file file = encode(text, readable);
        for (size_t at = 0; at < file.size; at++) {
            for (int change = 1; change <= UINT8_MAX; change++) {
                fake_file changed = file;
                changed.bytes[at] ^= (uint8_t)change;
                if (opens_as(&changed, text, NULL)) {
                    assert_true(readable && ends_line(file.bytes[at]) &&
                                ends_line(changed.bytes[at]));
                }
            }
        }
    }
}

static void any_cut_or_added_byte_is_caught(void **state) {
    (void)state;
    const char *text = "hi 900\n";
    for (int readable = 0; readable < 2; readable++) {
        const fake_file file = encode(text, readable);
        for (size_t at = 0; at <= file.size; at++) {
            fake_file cut = {0};
            append(&cut, file.bytes, at);
            assert_int_equal(opens_as(&cut, text, NULL), at == file.size);
            for (const char *added = " \n0"; *added; added++) {
                fake_file longer = cut;
                append(&longer, added, 1);
                append(&longer, file.bytes + at, file.size - at);
                assert_false(opens_as(&longer, text, NULL));
            }
        }
    }
}

static void a_sealed_save_shows_nothing_and_never_repeats(void **state) {
    (void)state;
    const char *text = "a secret";
    const fake_file first = encode(text, false);
    const fake_file second = encode(text, false);
    assert_memory_not_equal(first.bytes, second.bytes, first.size);
    for (size_t at = 0; at + strlen(text) <= first.size; at++) {
        assert_memory_not_equal(first.bytes + at, text, strlen(text));
    }
    const fake_file empty = encode("", false);
    assert_true(opens_as(&empty, "", NULL));
}

static void a_newer_version_is_told_from_damage(void **state) {
    (void)state;
    kw_error error;
    fake_file file = encode("a", false);
    file.bytes[SEALED_VERSION_AT] = 2;
    assert_false(opens_as(&file, "a", &error));
    assert_error(&error, KW_ERROR_VERSION, "version 2");
    file = encode("a", true);
    file.bytes[strlen("a\n# kowaza-save ")] = '2';
    assert_false(opens_as(&file, "a", &error));
    assert_error(&error, KW_ERROR_VERSION, "version 2");
}

static void version_1_samples_open(void **state) {
    (void)state;
    static const char *const samples[][2] = {
        {"tests/save/samples/sealed-v1.save", "hi-score 123456\n小技\n"},
        {"tests/save/samples/readable-v1.save", "hi-score 123456\n小技\n"},
        {"tests/save/samples/readable-crlf-bom-v1.save", BOM "hi-score 123456\r\n小技"},
    };
    kw_key sample_key;
    assert_true(kw_key_load(test_source_path("tests/save/samples/sample.key"), &sample_key, NULL));
    for (size_t i = 0; i < KW_COUNT(samples); i++) {
        const kw_save_desc desc = {.path = test_source_path(samples[i][0]), .key = &sample_key};
        kw_buffer out = {0};
        kw_error error;
        assert_ok(kw_save_read(&desc, &out, NULL, &error), &error);
        assert_string_equal((const char *)out.data, samples[i][1]);
        kw_buffer_free(&out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(readable_text_comes_back_exactly_or_is_refused),
        cmocka_unit_test(a_refusal_names_the_line_and_the_cause),
        cmocka_unit_test(any_change_of_one_byte_is_caught),
        cmocka_unit_test(any_cut_or_added_byte_is_caught),
        cmocka_unit_test(a_sealed_save_shows_nothing_and_never_repeats),
        cmocka_unit_test(a_newer_version_is_told_from_damage),
        cmocka_unit_test(version_1_samples_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
