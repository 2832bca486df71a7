#include "scene.h"

#include <kowaza/rect.h>

#include <math.h>

static float between(scene *bodies, float low, float high) {
    return kw_random_float(&bodies->random, low, high);
}

static float whole(scene *bodies, int32_t low, int32_t high) {
    return (float)kw_random_int(&bodies->random, low, high);
}

static float any_magnitude(scene *bodies) {
    const float fraction = between(bodies, 1, 1.99F);
    return ldexpf(fraction, kw_random_int(&bodies->random, -140, 127));
}

static float random_place(scene *bodies) {
    const float half_side = 7 * sqrtf((float)bodies->count + 1);
    switch (bodies->layout) {
    case CLUMPS: {
        const float clump = whole(bodies, -1, 1) * 65536;
        return clump + between(bodies, -half_side, half_side) / 6;
    }
    case LATTICE:
        return whole(bodies, -30, 30) * 2;
    case FAR_AWAY: {
        const float centers[] = {-3e38F, -1e20F, 16777216, 1e9F};
        const float center = centers[kw_random_int(&bodies->random, 0, 3)];
        return center + center * whole(bodies, -20, 20) * 0x1p-23F;
    }
    case EVERY_SCALE: {
        const float sign = whole(bodies, -1, 1);
        return sign * any_magnitude(bodies);
    }
    default:
        return between(bodies, -half_side, half_side);
    }
}

static float random_size(scene *bodies) {
    switch (bodies->layout) {
    case MIXED_SIZES:
        return 2 / between(bodies, 0.003F, 1);
    case LATTICE:
        return whole(bodies, 0, 5) * 2;
    case THIN:
        return kw_random_chance(&bodies->random, 0.4F) ? 300 : 0.5F;
    case EVERY_SCALE:
        return any_magnitude(bodies);
    default:
        return between(bodies, 4, 12);
    }
}

static float maybe_spoil(scene *bodies, float value) {
    const float spoilt[] = {NAN, INFINITY, -INFINITY, -1, -0.0F};
    if (bodies->layout == SPOILT && kw_random_chance(&bodies->random, 0.03F)) {
        return spoilt[kw_random_int(&bodies->random, 0, KW_COUNT(spoilt) - 1)];
    }
    return value;
}

kw_rect scene_random_rect(scene *bodies) {
    kw_rect rect;
    rect.x = maybe_spoil(bodies, random_place(bodies));
    rect.y = maybe_spoil(bodies, random_place(bodies));
    rect.w = maybe_spoil(bodies, random_size(bodies));
    rect.h = maybe_spoil(bodies, random_size(bodies));
    return rect;
}

// Bit i is set for about one body in 2^i.
static uint32_t random_body_groups(scene *bodies) {
    uint32_t groups = 0;
    for (int bit = 0; bit < 12; bit++) {
        groups |= (uint32_t)kw_random_chance(&bodies->random, ldexpf(0.9F, -bit)) << bit;
    }
    return groups;
}

uint32_t scene_random_groups(scene *bodies) {
    if (kw_random_chance(&bodies->random, 0.3F)) {
        return KW_ALL_GROUPS;
    }
    const uint32_t first = 1U << kw_random_int(&bodies->random, 0, 9);
    return first | 1U << kw_random_int(&bodies->random, 0, 31);
}

bool rect_is_finite(kw_rect rect) {
    return isfinite(rect.x) && isfinite(rect.y) && isfinite(rect.w) && isfinite(rect.h);
}

static void fill_and_build(scene *bodies) {
    const bool has_groups = bodies->count % 2 == 0;
    bool all_finite = true;
    for (uint32_t i = 0; i < bodies->count; i++) {
        kw_rect rect = scene_random_rect(bodies);
        rect.h = bodies->type == CIRCLES ? rect.w : rect.h;
        bodies->rects[i] = rect;
        bodies->x[i] = rect.x;
        bodies->y[i] = rect.y;
        bodies->radius[i] = rect.w / 2;
        bodies->groups[i] = has_groups ? random_body_groups(bodies) : 1;
        all_finite &= rect_is_finite(rect);
    }
    kw_bodies_desc desc = {.count = bodies->count, .groups = has_groups ? bodies->groups : NULL};
    if (bodies->type == CIRCLES) {
        desc.x = bodies->x;
        desc.y = bodies->y;
        desc.radius = bodies->radius;
    }
    desc.rects = bodies->type == RECTS ? bodies->rects : NULL;
    desc.bounds = bodies->type == BOUNDS ? bodies->rects : NULL;
    assert_int_equal(kw_broad_build(bodies->plain, &desc, NULL), all_finite);
    assert_int_equal(kw_broad_build(bodies->vector, &desc, NULL), all_finite);
}

void for_each_scene(void (*check)(scene *bodies)) {
    static const uint32_t counts[] = {0, 1, 4, 5, 18, 70, 257, 256, 901, SCENE_MAX};
    static scene bodies;
    bodies.random = (kw_random){2024};
    test_use_simd(true);
    bodies.vector = kw_broad_create(&(kw_broad_desc){.capacity = SCENE_MAX}, NULL);
    test_use_simd(false);
    for (size_t size = 0; size < KW_COUNT(counts); size++) {
        bodies.count = counts[size];
        for (bodies.type = 0; bodies.type < SCENE_TYPES; bodies.type++) {
            for (bodies.layout = 0; bodies.layout < SCENE_LAYOUTS; bodies.layout++) {
                // One is fresh and one is used, so equal answers also show that history is idle.
                bodies.plain = kw_broad_create(NULL, NULL);
                fill_and_build(&bodies);
                check(&bodies);
                kw_broad_destroy(bodies.plain);
            }
        }
    }
    kw_broad_destroy(bodies.vector);
}

bool scene_has(const scene *bodies, uint32_t body, uint32_t groups) {
    const kw_rect rect = bodies->rects[body];
    const float least = kw_min(rect.w, rect.h);
    const bool has_size = bodies->type == BOUNDS ? least >= 0 : least > 0;
    return (bodies->groups[body] & groups) && rect_is_finite(rect) && has_size;
}

static bool rect_touches_square(kw_rect rect, kw_vec2 center, float half) {
    return center.x - half <= rect.x + rect.w && rect.x <= center.x + half &&
           center.y - half <= rect.y + rect.h && rect.y <= center.y + half;
}

// Beside a size that is 2^53 times as large, doubles lose a gap which the edges still show.
bool rect_overlaps_circle(kw_rect rect, kw_vec2 center, float radius) {
    return rect_touches_square(rect, center, radius) &&
           kw_rect_overlaps_circle(rect, center, radius);
}

bool scene_overlaps_circle(const scene *bodies, uint32_t body, kw_vec2 center, float radius) {
    if (!rect_is_finite((kw_rect){center.x, center.y, radius, 0}) || radius < 0) {
        return false;
    }
    const kw_rect rect = bodies->rects[body];
    if (bodies->type == BOUNDS) {
        return rect_touches_square(rect, center, radius);
    }
    if (bodies->type == RECTS) {
        return radius == 0 ? kw_rect_contains(rect, center)
                           : rect_overlaps_circle(rect, center, radius);
    }
    const kw_shape probe = radius == 0 ? kw_point() : kw_circle(radius);
    const kw_shape circle = kw_circle(bodies->radius[body]);
    return kw_shape_overlaps(&probe, center, &circle, kw_vec(rect.x, rect.y));
}
