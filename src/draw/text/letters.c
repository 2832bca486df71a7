#include "draw/text/letters.h"

#include "draw/text/shaping.h"
#include "draw/text/unicode.h"

#include <kowaza/utf8.h>

#include <string.h>

enum { TAB_SPACES = 4 };

// A text whose letters are being made.
typedef struct typesetter {
    const kw_draw *draw;
    kwi_face *first_face;
    kw_font fallback; // the rest of the chain
    kw_buffer *letters;
    const kwi_face *last_face; // of the letter before, and
    uint32_t last_kerns_as;    // the character that it is kerned as
    uint32_t character;        // the first of the current cluster
    kwi_break_hint hint;       // for the next letter
    bool in_cluster;           // the current cluster already has a letter
} typesetter;

// A walk down the chain of fonts, which ends with the built-in one.
typedef struct font_walk {
    kwi_face *face; // NULL past the end
    kw_font rest;
} font_walk;

static font_walk first_font(const typesetter *t) {
    return (font_walk){t->first_face, t->fallback};
}

static void next_font(const typesetter *t, font_walk *walk) {
    walk->face = walk->face->font ? kwi_font_next_face(t->draw, &walk->rest) : NULL;
}

static typesetter start(const kw_draw *draw, kw_font font, kw_buffer *letters) {
    typesetter t = {.draw = draw, .fallback = font, .letters = letters};
    t.first_face = kwi_font_next_face(draw, &t.fallback);
    return t;
}

static kwi_letter letter_of(const typesetter *t, kwi_face *face, kwi_glyph glyph,
                            uint32_t kerns_as) {
    const int32_t size = t->first_face->size;
    const int32_t zoom = face->font || size <= face->size ? 1 : size / face->size;
    glyph.advance *= zoom;
    return (kwi_letter){.face = face, .glyph = glyph, .kerns_as = kerns_as, .zoom = zoom};
}

static int32_t kerning_before(const typesetter *t, const kwi_letter *letter) {
    const bool may_kern = letter->kerns_as && t->last_kerns_as && letter->face == t->last_face &&
                          letter->face->has_kerning && !t->in_cluster;
    return may_kern ? kwi_face_kerning(letter->face, t->last_kerns_as, letter->kerns_as) : 0;
}

static inline void add(typesetter *t, kwi_letter letter) {
    kwi_letter *added = kw_buffer_extend(t->letters, sizeof *added);
    if (added) {
        *added = (kwi_letter){.face = letter.face,
                              .glyph = letter.glyph,
                              .character = t->character,
                              .kerns_as = letter.kerns_as,
                              .zoom = letter.zoom,
                              .hint = t->hint,
                              .continues = t->in_cluster};
        added->kerning = kerning_before(t, added);
    }
    t->last_face = letter.face;
    t->last_kerns_as = letter.kerns_as;
    t->hint = KWI_HINT_NONE;
    t->in_cluster = true;
}

// The letter from the first font that has a glyph for the character. Its face is NULL if none has.
static kwi_letter find_letter(const typesetter *t, uint32_t character) {
    for (font_walk walk = first_font(t); walk.face; next_font(t, &walk)) {
        const kwi_glyph glyph = kwi_face_glyph(walk.face, character);
        if (glyph.index) {
            return letter_of(t, walk.face, glyph, character);
        }
    }
    return (kwi_letter){0};
}

// Adds the glyphs of a cluster, if the face can show all of it. It is kerned as its base letter.
static bool add_shaped(typesetter *t, kwi_face *face, const uint32_t *characters, size_t count) {
    const kwi_glyphs glyphs = kwi_face_shape(face, characters, count);
    if (glyphs.count == 0) {
        return false;
    }
    uint32_t base = characters[0];
    kwi_cluster parts;
    if (!kwi_face_glyph(face, base).index && kwi_decompose(base, &parts)) {
        base = parts.characters[0];
    }
    const bool shows_base = kwi_face_glyph(face, base).index == glyphs.items[0].index;
    for (size_t i = 0; i < glyphs.count; i++) {
        add(t, letter_of(t, face, glyphs.items[i], shows_base ? base : 0));
    }
    return true;
}

// The width of a special space that no font has, or 0 for a character that is not one.
static float space_width(const typesetter *t, uint32_t character) {
    const float em = (float)t->first_face->size;
    switch (character) {
    case 0x2001: // em quad
    case 0x2003: // em space
    case 0x3000: // ideographic space
        return em;
    case 0x2000: // en quad
    case 0x2002: // en space
        return em / 2;
    case 0x2004: // three-per-em space
        return em / 3;
    case 0x2005: // four-per-em space
        return em / 4;
    case 0x2006: // six-per-em space
        return em / 6;
    case 0x2009: // thin space
        return em / 5;
    case 0x200A: // hair space
        return em / 16;
    case 0x205F: // medium mathematical space
        return em * 4 / 18;
    case 0x2007: // figure space
        return (float)find_letter(t, '0').glyph.advance;
    case 0x2008: // punctuation space
        return (float)find_letter(t, '.').glyph.advance;
    case 0x202F: // narrow no-break space
        return (float)find_letter(t, ' ').glyph.advance / 2;
    case 0x1680: // Ogham space mark
        return (float)find_letter(t, ' ').glyph.advance;
    default:
        return 0;
    }
}

