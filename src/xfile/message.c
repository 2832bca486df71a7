#include "xfile/message.h"

#include <kowaza/utf8.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_BYTES = 40, DELETE = 0x7F };

static void append(kwi_x_phrase *phrase, const char *bytes, size_t size) {
    const size_t used = strlen(phrase->text);
    if (size < sizeof phrase->text - used) {
        memcpy(phrase->text + used, bytes, size);
        phrase->text[used + size] = '\0';
    }
}

static void append_text(kwi_x_phrase *phrase, const char *text) {
    append(phrase, text, strlen(text));
}

kwi_x_phrase kwi_x_show(kwi_x_span bytes) {
    kwi_x_phrase shown = {""};
    const char *at = bytes.bytes;
    const char *end = at + bytes.size;
    while (at < end && at - bytes.bytes < SHOWN_BYTES) {
        const char *start = at;
        const uint32_t character = kw_utf8_next(&at, end);
        const bool is_invalid = character == KW_UTF8_REPLACEMENT && at - start == 1;
        if (is_invalid || character < ' ' || character == DELETE) {
            char escape[sizeof "\\xFF"];
            snprintf(escape, sizeof escape, "\\x%02X", (uint8_t)*start);
            append_text(&shown, escape);
        } else {
            append(&shown, start, (size_t)(at - start));
        }
    }
    if (at < end) {
        append_text(&shown, "...");
    }
    return shown;
}

kwi_x_phrase kwi_x_show_text(const char *text) {
    return kwi_x_show(kwi_x_span_of(text));
}

kwi_x_phrase kwi_x_show_object(const char *type_name, const char *name) {
    kwi_x_phrase shown = kwi_x_show_text(type_name);
    if (name && name[0]) {
        append_text(&shown, " '");
        append_text(&shown, kwi_x_show_text(name).text);
        append_text(&shown, "'");
    }
    return shown;
}

// A path that has grown too long keeps its end.
static bool prepend(kwi_x_phrase *path, const char *step) {
    if (strlen(step) + 1 + strlen(path->text) < sizeof path->text) {
        kwi_x_phrase joined = {""};
        append_text(&joined, step);
        append_text(&joined, path->text[0] && path->text[0] != '[' ? "." : "");
        append_text(&joined, path->text);
        *path = joined;
    }
    return false;
}

bool kwi_x_in_member(kwi_x_phrase *path, const char *name) {
    return prepend(path, kwi_x_show_text(name).text);
}

bool kwi_x_in_element(kwi_x_phrase *path, uint64_t index) {
    char step[sizeof "[18446744073709551615]"];
    snprintf(step, sizeof step, "[%" PRIu64 "]", index);
    return prepend(path, step);
}

bool kwi_x_in_object(kw_error *error, const char *type_name, const char *name,
                     const kwi_x_phrase *path) {
    const bool has_path = path && path->text[0];
    kw_error_prefix(error, "%s%s%s", kwi_x_show_object(type_name, name).text,
                    has_path ? ", member " : "", has_path ? path->text : "");
    return false;
}

bool kwi_x_out_of_memory(kw_error *error) {
    kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    return false;
}
