#include "collide/shape/convex.h"

// Corners that differ in height by less than this many pixels make a flat side.
#define FLAT_TOLERANCE 1e-4

static void begin(kwi_convex *convex, kwi_vec first, double radius) {
    convex->count = 1;
    convex->thin = false;
    convex->upright = false;
    convex->radius = radius;
    convex->bounds = (kwi_bounds){first, first};
    convex->points[0] = first;
}

static void append(kwi_convex *convex, kwi_vec point) {
    const bool repeats = kwi_vec_is_zero(kwi_vec_sub(point, convex->points[convex->count - 1])) ||
                         kwi_vec_is_zero(kwi_vec_sub(point, convex->points[0]));
    if (!repeats) {
        convex->points[convex->count++] = point;
        convex->bounds = kwi_bounds_include(convex->bounds, point);
    }
}

void kwi_convex_from_bounds(kwi_convex *convex, kwi_bounds bounds) {
    begin(convex, bounds.low, 0);
    append(convex, (kwi_vec){bounds.high.x, bounds.low.y});
    append(convex, bounds.high);
    append(convex, (kwi_vec){bounds.low.x, bounds.high.y});
    convex->upright = true;
}

void kwi_convex_from_capsule(kwi_convex *convex, kwi_vec from, kwi_vec to, double radius) {
    begin(convex, from, radius);
    append(convex, to);
    convex->thin = radius == 0;
    convex->bounds = kwi_bounds_grow(convex->bounds, radius);
}

static bool from_ends(kwi_convex *convex, kwi_vec origin, kw_vec2 from, kw_vec2 to, float radius) {
    kwi_convex_from_capsule(convex, kwi_vec_add(origin, kwi_vec_of(from)),
                            kwi_vec_add(origin, kwi_vec_of(to)), radius);
    return true;
}

static bool from_rect(kwi_convex *convex, kwi_vec origin, kwi_vec half) {
    const kwi_bounds bounds = {kwi_vec_sub(origin, half), kwi_vec_add(origin, half)};
    kwi_convex_from_bounds(convex, bounds);
    return half.x > 0 && half.y > 0;
}

static bool from_box(kwi_convex *convex, kwi_vec origin, kwi_vec half, kwi_vec axis) {
    const kwi_vec across = kwi_vec_scale(axis, half.x);
    const kwi_vec down = kwi_vec_scale((kwi_vec){-axis.y, axis.x}, half.y);
    const kwi_vec falling = kwi_vec_add(across, down);
    const kwi_vec rising = kwi_vec_sub(across, down);
    begin(convex, kwi_vec_sub(origin, falling), 0);
    append(convex, kwi_vec_add(origin, rising));
    append(convex, kwi_vec_add(origin, falling));
    append(convex, kwi_vec_sub(origin, rising));
    return half.x > 0 && half.y > 0 && !kwi_vec_is_zero(axis);
}

static bool from_polygon(kwi_convex *convex, kwi_vec origin, const kw_vec2 *points, int32_t count) {
    if (count < 1 || count > KW_POLYGON_MAX) {
        return false;
    }
    const kwi_vec first = kwi_vec_of(points[0]);
    double area = 0;
    for (int32_t i = 2; i < count; i++) {
        area += kwi_vec_cross(kwi_vec_sub(kwi_vec_of(points[i - 1]), first),
                              kwi_vec_sub(kwi_vec_of(points[i]), first));
    }
    begin(convex, kwi_vec_add(origin, first), 0);
    for (int32_t i = 1; i < count; i++) {
        append(convex, kwi_vec_add(origin, kwi_vec_of(points[area > 0 ? i : count - i])));
    }
    return area != 0;
}

static bool from_type(kwi_convex *convex, const kw_shape *shape, kwi_vec origin) {
    const kw_vec2 zero = {0, 0};
    switch (shape->type) {
    case KW_SHAPE_POINT:
        return from_ends(convex, origin, zero, zero, 0);
    case KW_SHAPE_SEGMENT:
        return from_ends(convex, origin, shape->as.segment.from, shape->as.segment.to, 0);
    case KW_SHAPE_CIRCLE:
        return shape->as.circle.radius > 0 &&
               from_ends(convex, origin, zero, zero, shape->as.circle.radius);
    case KW_SHAPE_CAPSULE:
        return shape->as.capsule.radius > 0 &&
               from_ends(convex, origin, shape->as.capsule.from, shape->as.capsule.to,
                         shape->as.capsule.radius);
    case KW_SHAPE_RECT:
        return from_rect(convex, origin, kwi_vec_of(shape->as.rect.half));
    case KW_SHAPE_BOX:
        return from_box(convex, origin, kwi_vec_of(shape->as.box.half),
                        kwi_vec_of(shape->as.box.axis));
    case KW_SHAPE_POLYGON:
        return from_polygon(convex, origin, shape->as.polygon.points, shape->as.polygon.count);
    default:
        return false;
    }
}

