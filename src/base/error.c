#include <kowaza/error.h>
#include <kowaza/file.h>
#include <kowaza/utf8.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Room for a message with two whole paths, before it is shortened.
enum { DRAFT_SIZE = 2 * KW_PATH_SIZE + KW_ERROR_MESSAGE_SIZE };

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static void store_message(kw_error *error, const char *draft) {
    static const char gap[] = " ... ";
    const size_t length = strlen(draft);
    if (length < sizeof error->message) {
        memcpy(error->message, draft, length + 1);
        return;
    }
    const size_t half = (sizeof error->message - sizeof gap) / 2;
    size_t head = half;
    while (head > 0 && continues_character(draft[head])) {
        head--;
    }
    size_t tail = length - half;
    while (continues_character(draft[tail])) {
        tail++;
    }
    memcpy(error->message, draft, head);
    memcpy(error->message + head, gap, sizeof gap);
    memcpy(error->message + head + strlen(gap), draft + tail, length - tail + 1);
}

bool kw_error_set(kw_error *error, kw_error_code code, const char *format, ...) {
    if (!error) {
        return false;
    }
    char draft[DRAFT_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(draft, sizeof draft, format, values);
    va_end(values);
    error->code = code;
    // Messages quote names from files that strangers made, and end up on a terminal.
    store_message(error, kw_utf8_make_printable(draft));
    return false;
}

bool kw_error_prefix(kw_error *error, const char *format, ...) {
    if (!error) {
        return false;
    }
    char prefix[KW_PATH_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(prefix, sizeof prefix, format, values);
    va_end(values);
    return kw_error_set(error, error->code, "%s: %s", prefix, error->message);
}

void kw_assert_failed(const char *file, int line, const char *message) {
    char shown[DRAFT_SIZE];
    snprintf(shown, sizeof shown, "%s", message);
    fprintf(stderr, "kowaza: %s (%s:%d)\n", kw_utf8_make_printable(shown), kw_path_name(file),
            line);
    abort();
}
