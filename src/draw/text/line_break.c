#include "draw/text/line_break.h"

static const uint_least32_t never_first[] = U")]},.:;!?%"
                                            U"、。，．・：；？！‼⁇⁈⁉％℃…‥〜～‐゠–゛゜"
                                            U"）〕］｝〉》」』】〙〗〟’”｠»"
                                            U"ヽヾゝゞ々〻ー"
                                            U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
                                            U"｡｣､･ｧｨｩｪｫｬｭｮｯｰﾞﾟ";

static const uint_least32_t never_last[] = U"([{$（〔［｛〈《「『【〘〖〝‘“｟«｢￥＄＃";

static bool is_among(uint32_t character, const uint_least32_t *set) {
    while (*set && *set != character) {
        set++;
    }
    return *set != 0;
}

static bool is_within(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

// Kana, ideographs and full-width forms, which are written without spaces.
static bool is_unspaced(uint32_t character) {
    return is_within(character, 0x2E80, 0x9FFF) || is_within(character, 0xF900, 0xFAFF) ||
           is_within(character, 0xFF00, 0xFFEF) || is_within(character, 0x20000, 0x3FFFF);
}

// Accents, and the voiced marks of kana.
static bool is_combining(uint32_t character) {
    return is_within(character, 0x0300, 0x036F) || is_within(character, 0x3099, 0x309A);
}

bool kwi_is_space(uint32_t character) {
    return character == ' ' || character == '\t' || character == 0x3000;
}

kwi_break kwi_break_between(uint32_t before, uint32_t after) {
    if (kwi_is_space(after) || is_combining(after) || is_among(after, never_first) ||
        is_among(before, never_last)) {
        return KWI_BREAK_NEVER;
    }
    const bool is_hyphen = before == '-' && !is_within(after, '0', '9');
    const bool is_free =
        kwi_is_space(before) || is_hyphen || is_unspaced(before) || is_unspaced(after);
    return is_free ? KWI_BREAK_FREE : KWI_BREAK_FORCED;
}
