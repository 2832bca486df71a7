#include "draw/backend/backend.h"

bool kwi_texture_restore(const kwi_graphics *device, kwi_texture *texture, kw_error *error) {
    if (!device->backend->create_texture(device, texture, error)) {
        return false;
    }
    if (texture->is_target) {
        device->backend->clear_texture(device, texture, (kw_color){0});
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
    if (!texture) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a texture");
        return NULL;
    }
    *texture = (kwi_texture){.width = width, .height = height, .is_target = is_target};
    if (!kwi_texture_restore(device, texture, error)) {
        kwi_texture_destroy(device, texture);
        return NULL;
    }
    return texture;
}

void kwi_texture_release(const kwi_graphics *device, kwi_texture *texture) {
    for (int i = 0; i < KWI_SCRATCH_COUNT; i++) {
        kwi_texture_destroy(device, texture->scratch[i]);
        texture->scratch[i] = NULL;
    }
    device->backend->release_texture(device, texture);
}

void kwi_texture_destroy(const kwi_graphics *device, kwi_texture *texture) {
    while (texture) {
        kwi_texture *next = texture->next;
        kwi_texture_release(device, texture);
        kw_free(device->allocator, texture);
        texture = next;
    }
}
