// Verifying and extracting: one pass over every file, with or without somewhere to put it.
#include <kowaza/pack.h>

#include "pack/folder/disk.h"
#include "pack/kwp/checksum.h"
#include "pack/vfs.h"

#include <string.h>

enum { PIECE_SIZE = 1 << 18 };

typedef struct pass {
    kw_vfs *vfs;
    const char *root; // NULL to verify
    const kw_pack_progress *progress;
    uint64_t total_size;
    kw_pack_totals done;
    kwi_checksum *checksum;
    uint8_t *piece;
    kw_error *error;
} pass;

// `part` may go on after a '/'. Windows takes some names for devices, wherever they are, and reads
// what follows a colon as a hidden stream.
static bool is_reserved(const char *part) {
#ifdef _WIN32
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    const size_t length = strcspn(part, "/");
    const size_t stem = strcspn(part, "./");
    for (size_t i = 0; i < KW_COUNT(devices); i++) {
        if (stem == strlen(devices[i]) && _strnicmp(part, devices[i], stem) == 0) {
            return true;
        }
    }
    const size_t letters = strlen("com");
    const bool is_port = stem == letters + 1 && strchr("123456789", part[letters]) &&
                         (!_strnicmp(part, "com", letters) || !_strnicmp(part, "lpt", letters));
    return is_port || memchr(part, ':', length) || strchr(". ", part[length - 1]);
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

// Makes the folders for `name`, one by one, so that no link on the way can lead out of the root.
static bool prepare_path(const char *root, const char *name, char path[KW_PATH_SIZE],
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

static bool copy_stream(pass *self, kw_stream *stream, kw_output *output) {
    do {
        size_t got = 0;
        if (!kw_stream_read(stream, self->piece, PIECE_SIZE, &got, self->error) ||
            (output && !kw_output_write(output, self->piece, got, self->error))) {
            return false;
        }
        kwi_checksum_add(self->checksum, self->piece, got);
        self->done.size += got;
        const kw_pack_progress *progress = self->progress;
        if (progress && progress->update &&
            !progress->update(progress->context, self->done.size, self->total_size)) {
            return false;
        }
    } while (kw_stream_position(stream) < kw_stream_size(stream));
    return true;
}

// A ZIP's stream checks its own CRC.
static bool copy_checked(pass *self, kw_stream *stream, const kw_vfs_info *info,
                         kw_output *output) {
    if (!copy_stream(self, stream, output)) {
        return false;
    }
    const uint64_t checksum = kwi_checksum_take(self->checksum);
    return info->source != KW_VFS_PACK || checksum == info->checksum ||
           kw_error_set(self->error, KW_ERROR_DAMAGED, "%s: %s: damaged: it fails its checksum",
                        stream->mount->label, stream->name);
}

// An archive that was made in its own folder may hold an older copy of itself.
static bool spare_source(const kw_stream *stream, const char *path, kw_error *error) {
    char source[KW_PATH_SIZE];
    return !kw_path_resolve(stream->mount->label, source, NULL) || strcmp(source, path) != 0 ||
           kw_error_set(error, KW_ERROR_EXISTS, "%s: is being unpacked, so it is not replaced",
                        path);
}

static bool extract_file(pass *self, const char *name, kw_stream *stream, const kw_vfs_info *info) {
    char path[KW_PATH_SIZE];
    if (!prepare_path(self->root, name, path, self->error) ||
        !spare_source(stream, path, self->error)) {
        return false;
    }
    const kw_output_desc desc = {.path = path, .allocator = kwi_vfs_allocator(self->vfs)};
    kw_output *output = kw_output_open(&desc, self->error);
    if (output && copy_checked(self, stream, info, output)) {
        return kw_output_commit(output, self->error);
    }
    kw_output_discard(output);
    return false;
}

static bool visit_file(void *context, const char *name, const kw_vfs_info *info) {
    pass *self = context;
    kw_stream *stream = kw_vfs_open(self->vfs, name, self->error);
    if (!stream) {
        return false;
    }
    const bool ok = self->root ? extract_file(self, name, stream, info)
                               : copy_checked(self, stream, info, NULL);
    kw_stream_close(stream);
    self->done.files++;
    self->done.stored_size += info->stored_size;
    return ok;
}

static bool add_size(void *context, const char *name, const kw_vfs_info *info) {
    (void)name;
    ((pass *)context)->total_size += info->size;
    return true;
}

static bool visit_all(pass *self, kw_pack_totals *totals) {
    const kw_allocator *allocator = kwi_vfs_allocator(self->vfs);
    self->checksum = kwi_checksum_create(allocator);
    self->piece = KW_ALLOC(allocator, PIECE_SIZE);
    const bool ok = ((self->checksum && self->piece) || kwi_out_of_memory(self->error)) &&
                    kw_vfs_list(self->vfs, NULL, visit_file, self, self->error);
    kw_free(allocator, self->checksum);
    kw_free(allocator, self->piece);
    if (ok && totals) {
        *totals = self->done;
    }
    return ok;
}

bool kw_pack_verify(kw_vfs *vfs, const kw_pack_progress *progress, kw_pack_totals *totals,
                    kw_error *error) {
    pass self = {.vfs = vfs, .progress = progress, .error = error};
    return kw_vfs_list(vfs, NULL, add_size, &self, error) && visit_all(&self, totals);
}

bool kw_pack_extract(kw_vfs *vfs, const char *folder, const kw_pack_progress *progress,
                     kw_pack_totals *totals, kw_error *error) {
    char root[KW_PATH_SIZE];
    pass self = {.vfs = vfs, .root = root, .progress = progress, .error = error};
    return kw_vfs_list(vfs, NULL, add_size, &self, error) && make_folder(folder, error) &&
           kwi_disk_root(folder, root, error) && visit_all(&self, totals);
}