bool kwi_convex_from_shape(kwi_convex *convex, const kw_shape *shape, kwi_vec origin) {
    if (!from_type(convex, shape, origin)) {
        return false;
    }
    // One NaN or infinity spoils the sum.
    kwi_vec sum = {convex->radius, 0};
    for (int32_t i = 0; i < convex->count; i++) {
        sum = kwi_vec_add(sum, convex->points[i]);
    }
    return kwi_vec_is_finite(sum);
}

void kwi_convex_move(kwi_convex *convex, kwi_vec by) {
    convex->bounds = kwi_bounds_move(convex->bounds, by);
    for (int32_t i = 0; i < convex->count; i++) {
        convex->points[i] = kwi_vec_add(convex->points[i], by);
    }
}

// The corner or side that is furthest in some direction.
typedef struct extreme {
    double height;    // along that direction
    double low, high; // along the tangent
} extreme;

static extreme find_extreme(const kwi_convex *convex, kwi_vec direction, kwi_vec tangent) {
    extreme found = {-INFINITY, INFINITY, -INFINITY};
    for (int32_t i = 0; i < convex->count; i++) {
        found.height = kwi_most(found.height, kwi_vec_dot(convex->points[i], direction));
    }
    for (int32_t i = 0; i < convex->count; i++) {
        if (kwi_vec_dot(convex->points[i], direction) >= found.height - FLAT_TOLERANCE) {
            const double place = kwi_vec_dot(convex->points[i], tangent);
            found.low = kwi_least(found.low, place);
            found.high = kwi_most(found.high, place);
        }
    }
    return found;
}

kwi_vec kwi_convex_touch_point(const kwi_convex *a, kwi_vec shift, const kwi_convex *b,
                               kwi_vec normal) {
    const kwi_vec tangent = {-normal.y, normal.x};
    const extreme of_a = find_extreme(a, kwi_vec_negate(normal), tangent);
    const extreme of_b = find_extreme(b, normal, tangent);
    const double slide = kwi_vec_dot(shift, tangent);
    const double low = kwi_between(of_a.low + slide, of_b.low, of_b.high);
    const double high = kwi_between(of_a.high + slide, of_b.low, of_b.high);
    return kwi_vec_along(kwi_vec_scale(normal, of_b.height + b->radius), tangent, (low + high) / 2);
}

// Widens the range to hold the part of an edge that is between two heights.
static void include_edge(kwi_vec from, kwi_vec to, double top, double bottom, double *left,
                         double *right) {
    if (kwi_most(from.y, to.y) < top || kwi_least(from.y, to.y) > bottom) {
        return;
    }
    const double slope = from.y == to.y ? 0 : (to.x - from.x) / (to.y - from.y);
    const double start = from.x + slope * (kwi_between(from.y, top, bottom) - from.y);
    const double end = to.x + slope * (kwi_between(to.y, top, bottom) - to.y);
    *left = kwi_least(*left, kwi_least(start, end));
    *right = kwi_most(*right, kwi_most(start, end));
}

bool kwi_convex_span(const kwi_convex *convex, double top, double bottom, double *left,
                     double *right) {
    const kwi_bounds *bounds = &convex->bounds;
    if (bounds->high.y < top || bounds->low.y > bottom) {
        return false;
    }
    if (convex->upright) {
        *left = bounds->low.x;
        *right = bounds->high.x;
        return true;
    }
    const double radius = convex->radius;
    *left = INFINITY;
    *right = -INFINITY;
    kwi_vec previous = convex->points[convex->count - 1];
    for (int32_t i = 0; i < convex->count; i++) {
        include_edge(previous, convex->points[i], top - radius, bottom + radius, left, right);
        previous = convex->points[i];
    }
    // Above and below the hull, the rounding is narrower than its radius.
    const double beyond = kwi_most(top - bounds->high.y, bounds->low.y - bottom) + radius;
    const double reach = beyond > 0 ? sqrt(kwi_most(radius * radius - beyond * beyond, 0)) : radius;
    *left -= reach;
    *right += reach;
    return *left <= *right;
}
