// A ZIP as a mount. An entry has one CRC, which proves nothing until all of it has been read. So
// the first read of a part reads the whole: a small file is then kept, and a large one read again.
#include "pack/zip/zip_mount.h"

#include "pack/mount/name.h"
#include "pack/zip/entry.h"

#include <string.h>

enum { LARGEST_KEPT = 16 << 20, PIECE_SIZE = 1 << 14 };

typedef struct zip_mount {
    kwi_mount base;
    kwi_mutex lock; // guards each call to libzip
    kwi_zip zip;
    kwi_catalog files;
} zip_mount;

typedef struct zip_stream {
    kw_stream base;
    const kwi_item *item;
    zip_file_t *file; // NULL until the first read, and after a failure
    uint64_t file_position;
    bool is_checked;
    uint8_t *kept;
} zip_stream;

static zip_mount *mount_of(const zip_stream *stream) {
    return (zip_mount *)stream->base.mount;
}

static void close_file(zip_stream *stream) {
    if (stream->file) {
        kwi_mutex_lock(&mount_of(stream)->lock);
        zip_fclose(stream->file);
        kwi_mutex_unlock(&mount_of(stream)->lock);
        stream->file = NULL;
    }
}

static bool rewind_file(zip_stream *stream, kw_error *error) {
    zip_mount *mount = mount_of(stream);
    close_file(stream);
    kwi_mutex_lock(&mount->lock);
    stream->file = zip_fopen_index(mount->zip.archive, stream->item->number, 0);
    if (!stream->file) {
        kwi_zip_fail(&mount->zip, zip_get_error(mount->zip.archive), error);
    }
    kwi_mutex_unlock(&mount->lock);
    stream->file_position = 0;
    return stream->file != NULL;
}

// Asks libzip for `size` bytes, and expects `expected` of them.
static bool read_piece(zip_stream *stream, uint8_t *bytes, size_t size, size_t expected,
                       kw_error *error) {
    zip_mount *mount = mount_of(stream);
    kwi_mutex_lock(&mount->lock);
    const zip_int64_t got = zip_fread(stream->file, bytes, size);
    const bool failed = got < 0 || mount->zip.read_failure.code != KW_OK;
    if (failed) {
        kwi_zip_fail(&mount->zip, zip_file_get_error(stream->file), error);
    }
    kwi_mutex_unlock(&mount->lock);
    stream->file_position += expected;
    return !failed && ((size_t)got == expected || kwi_zip_wrong_size(error));
}

// Reads on, in pieces so that other threads get their turn. With NULL `bytes` it skips.
static bool read_on(zip_stream *stream, uint8_t *bytes, uint64_t size, kw_error *error) {
    uint8_t skipped[PIECE_SIZE];
    for (uint64_t done = 0; done < size; done += PIECE_SIZE) {
        const size_t count = size - done < PIECE_SIZE ? (size_t)(size - done) : PIECE_SIZE;
        if (!read_piece(stream, bytes ? bytes + done : skipped, count, count, error)) {
            return false;
        }
    }
    return true;
}

// libzip checks the CRC when it is asked for a byte past the end.
static bool read_whole(zip_stream *stream, uint8_t *bytes, kw_error *error) {
    uint8_t past_end = 0;
    const bool ok = rewind_file(stream, error) &&
                    read_on(stream, bytes, stream->base.size, error) &&
                    read_piece(stream, &past_end, 1, 0, error);
    close_file(stream);
    return ok;
}

static bool keep_whole(zip_stream *stream, kw_error *error) {
    const kw_allocator *allocator = stream->base.mount->allocator;
    uint8_t *bytes = KW_ALLOC(allocator, (size_t)stream->base.size);
    if (!bytes) {
        return kwi_out_of_memory(error);
    }
    if (!read_whole(stream, bytes, error)) {
        kw_free(allocator, bytes);
        return false;
    }
    stream->kept = bytes;
    return true;
}

static bool read_part(zip_stream *stream, uint64_t offset, uint8_t *bytes, size_t size,
                      kw_error *error) {
    stream->is_checked = stream->is_checked || read_whole(stream, NULL, error);
    const bool can_go_on = stream->file && stream->file_position <= offset;
    const bool ok = stream->is_checked && (can_go_on || rewind_file(stream, error)) &&
                    read_on(stream, NULL, offset - stream->file_position, error) &&
                    read_on(stream, bytes, size, error);
    if (!ok) {
        close_file(stream);
    }
    return ok;
}

