#include "xfile/number.h"

#include "xfile/map.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXACT_DIGITS = 15,      // any integer of this many digits is a double
    DECIDING_DIGITS = 780,  // those after them matter only by being zero or not
    EXPONENT_ROOM = 32,     // bytes for "e" and any exponent
    LARGEST_PLACE = 100000, // far past the range of a double
};

const double kwi_x_powers_of_ten[KWI_X_EXACT_POWERS] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// The integer `digits` times ten to the `exponent`.
typedef struct decimal {
    char digits[DECIDING_DIGITS + 1 + EXPONENT_ROOM]; // with no leading zero
    size_t count;
    int64_t exponent;
} decimal;

static bool is_digit(const uint8_t *at, const uint8_t *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static double decimal_value(decimal *number, bool as_float) {
    if (number->count == 0) {
        return 0;
    }
    if (number->count <= EXACT_DIGITS && llabs(number->exponent) < KWI_X_EXACT_POWERS) {
        double whole = 0;
        for (size_t i = 0; i < number->count; i++) {
            whole = whole * 10 + (number->digits[i] - '0');
        }
        const double scale = kwi_x_powers_of_ten[llabs(number->exponent)];
        const double value = number->exponent < 0 ? whole / scale : whole * scale;
        if (!as_float || !kwi_x_is_between_floats(value)) {
            return as_float ? (float)value : value;
        }
    }
    // Without a decimal point, the locale has no say.
    snprintf(number->digits + number->count, EXPONENT_ROOM, "e%" PRId64, number->exponent);
    return as_float ? strtof(number->digits, NULL) : strtod(number->digits, NULL);
}

static const uint8_t *take_digits(const uint8_t *at, const uint8_t *end, decimal *number) {
    for (; is_digit(at, end); at++) {
        if (number->count > DECIDING_DIGITS) {
            number->exponent++;
            if (*at != '0') {
                number->digits[DECIDING_DIGITS] = '1';
            }
        } else if (number->count > 0 || *at != '0') {
            number->digits[number->count++] = (char)*at;
        }
    }
    return at;
}

static const uint8_t *take_sign(const uint8_t *at, const uint8_t *end, bool *is_negative) {
    *is_negative = at < end && *at == '-';
    return at < end && (*at == '-' || *at == '+') ? at + 1 : at;
}

static const uint8_t *take_exponent(const uint8_t *at, const uint8_t *end, int64_t *exponent) {
    if (at == end || (*at != 'e' && *at != 'E')) {
        return at;
    }
    bool is_negative = false;
    const uint8_t *digit = take_sign(at + 1, end, &is_negative);
    if (!is_digit(digit, end)) {
        return at;
    }
    int64_t power = 0;
    for (; is_digit(digit, end); digit++) {
        power = power < INT32_MAX ? power * 10 + (*digit - '0') : power;
    }
    *exponent += is_negative ? -power : power;
    return digit;
}

// What the C libraries of exporters print for values that are not finite. Returns its end,
// or `at` when there is none.
static const uint8_t *take_special(const uint8_t *at, const uint8_t *end, double *value) {
    static const struct {
        const char *word;
        bool is_infinite;
    } specials[] = {
        {"1.#INF", true},   {"1.#IND", false},   {"1.#QNAN", false},
        {"1.#SNAN", false}, {"nan(ind)", false}, {"nan(snan)", false},
        {"nan", false},     {"infinity", true},  {"inf", true},
    };
    for (size_t i = 0; i < KW_COUNT(specials); i++) {
        const kwi_x_span word = {(const char *)at, strlen(specials[i].word)};
        if ((size_t)(end - at) >= word.size && kwi_x_same_word(word, specials[i].word)) {
            *value = specials[i].is_infinite ? INFINITY : NAN;
            at += word.size;
            while (at < end && *at == '0') {
                at++;
            }
            int64_t ignored = 0;
            return take_exponent(at, end, &ignored);
        }
    }
    return at;
}

static const uint8_t *take_finite(const uint8_t *start, const uint8_t *end, bool as_float,
                                  kwi_x_number *number) {
    decimal written;
    written.count = 0;
    written.exponent = 0;
    const uint8_t *whole_end = take_digits(start, end, &written);
    const uint8_t *at = whole_end;
    if (at < end && *at == '.' && (at > start || is_digit(at + 1, end))) {
        at = take_digits(at + 1, end, &written);
        written.exponent -= at - (whole_end + 1);
    }
    if (at == start) {
        return NULL;
    }
    at = take_exponent(at, end, &written.exponent);
    if (at > whole_end && at < end && (*at == 'f' || *at == 'F')) {
        at++; // as C programmers type it
    }
    if (llabs(written.exponent) > LARGEST_PLACE) {
        written.exponent = written.exponent < 0 ? -LARGEST_PLACE : LARGEST_PLACE;
    }
    number->value = decimal_value(&written, as_float);
    number->is_integer = at == whole_end;
    number->overflows = isinf(number->value);
    number->last_place = (int32_t)written.exponent;
    return at;
}

const uint8_t *kwi_x_parse_number(const uint8_t *at, const uint8_t *end, bool as_float,
                                  kwi_x_number *number) {
    *number = (kwi_x_number){0};
    bool is_negative = false;
    at = take_sign(at, end, &is_negative);
    const bool may_be_special = !is_digit(at, end) || (end - at > 2 && at[2] == '#');
    const uint8_t *after = may_be_special ? take_special(at, end, &number->value) : at;
    if (after == at) {
        after = take_finite(at, end, as_float, number);
    }
    if (is_negative) {
        number->value = -number->value;
    }
    return after;
}

// Tries one decimal place after another, which settles the numbers of everyday size.
static bool find_few_places(double value, bool as_float, decimal *number) {
    for (int32_t places = 0; places < KWI_X_EXACT_POWERS; places++) {
        const double scale = kwi_x_powers_of_ten[places];
        if (value * scale >= kwi_x_powers_of_ten[EXACT_DIGITS]) {
            break;
        }
        const uint64_t whole = (uint64_t)llround(value * scale);
        const double back = (double)whole / scale;
        if (as_float ? (float)back == value && !kwi_x_is_between_floats(back) : back == value) {
            number->count = (size_t)snprintf(number->digits, EXPONENT_ROOM, "%" PRIu64, whole);
            number->exponent = -places;
            return true;
        }
    }
    return false;
}

static void find_few_digits(double value, bool as_float, decimal *number) {
    for (int digits = as_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        char text[2 * EXPONENT_ROOM];
        snprintf(text, sizeof text, "%.*e", digits - 1, value);
        const char *at = text;
        number->count = 0;
        for (; *at && *at != 'e'; at++) {
            if (*at >= '0' && *at <= '9') {
                number->digits[number->count++] = *at;
            }
        }
        number->exponent = strtoll(at + 1, NULL, 10) - (digits - 1);
        while (number->count > 1 && number->digits[number->count - 1] == '0') {
            number->count--;
            number->exponent++;
        }
        if (decimal_value(number, as_float) == value) {
            return;
        }
    }
}

static void append_zeros(kw_buffer *out, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        kw_buffer_u8(out, '0');
    }
}

void kwi_x_format_real(kw_buffer *out, double value, bool as_float) {
    if (isnan(value)) {
        kw_buffer_text(out, signbit(value) ? "-1.#IND00" : "1.#QNAN0");
        return;
    }
    kw_buffer_text(out, signbit(value) ? "-" : "");
    if (isinf(value)) {
        kw_buffer_text(out, "1.#INF00");
        return;
    }
    decimal number;
    if (!find_few_places(fabs(value), as_float, &number)) {
        find_few_digits(fabs(value), as_float, &number);
    }
    const int64_t before_point = (int64_t)number.count + number.exponent;
    if (number.exponent >= 0) {
        kw_buffer_append(out, number.digits, number.count);
        append_zeros(out, number.exponent);
        kw_buffer_text(out, ".0");
    } else if (before_point > 0) {
        kw_buffer_append(out, number.digits, (size_t)before_point);
        kw_buffer_u8(out, '.');
        kw_buffer_append(out, number.digits + before_point, (size_t)-number.exponent);
    } else {
        kw_buffer_text(out, "0.");
        append_zeros(out, -before_point);
        kw_buffer_append(out, number.digits, number.count);
    }
}
