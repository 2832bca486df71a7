// Rules on which kw_shape_move and a world's sliding tasks must agree.
#ifndef KOWAZA_COLLIDE_SHAPE_SLIDE_H
#define KOWAZA_COLLIDE_SHAPE_SLIDE_H

#include <kowaza/maths.h>
#include <kowaza/shape.h>

// A slope of up to 45 degrees is a floor or a ceiling, and a steeper one is a wall.
static inline bool kwi_is_floor_or_ceiling(kw_vec2 normal) {
    const float rounding = 1e-4F; // keeps a slope of exactly 45 degrees a floor
    return kw_abs(normal.y) + rounding >= kw_abs(normal.x);
}

// On the very edge of a surface, these can count as inside it.
static inline bool kwi_is_point_or_segment(const kw_shape *shape) {
    return shape->type == KW_SHAPE_POINT || shape->type == KW_SHAPE_SEGMENT;
}

#endif
