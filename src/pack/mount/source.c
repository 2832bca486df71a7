// Files are read, not mapped: a mapped file that someone truncates would crash the game.
#include "pack/mount/source.h"

#include <string.h>

bool kwi_byte_source_open(kwi_byte_source *source, const char *path, kw_error *error) {
    *source = (kwi_byte_source){0};
    if (!kwi_file_open(path, KWI_OPEN_READ, &source->file, error)) {
        return false;
    }
    source->is_file = true;
    if (!kwi_file_size(source->file, &source->size, error)) {
        kwi_byte_source_close(source);
        return kw_error_prefix(error, "%s", path);
    }
    return true;
}

void kwi_byte_source_close(kwi_byte_source *source) {
    if (source->is_file) {
        kwi_file_close(source->file, NULL);
        source->is_file = false;
    }
}

static bool ends_early(kw_error *error) {
    return kw_error_set(error, KW_ERROR_TRUNCATED, "truncated: the data ends too early");
}

static bool ask_reader(const kw_reader *reader, uint64_t offset, void *bytes, size_t size,
                       kw_error *error) {
    kw_error cause = {.code = KW_ERROR_IO, .message = "the reader failed"};
    return reader->read(reader->context, offset, bytes, size, &cause) ||
           kw_error_set(error, cause.code, "%s", cause.message);
}

bool kwi_byte_source_read(const kwi_byte_source *source, uint64_t offset, void *bytes, size_t size,
                          kw_error *error) {
    if (offset > source->size || size > source->size - offset) {
        return ends_early(error);
    }
    if (size == 0) {
        return true;
    }
    offset += source->start;
    if (source->data) {
        memcpy(bytes, source->data + offset, size);
        return true;
    }
    if (!source->is_file) {
        return ask_reader(&source->reader, offset, bytes, size, error);
    }
    size_t got = 0;
    return kwi_file_read_at(source->file, offset, bytes, size, &got, error) &&
           (got == size || ends_early(error));
}
