#include "draw/sprites/sheet_pixels.h"

#include "asset/grid.h"
#include "draw/sprites/sheet.h"

bool kwi_sheet_pixels(const kw_draw *draw, const char *name, int32_t frame, kw_pixels *pixels) {
    const kwi_sheet *sheet = kwi_sheet_find(draw->sheets, name, &(kw_grid){0});
    if (!sheet || !sheet->is_defined || sheet->canvas) {
        return false;
    }
    *pixels = sheet->own_pixels ? kwi_grid_frame(&sheet->own_view, &sheet->grid, frame)
                                : kw_image_frame(draw->desc.assets, sheet->image, frame);
    return pixels->data != NULL;
}

bool kwi_sheet_get_info(const kw_draw *draw, const char *name, kw_sheet_info *info) {
    const kwi_sheet *sheet = kwi_sheet_find(draw->sheets, name, &(kw_grid){0});
    if (!sheet || !sheet->is_defined || !sheet->image.asset.bits) {
        return false;
    }
    *info = kw_image_sheet_info(draw->desc.assets, sheet->image);
    return true;
}
