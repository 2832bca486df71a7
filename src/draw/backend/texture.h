// Textures, on the graphics device or in memory.
//
// Every texture holds premultiplied alpha. So filtering leaves no dark fringes, canvases compose
// correctly, and light is simply colour with no alpha: added and covering sprites share a batch.
#ifndef KOWAZA_DRAW_TEXTURE_H
#define KOWAZA_DRAW_TEXTURE_H

#include <kowaza/draw.h>

#include <string.h>

typedef struct kwi_graphics kwi_graphics;

// The textures in which filters work on a target.
typedef enum kwi_scratch {
    KWI_SCRATCH_COPY,
    KWI_SCRATCH_SMALL,
    KWI_SCRATCH_OTHER_SMALL,
    KWI_SCRATCH_COUNT,
} kwi_scratch;

typedef struct kwi_texture {
    uint32_t handle, framebuffer; // on OpenGL
    kw_color *pixels;             // in memory
    int32_t width, height;
    bool is_target;           // the frame or a canvas. Any other is a page of the atlas
    bool has_white_corner;    // so plain colour can share its draw calls
    struct kwi_texture *next; // in a list of pages, or of retired textures
    struct kwi_texture *scratch[KWI_SCRATCH_COUNT]; // made on first use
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

// Frees a texture's storage, and its scratch textures.
void kwi_texture_release(const kwi_graphics *device, kwi_texture *texture);

// Gives a texture new storage, at first or after the device has lost it.
bool kwi_texture_restore(const kwi_graphics *device, kwi_texture *texture, kw_error *error);

// A colour's four bytes as one number, which a compiler moves and compares in one step.
typedef uint32_t kwi_color_bits;

static inline kwi_color_bits kwi_bits_of_color(const kw_color *color) {
    kwi_color_bits bits;
    memcpy(&bits, color, sizeof bits);
    return bits;
}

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
