// Stands in for FreeType and HarfBuzz when Kowaza is built without them. No font file opens then,
// so the other calls are made only for the built-in font, or not at all.
#include "base/left_out.h"
#include "draw/text/raster.h"
#include "draw/text/shaping.h"

#define MESSAGE "reading font files " KWI_LEFT_OUT("KOWAZA_FONTS", "fonts")

kwi_face *kwi_face_open(const kwi_face_desc *desc, kw_error *error) {
    (void)desc;
    kw_error_set(error, KW_ERROR_UNSUPPORTED, MESSAGE);
    return NULL;
}

void kwi_face_close_file(kwi_face *face) {
    (void)face;
}

kwi_glyph kwi_face_find_in_file(const kwi_face *face, uint32_t character) {
    (void)face;
    (void)character;
    return (kwi_glyph){0};
}

bool kwi_face_rasterize_file(const kwi_face *face, uint32_t index, kwi_raster *raster,
                             kw_error *error) {
    (void)face;
    (void)index;
    (void)raster;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED, MESSAGE);
}

int32_t kwi_face_kerning(kwi_face *face, uint32_t before, uint32_t after) {
    (void)face;
    (void)before;
    (void)after;
    return 0;
}

kwi_glyphs kwi_face_shape(kwi_face *face, const uint32_t *characters, size_t count) {
    (void)face;
    (void)characters;
    (void)count;
    return (kwi_glyphs){0};
}
