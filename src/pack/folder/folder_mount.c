// A folder as a mount. Each part of a name is looked up in a listing of its folder, never handed
// to the system, so that names resolve alike whatever the file system makes of case.
#include "pack/folder/folder_mount.h"

#include "base/os.h"
#include "pack/folder/disk.h"
#include "pack/mount/name.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    NANOSECONDS = 1000000000,
    SETTLING_SECONDS = 3, // more than a step of the coarsest dates in use, which are FAT's
    TRUSTED_SECONDS = 1,
};

// The last listing of a folder.
typedef struct listing {
    kwi_catalog parts;
    struct listing **children; // one for each part; NULL until it is entered
    int64_t modified;          // the folder's date when it was listed
    double complete_until;     // on kw_time_now's clock
    bool is_valid;
} listing;

typedef struct folder_mount {
    kwi_mount base;
    kwi_mutex lock;
    listing top;
    char root[KW_PATH_SIZE];
} folder_mount;

typedef struct folder_stream {
    kw_stream base;
    kwi_file file;
} folder_stream;

static void forget(listing *folder) {
    const kw_allocator *allocator = folder->parts.allocator;
    for (size_t i = 0; folder->children && i < folder->parts.count; i++) {
        if (folder->children[i]) {
            forget(folder->children[i]);
            kw_free(allocator, folder->children[i]);
        }
    }
    kw_free(allocator, folder->children);
    folder->children = NULL;
    folder->is_valid = false;
    kwi_catalog_free(&folder->parts);
}

// Adding a file sets the folder's date to the present. So an unchanged date proves that no file was
// added, unless the date was close to the present already. The proof also expires after a second,
// since some file systems never touch a folder's date.
static bool list_again(listing *folder, const char *path, int64_t modified, kw_error *error) {
    const bool is_settled = llabs((int64_t)time(NULL) - modified / NANOSECONDS) > SETTLING_SECONDS;
    forget(folder);
    folder->modified = modified;
    folder->complete_until = kw_time_now() + (is_settled ? TRUSTED_SECONDS : 0);
    if (!kwi_disk_list(path, false, &folder->parts, error)) {
        return false;
    }
    folder->children = KW_NEW(folder->parts.allocator, listing *, folder->parts.count);
    folder->is_valid = folder->children != NULL;
    return folder->is_valid || kwi_out_of_memory(error);
}

// A look-up on its way down from the root.
typedef struct descent {
    const char *root;
    listing *folder;
    size_t index; // of the last part that was found, in `folder`
    char *path;
    kw_path_info info; // of `path`
} descent;

static kwi_lookup step_by_listing(descent *at, const char *part, kw_error *error) {
    const kwi_item *item = kwi_catalog_find(&at->folder->parts, part);
    if (!item) {
        return KWI_MISSING;
    }
    if (kwi_catalog_has_twin(&at->folder->parts, item)) {
        kwi_name_clash(item[0].path, item[1].path, error);
        at->folder->is_valid = false; // so that a remedy is seen at once
        return KWI_FAILED;
    }
    char path[KW_PATH_SIZE];
    kw_path_info info;
    if (!kw_path_join(at->path, item->path, path, error) ||
        !kwi_disk_follow(at->root, path, &info, error)) {
        return KWI_FAILED;
    }
    if (info.type == KW_PATH_MISSING) {
        return KWI_MISSING;
    }
    memcpy(at->path, path, strlen(path) + 1);
    at->info = info;
    at->index = (size_t)(item - at->folder->parts.items);
    return KWI_FOUND;
}

static kwi_lookup step(descent *at, const char *part, kw_error *error) {
    if (at->folder->is_valid && at->folder->modified == at->info.modified) {
        const kwi_lookup result = step_by_listing(at, part, error);
        if (result != KWI_MISSING || kw_time_now() < at->folder->complete_until) {
            return result;
        }
    }
    return list_again(at->folder, at->path, at->info.modified, error)
               ? step_by_listing(at, part, error)
               : KWI_FAILED;
}

