// Area, point, shape, ray and nearest queries, against a loop over every body.
#include "scene.h"

#include <kowaza/cast.h>
#include <kowaza/rect.h>

#include <math.h>
#include <stdlib.h>

enum { QUERIES = 40 };

typedef struct answer {
    uint32_t count;
    uint32_t bodies[SCENE_MAX];
} answer;

// Takes turns between the two kinds of kernel.
static kw_broad *broad_for(const scene *bodies, int query) {
    return query % 2 ? bodies->plain : bodies->vector;
}

static void assert_same(const answer *found, const answer *expected) {
    assert_int_equal(found->count, expected->count);
    assert_memory_equal(found->bodies, expected->bodies, found->count * sizeof(uint32_t));
}

static kw_shape shape_of(const scene *bodies, uint32_t body) {
    const kw_rect rect = bodies->rects[body];
    if (bodies->type == CIRCLES) {
        return kw_circle(bodies->radius[body]);
    }
    return kw_shape_offset(kw_rectangle(rect.w, rect.h), kw_vec(rect.w / 2, rect.h / 2));
}

static kw_vec2 place_of(const scene *bodies, uint32_t body) {
    return kw_vec(bodies->x[body], bodies->y[body]);
}

static bool overlaps_area(const scene *bodies, uint32_t body, kw_rect area) {
    if (bodies->type == CIRCLES) {
        return rect_overlaps_circle(area, place_of(bodies, body), bodies->radius[body]);
    }
    return bodies->type == RECTS ? kw_rect_overlaps(area, bodies->rects[body])
                                 : kw_rect_touches(area, bodies->rects[body]);
}

static void check_areas(scene *bodies) {
    for (int query = 0; query < QUERIES; query++) {
        kw_rect area = scene_random_rect(bodies);
        area.w *= query % 3 ? 1 : 20;
        area.h *= query % 5 ? 1 : 20;
        const uint32_t groups = scene_random_groups(bodies);
        answer expected = {0};
        for (uint32_t i = 0; i < bodies->count && rect_is_finite(area); i++) {
            if (scene_has(bodies, i, groups) && overlaps_area(bodies, i, area)) {
                expected.bodies[expected.count++] = i;
            }
        }
        answer found;
        found.count =
            kw_broad_query_rect(broad_for(bodies, query), area, groups, found.bodies, SCENE_MAX);
        assert_same(&found, &expected);
    }
}

static void check_points(scene *bodies) {
    for (int query = 0; query < QUERIES; query++) {
        const kw_rect place = scene_random_rect(bodies);
        const kw_vec2 point = kw_vec(place.x, place.y);
        const uint32_t groups = scene_random_groups(bodies);
        answer expected = {0};
        for (uint32_t i = 0; i < bodies->count; i++) {
            if (scene_has(bodies, i, groups) && scene_overlaps_circle(bodies, i, point, 0)) {
                expected.bodies[expected.count++] = i;
            }
        }
        answer found;
        found.count =
            kw_broad_query_point(broad_for(bodies, query), point, groups, found.bodies, SCENE_MAX);
        assert_same(&found, &expected);
    }
}

// Doubles cannot settle a slanted edge between numbers that are hundreds of bits apart.
static bool is_of_one_scale(const scene *bodies) {
    return bodies->layout != EVERY_SCALE;
}

static void check_shapes(scene *bodies) {
    for (int query = 0; query < QUERIES / 4 && is_of_one_scale(bodies); query++) {
        const kw_rect place = scene_random_rect(bodies);
        const kw_vec2 pos = kw_vec(place.x, place.y);
        const kw_shape laser = kw_capsule(kw_vec(0, 0), kw_vec(place.w * 9, place.h * -5), 3);
        const bool is_sound = rect_is_finite(place);
        const uint32_t groups = scene_random_groups(bodies);
        answer expected = {0};
        for (uint32_t i = 0; i < bodies->count && is_sound; i++) {
            const kw_shape body = shape_of(bodies, i);
            const bool overlaps = bodies->type == BOUNDS
                                      ? overlaps_area(bodies, i, kw_shape_bounds(&laser, pos))
                                      : kw_shape_overlaps(&laser, pos, &body, place_of(bodies, i));
            if (scene_has(bodies, i, groups) && overlaps) {
                expected.bodies[expected.count++] = i;
            }
        }
        answer found;
        found.count = kw_broad_query_shape(broad_for(bodies, query), &laser, pos, groups,
                                           found.bodies, SCENE_MAX);
        assert_same(&found, &expected);
    }
}

// The time at which kw_ray_cast meets a body, or infinity.
static float time_of_hit(const scene *bodies, uint32_t body, kw_vec2 from, kw_vec2 delta,
                         kw_hit *hit) {
    const kw_shape shape = shape_of(bodies, body);
    return kw_ray_cast(from, delta, &shape, place_of(bodies, body), hit) ? hit->time : INFINITY;
}

