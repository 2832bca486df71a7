// The pixels under a shape: carving or filling those of a mask, and reading those of an image.
#include "base/bits.h"
#include "collide/mask/mask.h"
#include "collide/mask/pixels.h"
#include "collide/shape/placed.h"

typedef struct brush {
    kw_mask *mask;
    bool solid;
    int64_t changed;
} brush;

static bool paint_span(void *context, int32_t y, int32_t first, int32_t last) {
    brush *paint = context;
    for (int32_t strip = first / KWI_STRIP; strip <= last / KWI_STRIP; strip++) {
        const int32_t left = strip * KWI_STRIP;
        const uint64_t span =
            kwi_low_bits(last + 1 - left) & ~kwi_low_bits(first > left ? first - left : 0);
        uint64_t *word = &paint->mask->words[kwi_mask_index(paint->mask, strip, y)];
        const uint64_t flipped = span & (paint->solid ? ~*word : *word);
        *word ^= flipped;
        paint->changed += kwi_count_bits(flipped);
    }
    kwi_mask_refresh(paint->mask, y, y);
    return false;
}

static int64_t paint_shape(kw_mask *mask, const kw_shape *shape, kw_vec2 pos, bool solid) {
    KW_ASSERT(shape->type != KW_SHAPE_MASK || shape->as.mask != mask,
              "a mask cannot be carved or filled with itself");
    brush paint = {mask, solid, 0};
    kwi_each_span(shape, pos, mask->width, mask->height, paint_span, &paint);
    return paint.changed;
}

int64_t kw_mask_carve(kw_mask *mask, const kw_shape *shape, kw_vec2 pos) {
    return paint_shape(mask, shape, pos, false);
}

int64_t kw_mask_fill(kw_mask *mask, const kw_shape *shape, kw_vec2 pos) {
    return paint_shape(mask, shape, pos, true);
}

typedef struct color_search {
    const kw_pixels *pixels;
    kw_color_range range;
} color_search;

static bool span_has_color(void *context, int32_t y, int32_t first, int32_t last) {
    const color_search *search = context;
    const kw_color *row = kwi_pixels_row(search->pixels, y);
    for (int32_t x = first; x <= last; x++) {
        if (kwi_color_in_range(row[x], search->range)) {
            return true;
        }
    }
    return false;
}

bool kw_pixels_overlaps(const kw_pixels *pixels, kw_color_range range, const kw_shape *shape,
                        kw_vec2 pos) {
    color_search search = {pixels, range};
    return kwi_each_span(shape, pos, pixels->width, pixels->height, span_has_color, &search);
}
