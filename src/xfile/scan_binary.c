#include "base/bits.h"
#include "xfile/format.h"
#include "xfile/scanner.h"

#include <math.h>

enum { CODE_SIZE = 2, COUNT_SIZE = 4 };

static size_t bytes_left(const kwi_x_scanner *scanner) {
    return (size_t)(scanner->end - scanner->at);
}

// Passes the headers of lists until it is inside one with values left. False at any other token,
// and at a list that is longer than the file.
static bool enter_list(kwi_x_scanner *scanner) {
    while (scanner->list_left == 0) {
        if (bytes_left(scanner) < CODE_SIZE + COUNT_SIZE) {
            return false;
        }
        const uint16_t code = kwi_load_u16(scanner->at);
        if (code != KWI_X_CODE_INTEGER_LIST && code != KWI_X_CODE_FLOAT_LIST) {
            return false;
        }
        const kw_x_type real = scanner->float_size == sizeof(float) ? KW_X_FLOAT : KW_X_DOUBLE;
        const kw_x_type type = code == KWI_X_CODE_INTEGER_LIST ? KW_X_DWORD : real;
        const uint64_t count = kwi_load_u32(scanner->at + CODE_SIZE);
        if (count * kwi_x_type_size(type) > bytes_left(scanner) - CODE_SIZE - COUNT_SIZE) {
            return false;
        }
        scanner->at += CODE_SIZE + COUNT_SIZE;
        scanner->list_type = type;
        scanner->list_left = (size_t)count;
    }
    return true;
}

static kwi_x_token take_number(kwi_x_scanner *scanner, kw_x_type type) {
    kwi_x_token token = {.kind = KWI_X_NUMBER, .start = scanner->at, .number_type = type};
    token.number = kw_x_number((kw_x_value){.type = type, .count = 1, .data = scanner->at});
    float narrow = 0;
    if (type == KW_X_DOUBLE && kwi_x_store_number(KW_X_FLOAT, token.number, &narrow) &&
        (narrow == token.number || isnan(narrow))) {
        token.number_type = KW_X_FLOAT;
    }
    scanner->at += kwi_x_type_size(type);
    return token;
}

static void mark_faulty(kwi_x_token *token, kwi_x_token_kind kind, const char *what) {
    token->kind = kind;
    token->text = kwi_x_span_of(what);
}

static void take_text(kwi_x_scanner *scanner, kwi_x_token *token) {
    if (bytes_left(scanner) < COUNT_SIZE ||
        kwi_load_u32(scanner->at) > bytes_left(scanner) - COUNT_SIZE) {
        mark_faulty(token, KWI_X_CUT, "a name or string that runs past the end of the file");
        return;
    }
    kwi_x_span text = {(const char *)scanner->at + COUNT_SIZE, kwi_load_u32(scanner->at)};
    scanner->at += COUNT_SIZE + text.size;
    while (text.size > 0 && text.bytes[text.size - 1] == '\0') {
        text.size--; // some exporters count the terminator
    }
    token->text = text;
    if (memchr(text.bytes, '\0', text.size)) {
        mark_faulty(token, KWI_X_BAD, "a name or string with a NUL byte in it");
    }
}

static void take_guid(kwi_x_scanner *scanner, kwi_x_token *token) {
    if (bytes_left(scanner) < sizeof token->guid) {
        mark_faulty(token, KWI_X_CUT, "a GUID that runs past the end of the file");
        return;
    }
    memcpy(&token->guid, scanner->at, sizeof token->guid);
    token->guid = kwi_x_swap_guid(token->guid);
    token->kind = KWI_X_GUID;
    scanner->at += sizeof token->guid;
}

static void take_plain(kwi_x_scanner *scanner, uint16_t code, kwi_x_token *token) {
    const char *word = kwi_x_code_word(code);
    if (word) {
        const bool is_mark = code <= KWI_X_CODE_SEMICOLON && code != KWI_X_CODE_DOT;
        token->kind = is_mark ? KWI_X_MARK : KWI_X_WORD;
        token->text = kwi_x_span_of(word);
        return;
    }
    // Zeros that pad the file out are as good as its end.
    while (code == 0 && scanner->at < scanner->end && *scanner->at == 0) {
        scanner->at++;
    }
    if (code != 0 || scanner->at < scanner->end) {
        mark_faulty(token, KWI_X_BAD, "an unknown token");
    }
}

kwi_x_token kwi_x_binary_token(kwi_x_scanner *scanner) {
    if (enter_list(scanner)) {
        scanner->list_left--;
        return take_number(scanner, scanner->list_type);
    }
    kwi_x_token token = {.kind = KWI_X_END, .start = scanner->at};
    if (bytes_left(scanner) < CODE_SIZE) {
        return token;
    }
    const uint16_t code = kwi_load_u16(scanner->at);
    scanner->at += CODE_SIZE;
    if (code == KWI_X_CODE_NAME || code == KWI_X_CODE_STRING) {
        token.kind = code == KWI_X_CODE_NAME ? KWI_X_WORD : KWI_X_QUOTED;
        take_text(scanner, &token);
    } else if (code == KWI_X_CODE_GUID) {
        take_guid(scanner, &token);
    } else if (code == KWI_X_CODE_INTEGER && bytes_left(scanner) >= sizeof(uint32_t)) {
        // Standing alone, it is how we write an untyped integer that is negative.
        const bool is_negative = kwi_load_u32(scanner->at) > INT32_MAX;
        return take_number(scanner, is_negative ? KW_X_SDWORD : KW_X_DWORD);
    } else if (code == KWI_X_CODE_INTEGER || code == KWI_X_CODE_INTEGER_LIST ||
               code == KWI_X_CODE_FLOAT_LIST) {
        mark_faulty(&token, KWI_X_CUT, "numbers that run past the end of the file");
    } else {
        take_plain(scanner, code, &token);
    }
    return token;
}

