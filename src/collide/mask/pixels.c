// Reads the colours of an image: to make a mask of it, or to ask what touches a colour.
#include "collide/mask/pixels.h"

#include "collide/mask/mask.h"
#include "collide/vector.h"

enum { DEFAULT_THRESHOLD = 128 };

static bool meets_rule(const kw_mask_desc *desc, kw_color color) {
    const int32_t threshold = desc->threshold != 0 ? desc->threshold : DEFAULT_THRESHOLD;
    switch (desc->rule) {
    case KW_MASK_COLOR_KEY:
        return color.a != 0 &&
               (color.r != desc->key.r || color.g != desc->key.g || color.b != desc->key.b);
    case KW_MASK_COLOR_RANGE:
        return kwi_color_in_range(color, desc->range);
    case KW_MASK_WHITE:
        return color.r + color.g + color.b >= 3 * threshold;
    default:
        return color.a >= threshold;
    }
}

static bool check_desc(const kw_mask_desc *desc, kw_recti area, kw_error *error) {
    const kw_pixels *pixels = &desc->pixels;
    if (!pixels->data) {
        return kw_error_set(error, KW_ERROR_INVALID, "a mask's image has no pixels");
    }
    if (pixels->stride != 0 && pixels->stride < pixels->width) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "a mask's image has a stride of %d, which is less than its width of %d",
                            (int)pixels->stride, (int)pixels->width);
    }
    if ((uint32_t)desc->rule > KW_MASK_WHITE) {
        return kw_error_set(error, KW_ERROR_INVALID, "%d is not a kw_mask_rule", (int)desc->rule);
    }
    if (area.x < 0 || area.y < 0 || (int64_t)area.x + area.w > pixels->width ||
        (int64_t)area.y + area.h > pixels->height) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "a mask's area of %d x %d at (%d, %d) is outside its %d x %d image",
                            (int)area.w, (int)area.h, (int)area.x, (int)area.y, (int)pixels->width,
                            (int)pixels->height);
    }
    return true;
}

kw_mask *kw_mask_create(const kw_mask_desc *desc, kw_error *error) {
    kw_recti area = desc->area;
    if ((area.x | area.y | area.w | area.h) == 0) {
        area = (kw_recti){0, 0, desc->pixels.width, desc->pixels.height};
    }
    if (!check_desc(desc, area, error)) {
        return NULL;
    }
    kw_mask *mask = kw_mask_create_blank(desc->allocator, area.w, area.h, error);
    if (!mask) {
        return NULL;
    }
    for (int32_t y = 0; y < area.h; y++) {
        const kw_color *row = kwi_pixels_row(&desc->pixels, area.y + y) + area.x;
        for (int32_t x = 0; x < area.w; x++) {
            kwi_mask_plot(mask, x, y, meets_rule(desc, row[x]) != desc->invert);
        }
    }
    kwi_mask_refresh(mask, 0, area.h - 1);
    return mask;
}

uint32_t kw_pixels_probe(const kw_pixels *pixels, kw_color_range range, kw_vec2 pos,
                         const kw_vec2 *points, int32_t count) {
    KW_ASSERT(count <= KW_PROBE_MAX, "a probe takes at most 32 points");
    uint32_t found = 0;
    for (int32_t i = 0; i < count; i++) {
        const kwi_vec place = kwi_vec_add(kwi_vec_of(pos), kwi_vec_of(points[i]));
        if (place.x >= 0 && place.x < pixels->width && place.y >= 0 && place.y < pixels->height) {
            found |= (uint32_t)kwi_color_in_range(
                         kwi_pixels_row(pixels, (int32_t)place.y)[(int32_t)place.x], range)
                     << i;
        }
    }
    return found;
}
