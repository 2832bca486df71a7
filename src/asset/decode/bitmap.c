// The limits on an image's size, and the errors that all the decoders share.
#include "asset/decode/image_file.h"

// A file of any size may hold this many pixels, which take 64 MiB.
enum { PIXELS_ALWAYS_ALLOWED = 4096 * 4096 };

// A larger picture needs a file in proportion. Deflate packs at most 1032 bytes into one, so even a
// blank PNG of 8 bits a pixel stays within this.
enum { MOST_PIXELS_A_BYTE = 2048 };

bool kwi_bitmap_check_sides(int64_t width, int64_t height, kw_error *error) {
    if (width <= 0 || height <= 0) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "the image has no pixels");
    }
    if (width > KW_IMAGE_MAX_SIDE || height > KW_IMAGE_MAX_SIDE) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "%lld x %lld pixels is over the limit of %d a side", (long long)width,
                            (long long)height, KW_IMAGE_MAX_SIDE);
    }
    return true;
}

bool kwi_bitmap_allocate(const kwi_image_file *file, int64_t width, int64_t height,
                         kwi_bitmap *bitmap, kw_error *error) {
    if (!kwi_bitmap_check_sides(width, height, error)) {
        return false;
    }
    const size_t count = (size_t)(width * height);
    if (count > PIXELS_ALWAYS_ALLOWED && count / MOST_PIXELS_A_BYTE > file->size) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "%lld x %lld pixels in a file of %llu bytes is over the limit of %d "
                            "pixels a byte; if the file is whole, save it as an RGB or RGBA PNG",
                            (long long)width, (long long)height, (unsigned long long)file->size,
                            MOST_PIXELS_A_BYTE);
    }
    *bitmap = (kwi_bitmap){KW_RESIZE(file->allocator, NULL, kw_color, count), (int32_t)width,
                           (int32_t)height};
    return bitmap->pixels || kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

bool kwi_image_cut_short(const char *format, kw_error *error) {
    return kw_error_set(error, KW_ERROR_TRUNCATED, "the %s file ends too early", format);
}

bool kwi_image_damaged(const char *format, const char *cause, kw_error *error) {
    return kw_error_set(error, KW_ERROR_DAMAGED, "the %s file is damaged (%s)", format, cause);
}
