#include "asset/image_file.h"

#include <SDL_image.h>

#include <limits.h>
#include <string.h>

static const struct {
    const char *name;
    SDL_Surface *(*load)(SDL_RWops *file);
} decoders[] = {
    [KWI_IMAGE_PNG] = {"PNG", IMG_LoadPNG_RW},
    [KWI_IMAGE_BMP] = {"BMP", IMG_LoadBMP_RW},
    [KWI_IMAGE_JPEG] = {"JPEG", IMG_LoadJPG_RW},
};

// SDL_image labels a grey PNG with a transparent shade as 16-bit colour, though its bytes are grey
// and alpha. Frees `pairs`.
static SDL_Surface *expand_grey_and_alpha(SDL_Surface *pairs) {
    SDL_Surface *out =
        SDL_CreateRGBSurfaceWithFormat(0, pairs->w, pairs->h, 0, SDL_PIXELFORMAT_RGBA32);
    for (ptrdiff_t y = 0; out && y < pairs->h; y++) {
        const uint8_t *pair = (const uint8_t *)pairs->pixels + y * pairs->pitch;
        kw_color *row = (kw_color *)((uint8_t *)out->pixels + y * out->pitch);
        for (int x = 0; x < pairs->w; x++, pair += 2) {
            row[x] = (kw_color){pair[0], pair[0], pair[0], pair[1]};
        }
    }
    SDL_FreeSurface(pairs);
    return out;
}

static SDL_Surface *decode_surface(const kw_asset_source *source, kw_error *error) {
    kwi_image_facts facts = {0};
    if (!kwi_image_probe(source->bytes, source->size, &facts, error)) {
        return NULL;
    }
    if (source->size > INT_MAX) {
        kw_error_set(error, KW_ERROR_LIMIT, "an image file must be under 2 GiB");
        return NULL;
    }
    SDL_RWops *file = SDL_RWFromConstMem(source->bytes, (int)source->size);
    if (!file) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    SDL_Surface *surface = decoders[facts.format].load(file);
    if (surface && facts.format == KWI_IMAGE_PNG && surface->format->BytesPerPixel == 2) {
        surface = expand_grey_and_alpha(surface);
    }
    if (!surface) {
        kw_error_set(error, KW_ERROR_DAMAGED, "the %s file is damaged or cut short (%s)",
                     decoders[facts.format].name, SDL_GetError());
    } else if (facts.deep_key.a) {
        const kw_color key = facts.deep_key;
        SDL_SetColorKey(surface, SDL_TRUE, SDL_MapRGB(surface->format, key.r, key.g, key.b));
    }
    SDL_RWclose(file);
    return surface;
}

kw_color *kwi_image_decode(const kw_asset_source *source, int32_t *width, int32_t *height,
                           kw_error *error) {
    SDL_Surface *surface = decode_surface(source, error);
    if (surface && surface->format->format != SDL_PIXELFORMAT_RGBA32) {
        // This also turns the file's own transparent colour into alpha.
        SDL_Surface *converted = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0);
        if (!converted) {
            kw_error_set(error, KW_ERROR_UNSUPPORTED, "its pixels cannot be converted (%s)",
                         SDL_GetError());
        }
        SDL_FreeSurface(surface);
        surface = converted;
    }
    if (!surface) {
        return NULL;
    }
    *width = surface->w;
    *height = surface->h;
    const size_t row_size = (size_t)surface->w * sizeof(kw_color);
    kw_color *pixels = KW_ALLOC(source->allocator, row_size * (size_t)surface->h);
    if (!pixels) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    for (size_t y = 0; pixels && y < (size_t)surface->h; y++) {
        const uint8_t *row = (const uint8_t *)surface->pixels + y * (size_t)surface->pitch;
        memcpy(pixels + y * (size_t)surface->w, row, row_size);
    }
    SDL_FreeSurface(surface);
    return pixels;
}
