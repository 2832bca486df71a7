#include "shipped.h"

#include <kowaza/file.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct folder_walk {
    const char *folder;
    shipped_patterns *found;
} folder_walk;

static bool visit(void *context, const char *name) {
    const folder_walk *walk = context;
    char path[KW_PATH_SIZE];
    kw_path_info info;
    if (!kw_path_join(walk->folder, name, path, NULL) || !kw_path_get_info(path, &info, NULL)) {
        return false;
    }
    if (info.type == KW_PATH_FOLDER) {
        return kw_folder_list(path, visit, &(folder_walk){path, walk->found}, NULL);
    }
    const char *extension = strrchr(name, '.');
    if (!extension || strcmp(extension, ".xml") != 0) {
        return true;
    }
    shipped_patterns *found = walk->found;
    return found->count < SHIPPED_COUNT && snprintf(found->paths[found->count++], SHIPPED_PATH_SIZE,
                                                    "%s", path) < SHIPPED_PATH_SIZE;
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(left, right);
}

bool shipped_find(shipped_patterns *found, kw_error *error) {
    static const char *const games[] = {"mu-cade",     "noiz2sa",       "parsec47",
                                        "rrootage",    "torus-trooper", "tumiki-fighters",
                                        "val-and-rick"};
    found->count = 0;
    for (size_t i = 0; i < KW_COUNT(games); i++) {
        if (!visit(&(folder_walk){"/usr/share/games", found}, games[i])) {
            return kw_error_set(error, KW_ERROR_IO, "the patterns of %s cannot be listed",
                                games[i]);
        }
    }
    qsort(found->paths, found->count, sizeof found->paths[0], compare_paths);
    return found->count == SHIPPED_COUNT ||
           kw_error_set(error, KW_ERROR_NOT_FOUND,
                        "found %zu of the %d patterns: install mu-cade-data, noiz2sa-data, "
                        "parsec47-data, rrootage-data, torus-trooper-data, tumiki-fighters-data "
                        "and val-and-rick-data",
                        found->count, SHIPPED_COUNT);
}
