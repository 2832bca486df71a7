#include <kowaza/key.h>

#include "base/utf16.h"
#include "pack/crypto/crypto.h"

#include <kowaza/file.h>
#include <kowaza/utf8.h>

#include <sodium.h>
#include <string.h>

enum {
    DIGITS = 2 * KW_KEY_SIZE,
    LARGEST_KEY_FILE = 4096,
    BYTE_ORDER_MARK = 0xFEFF,
    NO_BREAK_SPACE = 0xA0,
    ZERO_WIDTH_SPACE = 0x200B,
    IDEOGRAPHIC_SPACE = 0x3000,
    DOS_END_OF_FILE = 0x1A,
};

bool kwi_crypto_start(kw_error *error) {
    return sodium_init() >= 0 || kw_error_set(error, KW_ERROR_IO, "libsodium cannot start");
}

bool kw_key_generate(kw_key *key, kw_error *error) {
    if (!kwi_crypto_start(error)) {
        return false;
    }
    randombytes_buf(key->bytes, sizeof key->bytes);
    return true;
}

static bool is_blank(uint32_t character) {
    return character == ' ' || (character >= '\t' && character <= '\r') ||
           character == BYTE_ORDER_MARK || character == NO_BREAK_SPACE ||
           character == ZERO_WIDTH_SPACE || character == IDEOGRAPHIC_SPACE ||
           character == DOS_END_OF_FILE;
}

static bool is_hex_digit(uint32_t character) {
    return (character >= '0' && character <= '9') || (character >= 'a' && character <= 'f') ||
           (character >= 'A' && character <= 'F');
}

static bool parse(const char *text, size_t size, kw_key *key, kw_error *error) {
    char digits[DIGITS];
    size_t count = 0;
    for (const char *cursor = text; cursor < text + size;) {
        const uint32_t character = kw_utf8_next(&cursor, text + size);
        if (is_blank(character)) {
            continue;
        }
        if (!is_hex_digit(character)) {
            return kw_error_set(error, KW_ERROR_KEY,
                                "not a key: character %zu is not a hexadecimal digit "
                                "('kowaza keygen' makes a key)",
                                count + 1);
        }
        if (count < DIGITS) {
            digits[count] = (char)character;
        }
        count++;
    }
    if (count != DIGITS) {
        return kw_error_set(error, KW_ERROR_KEY,
                            "not a key: %zu hexadecimal digits, where a key has %d "
                            "('kowaza keygen' makes one)",
                            count, DIGITS);
    }
    sodium_hex2bin(key->bytes, sizeof key->bytes, digits, DIGITS, NULL, NULL, NULL);
    return true;
}

bool kw_key_parse(const char *text, kw_key *key, kw_error *error) {
    return parse(text, strlen(text), key, error);
}

void kw_key_format(const kw_key *key, char text[KW_KEY_TEXT_SIZE]) {
    sodium_bin2hex(text, KW_KEY_TEXT_SIZE, key->bytes, sizeof key->bytes);
}

// Notepad's "Unicode" and PowerShell's ">" write UTF-16, which shows as a zero beside each digit.
static void convert_utf16(kw_buffer *file) {
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < file->size; i++) {
        zeros[i % 2] += file->data[i] == 0;
    }
    if (zeros[0] + zeros[1] == 0 || file->size % 2 != 0) {
        return;
    }
    kw_buffer text = {0};
    kwi_utf8_from_utf16(&text, file->data, file->size, zeros[0] >= zeros[1]);
    kw_buffer_free(file);
    *file = text;
}

bool kw_key_load(const char *path, kw_key *key, kw_error *error) {
    kw_buffer file = {0};
    kw_error cause;
    bool ok = kw_file_read(path, LARGEST_KEY_FILE, &file, &cause);
    if (ok) {
        convert_utf16(&file);
        ok = file.failed ? kw_error_set(error, KW_ERROR_MEMORY, "out of memory")
                         : parse((const char *)file.data, file.size, key, error);
        ok = ok || kw_error_prefix(error, "%s", path);
    } else if (cause.code == KW_ERROR_LIMIT) {
        kw_error_set(error, KW_ERROR_KEY, "%s: not a key: far longer than %d hexadecimal digits",
                     path, DIGITS);
    } else if (error) {
        *error = cause;
    }
    kw_buffer_free(&file);
    return ok;
}
