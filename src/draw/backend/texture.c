#include "draw/backend/texture.h"

#include <SDL.h>
#include <string.h>

bool kwi_texture_restore(const kwi_graphics *device, kwi_texture *texture, kw_error *error) {
    if (device->gpu) {
        if (texture->gpu) {
            SDL_DestroyTexture(texture->gpu);
        }
        const int access = texture->is_target ? SDL_TEXTUREACCESS_TARGET : SDL_TEXTUREACCESS_STATIC;
        texture->gpu = SDL_CreateTexture(device->gpu, SDL_PIXELFORMAT_RGBA32, access,
                                         texture->width, texture->height);
        if (!texture->gpu) {
            return kw_error_set(error, KW_ERROR_DEVICE, "cannot make a texture of %d by %d: %s",
                                texture->width, texture->height, SDL_GetError());
        }
        SDL_SetTextureScaleMode(texture->gpu,
                                device->smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    }
    if (texture->is_target) {
        kwi_texture_clear(device, texture, (kw_color){0});
    }
    return true;
}

kwi_texture *kwi_texture_create(const kwi_graphics *device, int32_t width, int32_t height,
                                bool is_target, kw_error *error) {
    if (width > device->max_texture_size || height > device->max_texture_size) {
        kw_error_set(error, KW_ERROR_LIMIT,
                     "needs a texture of %d by %d, and this renderer allows %d pixels a side",
                     width, height, device->max_texture_size);
        return NULL;
    }
    kwi_texture *texture = KW_NEW(device->allocator, kwi_texture, 1);
    if (texture) {
        *texture = (kwi_texture){.width = width, .height = height, .is_target = is_target};
    }
    if (texture && !device->gpu) {
        // Left as it comes: only the parts that were written are ever sampled.
        texture->pixels = KW_RESIZE(device->allocator, NULL, kw_color, (size_t)width * height);
    }
    if (!texture || (!device->gpu && !texture->pixels)) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a texture of %d by %d", width,
                     height);
    } else if (kwi_texture_restore(device, texture, error)) {
        return texture;
    }
    kwi_texture_destroy(device, texture);
    return NULL;
}

void kwi_texture_destroy(const kwi_graphics *device, kwi_texture *texture) {
    while (texture) {
        kwi_texture *next = texture->next;
        if (texture->gpu) {
            SDL_DestroyTexture(texture->gpu);
        }
        kw_free(device->allocator, texture->pixels);
        kw_free(device->allocator, texture);
        texture = next;
    }
}

void kwi_texture_write(kwi_texture *texture, kw_recti area, const kw_color *pixels) {
    const size_t row_bytes = (size_t)area.w * sizeof *pixels;
    if (texture->gpu) {
        const SDL_Rect rect = {area.x, area.y, area.w, area.h};
        SDL_UpdateTexture(texture->gpu, &rect, pixels, (int)row_bytes);
        return;
    }
    for (int32_t y = 0; y < area.h; y++) {
        memcpy(texture->pixels + (size_t)(area.y + y) * texture->width + area.x,
               pixels + (size_t)y * area.w, row_bytes);
    }
}

void kwi_texture_clear(const kwi_graphics *device, kwi_texture *target, kw_color color) {
    if (device->gpu) {
        SDL_SetRenderTarget(device->gpu, target->gpu);
        SDL_SetRenderDrawColor(device->gpu, color.r, color.g, color.b, color.a);
        SDL_RenderClear(device->gpu);
        return;
    }
    kw_color *pixels = target->pixels;
    const size_t count = (size_t)target->width * target->height;
    for (size_t i = 0; i < count; i++) {
        pixels[i] = color;
    }
}

bool kwi_texture_read(const kwi_graphics *device, const kwi_texture *target, kw_color *pixels,
                      kw_error *error) {
    const size_t row_bytes = (size_t)target->width * sizeof *pixels;
    if (!device->gpu) {
        memcpy(pixels, target->pixels, row_bytes * target->height);
        return true;
    }
    if (SDL_SetRenderTarget(device->gpu, target->gpu) != 0 ||
        SDL_RenderReadPixels(device->gpu, NULL, SDL_PIXELFORMAT_RGBA32, pixels, (int)row_bytes)) {
        return kw_error_set(error, KW_ERROR_DEVICE, "cannot read the frame: %s", SDL_GetError());
    }
    return true;
}
