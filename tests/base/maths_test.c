// Against the C library's functions in double precision.
#include "base/series.h"
#include "support/support.h"

#include <kowaza/picture.h>
#include <kowaza/random.h>

#include <math.h>
#include <string.h>

enum { SAMPLES = 100000 };

static void check_within_an_ulp(float actual, double exact) {
    const float rounded = (float)exact;
    assert_near(actual, exact, nextafterf(fabsf(rounded), INFINITY) - fabsf(rounded));
}

// Spread over many powers of two.
static float any_size(kw_random *random, int32_t least_power, int32_t greatest_power) {
    const int32_t power = kw_random_int(random, least_power, greatest_power);
    return ldexpf(kw_random_float(random, -1, 1), power);
}

static void trigonometry_is_within_an_ulp(void **state) {
    (void)state;
    kw_random random = {1};
    for (int32_t i = 0; i < SAMPLES; i++) {
        const float angle = i % 8 == 0 ? (float)(i / 8.0 * M_PI / 2) : any_size(&random, -20, 16);
        check_within_an_ulp(kw_sin(angle), sin((double)angle));
        check_within_an_ulp(kw_cos(angle), cos((double)angle));
        assert_near(kw_angle_wrap(angle), 0, KW_PI);
        assert_near(kw_sin(kw_angle_wrap(angle)), sin((double)angle), 1e-6);
        const float x = any_size(&random, -30, 30);
        check_within_an_ulp(kw_atan2(angle, x), atan2((double)angle, (double)x));
    }
}

// Replays depend on every bit. The expected sum is what release 1 gives.
static void the_arc_tangent_keeps_its_bits(void **state) {
    (void)state;
    kw_random random = {3};
    uint64_t sum = 0;
    for (int32_t i = 0; i < 10 * SAMPLES; i++) {
        const float y = i % 16 == 0 ? 0 : any_size(&random, -3, 3);
        const float x = any_size(&random, -3, i % 4 == 0 ? 40 : 3);
        const float angle = i % 2 ? kw_atan2(y, x) : kw_atan2(-x, y);
        uint32_t bits = 0;
        memcpy(&bits, &angle, sizeof bits);
        sum = sum * 31 + bits;
    }
    assert_int_equal(sum, 0x2fb11d23a51514fcU);
}

// Bullets get their directions from the one, and games from the other.
static void both_forms_of_the_sine_give_the_same_bits(void **state) {
    (void)state;
    kw_random random = {4};
    for (int32_t i = 0; i < SAMPLES; i++) {
        const float zero = i == 0 ? 0.0F : -0.0F;
        const float angle = i < 2 ? zero : any_size(&random, -30, 19);
        const kw_vec2 alone = kw_polar(1, angle);
        const kw_vec2 in_a_loop = kwi_unit_vector(angle);
        assert_memory_equal(&alone, &in_a_loop, sizeof alone);
    }
}

static void exponentials_are_within_an_ulp(void **state) {
    (void)state;
    kw_random random = {2};
    for (int32_t i = 0; i < SAMPLES; i++) {
        const float small_value = any_size(&random, -10, 6);
        const float positive = fabsf(any_size(&random, -120, 120));
        const float base = fabsf(any_size(&random, -3, 3));
        check_within_an_ulp(kw_exp(small_value), exp((double)small_value));
        check_within_an_ulp(kw_log(positive), log((double)positive));
        check_within_an_ulp(kw_pow(base, small_value / 16), pow(base, small_value / 16));
    }
}

static void edges_are_defined(void **state) {
    (void)state;
    assert_true(isnan(kw_sin(INFINITY)) && isnan(kw_sqrt(-1)) && isnan(kw_log(-1)));
    assert_true(isnan(kw_pow(-2, 0.5F)) && isnan(kw_atan2(NAN, 1)));
    assert_near(kw_sin(3e38F), 0, 1);
    assert_near(kw_angle_wrap(-3e38F), 0, KW_PI);
    assert_near(kw_atan2(0, 0), 0, 0);
    assert_near(kw_atan2(INFINITY, -INFINITY), 0.75 * M_PI, 1e-6);
    assert_near(kw_pow(-2, 3), -8, 0);
    assert_near(kw_pow(0, 2), 0, 0);
    assert_near(kw_exp(1000), INFINITY, 0);
    assert_int_equal(kw_floor(-0.5F), -1);
    assert_int_equal(kw_floor(1e20F), INT32_MAX);
    assert_int_equal(kw_floor(NAN), 0);
    assert_int_equal(kw_round(0.49999997F), 0);
    assert_int_equal(kw_round(-1e20F), INT32_MIN);
    assert_near(kw_clamp(NAN, 1, 2), 1, 0);
    assert_near(kw_vec_normalize(kw_vec(0, 0)).x, 0, 0);
    assert_near(kw_vec_normalize(kw_vec(3e-30F, 4e-30F)).y, 0.8, 1e-6);
    assert_near(kw_vec_rotate(kw_vec(1, 0), KW_PI / 2).y, 1, 1e-6);
}

static void animations_loop_stop_and_turn_round(void **state) {
    (void)state;
    static const int32_t expected[][8] = {
        [KW_REPEAT_LOOP] = {5, 6, 7, 5, 6, 7, 5, 6},
        [KW_REPEAT_ONCE] = {5, 6, 7, 7, 7, 7, 7, 7},
        [KW_REPEAT_PING_PONG] = {5, 6, 7, 6, 5, 6, 7, 6},
    };
    for (size_t repeat = 0; repeat < KW_COUNT(expected); repeat++) {
        const kw_animation animation = {
            .first = 5, .count = 3, .hold = 2, .repeat = (kw_repeat)repeat};
        for (int32_t age = 0; age < 16; age++) {
            assert_int_equal(kw_animation_frame(&animation, age), expected[repeat][age / 2]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_is_within_an_ulp),
        cmocka_unit_test(the_arc_tangent_keeps_its_bits),
        cmocka_unit_test(both_forms_of_the_sine_give_the_same_bits),
        cmocka_unit_test(exponentials_are_within_an_ulp),
        cmocka_unit_test(edges_are_defined),
        cmocka_unit_test(animations_loop_stop_and_turn_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
