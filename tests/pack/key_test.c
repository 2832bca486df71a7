#include "fixture.h"

#define FIRST_HALF "000102030405060708090a0b0c0d0e0f"
#define SECOND_HALF "101112131415161718191a1b1c1d1e1f"
#define DIGITS FIRST_HALF SECOND_HALF

static void assert_loads(const void *bytes, size_t size) {
    kw_error error;
    kw_key key = {{0}};
    put_bytes("game.key", bytes, size);
    assert_ok(kw_key_load("game.key", &key, &error), &error);
    assert_memory_equal(&key, &test_key, sizeof key);
}

static void keys_differ_and_survive_as_text(void **state) {
    (void)state;
    kw_key first;
    kw_key second;
    char text[KW_KEY_TEXT_SIZE];
    assert_true(kw_key_generate(&first, NULL) && kw_key_generate(&second, NULL));
    assert_memory_not_equal(&first, &second, sizeof first);
    kw_key_format(&first, text);
    assert_true(kw_key_parse(text, &second, NULL));
    assert_memory_equal(&first, &second, sizeof first);
    kw_key_format(&test_key, text);
    assert_string_equal(text, DIGITS);
}

static void files_load_as_people_save_them(void **state) {
    (void)state;
    static const char *const texts[] = {
        DIGITS,
        "\uFEFF" DIGITS "\r\n\r\n",
        "\n \t" DIGITS "\u3000\u00A0\n\x1A",
        FIRST_HALF "\n101112131415161718191A1B1C1D1E1F\n",
    };
    for (size_t i = 0; i < KW_COUNT(texts); i++) {
        assert_loads(texts[i], strlen(texts[i]));
    }
}

static void utf16_loads_in_either_byte_order(void **state) {
    (void)state;
    // U+3000 has its zero on the other side from a digit's.
    static const uint16_t starts[] = {0xFEFF, ' ', 0x3000};
    for (size_t variant = 0; variant < 2 * KW_COUNT(starts); variant++) {
        const char text[] = "?" DIGITS "\r\n";
        kw_buffer file = {0};
        for (size_t i = 0; text[i]; i++) {
            const uint16_t unit = i == 0 ? starts[variant / 2] : (uint16_t)text[i];
            kw_buffer_u16(&file, variant % 2 == 0 ? unit : (uint16_t)(unit << 8 | unit >> 8));
        }
        assert_loads(file.data, file.size);
        kw_buffer_free(&file);
    }
}

static kw_error refusal_of_file(const void *bytes, size_t size) {
    kw_error error = {0};
    kw_key key = test_key;
    put_bytes("bad.key", bytes, size);
    assert_false(kw_key_load("bad.key", &key, &error));
    assert_memory_equal(&key, &test_key, sizeof key);
    return error;
}

static void what_is_no_key_says_why(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "bad.key: not a key: 0 hexadecimal digits"},
        {FIRST_HALF, "32 hexadecimal digits"},
        {DIGITS "\n" DIGITS, "128 hexadecimal digits"},
        {"beef stew", "character 5"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        assert_failed(refusal_of_file(cases[i][0], strlen(cases[i][0])), KW_ERROR_KEY, cases[i][1]);
    }
    kw_buffer noise = make_noise(CHUNK);
    assert_failed(refusal_of_file(noise.data, noise.size), KW_ERROR_KEY, "far longer");
    assert_failed(refusal_of_file(noise.data, KW_KEY_SIZE), KW_ERROR_KEY, "not a key");
    kw_buffer_free(&noise);

    kw_key key;
    kw_error error;
    assert_false(kw_key_load("absent.key", &key, &error));
    assert_error(&error, KW_ERROR_NOT_FOUND, "absent.key");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_differ_and_survive_as_text),
        cmocka_unit_test(files_load_as_people_save_them),
        cmocka_unit_test(utf16_loads_in_either_byte_order),
        cmocka_unit_test(what_is_no_key_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
