// All pairs, against a loop over every two bodies.
#include "scene.h"

#include "collide/broad/grid.h"

#include <kowaza/rect.h>

#include <string.h>

static bool bodies_overlap(const scene *bodies, uint32_t a, uint32_t b) {
    if (bodies->type == CIRCLES) {
        const double dx = (double)bodies->x[a] - bodies->x[b];
        const double dy = (double)bodies->y[a] - bodies->y[b];
        const double reach = (double)bodies->radius[a] + bodies->radius[b];
        return dx * dx + dy * dy < reach * reach;
    }
    return bodies->type == RECTS ? kw_rect_overlaps(bodies->rects[a], bodies->rects[b])
                                 : kw_rect_touches(bodies->rects[a], bodies->rects[b]);
}

static void check_list(const scene *bodies, uint32_t groups_a, uint32_t groups_b,
                       kw_pair_list list) {
    static bool listed[SCENE_MAX][SCENE_MAX];
    bool in_a[SCENE_MAX];
    bool in_b[SCENE_MAX];
    for (uint32_t i = 0; i < bodies->count; i++) {
        in_a[i] = scene_has(bodies, i, groups_a);
        in_b[i] = scene_has(bodies, i, groups_b);
    }
    for (size_t i = 0; i < list.count; i++) {
        listed[list.pairs[i].a][list.pairs[i].b] = true;
    }
    size_t expected = 0;
    for (uint32_t a = 0; a < bodies->count; a++) {
        for (uint32_t b = 0; in_a[a] && b < bodies->count; b++) {
            const bool goes_other_way = b <= a && in_a[b] && in_b[a];
            if (in_b[b] && !goes_other_way && bodies_overlap(bodies, a, b)) {
                assert_true(listed[a][b]);
                listed[a][b] = false;
                expected++;
            }
        }
    }
    assert_int_equal(list.count, expected);
}

static void check_pairs(scene *bodies) {
    for (int round = 0; round < 3; round++) {
        const uint32_t a = round == 0 ? KW_ALL_GROUPS : scene_random_groups(bodies);
        const uint32_t b = round == 0 ? KW_ALL_GROUPS : scene_random_groups(bodies);
        // Earlier queries decide which index serves which groups; the order must not show it.
        for (uint32_t groups = 2; groups < 64; groups += 2) {
            kw_broad_query_point(bodies->vector, kw_vec(0, 0), groups, NULL, 0);
        }
        kw_pair_list plain;
        kw_pair_list vector;
        assert_true(kw_broad_find_pairs(bodies->plain, a, b, &plain, NULL));
        assert_true(kw_broad_find_pairs(bodies->vector, a, b, &vector, NULL));
        check_list(bodies, a, b, vector);
        assert_int_equal(plain.count, vector.count);
        assert_memory_equal(plain.pairs, vector.pairs, vector.count * sizeof(kw_pair));
    }
}

static void pairs_match_a_double_loop(void **state) {
    (void)state;
    for_each_scene(check_pairs);
}

enum { CROWD = 70000 }; // just past a power of two, which leaves the grid's table half empty

// Every hundredth circle is large, and the field grows denser from left to right.
static kw_bodies_desc uneven_crowd(uint64_t seed) {
    static float x[CROWD], y[CROWD], radius[CROWD];
    const float side = 5000;
    kw_random random = {seed};
    for (uint32_t i = 0; i < CROWD; i++) {
        x[i] = side * kw_sqrt(kw_random_float(&random, 0, 1));
        y[i] = kw_random_float(&random, 0, side);
        radius[i] = kw_random_float(&random, 2, 6) * (i % 100 == 0 ? 20.0F : 1.0F);
    }
    return (kw_bodies_desc){.count = CROWD, .x = x, .y = y, .radius = radius};
}

static kw_broad *pair_on(const char *simd, const kw_bodies_desc *bodies, kw_pair_list *pairs) {
    test_set_environment("KOWAZA_SIMD", simd);
    kw_broad *broad = kw_broad_create(NULL, NULL);
    assert_true(kw_broad_build(broad, bodies, NULL));
    assert_true(kw_broad_find_pairs(broad, 1, 1, pairs, NULL));
    return broad;
}

// The widest kernels leave rare bodies to the others, and only a crowd holds every sort of those.
static void a_crowd_pairs_alike_on_every_path(void **state) {
    (void)state;
    const char *const vector_paths[] = {"avx2", NULL};
    for (uint64_t seed = 1; seed <= 4; seed++) {
        const kw_bodies_desc bodies = uneven_crowd(seed);
        kw_pair_list expected;
        kw_broad *plain = pair_on("off", &bodies, &expected);
        assert_true(expected.count > CROWD / 2);
        for (size_t i = 0; i < KW_COUNT(vector_paths); i++) {
            kw_pair_list pairs;
            kw_broad *vector = pair_on(vector_paths[i], &bodies, &pairs);
            assert_int_equal(pairs.count, expected.count);
            assert_true(memcmp(pairs.pairs, expected.pairs, pairs.count * sizeof(kw_pair)) == 0);
            kw_broad_destroy(vector);
        }
        kw_broad_destroy(plain);
    }
}

// Rows that came closer than this would make an area query find a body twice.
static void strides_keep_rows_apart(void **state) {
    (void)state;
    for (uint32_t bits = KWI_MIN_TABLE_BITS; (1U << bits) <= KW_BROAD_MAX_BODIES; bits++) {
        const uint64_t size = 1U << bits;
        const uint64_t stride = kwi_grid_stride(bits);
        uint64_t least = size;
        for (uint64_t rows = 1; rows <= size / KWI_STRIDE_SPREAD; rows++) {
            const uint64_t ahead = (rows * stride) & (size - 1);
            const uint64_t product = rows * (ahead < size - ahead ? ahead : size - ahead);
            least = product < least ? product : least;
        }
        assert_true(KWI_STRIDE_SPREAD * least >= size);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_match_a_double_loop),
        cmocka_unit_test(a_crowd_pairs_alike_on_every_path),
        cmocka_unit_test(strides_keep_rows_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
