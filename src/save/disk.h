// All that a save asks of the disk, as a table, so that tests can fail each call and cut the power.
#ifndef KOWAZA_SAVE_DISK_H
#define KOWAZA_SAVE_DISK_H

#include "base/os.h"

#include <kowaza/save.h>

// Each function takes `context` first, and its `error` is never NULL.
typedef struct kwi_disk {
    void *context;
    // Replaces `path` with what it leads to, if it is a link.
    bool (*follow)(void *context, char path[KW_PATH_SIZE], kw_error *error);
    // As kw_file_read.
    bool (*read)(void *context, const char *path, uint64_t limit, kw_buffer *out, kw_error *error);
    // Makes a folder and those above it, so that they survive a power cut.
    bool (*make_folder)(void *context, const char *path, kw_error *error);
    // A new file, with the permissions of `model` if that exists.
    bool (*create)(void *context, const char *path, const char *model, kwi_file *file,
                   kw_error *error);
    bool (*write)(void *context, kwi_file file, const void *bytes, size_t size, kw_error *error);
    bool (*sync)(void *context, kwi_file file, kw_error *error);
    bool (*close)(void *context, kwi_file file, kw_error *error);
    // As kwi_path_rename.
    bool (*rename)(void *context, const char *from, const char *to, bool replace, kw_error *error);
    bool (*remove)(void *context, const char *path, kw_error *error);
    bool (*sync_folder)(void *context, const char *path, kw_error *error);
    // Removes the temporary files that crashes left beside a save. Best effort.
    void (*tidy)(void *context, const char *path);
    void (*wait)(void *context, double seconds);
} kwi_disk;

extern const kwi_disk kwi_real_disk;

// The public functions, on any disk. They are exported for the tests.
KW_API bool kwi_save_write(const kwi_disk *disk, const kw_save_desc *desc, const void *payload,
                           size_t size, kw_error *error);
KW_API bool kwi_save_read(const kwi_disk *disk, const kw_save_desc *desc, kw_buffer *out,
                          bool *restored, kw_error *error);
KW_API bool kwi_save_remove(const kwi_disk *disk, const kw_save_desc *desc, kw_error *error);

#endif
