#include "pack/zip/code_page.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ALIASES = 3, LONGEST_NAME = 32, DECIMAL = 10 };

typedef struct encoding {
    kwi_code_page page;
    const char *aliases[MOST_ALIASES]; // in lower case, without punctuation
} encoding;

// Each can also be named by its number.
static const encoding encodings[] = {
    {{"UTF-8", KWI_CODE_PAGE_UTF8}, {"utf8"}},
    {{"CP932", KWI_CODE_PAGE_SHIFT_JIS}, {"shiftjis", "sjis", "windows31j"}},
    {{"CP437", KWI_CODE_PAGE_IBM}, {NULL}},
    {{"GBK", 936}, {"gbk", "gb2312"}},
    {{"GB18030", 54936}, {"gb18030"}},
    {{"CP949", 949}, {"euckr", "uhc"}},
    {{"CP950", 950}, {"big5"}},
    {{"EUC-JP", 20932}, {"eucjp"}},
    {{"KOI8-R", 20866}, {"koi8r"}},
    {{"ISO-8859-1", 28591}, {"iso88591", "latin1"}},
    {{"MACINTOSH", 10000}, {"macintosh", "macroman"}},
    {{"CP737", 737}, {NULL}},
    {{"CP775", 775}, {NULL}},
    {{"CP850", 850}, {NULL}},
    {{"CP852", 852}, {NULL}},
    {{"CP855", 855}, {NULL}},
    {{"CP857", 857}, {NULL}},
    {{"CP860", 860}, {NULL}},
    {{"CP862", 862}, {NULL}},
    {{"CP863", 863}, {NULL}},
    {{"CP865", 865}, {NULL}},
    {{"CP866", 866}, {NULL}},
    {{"CP874", 874}, {NULL}},
    {{"CP1250", 1250}, {NULL}},
    {{"CP1251", 1251}, {NULL}},
    {{"CP1252", 1252}, {NULL}},
    {{"CP1253", 1253}, {NULL}},
    {{"CP1254", 1254}, {NULL}},
    {{"CP1255", 1255}, {NULL}},
    {{"CP1256", 1256}, {NULL}},
    {{"CP1257", 1257}, {NULL}},
    {{"CP1258", 1258}, {NULL}},
};

// Keeps the letters, in lower case, and the digits: "Shift_JIS" gives "shiftjis".
static void simplify(const char *name, char out[LONGEST_NAME]) {
    size_t length = 0;
    for (; *name && length + 1 < LONGEST_NAME; name++) {
        if (!strchr("-_ ", *name)) {
            out[length++] = *name >= 'A' && *name <= 'Z' ? (char)(*name - 'A' + 'a') : *name;
        }
    }
    out[length] = '\0';
}

// The number in "936", "cp936", "ms936", "ibm866" or "windows1251". 0 for any other name.
static unsigned long number_in(const char *name) {
    static const char *const prefixes[] = {"", "cp", "ms", "ibm", "windows"};
    for (size_t i = 0; i < KW_COUNT(prefixes); i++) {
        const size_t length = strlen(prefixes[i]);
        if (strncmp(name, prefixes[i], length) == 0 &&
            strspn(name + length, "0123456789") == strlen(name + length)) {
            return strtoul(name + length, NULL, DECIMAL);
        }
    }
    return 0;
}

static bool has_name(const encoding *candidate, const char *name) {
    for (size_t i = 0; i < MOST_ALIASES && candidate->aliases[i]; i++) {
        if (strcmp(candidate->aliases[i], name) == 0) {
            return true;
        }
    }
    return number_in(name) == candidate->page.number;
}

static bool is_usable(const kwi_code_page *page) {
    return page->number == KWI_CODE_PAGE_UTF8 || page->number == KWI_CODE_PAGE_SHIFT_JIS ||
           page->number == KWI_CODE_PAGE_IBM || kwi_code_page_is_installed(page);
}

const kwi_code_page *kwi_zip_find_code_page(const char *name, kw_error *error) {
    char simple[LONGEST_NAME];
    simplify(name, simple);
    for (size_t i = 0; i < KW_COUNT(encodings); i++) {
        if (!has_name(&encodings[i], simple)) {
            continue;
        }
        if (is_usable(&encodings[i].page)) {
            return &encodings[i].page;
        }
        kw_error_set(error, KW_ERROR_UNSUPPORTED,
                     "this system has no converter for the encoding %s", name);
        return NULL;
    }
    kw_error_set(error, KW_ERROR_INVALID,
                 "'%s' is not a known encoding; give one such as UTF-8, Shift-JIS, GBK, Big5, "
                 "EUC-KR, CP437, CP866 or CP1252",
                 name);
    return NULL;
}
