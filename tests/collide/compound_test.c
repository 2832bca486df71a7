// A compound must answer as its parts do, one by one.
#include "reference.h"

#include <string.h>

enum { PARTS = 60, SPREAD = 150 };

static kw_vec2 random_vec(kw_random *random, float reach) {
    const float x = kw_random_float(random, -reach, reach);
    return kw_vec(x, kw_random_float(random, -reach, reach));
}

static kw_compound *random_compound(kw_random *random, int32_t count) {
    kw_compound_part parts[PARTS] = {0};
    for (int32_t i = 0; i < count; i++) {
        sample part;
        const int32_t type = kw_random_int(random, KW_SHAPE_POINT, KW_SHAPE_POLYGON);
        sample_make(&part, random, (kw_shape_type)type, false);
        parts[i].shape = kw_shape_offset(part.shape, random_vec(random, SPREAD));
        sample_free(&part);
    }
    return kw_compound_create(NULL, parts, count, NULL);
}

// Returns whether the shape overlapped the compound or hit it.
static bool check_query(const kw_shape *shape, const kw_compound *compound, kw_random *random) {
    const kw_shape whole = kw_compound_shape(compound);
    const kw_vec2 at = random_vec(random, 20);
    const kw_vec2 pos = random_vec(random, SPREAD);
    const kw_vec2 delta = random_vec(random, SPREAD);
    int32_t count = 0;
    const kw_compound_part *parts = kw_compound_parts(compound, &count);
    bool overlaps = false;
    float first_time = 2;
    kw_hit hit;
    for (int32_t i = 0; i < count; i++) {
        overlaps |= kw_shape_overlaps(shape, pos, &parts[i].shape, at);
        if (kw_shape_cast(shape, pos, delta, &parts[i].shape, at, &hit)) {
            first_time = kw_min(first_time, hit.time);
        }
    }
    assert_int_equal(kw_shape_overlaps(&whole, at, shape, pos), overlaps);
    assert_int_equal(kw_shape_contact(shape, pos, &whole, at, &hit), overlaps);
    if (overlaps) {
        const kw_vec2 out = kw_vec_add(pos, kw_vec_scale(hit.normal, hit.depth + 0.001F));
        assert_false(kw_shape_overlaps(shape, out, &whole, at));
        return true;
    }
    const bool hits = kw_shape_cast(shape, pos, delta, &whole, at, &hit);
    assert_near(hits ? hit.time : 2, first_time, 1e-4);
    return hits;
}

static void a_compound_answers_as_its_parts_do(void **state) {
    (void)state;
    enum { ROUNDS = 3000 };
    kw_random random = {1};
    int32_t met = 0;
    for (int32_t round = 0; round < ROUNDS; round++) {
        kw_compound *compound = random_compound(&random, round % (PARTS + 1));
        sample other;
        sample_make(&other, &random, (kw_shape_type)(1 + round % KW_SHAPE_PATH), false);
        met += check_query(&other.shape, compound, &random);
        sample_free(&other);
        kw_compound_destroy(compound);
    }
    assert_true(met > ROUNDS / 5);
}

static void a_sloping_platform_stops_only_what_comes_from_above(void **state) {
    (void)state;
    const kw_compound_part part = {kw_segment(kw_vec(-50, 25), kw_vec(50, -25)), true};
    kw_compound *compound = kw_compound_create(NULL, &part, 1, NULL);
    const kw_shape ramp = kw_compound_shape(compound);
    const kw_shape box = kw_rectangle(4, 4);
    const kw_vec2 origin = {0, 0};
    kw_hit hit;
    assert_false(kw_shape_overlaps(&box, origin, &ramp, origin));
    assert_false(kw_shape_cast(&box, kw_vec(0, 40), kw_vec(0, -80), &ramp, origin, &hit));
    assert_false(kw_shape_cast(&box, origin, kw_vec(0, 10), &ramp, origin, &hit));
    assert_true(kw_shape_cast(&box, kw_vec(0, -13), kw_vec(0, 20), &ramp, origin, &hit));
    assert_near(hit.time, 0.5, 1e-6);
    kw_compound_destroy(compound);
}

static void a_character_slides_over_the_seams_between_parts(void **state) {
    (void)state;
    kw_compound_part parts[PARTS] = {0};
    for (int32_t i = 0; i < PARTS; i++) {
        parts[i].shape = kw_shape_offset(kw_rectangle(3.3F, 2), kw_vec(3.3F * i, 7.7F));
    }
    kw_compound *compound = kw_compound_create(NULL, parts, PARTS, NULL);
    const kw_shape floor = kw_compound_shape(compound);
    const kw_shape hero = kw_rectangle(5, 7.1F);
    kw_move move = {.pos = {0, 0}};
    for (int32_t frame = 0; frame < 100; frame++) {
        move = kw_shape_move(&hero, move.pos, kw_vec(1.5F, 1), &floor, kw_vec(0, 0));
    }
    assert_true(move.floor);
    assert_near(move.pos.x, 150, 1e-3);
    kw_compound_destroy(compound);
}

static void a_part_that_is_not_convex_is_named(void **state) {
    (void)state;
    const kw_vec2 points[] = {{0, 0}, {1, 1}};
    const kw_compound_part parts[] = {{kw_circle(1), false}, {kw_path(points, 2, 1), false}};
    kw_error error = {0};
    assert_null(kw_compound_create(NULL, parts, 2, &error));
    assert_non_null(strstr(error.message, "part 1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compound_answers_as_its_parts_do),
        cmocka_unit_test(a_sloping_platform_stops_only_what_comes_from_above),
        cmocka_unit_test(a_character_slides_over_the_seams_between_parts),
        cmocka_unit_test(a_part_that_is_not_convex_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