static void check_ray(const scene *bodies, kw_broad *broad, kw_vec2 from, kw_vec2 delta,
                      uint32_t groups) {
    kw_hit expected;
    float first = INFINITY;
    for (uint32_t i = 0; i < bodies->count; i++) {
        if (scene_has(bodies, i, groups)) {
            first = kw_min(first, time_of_hit(bodies, i, from, delta, &expected));
        }
    }
    uint32_t body;
    kw_hit hit;
    assert_int_equal(kw_broad_cast_ray(broad, from, delta, groups, &body, &hit), first <= 1);
    if (first <= 1) {
        assert_true(scene_has(bodies, body, groups));
        assert_near(hit.time, first, 1e-4);
        assert_near(time_of_hit(bodies, body, from, delta, &expected), first, 1e-4);
        assert_near(hit.normal.x, expected.normal.x, 1e-4);
        assert_near(hit.normal.y, expected.normal.y, 1e-4);
        assert_near(hit.point.x, expected.point.x, 0.01);
        assert_near(hit.depth, expected.depth, 0.01);
    }
}

// Where rays graze edges, boxes differ from rectangle shapes by design; rules_test.c covers those.
static void check_rays(scene *bodies) {
    const bool is_smooth = bodies->layout <= MIXED_SIZES || bodies->layout == THIN;
    if (!is_of_one_scale(bodies) || (bodies->type != CIRCLES && !is_smooth)) {
        return;
    }
    for (int query = 0; query < QUERIES / 2; query++) {
        const kw_rect place = scene_random_rect(bodies);
        const float length = query % 5 ? 200 : 1e6F;
        const kw_vec2 delta = kw_random_in_circle(&bodies->random, length);
        check_ray(bodies, broad_for(bodies, query), kw_vec(place.x, place.y), delta,
                  scene_random_groups(bodies));
    }
}

typedef struct ranked {
    double distance;
    uint32_t body;
} ranked;

static int compare_ranked(const void *left, const void *right) {
    const ranked *a = left;
    const ranked *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return a->body < b->body ? -1 : 1;
}

static double distance_to(const scene *bodies, uint32_t body, kw_vec2 point) {
    const kw_rect rect = bodies->rects[body];
    const bool is_circle = bodies->type == CIRCLES;
    const float right = is_circle ? rect.x : rect.x + rect.w;
    const float bottom = is_circle ? rect.y : rect.y + rect.h;
    const double dx = (double)point.x - kw_clamp(point.x, rect.x, right);
    const double dy = (double)point.y - kw_clamp(point.y, rect.y, bottom);
    return fmax(0, sqrt(dx * dx + dy * dy) - (is_circle ? bodies->radius[body] : 0));
}

static void check_nearest(scene *bodies) {
    for (int query = 0; query < QUERIES / 2; query++) {
        const kw_rect place = scene_random_rect(bodies);
        const kw_vec2 point = kw_vec(place.x * (query % 7 ? 1 : 1000), place.y);
        const float reach = query % 3 ? INFINITY : place.w * 4;
        const uint32_t wanted = (uint32_t)kw_random_int(&bodies->random, 0, 20);
        const uint32_t groups = scene_random_groups(bodies);
        ranked all[SCENE_MAX];
        uint32_t count = 0;
        for (uint32_t i = 0; i < bodies->count && isfinite(point.x) && isfinite(point.y); i++) {
            all[count] = (ranked){distance_to(bodies, i, point), i};
            count += scene_has(bodies, i, groups) && all[count].distance <= reach;
        }
        qsort(all, count, sizeof *all, compare_ranked);
        answer expected = {0};
        for (; expected.count < count && expected.count < wanted; expected.count++) {
            expected.bodies[expected.count] = all[expected.count].body;
        }
        answer found;
        found.count = kw_broad_query_nearest(broad_for(bodies, query), point, reach, groups,
                                             found.bodies, wanted);
        assert_same(&found, &expected);
    }
}

static void areas_match_a_loop(void **state) {
    (void)state;
    for_each_scene(check_areas);
}

static void points_match_a_loop(void **state) {
    (void)state;
    for_each_scene(check_points);
}

static void shapes_match_a_loop(void **state) {
    (void)state;
    for_each_scene(check_shapes);
}

static void rays_match_a_loop(void **state) {
    (void)state;
    for_each_scene(check_rays);
}

static void nearest_bodies_match_a_sort(void **state) {
    (void)state;
    for_each_scene(check_nearest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(areas_match_a_loop),          cmocka_unit_test(points_match_a_loop),
        cmocka_unit_test(shapes_match_a_loop),         cmocka_unit_test(rays_match_a_loop),
        cmocka_unit_test(nearest_bodies_match_a_sort),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
