// The bounds of a shape, rounded so that a broad phase loses no pair.
#include "collide/shape/placed.h"

#include <string.h>

// The float at or just above `x`. It steps without a branch, which would be unpredictable.
static inline float round_up(double x) {
    float result = (float)x;
    int32_t bits;
    memcpy(&bits, &result, sizeof bits);
    bits += (result < x) * (1 - 2 * (bits < 0));
    memcpy(&result, &bits, sizeof result);
    return result;
}

// The sizes are rounded so that x + w, summed in floats, still reaches the far side.
static inline kw_rect round_outwards(kwi_bounds bounds) {
    const float x = -round_up(-bounds.low.x);
    const float y = -round_up(-bounds.low.y);
    return (kw_rect){x, y, round_up((double)round_up(bounds.high.x) - x),
                     round_up((double)round_up(bounds.high.y) - y)};
}

// Bounds within this have a width that is still a float.
#define LIMIT (FLT_MAX / 2.0)

static kwi_vec within_limit(kwi_vec v) {
    return (kwi_vec){kwi_between(v.x, -LIMIT, LIMIT), kwi_between(v.y, -LIMIT, LIMIT)};
}

static kw_rect general_bounds(const kw_shape *shape, kw_vec2 pos) {
    kwi_placed placed;
    if (!kwi_place_shape(&placed, shape, kwi_vec_of(pos))) {
        return (kw_rect){pos.x, pos.y, 0, 0};
    }
    const kwi_bounds bounds = placed.hull.bounds;
    return round_outwards((kwi_bounds){within_limit(bounds.low), within_limit(bounds.high)});
}

kw_rect kw_shape_bounds(const kw_shape *shape, kw_vec2 pos) {
    if (shape->type == KW_SHAPE_CIRCLE || shape->type == KW_SHAPE_RECT) {
        const kwi_vec center = kwi_vec_add(kwi_vec_of(pos), kwi_vec_of(shape->offset));
        const kwi_vec half = shape->type == KW_SHAPE_RECT
                                 ? kwi_vec_of(shape->as.rect.half)
                                 : (kwi_vec){shape->as.circle.radius, shape->as.circle.radius};
        if (half.x > 0 && half.y > 0 && fabs(center.x) + fabs(center.y) + half.x + half.y < LIMIT) {
            return round_outwards(
                (kwi_bounds){kwi_vec_sub(center, half), kwi_vec_add(center, half)});
        }
    }
    return general_bounds(shape, pos);
}
