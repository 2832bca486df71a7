#include "draw/text/shaping.h"

#include "base/hash.h"
#include "draw/text/unicode.h"

#include <hb-ft.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_REMEMBERED = 1 << 16, // pairs, or glyphs of clusters; past this a face starts afresh
    MAX_CLUSTER_GLYPHS = 256,
    ROUNDING_SLACK = 2, // subpixels by which the two libraries may differ on the same kerning
};

// HarfBuzz takes glyphs and advances from the face, so that it works in the same whole pixels.
static hb_bool_t get_glyph(hb_font_t *font, void *face, hb_codepoint_t character,
                           hb_codepoint_t *index, void *unused) {
    (void)font;
    (void)unused;
    *index = kwi_face_glyph(face, character).index;
    return *index != 0;
}

static hb_position_t get_advance(hb_font_t *font, void *face, hb_codepoint_t index, void *unused) {
    (void)font;
    (void)unused;
    int32_t advance = 0;
    kwi_face_advance(face, index, &advance);
    return advance * KWI_SUBPIXELS;
}

// With extents, HarfBuzz would centre any mark that the font has no rule for, even the voiced mark
// of a kana. Without them, such a mark stays where the font's designer drew it.
static hb_bool_t get_no_extents(hb_font_t *font, void *face, hb_codepoint_t index,
                                hb_glyph_extents_t *extents, void *unused) {
    (void)font;
    (void)face;
    (void)index;
    (void)extents;
    (void)unused;
    return false;
}

// When memory runs out, HarfBuzz gives empty objects that are safe to use.
static hb_font_t *create_shaper(kwi_face *face) {
    hb_face_t *tables = hb_ft_face_create(face->font, NULL);
    hb_font_t *parent = hb_font_create(tables);
    hb_font_set_scale(parent, face->size * KWI_SUBPIXELS, face->size * KWI_SUBPIXELS);
    if (face->weight > 0) {
        const hb_variation_t weight = {HB_TAG('w', 'g', 'h', 't'), face->weight};
        hb_font_set_variations(parent, &weight, 1);
    }
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, get_glyph, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, get_advance, NULL, NULL);
    hb_font_funcs_set_glyph_extents_func(functions, get_no_extents, NULL, NULL);
    hb_font_t *shaper = hb_font_create_sub_font(parent);
    hb_font_set_funcs(shaper, functions, face, NULL);
    hb_font_funcs_destroy(functions);
    hb_font_destroy(parent);
    hb_face_destroy(tables);
    return shaper;
}

// The caller destroys the result.
static hb_buffer_t *shape(kwi_face *face, const uint32_t *characters, size_t count,
                          const hb_feature_t *features, size_t feature_count) {
    if (!face->shaper) {
        face->shaper = create_shaper(face);
    }
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf32(buffer, characters, (int)count, 0, (int)count);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES |
                                    HB_BUFFER_FLAG_DO_NOT_INSERT_DOTTED_CIRCLE);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    // The language is left undetermined, or the player's locale would change the layout.
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(face->shaper, buffer, features, (unsigned)feature_count);
    return buffer;
}

static int32_t nearest_pixel(double subpixels) {
    const double pixels = floor(subpixels / KWI_SUBPIXELS + 0.5);
    return (int32_t)fmax(-KWI_MAX_GLYPH_SIDE, fmin(pixels, KWI_MAX_GLYPH_SIDE));
}

