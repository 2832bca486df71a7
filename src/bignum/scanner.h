// The grammar of a written number. It takes characters as they come, so a file is never held whole.
#ifndef KOWAZA_BIGNUM_SCANNER_H
#define KOWAZA_BIGNUM_SCANNER_H

#include "bignum/digit_store.h"
#include "bignum/grouping.h"

// Both count from 0, and a column is a character.
typedef struct kwi_text_position {
    uint64_t line;
    uint64_t column;
} kwi_text_position;

// The last thing seen that was not blank.
typedef enum kwi_number_token {
    KWI_TOKEN_NONE,
    KWI_TOKEN_SIGN,
    KWI_TOKEN_DIGIT,
    KWI_TOKEN_POINT,
    KWI_TOKEN_SEPARATOR,
} kwi_number_token;

// Set the first three, and leave the rest zero.
typedef struct kwi_scanner {
    kwi_digit_store store;
    uint64_t max_digits;
    bool allows_point;

    kwi_text_position place; // of the next character
    kwi_number_token token;
    kwi_text_position token_place;
    kwi_text_position separator_place;
    kwi_grouping grouping;
    uint64_t decimals;
    bool negative;
    bool has_digits;
    bool has_point;
    bool after_return;

    // What has come since the token.
    struct kwi_gap {
        kwi_text_position start;
        kwi_text_position backslash_place;
        bool space;
        bool tab;
        bool line_end;
        bool backslash;
        bool backslash_on_this_line;
    } gap;
} kwi_scanner;

// A run of ASCII digits, and any one character.
bool kwi_scanner_digits(kwi_scanner *scanner, const char *digits, size_t count, kw_error *error);
bool kwi_scanner_character(kwi_scanner *scanner, uint32_t character, kw_error *error);

// Fails with `cause`, at the place of the next character.
bool kwi_scanner_fail(const kwi_scanner *scanner, const char *cause, kw_error *error);

// At the end of the text: checks that the number is whole, and stores it.
bool kwi_scanner_finish(kwi_scanner *scanner, kw_error *error);

#endif
