// The files of a ZIP as a person would see them: no folders, and no housekeeping.
#include "pack/mount/name.h"
#include "pack/zip/archive.h"

#include <kowaza/utf8.h>

#include <stdio.h>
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

// Only the name marks a folder, because tools set the attribute for folders on plain files too.
// A backslash at the end may also be half of a character in an encoding that was guessed wrongly,
// so an entry with contents stays a file then.
static bool is_folder(const zip_stat_t *stat, const char *decoded) {
    return ends_with(decoded, "/") || (stat->size == 0 && ends_with(decoded, "\\"));
}

static bool make_names(const char *relative, char name[KW_NAME_SIZE], char key[KW_NAME_SIZE],
                       kw_error *error) {
    return kwi_name_clean(relative, name, error) && kw_name_canonical(relative, key, error);
}

// A name that breaks the rules, and the one that its entry is listed under instead.
typedef struct stand_in {
    const char *fault; // NULL when the name leads outside the root, and so gets no stand-in
    char name[KW_NAME_SIZE];
} stand_in;

static stand_in find_stand_in(const char *name) {
    enum { KEPT_BYTES = 200 };
    char scratch[KW_NAME_SIZE];
    kw_error cause = {0};
    stand_in result = {0};
    make_names(name, scratch, scratch, &cause);
    if (cause.code == KW_ERROR_LIMIT) {
        result.fault = "its name is longer than 1023 bytes";
        snprintf(result.name, sizeof result.name, "%.*s...", KEPT_BYTES, name);
    } else if (kwi_name_has_control(name) || !kw_utf8_is_valid(name, strlen(name))) {
        result.fault = "its name holds a control character, or is not UTF-8";
        snprintf(result.name, sizeof result.name, "%.*s", KEPT_BYTES, name);
    } else if (kwi_name_key(name, scratch, NULL)) {
        result.fault = "its name is empty";
        snprintf(result.name, sizeof result.name, "?");
    }
    kw_utf8_make_printable(result.name);
    return result;
}

// A name that leads outside the root fails the whole archive, which was then made to do harm.
static bool add_file(const zip_stat_t *stat, const char *relative, kwi_catalog *out,
                     kw_error *error) {
    char name[KW_NAME_SIZE];
    char key[KW_NAME_SIZE];
    stand_in shown = {0};
    if (!make_names(relative, name, key, NULL)) {
        shown = find_stand_in(relative);
        if (!make_names(shown.fault ? shown.name : relative, name, key, error)) {
            return false;
        }
    }
    if (is_housekeeping(key)) {
        return true;
    }
    kwi_item *item = kwi_catalog_add(out, key, name, "", error);
    if (item) {
        item->number = stat->index;
        item->fault = shown.fault;
        item->order = shown.fault ? 0 : item->order + 1; // a stand-in never hides a real name
        item->info = describe(stat);
    }
    return item != NULL;
}

static bool add_entry(kwi_zip *zip, uint64_t index, const char *decoded, kwi_catalog *out,
                      kw_error *error) {
    zip_stat_t stat;
    if (zip_stat_index(zip->archive, index, ZIP_FL_ENC_RAW, &stat) != 0) {
        return kwi_zip_fail(zip, zip_get_error(zip->archive), error);
    }
    // "Icon\r" is the picture that Finder shows for a folder.
    return is_folder(&stat, decoded) || ends_with(decoded, "Icon\r") ||
           add_file(&stat, decoded + strspn(decoded, "/\\"), out, error);
}

bool kwi_zip_list(kwi_zip *zip, kwi_zip_encoding *encoding, kwi_catalog *out, kw_error *error) {
    const uint64_t count = (uint64_t)zip_get_num_entries(zip->archive, 0);
    kw_buffer scratch = {.allocator = out->allocator};
    kwi_zip_guess_encoding(zip->archive, encoding, &scratch);
    bool ok = true;
    for (uint64_t i = 0; ok && i < count; i++) {
        const char *decoded = kwi_zip_decode_name(zip->archive, i, encoding, &scratch);
        ok = decoded && !scratch.failed ? add_entry(zip, i, decoded, out, error)
                                        : kwi_out_of_memory(error);
    }
    kw_buffer_free(&scratch);
    kwi_catalog_sort(out);
    return ok;
}
