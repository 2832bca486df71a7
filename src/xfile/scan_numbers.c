// Runs of numbers in text, which is where nearly all the time of reading goes. The usual forms are
// read in place, and anything else falls back on the general parser.
#include "base/cpu.h"
#include "xfile/number.h"
#include "xfile/scanner.h"

enum {
    CHUNK = 8,       // digits that are read at once
    LOOK_AHEAD = 32, // bytes that a quick number may touch: a sign, two chunks and a point
};

static const bool is_gap[UINT8_MAX + 1] = {
    ['\t'] = true, ['\n'] = true, ['\r'] = true, [' '] = true, [','] = true, [';'] = true};

// Reads up to 8 digits, and returns how many there are.
KWI_INLINE uint32_t take_chunk(const uint8_t *at, uint64_t *value) {
    const uint64_t each_byte = 0x0101010101010101U;
    uint64_t digits = kwi_load_u64(at) ^ ('0' * each_byte);
    // A byte that is over 9 has its top bit set, either already or after the sum.
    const uint64_t others = ((digits + (0x80 - 10) * each_byte) | digits) & (0x80 * each_byte);
    const uint32_t count = others ? kwi_lowest_bit(others) / 8 : CHUNK;
    digits = count > 0 ? digits << (8 * (CHUNK - count)) : 0;
    // Joins neighbouring digits, then pairs, then fours.
    digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FFU;
    digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFFU;
    *value = (digits * 10000 + (digits >> 32)) & UINT32_MAX;
    return count;
}

// These two return the number's end, or NULL when it is not of the usual form.
KWI_INLINE const uint8_t *take_quick_dword(const uint8_t *at, uint8_t *packed) {
    uint64_t value = 0;
    const uint32_t count = take_chunk(at, &value);
    kwi_store_u32(packed, (uint32_t)value);
    return count > 0 && is_gap[at[count]] ? at + count : NULL;
}

KWI_INLINE const uint8_t *take_quick_float(const uint8_t *at, uint8_t *packed) {
    static const uint32_t scales[CHUNK + 1] = {1,      10,      100,      1000,     10000,
                                               100000, 1000000, 10000000, 100000000};
    const uint32_t is_negative = *at == '-';
    at += is_negative;
    uint64_t whole = 0;
    const uint32_t whole_digits = take_chunk(at, &whole);
    at += whole_digits;
    uint64_t fraction = 0;
    uint32_t places = 0;
    if (*at == '.') {
        places = take_chunk(at + 1, &fraction);
        at += 1 + places;
    }
    // With 15 digits at most both numbers are exact, so the quotient is correctly rounded.
    const int64_t digits = (int64_t)(whole * scales[places] + fraction);
    const double value = (double)digits / kwi_x_powers_of_ten[places];
    const float narrow = (float)value;
    kwi_store_u32(packed, kwi_load_u32(&narrow) | is_negative << 31);
    const bool is_usual = whole_digits > 0 && whole_digits < CHUNK && is_gap[*at];
    return is_usual && !kwi_x_is_between_floats(value) ? at : NULL;
}

static const uint8_t *take_any(const uint8_t *at, const uint8_t *end, kw_x_type type,
                               uint8_t *packed) {
    kwi_x_number number;
    at = kwi_x_parse_number(kwi_x_skip_separators(at, end), end, type == KW_X_FLOAT, &number);
    const bool is_number = at && kwi_x_ends_number(at, end) && !number.overflows;
    return is_number && kwi_x_store_number(type, number.value, packed) ? at : NULL;
}

KWI_INLINE size_t take_run(kwi_x_scanner *scanner, kw_x_type type, size_t count, uint8_t *packed) {
    const uint8_t *at = scanner->at;
    const uint8_t *end = scanner->end;
    const uint8_t *quick_end = end - at > LOOK_AHEAD ? end - LOOK_AHEAD : at;
    size_t done = 0;
    for (; done < count; done++, packed += kwi_x_type_size(type)) {
        while (at < quick_end && is_gap[*at]) {
            at++;
        }
        const uint8_t *after = NULL;
        if (at < quick_end && type == KW_X_FLOAT) {
            after = take_quick_float(at, packed);
        } else if (at < quick_end && type == KW_X_DWORD) {
            after = take_quick_dword(at, packed);
        }
        if (!after) {
            after = take_any(at, end, type, packed);
        }
        if (!after) {
            break;
        }
        at = after;
    }
    scanner->at = at;
    return done;
}

size_t kwi_x_text_numbers(kwi_x_scanner *scanner, kw_x_type type, size_t count, uint8_t *packed) {
    // A constant type gives each of the two common ones a loop of its own.
    if (type == KW_X_FLOAT) {
        return take_run(scanner, KW_X_FLOAT, count, packed);
    }
    if (type == KW_X_DWORD) {
        return take_run(scanner, KW_X_DWORD, count, packed);
    }
    return take_run(scanner, type, count, packed);
}

size_t kwi_x_text_index_lists(kwi_x_scanner *scanner, uint64_t count, uint8_t **packed,
                              const uint8_t *room_end) {
    uint8_t *list = *packed;
    size_t done = 0;
    for (; done < count; done++) {
        const size_t room = (size_t)(room_end - list) / sizeof(uint32_t);
        kwi_x_scanner ahead = {.at = scanner->at, .end = scanner->end};
        if (room == 0 || take_run(&ahead, KW_X_DWORD, 1, list) == 0) {
            break;
        }
        const size_t length = kwi_load_u32(list);
        if (length >= room ||
            take_run(&ahead, KW_X_DWORD, length, list + sizeof(uint32_t)) < length) {
            break;
        }
        list += (length + 1) * sizeof(uint32_t);
        scanner->at = ahead.at;
    }
    *packed = list;
    return done;
}
