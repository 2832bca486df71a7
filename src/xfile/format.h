// The numbers of the file format that both the reader and the writer need.
#ifndef KOWAZA_XFILE_FORMAT_H
#define KOWAZA_XFILE_FORMAT_H

#include "xfile/budget.h"

enum { KWI_X_HEADER_SIZE = 16, KWI_X_HEADER_FIELD = 4 };

typedef enum kwi_x_code {
    KWI_X_CODE_NAME = 1,
    KWI_X_CODE_STRING = 2,
    KWI_X_CODE_INTEGER = 3,
    KWI_X_CODE_GUID = 5,
    KWI_X_CODE_INTEGER_LIST = 6,
    KWI_X_CODE_FLOAT_LIST = 7,
    KWI_X_CODE_OPEN = 10,
    KWI_X_CODE_CLOSE = 11,
    KWI_X_CODE_OPEN_BRACKET = 14,
    KWI_X_CODE_CLOSE_BRACKET = 15,
    KWI_X_CODE_DOT = 18,
    KWI_X_CODE_COMMA = 19,
    KWI_X_CODE_SEMICOLON = 20,
    KWI_X_CODE_TEMPLATE = 31,
    KWI_X_CODE_ARRAY = 52,
} kwi_x_code;

// The word that a binary token without a payload stands for in text, or NULL.
static inline const char *kwi_x_code_word(uint32_t code) {
    static const char *const words[KWI_X_CODE_ARRAY + 1] = {
        [10] = "{",      [11] = "}",      [14] = "[",        [15] = "]",       [18] = ".",
        [19] = ",",      [20] = ";",      [31] = "template", [40] = "WORD",    [41] = "DWORD",
        [42] = "FLOAT",  [43] = "DOUBLE", [44] = "CHAR",     [45] = "UCHAR",   [46] = "SWORD",
        [47] = "SDWORD", [48] = "VOID",   [49] = "STRING",   [50] = "UNICODE", [51] = "CSTRING",
        [52] = "array"};
    return code < KW_COUNT(words) ? words[code] : NULL;
}

// As the header spells it.
static inline const char *kwi_x_encoding_word(kw_x_encoding encoding) {
    static const char *const words[] = {"txt ", "bin ", "tzip", "bzip"};
    return words[encoding];
}

static inline bool kwi_x_is_binary(kw_x_encoding encoding) {
    return encoding == KW_X_BIN || encoding == KW_X_BZIP;
}

static inline bool kwi_x_is_compressed(kw_x_encoding encoding) {
    return encoding == KW_X_TZIP || encoding == KW_X_BZIP;
}

// mszip.c. Both append to `out`, and take or give what follows the header.
bool kwi_x_inflate(const uint8_t *bytes, size_t size, const kwi_x_budget *budget, kw_buffer *out,
                   kw_error *error);
bool kwi_x_deflate(const uint8_t *body, size_t size, kw_buffer *out, kw_error *error);

#endif
