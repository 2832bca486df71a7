#include "xfile/number.h"
#include "xfile/scanner.h"

#include <kowaza/utf8.h>

#include <math.h>

enum {
    BLANK = 1,         // space between tokens, line ends included
    SEPARATOR = 2,     // , ;
    BRACE = 4,         // { } and the quote, which end even an object's name
    BRACKET = 8,       // [ ] < >, which end a word
    LONGEST_GUID = 80, // bytes, with room for blanks
    FIRST_HIGH_BYTE = 0x80,
};

// 0x1A ends a DOS file.
static const uint8_t classes[UINT8_MAX + 1] = {
    ['\0'] = BLANK,  ['\t'] = BLANK, ['\n'] = BLANK, ['\v'] = BLANK,    ['\f'] = BLANK,
    ['\r'] = BLANK,  [0x1A] = BLANK, [' '] = BLANK,  [','] = SEPARATOR, [';'] = SEPARATOR,
    ['{'] = BRACE,   ['}'] = BRACE,  ['"'] = BRACE,  ['['] = BRACKET,   [']'] = BRACKET,
    ['<'] = BRACKET, ['>'] = BRACKET};

// The size of a space that an editor or a Japanese keyboard leaves, or 0.
static size_t wide_space_size(const uint8_t *at, const uint8_t *end) {
    // No-break, byte-order mark, ideographic, and ideographic in Shift-JIS.
    static const char *const spaces[] = {"\xC2\xA0", "\xEF\xBB\xBF", "\xE3\x80\x80", "\x81\x40"};
    for (size_t i = 0; *at >= FIRST_HIGH_BYTE && i < KW_COUNT(spaces); i++) {
        const size_t size = strlen(spaces[i]);
        if ((size_t)(end - at) >= size && memcmp(at, spaces[i], size) == 0) {
            return size;
        }
    }
    return 0;
}

static bool starts_block_comment(const uint8_t *at, const uint8_t *end) {
    return *at == '/' && end - at > 1 && at[1] == '*';
}

static bool starts_comment(const uint8_t *at, const uint8_t *end) {
    return *at == '#' || (*at == '/' && end - at > 1 && (at[1] == '/' || at[1] == '*'));
}

// What follows the /* comment */ at `at`, or NULL. These are not in the format, but people type
// them.
static const uint8_t *pass_block_comment(const uint8_t *at, const uint8_t *end) {
    for (at += strlen("/*"); end - at > 1; at++) {
        if (at[0] == '*' && at[1] == '/') {
            return at + strlen("*/");
        }
    }
    return NULL;
}

static const uint8_t *skip(const uint8_t *at, const uint8_t *end, uint8_t skipped) {
    while (at < end) {
        if (classes[*at] & skipped) {
            at++;
        } else if (starts_block_comment(at, end)) {
            const uint8_t *after = pass_block_comment(at, end);
            if (!after) {
                break;
            }
            at = after;
        } else if (starts_comment(at, end)) {
            while (at < end && *at != '\n' && *at != '\r') {
                at++;
            }
        } else if (wide_space_size(at, end) > 0) {
            at += wide_space_size(at, end);
        } else {
            break;
        }
    }
    return at;
}

const uint8_t *kwi_x_skip_space(const uint8_t *at, const uint8_t *end) {
    return skip(at, end, BLANK);
}

const uint8_t *kwi_x_skip_separators(const uint8_t *at, const uint8_t *end) {
    return skip(at, end, BLANK | SEPARATOR);
}

static const uint8_t *skip_blanks_on_line(const uint8_t *at, const uint8_t *end) {
    while (at < end && (*at == ' ' || *at == '\t')) {
        at++;
    }
    return at;
}

