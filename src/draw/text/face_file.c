// Opening a font file at a size, and finding the glyphs of single characters.
#include "draw/text/face.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MODULE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H

#include <hb.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_BLOCK_BYTES = 128 << 20,
    MAX_LENGTH = 32767, // pixels of an advance or a line
    MAX_AXES = 64,
    REGULAR_WEIGHT = 400,
    FIXED_ONE = 0x10000, // in FreeType's 16.16 numbers
};

// A small font can claim huge tables and pictures, so FreeType is refused any larger block.
static void *allocate(FT_Memory memory, long size) {
    (void)memory;
    return size <= MAX_BLOCK_BYTES ? malloc((size_t)size) : NULL;
}

static void *reallocate(FT_Memory memory, long old_size, long size, void *block) {
    (void)memory;
    (void)old_size;
    return size <= MAX_BLOCK_BYTES ? realloc(block, (size_t)size) : NULL;
}

static void release(FT_Memory memory, void *block) {
    (void)memory;
    free(block);
}

static struct FT_MemoryRec_ limited_memory = {NULL, allocate, release, reallocate};

// An outline's lengths are rounded up, and those of a resized bitmap to the nearest pixel.
static int32_t to_pixels(const kwi_face *face, FT_Pos length) {
    const double exact = (double)length * face->bitmap_zoom / KWI_SUBPIXELS;
    const double whole = face->bitmap_zoom == 1 ? ceil(exact) : round(exact);
    return (int32_t)fmax(-MAX_LENGTH, fmin(whole, MAX_LENGTH));
}

static int32_t strike_size(const FT_Bitmap_Size *strike) {
    const FT_Pos size = (strike->y_ppem + KWI_SUBPIXELS / 2) / KWI_SUBPIXELS;
    return size > 0 && size <= MAX_LENGTH ? (int32_t)size : strike->height;
}

// A strike is a bitmap font's set of pictures at one size. The best has the size that is wanted.
// Next comes one that is sharp when it is enlarged, then one to shrink, and then any other.
static int32_t strike_cost(const kwi_face *face, int32_t size) {
    const int32_t distance = abs(size - face->size);
    if (distance == 0 || (!face->has_color && face->size % size == 0)) {
        return distance;
    }
    return (size > face->size ? 1 : 2) * MAX_LENGTH + distance;
}

static bool choose_strike(kwi_face *face) {
    int best = -1;
    int32_t best_size = 0;
    for (int i = 0; i < face->font->num_fixed_sizes; i++) {
        const int32_t size = strike_size(&face->font->available_sizes[i]);
        if (size > 0 && (best < 0 || strike_cost(face, size) < strike_cost(face, best_size))) {
            best = i;
            best_size = size;
        }
    }
    if (best < 0 || FT_Select_Size(face->font, best) != 0) {
        return false;
    }
    face->bitmap_zoom = (float)face->size / (float)best_size;
    face->ascent = to_pixels(face, face->font->size->metrics.ascender);
    face->line_height = to_pixels(face, face->font->size->metrics.height);
    return true;
}

static bool scale_outlines(kwi_face *face) {
    FT_Face font = face->font;
    if (FT_Set_Char_Size(font, 0, (FT_F26Dot6)face->size * KWI_SUBPIXELS, 0, 0) != 0) {
        return false;
    }
    const FT_Fixed scale = font->size->metrics.y_scale;
    const FT_Long extent = font->ascender - font->descender;
    face->ascent = to_pixels(face, FT_MulFix(font->ascender, scale));
    face->line_height =
        to_pixels(face, FT_MulFix(font->height > extent ? font->height : extent, scale));
    return true;
}

