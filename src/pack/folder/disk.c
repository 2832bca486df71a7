#include "pack/folder/disk.h"

#include "base/hash.h"
#include "base/os.h"
#include "pack/mount/name.h"

#include <stdio.h>
#include <string.h>

bool kwi_disk_root(const char *path, char root[KW_PATH_SIZE], kw_error *error) {
    kw_path_info info;
    if (!kw_path_resolve(path, root, error) || !kw_path_get_info(root, &info, error)) {
        return false;
    }
    return info.type == KW_PATH_FOLDER ||
           kw_error_set(error, KW_ERROR_INVALID, "%s: is not a folder", path);
}

bool kwi_disk_is_inside(const char *path, const char *root) {
    const size_t length = strlen(root);
    return strncmp(path, root, length) == 0 &&
           (path[length] == '/' || path[length] == '\0' || root[length - 1] == '/');
}

bool kwi_disk_follow(const char *root, char path[KW_PATH_SIZE], kw_path_info *info,
                     kw_error *error) {
    if (!kw_path_get_info(path, info, error)) {
        return false;
    }
    if (!info->is_link || info->type == KW_PATH_MISSING) {
        return true;
    }
    char target[KW_PATH_SIZE];
    if (!kw_path_resolve(path, target, error)) {
        return false;
    }
    if (!kwi_disk_is_inside(target, root)) {
        return kw_error_set(error, KW_ERROR_INVALID, "the link %s leads outside the root", path);
    }
    memcpy(path, target, strlen(target) + 1);
    return true;
}

kw_vfs_info kwi_disk_describe(const char *path, const kw_path_info *info) {
    const uint64_t facts[] = {info->size, (uint64_t)info->modified, kwi_path_identity(path)};
    return (kw_vfs_info){.size = info->size,
                         .stored_size = info->size,
                         .stamp = kwi_hash(facts, sizeof facts, 0),
                         .source = KW_VFS_FOLDER};
}

// One folder

typedef struct listing {
    kwi_catalog *out;
    bool strict;
    kw_error *error;
} listing;

static bool check_part(const char *part, kw_error *error) {
    return !strchr(part, '\\') ||
           kw_error_set(error, KW_ERROR_INVALID,
                        "the name '%s' holds a backslash, which would be read as '/'", part);
}

static bool add_part(void *context, const char *part) {
    const listing *list = context;
    if (kwi_name_is_temporary(part)) {
        return true;
    }
    kw_error *refusal = list->strict ? list->error : NULL;
    char name[KW_NAME_SIZE];
    char key[KW_NAME_SIZE];
    if (!check_part(part, refusal) || !kwi_name_clean(part, name, refusal) ||
        !kwi_name_key(part, key, refusal)) {
        return !list->strict;
    }
    return kwi_catalog_add(list->out, key, name, part, list->error) != NULL;
}

bool kwi_disk_list(const char *path, bool strict, kwi_catalog *out, kw_error *error) {
    listing list = {.out = out, .strict = strict, .error = error};
    const bool ok = kw_folder_list(path, add_part, &list, error);
    kwi_catalog_sort(out);
    return ok;
}

// A tree of folders

// Links between a few folders can make them look like millions, so what lies behind links is
// limited.
enum { MOST_FOLDER_LINKS = 4096, MOST_LINKED_NAMES = 1 << 17 };
enum { FREE_LINKED_BYTES = 1 << 30, LINKED_BYTES_PER_BYTE = 16 };

typedef struct walk {
    const char *root;
    const char *folder;
    bool strict;
    kwi_catalog *out;
    kw_error *error;
    uint64_t folder_links; // that were followed
    uint64_t linked_names; // in the folders behind those links
    uint64_t linked_bytes; // in files that were reached through any link
    uint64_t direct_bytes; // in the other files
} walk;

// A file or folder on the way. These are on the heap, as a tree may be 500 levels deep.
typedef struct place {
    const struct place *parent;
    bool is_linked; // it is a link, or lies behind one
    char key[KW_NAME_SIZE];
    char name[KW_NAME_SIZE];
    char path[KW_PATH_SIZE];
} place;

static bool join_name(char out[KW_NAME_SIZE], const char *folder, const char *part,
                      kw_error *error) {
    const int length = snprintf(out, KW_NAME_SIZE, "%s%s%s", folder, folder[0] ? "/" : "", part);
    return length < KW_NAME_SIZE ||
           kw_error_set(error, KW_ERROR_LIMIT, "the name '%s/%s' is longer than %d bytes", folder,
                        part, KW_NAME_SIZE - 1);
}

