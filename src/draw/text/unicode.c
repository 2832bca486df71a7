#include "draw/text/unicode.h"

#include <kowaza/error.h>

#include <utf8proc.h>

enum { MAX_UTF8_BYTES = 4 };

bool kwi_is_line_end(uint32_t character) {
    const bool is_separator = character == 0x2028 || character == 0x2029; // of lines, paragraphs
    const bool is_next_line = character == 0x85;
    return kwi_is_within(character, '\n', '\f') || is_separator || is_next_line;
}

// Unicode keeps these for invisible characters to come. utf8proc knows only the assigned ones.
static bool is_reserved_as_invisible(uint32_t character) {
    return character == 0x2065 || kwi_is_within(character, 0xFFF0, 0xFFF8) ||
           kwi_is_within(character, 0xE0000, 0xE0FFF);
}

bool kwi_is_invisible(uint32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)character);
    if (property->category == UTF8PROC_CATEGORY_CC) {
        return character != '\t' && !kwi_is_line_end(character);
    }
    return property->ignorable || is_reserved_as_invisible(character);
}

bool kwi_is_selector(uint32_t character) {
    const bool is_tag = kwi_is_within(character, 0xE0020, 0xE007F);
    return is_tag || kwi_is_within(character, 0xFE00, 0xFE0F) ||
           kwi_is_within(character, 0xE0100, 0xE01EF);
}

void kwi_cluster_read(kwi_text_cursor *cursor, kwi_cluster *cluster) {
    cluster->characters[0] = kwi_cursor_take(cursor);
    cluster->count = 1;
    utf8proc_int32_t state = 0;
    while (cursor->next && !kwi_is_ordinary(cursor->next) && cluster->count < KWI_MAX_CLUSTER) {
        const utf8proc_int32_t last = (utf8proc_int32_t)cluster->characters[cluster->count - 1];
        if (utf8proc_grapheme_break_stateful(last, (utf8proc_int32_t)cursor->next, &state) ||
            kwi_is_invisible(cluster->characters[0])) {
            return;
        }
        cluster->characters[cluster->count++] = kwi_cursor_take(cursor);
    }
}

void kwi_cluster_compose(kwi_cluster *cluster) {
    // Only utf8proc's call for UTF-8 puts marks in their standard order.
    utf8proc_uint8_t text[KWI_MAX_CLUSTER * MAX_UTF8_BYTES];
    utf8proc_ssize_t size = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        size += utf8proc_encode_char((utf8proc_int32_t)cluster->characters[i], text + size);
    }
    const utf8proc_option_t options = UTF8PROC_COMPOSE | UTF8PROC_STABLE;
    utf8proc_int32_t *characters = (utf8proc_int32_t *)cluster->characters;
    const utf8proc_ssize_t room = KW_COUNT(cluster->characters);
    const utf8proc_ssize_t count = utf8proc_decompose(text, size, characters, room, options);
    KW_ASSERT(count > 0 && count <= room,
              "a cluster's decomposed form is longer than Unicode allows");
    cluster->count = (size_t)utf8proc_normalize_utf32(characters, count, options);
}

bool kwi_decompose(uint32_t character, kwi_cluster *parts) {
    parts->count = (size_t)utf8proc_decompose_char(
        (utf8proc_int32_t)character, (utf8proc_int32_t *)parts->characters,
        KW_COUNT(parts->characters), UTF8PROC_DECOMPOSE, NULL);
    return parts->characters[0] != character;
}
