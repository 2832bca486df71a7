#include <kowaza/utf8.h>

#include "base/bits.h"
#include "base/utf16.h"

#include <string.h>

enum { TRAIL_MARK = 0x80, TRAIL_BITS = 6, TRAIL_VALUE = 0x3F, LONGEST = 4 };

// By the length of the sequence: the first byte's mark, and the least character that needs it.
static const uint8_t lead_marks[LONGEST + 2] = {0, 0, 0xC0, 0xE0, 0xF0, 0xF8};
static const uint32_t least_characters[LONGEST + 1] = {0, 0, 0x80, 0x800, 0x10000};

static bool is_scalar_value(uint32_t character) {
    const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    return character <= 0x10FFFF && !is_surrogate;
}

// The length of the valid sequence at `bytes`, or 0.
static size_t decode(const uint8_t *bytes, size_t available, uint32_t *character) {
    if (bytes[0] < TRAIL_MARK) {
        *character = bytes[0];
        return 1;
    }
    size_t length = 1;
    while (length <= LONGEST && bytes[0] >= lead_marks[length + 1]) {
        length++;
    }
    if (length == 1 || length > LONGEST || length > available) {
        return 0;
    }
    uint32_t value = (uint32_t)bytes[0] - lead_marks[length];
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & ~TRAIL_VALUE) != TRAIL_MARK) {
            return 0;
        }
        value = value << TRAIL_BITS | (bytes[i] & TRAIL_VALUE);
    }
    *character = value;
    return value >= least_characters[length] && is_scalar_value(value) ? length : 0;
}

uint32_t kw_utf8_next(const char **cursor, const char *end) {
    uint32_t character = 0;
    const size_t length = decode((const uint8_t *)*cursor, (size_t)(end - *cursor), &character);
    *cursor += length > 0 ? length : 1;
    return length > 0 ? character : KW_UTF8_REPLACEMENT;
}

bool kw_utf8_is_valid(const char *text, size_t size) {
    size_t offset = 0;
    while (offset < size) {
        uint32_t character = 0;
        const size_t length = decode((const uint8_t *)text + offset, size - offset, &character);
        if (length == 0) {
            return false;
        }
        offset += length;
    }
    return true;
}

static bool is_control(uint32_t character) {
    enum { DELETE = 0x7F, LAST_CONTROL = 0x9F };
    return character < ' ' || (character >= DELETE && character <= LAST_CONTROL);
}

char *kw_utf8_make_printable(char *text) {
    const char *end = text + strlen(text);
    char *out = text;
    for (const char *at = text; at < end;) {
        uint32_t character = 0;
        const size_t length = decode((const uint8_t *)at, (size_t)(end - at), &character);
        if (length == 0 || is_control(character)) {
            *out++ = '?';
        } else {
            memmove(out, at, length);
            out += length;
        }
        at += length > 0 ? length : 1;
    }
    *out = '\0';
    return text;
}

void kw_utf8_append(kw_buffer *out, uint32_t character) {
    uint32_t rest = is_scalar_value(character) ? character : KW_UTF8_REPLACEMENT;
    size_t length = 1;
    while (length < LONGEST && rest >= least_characters[length + 1]) {
        length++;
    }
    uint8_t bytes[LONGEST];
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (uint8_t)(TRAIL_MARK | (rest & TRAIL_VALUE));
        rest >>= TRAIL_BITS;
    }
    bytes[0] = (uint8_t)(lead_marks[length] | rest);
    kw_buffer_append(out, bytes, length);
}

static uint32_t utf16_unit(const uint8_t *at, bool is_big_endian) {
    return is_big_endian ? (uint32_t)at[0] << 8 | at[1] : kwi_load_u16(at);
}

void kwi_utf8_from_utf16(kw_buffer *out, const uint8_t *bytes, size_t size, bool is_big_endian) {
    enum { HIGH = 0xD800, LOW = 0xDC00, KIND = 0xFC00, FIRST_PAIRED = 0x10000 };
    const uint8_t *end = bytes + size;
    for (const uint8_t *at = bytes; end - at >= 2; at += 2) {
        uint32_t character = utf16_unit(at, is_big_endian);
        const uint32_t next = end - at >= 4 ? utf16_unit(at + 2, is_big_endian) : 0;
        if ((character & KIND) == HIGH && (next & KIND) == LOW) {
            character = FIRST_PAIRED + ((character - HIGH) << 10) + (next - LOW);
            at += 2;
        }
        kw_utf8_append(out, character);
    }
}
