// Textures, on the graphics device or in memory, and the renderer that owns them.
//
// Every texture holds premultiplied alpha. So filtering leaves no dark fringes, canvases compose
// correctly, and light is simply colour with no alpha: added and covering sprites share a batch.
#ifndef KOWAZA_DRAW_TEXTURE_H
#define KOWAZA_DRAW_TEXTURE_H

#include <kowaza/draw.h>

typedef struct kwi_graphics {
    const kw_allocator *allocator;
    struct SDL_Renderer *gpu; // NULL when drawing in memory
    int32_t max_texture_size;
    bool smooth;
} kwi_graphics;

typedef struct kwi_texture {
    struct SDL_Texture *gpu;
    kw_color *pixels; // instead of `gpu`
    int32_t width, height;
    bool is_target;           // the frame or a canvas. Any other is a page of the atlas
    bool has_white_corner;    // so plain colour can share its draw calls
    struct kwi_texture *next; // in a list of pages, or of retired textures
} kwi_texture;

// A rectangle of a texture, with its edges as parts of the texture's size.
typedef struct kwi_cell {
    const kwi_texture *texture;
    float u0, v0, u1, v1;
} kwi_cell;

// A target starts clear. NULL on failure.
kwi_texture *kwi_texture_create(const kwi_graphics *device, int32_t width, int32_t height,
                                bool is_target, kw_error *error);

// Destroys a texture and those after it in its list. NULL is ignored.
void kwi_texture_destroy(const kwi_graphics *device, kwi_texture *texture);

// Makes a target anew after the renderer has lost it.
bool kwi_texture_restore(const kwi_graphics *device, kwi_texture *texture, kw_error *error);

void kwi_texture_write(kwi_texture *texture, kw_recti area, const kw_color *pixels);
void kwi_texture_clear(const kwi_graphics *device, kwi_texture *target, kw_color color);
bool kwi_texture_read(const kwi_graphics *device, const kwi_texture *target, kw_color *pixels,
                      kw_error *error);

// a * b / 255, rounded.
static inline uint8_t kwi_multiply_bytes(uint32_t a, uint32_t b) {
    const uint32_t product = a * b + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

static inline kw_color kwi_modulate(kw_color a, kw_color b) {
    return (kw_color){kwi_multiply_bytes(a.r, b.r), kwi_multiply_bytes(a.g, b.g),
                      kwi_multiply_bytes(a.b, b.b), kwi_multiply_bytes(a.a, b.a)};
}

static inline kw_color kwi_premultiply(kw_color color) {
    return (kw_color){kwi_multiply_bytes(color.r, color.a), kwi_multiply_bytes(color.g, color.a),
                      kwi_multiply_bytes(color.b, color.a), color.a};
}

#endif
