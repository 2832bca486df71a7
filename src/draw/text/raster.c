#include "draw/text/raster.h"

#include "draw/text/builtin_font.h"

bool kwi_raster_allocate(const kwi_face *face, kwi_raster *raster, kw_error *error) {
    raster->pixels = KW_NEW(face->allocator, kw_color, (size_t)raster->box.w * raster->box.h);
    if (!raster->pixels) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a glyph");
    }
    return raster->pixels != NULL;
}

static bool rasterize_builtin(const kwi_face *face, uint32_t character, kwi_raster *raster,
                              kw_error *error) {
    raster->box = (kw_recti){0, -KWI_BUILTIN_ASCENT, KWI_BUILTIN_COLUMNS, KWI_BUILTIN_ROWS};
    if (!kwi_raster_allocate(face, raster, error)) {
        return false;
    }
    for (int32_t y = 0; y < KWI_BUILTIN_ROWS; y++) {
        for (int32_t x = 0; x < KWI_BUILTIN_COLUMNS; x++) {
            const uint8_t alpha = kwi_builtin_pixel(character, x, y) ? UINT8_MAX : 0;
            raster->pixels[y * KWI_BUILTIN_COLUMNS + x] = kw_rgba(0xFFFFFF, alpha);
        }
    }
    return true;
}

bool kwi_face_rasterize(const kwi_face *face, uint32_t index, kwi_raster *raster, kw_error *error) {
    *raster = (kwi_raster){0};
    return face->font ? kwi_face_rasterize_file(face, index, raster, error)
                      : rasterize_builtin(face, index, raster, error);
}
