// UTF-8, Shift-JIS and error messages.
#include "support/support.h"

#include "base/os.h"

#include <kowaza/utf8.h>

#include <string.h>

static void every_character_makes_the_round_trip(void **state) {
    (void)state;
    kw_buffer text = {0};
    for (uint32_t character = 0; character <= 0x110000; character++) {
        kw_buffer_clear(&text);
        kw_utf8_append(&text, character);
        const char *cursor = (const char *)text.data;
        const char *end = cursor + text.size;
        const bool is_scalar = character < 0xD800 || (character > 0xDFFF && character < 0x110000);
        assert_int_equal(kw_utf8_next(&cursor, end), is_scalar ? character : KW_UTF8_REPLACEMENT);
        assert_ptr_equal(cursor, end);
    }
    kw_buffer_clear(&text);
    kw_utf8_append(&text, 0x6280);
    assert_string_equal(text.data, "技");
    kw_buffer_free(&text);
}

static void invalid_sequences_are_passed_a_byte_at_a_time(void **state) {
    (void)state;
    static const char *const invalid[] = {
        "\x80",     "\xC0\xAF",  "\xE0\x80\x80",     "\xED\xA0\x80",
        "\xE6\x8A", "\xE6z\x80", "\xF4\x90\x80\x80", "\xFF"};
    for (size_t i = 0; i < KW_COUNT(invalid); i++) {
        const char *cursor = invalid[i];
        assert_false(kw_utf8_is_valid(cursor, strlen(cursor)));
        assert_int_equal(kw_utf8_next(&cursor, cursor + strlen(cursor)), KW_UTF8_REPLACEMENT);
        assert_ptr_equal(cursor, invalid[i] + 1);
    }
}

static void shift_jis_is_converted_or_refused_whole(void **state) {
    (void)state;
    kw_buffer text = {0};
    assert_true(kw_utf8_from_shift_jis(&text, "\x83\x5C\\\xB1", 4));
    assert_false(kw_utf8_from_shift_jis(&text, "a\x83", 2));
    assert_string_equal(text.data, "ソ\\ｱ");
    kw_buffer_free(&text);
}

#ifdef __GLIBC__
// glibc's table is Microsoft's, and was made apart from ours.
static void shift_jis_agrees_with_glibc(void **state) {
    (void)state;
    const kwi_code_page reference = {.name = "CP932"};
    if (!kwi_code_page_is_installed(&reference)) {
        skip();
    }
    kw_buffer ours = {0};
    kw_buffer theirs = {0};
    for (uint32_t pair = 0x100; pair <= UINT16_MAX; pair++) {
        const char text[] = {(char)(pair >> 8), (char)pair, '\0'};
        assert_int_equal(kw_utf8_from_shift_jis(&ours, text, strlen(text)),
                         kwi_code_page_decode(&reference, text, &theirs));
    }
    assert_string_equal(ours.data, theirs.data);
    kw_buffer_free(&ours);
    kw_buffer_free(&theirs);
}
#endif

static void shift_jis_has_the_characters_of_windows(void **state) {
    (void)state;
    static const char disputed[] = "\x87\x40\xFA\xB1\x81\x7C\x81\x60";
    kw_buffer text = {0};
    assert_true(kw_utf8_from_shift_jis(&text, disputed, strlen(disputed)));
    assert_string_equal(text.data, "\u2460\uFA11\uFF0D\uFF5E");
    kw_buffer_free(&text);
}

static void a_message_holds_no_control_character(void **state) {
    (void)state;
    kw_error error;
    kw_error_set(&error, KW_ERROR_IO, "%s", "a\x1B[2J \xC2\x9B \x9B \x7F\n小技");
    kw_error_prefix(&error, "%s", "\a");
    assert_string_equal(error.message, "?: a?[2J ? ? ??小技");
}

static void a_long_message_keeps_its_start_and_its_cause(void **state) {
    (void)state;
    kw_error error;
    assert_false(kw_error_set(NULL, KW_ERROR_IO, "ignored"));
    assert_false(kw_error_set(&error, KW_ERROR_IO, "the disk is full"));
    for (int32_t i = 0; i < 200; i++) {
        kw_error_prefix(&error, "小技%d", (int)i);
        assert_true(kw_utf8_is_valid(error.message, strlen(error.message)));
    }
    assert_error(&error, KW_ERROR_IO, "小技0: the disk is full");
    assert_ptr_equal(strstr(error.message, "小技199: "), error.message);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_makes_the_round_trip),
        cmocka_unit_test(invalid_sequences_are_passed_a_byte_at_a_time),
        cmocka_unit_test(shift_jis_is_converted_or_refused_whole),
#ifdef __GLIBC__
        cmocka_unit_test(shift_jis_agrees_with_glibc),
#endif
        cmocka_unit_test(shift_jis_has_the_characters_of_windows),
        cmocka_unit_test(a_message_holds_no_control_character),
        cmocka_unit_test(a_long_message_keeps_its_start_and_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
