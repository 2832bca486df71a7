// The rules of shapes and rectangles, case by case.
#include "reference.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const kw_vec2 origin = {0, 0};

static bool meet(kw_shape a, float x, float y, kw_shape b) {
    return kw_shape_overlaps(&a, kw_vec(x, y), &b, origin);
}

static kw_shape shape_of(kw_rect rect) {
    return kw_shape_offset(kw_rectangle(rect.w, rect.h),
                           kw_vec(rect.x + rect.w / 2, rect.y + rect.h / 2));
}

static void a_point_on_a_seam_is_in_the_second_tile(void **state) {
    (void)state;
    const kw_rect first = {0, 0, 10, 10};
    const kw_rect second = {10, 0, 10, 10};
    assert_false(kw_rect_contains(first, kw_vec(10, 5)));
    assert_true(kw_rect_contains(second, kw_vec(10, 5)));
    assert_false(kw_recti_contains((kw_recti){0, 0, 10, 10}, 10, 5));
    assert_true(kw_recti_contains((kw_recti){10, 0, 10, 10}, 10, 5));
    assert_false(meet(kw_point(), 10, 5, shape_of(first)));
    assert_true(meet(kw_point(), 10, 5, shape_of(second)));
    assert_false(meet(kw_point(), 10, 5, tiles_from_text((const char *[]){"#."}, 1, 10, 10)));
    assert_true(meet(kw_point(), 10, 5, tiles_from_text((const char *[]){".#"}, 1, 10, 10)));
}

static void small_numbers_are_not_truncated(void **state) {
    (void)state;
    const kw_rect rect = {0.5F, 0.5F, 0.25F, 0.5F};
    assert_true(kw_rect_overlaps_circle(rect, kw_vec(0.7F, 0.7F), 0.25F));
    assert_true(meet(kw_circle(0.25F), 0.7F, 0.7F, shape_of(rect)));
    assert_false(kw_rect_overlaps_circle(rect, kw_vec(1, 0.7F), 0.25F));
    assert_false(kw_rect_overlaps_circle(rect, kw_vec(0.95F, 0.3F), 0.25F));
}

static void no_area_overlaps_nothing(void **state) {
    (void)state;
    const kw_rect room = {0, 0, 10, 10};
    assert_false(kw_rect_overlaps((kw_rect){1, 1, 0, 0}, room));
    assert_true(kw_rect_touches((kw_rect){1, 1, 0, 0}, room));
    const kw_vec2 line[] = {{0, 0}, {1, 1}, {2, 2}};
    const kw_shape empty[] = {
        {0},           kw_rectangle(0, 0),  kw_rectangle(4, 0),  kw_rectangle(-4, -4),
        kw_circle(0),  kw_box(0, 4, 1),     kw_polygon(line, 3), kw_capsule(line[0], line[1], 0),
        kw_circle(-3), kw_path(line, 3, 0), kw_path(line, 0, 2)};
    const kw_shape others[] = {shape_of(room), kw_circle(9), kw_box(9, 9, 1), kw_point()};
    for (size_t i = 0; i < KW_COUNT(empty); i++) {
        for (size_t j = 0; j < KW_COUNT(others); j++) {
            assert_false(meet(empty[i], 1, 1, others[j]));
            assert_false(meet(others[j], 0, 0, empty[i]));
            assert_false(
                kw_shape_cast(&empty[i], kw_vec(-20, 1), kw_vec(40, 0), &others[j], origin, NULL));
        }
    }
}

static void a_cross_is_a_hit(void **state) {
    (void)state;
    assert_true(kw_rect_overlaps((kw_rect){-10, -1, 20, 2}, (kw_rect){-1, -10, 2, 20}));
    assert_true(meet(kw_rectangle(20, 2), 0, 0, kw_rectangle(2, 20)));
    assert_true(meet(kw_box(20, 2, 0.5F), 0, 0, kw_box(2, 20, 0.5F)));
}

