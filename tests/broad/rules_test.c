// The collision rules on small examples, and what happens on bad input and short memory.
#include "support/support.h"

#include <kowaza/broad.h>

#include <math.h>

static const kw_rect tiles[] = {{0, 0, 10, 10}, {10, 0, 10, 10}};

static int set_up(void **state) {
    *state = kw_broad_create(NULL, NULL);
    return *state == NULL;
}

static int tear_down(void **state) {
    kw_broad_destroy(*state);
    return 0;
}

static size_t count_pairs(kw_broad *broad, const kw_bodies_desc *bodies) {
    kw_pair_list list;
    assert_true(kw_broad_build(broad, bodies, NULL));
    assert_true(kw_broad_find_pairs(broad, KW_ALL_GROUPS, KW_ALL_GROUPS, &list, NULL));
    return list.count;
}

static void tiles_share_no_point_but_bounds_do(void **state) {
    uint32_t found[2];
    assert_int_equal(count_pairs(*state, &(kw_bodies_desc){.count = 2, .rects = tiles}), 0);
    assert_int_equal(kw_broad_query_point(*state, kw_vec(10, 5), 1, found, 2), 1);
    assert_int_equal(found[0], 1);
    assert_int_equal(count_pairs(*state, &(kw_bodies_desc){.count = 2, .bounds = tiles}), 1);
    assert_int_equal(kw_broad_query_point(*state, kw_vec(10, 5), 1, found, 2), 2);
}

static void only_bounds_may_have_no_area(void **state) {
    const kw_rect rects[] = {{1, 1, 0, 0}, {0, 0, 10, 10}};
    assert_int_equal(count_pairs(*state, &(kw_bodies_desc){.count = 2, .rects = rects}), 0);
    assert_int_equal(count_pairs(*state, &(kw_bodies_desc){.count = 2, .bounds = rects}), 1);
}

static void a_cross_overlaps(void **state) {
    const kw_rect cross[] = {{-10, -1, 20, 2}, {-1, -10, 2, 20}};
    assert_int_equal(count_pairs(*state, &(kw_bodies_desc){.count = 2, .rects = cross}), 1);
}

static void circles_meet_across_zero_unless_they_only_touch(void **state) {
    const float x[] = {-1, 1};
    const float y[] = {0, 0};
    float radius[] = {2, 2};
    const kw_bodies_desc circles = {.count = 2, .x = x, .y = y, .radius = radius};
    assert_int_equal(count_pairs(*state, &circles), 1);
    radius[0] = radius[1] = 1;
    assert_int_equal(count_pairs(*state, &circles), 0);
    radius[0] = nextafterf(1, 2);
    assert_int_equal(count_pairs(*state, &circles), 1);
}

static void a_short_array_gets_the_lowest_indices(void **state) {
    assert_true(kw_broad_build(*state, &(kw_bodies_desc){.count = 2, .rects = tiles}, NULL));
    uint32_t found[] = {7, 7};
    assert_int_equal(kw_broad_query_rect(*state, (kw_rect){0, 0, 20, 5}, 1, found, 1), 2);
    assert_int_equal(found[0], 0);
    assert_int_equal(found[1], 7);
}

static bool ray_hits(kw_broad *broad, kw_vec2 from, kw_vec2 delta) {
    return kw_broad_cast_ray(broad, from, delta, 1, NULL, NULL);
}

static void rays_follow_the_rules_of_casts(void **state) {
    assert_true(kw_broad_build(*state, &(kw_bodies_desc){.count = 2, .rects = tiles}, NULL));
    uint32_t body;
    kw_hit hit;
    assert_true(kw_broad_cast_ray(*state, kw_vec(10, -5), kw_vec(0, 20), 1, &body, &hit));
    assert_int_equal(body, 1);
    assert_near(hit.time, 0.25, 0);
    assert_near(hit.normal.y, -1, 0);
    assert_false(ray_hits(*state, kw_vec(0, 5), kw_vec(-9, 0)));
    assert_false(ray_hits(*state, kw_vec(-5, 10), kw_vec(50, 0)));
    assert_false(ray_hits(*state, kw_vec(NAN, 5), kw_vec(50, 0)));
    assert_true(ray_hits(*state, kw_vec(5, 5), kw_vec(0, 0)));

    const kw_rect level_line = {0, 10, 10, 0};
    assert_true(kw_broad_build(*state, &(kw_bodies_desc){.count = 1, .bounds = &level_line}, NULL));
    assert_true(ray_hits(*state, kw_vec(5, 0), kw_vec(0, 20)));
    assert_true(ray_hits(*state, kw_vec(-5, 10), kw_vec(50, 0)));
}

static void a_bad_body_is_named_and_left_out(void **state) {
    const kw_rect rects[] = {{0, 0, 5, 5}, {NAN, 0, 5, 5}, {1, 1, 5, 5}, {0, 0, INFINITY, 5}};
    kw_error error;
    assert_false(kw_broad_build(*state, &(kw_bodies_desc){.count = 4, .rects = rects}, &error));
    assert_error(&error, KW_ERROR_INVALID, "body 1 has a NaN or infinite position or size (2 ");
    kw_pair_list list;
    assert_true(kw_broad_find_pairs(*state, 1, 1, &list, NULL));
    assert_int_equal(list.count, 1);
    assert_int_equal(list.pairs[0].b, 2);
}

