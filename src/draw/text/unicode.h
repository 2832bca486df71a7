// What layout needs to know about characters, whatever the font.
#ifndef KOWAZA_DRAW_UNICODE_H
#define KOWAZA_DRAW_UNICODE_H

#include <kowaza/utf8.h>

enum {
    KWI_NO_BREAK_SPACE = 0x00A0,
    KWI_SOFT_HYPHEN = 0x00AD,
    KWI_ZERO_WIDTH_SPACE = 0x200B,
    KWI_ZERO_WIDTH_JOINER = 0x200D,
    KWI_HYPHEN = 0x2010,
    KWI_NO_BREAK_HYPHEN = 0x2011,
    KWI_EMOJI_SELECTOR = 0xFE0F,
};

enum {
    KWI_MAX_CLUSTER = 32,      // characters; any more start a new cluster
    KWI_MAX_DECOMPOSITION = 4, // characters that Unicode takes one character apart into
};

// What a reader takes for one character, which Unicode calls a grapheme cluster: a letter with its
// accents, a Hangul syllable that is spelled in jamo, or an emoji with its modifiers.
typedef struct kwi_cluster {
    uint32_t characters[KWI_MAX_CLUSTER * KWI_MAX_DECOMPOSITION];
    size_t count;
} kwi_cluster;

// A place in UTF-8 text.
typedef struct kwi_text_cursor {
    uint32_t next;          // the character that is there, or 0 at the end
    const char *rest, *end; // the bytes after that character
} kwi_text_cursor;

// Returns the next character, and moves past it.
static inline uint32_t kwi_cursor_take(kwi_text_cursor *cursor) {
    const uint32_t taken = cursor->next;
    cursor->next = cursor->rest < cursor->end ? kw_utf8_next(&cursor->rest, cursor->end) : 0;
    return taken;
}

// Reads the cluster at a cursor that is not at the end, and moves past it. An invisible character
// or a line's end that comes first is a cluster by itself.
void kwi_cluster_read(kwi_text_cursor *cursor, kwi_cluster *cluster);

// Puts a cluster that was read into its composed form (NFC).
void kwi_cluster_compose(kwi_cluster *cluster);

// Writes the decomposed form (NFD) of a character. False when that is the character itself.
bool kwi_decompose(uint32_t character, kwi_cluster *parts);

// The line feed, and the other characters that always end a line.
bool kwi_is_line_end(uint32_t character);

// Control characters other than the tab and line ends, and Unicode's default-ignorable characters.
bool kwi_is_invisible(uint32_t character);

// Variation selectors, and the tags that name a region's flag: they pick a form of what they
// follow.
bool kwi_is_selector(uint32_t character);

static inline bool kwi_is_within(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

// Kana, ideographs and full-width forms, which are written on a grid and without spaces.
static inline bool kwi_is_full_width(uint32_t character) {
    return kwi_is_within(character, 0x2E80, 0x9FFF) || kwi_is_within(character, 0xF900, 0xFAFF) ||
           kwi_is_within(character, 0xFF00, 0xFFEF) || kwi_is_within(character, 0x20000, 0x3FFFF);
}

// Printable ASCII and common Japanese. Such a character is visible and never joins the one before
// it, so most text is laid out without a look at Unicode's tables.
static inline bool kwi_is_ordinary(uint32_t character) {
    return kwi_is_within(character, ' ', '~') || kwi_is_within(character, 0x3001, 0x3029) ||
           kwi_is_within(character, 0x3041, 0x3096) || kwi_is_within(character, 0x309B, 0x30FF) ||
           kwi_is_within(character, 0x4E00, 0x9FFF) || kwi_is_within(character, 0xFF01, 0xFF9D);
}

#endif
