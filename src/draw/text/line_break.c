#include "draw/text/line_break.h"

#include "draw/text/unicode.h"

static const uint_least32_t never_first[] = U")]},.:;!?%"
                                            U"、。，．・：；？！‼⁇⁈⁉％℃…‥〜～‐゠–゛゜"
                                            U"）〕］｝〉》」』】〙〗〟’”｠»"
                                            U"ヽヾゝゞ々〻ー"
                                            U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
                                            U"｡｣､･ｧｨｩｪｫｬｭｮｯｰﾞﾟ";

static const uint_least32_t never_last[] = U"([{$（〔［｛〈《「『【〘〖〝‘“｟«｢￥＄＃";

// The no-break, figure and narrow no-break spaces, and the no-break hyphen.
static const uint_least32_t glue[] = U"\u00A0\u2007\u202F\u2011";

// Latin letters and kanji make up most text, and none of the sets above has one.
static bool is_plain_letter(uint32_t character) {
    return kwi_is_within(character, 'a', 'z') || kwi_is_within(character, 'A', 'Z') ||
           kwi_is_within(character, 0x4E00, 0x9FFF);
}

static bool is_among(uint32_t character, const uint_least32_t *set) {
    if (is_plain_letter(character)) {
        return false;
    }
    while (*set && *set != character) {
        set++;
    }
    return *set != 0;
}

bool kwi_is_breaking_space(uint32_t character) {
    switch (character) {
    case ' ':
    case '\t':
    case 0x1680: // Ogham
    case 0x205F: // medium mathematical
    case 0x3000: // ideographic
        return true;
    case 0x2007: // the figure space, which keeps the digits of a number together
        return false;
    default:
        return kwi_is_within(character, 0x2000, 0x200A); // from the en quad to the hair space
    }
}

kwi_break_hint kwi_break_hint_of(uint32_t invisible) {
    switch (invisible) {
    case KWI_SOFT_HYPHEN:
        return KWI_HINT_HYPHENATE;
    case KWI_ZERO_WIDTH_SPACE:
        return KWI_HINT_BREAK;
    case KWI_ZERO_WIDTH_JOINER:
    case 0x180E: // Mongolian vowel separator
    case 0x2060: // word joiner
    case 0xFEFF: // the byte order mark, which inside a text is the older word joiner
        return KWI_HINT_JOIN;
    default:
        return KWI_HINT_NONE;
    }
}

kwi_break kwi_break_between(uint32_t before, kwi_break_hint hint, uint32_t after) {
    if (kwi_is_breaking_space(after) || hint == KWI_HINT_JOIN) {
        return KWI_BREAK_NEVER;
    }
    if (hint == KWI_HINT_BREAK) {
        return KWI_BREAK_FREE;
    }
    if (is_among(after, never_first) || is_among(before, never_last) || is_among(before, glue)) {
        return KWI_BREAK_NEVER;
    }
    const bool is_hyphen =
        before == KWI_HYPHEN || (before == '-' && !kwi_is_within(after, '0', '9'));
    if (kwi_is_breaking_space(before) || is_hyphen) {
        return KWI_BREAK_FREE;
    }
    if (is_among(after, glue)) {
        return KWI_BREAK_NEVER;
    }
    if (kwi_is_full_width(before) || kwi_is_full_width(after)) {
        return KWI_BREAK_FREE;
    }
    return hint == KWI_HINT_HYPHENATE ? KWI_BREAK_HYPHENATED : KWI_BREAK_FORCED;
}
