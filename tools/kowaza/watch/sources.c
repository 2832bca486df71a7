#include "sources.h"

#include <kowaza/file.h>
#include <kowaza/random.h>

#include <ctype.h>
#include <string.h>

// Pictures and sounds are left out, since a running game reloads them, but Aseprite files hold
// clips and hit boxes too. Left out as well is all that a game or an editor might write by itself,
// such as logs and backups, which would restart it without end.
static const char *const ENDINGS[] = {".c",    ".h",       ".cc",  ".cpp",   ".cxx",
                                      ".hpp",  ".inc",     ".inl", ".cmake", "cmakelists.txt",
                                      ".xml",  ".x",       ".csv", ".tsv",   ".json",
                                      ".glsl", ".frag",    ".tmx", ".tmj",   ".tsx",
                                      ".tsj",  ".tx",      ".tj",  ".ldtk",  ".ldtkl",
                                      ".ase",  ".aseprite"};

typedef struct folder_walk {
    const char *folder;
    uint64_t stamp;
} folder_walk;

static bool ends_with(const char *name, const char *ending) {
    if (strlen(name) < strlen(ending)) {
        return false;
    }
    const char *tail = name + strlen(name) - strlen(ending);
    while (*tail && tolower((unsigned char)*tail) == *ending) {
        tail++;
        ending++;
    }
    return *tail == '\0';
}

static bool is_source(const char *name) {
    for (size_t i = 0; i < KW_COUNT(ENDINGS); i++) {
        if (ends_with(name, ENDINGS[i])) {
            return true;
        }
    }
    return false;
}

static bool is_build_folder(const char *folder) {
    char cache[KW_PATH_SIZE];
    kw_path_info info;
    return strcmp(kw_path_name(folder), "build") == 0 ||
           (kw_path_join(folder, "CMakeCache.txt", cache, NULL) &&
            kw_path_get_info(cache, &info, NULL) && info.type != KW_PATH_MISSING);
}

static uint64_t mix(uint64_t stamp, uint64_t value) {
    kw_random scramble = {stamp ^ value};
    return kw_random_bits(&scramble);
}

static uint64_t stamp_of_file(const char *path, const kw_path_info *info) {
    uint64_t stamp = mix(mix(0, info->size), (uint64_t)info->modified);
    for (; *path; path++) {
        stamp = mix(stamp, (uint8_t)*path);
    }
    return stamp;
}

// Stamps are summed, since names come in no set order.
static bool visit(void *context, const char *name) {
    folder_walk *walk = context;
    char path[KW_PATH_SIZE];
    kw_path_info info;
    if (name[0] == '.' || !kw_path_join(walk->folder, name, path, NULL) ||
        !kw_path_get_info(path, &info, NULL)) {
        return true;
    }
    if (info.type == KW_PATH_FOLDER && !info.is_link && !is_build_folder(path)) {
        walk->stamp += sources_stamp(path);
    } else if (info.type == KW_PATH_FILE && is_source(name)) {
        walk->stamp += stamp_of_file(path, &info);
    }
    return true;
}

uint64_t sources_stamp(const char *folder) {
    folder_walk walk = {.folder = folder};
    kw_folder_list(folder, visit, &walk, NULL); // one that cannot be read counts as empty
    return walk.stamp;
}
