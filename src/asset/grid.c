#include "asset/grid.h"

typedef struct axis {
    const char *frames_are; // "columns"
    const char *extent_is;  // "wide"
    int32_t extent;
    int32_t *count;
    int32_t *size;
} axis;

// Fills in whichever of the count and the size was left at 0.
static bool cut_axis(const axis *cut, const kw_grid *grid, kw_error *error) {
    if (*cut->count < 0 || *cut->size < 0 || grid->margin < 0 || grid->spacing < 0) {
        return kw_error_set(error, KW_ERROR_INVALID, "a grid cannot have negative numbers");
    }
    // Counting a gap after the last frame too makes every frame take the same room.
    const int64_t room = cut->extent - 2 * (int64_t)grid->margin + grid->spacing;
    int64_t count = *cut->count > 0 ? *cut->count : 1;
    if (*cut->size == 0) {
        if (room % count != 0 || room / count <= grid->spacing) {
            return kw_error_set(error, KW_ERROR_INVALID,
                                "it is %d pixels %s, which does not divide into %d %s", cut->extent,
                                cut->extent_is, (int)count, cut->frames_are);
        }
        *cut->size = (int32_t)(room / count - grid->spacing);
    }
    const int64_t most = room / ((int64_t)*cut->size + grid->spacing);
    if (most < count) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "it is %d pixels %s, too few for %d %s of %d pixels", cut->extent,
                            cut->extent_is, (int)count, cut->frames_are, *cut->size);
    }
    if (*cut->count == 0) {
        *cut->count = (int32_t)most;
    }
    return true;
}

bool kwi_grid_cut(kw_grid *grid, int32_t width, int32_t height, kw_error *error) {
    const axis across = {"columns", "wide", width, &grid->columns, &grid->frame_width};
    const axis down = {"rows", "high", height, &grid->rows, &grid->frame_height};
    return cut_axis(&across, grid, error) && cut_axis(&down, grid, error);
}

kw_pixels kwi_grid_frame(const kw_pixels *sheet, const kw_grid *grid, int32_t frame) {
    if (frame < 0 || frame >= (int64_t)grid->columns * grid->rows) {
        return (kw_pixels){0};
    }
    const int32_t stride = sheet->stride ? sheet->stride : sheet->width;
    const int64_t gap = grid->spacing;
    const int64_t x = grid->margin + frame % grid->columns * (grid->frame_width + gap);
    const int64_t y = grid->margin + frame / grid->columns * (grid->frame_height + gap);
    return (kw_pixels){sheet->data + y * stride + x, grid->frame_width, grid->frame_height, stride};
}
