// What the virtual file system asks of a folder, a pack or a ZIP.
// Their errors give only the cause: vfs.c puts the mount's label and the file's name before it.
#ifndef KOWAZA_PACK_MOUNT_MOUNT_H
#define KOWAZA_PACK_MOUNT_MOUNT_H

#include "pack/mount/catalog.h"

#include <kowaza/file.h>

typedef enum kwi_lookup { KWI_FOUND, KWI_MISSING, KWI_FAILED } kwi_lookup;

// A file that a mount has found, and what the mount needs in order to open it.
typedef struct kwi_found_file {
    kw_vfs_info info; // a pack or ZIP leaves the stamp 0
    void *entry;
    char path[KW_PATH_SIZE];
} kwi_found_file;

typedef struct kwi_mount kwi_mount;

typedef struct kwi_mount_type {
    kwi_lookup (*find)(kwi_mount *mount, const char *key, kwi_found_file *found, kw_error *error);
    // Sets the stream's size and limit, and leaves the rest of it to the caller. NULL on failure.
    kw_stream *(*open)(kwi_mount *mount, const kwi_found_file *found, kw_error *error);
    // The bytes asked for are all inside the file. Their number is 0 only for an empty file.
    bool (*read)(kw_stream *stream, uint64_t offset, uint8_t *bytes, size_t size, kw_error *error);
    void (*close)(kw_stream *stream);
    // Adds the files below `folder`, which is a key.
    bool (*list)(kwi_mount *mount, const char *folder, kwi_catalog *out, kw_error *error);
    void (*destroy)(kwi_mount *mount);
} kwi_mount_type;

// The first member of each type of mount.
struct kwi_mount {
    const kwi_mount_type *type;
    const kw_allocator *allocator;
    kwi_mount *below;
    uint64_t serial;
    bool is_file;                 // `label` is the path of an archive
    const char *assumed_encoding; // of its names, when it does not state one; otherwise NULL
    char label[KW_PATH_SIZE];
};

// The first member of each type of stream.
struct kw_stream {
    kwi_mount *mount;
    uint64_t size;
    uint64_t position;
    uint64_t default_read_limit; // a lower one than usual for this file, or 0
    char name[KW_NAME_SIZE];
};

#endif
