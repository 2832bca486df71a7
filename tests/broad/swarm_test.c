// Swarm queries, against a loop over every circle and body.
#include "scene.h"

#include <stdlib.h>

// Each is more than one batch against its scenes, and not a whole number of vectors.
enum { CIRCLE_COUNT = 261, FEWER_CIRCLES = 69, LARGE_SCENE = 900 };

// Reads the pairs of a query one at a time, through a buffer of the least size that is allowed.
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
    reader from = {broad, query, malloc(most * sizeof(kw_pair)), most, 0, 0};
    kw_pair pair = {0};
    for (uint32_t i = 0; i < count; i++) {
        assert_true(next_pair(&from, &pair));
        assert_int_equal(pair.a, expected[i].a);
        assert_int_equal(pair.b, expected[i].b);
    }
    assert_false(next_pair(&from, &pair));
    free(from.pairs);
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
        cmocka_unit_test(many_masks_take_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
