// Reading a material's text. Drivers differ in what they make of a byte order mark, of old line
// ends and of comments that are not ASCII, so none of those reaches them.
#include "draw/material/material.h"

#include <ctype.h>
#include <limits.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MAX_SOURCE_SIZE = 1 << 20 };

static void unify_line_ends(char *text) {
    char *out = text;
    for (const char *at = text; *at; at++) {
        if (at[0] != '\r' || at[1] != '\n') {
            *out++ = (char)(*at == '\r' ? '\n' : *at);
        }
    }
    *out = '\0';
}

// Writes spaces over all but line ends, and returns `end`.
static char *blank(char *from, char *end) {
    for (; from < end; from++) {
        *from = *from == '\n' ? '\n' : ' ';
    }
    return end;
}

static int line_of(const char *text, const char *place) {
    int line = 1;
    for (; text < place; text++) {
        line += *text == '\n';
    }
    return line;
}

static bool blank_comments(char *text, kw_error *error) {
    for (char *at = text; *at;) {
        if (at[0] == '/' && at[1] == '/') {
            at = blank(at, at + strcspn(at, "\n"));
        } else if (at[0] == '/' && at[1] == '*') {
            char *end = strstr(at + 2, "*/");
            if (!end) {
                return kw_error_set(error, KW_ERROR_INVALID, "line %d: this comment has no end",
                                    line_of(text, at));
            }
            at = blank(at, end + 2);
        } else if ((unsigned char)*at > SCHAR_MAX) {
            return kw_error_set(error, KW_ERROR_INVALID,
                                "line %d: a character that is not ASCII, perhaps a wide space, is "
                                "outside a comment",
                                line_of(text, at));
        } else {
            at++;
        }
    }
    return true;
}

// The back end writes its own version line, since desktop OpenGL needs another.
static void blank_version(char *text) {
    char *line = text + strspn(text, " \t\n");
    if (line[0] == '#' && strncmp(line + 1 + strspn(line + 1, " \t"), "version", 7) == 0) {
        blank(line, line + strcspn(line, "\n"));
    }
}

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

bool kwi_material_mentions(const char *source, const char *word) {
    const size_t size = strlen(word);
    for (const char *at = source; size > 0 && (at = strstr(at, word)) != NULL; at++) {
        if ((at == source || !is_in_word(at[-1])) && !is_in_word(at[size])) {
            return true;
        }
    }
    return false;
}

static bool check_bytes(const char *text, size_t size, kw_error *error) {
    if (size > MAX_SOURCE_SIZE) {
        return kw_error_set(error, KW_ERROR_LIMIT, "a material's text is at most %d bytes",
                            MAX_SOURCE_SIZE);
    }
    return !memchr(text, '\0', size) ||
           kw_error_set(error, KW_ERROR_FORMAT,
                        "it is not text, or was saved as UTF-16; save it as UTF-8");
}

static bool check_entry(const char *source, kw_error *error) {
    return (kwi_material_mentions(source, "material") && !kwi_material_mentions(source, "main")) ||
           kw_error_set(error, KW_ERROR_INVALID,
                        "a material defines `vec4 material(vec2 uv)`, and no `main`");
}

char *kwi_material_clean(const kw_allocator *allocator, const char *text, size_t size,
                         kw_error *error) {
    if (!check_bytes(text, size, error)) {
        return NULL;
    }
    char *source = KW_NEW(allocator, char, size + 1);
    if (!source) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    memcpy(source, text, size);
    if (strncmp(source, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        blank(source, source + strlen(BYTE_ORDER_MARK));
    }
    unify_line_ends(source);
    if (!blank_comments(source, error) || !check_entry(source, error)) {
        kw_free(allocator, source);
        return NULL;
    }
    blank_version(source);
    return source;
}

static void *load(const kw_asset_source *file, kw_error *error) {
    return kwi_material_clean(file->allocator, (const char *)file->bytes, file->size, error);
}

static void unload(void *data, const kw_allocator *allocator) {
    kw_free(allocator, data);
}

const kw_asset_type kwi_material_asset = {.name = "material", .load = load, .free = unload};
