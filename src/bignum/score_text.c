// Scores to and from text. Every style cuts up the same string of digits, so none can round.
#include "bignum/score.h"

#include <stdio.h>
#include <string.h>

enum {
    THOUSANDS = 3, // digits between separators, and per short suffix
    MYRIADS = 4,   // digits per Japanese unit
    DEFAULT_SIGNIFICANT_DIGITS = 3,
    DEFAULT_UNITS = 2,
    MAX_SEPARATOR_SIZE = 4,
};

static const char *const japanese_units[KW_SCORE_DIGITS / MYRIADS] = {
    "",   "万", "億", "兆", "京",     "垓",     "秭",     "穣",       "溝",
    "澗", "正", "載", "極", "恒河沙", "阿僧祇", "那由他", "不可思議", "無量大数",
};

static const char *const short_suffixes[KW_SCORE_DIGITS / THOUSANDS] = {
    "",    "K",   "M",   "B",    "T",    "Qa",   "Qi",   "Sx",   "Sp",   "Oc", "No",  "Dc",
    "UDc", "DDc", "TDc", "QaDc", "QiDc", "SxDc", "SpDc", "OcDc", "NoDc", "Vg", "UVg", "DVg",
};

typedef struct digit_run {
    const char *first;
    size_t count;
} digit_run;

static size_t at_most(size_t value, size_t limit) {
    return value < limit ? value : limit;
}

static size_t option_or(int32_t option, size_t fallback) {
    return option > 0 ? (size_t)option : fallback;
}

static digit_run spell(char all[KW_SCORE_DIGITS], const kw_score *score, size_t min_digits) {
    char *digit = all + KW_SCORE_DIGITS;
    for (size_t i = 0; i < KW_SCORE_GROUPS; i++) {
        uint32_t group = kwi_score_group(score, i);
        for (size_t place = 0; place < KWI_SCORE_GROUP_DIGITS; place++) {
            *--digit = (char)('0' + group % 10);
            group /= 10;
        }
    }
    digit_run run = {all, KW_SCORE_DIGITS};
    while (run.count > min_digits && *run.first == '0') {
        run.first++;
        run.count--;
    }
    return run;
}

// These append, and return the new end of the text.
static char *put(char *out, const char *bytes, size_t size) {
    memcpy(out, bytes, size);
    return out + size;
}

static char *put_text(char *out, const char *text) {
    return put(out, text, strlen(text));
}

static char *put_grouped(char *out, digit_run digits, const char *separator) {
    KW_ASSERT(strlen(separator) <= MAX_SEPARATOR_SIZE,
              "kw_score_format: the separator is longer than 4 bytes");
    for (size_t i = 0; i < digits.count; i++) {
        if (i > 0 && (digits.count - i) % THOUSANDS == 0) {
            out = put_text(out, separator);
        }
        *out++ = digits.first[i];
    }
    return out;
}

static char *put_japanese(char *out, digit_run digits, size_t shown_units) {
    if (digits.count <= MYRIADS) {
        return put(out, digits.first, digits.count);
    }
    const size_t units = (digits.count + MYRIADS - 1) / MYRIADS;
    const char *digit = digits.first;
    for (size_t i = 0; i < at_most(units, shown_units); i++) {
        const size_t unit = units - 1 - i;
        const char *end = digits.first + digits.count - unit * MYRIADS;
        while (digit < end && *digit == '0') {
            digit++;
        }
        if (digit < end) {
            out = put(out, digit, (size_t)(end - digit));
            out = put_text(out, japanese_units[unit]);
        }
        digit = end;
    }
    return out;
}

// Writes `whole` digits, then a point and more of them if `significant` leaves room.
static char *put_mantissa(char *out, digit_run digits, size_t whole, size_t significant) {
    out = put(out, digits.first, whole);
    const size_t shown = at_most(significant, digits.count);
    if (shown > whole) {
        *out++ = '.';
        out = put(out, digits.first + whole, shown - whole);
    }
    return out;
}

static char *put_short(char *out, digit_run digits, size_t significant) {
    const size_t suffix = (digits.count - 1) / THOUSANDS;
    out = put_mantissa(out, digits, digits.count - suffix * THOUSANDS, significant);
    return put_text(out, short_suffixes[suffix]);
}

static char *put_scientific(char *out, digit_run digits, size_t significant) {
    char exponent[sizeof "e4294967295"];
    snprintf(exponent, sizeof exponent, "e%u", (unsigned)(digits.count - 1));
    return put_text(put_mantissa(out, digits, 1, significant), exponent);
}

static char *put_styled(char *out, digit_run digits, const kw_score_format_desc *desc) {
    const size_t significant = option_or(desc->precision, DEFAULT_SIGNIFICANT_DIGITS);
    switch (desc->style) {
    case KW_SCORE_GROUPED:
        return put_grouped(out, digits, desc->separator ? desc->separator : ",");
    case KW_SCORE_JAPANESE:
        return put_japanese(out, digits, option_or(desc->precision, DEFAULT_UNITS));
    case KW_SCORE_SHORT:
        return put_short(out, digits, significant);
    case KW_SCORE_SCIENTIFIC:
        return put_scientific(out, digits, significant);
    default:
        KW_ASSERT(desc->style == KW_SCORE_PLAIN, "kw_score_format: no such style");
        return put(out, digits.first, digits.count);
    }
}

const char *kw_score_format(kw_score score, const kw_score_format_desc *desc,
                            char out[KW_SCORE_TEXT_SIZE]) {
    static const kw_score_format_desc defaults = {0};
    desc = desc ? desc : &defaults;
    const bool padded = desc->style == KW_SCORE_PLAIN || desc->style == KW_SCORE_GROUPED;
    char all[KW_SCORE_DIGITS];
    const digit_run digits = spell(all, &score, padded ? option_or(desc->min_digits, 1) : 1);
    *put_styled(out, digits, desc) = '\0';
    return out;
}

bool kw_score_parse(const char *text, kw_score *score, kw_error *error) {
    const size_t length = strspn(text, "0123456789");
    if (length == 0 || text[length] != '\0') {
        return kw_error_set(error, KW_ERROR_INVALID, "character %zu of the score is not a digit",
                            length + 1);
    }
    const size_t zeros = strspn(text, "0");
    if (length - zeros > KW_SCORE_DIGITS) {
        return kw_error_set(error, KW_ERROR_LIMIT, "the score has %zu digits; the limit is %d",
                            length - zeros, KW_SCORE_DIGITS);
    }
    *score = kw_score_from(0);
    for (size_t i = zeros; i < length; i++) {
        uint32_t *group = &score->groups[(length - 1 - i) / KWI_SCORE_GROUP_DIGITS];
        *group = *group * 10 + (uint32_t)(text[i] - '0');
    }
    return true;
}
