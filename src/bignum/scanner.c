#include "bignum/scanner.h"

#include <stdio.h>

enum {
    NEXT_LINE = 0x85,
    NO_BREAK_SPACE = 0xA0,
    FIGURE_SPACE = 0x2007,
    THIN_SPACE = 0x2009,
    LINE_SEPARATOR = 0x2028,
    PARAGRAPH_SEPARATOR = 0x2029,
    NARROW_NO_BREAK_SPACE = 0x202F,
    MINUS_SIGN = 0x2212,
    IDEOGRAPHIC_SPACE = 0x3000,
    BYTE_ORDER_MARK = 0xFEFF,
    FULL_WIDTH_FIRST = 0xFF01, // '!', and the rest of ASCII follows in order
    FULL_WIDTH_LAST = 0xFF5E,
};

static uint32_t to_ascii(uint32_t character) {
    switch (character) {
    case NEXT_LINE:
    case LINE_SEPARATOR:
    case PARAGRAPH_SEPARATOR:
        return '\n';
    case NO_BREAK_SPACE:
    case FIGURE_SPACE:
    case THIN_SPACE:
    case NARROW_NO_BREAK_SPACE:
    case IDEOGRAPHIC_SPACE:
        return ' ';
    case MINUS_SIGN:
        return '-';
    default:
        return character >= FULL_WIDTH_FIRST && character <= FULL_WIDTH_LAST
                   ? character - FULL_WIDTH_FIRST + '!'
                   : character;
    }
}

static bool fail_at(kwi_text_position place, const char *cause, kw_error *error) {
    return kw_error_set(error, KW_ERROR_INVALID, "line %llu, column %llu: %s",
                        (unsigned long long)place.line + 1, (unsigned long long)place.column + 1,
                        cause);
}

bool kwi_scanner_fail(const kwi_scanner *scanner, const char *cause, kw_error *error) {
    return fail_at(scanner->place, cause, error);
}

static const char *hint_for(uint32_t character) {
    switch (character) {
    case ':':
        return "; if the lines carry counters, remove them";
    case 'e':
    case 'E':
        return "; an exponent must be written out as digits";
    case '\0':
        return "; is this binary, or UTF-16 without a byte-order mark?";
    case BYTE_ORDER_MARK:
        return "; were two files joined here?";
    default:
        return "";
    }
}

static bool fail_unexpected(const kwi_scanner *scanner, uint32_t character, kw_error *error) {
    char cause[KW_ERROR_MESSAGE_SIZE];
    const bool printable = character > ' ' && character <= '~';
    snprintf(cause, sizeof cause,
             printable ? "'%c' is not part of a number%s" : "U+%04X is not part of a number%s",
             (int)character, hint_for(character));
    return kwi_scanner_fail(scanner, cause, error);
}

// Passes `length` characters that are not blank.
static void take_token(kwi_scanner *scanner, kwi_number_token token, size_t length) {
    scanner->token = token;
    scanner->token_place = scanner->place;
    scanner->place.column += length;
    scanner->after_return = false;
    scanner->gap = (struct kwi_gap){.start = scanner->place};
}

// Blanks around a line end are indentation or padding. Within a line they mean something.
static bool has_blank_gap(const kwi_scanner *scanner) {
    return (scanner->gap.space || scanner->gap.tab) && !scanner->gap.line_end &&
           scanner->token != KWI_TOKEN_NONE;
}

static bool check_backslash(const kwi_scanner *scanner, kw_error *error) {
    return !scanner->gap.backslash_on_this_line ||
           fail_at(scanner->gap.backslash_place, "a backslash must end its line", error);
}

static bool check_no_gap(const kwi_scanner *scanner, kw_error *error) {
    if (has_blank_gap(scanner)) {
        return fail_at(scanner->gap.start, "a space can stand only between two digits", error);
    }
    return check_backslash(scanner, error);
}

static bool separate(kwi_scanner *scanner, kwi_separator separator, kwi_text_position place,
                     kw_error *error) {
    const char *problem = kwi_grouping_separate(&scanner->grouping, separator);
    scanner->separator_place = place;
    return !problem || fail_at(place, problem, error);
}

static bool end_part(const kwi_scanner *scanner, kw_error *error) {
    if (scanner->token == KWI_TOKEN_SEPARATOR) {
        return fail_at(scanner->token_place, "a separator must be followed by digits", error);
    }
    const char *problem = kwi_grouping_end(&scanner->grouping);
    return !problem || fail_at(scanner->separator_place, problem, error);
}

static bool cross_gap_to_digits(kwi_scanner *scanner, kw_error *error) {
    if (scanner->token != KWI_TOKEN_DIGIT || !has_blank_gap(scanner)) {
        scanner->grouping.open.line_ends +=
            scanner->token == KWI_TOKEN_DIGIT && scanner->gap.line_end;
        return check_no_gap(scanner, error);
    }
    if (scanner->gap.tab) {
        return fail_at(scanner->gap.start, "a tab separates two columns; give one number", error);
    }
    return check_backslash(scanner, error) &&
           separate(scanner, KWI_SEPARATOR_SPACE, scanner->gap.start, error);
}