// Exporters fill the 32 bits of a narrow negative integer with either ones or zeros.
static double signed_value(kw_x_type type, uint32_t bits) {
    if (type == KW_X_CHAR && bits <= UINT8_MAX) {
        return (int8_t)bits;
    }
    if (type == KW_X_SWORD && bits <= UINT16_MAX) {
        return (int16_t)bits;
    }
    return (int32_t)bits;
}

static bool convert_number(kwi_x_scanner *scanner, kw_x_type type, uint8_t *packed) {
    kwi_x_scanner ahead = *scanner;
    kwi_x_token token = kwi_x_binary_token(&ahead);
    while (token.kind == KWI_X_MARK && (*token.text.bytes == ',' || *token.text.bytes == ';')) {
        token = kwi_x_binary_token(&ahead);
    }
    if (token.kind != KWI_X_NUMBER) {
        return false;
    }
    const bool is_unsigned = type == KW_X_UCHAR || type == KW_X_WORD || type == KW_X_DWORD;
    if (kwi_x_is_integer(token.number_type)) {
        const uint32_t bits = (uint32_t)(int64_t)token.number;
        token.number = is_unsigned ? bits : signed_value(type, bits);
    }
    if (!kwi_x_store_number(type, token.number, packed)) {
        return false;
    }
    *scanner = ahead;
    return true;
}

// Narrows the doubles of a 64-bit file, and returns how many of them fit.
static size_t narrow_floats(const uint8_t *list, size_t count, uint8_t *packed) {
    for (size_t i = 0; i < count; i++) {
        double wide;
        memcpy(&wide, list + i * sizeof wide, sizeof wide);
        if (!kwi_x_store_number(KW_X_FLOAT, wide, packed + i * sizeof(float))) {
            return i;
        }
    }
    return count;
}

// Takes what it can straight from the current list, and returns how many values that is.
static size_t copy_from_list(kwi_x_scanner *scanner, kw_x_type type, size_t count,
                             uint8_t *packed) {
    size_t taken = count < scanner->list_left ? count : scanner->list_left;
    if (scanner->list_type == (type == KW_X_SDWORD ? KW_X_DWORD : type)) {
        memcpy(packed, scanner->at, taken * kwi_x_type_size(type));
    } else if (scanner->list_type == KW_X_DOUBLE && type == KW_X_FLOAT) {
        taken = narrow_floats(scanner->at, taken, packed);
    } else {
        return 0;
    }
    scanner->at += taken * kwi_x_type_size(scanner->list_type);
    scanner->list_left -= taken;
    return taken;
}

size_t kwi_x_binary_numbers(kwi_x_scanner *scanner, kw_x_type type, size_t count, uint8_t *packed) {
    const size_t size = kwi_x_type_size(type);
    size_t done = 0;
    while (done < count) {
        uint8_t *next = packed + done * size;
        const size_t copied =
            enter_list(scanner) ? copy_from_list(scanner, type, count - done, next) : 0;
        if (copied == 0 && !convert_number(scanner, type, next)) {
            break;
        }
        done += copied > 0 ? copied : 1;
    }
    return done;
}

// Within one integer list they are packed already, and only their end has to be found.
size_t kwi_x_binary_index_lists(kwi_x_scanner *scanner, uint64_t count, uint8_t **packed,
                                const uint8_t *room_end) {
    enum { BATCH = 4096 }; // DWORDs that are copied while they are still in the cache
    if (!enter_list(scanner) || scanner->list_type != KW_X_DWORD) {
        return 0;
    }
    const size_t room = (size_t)(room_end - *packed) / sizeof(uint32_t);
    size_t limit = scanner->list_left < room ? scanner->list_left : room;
    limit = limit < BATCH ? limit : BATCH;
    size_t used = 0;
    size_t done = 0;
    while (done < count && used < limit) {
        const uint32_t length = kwi_load_u32(scanner->at + used * sizeof(uint32_t));
        if (length >= limit - used) {
            break;
        }
        // Lengths mostly repeat. Expecting that lets the next load start before this one ends.
        do {
            used += (size_t)length + 1;
            done++;
        } while (done < count && length < limit - used &&
                 kwi_load_u32(scanner->at + used * sizeof(uint32_t)) == length);
    }
    memcpy(*packed, scanner->at, used * sizeof(uint32_t));
    *packed += used * sizeof(uint32_t);
    scanner->at += used * sizeof(uint32_t);
    scanner->list_left -= used;
    return done;
}
