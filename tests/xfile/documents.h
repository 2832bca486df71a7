// What the tests of .x files share.
#ifndef KOWAZA_TESTS_XFILE_DOCUMENTS_H
#define KOWAZA_TESTS_XFILE_DOCUMENTS_H

#include "support/support.h"

#include <kowaza/xbind.h>

#include <string.h>

#define HEADER "xof 0303txt 0032\n"

// These fail the test rather than return NULL.
kw_x_document *open_bytes(const void *bytes, size_t size);
kw_x_document *open_text(const char *text);
kw_x_document *open_path(const char *path);

// The error from bytes that must not open.
kw_error refusal(const void *bytes, size_t size);

// The document, written and opened again.
kw_x_document *reopen(const kw_x_document *document, kw_x_encoding encoding, int32_t float_bits);

const kw_x_object *first_object(const kw_x_document *document);

// Asserts the same templates, objects and values, bit for bit.
void assert_same_documents(const kw_x_document *a, const kw_x_document *b);

// Asserts that every encoding, and text again after it, keeps the whole document.
void assert_survives_conversion(const kw_x_document *document);

// Checks each file of a folder against its row in expected.tsv, and returns how many there are.
size_t check_expected_counts(const char *folder);

// Binary tokens, for files that are put together by hand.
void put_token(kw_buffer *file, uint16_t code);
void put_name(kw_buffer *file, const char *name);
void put_integers(kw_buffer *file, const uint32_t *values, uint32_t count);
void put_floats(kw_buffer *file, const float *values, uint32_t count);

enum {
    TOKEN_STRING = 2,
    TOKEN_INTEGER = 3,
    TOKEN_OPEN = 10,
    TOKEN_CLOSE = 11,
    TOKEN_SEMICOLON = 20
};

#endif