static void one_axis_is_not_enough(void **state) {
    (void)state;
    assert_true(kw_span_overlaps(0, 10, 5, 10));
    assert_false(kw_rect_overlaps((kw_rect){0, 0, 10, 10}, (kw_rect){5, 20, 10, 10}));
    assert_false(kw_recti_overlaps((kw_recti){0, 0, 10, 10}, (kw_recti){5, 20, 10, 10}));
}

static void circles_meet_across_the_origin(void **state) {
    (void)state;
    const kw_shape body = kw_circle(2);
    kw_hit hit;
    assert_true(kw_shape_contact(&body, kw_vec(-1, 0), &body, kw_vec(1, 0), &hit));
    assert_true(hit.normal.x == -1 && hit.normal.y == 0 && hit.depth == 2 && hit.point.x == -1);
    assert_false(meet(body, 4, 0, body));
}

// Whether two rectangles share a cell, or with `closed` a corner of one.
static bool share_a_point(kw_recti a, kw_recti b, int closed) {
    for (int32_t y = a.y; y < a.y + a.h + closed; y++) {
        for (int32_t x = a.x; x < a.x + a.w + closed; x++) {
            if (x >= b.x && x < b.x + b.w + closed && y >= b.y && y < b.y + b.h + closed) {
                return true;
            }
        }
    }
    return false;
}

static void clamping_moves_only_what_is_outside(void **state) {
    (void)state;
    const kw_rect rect = {10, 20, 30, 40};
    const kw_vec2 cases[][2] = {
        {{15, 25}, {15, 25}}, {{0, 25}, {10, 25}}, {{15, 0}, {15, 20}}, {{99, 99}, {40, 60}}};
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        assert_near(kw_vec_distance(kw_rect_clamp(rect, cases[i][0]), cases[i][1]), 0, 0);
    }
}

static void rectangle_tests_agree_with_counting(void **state) {
    (void)state;
    kw_random random = {1};
    for (int round = 0; round < 20000; round++) {
        int32_t n[8];
        for (size_t i = 0; i < KW_COUNT(n); i++) {
            n[i] = kw_random_int(&random, -1, 4);
        }
        const kw_recti a = {n[0], n[1], n[2], n[3]};
        const kw_recti b = {n[4], n[5], n[6], n[7]};
        const kw_rect float_a = {a.x, a.y, a.w, a.h};
        const kw_rect float_b = {b.x, b.y, b.w, b.h};
        assert_int_equal(kw_recti_overlaps(a, b), share_a_point(a, b, 0));
        assert_int_equal(kw_rect_overlaps(float_a, float_b), share_a_point(a, b, 0));
        assert_int_equal(kw_recti_touches(a, b), share_a_point(a, b, 1));
        assert_int_equal(kw_rect_touches(float_a, float_b), share_a_point(a, b, 1));
    }
    const kw_recti last = {INT32_MAX - 1, 0, INT32_MAX, 1};
    assert_true(kw_recti_contains(last, INT32_MAX, 0));
    assert_false(kw_recti_overlaps(last, (kw_recti){INT32_MIN, 0, INT32_MAX, 1}));
    assert_false(kw_rect_touches((kw_rect){NAN, 0, 1, 1}, (kw_rect){0, 0, 1, 1}));
}

static void polygons_take_any_order(void **state) {
    (void)state;
    const kw_vec2 points[] = {{4, 4}, {0, 0}, {2, 2}, {4, 0}, {0, 4}, {2, 0}, {4, 4}};
    kw_shape square = kw_polygon(points, KW_COUNT(points));
    assert_int_equal(square.as.polygon.count, 4);
    assert_true(meet(kw_point(), 3.5F, 2, square));
    const kw_vec2 second = square.as.polygon.points[1];
    square.as.polygon.points[1] = square.as.polygon.points[3];
    square.as.polygon.points[3] = second;
    assert_true(kw_shape_is_valid(&square));
    assert_true(meet(kw_point(), 3.5F, 2, square));
    square.as.polygon.points[2] = kw_vec(1, 1);
    assert_false(kw_shape_is_valid(&square));
}

