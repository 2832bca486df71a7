#include "pack/folder/destination.h"

#include "pack/folder/disk.h"

#include <string.h>

// Windows takes some names for devices, wherever they are, and reads what follows a colon as a
// hidden stream.
static bool is_reserved(const char *part) {
#ifdef _WIN32
    return kw_path_is_reserved(part);
#else
    (void)part;
    return false;
#endif
}

static bool check_in_the_way(const char *path, const kw_path_info *info, kw_error *error) {
    if (info->type == KW_PATH_MISSING && info->is_link) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s: is a broken link", path);
    }
    return info->type != KW_PATH_OTHER ||
           kw_error_set(error, KW_ERROR_EXISTS, "%s: is neither a file nor a folder", path);
}

static bool make_folder(const char *path, kw_error *error) {
    kw_path_info info;
    if (!kw_path_get_info(path, &info, error)) {
        return false;
    }
    if (info.type == KW_PATH_FILE) {
        return kw_error_set(error, KW_ERROR_EXISTS, "%s: is a file, where a folder is needed",
                            path);
    }
    return info.type == KW_PATH_FOLDER || kw_folder_create(path, error);
}

bool kwi_destination_create(const char *folder, char root[KW_PATH_SIZE], kw_error *error) {
    return make_folder(folder, error) && kwi_disk_root(folder, root, error);
}

bool kwi_destination_prepare(const char *root, const char *name, char path[KW_PATH_SIZE],
                             kw_error *error) {
    memcpy(path, root, strlen(root) + 1);
    for (;;) {
        char part[KW_NAME_SIZE];
        const size_t length = strcspn(name, "/");
        memcpy(part, name, length);
        part[length] = '\0';
        if (is_reserved(part)) {
            return kw_error_set(error, KW_ERROR_INVALID, "this system reserves the name '%s'",
                                part);
        }
        kw_path_info info;
        if (!kw_path_join(path, part, path, error) || !kwi_disk_follow(root, path, &info, error) ||
            !check_in_the_way(path, &info, error)) {
            return false;
        }
        if (name[length] == '\0') {
            return true;
        }
        if (!make_folder(path, error)) {
            return false;
        }
        name += length + 1;
    }
}
