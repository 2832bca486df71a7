// Stands in for jpeg.c when Kowaza is built without it, and says so.
#include "asset/decode/image_file.h"
#include "base/left_out.h"

bool kwi_jpeg_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error) {
    (void)file;
    (void)bitmap;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED, "JPEG " KWI_LEFT_OUT("KOWAZA_JPEG", "jpeg"));
}
