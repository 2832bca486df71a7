// The files of a ZIP as a person would see them: no folders, no housekeeping, one of each name.
#include "pack/mount/name.h"
#include "pack/zip/archive.h"
#include "pack/zip/encoding.h"

#include <string.h>

static bool ends_with(const char *text, const char *end) {
    const size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

static bool has_part(const char *key, const char *part) {
    const size_t length = strlen(part);
    for (const char *at = strstr(key, part); at; at = strstr(at + 1, part)) {
        if ((at == key || at[-1] == '/') && (at[length] == '/' || at[length] == '\0')) {
            return true;
        }
    }
    return false;
}

// What Finder and Explorer leave behind.
static bool is_housekeeping(const char *key) {
    static const char *const parts[] = {"__macosx",    ".ds_store",    ".spotlight-v100",
                                        ".fseventsd",  ".trashes",     "thumbs.db",
                                        "ehthumbs.db", "$recycle.bin", "desktop.ini"};
    for (size_t i = 0; i < KW_COUNT(parts); i++) {
        if (has_part(key, parts[i])) {
            return true;
        }
    }
    return strncmp(kw_path_name(key), "._", 2) == 0;
}

static kw_vfs_info describe(const zip_stat_t *stat) {
    kw_vfs_info info = {.size = stat->size,
                        .stored_size = stat->comp_size,
                        .checksum = stat->crc,
                        .source = KW_VFS_ZIP,
                        .method = KW_VFS_OTHER};
    if (stat->comp_method == ZIP_CM_STORE) {
        info.method = KW_VFS_STORED;
    } else if (stat->comp_method == ZIP_CM_DEFLATE) {
        info.method = KW_VFS_DEFLATE;
    }
    return info;
}

// Some Windows tools mark a folder only by its attributes.
static bool is_folder(zip_t *archive, const zip_stat_t *stat, const char *decoded) {
    enum { DOS_FOLDER = 0x10 };
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive, stat->index, 0, &system, &attributes);
    return ends_with(decoded, "/") || ends_with(decoded, "\\") ||
           (stat->size == 0 && (attributes & DOS_FOLDER) != 0);
}

static bool add_entry(kwi_zip *zip, uint64_t index, const char *decoded, kwi_catalog *out,
                      kw_error *error) {
    zip_stat_t stat;
    if (zip_stat_index(zip->archive, index, ZIP_FL_ENC_RAW, &stat) != 0) {
        return kwi_zip_fail(zip, zip_get_error(zip->archive), error);
    }
    // "Icon\r" is the picture that Finder shows for a folder.
    if (is_folder(zip->archive, &stat, decoded) || ends_with(decoded, "Icon\r")) {
        return true;
    }
    char name[KW_NAME_SIZE];
    char key[KW_NAME_SIZE];
    const char *relative = decoded + strspn(decoded, "/\\");
    if (!kwi_name_clean(relative, name, error) || !kw_name_canonical(relative, key, error)) {
        return false;
    }
    if (is_housekeeping(key)) {
        return true;
    }
    kwi_item *item = kwi_catalog_add(out, key, name, "", error);
    if (item) {
        item->number = index;
        item->info = describe(&stat);
    }
    return item != NULL;
}

// One name twice is an update, which the later entry wins. Two names with one key are a clash.
static bool check_twins(const kwi_catalog *files, kw_error *error) {
    for (size_t i = 0; i < files->count; i++) {
        const kwi_item *item = &files->items[i];
        if (kwi_catalog_has_twin(files, item) && strcmp(item[0].name, item[1].name) != 0) {
            return kwi_name_clash(item[0].name, item[1].name, error);
        }
    }
    return true;
}

bool kwi_zip_list(kwi_zip *zip, kwi_catalog *out, kw_error *error) {
    const uint64_t count = (uint64_t)zip_get_num_entries(zip->archive, 0);
    kw_buffer scratch = {.allocator = out->allocator};
    const bool shift_jis = kwi_zip_uses_shift_jis(zip->archive, count, &scratch);
    bool ok = true;
    for (uint64_t i = 0; ok && i < count; i++) {
        const char *decoded = kwi_zip_decode_name(zip->archive, i, shift_jis, &scratch);
        ok = decoded && !scratch.failed ? add_entry(zip, i, decoded, out, error)
                                        : kwi_out_of_memory(error);
    }
    kw_buffer_free(&scratch);
    kwi_catalog_sort(out);
    return ok && check_twins(out, error);
}