static bool check_type(const place *at, const kw_path_info *info, kw_error *error) {
    if (info->type == KW_PATH_MISSING) {
        return kw_error_set(error, KW_ERROR_NOT_FOUND, "%s: %s", at->path,
                            info->is_link ? "is a broken link" : "has just been removed");
    }
    if (info->type == KW_PATH_OTHER) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s: is neither a file nor a folder",
                            at->path);
    }
    for (const place *above = at->parent; above; above = above->parent) {
        if (strcmp(above->path, at->path) == 0) {
            return kw_error_set(error, KW_ERROR_INVALID,
                                "the link '%s' leads to a folder that holds it", at->name);
        }
    }
    return true;
}

static bool check_links(const walk *state, const place *at) {
    if (state->folder_links > MOST_FOLDER_LINKS) {
        return kw_error_set(state->error, KW_ERROR_LIMIT,
                            "'%s': over the limit of %d links to folders", at->name,
                            MOST_FOLDER_LINKS);
    }
    return state->linked_names <= MOST_LINKED_NAMES ||
           kw_error_set(state->error, KW_ERROR_LIMIT,
                        "'%s': over the limit of %d names behind links to folders", at->name,
                        MOST_LINKED_NAMES);
}

static bool walk_folder(walk *state, const place *at);

static bool walk_part(walk *state, const kwi_item *part, const place *parent, place *at) {
    at->parent = parent;
    kw_error *refusal = state->strict ? state->error : NULL;
    kw_path_info info;
    if (!join_name(at->key, parent->key, part->key, refusal) ||
        !join_name(at->name, parent->name, part->name, refusal) ||
        !kw_path_join(parent->path, part->path, at->path, refusal) ||
        !kwi_disk_follow(state->root, at->path, &info, refusal) ||
        !check_type(at, &info, refusal)) {
        return !state->strict;
    }
    at->is_linked = parent->is_linked || info.is_link;
    const bool is_wanted = kwi_name_is_below(at->key, state->folder);
    if (info.type == KW_PATH_FOLDER) {
        const bool is_on_the_way =
            strcmp(at->key, state->folder) == 0 || kwi_name_is_below(state->folder, at->key);
        if (!is_wanted && !is_on_the_way) {
            return true;
        }
        state->folder_links += info.is_link;
        return walk_folder(state, at);
    }
    if (!is_wanted) {
        return true;
    }
    if (at->is_linked) {
        state->linked_bytes += info.size;
    } else {
        state->direct_bytes += info.size;
    }
    kwi_item *item = kwi_catalog_add(state->out, at->key, at->name, at->path, state->error);
    if (item) {
        item->info = kwi_disk_describe(at->path, &info);
    }
    return item != NULL;
}

static bool report_clash(const place *at, const kwi_item *twins, kw_error *error) {
    char first[KW_NAME_SIZE];
    char second[KW_NAME_SIZE];
    return join_name(first, at->name, twins[0].path, error) &&
           join_name(second, at->name, twins[1].path, error) &&
           kwi_name_clash(first, second, error);
}

static bool walk_folder(walk *state, const place *at) {
    const kw_allocator *allocator = state->out->allocator;
    kwi_catalog parts = {.allocator = allocator};
    place *child = KW_NEW(allocator, place, 1);
    if (!child) {
        return kwi_out_of_memory(state->error);
    }
    bool ok = kwi_disk_list(at->path, state->strict, &parts, state->error);
    state->linked_names += at->is_linked ? parts.count : 0;
    ok = ok && check_links(state, at);
    for (size_t i = 0; ok && i < parts.count; i++) {
        const kwi_item *part = &parts.items[i];
        ok = kwi_catalog_has_twin(&parts, part) ? report_clash(at, part, state->error)
                                                : walk_part(state, part, at, child);
    }
    kwi_catalog_free(&parts);
    kw_free(allocator, child);
    return ok;
}

bool kwi_disk_walk(const char *root, const char *folder, bool strict, kwi_catalog *out,
                   kw_error *error) {
    walk state = {.root = root, .folder = folder, .strict = strict, .out = out, .error = error};
    place top = {0};
    if (!kw_path_join("", root, top.path, error) || !walk_folder(&state, &top)) {
        return false;
    }
    // A pack holds a copy of a file for each way to reach it.
    return !strict || state.linked_bytes <= FREE_LINKED_BYTES ||
           state.linked_bytes / LINKED_BYTES_PER_BYTE <= state.direct_bytes ||
           kw_error_set(error, KW_ERROR_LIMIT,
                        "its links add over the limit of 1 GiB, or %d times the size of its files",
                        LINKED_BYTES_PER_BYTE);
}