// Adds a character from the first font that has it, either whole or as a base and its marks.
static bool add_from_chain(typesetter *t, uint32_t character) {
    kwi_cluster parts;
    for (font_walk walk = first_font(t); walk.face; next_font(t, &walk)) {
        const kwi_glyph glyph = kwi_face_glyph(walk.face, character);
        if (glyph.index) {
            add(t, letter_of(t, walk.face, glyph, character));
            return true;
        }
        if (kwi_decompose(character, &parts) && !kwi_is_breaking_space(character) &&
            add_shaped(t, walk.face, &character, 1)) {
            return true;
        }
    }
    return false;
}

// Adds a character whose base and marks are in different fonts.
static bool add_in_parts(typesetter *t, uint32_t character) {
    kwi_cluster parts;
    bool is_found = kwi_decompose(character, &parts);
    for (size_t i = 0; is_found && i < parts.count; i++) {
        is_found = find_letter(t, parts.characters[i]).face != NULL;
    }
    for (size_t i = 0; is_found && i < parts.count; i++) {
        add(t, find_letter(t, parts.characters[i]));
    }
    return is_found;
}

// Some characters differ from a plain one only in how lines break. Where the first font lacks such
// a character, its own plain one matches the rest of the text better than a fallback's would.
static uint32_t stand_in_for(const typesetter *t, uint32_t character) {
    switch (character) {
    case KWI_NO_BREAK_SPACE:
        return kwi_face_glyph(t->first_face, character).index ? character : ' ';
    case KWI_NO_BREAK_HYPHEN:
        return kwi_face_glyph(t->first_face, character).index ? character : '-';
    case KWI_HYPHEN:
        return find_letter(t, character).face ? character : '-';
    default:
        return character;
    }
}

static void add_character(typesetter *t, uint32_t character) {
    if (character == '\t') {
        kwi_letter tab = find_letter(t, ' ');
        tab.glyph.advance *= TAB_SPACES;
        add(t, tab);
        return;
    }
    if (add_from_chain(t, stand_in_for(t, character))) {
        return;
    }
    const float width = space_width(t, character);
    if (width > 0) {
        const kwi_glyph gap = {.advance = kw_round(kw_max(width, 1))};
        add(t, letter_of(t, t->first_face, gap, 0));
    } else if (!add_in_parts(t, character)) {
        add(t, find_letter(t, KW_UTF8_REPLACEMENT));
    }
}

static bool add_from_one_font(typesetter *t, const kwi_cluster *cluster, bool only_color) {
    for (font_walk walk = first_font(t); walk.face; next_font(t, &walk)) {
        if ((walk.face->has_color || !only_color) &&
            add_shaped(t, walk.face, cluster->characters, cluster->count)) {
            return true;
        }
    }
    return false;
}

// Adds a cluster of several characters. Composing it first makes all its spellings look alike.
static void add_cluster(typesetter *t, kwi_cluster *cluster) {
    const bool ends_in_joiner = cluster->characters[cluster->count - 1] == KWI_ZERO_WIDTH_JOINER;
    bool has_selector = false;
    bool wants_color = false;
    kwi_cluster visible;
    visible.count = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        const uint32_t character = cluster->characters[i];
        has_selector |= kwi_is_selector(character);
        wants_color |= character == KWI_EMOJI_SELECTOR;
        if (i == 0 || !kwi_is_invisible(character)) {
            visible.characters[visible.count++] = character;
        }
    }
    if (visible.count > 1) {
        kwi_cluster_compose(&visible);
        kwi_cluster_compose(cluster);
    }
    t->character = visible.characters[0];
    const bool needs_shaping = visible.count > 1 || has_selector;
    const bool is_shaped = needs_shaping && ((wants_color && add_from_one_font(t, cluster, true)) ||
                                             add_from_one_font(t, cluster, false));
    for (size_t i = 0; !is_shaped && i < visible.count; i++) {
        add_character(t, visible.characters[i]);
    }
    t->hint = ends_in_joiner ? KWI_HINT_JOIN : KWI_HINT_NONE;
}

void kwi_letters_make(const kw_draw *draw, kw_font font, const char *text, kw_buffer *letters) {
    typesetter t = start(draw, font, letters);
    kwi_text_cursor cursor = {.rest = text, .end = text + strlen(text)};
    kwi_cursor_take(&cursor);
    while (cursor.next) {
        kwi_cluster cluster;
        kwi_cluster_read(&cursor, &cluster);
        t.character = cluster.characters[0];
        t.in_cluster = false;
        const bool is_ordinary = kwi_is_ordinary(t.character);
        if (cluster.count > 1) {
            add_cluster(&t, &cluster);
        } else if (!is_ordinary && kwi_is_line_end(t.character)) {
            add(&t, (kwi_letter){0});
        } else if (!is_ordinary && kwi_is_invisible(t.character)) {
            const kwi_break_hint hint = kwi_break_hint_of(t.character);
            t.hint = hint > t.hint ? hint : t.hint;
        } else {
            add_character(&t, t.character);
        }
    }
}

kwi_letter kwi_letter_hyphen(const kw_draw *draw, kw_font font, const kwi_letter *last) {
    typesetter t = start(draw, font, NULL);
    t.last_face = last->face;
    t.last_kerns_as = last->kerns_as;
    kwi_letter hyphen = find_letter(&t, '-');
    hyphen.kerning = kerning_before(&t, &hyphen);
    return hyphen;
}
