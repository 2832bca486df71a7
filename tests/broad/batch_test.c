// One shape against arrays, against a loop of kw_shape_overlaps.
#include "scene.h"

#include <kowaza/batch.h>

static bool entry_overlaps(const scene *bodies, uint32_t i, const kw_shape *shape, kw_vec2 pos) {
    const kw_rect rect = bodies->rects[i];
    const kw_shape entry =
        bodies->type == CIRCLES
            ? kw_circle(bodies->radius[i])
            : kw_shape_offset(kw_rectangle(rect.w, rect.h), kw_vec(rect.w / 2, rect.h / 2));
    return kw_shape_overlaps(shape, pos, &entry, kw_vec(rect.x, rect.y));
}

static uint32_t query(const scene *bodies, const kw_shape *shape, kw_vec2 pos, uint32_t *found,
                      uint32_t capacity) {
    if (bodies->type == CIRCLES) {
        return kw_shape_query_circles(shape, pos, bodies->x, bodies->y, bodies->radius,
                                      bodies->count, found, capacity);
    }
    return kw_shape_query_rects(shape, pos, bodies->rects, bodies->count, found, capacity);
}

static void check_shape(const scene *bodies, const kw_shape *shape, kw_vec2 pos) {
    uint32_t expected[SCENE_MAX];
    uint32_t count = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        expected[count] = i;
        count += entry_overlaps(bodies, i, shape, pos);
    }
    for (int simd = 0; simd < 2; simd++) {
        test_use_simd(simd);
        uint32_t found[SCENE_MAX];
        assert_int_equal(query(bodies, shape, pos, found, SCENE_MAX), count);
        assert_memory_equal(found, expected, count * sizeof *found);

        found[count / 2] = UINT32_MAX;
        assert_int_equal(query(bodies, shape, pos, found, count / 2), count);
        assert_int_equal(found[count / 2], UINT32_MAX);
    }
}

static void check_batches(scene *bodies) {
    // Doubles cannot settle an edge between numbers that are hundreds of bits apart.
    if (bodies->layout == EVERY_SCALE) {
        return;
    }
    for (int round = 0; round < 4; round++) {
        const kw_rect place = scene_random_rect(bodies);
        const kw_vec2 end = kw_vec(place.w * 5, place.h * -3);
        const kw_vec2 corners[] = {{0, 0}, {40, 10}, {-10, 30}};
        const kw_shape shapes[] = {
            {.type = KW_SHAPE_NONE},
            kw_point(),
            kw_circle(place.w * 2),
            kw_shape_offset(kw_circle(place.h), kw_vec(6, -20)),
            kw_rectangle(place.w * 4, place.h * 2),
            kw_segment(kw_vec(0, 0), end),
            kw_capsule(kw_vec(0, 0), end, 4),
            kw_box(50, 8, 0.6F),
            kw_polygon(corners, KW_COUNT(corners)),
        };
        for (size_t i = 0; i < KW_COUNT(shapes); i++) {
            check_shape(bodies, &shapes[i], kw_vec(place.x, place.y));
        }
    }
}

static void batches_match_a_loop(void **state) {
    (void)state;
    for_each_scene(check_batches);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(batches_match_a_loop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
