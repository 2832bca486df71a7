// Plain values that describe pictures, shared by collision, the world, assets and drawing.
#ifndef KOWAZA_PICTURE_H
#define KOWAZA_PICTURE_H

#include <kowaza/api.h>

KW_BEGIN_DECLS

// Straight (not premultiplied) alpha. In a descriptor or a tint, all zeros means "the default".
typedef struct kw_color {
    uint8_t r, g, b, a;
} kw_color;

// A colour from 0xRRGGBB, and an alpha from 0 (clear) to 255 (opaque). Clear black gets a blue
// of 1, so that a black tint which fades out does not end as "the default".
static inline kw_color kw_rgba(uint32_t rgb, uint8_t alpha) {
    const uint8_t blue = rgb == 0 && alpha == 0 ? 1 : (uint8_t)rgb;
    const kw_color color = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), blue, alpha};
    return color;
}

// An opaque colour from 0xRRGGBB.
static inline kw_color kw_rgb(uint32_t rgb) {
    return kw_rgba(rgb, UINT8_MAX);
}

// A view of pixels that someone else owns, top row first.
typedef struct kw_pixels {
    const kw_color *data;
    int32_t width, height;
    int32_t stride; // pixels from one row to the next; 0 means `width`
} kw_pixels;

typedef enum kw_blend {
    KW_BLEND_ALPHA,
    KW_BLEND_ADD,
    KW_BLEND_MULTIPLY,
    KW_BLEND_SUBTRACT, // takes its colour away from what is beneath
    KW_BLEND_SCREEN,   // lightens as adding does, but ever less towards white
} kw_blend;

// Changes to a sprite that need no shader. The zero value changes nothing.
typedef struct kw_effects {
    kw_color flash;   // its colours go towards this one, as far as the alpha says
    kw_color outline; // a line one pixel wide around what is opaque
    int32_t palette;  // see kw_palette_define; 0 for none
} kw_effects;

// Bits. X mirrors left and right, and Y top and bottom. A flip comes before any rotation.
typedef enum kw_flip { KW_FLIP_NONE, KW_FLIP_X, KW_FLIP_Y, KW_FLIP_XY } kw_flip;

typedef enum kw_repeat { KW_REPEAT_LOOP, KW_REPEAT_ONCE, KW_REPEAT_PING_PONG } kw_repeat;

// A run of frames on a sheet. The zero value stays on frame 0.
typedef struct kw_animation {
    int32_t first;
    int32_t count;
    int32_t hold; // steps for which each frame shows; 0 means 1
    kw_repeat repeat;
} kw_animation;

// The frame that shows `age` steps after the start. A negative age counts as 0.
KW_API int32_t kw_animation_frame(const kw_animation *animation, int32_t age);

KW_END_DECLS

#endif
