// Whether two shapes overlap, and their contact. Circles and rectangles take a short way.
#include "collide/shape/local.h"
#include "collide/shape/mask_pair.h"
#include "collide/shape/minkowski.h"
#include "collide/shape/placed.h"

#include <kowaza/rect.h>

// A circle or a rectangle, as a rectangle that is grown by a radius. Two of them overlap when the
// centre of one is inside their sum.
typedef struct rounded {
    kwi_vec half;
    double radius;
} rounded;

static inline bool is_rounded(const kw_shape *shape) {
    return shape->type == KW_SHAPE_CIRCLE || shape->type == KW_SHAPE_RECT;
}

static inline rounded rounded_of(const kw_shape *shape) {
    return shape->type == KW_SHAPE_CIRCLE ? (rounded){{0, 0}, shape->as.circle.radius}
                                          : (rounded){kwi_vec_of(shape->as.rect.half), 0};
}

static inline bool has_area(rounded shape) {
    return kwi_least(shape.half.x, shape.half.y) + shape.radius > 0;
}

static inline kwi_vec center_from(const kw_shape *a, kw_vec2 pos_a, const kw_shape *b,
                                  kw_vec2 pos_b) {
    return kwi_vec_add(kwi_vec_sub(kwi_vec_of(pos_a), kwi_vec_of(pos_b)),
                       kwi_vec_sub(kwi_vec_of(a->offset), kwi_vec_of(b->offset)));
}

// How far apart the two rectangles are on each axis; negative where they overlap.
static inline kwi_vec rounded_gap(rounded a, rounded b, kwi_vec center) {
    return kwi_vec_sub((kwi_vec){fabs(center.x), fabs(center.y)}, kwi_vec_add(a.half, b.half));
}

static inline bool rounded_overlap(rounded a, rounded b, kwi_vec center) {
    const kwi_vec gap = rounded_gap(a, b, center);
    const kwi_vec outside = {(gap.x + fabs(gap.x)) / 2, (gap.y + fabs(gap.y)) / 2};
    const double radius = a.radius + b.radius;
    const bool inside = (gap.x < 0) & (gap.y < 0);
    const bool within_radius = kwi_vec_dot(outside, outside) < radius * radius;
    const bool finite = isfinite(gap.x + gap.y + radius);
    const bool a_counts = has_area(a);
    const bool b_counts = has_area(b);
    return (inside | within_radius) & finite & a_counts & b_counts;
}

// The middle of what two ranges share on one axis, or b's end if that is nothing.
static double shared_middle(double center, double half_a, double half_b) {
    return (kwi_between(center - half_a, -half_b, half_b) +
            kwi_between(center + half_a, -half_b, half_b)) /
           2;
}

// `base` is the centre of b.
static kw_hit rounded_contact(rounded a, rounded b, kwi_vec center, kwi_vec base) {
    const kwi_vec gap = rounded_gap(a, b, center);
    const kwi_vec side = {center.x > 0 ? 1 : -1, center.y > 0 ? 1 : -1};
    kwi_vec point = {shared_middle(center.x, a.half.x, b.half.x),
                     shared_middle(center.y, a.half.y, b.half.y)};
    kwi_vec normal;
    double distance;
    if (gap.x > 0 && gap.y > 0) {
        distance = kwi_vec_length(gap);
        normal = (kwi_vec){side.x * gap.x / distance, side.y * gap.y / distance};
    } else if (gap.x > gap.y) {
        distance = gap.x;
        normal = (kwi_vec){side.x, 0};
        point.x = side.x * b.half.x;
    } else {
        distance = gap.y;
        normal = (kwi_vec){0, side.y};
        point.y = side.y * b.half.y;
    }
    point = kwi_vec_along(kwi_vec_add(base, point), normal, b.radius);
    return (kw_hit){.point = kwi_vec_narrow(point),
                    .normal = kwi_vec_narrow(normal),
                    .depth = kwi_narrow(kwi_most(a.radius + b.radius - distance, 0))};
}

bool kw_rect_overlaps_circle(kw_rect rect, kw_vec2 center, float radius) {
    const kwi_vec half = {rect.w / 2.0, rect.h / 2.0};
    const kwi_vec corner = kwi_vec_sub(kwi_vec_of(center), (kwi_vec){rect.x, rect.y});
    return rounded_overlap((rounded){{0, 0}, radius}, (rounded){half, 0},
                           kwi_vec_sub(corner, half));
}

static bool pieces_overlap(void *context, const kwi_piece *a, const kwi_piece *b) {
    (void)context;
    return kwi_convex_overlaps(&a->convex, &b->convex);
}

bool kwi_placed_overlap(const kwi_placed *a, const kwi_placed *b) {
    if (kwi_is_simple(b->shape)) {
        return kwi_convex_overlaps(&a->hull, &b->hull);
    }
    if (kwi_are_masks(a, b)) {
        return kwi_masks_overlap(a, b);
    }
    return kwi_each_pair(a, b, &(kwi_search){.cut = KWI_CUT_RUNS}, pieces_overlap, NULL);
}

bool kwi_placed_find_contact(const kwi_placed *a, const kwi_placed *b, kwi_vec hint,
                             kwi_effort effort, kwi_exact_hit *hit) {
    if (effort == KWI_EFFORT_LOCAL) {
        return kwi_placed_local_contact(a, b, hint, hit);
    }
    if (!kwi_placed_overlap(a, b)) {
        return false;
    }
    *hit = kwi_placed_contact(a, b, hint, effort);
    return true;
}

static bool general_contact(const kw_shape *a, kw_vec2 pos_a, const kw_shape *b, kw_vec2 pos_b,
                            kwi_effort effort, kw_hit *hit) {
    kwi_placed_pair pair;
    if (!kwi_place_pair(&pair, a, pos_a, b, pos_b)) {
        return false;
    }
    if (!hit) {
        return kwi_placed_overlap(&pair.a, &pair.b);
    }
    const kwi_vec still = {0, 0};
    kwi_exact_hit exact;
    if (!kwi_placed_find_contact(&pair.a, &pair.b, still, effort, &exact)) {
        return false;
    }
    kwi_pair_report(&pair, &exact, still, hit);
    return true;
}

bool kw_shape_overlaps(const kw_shape *a, kw_vec2 pos_a, const kw_shape *b, kw_vec2 pos_b) {
    if (is_rounded(a) && is_rounded(b)) {
        return rounded_overlap(rounded_of(a), rounded_of(b), center_from(a, pos_a, b, pos_b));
    }
    return general_contact(a, pos_a, b, pos_b, KWI_EFFORT_BOUNDED, NULL);
}

bool kwi_shape_contact(const kw_shape *a, kw_vec2 pos_a, const kw_shape *b, kw_vec2 pos_b,
                       kwi_effort effort, kw_hit *hit) {
    if (!is_rounded(a) || !is_rounded(b)) {
        return general_contact(a, pos_a, b, pos_b, effort, hit);
    }
    const kwi_vec center = center_from(a, pos_a, b, pos_b);
    if (!rounded_overlap(rounded_of(a), rounded_of(b), center)) {
        return false;
    }
    if (hit) {
        const kwi_vec base = kwi_vec_add(kwi_vec_of(pos_b), kwi_vec_of(b->offset));
        *hit = rounded_contact(rounded_of(a), rounded_of(b), center, base);
    }
    return true;
}

bool kw_shape_contact(const kw_shape *a, kw_vec2 pos_a, const kw_shape *b, kw_vec2 pos_b,
                      kw_hit *hit) {
    return kwi_shape_contact(a, pos_a, b, pos_b, KWI_EFFORT_BOUNDED, hit);
}
