#include <kowaza/file.h>
#include <kowaza/image.h>

#include <SDL_image.h>

#include <limits.h>

enum { BITS_PER_PIXEL = 32 };

static size_t SDLCALL append_bytes(SDL_RWops *stream, const void *bytes, size_t size,
                                   size_t count) {
    kw_buffer *out = stream->hidden.unknown.data1;
    kw_buffer_append(out, bytes, size * count);
    return out->failed ? 0 : count;
}

static bool encode(const kw_pixels *pixels, kw_buffer *out, kw_error *error) {
    const int32_t stride = pixels->stride ? pixels->stride : pixels->width;
    if (!pixels->data || pixels->width <= 0 || pixels->height <= 0) {
        return kw_error_set(error, KW_ERROR_INVALID, "the picture has no pixels");
    }
    if (stride < pixels->width || stride > INT_MAX / (int)sizeof(kw_color)) {
        return kw_error_set(error, KW_ERROR_INVALID, "a stride of %d does not suit a width of %d",
                            stride, pixels->width);
    }
    // SDL has no read-only surface, but saving only reads it.
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        (void *)pixels->data, pixels->width, pixels->height, BITS_PER_PIXEL,
        stride * (int)sizeof(kw_color), SDL_PIXELFORMAT_RGBA32);
    if (surface && stride != pixels->width) {
        // Built without libpng, SDL_image writes the gap after each row as if it were pixels.
        SDL_Surface *view = surface;
        surface = SDL_ConvertSurfaceFormat(view, SDL_PIXELFORMAT_RGBA32, 0);
        SDL_FreeSurface(view);
    }
    SDL_RWops stream = {.write = append_bytes, .hidden.unknown.data1 = out};
    const bool saved = surface && IMG_SavePNG_RW(surface, &stream, 0) == 0;
    SDL_FreeSurface(surface);
    if (out->failed) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    return saved || kw_error_set(error, KW_ERROR_IO, "cannot be encoded (%s)", SDL_GetError());
}

bool kw_pixels_write_png(const kw_pixels *pixels, const char *path, kw_error *error) {
    KW_ASSERT(pixels && path, "kw_pixels_write_png needs pixels and a path");
    kw_buffer file = {0};
    const bool ok = encode(pixels, &file, error) ? kw_file_write(path, file.data, file.size, error)
                                                 : kw_error_prefix(error, "%s", path);
    kw_buffer_free(&file);
    return ok;
}
