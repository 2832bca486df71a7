#include "base/bits.h"
#include "base/hash.h"
#include "xfile/document.h"

static const char shape[] = "XXXXXXXX-XXXX-XXXX-XXXX-XXXXXXXXXXXX";

static int32_t hex_value(char digit) {
    if (digit >= '0' && digit <= '9') {
        return digit - '0';
    }
    if (digit >= 'a' && digit <= 'f') {
        return digit - 'a' + 10;
    }
    return digit >= 'A' && digit <= 'F' ? digit - 'A' + 10 : -1;
}

bool kwi_x_parse_guid(kwi_x_span text, kw_x_guid *guid) {
    kw_x_guid parsed = {{0}};
    const char *expected = shape;
    size_t digits = 0;
    for (size_t i = 0; i < text.size; i++) {
        const char byte = text.bytes[i];
        if (byte == ' ' || byte == '\t') {
            continue;
        }
        const int32_t value = hex_value(byte);
        if (*expected == 'X' && value >= 0) {
            parsed.bytes[digits / 2] |= (uint8_t)(digits % 2 == 0 ? value << 4 : value);
            digits++;
        } else if (*expected != '-' || byte != '-') {
            return false;
        }
        expected++;
    }
    if (*expected != '\0') {
        return false;
    }
    *guid = parsed;
    return true;
}

bool kw_x_guid_parse(const char *text, kw_x_guid *guid) {
    kwi_x_span digits = kwi_x_span_of(text);
    if (text[0] == '<' && text[digits.size - 1] == '>') {
        digits = (kwi_x_span){text + 1, digits.size - 2};
    }
    return kwi_x_parse_guid(digits, guid);
}

void kw_x_guid_format(const kw_x_guid *guid, char text[KW_X_GUID_TEXT_SIZE]) {
    static const char hex[] = "0123456789ABCDEF";
    size_t digits = 0;
    memcpy(text, shape, sizeof shape);
    for (char *at = text; *at; at++) {
        if (*at == 'X') {
            const uint8_t byte = guid->bytes[digits / 2];
            *at = hex[digits % 2 == 0 ? byte >> 4 : byte & 0xF];
            digits++;
        }
    }
}

kw_x_guid kwi_x_derive_guid(kwi_x_span name) {
    kw_x_guid guid;
    kwi_store_u64(guid.bytes, kwi_hash(name.bytes, name.size, 0));
    kwi_store_u64(guid.bytes + 8, kwi_hash(name.bytes, name.size, 1));
    // Marks it as a UUID of version 8, whose bits are the maker's choice.
    guid.bytes[6] = (guid.bytes[6] & 0x0F) | 0x80;
    guid.bytes[8] = (guid.bytes[8] & 0x3F) | 0x80;
    return guid;
}

kw_x_guid kwi_x_swap_guid(kw_x_guid guid) {
    // The first three groups are little-endian numbers of 4, 2 and 2 bytes.
    static const uint8_t sources[] = {3, 2, 1, 0, 5, 4, 7, 6};
    kw_x_guid swapped = guid;
    for (size_t i = 0; i < KW_COUNT(sources); i++) {
        swapped.bytes[i] = guid.bytes[sources[i]];
    }
    return swapped;
}
