#include "base/os.h"

#include <string.h>

static bool is_separator(char character) {
#ifdef _WIN32
    return character == '/' || character == '\\';
#else
    return character == '/';
#endif
}

bool kw_path_join(const char *folder, const char *name, char out[KW_PATH_SIZE], kw_error *error) {
    size_t length = strlen(folder);
    const size_t name_size = strlen(name) + 1;
    if (length + 1 + name_size > KW_PATH_SIZE) {
        return kw_error_set(error, KW_ERROR_LIMIT, "%s/%s: the path is too long", folder, name);
    }
    memmove(out, folder, length + 1);
    if (length > 0 && !is_separator(out[length - 1])) {
        out[length++] = '/';
    }
    memcpy(out + length, name, name_size);
    return true;
}

const char *kw_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) {
        name--;
    }
    return name;
}

// The length of "/" or, on Windows, of "C:/".
static size_t root_length(const char *path) {
#ifdef _WIN32
    if (path[0] != '\0' && path[1] == ':') {
        return strlen("C:/");
    }
#endif
    (void)path;
    return 1;
}

// A separator that ends the root stays.
static size_t without_separators(const char *path, size_t length) {
    while (length > root_length(path) && is_separator(path[length - 1])) {
        length--;
    }
    return length;
}

void kw_path_parent(const char *path, char out[KW_PATH_SIZE]) {
    const size_t whole = strlen(path);
    size_t length = without_separators(path, whole < KW_PATH_SIZE ? whole : KW_PATH_SIZE - 1);
    while (length > 0 && !is_separator(path[length - 1])) {
        length--;
    }
    length = without_separators(path, length);
    memmove(out, path, length);
    if (length == 0) {
        out[length++] = '.';
    }
    out[length] = '\0';
}

// Whether `name` starts with the lower-case `word`, in any case.
static bool starts_with_word(const char *name, const char *word) {
    for (; *word; name++, word++) {
        const bool is_upper = *name >= 'A' && *name <= 'Z';
        if ((is_upper ? *name - 'A' + 'a' : *name) != *word) {
            return false;
        }
    }
    return true;
}

// Windows ignores spaces and an extension after the name of a device.
static bool ends_device_name(const char *rest) {
    rest += strspn(rest, " ");
    return *rest == '\0' || *rest == '.';
}

static bool is_one_of(const char *name, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (starts_with_word(name, words[i]) && ends_device_name(name + strlen(words[i]))) {
            return true;
        }
    }
    return false;
}

bool kw_path_is_reserved(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    static const char *const port_numbers[] = {"0", "1", "2", "3", "4", "5", "6",
                                               "7", "8", "9", "¹", "²", "³"};
    const bool is_port = (starts_with_word(name, "com") || starts_with_word(name, "lpt")) &&
                         is_one_of(name + strlen("com"), port_numbers, KW_COUNT(port_numbers));
    return is_port || is_one_of(name, devices, KW_COUNT(devices)) || name[0] == '\0' ||
           strchr(". ", name[strlen(name) - 1]) || strpbrk(name, "\\/:*?\"<>|");
}

static bool is_folder(const char *path) {
    kw_path_info info;
    return kw_path_get_info(path, &info, NULL) && info.type == KW_PATH_FOLDER;
}

bool kw_folder_create(const char *path, kw_error *error) {
    char partial[KW_PATH_SIZE];
    if (!kw_path_join("", path, partial, error)) {
        return false;
    }
    if (is_folder(path)) {
        return true;
    }
    // A failure above the last level shows again there, so only that one is reported.
    for (size_t i = 1; i < strlen(path); i++) {
        if (is_separator(path[i])) {
            partial[i] = '\0';
            kwi_folder_make(partial, NULL);
            partial[i] = path[i];
        }
    }
    return kwi_folder_make(path, NULL) || is_folder(path) || kwi_folder_make(path, error);
}
