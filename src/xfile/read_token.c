// Hands tokens to the reader, and words its complaints about them.
#include "xfile/number.h"
#include "xfile/reader.h"

#include <kowaza/utf8.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

kwi_x_token kwi_x_next(kwi_x_reader *reader) {
    kwi_x_scanner *scanner = &reader->scanner;
    const kwi_x_token token =
        scanner->is_binary ? kwi_x_binary_token(scanner) : kwi_x_text_token(scanner);
    reader->place = token.start;
    return token;
}

kwi_x_token kwi_x_next_item(kwi_x_reader *reader) {
    kwi_x_token token = kwi_x_next(reader);
    while (kwi_x_is_mark(&token, ',') || kwi_x_is_mark(&token, ';')) {
        token = kwi_x_next(reader);
    }
    return token;
}

bool kwi_x_unexpected(kwi_x_reader *reader, const char *what, const kwi_x_token *token) {
    kw_error *error = reader->error;
    const bool is_cut = token->kind == KWI_X_END || token->kind == KWI_X_CUT;
    const kw_error_code code = is_cut ? KW_ERROR_TRUNCATED : KW_ERROR_DAMAGED;
    reader->place = token->start;
    if (token->kind == KWI_X_END) {
        kw_error_set(error, code, "expected %s, found the end of the file", what);
    } else if (token->kind == KWI_X_BAD || token->kind == KWI_X_CUT) {
        kw_error_set(error, code, "expected %s, found %s", what, token->text.bytes);
    } else if (token->kind == KWI_X_GUID) {
        kw_error_set(error, code, "expected %s, found a GUID", what);
    } else if (token->kind == KWI_X_QUOTED) {
        kw_error_set(error, code, "expected %s, found the string \"%s\"", what,
                     kwi_x_show(token->text).text);
    } else if (token->kind == KWI_X_NUMBER && token->text.size == 0) {
        kw_error_set(error, code, "expected %s, found the number %.10g", what, token->number);
    } else {
        kw_error_set(error, code, "expected %s, found '%s'", what, kwi_x_show(token->text).text);
    }
    return false;
}

bool kwi_x_check_name(kwi_x_reader *reader, kwi_x_span name) {
    if (name.size > KW_X_MAX_NAME) {
        return kw_error_set(reader->error, KW_ERROR_LIMIT, "the name '%s' is longer than %d bytes",
                            kwi_x_show(name).text, KW_X_MAX_NAME);
    }
    return true;
}

kwi_x_phrase kwi_x_show_place(const kwi_x_reader *reader) {
    kwi_x_phrase shown;
    const char *after = reader->was_compressed ? " after inflating" : "";
    if (reader->scanner.is_binary) {
        snprintf(shown.text, sizeof shown.text, "byte %" PRIu64 "%s",
                 (uint64_t)(reader->place - reader->origin), after);
        return shown;
    }
    uint64_t line = 1;
    uint64_t column = 1;
    const char *end = (const char *)reader->place;
    for (const char *at = (const char *)reader->origin; at < end;) {
        const uint32_t character = kw_utf8_next(&at, end);
        const bool ends_line =
            character == '\n' || (character == '\r' && (at == end || *at != '\n'));
        line += ends_line;
        column = ends_line ? 1 : column + 1;
    }
    snprintf(shown.text, sizeof shown.text, "line %" PRIu64 ", column %" PRIu64 "%s", line, column,
             after);
    return shown;
}

bool kwi_x_warn(kwi_x_reader *reader, const char *format, ...) {
    kw_x_info *info = &reader->document->info;
    if (info->warning || reader->drops_objects) {
        return true;
    }
    kw_error warning = {0};
    va_list values;
    va_start(values, format);
    vsnprintf(warning.message, sizeof warning.message, format, values);
    va_end(values);
    kw_error_prefix(&warning, "%s", kwi_x_show_place(reader).text);
    info->warning = kwi_x_keep_text(reader->document, kwi_x_span_of(warning.message));
    return info->warning || kwi_x_out_of_memory(reader->error);
}
