// Drawing a glyph of a font file, with FreeType.
#include "draw/text/raster.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BITMAP_H
#include FT_COLOR_H
#include FT_TRUETYPE_TABLES_H

#include <math.h>

enum { BGRA_BYTES = 4, HALF_COVERED = 128 };

// Colour channels are multiplied by alpha, and all four run from 0 to 255.
typedef struct sample {
    float r, g, b, a;
} sample;

// The bitmap is BGRA, or has one byte of coverage for each pixel.
static sample sample_at(const FT_Bitmap *bitmap, int32_t x, int32_t y) {
    const int32_t row = bitmap->pitch < 0 ? y + 1 - (int32_t)bitmap->rows : y;
    const uint8_t *bytes = bitmap->buffer + (ptrdiff_t)row * bitmap->pitch;
    if (bitmap->pixel_mode == FT_PIXEL_MODE_BGRA) {
        bytes += (ptrdiff_t)x * BGRA_BYTES;
        return (sample){bytes[2], bytes[1], bytes[0], bytes[3]};
    }
    const float covered = (float)(bytes[x] * UINT8_MAX) / (float)(bitmap->num_grays - 1);
    return (sample){covered, covered, covered, covered};
}

// The mean of the bitmap over an area. It keeps pixels exact when the zoom is a whole number.
static sample mean_over(const FT_Bitmap *bitmap, kw_rect area) {
    const float right = kw_min(area.x + area.w, (float)bitmap->width);
    const float bottom = kw_min(area.y + area.h, (float)bitmap->rows);
    sample mean = {0};
    for (int32_t y = (int32_t)area.y; (float)y < bottom; y++) {
        const float height = kw_min((float)y + 1, bottom) - kw_max((float)y, area.y);
        for (int32_t x = (int32_t)area.x; (float)x < right; x++) {
            const float width = kw_min((float)x + 1, right) - kw_max((float)x, area.x);
            const float share = width * height / (area.w * area.h);
            const sample s = sample_at(bitmap, x, y);
            mean = (sample){mean.r + s.r * share, mean.g + s.g * share, mean.b + s.b * share,
                            mean.a + s.a * share};
        }
    }
    return mean;
}

static uint8_t to_byte(float value) {
    return (uint8_t)kw_round(kw_clamp(value, 0, UINT8_MAX));
}

static kw_color to_pixel(sample s, bool has_color, bool crisp) {
    const uint8_t alpha = to_byte(s.a);
    if (has_color && alpha > 0) {
        const float gain = UINT8_MAX / s.a;
        return (kw_color){to_byte(s.r * gain), to_byte(s.g * gain), to_byte(s.b * gain), alpha};
    }
    const uint8_t all_or_nothing = alpha >= HALF_COVERED ? UINT8_MAX : 0;
    return kw_rgba(0xFFFFFF, crisp ? all_or_nothing : alpha);
}

// Fills the raster's box with the whole bitmap, resized if the two differ.
static bool resample(const kwi_face *face, const FT_Bitmap *bitmap, kwi_raster *raster,
                     kw_error *error) {
    if (!kwi_raster_allocate(face, raster, error)) {
        return false;
    }
    const float across = (float)bitmap->width / (float)raster->box.w;
    const float down = (float)bitmap->rows / (float)raster->box.h;
    const bool is_resized = face->bitmap_zoom != 1;
    kw_color *out = raster->pixels;
    for (int32_t y = 0; y < raster->box.h; y++) {
        for (int32_t x = 0; x < raster->box.w; x++) {
            const kw_rect area = {(float)x * across, (float)y * down, across, down};
            const sample s = is_resized ? mean_over(bitmap, area) : sample_at(bitmap, x, y);
            *out++ = to_pixel(s, raster->has_color, face->crisp);
        }
    }
    return true;
}