static bool read_stream(kw_stream *base, uint64_t offset, uint8_t *bytes, size_t size,
                        kw_error *error) {
    zip_stream *stream = (zip_stream *)base;
    if (size == base->size) {
        return read_whole(stream, bytes, error);
    }
    if (base->size > LARGEST_KEPT) {
        return read_part(stream, offset, bytes, size, error);
    }
    if (!stream->kept && !keep_whole(stream, error)) {
        return false;
    }
    memcpy(bytes, stream->kept + offset, size);
    return true;
}

static kw_stream *open_stream(kwi_mount *base, const kwi_found_file *found, kw_error *error) {
    zip_mount *mount = (zip_mount *)base;
    const kwi_item *item = found->entry;
    kwi_mutex_lock(&mount->lock);
    const bool is_readable = kwi_zip_check_file(&mount->zip, &mount->files, item, error);
    kwi_mutex_unlock(&mount->lock);
    if (!is_readable) {
        return NULL;
    }
    zip_stream *stream = KW_NEW(base->allocator, zip_stream, 1);
    if (!stream) {
        kwi_out_of_memory(error);
        return NULL;
    }
    stream->item = item;
    stream->base.size = item->info.size;
    stream->base.default_read_limit = kwi_zip_read_limit(item);
    return &stream->base;
}

static void close_stream(kw_stream *base) {
    zip_stream *stream = (zip_stream *)base;
    close_file(stream);
    kw_free(base->mount->allocator, stream->kept);
    kw_free(base->mount->allocator, stream);
}

static kwi_lookup find(kwi_mount *base, const char *key, kwi_found_file *found, kw_error *error) {
    (void)error;
    kwi_item *item = kwi_catalog_find(&((zip_mount *)base)->files, key);
    if (!item) {
        return KWI_MISSING;
    }
    found->entry = item;
    found->info = item->info;
    return KWI_FOUND;
}

static bool list(kwi_mount *base, const char *folder, kwi_catalog *out, kw_error *error) {
    const kwi_catalog *files = &((zip_mount *)base)->files;
    for (size_t i = 0; i < files->count; i++) {
        const kwi_item *file = &files->items[i];
        const bool is_outdated = i > 0 && kwi_catalog_has_twin(files, file - 1);
        if (!is_outdated && kwi_name_is_below(file->key, folder)) {
            kwi_item *item = kwi_catalog_add(out, file->key, file->name, "", error);
            if (!item) {
                return false;
            }
            item->info = file->info;
        }
    }
    return true;
}

static void destroy(kwi_mount *base) {
    zip_mount *mount = (zip_mount *)base;
    zip_discard(mount->zip.archive);
    kwi_byte_source_close(&mount->zip.source);
    kwi_catalog_free(&mount->files);
    kwi_mutex_destroy(&mount->lock);
    kw_free(base->allocator, mount);
}

static bool read_directory(zip_mount *mount, const char *name_encoding, kw_error *error) {
    kwi_zip_encoding encoding = {0};
    if (name_encoding) {
        encoding.given = kwi_zip_find_code_page(name_encoding, error);
        if (!encoding.given) {
            return false;
        }
    }
    const bool ok = kwi_zip_open(&mount->zip, mount->base.allocator, error) &&
                    kwi_zip_list(&mount->zip, &encoding, &mount->files, error) &&
                    kwi_zip_check_total(&mount->zip, &mount->files, error);
    mount->base.assumed_encoding = encoding.assumed;
    return ok;
}

kwi_mount *kwi_zip_mount(const kwi_byte_source *source, const char *name_encoding,
                         const kw_allocator *allocator, kw_error *error) {
    static const kwi_mount_type type = {.find = find,
                                        .open = open_stream,
                                        .read = read_stream,
                                        .close = close_stream,
                                        .list = list,
                                        .destroy = destroy};
    zip_mount *mount = KW_NEW(allocator, zip_mount, 1);
    if (!mount) {
        kwi_out_of_memory(error);
        return NULL;
    }
    mount->base.type = &type;
    mount->base.allocator = allocator;
    mount->zip.source = *source;
    mount->files.allocator = allocator;
    kwi_mutex_init(&mount->lock);
    if (read_directory(mount, name_encoding, error)) {
        return &mount->base;
    }
    mount->zip.source = (kwi_byte_source){0}; // it is still the caller's
    destroy(&mount->base);
    return NULL;
}
