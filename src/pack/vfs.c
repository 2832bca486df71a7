// The stack of mounts. It only grows, and a mount never changes its place, so the lock guards no
// more than the pointer to the top.
#include "pack/vfs.h"
#include "base/hash.h"
#include "base/os.h"
#include "pack/mount/name.h"

#include <string.h>

static const uint64_t default_read_limit = (uint64_t)2 << 30;

struct kw_vfs {
    const kw_allocator *allocator;
    uint64_t read_limit;
    bool has_default_limit;
    kwi_mutex lock;
    kwi_mount *top;
};

kw_vfs *kw_vfs_create(const kw_vfs_desc *desc, kw_error *error) {
    const kw_allocator *allocator = desc ? desc->allocator : NULL;
    kw_vfs *vfs = KW_NEW(allocator, kw_vfs, 1);
    if (!vfs) {
        kwi_out_of_memory(error);
        return NULL;
    }
    vfs->allocator = allocator;
    vfs->has_default_limit = !desc || desc->read_limit == 0;
    vfs->read_limit = vfs->has_default_limit ? default_read_limit : desc->read_limit;
    if (vfs->read_limit > PTRDIFF_MAX) {
        vfs->read_limit = PTRDIFF_MAX;
    }
    kwi_mutex_init(&vfs->lock);
    return vfs;
}

void kw_vfs_destroy(kw_vfs *vfs) {
    if (!vfs) {
        return;
    }
    while (vfs->top) {
        kwi_mount *mount = vfs->top;
        vfs->top = mount->below;
        mount->type->destroy(mount);
    }
    kwi_mutex_destroy(&vfs->lock);
    kw_free(vfs->allocator, vfs);
}

const kw_allocator *kwi_vfs_allocator(const kw_vfs *vfs) {
    return vfs->allocator;
}

bool kw_vfs_mount(kw_vfs *vfs, const kw_mount_desc *desc, kw_error *error) {
    kwi_mount *mount = kwi_mount_open(desc, vfs->allocator, error);
    if (!mount) {
        return false;
    }
    kwi_mutex_lock(&vfs->lock);
    mount->below = vfs->top;
    mount->serial = vfs->top ? vfs->top->serial + 1 : 0;
    vfs->top = mount;
    kwi_mutex_unlock(&vfs->lock);
    return true;
}

kwi_mount *kwi_vfs_top(kw_vfs *vfs) {
    kwi_mutex_lock(&vfs->lock);
    kwi_mount *top = vfs->top;
    kwi_mutex_unlock(&vfs->lock);
    return top;
}

static bool blame(const kwi_mount *mount, const char *name, kw_error *error) {
    return kw_error_prefix(error, "%s: %s", mount->label, name);
}

// Makes a mount's own stamp differ from those of other mounts, and from 0.
static void finish_stamp(const kwi_mount *mount, kw_vfs_info *info) {
    info->stamp = kwi_hash(&info->stamp, sizeof info->stamp, mount->serial) | 1;
}

static void report_missing(const kwi_mount *top, const char *name, kw_error *error) {
    if (!top) {
        kw_error_set(error, KW_ERROR_NOT_FOUND, "%s: not found, as nothing is mounted", name);
        return;
    }
    kw_error_set(error, KW_ERROR_NOT_FOUND, "%s: not found in %s%s", name, top->label,
                 top->below ? " or the mounts before it" : "");
    for (const kwi_mount *mount = top; error && mount; mount = mount->below) {
        if (mount->assumed_encoding) {
            kw_error_set(error, KW_ERROR_NOT_FOUND,
                         "%s; %s does not state the encoding of its names, so %s was assumed",
                         error->message, kw_path_name(mount->label), mount->assumed_encoding);
        }
    }
}

static kwi_mount *find(kw_vfs *vfs, const char *name, kwi_found_file *found, kw_error *error) {
    char key[KW_NAME_SIZE];
    if (!kw_name_canonical(name, key, error)) {
        return NULL;
    }
    kwi_mount *top = kwi_vfs_top(vfs);
    for (kwi_mount *mount = top; mount; mount = mount->below) {
        const kwi_lookup result = mount->type->find(mount, key, found, error);
        if (result == KWI_FOUND) {
            return mount;
        }
        if (result == KWI_FAILED) {
            blame(mount, name, error);
            return NULL;
        }
    }
    report_missing(top, name, error);
    return NULL;
}

bool kw_vfs_get_info(kw_vfs *vfs, const char *name, kw_vfs_info *info, kw_error *error) {
    kwi_found_file found;
    const kwi_mount *mount = find(vfs, name, &found, error);
    if (mount) {
        *info = found.info;
        finish_stamp(mount, info);
    }
    return mount != NULL;
}

