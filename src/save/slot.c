// Where a slot's file lies.
#include "base/os.h"

#include <kowaza/save.h>
#include <kowaza/utf8.h>

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 100, DEVICE_STEM_LENGTH = 3 };

// Windows keeps these names for devices, in any case and with any extension. kw_path_is_reserved
// knows a few more, but saves that release 1 made under those names must still open.
static bool is_device_name(const char *name) {
    const size_t length = strcspn(name, ".");
    const bool is_numbered =
        length == DEVICE_STEM_LENGTH + 1 && strchr("123456789", name[DEVICE_STEM_LENGTH]) != NULL;
    if (length != DEVICE_STEM_LENGTH && !is_numbered) {
        return false;
    }
    char stem[DEVICE_STEM_LENGTH + 2] = {0};
    for (size_t i = 0; i < DEVICE_STEM_LENGTH; i++) {
        const bool is_upper = name[i] >= 'A' && name[i] <= 'Z';
        stem[i] = (char)(is_upper ? name[i] - 'A' + 'a' : name[i]);
    }
    stem[DEVICE_STEM_LENGTH] = '/';
    return strstr(is_numbered ? "com/lpt/" : "con/prn/aux/nul/", stem) != NULL;
}

// NULL for a name that every system takes.
static const char *fault_in_name(const char *name) {
    const size_t length = strlen(name);
    if (length == 0 || length > LONGEST_NAME) {
        return "it must have 1 to 100 bytes";
    }
    if (!kw_utf8_is_valid(name, length)) {
        return "it is not UTF-8";
    }
    for (size_t i = 0; i < length; i++) {
        if ((uint8_t)name[i] < ' ' || strchr("/\\:*?\"<>|", name[i])) {
            return "it holds a control character or one of / \\ : * ? \" < > |";
        }
    }
    if (name[length - 1] == '.' || name[length - 1] == ' ') {
        return "it ends with a dot or a space";
    }
    return is_device_name(name) ? "Windows keeps it for a device" : NULL;
}

static bool check_name(const char *what, const char *name, kw_error *error) {
    const char *fault = fault_in_name(name);
    return !fault || kw_error_set(error, KW_ERROR_INVALID, "\"%s\" cannot name a save's %s: %s",
                                  name, what, fault);
}

bool kw_save_path(const kw_save_desc *desc, char out[KW_PATH_SIZE], kw_error *error) {
    KW_ASSERT(desc && (desc->game || desc->path), "a save needs a game or a path");
    if (desc->path) {
        if (!kw_path_name(desc->path)[0]) {
            return kw_error_set(error, KW_ERROR_INVALID, "\"%s\" does not name a file", desc->path);
        }
        return kw_path_join("", desc->path, out, error);
    }
    const char *slot = desc->slot ? desc->slot : "default";
    if (!check_name("game", desc->game, error) || !check_name("slot", slot, error)) {
        return false;
    }
    char name[LONGEST_NAME + sizeof ".save"];
    snprintf(name, sizeof name, "%s.save", slot);
    return kwi_folder_of_user_data(out, error) && kw_path_join(out, desc->game, out, error) &&
           kw_path_join(out, name, out, error);
}