static void limits_are_reported(void **state) {
    (void)state;
    kw_error error;
    assert_null(kw_broad_create(&(kw_broad_desc){.capacity = KW_BROAD_MAX_BODIES + 1}, &error));
    assert_error(&error, KW_ERROR_LIMIT, "limit");
    kw_broad *broad = kw_broad_create(&(kw_broad_desc){.capacity = 1}, NULL);
    assert_true(kw_broad_build(broad, &(kw_bodies_desc){.count = 1, .rects = tiles}, NULL));
    assert_false(kw_broad_build(broad, &(kw_bodies_desc){.count = 2, .rects = tiles}, &error));
    assert_error(&error, KW_ERROR_LIMIT, "2 bodies are past its limit of 1");
    assert_int_equal(kw_broad_query_point(broad, kw_vec(5, 5), 1, NULL, 0), 0);
    kw_broad_destroy(broad);
}

static void build_two_types(void *broad) {
    kw_broad_build(broad, &(kw_bodies_desc){.count = 2, .rects = tiles, .bounds = tiles}, NULL);
}

static void query_without_room(void *broad) {
    const float x = 10;
    const float y = 5;
    kw_pair pair;
    kw_broad_build(broad, &(kw_bodies_desc){.count = 2, .rects = tiles}, NULL);
    kw_broad_query_swarm(broad, &(kw_swarm_query){&x, &y, 1, .radius = 1, .groups = 1}, &pair, 1);
}

static void mistakes_assert(void **state) {
    assert_aborts(build_two_types, *state, "exactly one of");
    assert_aborts(query_without_room, *state, "too small");
}

// A square of tiles, each of which overlaps the next in its row.
static kw_bodies_desc make_rows(uint32_t side) {
    static kw_rect rects[300 * 300];
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            rects[row * side + column] = (kw_rect){column * 8.0F, row * 8.0F, 9, 8};
        }
    }
    return (kw_bodies_desc){.count = side * side, .rects = rects};
}

static void memory_is_linear_and_queries_take_none(void **state) {
    (void)state;
    enum { SIDE = 300, FIXED_BYTES = 300000, BODY_BYTES = 80 };
    const kw_bodies_desc bodies = make_rows(SIDE);
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_broad *broad =
        kw_broad_create(&(kw_broad_desc){bodies.count, kw_tracker_allocator(tracker)}, NULL);
    const uint64_t requests = kw_tracker_get_stats(tracker).requests;

    static uint32_t found[SIDE * SIDE];
    assert_true(kw_broad_build(broad, &bodies, NULL));
    assert_int_equal(kw_broad_query_rect(broad, (kw_rect){0, 0, 1e9F, 1e9F}, 1, found, SIDE * SIDE),
                     SIDE * SIDE);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        assert_int_equal(found[i], i);
    }
    assert_int_equal(kw_broad_query_nearest(broad, kw_vec(-50, 0), INFINITY, 1, found, 5), 5);
    assert_true(ray_hits(broad, kw_vec(-50, 4), kw_vec(100, 0)));
    assert_int_equal(kw_tracker_get_stats(tracker).requests, requests);

    const size_t pairs = count_pairs(broad, &bodies);
    assert_int_equal(pairs, SIDE * (SIDE - 1));
    assert_true(kw_tracker_get_stats(tracker).peak_bytes <
                FIXED_BYTES + BODY_BYTES * bodies.count + 2 * sizeof(kw_pair) * pairs);
    kw_broad_destroy(broad);
    test_close_tracker(tracker);
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    enum { SIDE = 100 };
    const kw_bodies_desc bodies = make_rows(SIDE);
    bool succeeded = false;
    for (uint64_t nth = 1; !succeeded; nth++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_tracker_fail_at(tracker, nth);
        kw_error error;
        kw_pair_list list = {0};
        kw_broad *broad =
            kw_broad_create(&(kw_broad_desc){.allocator = kw_tracker_allocator(tracker)}, &error);
        succeeded = broad && kw_broad_build(broad, &bodies, &error) &&
                    kw_broad_find_pairs(broad, 1, 1, &list, &error);
        if (!succeeded) {
            assert_error(&error, KW_ERROR_MEMORY, "out of memory");
            assert_int_equal(list.count, 0);
        }
        if (broad) {
            kw_tracker_fail_at(tracker, 0);
            assert_int_equal(count_pairs(broad, &bodies), SIDE * (SIDE - 1));
        }
        kw_broad_destroy(broad);
        test_close_tracker(tracker);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_share_no_point_but_bounds_do),
        cmocka_unit_test(only_bounds_may_have_no_area),
        cmocka_unit_test(a_cross_overlaps),
        cmocka_unit_test(circles_meet_across_zero_unless_they_only_touch),
        cmocka_unit_test(a_short_array_gets_the_lowest_indices),
        cmocka_unit_test(rays_follow_the_rules_of_casts),
        cmocka_unit_test(a_bad_body_is_named_and_left_out),
        cmocka_unit_test(limits_are_reported),
        cmocka_unit_test(mistakes_assert),
        cmocka_unit_test(memory_is_linear_and_queries_take_none),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
