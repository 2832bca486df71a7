// Shift-JIS is decoded from a table of our own, because C libraries disagree on it. musl lacks "①",
// GNU libiconv gives another "～" than Windows does, and some systems ship no converter at all.
// The same ZIP would then have other names on another system.
#include <kowaza/utf8.h>

#include "base/shift_jis_table.h"

enum { FIRST_NON_ASCII = 0x80, FIRST_KANA = 0xA1, LAST_KANA = 0xDF, HALF_WIDTH_KANA = 0xFF61 };
enum { FIRST_LEAD = 0x81, LAST_LOW_LEAD = 0x9F, FIRST_HIGH_LEAD = 0xE0, LAST_LEAD = 0xFC };
enum { FIRST_TRAIL = 0x40, SKIPPED_TRAIL = 0x7F, LAST_TRAIL = 0xFC };

// These rows hold characters that users defined, and map to Unicode's private use area.
enum { FIRST_PRIVATE_ROW = 94, LAST_PRIVATE_ROW = 113, PRIVATE_USE = 0xE000 };

// 0 when the two bytes are not a character.
static uint32_t decode_pair(uint8_t lead, uint8_t trail) {
    const bool is_low = lead >= FIRST_LEAD && lead <= LAST_LOW_LEAD;
    const bool is_high = lead >= FIRST_HIGH_LEAD && lead <= LAST_LEAD;
    if (!(is_low || is_high) || trail < FIRST_TRAIL || trail == SKIPPED_TRAIL ||
        trail > LAST_TRAIL) {
        return 0;
    }
    // Each lead byte covers two rows.
    const uint32_t leads_skipped = is_high ? FIRST_HIGH_LEAD - LAST_LOW_LEAD - 1 : 0;
    const uint32_t place = (uint32_t)(trail - FIRST_TRAIL - (trail > SKIPPED_TRAIL));
    const uint32_t row = 2 * (lead - FIRST_LEAD - leads_skipped) + place / KWI_JIS_ROW_LENGTH;
    const uint32_t cell = place % KWI_JIS_ROW_LENGTH;
    if (row >= FIRST_PRIVATE_ROW && row <= LAST_PRIVATE_ROW) {
        return PRIVATE_USE + (row - FIRST_PRIVATE_ROW) * KWI_JIS_ROW_LENGTH + cell;
    }
    return kwi_jis_rows[row][cell] == '.' ? 0 : kwi_jis_rows[row][cell];
}

bool kw_utf8_from_shift_jis(kw_buffer *out, const char *text, size_t size) {
    const uint8_t *bytes = (const uint8_t *)text;
    const size_t start = out->size;
    bool ok = kw_buffer_reserve(out, size);
    for (size_t at = 0; ok && at < size; at++) {
        uint32_t character = bytes[at];
        if (character >= FIRST_KANA && character <= LAST_KANA) {
            character += HALF_WIDTH_KANA - FIRST_KANA;
        } else if (character >= FIRST_NON_ASCII) {
            character = at + 1 < size ? decode_pair(bytes[at], bytes[at + 1]) : 0;
            ok = character != 0;
            at++;
        }
        kw_utf8_append(out, character);
    }
    if (!ok || out->failed) {
        kw_buffer_truncate(out, start);
        return false;
    }
    return true;
}
