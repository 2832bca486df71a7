#include "support/support.h"

#include <kowaza/random.h>

#include <math.h>

static void the_stream_is_splitmix64(void **state) {
    (void)state;
    kw_random random = {0};
    assert_int_equal(kw_random_bits(&random), 0xE220A8397B1DCDAFU);
    assert_int_equal(kw_random_bits(&random), 0x6E789E6AA1B965F4U);
}

static void integers_are_even_and_reach_both_ends(void **state) {
    (void)state;
    enum { DRAWS = 70000, FACES = 7 };
    int32_t counts[FACES] = {0};
    int32_t negative = 0;
    kw_random random = {1};
    for (int32_t i = 0; i < DRAWS; i++) {
        const int32_t face = kw_random_int(&random, -3, 3) + 3;
        assert_in_range(face, 0, FACES - 1);
        counts[face]++;
        negative += kw_random_int(&random, INT32_MIN, INT32_MAX) < 0;
    }
    for (int32_t face = 0; face < FACES; face++) {
        assert_near(counts[face], (double)DRAWS / FACES, 400);
    }
    assert_near(negative, DRAWS / 2.0, 600);
}

static void floats_never_reach_their_upper_end(void **state) {
    (void)state;
    kw_random random = {1};
    int32_t inner = 0;
    for (int32_t i = 0; i < 4000; i++) {
        assert_near(kw_random_float(&random, 1, nextafterf(1, 2)), 1, 0);
        assert_true(kw_random_chance(&random, 1) && !kw_random_chance(&random, 0));
        assert_near(kw_vec_length(kw_random_direction(&random)), 1, 1e-6);
        inner += kw_vec_length(kw_random_in_circle(&random, 2)) < 1;
    }
    assert_near(inner, 1000, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stream_is_splitmix64),
        cmocka_unit_test(integers_are_even_and_reach_both_ends),
        cmocka_unit_test(floats_never_reach_their_upper_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
