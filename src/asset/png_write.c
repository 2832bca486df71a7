// Writes PNG files, through libpng.
#include <kowaza/file.h>
#include <kowaza/image.h>

#include <png.h>

#include <limits.h>

static bool encode(const kw_pixels *pixels, kw_buffer *out, kw_error *error) {
    const int32_t stride = pixels->stride ? pixels->stride : pixels->width;
    if (!pixels->data || pixels->width <= 0 || pixels->height <= 0) {
        return kw_error_set(error, KW_ERROR_INVALID, "the picture has no pixels");
    }
    if (stride < pixels->width || stride > INT_MAX / (int)sizeof(kw_color)) {
        return kw_error_set(error, KW_ERROR_INVALID, "a stride of %d does not suit a width of %d",
                            stride, pixels->width);
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)pixels->width,
                       .height = (png_uint_32)pixels->height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = kw_buffer_extend(out, size);
    if (!bytes) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    const png_int_32 row_bytes = stride * (png_int_32)sizeof(kw_color);
    if (!png_image_write_to_memory(&image, bytes, &size, 0, pixels->data, row_bytes, NULL)) {
        return kw_error_set(error, KW_ERROR_IO, "cannot be encoded (%s)", image.message);
    }
    kw_buffer_truncate(out, size);
    return true;
}

bool kw_pixels_write_png(const kw_pixels *pixels, const char *path, kw_error *error) {
    KW_ASSERT(pixels, "kw_pixels_write_png needs pixels");
    kw_buffer file = {0};
    const bool ok = encode(pixels, &file, error)
                        ? kw_file_write(path, file.data, file.size, error)
                        : kw_error_prefix(error, "%s", path ? path : "standard output");
    kw_buffer_free(&file);
    return ok;
}
