// Bindings as text. The format is in docs/formats/controls.md.
#include "app/input/controls.h"

#include <kowaza/utf8.h>

#include <stdio.h>
#include <string.h>

#define HEADING "kowaza controls"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { FORMAT_VERSION = 1 };

typedef struct text_span {
    const char *start;
    size_t size;
} text_span;

typedef struct reader {
    const kw_controls *controls;
    kwi_keymap keymap;
    int player;
    uint32_t seen[KW_MAX_PLAYERS];
} reader;

void kw_controls_save(const kw_controls *controls, kw_buffer *out) {
    kw_buffer_printf(out, HEADING " %d\n", FORMAT_VERSION);
    for (int player = 0; player < controls->player_count; player++) {
        kw_buffer_printf(out, "\n[player %d]\n", player + 1);
        for (int action = 0; action < KWI_ACTION_COUNT; action++) {
            if (!controls->action_names[action][0]) {
                continue;
            }
            const kwi_bindings *bindings = &controls->keymap.of[player][action];
            kw_buffer_printf(out, "%s =", controls->action_names[action]);
            for (int32_t i = 0; i < bindings->count; i++) {
                kw_buffer_printf(out, "%s %s", i ? "," : "", kwi_source_name(bindings->sources[i]));
            }
            kw_buffer_text(out, "\n");
        }
    }
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static text_span trim(text_span text) {
    while (text.size > 0 && is_blank(text.start[0])) {
        text.start++;
        text.size--;
    }
    while (text.size > 0 && is_blank(text.start[text.size - 1])) {
        text.size--;
    }
    return text;
}

// Takes one line from `rest`, without its comment and its ending, which may be LF, CR LF or CR.
static text_span take_line(text_span *rest) {
    size_t end = 0;
    while (end < rest->size && rest->start[end] != '\n' && rest->start[end] != '\r') {
        end++;
    }
    const char *comment = memchr(rest->start, '#', end);
    const text_span line = {rest->start, comment ? (size_t)(comment - rest->start) : end};
    const bool is_pair = end + 1 < rest->size && memcmp(rest->start + end, "\r\n", 2) == 0;
    const size_t taken = end == rest->size ? end : end + 1 + is_pair;
    rest->start += taken;
    rest->size -= taken;
    return trim(line);
}

static bool read_section(reader *in, text_span line, kw_error *error) {
    for (int player = 0; player < KW_MAX_PLAYERS; player++) {
        char name[sizeof "[player 1]"];
        snprintf(name, sizeof name, "[player %c]", '1' + player);
        if (kwi_names_match(name, line.start, line.size)) {
            in->player = player;
            return true;
        }
    }
    return kw_error_set(error, KW_ERROR_INVALID, "'%.*s' is not one of [player 1] to [player %d]",
                        (int)line.size, line.start, KW_MAX_PLAYERS);
}

// A line with no '=' can only be the heading.
static bool read_heading(text_span line, kw_error *error) {
    size_t words = line.size;
    while (words > 0 && line.start[words - 1] >= '0' && line.start[words - 1] <= '9') {
        words--;
    }
    if (words == line.size || !kwi_names_match(HEADING, line.start, words)) {
        return kw_error_set(error, KW_ERROR_FORMAT, "expected 'action = key, key', not '%.*s'",
                            (int)line.size, line.start);
    }
    if (line.size - words != 1 || line.start[words] != '0' + FORMAT_VERSION) {
        return kw_error_set(error, KW_ERROR_VERSION,
                            "these controls are of version %.*s; this program reads version %d",
                            (int)(line.size - words), line.start + words, FORMAT_VERSION);
    }
    return true;
}

static bool read_action(reader *in, text_span name, text_span names, kw_error *error) {
    for (int action = 0; action < KWI_ACTION_COUNT; action++) {
        const char *known = in->controls->action_names[action];
        if (!known[0] || !kwi_names_match(known, name.start, name.size)) {
            continue;
        }
        if (in->seen[in->player] >> action & 1) {
            return kw_error_set(error, KW_ERROR_INVALID,
                                "'%s' is given twice; put its bindings on one line", known);
        }
        in->seen[in->player] |= UINT32_C(1) << action;
        return kwi_bindings_parse(&in->keymap.of[in->player][action], names.start, names.size,
                                  error);
    }
    return kw_error_set(error, KW_ERROR_NOT_FOUND, "this game has no action '%.*s'", (int)name.size,
                        name.start);
}

static bool read_line(reader *in, text_span line, kw_error *error) {
    if (line.size == 0) {
        return true;
    }
    if (memchr(line.start, '\0', line.size) || !kw_utf8_is_valid(line.start, line.size)) {
        return kw_error_set(error, KW_ERROR_FORMAT, "this is not UTF-8 text; save it as UTF-8");
    }
    if (line.start[0] == '[') {
        return read_section(in, line, error);
    }
    const char *equals = memchr(line.start, '=', line.size);
    if (!equals) {
        return read_heading(line, error);
    }
    const size_t before = (size_t)(equals - line.start);
    return read_action(in, trim((text_span){line.start, before}),
                       (text_span){equals + 1, line.size - before - 1}, error);
}

bool kw_controls_load(kw_controls *controls, const char *text, size_t size, kw_error *error) {
    reader in = {.controls = controls, .keymap = controls->keymap};
    text_span rest = {text, size};
    const size_t mark_size = strlen(BYTE_ORDER_MARK);
    if (size >= mark_size && memcmp(text, BYTE_ORDER_MARK, mark_size) == 0) {
        rest = (text_span){text + mark_size, size - mark_size};
    }
    for (int line = 1; rest.size > 0; line++) {
        if (!read_line(&in, take_line(&rest), error)) {
            return kw_error_prefix(error, "controls, line %d", line);
        }
    }
    controls->keymap = in.keymap;
    kwi_controls_mute(controls);
    return true;
}
