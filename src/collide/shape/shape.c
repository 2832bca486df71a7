// Making, turning and checking shapes.
#include "collide/mask/mask.h"
#include "collide/shape/placed.h"

#include <kowaza/compound.h>
#include <kowaza/tiles.h>

#include <string.h>

// Every byte is set, so that equal shapes can be hashed and compared as bytes.
static kw_shape blank(kw_shape_type type) {
    kw_shape shape;
    memset(&shape, 0, sizeof shape);
    shape.type = type;
    return shape;
}

kw_shape kw_point(void) {
    return blank(KW_SHAPE_POINT);
}

kw_shape kw_rectangle(float width, float height) {
    kw_shape shape = blank(KW_SHAPE_RECT);
    shape.as.rect.half = kw_vec(width / 2, height / 2);
    return shape;
}

kw_shape kw_circle(float radius) {
    kw_shape shape = blank(KW_SHAPE_CIRCLE);
    shape.as.circle.radius = radius;
    return shape;
}

kw_shape kw_box(float width, float height, float angle) {
    kw_shape shape = blank(KW_SHAPE_BOX);
    shape.as.box.half = kw_vec(width / 2, height / 2);
    shape.as.box.axis = kw_polar(1, angle);
    return shape;
}

kw_shape kw_segment(kw_vec2 from, kw_vec2 to) {
    kw_shape shape = blank(KW_SHAPE_SEGMENT);
    shape.as.segment.from = from;
    shape.as.segment.to = to;
    return shape;
}

kw_shape kw_capsule(kw_vec2 from, kw_vec2 to, float radius) {
    kw_shape shape = blank(KW_SHAPE_CAPSULE);
    shape.as.capsule.from = from;
    shape.as.capsule.to = to;
    shape.as.capsule.radius = radius;
    return shape;
}

static bool is_finite_point(kw_vec2 point) {
    return isfinite(point.x) && isfinite(point.y);
}

static bool are_finite_points(const kw_vec2 *points, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!is_finite_point(points[i])) {
            return false;
        }
    }
    return true;
}

// Positive when going from `from` by way of `by` to `to` turns clockwise on the screen.
static double turn(kw_vec2 from, kw_vec2 by, kw_vec2 to) {
    return kwi_vec_cross(kwi_vec_sub(kwi_vec_of(by), kwi_vec_of(from)),
                         kwi_vec_sub(kwi_vec_of(to), kwi_vec_of(from)));
}

static double distance_between(kw_vec2 a, kw_vec2 b) {
    return kwi_vec_length(kwi_vec_sub(kwi_vec_of(a), kwi_vec_of(b)));
}

// The corner of the hull that follows `from`, clockwise.
static kw_vec2 next_corner(const kw_vec2 *points, int32_t count, kw_vec2 from) {
    kw_vec2 next = from;
    for (int32_t i = 0; i < count; i++) {
        const double side = turn(from, next, points[i]);
        if (side < 0 ||
            (side == 0 && distance_between(from, points[i]) > distance_between(from, next))) {
            next = points[i];
        }
    }
    return next;
}

// Makes a polygon the convex hull of `points`, by wrapping them from the top left.
static void set_hull(kw_shape *shape, const kw_vec2 *points, int32_t count) {
    memset(&shape->as, 0, sizeof shape->as);
    if (!are_finite_points(points, count)) {
        // They are kept, so that the shape is not valid.
        shape->as.polygon.count = count;
        memcpy(shape->as.polygon.points, points, (size_t)count * sizeof *points);
        return;
    }
    kw_vec2 start = points[0];
    for (int32_t i = 1; i < count; i++) {
        if (points[i].y < start.y || (points[i].y == start.y && points[i].x < start.x)) {
            start = points[i];
        }
    }
    kw_vec2 corner = start;
    do {
        shape->as.polygon.points[shape->as.polygon.count++] = corner;
        corner = next_corner(points, count, corner);
    } while (shape->as.polygon.count < count && (corner.x != start.x || corner.y != start.y));
}

kw_shape kw_polygon(const kw_vec2 *points, int32_t count) {
    KW_ASSERT(count >= 3 && count <= KW_POLYGON_MAX, "a polygon takes 3 to 8 points");
    kw_shape shape = blank(KW_SHAPE_POLYGON);
    set_hull(&shape, points, count);
    return shape;
}

kw_shape kw_path(const kw_vec2 *points, int32_t count, float radius) {
    kw_shape shape = blank(KW_SHAPE_PATH);
    shape.as.path.points = points;
    shape.as.path.count = count;
    shape.as.path.radius = radius;
    return shape;
}

kw_shape kw_mask_shape(const kw_mask *mask) {
    kw_shape shape = blank(KW_SHAPE_MASK);
    shape.as.mask = mask;
    return shape;
}

kw_shape kw_mask_shape_centered(const kw_mask *mask) {
    kw_shape shape = kw_mask_shape(mask);
    if (mask) {
        shape.offset = kw_vec((float)mask->width / -2, (float)mask->height / -2);
    }
    return shape;
}

kw_shape kw_compound_shape(const kw_compound *compound) {
    kw_shape shape = blank(KW_SHAPE_COMPOUND);
    shape.as.compound = compound;
    return shape;
}

