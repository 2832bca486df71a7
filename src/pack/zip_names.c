// A ZIP seldom says how its names are encoded. UTF-8 is unmistakable. Anything else is Shift-JIS
// or IBM's code page 437, which is decided once for the archive, as one tool wrote all of it.
#include "pack/name.h"
#include "pack/zip_archive.h"

#include <kowaza/utf8.h>

#include <string.h>

enum { FIRST_NON_ASCII = 0x80, LAST_437_LETTER = 0xA5, SHARP_S_437 = 0xE1 };

static bool is_lower(uint8_t byte) {
    return byte >= 'a' && byte <= 'z';
}

static bool is_437_letter(uint8_t byte) {
    return (byte >= FIRST_NON_ASCII && byte <= LAST_437_LETTER) || byte == SHARP_S_437;
}

// "Züge" in code page 437 is valid Shift-JIS too. What gives it away is that each run of its other
// bytes is one or two accented letters inside a lower-case word.
static bool looks_western(const uint8_t *name) {
    for (size_t i = 0; name[i]; i++) {
        if (name[i] < FIRST_NON_ASCII) {
            continue;
        }
        const size_t end = i + 1 + is_437_letter(name[i + 1]);
        const bool follows_letter = i > 0 && is_lower(name[i - 1]);
        if (!is_437_letter(name[i]) || !is_lower(name[end]) ||
            !(follows_letter || is_lower(name[end + 1]))) {
            return false;
        }
        i = end;
    }
    return true;
}

static bool is_utf8(const char *name) {
    return kw_utf8_is_valid(name, strlen(name));
}

static bool uses_shift_jis(zip_t *archive, uint64_t count, kw_buffer *scratch) {
    bool all_western = true;
    for (uint64_t i = 0; i < count; i++) {
        const char *raw = zip_get_name(archive, i, ZIP_FL_ENC_RAW);
        if (raw && !is_utf8(raw)) {
            kw_buffer_truncate(scratch, 0);
            if (!kw_utf8_from_shift_jis(scratch, raw, strlen(raw))) {
                return false;
            }
            all_western = all_western && looks_western((const uint8_t *)raw);
        }
    }
    return !all_western;
}

// Decoding comes before any look at separators: the second byte of "ソ" is a backslash.
static const char *decode_name(zip_t *archive, uint64_t index, bool shift_jis, kw_buffer *scratch) {
    const char *raw = zip_get_name(archive, index, ZIP_FL_ENC_RAW);
    if (!raw || is_utf8(raw)) {
        return raw;
    }
    if (!shift_jis) {
        return zip_get_name(archive, index, ZIP_FL_ENC_GUESS);
    }
    kw_buffer_truncate(scratch, 0);
    return kw_utf8_from_shift_jis(scratch, raw, strlen(raw)) ? (const char *)scratch->data : NULL;
}

static bool ends_with(const char *text, const char *end) {
    const size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

// What Finder and Explorer leave behind.
static bool is_housekeeping(const char *key) {
    static const char *const files[] = {".ds_store", "thumbs.db", "desktop.ini"};
    const char *own_name = kw_path_name(key);
    for (size_t i = 0; i < KW_COUNT(files); i++) {
        if (strcmp(own_name, files[i]) == 0) {
            return true;
        }
    }
    return kwi_name_is_below(key, "__macosx") || strstr(key, "/__macosx/") ||
           strncmp(own_name, "._", 2) == 0;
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
    const bool shift_jis = uses_shift_jis(zip->archive, count, &scratch);
    bool ok = true;
    for (uint64_t i = 0; ok && i < count; i++) {
        const char *decoded = decode_name(zip->archive, i, shift_jis, &scratch);
        ok = decoded && !scratch.failed ? add_entry(zip, i, decoded, out, error)
                                        : kwi_out_of_memory(error);
    }
    kw_buffer_free(&scratch);
    kwi_catalog_sort(out);
    return ok && check_twins(out, error);
}
