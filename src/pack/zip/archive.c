#include "pack/zip/archive.h"

#include "pack/zip/find.h"

#include <string.h>

// ZIP_ER_TRUNCATED_ZIP. The libzip that a game runs with may be newer than these headers.
enum { TRUNCATED_ZIP = 35 };

// libzip reads the directory again for each end record that it finds, and a file may hold
// thousands.
enum { MOST_READINGS = 16, FREE_READ_BYTES = 1 << 20 };

static zip_int64_t refuse(kwi_zip *zip, int code) {
    zip_error_set(&zip->status, code, 0);
    return -1;
}

static zip_int64_t serve_read(kwi_zip *zip, void *bytes, zip_uint64_t size) {
    const uint64_t rest = zip->source.size - zip->position;
    const size_t count = (size_t)(size < rest ? size : rest);
    if (count > zip->reads_left) {
        kw_error_set(&zip->read_failure, KW_ERROR_LIMIT,
                     "the ZIP has more than the limit of %d directories", MOST_READINGS);
        return refuse(zip, ZIP_ER_READ);
    }
    zip->reads_left -= count;
    if (!kwi_byte_source_read(&zip->source, zip->position, bytes, count, &zip->read_failure)) {
        return refuse(zip, ZIP_ER_READ);
    }
    kwi_zip_repair_apply(&zip->repair, zip->position, bytes, count);
    zip->position += count;
    return (zip_int64_t)count;
}

static zip_int64_t serve_seek(kwi_zip *zip, void *data, zip_uint64_t size) {
    const zip_int64_t position =
        zip_source_seek_compute_offset(zip->position, zip->source.size, data, size, &zip->status);
    if (position < 0) {
        return -1;
    }
    zip->position = (uint64_t)position;
    return 0;
}

static zip_int64_t serve_stat(const kwi_zip *zip, zip_stat_t *stat) {
    zip_stat_init(stat);
    stat->size = zip->source.size;
    stat->valid = ZIP_STAT_SIZE;
    return sizeof *stat;
}

static zip_int64_t serve(void *context, void *data, zip_uint64_t size, zip_source_cmd_t command) {
    kwi_zip *zip = context;
    switch (command) {
    case ZIP_SOURCE_OPEN:
        zip->position = 0;
        return 0;
    case ZIP_SOURCE_READ:
        return serve_read(zip, data, size);
    case ZIP_SOURCE_SEEK:
        return serve_seek(zip, data, size);
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)zip->position;
    case ZIP_SOURCE_STAT:
        return serve_stat(zip, data);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&zip->status, data, size);
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_CLOSE:
    case ZIP_SOURCE_FREE:
        return 0;
    default:
        return refuse(zip, ZIP_ER_OPNOTSUPP);
    }
}

bool kwi_zip_truncated(kw_error *error) {
    return kw_error_set(error, KW_ERROR_TRUNCATED,
                        "the ZIP is truncated: its directory is missing");
}

static bool not_a_zip(kw_error *error) {
    return kw_error_set(error, KW_ERROR_FORMAT, "neither a pack nor a ZIP");
}

bool kwi_zip_fail(kwi_zip *zip, zip_error_t *cause, kw_error *error) {
    if (zip->read_failure.code != KW_OK) {
        kw_error_set(error, zip->read_failure.code, "%s", zip->read_failure.message);
        zip->read_failure.code = KW_OK;
        return false;
    }
    switch (zip_error_code_zip(cause)) {
    case ZIP_ER_MEMORY:
        return kwi_out_of_memory(error);
    case ZIP_ER_NOZIP:
        return not_a_zip(error);
    case TRUNCATED_ZIP:
        return kwi_zip_truncated(error);
    case ZIP_ER_NOPASSWD:
    case ZIP_ER_ENCRNOTSUPP:
        return kw_error_set(error, KW_ERROR_UNSUPPORTED, "ZIP passwords are not supported");
    case ZIP_ER_COMPNOTSUPP:
    case ZIP_ER_MULTIDISK:
        return kw_error_set(error, KW_ERROR_UNSUPPORTED, "%s", zip_error_strerror(cause));
    default:
        return kw_error_set(error, KW_ERROR_DAMAGED, "the ZIP is damaged: %s",
                            zip_error_strerror(cause));
    }
}

// A ZIP that was appended to a program, as a self-extracting one is, may count its offsets from its
// own start. One that follows the start of another ZIP is a file in that one, which is truncated.
static bool skip_prefix(kwi_byte_source *source, kw_error *error) {
    uint8_t first[2] = {0};
    if (source->size >= sizeof first &&
        !kwi_byte_source_read(source, 0, first, sizeof first, error)) {
        return false;
    }
    if (memcmp(first, "PK", sizeof first) == 0) {
        return true;
    }
    kwi_zip_place place;
    const kwi_lookup zip = kwi_zip_find(source, &place, error);
    if (zip == KWI_FOUND) {
        source->start += place.origin;
        source->size -= place.origin;
    }
    return zip != KWI_FAILED;
}

static bool open_archive(kwi_zip *zip, kw_error *error) {
    zip_error_t cause;
    zip_error_init(&cause);
    zip_error_init(&zip->status);
    zip->reads_left = FREE_READ_BYTES + MOST_READINGS * zip->source.size;
    zip_source_t *source = zip_source_function_create(serve, zip, &cause);
    zip->archive = source ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    if (!zip->archive) {
        zip_source_free(source);
    }
    // libzip passes over some failed reads, and might then settle for another directory.
    const bool ok = zip->archive && zip->read_failure.code == KW_OK;
    if (!ok) {
        kwi_zip_fail(zip, &cause, error);
    }
    zip_error_fini(&cause);
    zip->reads_left = UINT64_MAX;
    return ok;
}

static bool open_or_repair(kwi_zip *zip, const kw_allocator *allocator, kw_error *error) {
    kw_error cause;
    if (open_archive(zip, &cause)) {
        return true;
    }
    bool ok = false;
    if (cause.code == KW_ERROR_DAMAGED && !zip->archive) {
        zip->repair.directory.allocator = allocator;
        ok = kwi_zip_repair_make(&zip->repair, &zip->source, &cause) && open_archive(zip, &cause);
        kw_buffer_free(&zip->repair.directory);
    }
    return ok || kw_error_set(error, cause.code, "%s", cause.message);
}

bool kwi_zip_open(kwi_zip *zip, const kw_allocator *allocator, kw_error *error) {
    if (zip->source.size == 0) { // libzip would take it for an empty ZIP
        return kw_error_set(error, KW_ERROR_FORMAT, "empty, so neither a pack nor a ZIP");
    }
    return skip_prefix(&zip->source, error) && open_or_repair(zip, allocator, error);
}