bool kwi_scanner_digits(kwi_scanner *scanner, const char *digits, size_t count, kw_error *error) {
    if (!cross_gap_to_digits(scanner, error) ||
        !kwi_digit_store_append(&scanner->store, digits, count, error)) {
        return false;
    }
    kwi_group *group = &scanner->grouping.open;
    group->starts_with_zero |= group->digits == 0 && digits[0] == '0';
    group->digits += count;
    scanner->decimals += scanner->has_point ? count : 0;
    scanner->has_digits = true;
    if (scanner->store.digits > scanner->max_digits || scanner->decimals > scanner->max_digits) {
        return kw_error_set(error, KW_ERROR_LIMIT, "longer than the limit of %llu digits",
                            (unsigned long long)scanner->max_digits);
    }
    take_token(scanner, KWI_TOKEN_DIGIT, count);
    return true;
}

static bool scan_sign(kwi_scanner *scanner, bool negative, kw_error *error) {
    if (scanner->token != KWI_TOKEN_NONE) {
        return kwi_scanner_fail(scanner, "a sign can stand only at the start of the number", error);
    }
    if (!check_no_gap(scanner, error)) {
        return false;
    }
    scanner->negative = negative;
    take_token(scanner, KWI_TOKEN_SIGN, 1);
    return true;
}

static bool scan_point(kwi_scanner *scanner, kw_error *error) {
    if (!scanner->allows_point) {
        return kwi_scanner_fail(scanner, "a decimal point, where a whole number is needed", error);
    }
    if (scanner->has_point) {
        return kwi_scanner_fail(scanner, "a second decimal point", error);
    }
    if (!check_no_gap(scanner, error) || !end_part(scanner, error)) {
        return false;
    }
    scanner->has_point = true;
    scanner->grouping = (kwi_grouping){0};
    take_token(scanner, KWI_TOKEN_POINT, 1);
    return true;
}

static bool scan_separator(kwi_scanner *scanner, kwi_separator separator, kw_error *error) {
    if (scanner->token != KWI_TOKEN_DIGIT) {
        return kwi_scanner_fail(scanner, "a separator must follow a digit", error);
    }
    if (separator == KWI_SEPARATOR_COMMA && scanner->has_point) {
        return kwi_scanner_fail(
            scanner, "a comma after the decimal point; '.' is the point, and ',' groups", error);
    }
    if (!check_no_gap(scanner, error) || !separate(scanner, separator, scanner->place, error)) {
        return false;
    }
    take_token(scanner, KWI_TOKEN_SEPARATOR, 1);
    return true;
}

static void scan_line_end(kwi_scanner *scanner, uint32_t character) {
    scanner->place.line += character == '\r' || !scanner->after_return;
    scanner->place.column = 0;
    scanner->after_return = character == '\r';
    scanner->gap.line_end = true;
    scanner->gap.backslash_on_this_line = false;
}

static bool scan_blank(kwi_scanner *scanner, uint32_t character, kw_error *error) {
    if (character == '\\') {
        if (!check_backslash(scanner, error)) {
            return false;
        }
        scanner->gap.backslash = true;
        scanner->gap.backslash_on_this_line = true;
        scanner->gap.backslash_place = scanner->place;
    }
    scanner->gap.space |= character == ' ';
    scanner->gap.tab |= character == '\t';
    scanner->after_return = false;
    scanner->place.column++;
    return true;
}

bool kwi_scanner_character(kwi_scanner *scanner, uint32_t character, kw_error *error) {
    const uint32_t ascii = to_ascii(character);
    if (ascii >= '0' && ascii <= '9') {
        const char digit = (char)ascii;
        return kwi_scanner_digits(scanner, &digit, 1, error);
    }
    switch (ascii) {
    case '\r':
    case '\n':
        scan_line_end(scanner, ascii);
        return true;
    case ' ':
    case '\t':
    case '\\':
        return scan_blank(scanner, ascii, error);
    case '+':
    case '-':
        return scan_sign(scanner, ascii == '-', error);
    case '.':
        return scan_point(scanner, error);
    case ',':
        return scan_separator(scanner, KWI_SEPARATOR_COMMA, error);
    case '_':
        return scan_separator(scanner, KWI_SEPARATOR_UNDERSCORE, error);
    default:
        if (character == BYTE_ORDER_MARK && scanner->token == KWI_TOKEN_NONE) {
            return true;
        }
        return fail_unexpected(scanner, character, error);
    }
}

bool kwi_scanner_finish(kwi_scanner *scanner, kw_error *error) {
    if (!scanner->has_digits) {
        return scanner->token == KWI_TOKEN_NONE && !scanner->gap.backslash
                   ? kw_error_set(error, KW_ERROR_INVALID,
                                  "there is no number: the text is empty or blank")
                   : fail_at(scanner->token_place, "the number has no digits", error);
    }
    if (scanner->gap.backslash) {
        return fail_at(scanner->gap.backslash_place,
                       "no digits follow the backslash; was the number cut short?", error);
    }
    return end_part(scanner, error) &&
           kwi_digit_store_finish(&scanner->store, scanner->negative, error);
}