// Many variable fonts, Noto Sans CJK among them, are at their thinnest until a weight is set.
static void choose_regular_weight(kwi_face *face) {
    FT_MM_Var *variations = NULL;
    if (FT_Get_MM_Var(face->font, &variations) != 0) {
        return;
    }
    const FT_Fixed regular = (FT_Fixed)REGULAR_WEIGHT * FIXED_ONE;
    FT_Fixed coordinates[MAX_AXES];
    for (FT_UInt i = 0; i < variations->num_axis && i < MAX_AXES; i++) {
        const FT_Var_Axis *axis = &variations->axis[i];
        const bool is_weight = axis->tag == FT_MAKE_TAG('w', 'g', 'h', 't');
        const bool can_be_regular = axis->minimum <= regular && regular <= axis->maximum;
        coordinates[i] = is_weight && can_be_regular ? regular : axis->def;
        if (coordinates[i] != axis->def &&
            FT_Set_Var_Design_Coordinates(face->font, i + 1, coordinates) == 0) {
            face->weight = REGULAR_WEIGHT;
        }
    }
    FT_Done_MM_Var(face->library, variations);
}

static bool open_font(kwi_face *face, int32_t index, kw_error *error) {
    if (face->file.failed || FT_New_Library(&limited_memory, &face->library) != 0) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    FT_Add_Default_Modules(face->library);
    FT_Set_Default_Properties(face->library);
    if (FT_New_Memory_Face(face->library, face->file.data, (FT_Long)face->file.size, index,
                           &face->font) != 0) {
        return kw_error_set(error, KW_ERROR_FORMAT,
                            "not a TrueType or OpenType font, or a damaged one");
    }
    FT_Face font = face->font;
    // FreeType picks only a Unicode character map by itself. Symbol fonts have another.
    if (!font->charmap) {
        FT_Select_Charmap(font, FT_ENCODING_MS_SYMBOL);
    }
    choose_regular_weight(face);
    face->has_color = FT_HAS_COLOR(font);
    face->is_bitmap = !FT_IS_SCALABLE(font) || (face->has_color && FT_HAS_FIXED_SIZES(font));
    return (face->is_bitmap ? choose_strike(face) : scale_outlines(face)) ||
           kw_error_set(error, KW_ERROR_FORMAT, "the font has no outlines or bitmaps to draw");
}

kwi_face *kwi_face_open(const kwi_face_desc *desc, kw_error *error) {
    if (desc->byte_count == 0) {
        kw_error_set(error, KW_ERROR_FORMAT, "an empty file is not a font");
        return NULL;
    }
    if (desc->byte_count > INT_MAX) {
        kw_error_set(error, KW_ERROR_LIMIT, "a font must be under 2 GiB");
        return NULL;
    }
    kwi_face *face = KW_NEW(desc->allocator, kwi_face, 1);
    if (!face) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *face = (kwi_face){.allocator = desc->allocator,
                       .size = desc->size,
                       .crisp = desc->crisp,
                       .bitmap_zoom = 1,
                       .file.allocator = desc->allocator,
                       .shaped.allocator = desc->allocator,
                       .placed.allocator = desc->allocator};
    kw_buffer_append(&face->file, desc->bytes, desc->byte_count);
    if (!open_font(face, desc->index, error)) {
        kwi_face_close(face);
        return NULL;
    }
    FT_ULong gpos_size = 0;
    FT_Load_Sfnt_Table(face->font, FT_MAKE_TAG('G', 'P', 'O', 'S'), 0, NULL, &gpos_size);
    face->has_kerning = FT_HAS_KERNING(face->font) || gpos_size > 0;
    return face;
}

void kwi_face_close_file(kwi_face *face) {
    hb_font_destroy(face->shaper);
    FT_Done_Library(face->library); // and the font with it
}

int32_t kwi_face_load_flags(const kwi_face *face) {
    return face->crisp ? FT_LOAD_TARGET_MONO : FT_LOAD_TARGET_LIGHT;
}

bool kwi_face_advance(const kwi_face *face, uint32_t index, int32_t *advance) {
    const int32_t flags = kwi_face_load_flags(face) | FT_LOAD_BITMAP_METRICS_ONLY;
    if (FT_Load_Glyph(face->font, index, flags) == 0) {
        *advance = to_pixels(face, face->font->glyph->metrics.horiAdvance);
        return true;
    }
    return false;
}

kwi_glyph kwi_face_find_in_file(const kwi_face *face, uint32_t character) {
    kwi_glyph glyph = {.index = FT_Get_Char_Index(face->font, character)};
    if (glyph.index && !kwi_face_advance(face, glyph.index, &glyph.advance)) {
        glyph.index = 0;
    }
    return glyph;
}