// The end of the GUID in brackets at `at`, or NULL.
static const uint8_t *take_guid(const uint8_t *at, const uint8_t *end, kw_x_guid *guid) {
    const size_t left = (size_t)(end - at);
    const uint8_t *close = memchr(at, '>', left < LONGEST_GUID ? left : LONGEST_GUID);
    if (!close) {
        return NULL;
    }
    const kwi_x_span digits = {(const char *)at + 1, (size_t)(close - at) - 1};
    return kwi_x_parse_guid(digits, guid) ? close + 1 : NULL;
}

// Passes one character of a name in UTF-8, Shift-JIS or a Western code page. The second byte of a
// Shift-JIS character may be a brace or a bracket, which then ends nothing.
static const uint8_t *pass_character(const uint8_t *at, const uint8_t *end, bool *is_shift_jis) {
    if (*at < FIRST_HIGH_BYTE || end - at < 2) {
        return at + 1;
    }
    const char *after = (const char *)at;
    kw_utf8_next(&after, (const char *)end);
    if (!*is_shift_jis && after - (const char *)at > 1) {
        return (const uint8_t *)after;
    }
    const bool has_trail = at[1] >= 0x40 && at[1] <= 0xFC;
    const bool is_low_lead = *at >= 0x81 && *at <= 0x9F;
    const bool is_high_lead = *at >= 0xE0 && *at <= 0xFC; // or an accented letter
    const bool more_is_high = end - at > 2 && at[2] >= FIRST_HIGH_BYTE;
    *is_shift_jis |= is_low_lead && has_trail;
    const bool is_pair = is_low_lead || (is_high_lead && (*is_shift_jis || more_is_high));
    return is_pair && has_trail ? at + 2 : at + 1;
}

// The end of a word. In an object's name, brackets are characters like any other.
static const uint8_t *word_end(const uint8_t *at, const uint8_t *end, bool is_name) {
    const uint8_t stops = BLANK | SEPARATOR | BRACE | (is_name ? 0 : BRACKET);
    const uint8_t *comment = NULL;
    bool is_shift_jis = false;
    kw_x_guid guid;
    while (at < end && !(classes[*at] & stops) && wide_space_size(at, end) == 0 &&
           !starts_block_comment(at, end) && !(*at == '<' && take_guid(at, end, &guid))) {
        if (!comment && starts_comment(at, end)) {
            comment = at;
        }
        at = pass_character(at, end, &is_shift_jis);
    }
    if (!comment) {
        return at;
    }
    // "Material#25 {" is a name; "Frame arm#left" is a name and a comment.
    const uint8_t *next = skip_blanks_on_line(at, end);
    const bool ends_name = next < end && (*next == '{' || *next == '}' || *next == '<');
    return is_name && ends_name ? at : comment;
}

bool kwi_x_ends_number(const uint8_t *at, const uint8_t *end) {
    return at == end || classes[*at] || starts_comment(at, end) || wide_space_size(at, end) > 0;
}

// A float does if it agrees with every digit that was written.
static kw_x_type smallest_type(const kwi_x_number *number, double as_float) {
    if (number->is_integer && number->value >= INT32_MIN && number->value <= UINT32_MAX) {
        return number->value < 0 ? KW_X_SDWORD : KW_X_DWORD;
    }
    if (!isfinite(number->value)) {
        return KW_X_FLOAT;
    }
    const double half_a_digit = pow(10, number->last_place) / 2;
    return fabs(as_float - number->value) <= half_a_digit && isfinite(as_float) ? KW_X_FLOAT
                                                                                : KW_X_DOUBLE;
}

// Reads a number or a word, and returns its end. "inf" and "nan" are words, since a member may be
// called that, but they come with their value.
static const uint8_t *take_word(const uint8_t *at, const uint8_t *end, kwi_x_token *token) {
    kwi_x_number number;
    const uint8_t *after = kwi_x_parse_number(at, end, false, &number);
    if (!after || !kwi_x_ends_number(after, end) || number.overflows) {
        token->kind = KWI_X_WORD;
        return word_end(at, end, false);
    }
    kwi_x_number narrow;
    kwi_x_parse_number(at, end, true, &narrow);
    token->kind = *at > '9' ? KWI_X_WORD : KWI_X_NUMBER;
    token->number_type = smallest_type(&number, narrow.value);
    token->number = token->number_type == KW_X_FLOAT ? narrow.value : number.value;
    return after;
}