kw_shape kw_tiles_shape(const kw_tiles *tiles) {
    kw_shape shape = blank(KW_SHAPE_TILES);
    shape.as.tiles = tiles;
    return shape;
}

kw_shape kw_shape_offset(kw_shape shape, kw_vec2 offset) {
    shape.offset = kw_vec_add(shape.offset, offset);
    return shape;
}

// Where the two axes end up.
typedef struct basis {
    kw_vec2 x, y;
} basis;

static kw_vec2 apply(basis axes, kw_vec2 point) {
    return kw_vec_add(kw_vec_scale(axes.x, point.x), kw_vec_scale(axes.y, point.y));
}

static void transform_polygon(kw_shape *shape, basis axes) {
    const int32_t count = shape->as.polygon.count;
    if (count < 1 || count > KW_POLYGON_MAX) {
        return;
    }
    kw_vec2 points[KW_POLYGON_MAX];
    for (int32_t i = 0; i < count; i++) {
        points[i] = apply(axes, shape->as.polygon.points[i]);
    }
    // Rounding can dent a corner that was nearly straight.
    set_hull(shape, points, count);
}

kw_shape kw_shape_transform(const kw_shape *shape, float angle, kw_flip flip) {
    kw_shape result = *shape;
    if (!kwi_is_simple(shape) || (angle == 0 && flip == KW_FLIP_NONE)) {
        return result;
    }
    const kw_vec2 right = kw_polar(1, angle);
    const basis axes = {
        kw_vec_scale(right, (flip & KW_FLIP_X) != 0 ? -1.0F : 1.0F),
        kw_vec_scale(kw_vec(-right.y, right.x), (flip & KW_FLIP_Y) != 0 ? -1.0F : 1.0F)};
    result.offset = apply(axes, shape->offset);
    if (shape->type == KW_SHAPE_RECT && angle != 0) {
        result.type = KW_SHAPE_BOX;
        result.as.box.half = shape->as.rect.half;
        result.as.box.axis = right;
    } else if (shape->type == KW_SHAPE_BOX) {
        result.as.box.axis = kw_vec_normalize(apply(axes, shape->as.box.axis));
    } else if (shape->type == KW_SHAPE_SEGMENT) {
        result.as.segment.from = apply(axes, shape->as.segment.from);
        result.as.segment.to = apply(axes, shape->as.segment.to);
    } else if (shape->type == KW_SHAPE_CAPSULE) {
        result.as.capsule.from = apply(axes, shape->as.capsule.from);
        result.as.capsule.to = apply(axes, shape->as.capsule.to);
    } else if (shape->type == KW_SHAPE_POLYGON) {
        transform_polygon(&result, axes);
    }
    return result;
}

static bool is_length(float length) {
    return length >= 0 && length <= FLT_MAX;
}

static bool is_size(kw_vec2 size) {
    return is_length(size.x) && is_length(size.y);
}

static bool is_direction(kw_vec2 axis) {
    const double tolerance = 1e-3;
    return fabs(kwi_vec_length(kwi_vec_of(axis)) - 1) < tolerance;
}

// Every corner is on the same side of every edge, and the outline goes round only once.
static bool is_convex(const kw_vec2 *points, int32_t count) {
    if (count < 1 || count > KW_POLYGON_MAX || !are_finite_points(points, count)) {
        return false;
    }
    bool clockwise = false;
    bool anticlockwise = false;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t j = i + 1; j < count; j++) {
            for (int32_t k = j + 1; k < count; k++) {
                const double side = turn(points[i], points[j], points[k]);
                clockwise |= side > 0;
                anticlockwise |= side < 0;
            }
        }
    }
    return !(clockwise && anticlockwise);
}

static bool are_valid_tiles(const kw_tiles *tiles) {
    return tiles && tiles->cells && tiles->columns >= 0 && tiles->rows >= 0 &&
           is_size(tiles->tile_size);
}

bool kw_shape_is_valid(const kw_shape *shape) {
    if (!is_finite_point(shape->offset)) {
        return false;
    }
    switch (shape->type) {
    case KW_SHAPE_NONE:
    case KW_SHAPE_POINT:
        return true;
    case KW_SHAPE_RECT:
        return is_size(shape->as.rect.half);
    case KW_SHAPE_CIRCLE:
        return is_length(shape->as.circle.radius);
    case KW_SHAPE_SEGMENT:
        return is_finite_point(shape->as.segment.from) && is_finite_point(shape->as.segment.to);
    case KW_SHAPE_CAPSULE:
        return is_finite_point(shape->as.capsule.from) && is_finite_point(shape->as.capsule.to) &&
               is_length(shape->as.capsule.radius);
    case KW_SHAPE_BOX:
        return is_size(shape->as.box.half) && is_direction(shape->as.box.axis);
    case KW_SHAPE_POLYGON:
        return is_convex(shape->as.polygon.points, shape->as.polygon.count);
    case KW_SHAPE_MASK:
        return shape->as.mask != NULL;
    case KW_SHAPE_TILES:
        return are_valid_tiles(shape->as.tiles);
    case KW_SHAPE_COMPOUND:
        return shape->as.compound != NULL;
    case KW_SHAPE_PATH:
        return shape->as.path.points && shape->as.path.count >= 0 &&
               is_length(shape->as.path.radius) &&
               are_finite_points(shape->as.path.points, shape->as.path.count);
    default:
        return false;
    }
}
