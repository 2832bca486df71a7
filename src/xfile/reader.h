// The state that the parts of the reader share.
#ifndef KOWAZA_XFILE_READER_H
#define KOWAZA_XFILE_READER_H

#include "xfile/budget.h"
#include "xfile/scanner.h"

// Where packed values go. An object's are contiguous, so they move when a block runs out.
typedef struct kwi_x_store {
    uint8_t *start; // of the object being read
    uint8_t *at;
    uint8_t *end;
} kwi_x_store;

typedef struct kwi_x_reader {
    kw_x_document *document;
    kwi_x_scanner scanner;
    const uint8_t *origin; // where line 1 or byte 0 is
    bool was_compressed;
    bool require_templates;
    bool drops_objects; // only templates are wanted
    bool is_strict;     // nobody will see a warning, so faults that may change the data are errors
    bool has_bit_patterns; // in this object, so a DWORD with a sign needs no warning
    kwi_x_budget budget;
    kwi_x_store store;
    const uint8_t *place; // of the latest token, and so of a failure
    kwi_x_phrase path;    // of the member where it failed
    kw_error *error;
} kwi_x_reader;

static inline bool kwi_x_is_mark(const kwi_x_token *token, char mark) {
    return token->kind == KWI_X_MARK && token->text.bytes[0] == mark;
}

// read_token.c

kwi_x_token kwi_x_next(kwi_x_reader *reader);

// The next token that is neither a comma nor a semicolon.
kwi_x_token kwi_x_next_item(kwi_x_reader *reader);

// Fails with "expected WHAT, found TOKEN".
bool kwi_x_unexpected(kwi_x_reader *reader, const char *what, const kwi_x_token *token);

// Fails when a name is past the limit.
bool kwi_x_check_name(kwi_x_reader *reader, kwi_x_span name);

// "line 3, column 7" or "byte 120", for the reader's place.
kwi_x_phrase kwi_x_show_place(const kwi_x_reader *reader);

// Notes a fault that reading passes over. Only the first is kept. False when out of memory.
bool kwi_x_warn(kwi_x_reader *reader, const char *format, ...) KW_PRINTF(2, 3);

// read.c

// Reads a whole file for kw_x_decode, which expects up to `capacity` structs of `struct_size`
// bytes.
bool kwi_x_read_structs(kw_x_document *document, kwi_x_span file, size_t capacity,
                        size_t struct_size, kw_error *error);

// read_template.c: what follows the word "template".
bool kwi_x_read_template(kwi_x_reader *reader);

// read_object.c: templates and objects, up to the end.
bool kwi_x_read_body(kwi_x_reader *reader);

// read_values.c: an object's values, with or without a template.
bool kwi_x_read_values(kwi_x_reader *reader, kwi_x_object *object);

#endif
