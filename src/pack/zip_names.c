// A ZIP seldom says how its names are encoded. UTF-8 is hard to mistake. The rest is Shift-JIS
// or IBM's code page 437, which is decided once for the archive, as one tool wrote all of it.
#include "pack/name.h"
#include "pack/zip_archive.h"

#include <kowaza/utf8.h>

#include <string.h>

enum { FIRST_NON_ASCII = 0x80, FIRST_KANA = 0xA1, LAST_KANA = 0xDF };

typedef enum letter_case { NO_LETTER, LOWER, UPPER } letter_case;

// How much a name reads as Western words in code page 437.
typedef enum western { NOT_WESTERN, MAYBE_WESTERN, SURELY_WESTERN } western;

// Æ, æ and ÿ are left out: they are rarer than the kanji that start with their bytes.
static letter_case case_in_437(uint8_t byte) {
    static const char lower[] =
        "\x81\x82\x83\x84\x85\x86\x87\x88\x89\x8A\x8B\x8C\x8D"  // üéâäàåçêëèïîì
        "\x93\x94\x95\x96\x97\xA0\xA1\xA2\xA3\xA4\xE1";         // ôöòûùáíóúñß
    static const char upper[] = "\x80\x8E\x8F\x90\x99\x9A\xA5"; // ÇÄÅÉÖÜÑ
    if ((byte >= 'a' && byte <= 'z') || memchr(lower, byte, sizeof lower - 1)) {
        return LOWER;
    }
    return (byte >= 'A' && byte <= 'Z') || memchr(upper, byte, sizeof upper - 1) ? UPPER
                                                                                 : NO_LETTER;
}

// Judges the one or two accented letters from `start` to `end`. They should go on in the case of
// their word, and it takes a word of some length to be sure.
static western judge_accents(const uint8_t *name, size_t start, size_t end) {
    const letter_case before = start > 0 ? case_in_437(name[start - 1]) : NO_LETTER;
    const letter_case first = case_in_437(name[start]);
    const letter_case last = case_in_437(name[end - 1]);
    const letter_case after = case_in_437(name[end]);
    if (first == NO_LETTER || last == NO_LETTER || name[end] >= FIRST_NON_ASCII) {
        return NOT_WESTERN;
    }
    const bool in_lower_word = after == LOWER && (end - start == 1 || last == LOWER) &&
                               (first == LOWER || before == NO_LETTER);
    const bool in_upper_word = before == UPPER && first == UPPER && last == UPPER && after == UPPER;
    if (in_lower_word || in_upper_word) {
        const bool goes_on = name[end + 1] < FIRST_NON_ASCII && case_in_437(name[end + 1]) == after;
        return goes_on || before == LOWER ? SURELY_WESTERN : MAYBE_WESTERN;
    }
    const bool ends_word = before == LOWER && first == LOWER && last == LOWER && after == NO_LETTER;
    return ends_word ? MAYBE_WESTERN : NOT_WESTERN;
}

// "Züge" in code page 437 is valid Shift-JIS too.
static western judge_name(const uint8_t *name) {
    western verdict = MAYBE_WESTERN;
    for (size_t i = 0; name[i] && verdict != NOT_WESTERN; i++) {
        if (name[i] >= FIRST_NON_ASCII) {
            const size_t end = i + 1 + (name[i + 1] >= FIRST_NON_ASCII);
            const western here = judge_accents(name, i, end);
            verdict = here == MAYBE_WESTERN ? verdict : here;
            i = end - 1;
        }
    }
    return verdict;
}

static bool is_utf8(const char *name) {
    return kw_utf8_is_valid(name, strlen(name));
}

static bool uses_shift_jis(zip_t *archive, uint64_t count, kw_buffer *scratch) {
    bool seen[SURELY_WESTERN + 1] = {false};
    for (uint64_t i = 0; i < count; i++) {
        const char *raw = zip_get_name(archive, i, ZIP_FL_ENC_RAW);
        if (raw && !is_utf8(raw)) {
            kw_buffer_truncate(scratch, 0);
            if (!kw_utf8_from_shift_jis(scratch, raw, strlen(raw))) {
                return false;
            }
            seen[judge_name((const uint8_t *)raw)] = true;
        }
    }
    return seen[NOT_WESTERN] || (seen[MAYBE_WESTERN] && !seen[SURELY_WESTERN]);
}

// Half-width kana can pass for UTF-8: "ﾃｽ" is "ý". libzip's strict reading changes a name unless
// the archive vouches for it.
static bool may_be_kana(zip_t *archive, uint64_t index, const char *raw) {
    for (const uint8_t *at = (const uint8_t *)raw; *at; at++) {
        if (*at >= FIRST_NON_ASCII && (*at < FIRST_KANA || *at > LAST_KANA)) {
            return false;
        }
    }
    const char *strict = zip_get_name(archive, index, ZIP_FL_ENC_STRICT);
    return strict && strcmp(strict, raw) != 0;
}

// Decoding comes before any look at separators: the second byte of "ソ" is a backslash.
static const char *decode_name(zip_t *archive, uint64_t index, bool shift_jis, kw_buffer *scratch) {
    const char *raw = zip_get_name(archive, index, ZIP_FL_ENC_RAW);
    if (!raw || (is_utf8(raw) && !(shift_jis && may_be_kana(archive, index, raw)))) {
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
