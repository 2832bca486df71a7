#include "pack/mount/name.h"

#include <kowaza/utf8.h>

#include <string.h>
#include <utf8proc.h>

// Decomposing takes a Hangul syllable from three bytes to nine.
enum { DRAFT_SIZE = 3 * KW_NAME_SIZE, FIRST_NON_ASCII = 0x80, ASCII_DELETE = 0x7F };

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

static bool is_control(char character) {
    return (uint8_t)character < ' ' || character == ASCII_DELETE;
}

static bool is_ascii(const char *text) {
    uint8_t seen = 0;
    for (; *text; text++) {
        seen |= (uint8_t)*text;
    }
    return seen < FIRST_NON_ASCII;
}

static char ascii_lower(char character) {
    return character >= 'A' && character <= 'Z' ? (char)(character - 'A' + 'a') : character;
}

static bool has_drive(const char *name) {
    const char letter = ascii_lower(name[0]);
    return letter >= 'a' && letter <= 'z' && name[1] == ':';
}

static bool refuse(const char *name, kw_error_code code, const char *cause, kw_error *error) {
    return kw_error_set(error, code, "the name '%.*s' %s", DRAFT_SIZE, name, cause);
}

static bool too_long(const char *name, kw_error *error) {
    return refuse(name, KW_ERROR_LIMIT, "is longer than 1023 bytes", error);
}

static bool leads_out(const char *name, kw_error *error) {
    return refuse(name, KW_ERROR_INVALID, "leads outside the root", error);
}

static bool names_a_drive(const char *name, kw_error *error) {
    return refuse(name, KW_ERROR_INVALID, "has a drive letter, so it leads outside the root",
                  error);
}

bool kwi_name_has_control(const char *name) {
    while (*name && !is_control(*name)) {
        name++;
    }
    return *name != '\0';
}

static bool check_characters(const char *name, kw_error *error) {
    if (kwi_name_has_control(name)) {
        return refuse(name, KW_ERROR_INVALID, "holds a control character", error);
    }
    const size_t length = strlen(name);
    if (length >= DRAFT_SIZE) {
        return too_long(name, error);
    }
    return is_ascii(name) || kw_utf8_is_valid(name, length) ||
           refuse(name, KW_ERROR_INVALID, "is not UTF-8", error);
}

static size_t without_last_part(const char *text, size_t length) {
    while (length > 0 && text[--length] != '/') {
    }
    return length;
}

static bool join_parts(const char *name, char draft[DRAFT_SIZE], kw_error *error) {
    size_t length = 0;
    draft[0] = '\0';
    for (const char *part = name; *part;) {
        const size_t size = strcspn(part, "/\\");
        if (size == 2 && memcmp(part, "..", 2) == 0) {
            if (length == 0) {
                return leads_out(name, error);
            }
            length = without_last_part(draft, length);
        } else if (size > 1 || (size == 1 && part[0] != '.')) {
            if (length > 0) {
                draft[length++] = '/';
            }
            memcpy(draft + length, part, size);
            length += size;
        }
        part += size + (part[size] != '\0');
    }
    draft[length] = '\0';
    return (!is_separator(name[0]) || leads_out(name, error)) &&
           (!has_drive(draft) || names_a_drive(name, error));
}

// Normalises in place. False when the result does not fit.
static bool normalise(char draft[DRAFT_SIZE], utf8proc_option_t options) {
    utf8proc_int32_t characters[DRAFT_SIZE];
    options |= UTF8PROC_NULLTERM | UTF8PROC_STABLE;
    const utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)draft, 0, characters, DRAFT_SIZE - 1, options);
    if (count < 0 || count >= DRAFT_SIZE) {
        return false;
    }
    const utf8proc_ssize_t size = utf8proc_reencode(characters, count, options);
    if (size < 0 || size >= DRAFT_SIZE) {
        return false;
    }
    memcpy(draft, characters, (size_t)size + 1);
    return true;
}

static bool fold_case(char draft[DRAFT_SIZE]) {
    if (is_ascii(draft)) {
        for (char *letter = draft; *letter; letter++) {
            *letter = ascii_lower(*letter);
        }
        return true;
    }
    // Folding must see the accents in their standard order, so decomposing comes first.
    return normalise(draft, UTF8PROC_DECOMPOSE) &&
           normalise(draft, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
}

static bool convert(const char *name, bool fold, char out[KW_NAME_SIZE], kw_error *error) {
    char draft[DRAFT_SIZE];
    if (!check_characters(name, error) || !join_parts(name, draft, error)) {
        return false;
    }
    const bool fits =
        fold ? fold_case(draft) : is_ascii(draft) || normalise(draft, UTF8PROC_COMPOSE);
    const size_t length = strlen(draft);
    if (!fits || length >= KW_NAME_SIZE) {
        return too_long(name, error);
    }
    if (has_drive(draft)) { // the kelvin sign becomes a K
        return names_a_drive(name, error);
    }
    memcpy(out, draft, length + 1);
    return true;
}

bool kwi_name_clean(const char *name, char out[KW_NAME_SIZE], kw_error *error) {
    return convert(name, false, out, error);
}

bool kwi_name_key(const char *name, char out[KW_NAME_SIZE], kw_error *error) {
    return convert(name, true, out, error);
}

bool kw_name_canonical(const char *name, char out[KW_NAME_SIZE], kw_error *error) {
    return kwi_name_key(name, out, error) &&
           (out[0] != '\0' || kw_error_set(error, KW_ERROR_INVALID, "the name of a file is empty"));
}

bool kwi_name_is_clean(const char *name) {
    char draft[DRAFT_SIZE];
    return name[0] != '\0' && strlen(name) < KW_NAME_SIZE && check_characters(name, NULL) &&
           join_parts(name, draft, NULL) && strcmp(draft, name) == 0;
}

bool kwi_name_is_below(const char *key, const char *folder) {
    const size_t length = strlen(folder);
    return length == 0 || (strncmp(key, folder, length) == 0 && key[length] == '/');
}

bool kwi_name_clash(const char *first, const char *second, kw_error *error) {
    const bool in_order = strcmp(first, second) <= 0;
    return kw_error_set(error, KW_ERROR_INVALID,
                        "'%s' and '%s' differ only in case or Unicode form; rename one",
                        in_order ? first : second, in_order ? second : first);
}
