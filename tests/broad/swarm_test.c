// Swarm queries, against a loop over every circle and body.
#include "scene.h"

#include <stdlib.h>

// Each is more than one batch against its scenes, and not a whole number of vectors.
enum { CIRCLE_COUNT = 261, FEWER_CIRCLES = 69, LARGE_SCENE = 900 };

// Reads the pairs of a query one at a time, through a buffer.
typedef struct reader {
    kw_broad *broad;
    kw_swarm_query query;
    kw_pair *pairs;
    uint32_t capacity, count, taken;
} reader;

static bool next_pair(reader *from, kw_pair *pair) {
    while (from->taken == from->count) {
        if (from->query.next == from->query.count) {
            return false;
        }
        from->count = kw_broad_query_swarm(from->broad, &from->query, from->pairs, from->capacity);
        from->taken = 0;
    }
    *pair = from->pairs[from->taken++];
    return true;
}

static void check_pairs(kw_broad *broad, kw_swarm_query query, uint32_t capacity,
                        const kw_pair *expected, uint32_t count) {
    reader from = {broad, query, malloc(capacity * sizeof(kw_pair)), capacity, 0, 0};
    kw_pair pair = {0};
    for (uint32_t i = 0; i < count; i++) {
        assert_true(next_pair(&from, &pair));
        assert_int_equal(pair.a, expected[i].a);
        assert_int_equal(pair.b, expected[i].b);
    }
    assert_false(next_pair(&from, &pair));
    free(from.pairs);
}

static void check_query(const scene *bodies, kw_broad *broad, kw_swarm_query query) {
    static kw_pair expected[CIRCLE_COUNT * SCENE_MAX];
    uint32_t count = 0;
    uint32_t most = 1;
    bool is_member[SCENE_MAX];
    for (uint32_t b = 0; b < bodies->count; b++) {
        is_member[b] = scene_has(bodies, b, query.groups);
    }
    for (uint32_t a = 0; a < query.count; a++) {
        const uint32_t before = count;
        for (uint32_t b = 0; b < bodies->count; b++) {
            if (is_member[b] &&
                scene_overlaps_circle(bodies, b, kw_vec(query.x[a], query.y[a]), query.radius)) {
                expected[count++] = (kw_pair){a, b};
            }
        }
        most = count - before > most ? count - before : most;
    }
    check_pairs(broad, query, most, expected, count); // the least size that is allowed
    check_pairs(broad, query, 2 * count + SCENE_MAX, expected, count);
}

static void check_swarms(scene *bodies) {
    float x[CIRCLE_COUNT];
    float y[CIRCLE_COUNT];
    for (size_t i = 0; i < CIRCLE_COUNT; i++) {
        const kw_rect place = scene_random_rect(bodies);
        x[i] = place.x;
        y[i] = place.y;
    }
    for (int round = 0; round < 4; round++) {
        kw_swarm_query query = {.x = x, .y = y};
        query.count = bodies->count > LARGE_SCENE ? FEWER_CIRCLES : CIRCLE_COUNT;
        query.radius = round % 3 ? scene_random_rect(bodies).w / 2 : 0;
        query.groups = scene_random_groups(bodies);
        check_query(bodies, round % 2 ? bodies->plain : bodies->vector, query);
    }
}

static void swarms_match_a_double_loop(void **state) {
    (void)state;
    for_each_scene(check_swarms);
}

// Small circles among many bodies ask the grid in batches. One that is asked alone is the
// reference.
static void batches_match_single_queries(void **state) {
    (void)state;
    enum { BODIES = 3000, SHOTS = 500, ROUNDS = 24, MOST_PAIRS = 100 * SHOTS };
    static kw_rect rects[BODIES];
    static float numbers[3][BODIES];
    static kw_pair expected[MOST_PAIRS];
    kw_random random = {1};
    kw_broad *broad = kw_broad_create(NULL, NULL);
    for (int32_t round = 0; round < ROUNDS; round++) {
        const float far_corners[] = {-300, 1e5F, -4e6F};
        const kw_rect field = {far_corners[round % 3], -300, round % 8 == 7 ? 150 : 700, 700};
        for (size_t i = 0; i < BODIES; i++) {
            const kw_vec2 pos = kw_random_in_rect(&random, field);
            const float size = round / 12 && i % 100 == 0 ? 90 : 8;
            // Whole pixels make many exact touches.
            rects[i] = (kw_rect){(float)kw_round(pos.x), (float)kw_round(pos.y), size, size};
            numbers[0][i] = rects[i].x;
            numbers[1][i] = rects[i].y;
            numbers[2][i] = size / 2;
        }
        const kw_bodies_desc circles = {
            .count = BODIES, .x = numbers[0], .y = numbers[1], .radius = numbers[2]};
        const kw_bodies_desc boxes = {.count = BODIES, .bounds = rects};
        assert_true(kw_broad_build(broad, round % 2 ? &circles : &boxes, NULL));
        const kw_swarm_query query = {numbers[0], numbers[1] + SHOTS, SHOTS,
                                      .radius = (float)(round % 5 * 3 + 1), .groups = 1};
        uint32_t count = 0;
        for (uint32_t a = 0; a < SHOTS; a++) {
            uint32_t found[BODIES];
            const kw_shape circle = kw_circle(query.radius);
            const kw_vec2 pos = {query.x[a], query.y[a]};
            const kw_rect square = kw_shape_bounds(&circle, pos);
            const uint32_t hits = round % 2
                                      ? kw_broad_query_shape(broad, &circle, pos, 1, found, BODIES)
                                      : kw_broad_query_rect(broad, square, 1, found, BODIES);
            assert_true(count + hits <= MOST_PAIRS);
            for (uint32_t i = 0; i < hits; i++) {
                expected[count++] = (kw_pair){a, found[i]};
            }
        }
        assert_true(count > 0);
        check_pairs(broad, query, MOST_PAIRS, expected, count);
    }
    kw_broad_destroy(broad);
}

// There are more masks here than the broad phase keeps sieves for.
static void many_masks_take_turns(void **state) {
    (void)state;
    enum { MASKS = 20, BODIES = 10 * MASKS };
    kw_rect rects[BODIES];
    uint32_t groups[BODIES];
    for (uint32_t i = 0; i < BODIES; i++) {
        rects[i] = (kw_rect){0, 0, 10, 10};
        groups[i] = 1U << (i % MASKS);
    }
    kw_broad *broad = kw_broad_create(NULL, NULL);
    const kw_bodies_desc bodies = {.count = BODIES, .bounds = rects, .groups = groups};
    assert_true(kw_broad_build(broad, &bodies, NULL));
    const float middle = 5;
    for (uint32_t turn = 0; turn < 2 * MASKS; turn++) {
        kw_swarm_query query = {&middle, &middle, 1, .groups = 1U << (turn % MASKS)};
        kw_pair pairs[BODIES];
        assert_int_equal(kw_broad_query_swarm(broad, &query, pairs, BODIES), BODIES / MASKS);
        assert_int_equal(pairs[1].b, turn % MASKS + MASKS);
    }
    kw_broad_destroy(broad);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swarms_match_a_double_loop),
        cmocka_unit_test(batches_match_single_queries),
        cmocka_unit_test(many_masks_take_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