// The box of the loaded glyph at the face's size. False when it is too large or too far away.
static bool measure(const kwi_face *face, kw_recti *box) {
    const FT_GlyphSlotRec *glyph = face->font->glyph;
    const double zoom = face->bitmap_zoom;
    const double left = round(glyph->bitmap_left * zoom);
    const double top = -round(glyph->bitmap_top * zoom);
    const double width = fmax(1, round(glyph->bitmap.width * zoom));
    const double height = fmax(1, round(glyph->bitmap.rows * zoom));
    if (fmax(fmax(width, height), fmax(fabs(left), fabs(top))) > KWI_MAX_GLYPH_SIDE) {
        return false;
    }
    *box = (kw_recti){(int32_t)left, (int32_t)top, (int32_t)width, (int32_t)height};
    return true;
}

// Whether the font has this glyph in colours of a sort that FreeType draws: a bitmap, or layers.
static bool is_drawn_in_color(const kwi_face *face, uint32_t index) {
    FT_UInt layer = 0;
    FT_UInt color = 0;
    FT_LayerIterator layers = {0};
    return face->has_color && (face->is_bitmap || FT_Get_Color_Glyph_Layer(
                                                      face->font, index, &layer, &color, &layers));
}

static bool render(const kwi_face *face, uint32_t index, bool in_color, kw_recti *box) {
    FT_Face font = face->font;
    if (in_color) {
        // A layer may ask for the colour of the text, which is white unless it is tinted.
        FT_Palette_Set_Foreground_Color(font,
                                        (FT_Color){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX});
    }
    const int32_t flags = in_color ? FT_LOAD_COLOR | FT_LOAD_NO_HINTING : kwi_face_load_flags(face);
    const FT_Render_Mode mode =
        face->crisp && !in_color ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL;
    // Loading gives an outline's size, so one that is too large is never drawn.
    return FT_Load_Glyph(font, index, flags) == 0 && measure(face, box) &&
           FT_Render_Glyph(font->glyph, mode) == 0 && measure(face, box);
}

// Whether a glyph that came out blank may have a picture in a format that FreeType does not draw.
static bool may_have_vector_picture(const kwi_face *face, uint32_t index) {
    uint8_t version[2] = {0}; // big-endian
    FT_ULong size = sizeof version;
    FT_ULong svg_size = 0;
    FT_Load_Sfnt_Table(face->font, FT_MAKE_TAG('C', 'O', 'L', 'R'), 0, version, &size);
    FT_Load_Sfnt_Table(face->font, FT_MAKE_TAG('S', 'V', 'G', ' '), 0, NULL, &svg_size);
    return (version[1] > 0 || svg_size > 0) && face->font->glyph->advance.x > 0 &&
           index != FT_Get_Char_Index(face->font, ' ');
}

static bool refuse(const kwi_face *face, const char *cause, kw_error *error) {
    const char *family = face->font->family_name;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED, "a glyph of the font %s was left out: %s",
                        family ? family : "with no name", cause);
}

bool kwi_face_rasterize_file(const kwi_face *face, uint32_t index, kwi_raster *raster,
                             kw_error *error) {
    kw_recti box;
    const bool in_color = is_drawn_in_color(face, index);
    if (!(in_color && render(face, index, true, &box)) && !render(face, index, false, &box)) {
        return refuse(face,
                      in_color ? "its colour bitmap is damaged or too large, or FreeType has no PNG"
                               : "it is damaged or too large",
                      error);
    }
    const FT_Bitmap *bitmap = &face->font->glyph->bitmap;
    if (bitmap->width == 0 || bitmap->rows == 0 || !bitmap->buffer) {
        return !may_have_vector_picture(face, index) ||
               refuse(face, "colour fonts in SVG or COLR version 1 are not supported", error);
    }
    raster->box = box;
    raster->has_color = bitmap->pixel_mode == FT_PIXEL_MODE_BGRA;
    if (raster->has_color) {
        return resample(face, bitmap, raster, error);
    }
    FT_Bitmap bytes;
    FT_Bitmap_Init(&bytes);
    const bool done = FT_Bitmap_Convert(face->library, bitmap, &bytes, 1) == 0
                          ? resample(face, &bytes, raster, error)
                          : refuse(face, "it is damaged or too large", error);
    FT_Bitmap_Done(face->library, &bytes);
    return done;
}
