// Reading the colours of an image.
#ifndef KOWAZA_COLLIDE_MASK_PIXELS_H
#define KOWAZA_COLLIDE_MASK_PIXELS_H

#include <kowaza/mask.h>

static inline const kw_color *kwi_pixels_row(const kw_pixels *pixels, int32_t y) {
    return pixels->data + (ptrdiff_t)y * (pixels->stride != 0 ? pixels->stride : pixels->width);
}

static inline bool kwi_color_in_range(kw_color color, kw_color_range range) {
    return color.r >= range.low.r && color.r <= range.high.r && color.g >= range.low.g &&
           color.g <= range.high.g && color.b >= range.low.b && color.b <= range.high.b &&
           color.a >= range.low.a && color.a <= range.high.a;
}

#endif