static bool enter(descent *at, kw_error *error) {
    const kw_allocator *allocator = at->folder->parts.allocator;
    listing **child = &at->folder->children[at->index];
    if (!*child) {
        *child = KW_NEW(allocator, listing, 1);
        if (!*child) {
            return kwi_out_of_memory(error);
        }
        (*child)->parts.allocator = allocator;
    }
    at->folder = *child;
    return true;
}

static kwi_lookup descend(descent *at, const char *key, kw_error *error) {
    while (at->info.type == KW_PATH_FOLDER) {
        char part[KW_NAME_SIZE];
        const size_t length = strcspn(key, "/");
        memcpy(part, key, length);
        part[length] = '\0';
        const kwi_lookup result = step(at, part, error);
        if (result != KWI_FOUND) {
            return result;
        }
        if (key[length] == '\0') {
            return at->info.type == KW_PATH_FILE ? KWI_FOUND : KWI_MISSING;
        }
        if (!enter(at, error)) {
            return KWI_FAILED;
        }
        key += length + 1;
    }
    return KWI_MISSING;
}

static kwi_lookup find(kwi_mount *base, const char *key, kwi_found_file *found, kw_error *error) {
    folder_mount *mount = (folder_mount *)base;
    descent at = {.root = mount->root, .folder = &mount->top, .path = found->path};
    memcpy(found->path, mount->root, strlen(mount->root) + 1);
    if (!kw_path_get_info(mount->root, &at.info, error)) {
        return KWI_FAILED;
    }
    kwi_mutex_lock(&mount->lock);
    const kwi_lookup result = descend(&at, key, error);
    kwi_mutex_unlock(&mount->lock);
    if (result == KWI_FOUND) {
        found->info = kwi_disk_describe(found->path, &at.info);
    }
    return result;
}

static kw_stream *open_stream(kwi_mount *base, const kwi_found_file *found, kw_error *error) {
    folder_stream *stream = KW_NEW(base->allocator, folder_stream, 1);
    if (!stream) {
        kwi_out_of_memory(error);
        return NULL;
    }
    if (kwi_file_open(found->path, KWI_OPEN_READ, &stream->file, error)) {
        if (kwi_file_size(stream->file, &stream->base.size, error)) {
            return &stream->base;
        }
        kwi_file_close(stream->file, NULL);
    }
    kw_free(base->allocator, stream);
    return NULL;
}

static bool read_stream(kw_stream *base, uint64_t offset, uint8_t *bytes, size_t size,
                        kw_error *error) {
    size_t got = 0;
    return kwi_file_read_at(((folder_stream *)base)->file, offset, bytes, size, &got, error) &&
           (got == size || kw_error_set(error, KW_ERROR_TRUNCATED, "truncated while it was open"));
}

static void close_stream(kw_stream *base) {
    kwi_file_close(((folder_stream *)base)->file, NULL);
    kw_free(base->mount->allocator, base);
}

static bool list(kwi_mount *base, const char *folder, kwi_catalog *out, kw_error *error) {
    return kwi_disk_walk(((folder_mount *)base)->root, folder, false, out, error);
}

static void destroy(kwi_mount *base) {
    folder_mount *mount = (folder_mount *)base;
    forget(&mount->top);
    kwi_mutex_destroy(&mount->lock);
    kw_free(base->allocator, mount);
}

kwi_mount *kwi_folder_mount(const char *path, const kw_allocator *allocator, kw_error *error) {
    static const kwi_mount_type type = {.find = find,
                                        .open = open_stream,
                                        .read = read_stream,
                                        .close = close_stream,
                                        .list = list,
                                        .destroy = destroy};
    folder_mount *mount = KW_NEW(allocator, folder_mount, 1);
    if (!mount) {
        kwi_out_of_memory(error);
        return NULL;
    }
    mount->base.type = &type;
    mount->base.allocator = allocator;
    mount->top.parts.allocator = allocator;
    kwi_mutex_init(&mount->lock);
    if (!kwi_disk_root(path, mount->root, error)) {
        destroy(&mount->base);
        return NULL;
    }
    return &mount->base;
}
