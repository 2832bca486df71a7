#include "draw/sprites/sheet.h"

static kwi_sheet *find_canvas(const kw_draw *draw, const char *name) {
    kwi_sheet *sheet = kwi_sheet_find(draw->sheets, name, &(kw_grid){0});
    return sheet && sheet->canvas ? sheet : NULL;
}

bool kw_canvas_create(kw_draw *draw, const char *name, int32_t width, int32_t height,
                      kw_error *error) {
    if (width < 1 || width > KW_DRAW_MAX_SIZE || height < 1 || height > KW_DRAW_MAX_SIZE) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "%s: a canvas of %d by %d: each side must be 1 to %d", name, width,
                            height, KW_DRAW_MAX_SIZE);
    }
    kwi_sheet *sheet = kwi_sheet_create(draw, name, error);
    if (!sheet) {
        return false;
    }
    sheet->canvas = kwi_texture_create(&draw->device, width, height, true, error);
    if (!sheet->canvas) {
        kwi_sheet_destroy(draw, sheet);
        return kw_error_prefix(error, "%s", name);
    }
    sheet->canvas_cell = (kwi_cell){sheet->canvas, 0, 0, 1, 1};
    sheet->size = kw_vec((float)width, (float)height);
    sheet->is_defined = true;
    sheet->is_blank = true;
    kwi_sheet_insert(draw, sheet);
    return true;
}

void kw_canvas_begin(kw_draw *draw, const char *name, bool clear) {
    KW_ASSERT(draw->surface == &draw->frame, "kw_canvas_begin inside another canvas");
    kwi_sheet *sheet = find_canvas(draw, name);
    KW_ASSERT(sheet, "kw_canvas_begin with a name that kw_canvas_create was not given");
    sheet->is_blank = false;
    draw->canvas.queue.target = sheet->canvas;
    draw->surface = &draw->canvas;
    kwi_surface_reset(&draw->canvas);
    if (clear) {
        draw->device.backend->clear_texture(&draw->device, sheet->canvas, (kw_color){0});
    }
}

void kw_canvas_end(kw_draw *draw) {
    KW_ASSERT(draw->surface == &draw->canvas, "kw_canvas_end without kw_canvas_begin");
    kwi_surface_flush(draw, &draw->canvas);
    draw->surface = &draw->frame;
}

bool kw_canvas_is_blank(const kw_draw *draw, const char *name) {
    const kwi_sheet *sheet = find_canvas(draw, name);
    return !sheet || sheet->is_blank;
}
