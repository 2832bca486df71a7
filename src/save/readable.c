// A readable save: the payload as it is, a line end, and one comment line with a keyed hash.
//
// The hash covers the payload's exact bytes. The comment also says which line ends they had, and
// whether they began with a byte-order mark, so that a reader can undo what an editor did to both.
#include "save/format.h"

#include <sodium.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRAILER_START "# kowaza-save "

enum { HASH_SIZE = 32, TRAILER_CAPACITY = 128, DECIMAL = 10, BOM_SIZE = 3 };

typedef struct line_end {
    const char *name;
    const char *bytes;
} line_end;

// CR LF comes first, so that it is not taken for a lone CR.
static const line_end line_ends[] = {{"crlf", "\r\n"}, {"lf", "\n"}, {"cr", "\r"}};
static const line_end *const usual_line_end = &line_ends[1];
static const char bom[] = "\xEF\xBB\xBF";

typedef struct text_style {
    const line_end *line_end;
    bool has_bom;
} text_style;

static kwi_save_bytes skip(kwi_save_bytes text, size_t count) {
    return (kwi_save_bytes){text.data + count, text.size - count};
}

static bool starts_with(kwi_save_bytes text, const char *prefix) {
    return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

static bool ends_line(uint8_t byte) {
    return byte == '\r' || byte == '\n';
}

static size_t line_length(kwi_save_bytes text) {
    size_t length = 0;
    while (length < text.size && !ends_line(text.data[length])) {
        length++;
    }
    return length;
}

// NULL when `text` does not start with one.
static const line_end *leading_line_end(kwi_save_bytes text) {
    for (size_t i = 0; i < KW_COUNT(line_ends); i++) {
        if (starts_with(text, line_ends[i].bytes)) {
            return &line_ends[i];
        }
    }
    return NULL;
}

static size_t write_label(char trailer[TRAILER_CAPACITY], text_style style) {
    return (size_t)snprintf(trailer, TRAILER_CAPACITY, TRAILER_START "%d %s%s ", KWI_SAVE_VERSION,
                            style.line_end->name, style.has_bom ? "+bom" : "");
}

// Returns its length.
static size_t write_trailer(char trailer[TRAILER_CAPACITY], text_style style,
                            kwi_save_bytes payload, const kw_key *key) {
    const size_t label_size = write_label(trailer, style);
    uint8_t hash[HASH_SIZE];
    crypto_generichash_state state;
    crypto_generichash_init(&state, key->bytes, sizeof key->bytes, sizeof hash);
    crypto_generichash_update(&state, (const uint8_t *)trailer, label_size);
    crypto_generichash_update(&state, payload.data, payload.size);
    crypto_generichash_final(&state, hash, sizeof hash);
    sodium_bin2hex(trailer + label_size, TRAILER_CAPACITY - label_size, hash, sizeof hash);
    return strlen(trailer);
}

// --- Writing ---

static bool refuse(size_t line, const char *cause, kw_error *error) {
    return kw_error_set(error, KW_ERROR_INVALID,
                        "a readable save must be plain text, but line %llu of the payload %s",
                        (unsigned long long)line, cause);
}

// Refuses a payload that could not be rebuilt exactly once its line ends had been changed.
static bool find_style(kwi_save_bytes text, text_style *style, kw_error *error) {
    *style = (text_style){usual_line_end, starts_with(text, bom)};
    if (style->has_bom && starts_with(skip(text, BOM_SIZE), bom)) {
        return refuse(1, "starts with two byte-order marks", error);
    }
    for (size_t line = 1; text.size > 0; line++) {
        const size_t length = line_length(text);
        if (memchr(text.data, 0, length)) {
            return refuse(line, "holds a NUL byte; binary data needs a sealed save", error);
        }
        const line_end *end = leading_line_end(skip(text, length));
        if (!end) {
            break;
        }
        if (line > 1 && end != style->line_end) {
            return refuse(line, "has another kind of line end (LF, CR LF or CR) than line 1",
                          error);
        }
        style->line_end = end;
        text = skip(text, length + strlen(end->bytes));
    }
    return true;
}

bool kwi_readable_encode(kwi_save_bytes payload, const kw_key *key, kw_buffer *out,
                         kw_error *error) {
    text_style style;
    if (!find_style(payload, &style, error)) {
        return false;
    }
    char trailer[TRAILER_CAPACITY];
    write_trailer(trailer, style, payload, key);
    kw_buffer_reserve(out, payload.size + sizeof trailer);
    kw_buffer_append(out, payload.data, payload.size);
    kw_buffer_printf(out, "%s%s%s", style.line_end->bytes, trailer, style.line_end->bytes);
    return !out->failed || kwi_save_out_of_memory(error);
}

// --- Reading ---

// False when `text` does not end with one.
static bool drop_final_line_end(kwi_save_bytes *text) {
    for (size_t i = 0; i < KW_COUNT(line_ends); i++) {
        const size_t size = strlen(line_ends[i].bytes);
        if (text->size >= size && starts_with(skip(*text, text->size - size), line_ends[i].bytes)) {
            text->size -= size;
            return true;
        }
    }
    return false;
}

static bool is_utf16(kwi_save_bytes text) {
    const bool has_mark = starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF");
    return has_mark && memchr(text.data, 0, text.size) != NULL;
}

// Cuts the last line off `text`.
static bool split_trailer(kwi_save_bytes *text, kwi_save_bytes *trailer, kw_error *error) {
    if (text->size == 0) {
        return kwi_save_damaged("it is empty", error);
    }
    if (is_utf16(*text)) {
        return kwi_save_damaged("it has been turned into UTF-16", error);
    }
    const bool is_ended = drop_final_line_end(text);
    size_t start = text->size;
    while (start > 0 && !ends_line(text->data[start - 1])) {
        start--;
    }
    *trailer = skip(*text, start);
    text->size = start;
    if (!starts_with(*trailer, TRAILER_START) || !drop_final_line_end(text)) {
        return kwi_save_damaged("it is not sealed, and its last line is not a save's hash", error);
    }
    return is_ended || kwi_save_damaged("its last line has no line end", error);
}

static bool read_style(kwi_save_bytes trailer, text_style *style, kw_error *error) {
    for (size_t i = 0; i < 2 * KW_COUNT(line_ends); i++) {
        char label[TRAILER_CAPACITY];
        *style = (text_style){&line_ends[i / 2], i % 2 == 1};
        write_label(label, *style);
        if (starts_with(trailer, label)) {
            return true;
        }
    }
    char digits[sizeof "123456789"] = {0};
    const kwi_save_bytes rest = skip(trailer, strlen(TRAILER_START));
    memcpy(digits, rest.data, rest.size < sizeof digits ? rest.size : sizeof digits - 1);
    const long long version = strtoll(digits, NULL, DECIMAL);
    return version > KWI_SAVE_VERSION ? kwi_save_too_new((uint32_t)version, error)
                                      : kwi_save_damaged("its last line was changed", error);
}

static void rebuild_payload(kwi_save_bytes text, text_style style, kw_buffer *out) {
    kw_buffer_reserve(out, text.size + BOM_SIZE);
    kw_buffer_text(out, style.has_bom ? bom : "");
    while (text.size > 0) {
        const size_t length = line_length(text);
        kw_buffer_append(out, text.data, length);
        text = skip(text, length);
        const line_end *end = leading_line_end(text);
        if (end) {
            kw_buffer_text(out, style.line_end->bytes);
            text = skip(text, strlen(end->bytes));
        }
    }
}

bool kwi_readable_decode(kwi_save_bytes file, const kw_key *key, kw_buffer *out, kw_error *error) {
    while (starts_with(file, bom)) {
        file = skip(file, BOM_SIZE);
    }
    kwi_save_bytes trailer = {file.data, 0};
    text_style style = {usual_line_end, false};
    if (!split_trailer(&file, &trailer, error) || !read_style(trailer, &style, error)) {
        return false;
    }
    const size_t start = out->size;
    rebuild_payload(file, style, out);
    if (out->failed) {
        return kwi_save_out_of_memory(error);
    }
    char expected[TRAILER_CAPACITY];
    const kwi_save_bytes payload = {out->data + start, out->size - start};
    const size_t size = write_trailer(expected, style, payload, key);
    return (trailer.size == size && sodium_memcmp(trailer.data, expected, size) == 0) ||
           kwi_save_damaged("its hash does not match", error);
}
