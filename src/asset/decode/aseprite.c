// Lays the frames of an Aseprite file out as a sheet: one row, or several where that is too long.
#include "asset/decode/image_file.h"

#if KWI_HAS_ASEPRITE

#include "import/aseprite/aseprite.h"

#include <string.h>

static int32_t divide_up(int32_t dividend, int32_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

static bool draw_frames(const kwi_image_file *file, const kwi_aseprite *document,
                        kwi_bitmap *bitmap, kw_error *error) {
    const kw_sheet_info *sheet = &file->notes->sheet;
    if (!kwi_bitmap_check_sides(sheet->frame_width, sheet->frame_height, error)) {
        return false;
    }
    const int32_t rows = divide_up(sheet->frame_count, KW_IMAGE_MAX_SIDE / sheet->frame_width);
    const int32_t columns = divide_up(sheet->frame_count, rows);
    if (!kwi_bitmap_allocate(file, (int64_t)columns * sheet->frame_width,
                             (int64_t)rows * sheet->frame_height, bitmap, error)) {
        return kw_error_prefix(error, "its frames side by side");
    }
    const size_t stride = (size_t)bitmap->width;
    memset(bitmap->pixels, 0, stride * (size_t)bitmap->height * sizeof(kw_color));
    for (int32_t frame = 0; frame < sheet->frame_count; frame++) {
        const size_t x = (size_t)(frame % columns) * (size_t)sheet->frame_width;
        const size_t y = (size_t)(frame / columns) * (size_t)sheet->frame_height;
        if (!kwi_aseprite_draw(document, frame, bitmap->pixels + y * stride + x, stride, error)) {
            return false;
        }
    }
    return true;
}

bool kwi_aseprite_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error) {
    kwi_image_notes *notes = file->notes;
    kwi_aseprite *document =
        kwi_aseprite_read(file->bytes, file->size, &notes->arena, &notes->sheet, error);
    const bool ok = document && draw_frames(file, document, bitmap, error);
    kwi_aseprite_destroy(document);
    return ok;
}

#else

bool kwi_aseprite_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error) {
    (void)file;
    (void)bitmap;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                        "Aseprite files were left out of this build of Kowaza; build it with "
                        "-DKOWAZA_IMPORT_ASEPRITE=ON, or export a PNG");
}

#endif
