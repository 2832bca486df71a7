// Feeds the scanner from memory, a file or a pipe, in the encoding that the first bytes announce.
#include "base/os.h"
#include "bignum/digits.h"
#include "bignum/plain_file.h"
#include "bignum/scanner.h"

#include <kowaza/utf8.h>

enum {
    PIECE_SIZE = 1 << 17,
    MAX_CHARACTER_SIZE = 4,
    // A file with more bytes than this cannot be within the limit of digits, and is not read.
    MAX_BYTES_PER_DIGIT = 8,
    MAX_OTHER_BYTES = 1 << 20,
};

typedef struct text_encoding {
    const char *mark;
    size_t unit_size; // bytes in the mark, and in each code unit
    bool big_endian;
} text_encoding;

typedef struct number_reader {
    kwi_scanner scanner;
    text_encoding encoding;
} number_reader;

static text_encoding detect_encoding(const char *bytes, size_t size) {
    static const text_encoding wide[] = {
        {"\xFF\xFE\0\0", 4, false},
        {"\0\0\xFE\xFF", 4, true},
        {"\xFF\xFE", 2, false},
        {"\xFE\xFF", 2, true},
    };
    for (size_t i = 0; i < KW_COUNT(wide); i++) {
        if (size >= wide[i].unit_size && memcmp(bytes, wide[i].mark, wide[i].unit_size) == 0) {
            return wide[i];
        }
    }
    return (text_encoding){.unit_size = 1};
}

// These two scan the character or the run of digits at `*cursor`, and move past it.
static bool scan_utf8(kwi_scanner *scanner, const char **cursor, const char *end, kw_error *error) {
    const char *start = *cursor;
    if (*start >= '0' && *start <= '9') {
        *cursor += kwi_digits_span(start, (size_t)(end - start));
        return kwi_scanner_digits(scanner, start, (size_t)(*cursor - start), error);
    }
    const uint32_t character = kw_utf8_next(cursor, end);
    if (character == KW_UTF8_REPLACEMENT && *cursor == start + 1) {
        return kwi_scanner_fail(scanner, "a byte that is not UTF-8; save the text as UTF-8", error);
    }
    return kwi_scanner_character(scanner, character, error);
}

// No character of a number needs a surrogate pair, so a unit is a character.
static bool scan_wide(number_reader *reader, const char **cursor, const char *end,
                      kw_error *error) {
    const size_t size = reader->encoding.unit_size;
    if ((size_t)(end - *cursor) < size) {
        return kwi_scanner_fail(&reader->scanner, "the text ends inside a character", error);
    }
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++) {
        unit = unit << 8 | (uint8_t)(*cursor)[reader->encoding.big_endian ? i : size - 1 - i];
    }
    *cursor += size;
    return kwi_scanner_character(&reader->scanner, unit, error);
}

// Unless the piece is the last, its final bytes are left for later: they may be half a character.
static bool scan_piece(number_reader *reader, const char **cursor, const char *end, bool is_last,
                       kw_error *error) {
    if (reader->encoding.unit_size == 0) {
        reader->encoding = detect_encoding(*cursor, (size_t)(end - *cursor));
    }
    bool ok = true;
    while (ok && end - *cursor >= (is_last ? 1 : MAX_CHARACTER_SIZE)) {
        ok = reader->encoding.unit_size == 1 ? scan_utf8(&reader->scanner, cursor, end, error)
                                             : scan_wide(reader, cursor, end, error);
    }
    return ok && (!is_last || kwi_scanner_finish(&reader->scanner, error));
}

static bool check_size(const number_reader *reader, uint64_t size, kw_error *error) {
    const uint64_t max_digits = reader->scanner.max_digits;
    return size <= max_digits * MAX_BYTES_PER_DIGIT + MAX_OTHER_BYTES ||
           kw_error_set(error, KW_ERROR_LIMIT, "too large for the limit of %llu digits",
                        (unsigned long long)max_digits);
}

static bool expect_size(number_reader *reader, uint64_t size, kw_error *error) {
    const uint64_t max_digits = reader->scanner.max_digits;
    return check_size(reader, size, error) &&
           kwi_digit_store_reserve(&reader->scanner.store, size < max_digits ? size : max_digits,
                                   error);
}

static bool scan_stream(number_reader *reader, kwi_file file, char *piece, kw_error *error) {
    uint64_t total = 0;
    size_t kept = 0;
    for (;;) {
        size_t got = 0;
        if (!kwi_file_read(file, piece + kept, PIECE_SIZE, &got, error)) {
            return false;
        }
        total += got;
        const char *cursor = piece;
        const char *end = piece + kept + got;
        if (!check_size(reader, total, error) ||
            !scan_piece(reader, &cursor, end, got < PIECE_SIZE, error)) {
            return false;
        }
        if (got < PIECE_SIZE) {
            return true;
        }
        kept = (size_t)(end - cursor);
        memmove(piece, cursor, kept);
    }
}

static bool scan_file(number_reader *reader, kwi_file file, uint64_t size, kw_error *error) {
    const kw_allocator *allocator = reader->scanner.store.result->desc.allocator;
    if (!expect_size(reader, size, error)) {
        return false;
    }
    char *piece = KW_ALLOC(allocator, PIECE_SIZE + MAX_CHARACTER_SIZE);
    const bool ok = piece ? scan_stream(reader, file, piece, error) : kwi_big_out_of_memory(error);
    kw_free(allocator, piece);
    return ok;
}

static bool read_path(number_reader *reader, const char *path, kw_error *error) {
    if (!path) {
        return scan_file(reader, kwi_file_standard_input(), 0, error) ||
               kw_error_prefix(error, "standard input");
    }
    kwi_file file;
    if (!kwi_file_open(path, KWI_OPEN_READ, &file, error)) {
        return false;
    }
    const kwi_scanner *scanner = &reader->scanner;
    uint64_t size = 0;
    const bool ok = kwi_file_size(file, &size, error) &&
                    (kwi_read_plain_file(scanner->store.result, path, size, scanner->max_digits) ||
                     scan_file(reader, file, size, error));
    kwi_file_close(file, NULL);
    return ok || kw_error_prefix(error, "%s", path);
}

bool kw_big_read(kw_big *result, const kw_big_read_desc *desc, kw_error *error) {
    const bool has_limit = desc->max_digits > 0 && desc->max_digits < KW_BIG_MAX_DIGITS;
    number_reader reader = {.scanner = {
                                .store = {.result = result},
                                .max_digits = has_limit ? desc->max_digits : KW_BIG_MAX_DIGITS,
                                .allows_point = desc->decimals != NULL,
                            }};
    const char *cursor = desc->text;
    const bool ok = cursor ? expect_size(&reader, desc->size, error) &&
                                 scan_piece(&reader, &cursor, cursor + desc->size, true, error)
                           : read_path(&reader, desc->path, error);
    kwi_digit_store_free(&reader.scanner.store);
    if (ok && desc->decimals) {
        *desc->decimals = reader.scanner.decimals;
    }
    return ok;
}

bool kw_big_parse(kw_big *result, const char *text, kw_error *error) {
    return kw_big_read(result, &(kw_big_read_desc){.text = text, .size = strlen(text)}, error);
}
