// Turns a text or binary body into the same tokens. Scanning never fails: what cannot be read is
// a token of its own, and the reader says what it expected there.
#ifndef KOWAZA_XFILE_SCANNER_H
#define KOWAZA_XFILE_SCANNER_H

#include "xfile/document.h"

typedef enum kwi_x_token_kind {
    KWI_X_END,
    KWI_X_MARK, // one of { } [ ] , ;
    KWI_X_WORD,
    KWI_X_QUOTED, // in text, with its escapes still in it
    KWI_X_GUID,
    KWI_X_NUMBER,
    KWI_X_BAD, // `text` says what it is
    KWI_X_CUT, // likewise, for something that the end of the file cuts short
} kwi_x_token_kind;

typedef struct kwi_x_token {
    kwi_x_token_kind kind;
    const uint8_t *start;
    kwi_x_span text; // empty for a binary number
    kw_x_guid guid;
    double number;
    kw_x_type number_type; // the smallest of DWORD, SDWORD, FLOAT and DOUBLE that holds it,
                           // or KW_X_NONE
} kwi_x_token;

// Copy it to look ahead.
typedef struct kwi_x_scanner {
    const uint8_t *at;
    const uint8_t *end;
    bool is_binary;
    size_t float_size;   // bytes, in binary lists
    kw_x_type list_type; // of the binary list that `at` is in: DWORD, FLOAT or DOUBLE
    size_t list_left;    // values, all of which are known to be in the file
} kwi_x_scanner;

kwi_x_token kwi_x_text_token(kwi_x_scanner *scanner);
kwi_x_token kwi_x_binary_token(kwi_x_scanner *scanner);

// Like kwi_x_text_token, where an object's name may stand. That takes in more than a word does.
kwi_x_token kwi_x_text_name(kwi_x_scanner *scanner);

// Read up to `count` numbers of one type, with any separators before them, into `packed`. They
// return how many there were, and stop before anything else, or before a number that does not fit.
size_t kwi_x_text_numbers(kwi_x_scanner *scanner, kw_x_type type, size_t count, uint8_t *packed);
size_t kwi_x_binary_numbers(kwi_x_scanner *scanner, kw_x_type type, size_t count, uint8_t *packed);

// Read up to `count` index lists (a DWORD, then that many DWORDs) of the usual form, into the room
// from `*packed` to `room_end`, and move `*packed` past them. They return how many there were.
size_t kwi_x_text_index_lists(kwi_x_scanner *scanner, uint64_t count, uint8_t **packed,
                              const uint8_t *room_end);
size_t kwi_x_binary_index_lists(kwi_x_scanner *scanner, uint64_t count, uint8_t **packed,
                                const uint8_t *room_end);

// Passes blanks, line ends and comments.
const uint8_t *kwi_x_skip_space(const uint8_t *at, const uint8_t *end);

// The same, and commas and semicolons too.
const uint8_t *kwi_x_skip_separators(const uint8_t *at, const uint8_t *end);

// Whether what stands at `at` may follow a number.
bool kwi_x_ends_number(const uint8_t *at, const uint8_t *end);

// Whether text that holds this name, or this name of a template or member, reads back as it.
bool kwi_x_is_text_name(const char *name);
bool kwi_x_is_text_word(const char *word);

#endif
