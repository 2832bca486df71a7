#include "x/show.h"

#include <kowaza/utf8.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

int x_indent(int depth) {
    enum { DEEPEST = 32 };
    return 2 * (depth < DEEPEST ? depth : DEEPEST);
}

const char *x_encoding_name(kw_x_encoding encoding) {
    static const char *const names[] = {"txt", "bin", "tzip", "bzip"};
    return names[encoding];
}

static const char *as_utf8(const char *bytes, kw_buffer *scratch) {
    const size_t size = strlen(bytes);
    if (kw_utf8_is_valid(bytes, size)) {
        return bytes;
    }
    kw_buffer_truncate(scratch, 0);
    if (!kw_utf8_from_shift_jis(scratch, bytes, size)) {
        for (size_t i = 0; i < size; i++) {
            kw_utf8_append(scratch, (uint8_t)bytes[i]);
        }
    }
    return scratch->failed ? "" : (const char *)scratch->data;
}

void x_print_text(const char *bytes, kw_buffer *scratch, FILE *out) {
    enum { DELETE = 0x7F, LAST_CONTROL = 0x9F };
    const char *at = as_utf8(bytes, scratch);
    for (const char *end = at + strlen(at); at < end;) {
        const char *start = at;
        const uint32_t character = kw_utf8_next(&at, end);
        if (character < ' ' || (character >= DELETE && character <= LAST_CONTROL)) {
            fprintf(out, "\\u%04" PRIx32, character);
            continue;
        }
        if (character == '"' || character == '\\') {
            fputc('\\', out);
        }
        for (; start < at; start++) {
            fputc(*start, out);
        }
    }
}

// The tool never sets a locale, so the decimal mark is a point.
void x_print_number(kw_x_value value, FILE *out) {
    if (value.type != KW_X_FLOAT && value.type != KW_X_DOUBLE) {
        fprintf(out, "%" PRId64, kw_x_integer(value));
        return;
    }
    const double number = kw_x_number(value);
    if (!isfinite(number)) {
        fputs("null", out);
        return;
    }
    const bool is_float = value.type == KW_X_FLOAT;
    char text[sizeof "-1.7976931348623157e+308" + DBL_DECIMAL_DIG];
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == number) {
            break;
        }
    }
    fprintf(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}
