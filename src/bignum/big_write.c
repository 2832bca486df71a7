// Big numbers as text.
#include "bignum/big.h"
#include "bignum/digits.h"

enum { PIECE_SIZE = 1 << 18 };

// A place is a digit's power of ten in the integer. The text shows the places below `top`, down to
// `bottom`, with a point above `decimals` unless it ends there.
typedef struct text_layout {
    uint64_t top;
    uint64_t decimals;
    uint64_t bottom;
} text_layout;

static uint32_t digit_at(const kw_big *big, uint64_t place) {
    const uint64_t limb = place / KWI_LIMB_DIGITS;
    return limb < big->count ? big->limbs[limb] / kwi_powers_of_ten[place % KWI_LIMB_DIGITS] % 10
                             : 0;
}

static bool lay_out(const kw_big *big, uint64_t decimals, text_layout *layout, kw_error *error) {
    *layout = (text_layout){.top = 1};
    if (decimals > KW_BIG_MAX_DIGITS) {
        return kwi_big_too_long(error);
    }
    if (big->count == 0) {
        return true;
    }
    uint64_t zeros = 0;
    while (zeros < decimals && digit_at(big, zeros) == 0) {
        zeros += big->limbs[zeros / KWI_LIMB_DIGITS] == 0 ? KWI_LIMB_DIGITS : 1;
    }
    const uint64_t digits = kw_big_digits(big);
    *layout = (text_layout){.top = digits > decimals ? digits : decimals + 1,
                            .decimals = decimals,
                            .bottom = zeros < decimals ? zeros : decimals};
    return true;
}

// Spells the places below `top`, down to `bottom`, and returns the end of the text.
static char *spell(char *text, const kw_big *big, uint64_t top, uint64_t bottom) {
    const uint64_t stored = (uint64_t)big->count * KWI_LIMB_DIGITS;
    for (; top > bottom && (top > stored || top % KWI_LIMB_DIGITS != 0); top--) {
        *text++ = (char)('0' + digit_at(big, top - 1));
    }
    const size_t whole = (size_t)((top - bottom) / KWI_LIMB_DIGITS);
    if (whole > 0) {
        kwi_digits_unpack(text, big->limbs + top / KWI_LIMB_DIGITS - whole, whole);
        text += whole * KWI_LIMB_DIGITS;
    }
    for (top -= whole * KWI_LIMB_DIGITS; top > bottom; top--) {
        *text++ = (char)('0' + digit_at(big, top - 1));
    }
    return text;
}

// The same, with the sign and the point if they belong among those places.
static char *spell_part(char *text, const kw_big *big, text_layout layout, uint64_t top,
                        uint64_t bottom) {
    if (big->negative && top == layout.top) {
        *text++ = '-';
    }
    if (top >= layout.decimals && layout.decimals > bottom) {
        text = spell(text, big, top, layout.decimals);
        *text++ = '.';
        top = layout.decimals;
    }
    return spell(text, big, top, bottom);
}

bool kw_big_format(const kw_big *big, uint64_t decimals, kw_buffer *out, kw_error *error) {
    text_layout layout;
    if (!lay_out(big, decimals, &layout, error)) {
        return false;
    }
    const uint64_t size =
        layout.top - layout.bottom + big->negative + (layout.decimals > layout.bottom);
    char *text = kw_buffer_extend(out, (size_t)size);
    if (!text) {
        return kwi_big_out_of_memory(error);
    }
    spell_part(text, big, layout, layout.top, layout.bottom);
    return true;
}

bool kw_big_write(const kw_big *big, uint64_t decimals, kw_output *output, kw_error *error) {
    text_layout layout;
    if (!lay_out(big, decimals, &layout, error)) {
        return false;
    }
    char *piece = KW_ALLOC(big->desc.allocator, PIECE_SIZE + sizeof "-.");
    if (!piece) {
        return kwi_big_out_of_memory(error);
    }
    bool ok = true;
    for (uint64_t top = layout.top; ok && top > layout.bottom;) {
        const uint64_t bottom = top - layout.bottom > PIECE_SIZE ? top - PIECE_SIZE : layout.bottom;
        const char *end = spell_part(piece, big, layout, top, bottom);
        ok = kw_output_write(output, piece, (size_t)(end - piece), error);
        top = bottom;
    }
    kw_free(big->desc.allocator, piece);
    return ok;
}
