// Drawing one glyph into memory, at the face's size.
#ifndef KOWAZA_DRAW_RASTER_H
#define KOWAZA_DRAW_RASTER_H

#include "draw/text/face.h"

#include <kowaza/picture.h>
#include <kowaza/rect.h>

typedef struct kwi_raster {
    kw_color *pixels; // with straight alpha. The caller frees them, even after a failure
    kw_recti box;     // from the pen on the baseline
    bool has_color;   // otherwise the pixels are white, to be tinted
} kwi_raster;

// A glyph with no picture has an empty box. The error is KW_ERROR_MEMORY if trying again may help.
bool kwi_face_rasterize(const kwi_face *face, uint32_t index, kwi_raster *raster, kw_error *error);

// The part of that which needs FreeType. `raster` is empty on entry.
bool kwi_face_rasterize_file(const kwi_face *face, uint32_t index, kwi_raster *raster,
                             kw_error *error);

// Allocates pixels for the raster's box.
bool kwi_raster_allocate(const kwi_face *face, kwi_raster *raster, kw_error *error);

#endif