// In subpixels. It is 0 where the font would draw the pair with other glyphs than these.
static int64_t shaped_kerning(kwi_face *face, const uint32_t pair[2], const kwi_glyph glyphs[2]) {
    static const hb_feature_t no_ligatures[] = {
        {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'a', 'l', 't'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
    };
    hb_buffer_t *buffer = shape(face, pair, 2, no_ligatures, KW_COUNT(no_ligatures));
    const hb_glyph_info_t *found = hb_buffer_get_glyph_infos(buffer, NULL);
    const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(buffer, NULL);
    int64_t kerning = 0;
    if (hb_buffer_get_length(buffer) == 2 && at && found[0].codepoint == glyphs[0].index &&
        found[1].codepoint == glyphs[1].index) {
        const int64_t distance = (int64_t)at[0].x_advance - at[0].x_offset + at[1].x_offset;
        kerning = distance - (int64_t)glyphs[0].advance * KWI_SUBPIXELS;
    }
    hb_buffer_destroy(buffer);
    return kerning;
}

// A pair in the `kern` table is fitted to the pixels by FreeType, which softens it at small sizes.
// The GPOS table gives all other pairs, and has the last word where the two tables disagree.
static int32_t find_kerning(kwi_face *face, uint32_t before, uint32_t after) {
    const uint32_t pair[2] = {before, after};
    const kwi_glyph glyphs[2] = {kwi_face_glyph(face, before), kwi_face_glyph(face, after)};
    const int64_t shaped = shaped_kerning(face, pair, glyphs);
    FT_Vector exact = {0};
    FT_Vector fitted = {0};
    if (!face->is_bitmap) {
        FT_Get_Kerning(face->font, glyphs[0].index, glyphs[1].index, FT_KERNING_UNFITTED, &exact);
        FT_Get_Kerning(face->font, glyphs[0].index, glyphs[1].index, FT_KERNING_DEFAULT, &fitted);
    }
    const bool agree = shaped == 0 || llabs(shaped - exact.x) <= ROUNDING_SLACK;
    return nearest_pixel((double)(agree ? fitted.x : shaped));
}

int32_t kwi_face_kerning(kwi_face *face, uint32_t before, uint32_t after) {
    // Kana and kanji stay on their grid.
    if (kwi_is_full_width(before) || kwi_is_full_width(after)) {
        return 0;
    }
    const uint64_t key = (uint64_t)before << 32 | after;
    const kwi_memo *known = kwi_memo_find(&face->pairs, key);
    if (known) {
        return known->first;
    }
    if (face->pairs.count == MAX_REMEMBERED) {
        kwi_memo_clear(&face->pairs, face->allocator);
    }
    const int32_t kerning = find_kerning(face, before, after);
    kwi_memo_add(&face->pairs, face->allocator, (kwi_memo){key, kerning, 0});
    return kerning;
}

// Appends the glyphs to `face->shaped` and returns their count, or 0 if any is missing.
static int32_t keep_glyphs(kwi_face *face, hb_buffer_t *buffer) {
    const unsigned count = hb_buffer_get_length(buffer);
    const hb_glyph_info_t *found = hb_buffer_get_glyph_infos(buffer, NULL);
    const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(buffer, NULL);
    if (!at || count > MAX_CLUSTER_GLYPHS ||
        hb_buffer_get_content_type(buffer) != HB_BUFFER_CONTENT_TYPE_GLYPHS) {
        return 0;
    }
    for (unsigned i = 0; i < count; i++) {
        if (found[i].codepoint == 0) {
            return 0;
        }
    }
    for (unsigned i = 0; i < count; i++) {
        const kwi_glyph glyph = {found[i].codepoint, nearest_pixel(at[i].x_advance),
                                 nearest_pixel(at[i].x_offset), -nearest_pixel(at[i].y_offset)};
        kw_buffer_append(&face->shaped, &glyph, sizeof glyph);
    }
    return face->shaped.failed ? 0 : (int32_t)count;
}

static kwi_memo shape_and_remember(kwi_face *face, uint64_t key, const uint32_t *characters,
                                   size_t count) {
    if (face->clusters.count + face->shaped.size / sizeof(kwi_glyph) >= MAX_REMEMBERED ||
        face->shaped.failed) {
        kwi_memo_clear(&face->clusters, face->allocator);
        kw_buffer_clear(&face->shaped);
    }
    kwi_memo memo = {key, (int32_t)(face->shaped.size / sizeof(kwi_glyph)), 0};
    hb_buffer_t *buffer = shape(face, characters, count, NULL, 0);
    memo.second = keep_glyphs(face, buffer);
    hb_buffer_destroy(buffer);
    if (!face->shaped.failed) {
        kwi_memo_add(&face->clusters, face->allocator, memo);
    }
    return memo;
}

kwi_glyphs kwi_face_shape(kwi_face *face, const uint32_t *characters, size_t count) {
    if (!face->font) {
        return (kwi_glyphs){0};
    }
    const uint64_t key = kwi_hash(characters, count * sizeof *characters, 0) | 1; // never 0
    const kwi_memo *known = kwi_memo_find(&face->clusters, key);
    const kwi_memo memo = known ? *known : shape_and_remember(face, key, characters, count);
    const kwi_glyph *all = (const kwi_glyph *)(const void *)face->shaped.data;
    return memo.second ? (kwi_glyphs){all + memo.first, (size_t)memo.second} : (kwi_glyphs){0};
}