static void make_a_large_polygon(void *context) {
    kw_polygon(context, KW_POLYGON_MAX + 1);
}

static void too_many_corners_assert(void **state) {
    (void)state;
    kw_vec2 points[KW_POLYGON_MAX + 1] = {{0, 0}};
    assert_aborts(make_a_large_polygon, points, "3 to 8 points");
}

static void transforms_move_every_point_alike(void **state) {
    (void)state;
    kw_random random = {2};
    for (int round = 0; round < 20000; round++) {
        sample before;
        sample_make(&before, &random, (kw_shape_type)(KW_SHAPE_POINT + round % 7), false);
        before.pos = origin;
        const float angle = round % 5 == 0 ? 0 : kw_random_float(&random, -4, 4);
        const kw_flip flip = (kw_flip)(round % 4);
        const sample after = {.shape = kw_shape_transform(&before.shape, angle, flip)};
        const kw_vec2 point = kw_random_in_circle(&random, 12);
        const kw_vec2 flipped =
            kw_vec(flip & KW_FLIP_X ? -point.x : point.x, flip & KW_FLIP_Y ? -point.y : point.y);
        assert_true(kw_shape_is_valid(&after.shape));
        assert_near(reference_point_gap(kw_vec_rotate(flipped, angle), &after),
                    reference_point_gap(point, &before), 1e-4);
    }
}

static void bounds_are_tight_and_round_outwards(void **state) {
    (void)state;
    const kw_shape laser = kw_capsule(kw_vec(-1, 2), kw_vec(9, -4), 2);
    const kw_rect bounds = kw_shape_bounds(&laser, kw_vec(10, 10));
    assert_memory_equal(&bounds, (&(kw_rect){7, 4, 14, 10}), sizeof bounds);
    kw_random random = {3};
    for (int round = 0; round < 20000; round++) {
        const float radius = kw_random_float(&random, 0, 9);
        const kw_shape circle = kw_circle(radius);
        const kw_vec2 pos = kw_random_in_circle(&random, round % 2 == 0 ? 10 : 1e8F);
        const kw_rect box = kw_shape_bounds(&circle, pos);
        const float right = box.x + box.w;
        assert_true(box.x <= (double)pos.x - radius && right >= (double)pos.x + radius);
        assert_near(box.w, 2 * radius, 4 * FLT_EPSILON * (fabsf(pos.x) + radius));
    }
}

static void bad_values_are_not_valid(void **state) {
    (void)state;
    kw_shape unknown = kw_point();
    unknown.type = (kw_shape_type)99;
    kw_shape squashed = kw_box(1, 1, 0);
    squashed.as.box.axis = origin;
    const kw_shape crowded = {.type = KW_SHAPE_POLYGON, .as.polygon.count = KW_POLYGON_MAX + 1};
    const kw_shape bad[] = {unknown,
                            squashed,
                            crowded,
                            kw_circle(-1),
                            kw_circle(NAN),
                            kw_rectangle(1, INFINITY),
                            kw_segment(origin, kw_vec(NAN, 0)),
                            kw_polygon((kw_vec2[]){{0, 0}, {NAN, 0}, {0, 1}}, 3),
                            kw_shape_offset(kw_point(), kw_vec(0, NAN)),
                            kw_mask_shape_centered(NULL),
                            kw_tiles_shape(NULL),
                            kw_path(NULL, 2, 1)};
    for (size_t i = 0; i < KW_COUNT(bad); i++) {
        assert_false(kw_shape_is_valid(&bad[i]));
        assert_false(meet(bad[i], 0, 0, kw_circle(5)));
    }
    assert_true(kw_shape_is_valid(&(kw_shape){0}));
}