static kwi_x_token faulty(const uint8_t *start, kwi_x_token_kind kind, const char *what) {
    return (kwi_x_token){.kind = kind, .start = start, .text = kwi_x_span_of(what)};
}

static kwi_x_token take_string(kwi_x_scanner *scanner) {
    const uint8_t *start = scanner->at;
    const uint8_t *close = memchr(start + 1, '"', (size_t)(scanner->end - start) - 1);
    if (!close) {
        return faulty(start, KWI_X_CUT, "a string with no closing quote");
    }
    const kwi_x_span text = {(const char *)start + 1, (size_t)(close - start) - 1};
    if (memchr(text.bytes, '\0', text.size)) {
        return faulty(start, KWI_X_BAD, "a string with a NUL byte in it");
    }
    scanner->at = close + 1;
    return (kwi_x_token){.kind = KWI_X_QUOTED, .start = start, .text = text};
}

kwi_x_token kwi_x_text_token(kwi_x_scanner *scanner) {
    const uint8_t *at = scanner->at = kwi_x_skip_space(scanner->at, scanner->end);
    kwi_x_token token = {.kind = KWI_X_END, .start = at};
    if (at == scanner->end) {
        return token;
    }
    if (*at == '"') {
        return take_string(scanner);
    }
    if (starts_block_comment(at, scanner->end)) {
        return faulty(at, KWI_X_CUT, "a comment with no closing */");
    }
    const uint8_t *after = at + 1;
    if (*at == '<') {
        token.kind = KWI_X_GUID;
        after = take_guid(at, scanner->end, &token.guid);
        if (!after) {
            return faulty(at, KWI_X_BAD, "a GUID that is not <8-4-4-4-12> hex digits");
        }
    } else if (classes[*at]) {
        token.kind = KWI_X_MARK;
    } else {
        after = take_word(at, scanner->end, &token);
    }
    token.text = (kwi_x_span){(const char *)at, (size_t)(after - at)};
    scanner->at = after;
    return token;
}

kwi_x_token kwi_x_text_name(kwi_x_scanner *scanner) {
    const uint8_t *end = scanner->end;
    const uint8_t *start = kwi_x_skip_space(scanner->at, end);
    const uint8_t *name_end = start;
    // Exporters copy names from the modeller, blanks and all.
    for (const uint8_t *at = start; at < end && !starts_comment(at, end);) {
        const uint8_t *after = word_end(at, end, true);
        if (after == at) {
            break;
        }
        name_end = after;
        at = skip_blanks_on_line(after, end);
    }
    if (name_end == start) {
        return kwi_x_text_token(scanner);
    }
    scanner->at = name_end;
    const kwi_x_span text = {(const char *)start, (size_t)(name_end - start)};
    return (kwi_x_token){.kind = KWI_X_WORD, .start = start, .text = text};
}

static bool reads_back(const char *text, kwi_x_token (*scan)(kwi_x_scanner *scanner)) {
    static const char brace[] = " {";
    const size_t size = strlen(text);
    uint8_t line[KW_X_MAX_NAME + sizeof brace];
    if (size > KW_X_MAX_NAME) {
        return false;
    }
    memcpy(line, text, size + 1);
    memcpy(line + size, brace, sizeof brace);
    kwi_x_scanner scanner = {.at = line, .end = line + size + strlen(brace)};
    const kwi_x_token token = scan(&scanner);
    return token.kind == KWI_X_WORD && token.text.size == size;
}

bool kwi_x_is_text_name(const char *name) {
    return reads_back(name, kwi_x_text_name);
}

bool kwi_x_is_text_word(const char *word) {
    return reads_back(word, kwi_x_text_token);
}