bool kwi_vfs_collect(kw_vfs *vfs, const char *folder, kwi_catalog *out, kw_error *error) {
    char key[KW_NAME_SIZE];
    bool ok = kwi_name_key(folder ? folder : "", key, error);
    for (kwi_mount *mount = kwi_vfs_top(vfs); ok && mount; mount = mount->below) {
        const size_t first = out->count;
        ok =
            mount->type->list(mount, key, out, error) || kw_error_prefix(error, "%s", mount->label);
        for (size_t i = first; i < out->count; i++) {
            out->items[i].order = mount->serial;
            finish_stamp(mount, &out->items[i].info);
        }
    }
    kwi_catalog_sort(out);
    kwi_catalog_drop_twins(out);
    return ok;
}

bool kw_vfs_list(kw_vfs *vfs, const char *folder,
                 bool (*visit)(void *context, const char *name, const kw_vfs_info *info),
                 void *context, kw_error *error) {
    kwi_catalog all = {.allocator = vfs->allocator};
    bool ok = kwi_vfs_collect(vfs, folder, &all, error);
    for (size_t i = 0; ok && i < all.count; i++) {
        ok = visit(context, all.items[i].name, &all.items[i].info);
    }
    kwi_catalog_free(&all);
    return ok;
}

// Streams

kw_stream *kw_vfs_open(kw_vfs *vfs, const char *name, kw_error *error) {
    kwi_found_file found;
    kwi_mount *mount = find(vfs, name, &found, error);
    if (!mount) {
        return NULL;
    }
    kw_stream *stream = mount->type->open(mount, &found, error);
    if (!stream) {
        blame(mount, name, error);
        return NULL;
    }
    stream->mount = mount;
    stream->position = 0;
    const size_t whole = strlen(name);
    const size_t length = whole < sizeof stream->name ? whole : sizeof stream->name - 1;
    memcpy(stream->name, name, length);
    stream->name[length] = '\0';
    return stream;
}

void kw_stream_close(kw_stream *stream) {
    if (stream) {
        stream->mount->type->close(stream);
    }
}

bool kw_stream_read(kw_stream *stream, void *bytes, size_t size, size_t *got, kw_error *error) {
    const uint64_t offset = stream->position < stream->size ? stream->position : stream->size;
    const size_t count = size < stream->size - offset ? size : (size_t)(stream->size - offset);
    *got = 0;
    // An empty file is read too, so that a ZIP can check that it really is empty.
    const bool must_read = count > 0 || stream->size == 0;
    if (must_read && !stream->mount->type->read(stream, offset, bytes, count, error)) {
        return blame(stream->mount, stream->name, error);
    }
    stream->position += count;
    *got = count;
    return true;
}

void kw_stream_seek(kw_stream *stream, uint64_t position) {
    stream->position = position;
}

uint64_t kw_stream_position(const kw_stream *stream) {
    return stream->position;
}

uint64_t kw_stream_size(const kw_stream *stream) {
    return stream->size;
}

// Whole files

static bool check_size(const kw_stream *stream, uint64_t limit, kw_error *error) {
    if (stream->size <= limit) {
        return true;
    }
    kw_error_set(error, KW_ERROR_LIMIT,
                 "its %llu bytes are over the limit of %llu; open a stream, or raise the limit",
                 (unsigned long long)stream->size, (unsigned long long)limit);
    return blame(stream->mount, stream->name, error);
}

static uint64_t read_limit_for(const kw_vfs *vfs, const kw_stream *stream) {
    const uint64_t own = stream->default_read_limit;
    return vfs->has_default_limit && own > 0 && own < vfs->read_limit ? own : vfs->read_limit;
}

static bool append_stream(kw_stream *stream, kw_buffer *out, kw_error *error) {
    const size_t start = out->size;
    void *space = kw_buffer_extend(out, (size_t)stream->size);
    if (!space) {
        kwi_out_of_memory(error);
        return blame(stream->mount, stream->name, error);
    }
    size_t got = 0;
    const bool ok = kw_stream_read(stream, space, (size_t)stream->size, &got, error);
    kw_buffer_truncate(out, start + got);
    return ok;
}

bool kw_vfs_read(kw_vfs *vfs, const char *name, kw_buffer *out, kw_error *error) {
    kw_stream *stream = kw_vfs_open(vfs, name, error);
    const bool ok = stream && check_size(stream, read_limit_for(vfs, stream), error) &&
                    append_stream(stream, out, error);
    kw_stream_close(stream);
    return ok;
}

bool kw_vfs_read_into(kw_vfs *vfs, const char *name, void *bytes, size_t capacity, size_t *size,
                      kw_error *error) {
    *size = 0;
    kw_stream *stream = kw_vfs_open(vfs, name, error);
    const bool ok = stream && check_size(stream, capacity, error) &&
                    kw_stream_read(stream, bytes, capacity, size, error);
    kw_stream_close(stream);
    return ok;
}
