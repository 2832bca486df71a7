// Flipped, scaled and rotated copies of a mask.
#include "collide/mask/mask.h"
#include "collide/vector.h"

// Maps a place in the copy to one in the original, both measured from the centre.
typedef struct sampling {
    kwi_vec per_x, per_y;
} sampling;

// A right angle in floats is not quite one, but its copy should lose no pixel.
static kwi_vec direction_of(float angle) {
    const double nearly_zero = 1e-6;
    const kwi_vec direction = kwi_vec_of(kw_polar(1, angle));
    return kwi_vec_unit((kwi_vec){fabs(direction.x) < nearly_zero ? 0 : direction.x,
                                  fabs(direction.y) < nearly_zero ? 0 : direction.y});
}

static int32_t side_for(double extent) {
    const double rounding = 1e-3;
    return kwi_ceil_between(extent - rounding, 1, INT32_MAX);
}

static void resample(kw_mask *copy, const kw_mask *mask, sampling map) {
    const kwi_vec center = {mask->width / 2.0, mask->height / 2.0};
    for (int32_t y = 0; y < copy->height; y++) {
        const kwi_vec row = kwi_vec_along(center, map.per_y, y + (1 - copy->height) / 2.0);
        for (int32_t x = 0; x < copy->width; x++) {
            const kwi_vec source = kwi_vec_along(row, map.per_x, x + (1 - copy->width) / 2.0);
            kwi_mask_plot(copy, x, y,
                          kw_mask_get(mask, kwi_floor_between(source.x, -1, mask->width),
                                      kwi_floor_between(source.y, -1, mask->height)));
        }
    }
    kwi_mask_refresh(copy, 0, copy->height - 1);
}

kw_mask *kw_mask_copy(const kw_mask *mask, const kw_mask_copy_desc *desc, kw_error *error) {
    const kw_mask_copy_desc options = desc ? *desc : (kw_mask_copy_desc){.flip = KW_FLIP_NONE};
    const kwi_vec scale = {options.scale.x == 0 ? 1 : options.scale.x,
                           options.scale.y == 0 ? 1 : options.scale.y};
    if (!kwi_vec_is_finite(scale) || scale.x < 0 || scale.y < 0) {
        kw_error_set(error, KW_ERROR_INVALID,
                     "a mask's scale of (%g, %g): it must be positive and finite; mirror with flip",
                     scale.x, scale.y);
        return NULL;
    }
    const kwi_vec right = direction_of(options.angle);
    if (kwi_vec_is_zero(right)) {
        kw_error_set(error, KW_ERROR_INVALID, "a mask's angle of %g: it must be finite",
                     options.angle);
        return NULL;
    }
    const kwi_vec size = {mask->width * scale.x, mask->height * scale.y};
    kw_mask *copy = kw_mask_create_blank(
        options.allocator, side_for(size.x * fabs(right.x) + size.y * fabs(right.y)),
        side_for(size.x * fabs(right.y) + size.y * fabs(right.x)), error);
    if (copy) {
        const kwi_vec stretch = {(options.flip & KW_FLIP_X) != 0 ? -scale.x : scale.x,
                                 (options.flip & KW_FLIP_Y) != 0 ? -scale.y : scale.y};
        resample(copy, mask,
                 (sampling){{right.x / stretch.x, -right.y / stretch.y},
                            {right.y / stretch.x, right.x / stretch.y}});
    }
    return copy;
}
