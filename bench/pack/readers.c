#include "readers.h"

#include <physfs.h>

static kw_vfs *vfs;
static kw_stream *stream;

static bool kowaza_mount(const char *path, const kw_key *key) {
    vfs = kw_vfs_create(NULL, NULL);
    return vfs && kw_vfs_mount(vfs, &(kw_mount_desc){.path = path, .key = key}, NULL);
}

static void kowaza_unmount(void) {
    kw_vfs_destroy(vfs);
    vfs = NULL;
}

static bool kowaza_open(const char *name, uint64_t *size) {
    stream = kw_vfs_open(vfs, name, NULL);
    *size = stream ? kw_stream_size(stream) : 0;
    return stream != NULL;
}

static bool kowaza_seek(uint64_t position) {
    kw_stream_seek(stream, position);
    return true;
}

static bool kowaza_read(void *bytes, size_t size) {
    size_t got = 0;
    return kw_stream_read(stream, bytes, size, &got, NULL) && got == size;
}

static void kowaza_close(void) {
    kw_stream_close(stream);
}

const reader kowaza_reader = {kowaza_mount, kowaza_unmount, kowaza_open,
                              kowaza_seek,  kowaza_read,    kowaza_close};

static PHYSFS_File *file;

static bool physfs_mount(const char *path, const kw_key *key) {
    (void)key;
    if (!PHYSFS_init(NULL)) {
        return false;
    }
    PHYSFS_permitSymbolicLinks(1); // spares it a check of each part of each name
    return PHYSFS_mount(path, NULL, 1) != 0;
}

static void physfs_unmount(void) {
    if (PHYSFS_isInit()) {
        PHYSFS_deinit();
    }
}

static bool physfs_open(const char *name, uint64_t *size) {
    file = PHYSFS_openRead(name);
    *size = file ? (uint64_t)PHYSFS_fileLength(file) : 0;
    return file != NULL;
}

static bool physfs_seek(uint64_t position) {
    return PHYSFS_seek(file, position) != 0;
}

static bool physfs_read(void *bytes, size_t size) {
    return PHYSFS_readBytes(file, bytes, size) == (PHYSFS_sint64)size;
}

static void physfs_close(void) {
    PHYSFS_close(file);
}

const reader physfs_reader = {physfs_mount, physfs_unmount, physfs_open,
                              physfs_seek,  physfs_read,    physfs_close};