static float garbage(kw_random *random) {
    const float values[] = {NAN, INFINITY, FLT_MAX, 1e30F, 1e15F, 3e9F, 1e-30F, 1e-45F, 0};
    const float value = values[kw_random_int(random, 0, KW_COUNT(values) - 1)];
    return kw_random_chance(random, 0.5F) ? value : -value;
}

static void spoil(kw_random *random, void *floats, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(float)) {
        if (kw_random_chance(random, 0.15F)) {
            const float value = garbage(random);
            memcpy((char *)floats + at, &value, sizeof value);
        }
    }
}

static void spoil_sample(kw_random *random, sample *victim) {
    spoil(random, &victim->pos, sizeof victim->pos);
    spoil(random, &victim->tiles.tile_size, sizeof victim->tiles.tile_size);
    spoil(random, victim->path, sizeof victim->path);
    if (victim->shape.type < KW_SHAPE_MASK) {
        spoil(random, &victim->shape.as, sizeof victim->shape.as);
    } else if (victim->shape.type == KW_SHAPE_PATH) {
        spoil(random, &victim->shape.as.path.radius, sizeof(float));
    }
}

static bool is_sound(const kw_hit *hit) {
    return isfinite(hit->point.x) && isfinite(hit->point.y) && isfinite(hit->normal.x) &&
           isfinite(hit->normal.y) && isfinite(hit->depth) && hit->time >= 0 && hit->time <= 1;
}

static void check_garbage(sample *a, sample *b, kw_random *random) {
    spoil_sample(random, a);
    spoil_sample(random, b);
    kw_vec2 delta = kw_random_in_circle(random, 20);
    spoil(random, &delta, sizeof delta);
    const bool lost = !isfinite(a->pos.x) || !isfinite(b->pos.y);
    kw_hit hit;
    if (kw_shape_contact(&a->shape, a->pos, &b->shape, b->pos, &hit)) {
        assert_pair(!lost && is_sound(&hit));
    }
    if (kw_shape_cast(&a->shape, a->pos, delta, &b->shape, b->pos, &hit)) {
        assert_pair(!lost && is_sound(&hit));
    }
    const kw_move move = kw_shape_move(&a->shape, a->pos, delta, &b->shape, b->pos);
    assert_pair(!isfinite(a->pos.x) || isfinite(move.pos.x));
    const kw_shape turned = kw_shape_transform(&a->shape, garbage(random), KW_FLIP_X);
    const kw_rect bounds = kw_shape_bounds(&turned, a->pos);
    assert_pair(!(bounds.w < 0) && !(bounds.h < 0));
    if (b->mask) {
        const int64_t before = kw_mask_count(b->mask);
        const int64_t added = kw_mask_fill(b->mask, &a->shape, kw_vec_sub(a->pos, b->pos));
        assert_pair(kw_mask_count(b->mask) == before + added);
        assert_pair(kw_vec_length(kw_mask_normal(b->mask, delta, INT32_MAX)) < 1.001F);
    }
}

static void garbage_gives_finite_answers(void **state) {
    (void)state;
    for_all_pairs(400, false, check_garbage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_on_a_seam_is_in_the_second_tile),
        cmocka_unit_test(small_numbers_are_not_truncated),
        cmocka_unit_test(no_area_overlaps_nothing),
        cmocka_unit_test(a_cross_is_a_hit),
        cmocka_unit_test(one_axis_is_not_enough),
        cmocka_unit_test(circles_meet_across_the_origin),
        cmocka_unit_test(clamping_moves_only_what_is_outside),
        cmocka_unit_test(rectangle_tests_agree_with_counting),
        cmocka_unit_test(polygons_take_any_order),
        cmocka_unit_test(too_many_corners_assert),
        cmocka_unit_test(transforms_move_every_point_alike),
        cmocka_unit_test(bounds_are_tight_and_round_outwards),
        cmocka_unit_test(bad_values_are_not_valid),
        cmocka_unit_test(garbage_gives_finite_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
