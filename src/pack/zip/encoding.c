// A ZIP seldom says how its names are encoded. UTF-8 is hard to mistake. The rest is Shift-JIS
// or IBM's code page 437, which is decided once for the archive, as one tool wrote all of it.
#include "pack/zip/encoding.h"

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

static bool from_shift_jis(const char *raw, kw_buffer *scratch) {
    kw_buffer_truncate(scratch, 0);
    return kw_utf8_from_shift_jis(scratch, raw, strlen(raw));
}

// libzip's strict reading changes a name unless it is ASCII, or the archive vouches for it.
static bool is_in_doubt(zip_t *archive, uint64_t index, const char *raw) {
    const char *strict = zip_get_name(archive, index, ZIP_FL_ENC_STRICT);
    return strict && strcmp(strict, raw) != 0;
}

// Tools there write the local code page unless they say otherwise. Those elsewhere write UTF-8.
static bool is_from_windows(zip_t *archive, uint64_t index) {
    enum { INFO_ZIP_NTFS = 11 };
    zip_uint8_t system = ZIP_OPSYS_UNIX;
    zip_file_get_external_attributes(archive, index, 0, &system, NULL);
    return system == ZIP_OPSYS_DOS || system == ZIP_OPSYS_WINDOWS_NTFS || system == INFO_ZIP_NTFS ||
           system == ZIP_OPSYS_VFAT;
}

static bool is_ascii_or_kana(const uint8_t *name) {
    for (; *name; name++) {
        if (*name >= FIRST_NON_ASCII && (*name < FIRST_KANA || *name > LAST_KANA)) {
            return false;
        }
    }
    return true;
}

static bool is_ascii_letter(uint32_t character) {
    return character < FIRST_NON_ASCII && case_in_437((uint8_t)character) != NO_LETTER;
}

static bool is_accented_letter(uint32_t character) {
    enum { FIRST_ACCENTED = 0xC0, DIVISION_SIGN = 0xF7, LAST_ACCENTED = 0x17F };
    return character >= FIRST_ACCENTED && character <= LAST_ACCENTED && character != DIVISION_SIGN;
}

// Old Java tools claim to be on Windows, and yet write "café" in UTF-8.
static bool has_accented_word(const char *utf8) {
    const char *end = utf8 + strlen(utf8);
    for (uint32_t before = 0; utf8 < end;) {
        const uint32_t character = kw_utf8_next(&utf8, end);
        if ((is_ascii_letter(before) && is_accented_letter(character)) ||
            (is_accented_letter(before) && is_ascii_letter(character))) {
            return true;
        }
        before = character;
    }
    return false;
}

// Half-width kana can pass for UTF-8: "ﾃｷ" is "÷". One name that is more likely UTF-8 settles it.
static bool has_only_kana(zip_t *archive, uint64_t count) {
    bool has_kana = false;
    for (uint64_t i = 0; i < count; i++) {
        const char *raw = zip_get_name(archive, i, ZIP_FL_ENC_RAW);
        if (raw && is_in_doubt(archive, i, raw)) {
            if (!is_from_windows(archive, i) || !is_ascii_or_kana((const uint8_t *)raw) ||
                has_accented_word(raw)) {
                return false;
            }
            has_kana = true;
        }
    }
    return has_kana;
}

static bool uses_shift_jis(zip_t *archive, uint64_t count, kw_buffer *scratch) {
    bool seen[SURELY_WESTERN + 1] = {false};
    for (uint64_t i = 0; i < count; i++) {
        const char *raw = zip_get_name(archive, i, ZIP_FL_ENC_RAW);
        if (raw && !is_utf8(raw)) {
            if (!from_shift_jis(raw, scratch)) {
                return false;
            }
            seen[judge_name((const uint8_t *)raw)] = true;
        }
    }
    if (seen[NOT_WESTERN] || seen[SURELY_WESTERN]) {
        return seen[NOT_WESTERN];
    }
    return seen[MAYBE_WESTERN] || has_only_kana(archive, count);
}

static bool is_ascii(const char *name) {
    while (*name && (uint8_t)*name < FIRST_NON_ASCII) {
        name++;
    }
    return *name == '\0';
}

// What was assumed of names that are not Shift-JIS, or NULL.
static const char *name_other_guess(zip_t *archive, uint64_t count) {
    const char *assumed = NULL;
    for (uint64_t i = 0; i < count; i++) {
        const char *raw = zip_get_name(archive, i, ZIP_FL_ENC_RAW);
        if (raw && !is_utf8(raw)) {
            return "code page 437";
        }
        if (raw && !is_ascii(raw) && is_in_doubt(archive, i, raw)) {
            assumed = "UTF-8";
        }
    }
    return assumed;
}

void kwi_zip_guess_encoding(zip_t *archive, kwi_zip_encoding *encoding, kw_buffer *scratch) {
    if (!encoding->given) {
        const uint64_t count = (uint64_t)zip_get_num_entries(archive, 0);
        encoding->is_shift_jis = uses_shift_jis(archive, count, scratch);
        encoding->assumed = encoding->is_shift_jis ? "Shift-JIS" : name_other_guess(archive, count);
    }
}

// A name that is not in the given encoding is still shown, as UTF-8 or else in code page 437.
static const char *decode_as_given(zip_t *archive, uint64_t index, const kwi_code_page *page,
                                   kw_buffer *scratch) {
    const char *raw = zip_get_name(archive, index, ZIP_FL_ENC_RAW);
    if (!raw || is_ascii(raw) || !is_in_doubt(archive, index, raw)) {
        return raw;
    }
    if (page->number == KWI_CODE_PAGE_IBM) {
        return zip_get_name(archive, index, ZIP_FL_ENC_STRICT);
    }
    kw_buffer_truncate(scratch, 0);
    const bool is_decoded = page->number == KWI_CODE_PAGE_SHIFT_JIS
                                ? from_shift_jis(raw, scratch)
                                : kwi_code_page_decode(page, raw, scratch);
    if (is_decoded) {
        return (const char *)scratch->data;
    }
    return is_utf8(raw) ? raw : zip_get_name(archive, index, ZIP_FL_ENC_STRICT);
}

// For a name that is valid UTF-8, among others in Shift-JIS. A few kanji pass for UTF-8 too.
static bool only_passes_for_utf8(zip_t *archive, uint64_t index, const char *raw) {
    return is_in_doubt(archive, index, raw) &&
           (is_from_windows(archive, index) || is_ascii_or_kana((const uint8_t *)raw));
}

// Decoding comes before any look at separators: the second byte of "ソ" is a backslash.
const char *kwi_zip_decode_name(zip_t *archive, uint64_t index, const kwi_zip_encoding *encoding,
                                kw_buffer *scratch) {
    if (encoding->given) {
        return decode_as_given(archive, index, encoding->given, scratch);
    }
    const bool shift_jis = encoding->is_shift_jis;
    const char *raw = zip_get_name(archive, index, ZIP_FL_ENC_RAW);
    if (!raw || (is_utf8(raw) && !(shift_jis && only_passes_for_utf8(archive, index, raw)))) {
        return raw;
    }
    if (!shift_jis) {
        return zip_get_name(archive, index, ZIP_FL_ENC_GUESS);
    }
    if (from_shift_jis(raw, scratch)) {
        return (const char *)scratch->data;
    }
    return scratch->failed ? NULL : raw; // it can only be UTF-8 after all
}
