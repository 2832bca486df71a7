#include "pack/zip/entry.h"

#include "pack/mount/name.h"

#include <string.h>

// Any file may grow to FREE_BYTES. A larger one is limited by its stored size: as a stream to the
// most that deflate can give, and in memory to less than that.
enum { FREE_BYTES = 128 << 20, MOST_GROWTH = 1032, MOST_GROWTH_IN_MEMORY = 256 };

bool kwi_zip_wrong_size(kw_error *error) {
    return kw_error_set(error, KW_ERROR_DAMAGED, "the ZIP is damaged: the file's size is wrong");
}

// One name twice is an update, which the later entry wins. Two names with one key are a clash.
static bool check_name(const kwi_catalog *files, const kwi_item *file, kw_error *error) {
    if (file->fault) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s", file->fault);
    }
    for (const kwi_item *at = file; kwi_catalog_has_twin(files, at); at++) {
        if (strcmp(file->name, at[1].name) != 0) {
            return kwi_name_clash(file->name, at[1].name, error);
        }
    }
    return true;
}

static bool check_not_link(zip_t *archive, uint64_t index, kw_error *error) {
    enum { UNIX_MODE_SHIFT = 16, UNIX_TYPE = 0170000, UNIX_LINK = 0120000 };
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive, index, 0, &system, &attributes);
    const bool is_link = (system == ZIP_OPSYS_UNIX || system == ZIP_OPSYS_OS_X) &&
                         ((attributes >> UNIX_MODE_SHIFT) & UNIX_TYPE) == UNIX_LINK;
    return !is_link || kw_error_set(error, KW_ERROR_UNSUPPORTED,
                                    "is a link, and links in a ZIP are not followed");
}

static const char *name_method(uint16_t method) {
    enum { ZSTANDARD = 93 }; // older versions of libzip have no name for it
    static const char *const names[] = {
        [ZIP_CM_SHRINK] = "Shrink",
        [ZIP_CM_REDUCE_1] = "Reduce",
        [ZIP_CM_REDUCE_2] = "Reduce",
        [ZIP_CM_REDUCE_3] = "Reduce",
        [ZIP_CM_REDUCE_4] = "Reduce",
        [ZIP_CM_IMPLODE] = "Implode",
        [ZIP_CM_DEFLATE64] = "Deflate64",
        [ZIP_CM_BZIP2] = "bzip2",
        [ZIP_CM_LZMA] = "LZMA",
        [ZSTANDARD] = "Zstandard (zstd)",
        [ZIP_CM_XZ] = "XZ",
        [ZIP_CM_JPEG] = "JPEG",
        [ZIP_CM_WAVPACK] = "WavPack",
        [ZIP_CM_PPMD] = "PPMd",
    };
    return method < KW_COUNT(names) && names[method] ? names[method] : "an unknown method";
}

static bool check_method(zip_t *archive, uint64_t index, kw_error *error) {
    zip_stat_t stat;
    if (zip_stat_index(archive, index, ZIP_FL_ENC_RAW, &stat) != 0 ||
        stat.comp_method == ZIP_CM_STORE || zip_compression_method_supported(stat.comp_method, 0)) {
        return true;
    }
    return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                        "is compressed with %s (method %d), which is not supported; use Deflate",
                        name_method(stat.comp_method), stat.comp_method);
}

static bool grows_too_far(uint64_t size, uint64_t stored_size) {
    return size > FREE_BYTES && size / MOST_GROWTH > stored_size;
}

// Refuses a size that the stored bytes cannot give, before anyone allocates for it.
static bool check_size(const kwi_zip *zip, const kw_vfs_info *info, kw_error *error) {
    const uint64_t growth = info->method == KW_VFS_DEFLATE ? MOST_GROWTH : 1;
    if (info->stored_size > zip->source.size ||
        (info->method != KW_VFS_OTHER && info->size / growth > info->stored_size)) {
        return kwi_zip_wrong_size(error);
    }
    return !grows_too_far(info->size, info->stored_size) ||
           kw_error_set(error, KW_ERROR_LIMIT,
                        "it is over the limit of 128 MiB, or %d times its stored size",
                        MOST_GROWTH);
}

bool kwi_zip_check_file(const kwi_zip *zip, const kwi_catalog *files, const kwi_item *file,
                        kw_error *error) {
    return check_name(files, file, error) && check_not_link(zip->archive, file->number, error) &&
           check_method(zip->archive, file->number, error) && check_size(zip, &file->info, error);
}

// Entries may all point at the same stored bytes, so the limit on each is not enough.
bool kwi_zip_check_total(const kwi_zip *zip, const kwi_catalog *files, kw_error *error) {
    uint64_t total = 0;
    for (size_t i = 0; i < files->count; i++) {
        const kw_vfs_info *info = &files->items[i].info;
        total += check_size(zip, info, NULL) ? info->size : 0;
        if (grows_too_far(total, zip->source.size)) {
            return kw_error_set(error, KW_ERROR_LIMIT,
                                "its files are over the limit of 128 MiB, or %d times the ZIP's "
                                "own size",
                                MOST_GROWTH);
        }
    }
    return true;
}

uint64_t kwi_zip_read_limit(const kwi_item *file) {
    const uint64_t grown = file->info.stored_size * MOST_GROWTH_IN_MEMORY;
    return grown > FREE_BYTES ? grown : FREE_BYTES;
}
