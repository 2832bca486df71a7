#include "fixture.h"

#include <math.h>
#include <string.h>

enum { ORB, ARROW, SHIP };
enum { BULLETS = 1, PLAYER = 2 };
enum { FIRST = 1, SECOND };

static const kw_vec2 MIDDLE = {320, 240};

#define STEPS(...) (kw_timeline_step[]){__VA_ARGS__}, KW_COUNT(((kw_timeline_step[]){__VA_ARGS__}))

static kw_world *unstarted_world(const kw_timeline_step *steps, int32_t count) {
    kw_world *world = make_world(NULL);
    kw_define(world, ORB, &(kw_kind_desc){.swarm = true, .group = BULLETS, .has_values = true});
    kw_define(world, ARROW,
              &(kw_kind_desc){.swarm = true, .group = BULLETS, .has_values = true, .clock = 1});
    kw_define(world, SHIP, &(kw_kind_desc){.group = PLAYER});
    kw_define_timeline(world, FIRST, steps, count);
    return world;
}

static kw_world *world_with(const kw_timeline_step *steps, int32_t count) {
    kw_world *world = unstarted_world(steps, count);
    start_world(world);
    return world;
}

static kw_volley_id fire(kw_world *world, kw_vec2 pos, float angle, float speed) {
    return kw_emit(world, ORB,
                   &(kw_emit_desc){.pos = pos, .angle = angle, .speed = speed, .then = FIRST});
}

static kw_bullets_const oldest(const kw_world *world, int32_t kind) {
    kw_selection all = kw_of_kind(kind);
    kw_bullets_const run;
    assert_true(kw_next_bullets_const(world, &all, &run));
    return run;
}

static kw_vec2 pos_of(const kw_world *world, int32_t kind) {
    const kw_bullets_const run = oldest(world, kind);
    return kw_vec(run.x[0], run.y[0]);
}

static kw_vec2 vel_of(const kw_world *world, int32_t kind) {
    const kw_bullets_const run = oldest(world, kind);
    return kw_vec(run.vx[0], run.vy[0]);
}

static void a_step_comes_after_that_many_moves(void **state) {
    (void)state;
    kw_world *world = world_with(
        STEPS({.speed = KW_BY(1)}, {.after = 3, .speed = KW_TO(10)}, {.after = 2, .vanish = true}));
    fire(world, MIDDLE, 0, 1);
    step(world, 3);
    assert_vec(pos_of(world, ORB), 326, 240, 0);
    step(world, 2);
    assert_vec(pos_of(world, ORB), 346, 240, 0);
    step(world, 1);
    assert_int_equal(kw_count(world, kw_of_kind(ORB)), 0);
    close_world(world);
}

static void eases_follow_their_curves_from_each_bullets_own_course(void **state) {
    (void)state;
    enum { FRAMES = 20, COUNT = 37 };
    for (kw_ease ease = KW_EASE_LINEAR; ease <= KW_EASE_OUT_BACK; ease++) {
        kw_world *world = world_with(
            STEPS({.speed = KW_TO(5), .angle = KW_TO(0.5), .over = FRAMES, .ease = ease}));
        const kw_volley_id fan =
            kw_emit(world, ORB,
                    &(kw_emit_desc){
                        .pos = MIDDLE, .count = COUNT, .spread = 3.6F, .speed = 2, .then = FIRST});
        for (int32_t frame = 1; frame <= FRAMES + 1; frame++) {
            step(world, 1);
            const double done = kw_ease_at(ease, (float)frame / FRAMES);
            for (int32_t i = 0; i < COUNT; i++) {
                const double from = -1.8 + 0.1 * i;
                const kw_vec2 vel = bullet_vel(world, fan, i);
                assert_near(hypot(vel.x, vel.y), 2 + 3 * done, 1e-3);
                assert_near(atan2(vel.y, vel.x), from + (0.5 - from) * done, 2e-3);
            }
        }
        close_world(world);
    }
}

static void easing_curves_have_their_usual_values(void **state) {
    (void)state;
    const double at_a_quarter[] = {0.25,     0.0625, 0.4375,   0.125,     0.015625,
                                   0.578125, 0.0625, 0.146447, -0.064135, 0.817404};
    for (kw_ease ease = KW_EASE_LINEAR; ease <= KW_EASE_OUT_BACK; ease++) {
        assert_near(kw_ease_at(ease, 0.25F), at_a_quarter[ease], 1e-5);
        assert_near(kw_ease_at(ease, -1), 0, 0);
        assert_near(kw_ease_at(ease, 1), 1, 0);
    }
}

static void a_heading_survives_speeds_of_zero_and_below(void **state) {
    (void)state;
    kw_world *world =
        world_with(STEPS({.after = 1, .speed = KW_TO(0)}, {.after = 5, .angle = KW_BY(1)},
                         {.after = 1, .speed = KW_TO(-3)}, {.after = 1, .angle = KW_TO(2)},
                         {.after = 1, .speed = KW_BY(7)}));
    fire(world, MIDDLE, 0.5F, -2);
    assert_true(oldest(world, ORB).reversed);
    step(world, 7);
    assert_vec(pos_of(world, ORB), 320 - 2 * cos(0.5), 240 - 2 * sin(0.5), 1e-4);
    step(world, 1);
    assert_vec(vel_of(world, ORB), -3 * cos(1.5), -3 * sin(1.5), 1e-5);
    assert_true(oldest(world, ORB).reversed);
    step(world, 2);
    assert_vec(vel_of(world, ORB), 4 * cos(2), 4 * sin(2), 1e-5);
    assert_false(oldest(world, ORB).reversed);
    close_world(world);
}

static void each_bullet_aims_at_its_nearest_target(void **state) {
    (void)state;
    kw_world *world = world_with(STEPS({.aim = PLAYER, .angle = KW_BY(0.25)}));
    const kw_volley_id alone = fire(world, MIDDLE, 1, 2);
    step(world, 1);
    assert_near(kw_vec_angle(bullet_vel(world, alone, 0)), 1, 1e-6);
    spawn_at(world, SHIP, kw_vec(100, 400), kw_vec(0, 0));
    const kw_volley_id one = fire(world, kw_vec(100, 100), 0, 2);
    step(world, 1);
    assert_vec(bullet_vel(world, one, 0), -2 * sin(0.25), 2 * cos(0.25), 1e-5);
    spawn_at(world, SHIP, kw_vec(500, 100), kw_vec(0, 0));
    const kw_volley_id left = fire(world, kw_vec(100, 300), 0, 2);
    const kw_volley_id right = fire(world, kw_vec(400, 100), 2, 2);
    step(world, 1);
    assert_near(kw_vec_angle(bullet_vel(world, left, 0)), M_PI / 2 + 0.25, 1e-5);
    assert_near(kw_vec_angle(bullet_vel(world, right, 0)), 0.25, 1e-5);
    close_world(world);
}

static void a_bullet_that_becomes_another_kind_keeps_the_rest(void **state) {
    (void)state;
    kw_world *world = world_with(STEPS({.after = 2, .become = KW_KIND(ARROW)},
                                       {.steering = &(kw_steering){.accel = {0, 1}}},
                                       {.after = 3,
                                        .speed = KW_TO(0),
                                        .steering = &(kw_steering){.drag = 0},
                                        .become = KW_KIND(ORB)}));
    kw_emit(world, ORB,
            &(kw_emit_desc){.pos = MIDDLE, .speed = 2, .frame = 5, .value = 77, .then = FIRST});
    step(world, 3);
    assert_int_equal(kw_count(world, kw_of_kind(ORB)), 0);
    assert_vec(pos_of(world, ARROW), 326, 241, 0);
    kw_clock_pause(world, 1, 10); // the timeline waits with its swarm
    step(world, 14);
    const kw_bullets_const orb = oldest(world, ORB);
    assert_vec(pos_of(world, ORB), 330, 246, 0);
    assert_int_equal(orb.values[0], 77);
    assert_int_equal(orb.volley->frame, 5);
    assert_int_equal(orb.volley->age, 7);
    close_world(world);
}

static void a_repeated_step_emits_along_the_heading(void **state) {
    (void)state;
    kw_world *world = unstarted_world(STEPS({.after = 4,
                                             .times = 3,
                                             .emit = KW_KIND(ARROW),
                                             .emitted = {.angle = 1, .speed = 1, .then = SECOND}},
                                            {.after = 1, .vanish = true}));
    kw_define_timeline(world, SECOND, STEPS({.after = 2, .speed = KW_TO(0)}));
    start_world(world);
    fire(world, MIDDLE, 0.5F, 2);
    for (int32_t frame = 1; frame <= 20; frame++) {
        step(world, 1);
        assert_int_equal(kw_count(world, kw_of_kind(ARROW)), frame > 12 ? 3 : (frame - 1) / 4);
        assert_int_equal(kw_count(world, kw_of_kind(ORB)), frame <= 13);
    }
    assert_vec(pos_of(world, ARROW), 320 + 8 * cos(0.5) + 2 * cos(1.5),
               240 + 8 * sin(0.5) + 2 * sin(1.5), 1e-3);
    close_world(world);
}

static void bullets_bounce_as_often_as_asked_however_fast(void **state) {
    (void)state;
    kw_world *world = world_with(STEPS({.at_edge = true, .bounce = true, .times = 2}));
    fire(world, MIDDLE, 0, 100);
    step(world, 4);
    assert_vec(pos_of(world, ORB), 560, 240, 0);
    step(world, 6);
    assert_vec(pos_of(world, ORB), 40, 240, 0);
    step(world, 7);
    assert_int_equal(kw_count(world, kw_of_kind(ORB)), 0);
    close_world(world);
}

static void wrapping_for_ever_keeps_ids_and_spares_open_edges(void **state) {
    (void)state;
    kw_world *world = world_with(
        STEPS({.at_edge = true, .open_edges = KW_EDGE_BOTTOM, .wrap = true, .times = KW_FOREVER}));
    const kw_volley_id across = fire(world, kw_vec(-20, 240), 0, 50);
    const kw_volley_id down = fire(world, MIDDLE, KW_PI / 2, 50);
    step(world, 100);
    assert_vec(bullet_pos(world, across, 0), (100 * 50 - 20) % 640, 240, 0);
    assert_null(kw_volley_get(world, down));
    close_world(world);
}

static void each_bullet_goes_on_from_the_edge_in_its_own_time(void **state) {
    (void)state;
    kw_world *world =
        world_with(STEPS({.at_edge = true, .speed = KW_TO(0)}, {.after = 10, .vanish = true}));
    kw_set_camera(world, kw_vec(1000, 0));
    kw_emit(
        world, ORB,
        &(kw_emit_desc){.pos = {1600, 240}, .speed = 4, .rows = 2, .speed_step = 6, .then = FIRST});
    for (int32_t frame = 1; frame <= 25; frame++) {
        step(world, 1);
        assert_int_equal(kw_count(world, kw_of_kind(ORB)), (frame <= 14) + (frame <= 20));
    }
    close_world(world);
}

static void a_step_can_start_homing(void **state) {
    (void)state;
    kw_world *world = world_with(
        STEPS({.after = 1, .steering = &(kw_steering){.homing = 0.1F}, .follow = PLAYER}));
    spawn_at(world, SHIP, kw_vec(320, 400), kw_vec(0, 0));
    fire(world, MIDDLE, 0, 1);
    step(world, 6);
    assert_vec(vel_of(world, ORB), cos(0.5), sin(0.5), 1e-5);
    close_world(world);
}

static void expect_refusal(const char *words, const kw_timeline_step *steps, int32_t count) {
    kw_world *world = unstarted_world(steps, count);
    kw_error error = {0};
    assert_false(kw_world_start(world, 1, NULL, &error));
    assert_non_null(strstr(error.message, "timeline 1"));
    assert_non_null(strstr(error.message, words));
    close_world(world);
}

static void a_bad_timeline_names_its_step_and_the_cause(void **state) {
    (void)state;
    expect_refusal("steps[0]: `after`", STEPS({.after = -1}));
    expect_refusal("need `at_edge`", STEPS({.bounce = true}));
    expect_refusal("repeated", STEPS({.times = KW_FOREVER}));
    expect_refusal("KW_TO or KW_BY", STEPS({.speed.value = 3}));
    expect_refusal("KW_KIND", STEPS({.become.kind = ARROW}));
    expect_refusal("not a swarm", STEPS({.become = KW_KIND(SHIP)}));
    expect_refusal("`emitted.then`", STEPS({.emit = KW_KIND(ORB), .emitted.then = SECOND}));
    expect_refusal("steps[1]: it is never reached", STEPS({.vanish = true}, {.after = 1}));
    expect_refusal("more than 256 steps", STEPS({.at_edge = true, .times = 257}));
    expect_refusal("lasts more than", STEPS({.after = INT32_MAX, .times = INT32_MAX}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_comes_after_that_many_moves),
        cmocka_unit_test(eases_follow_their_curves_from_each_bullets_own_course),
        cmocka_unit_test(easing_curves_have_their_usual_values),
        cmocka_unit_test(a_heading_survives_speeds_of_zero_and_below),
        cmocka_unit_test(each_bullet_aims_at_its_nearest_target),
        cmocka_unit_test(a_bullet_that_becomes_another_kind_keeps_the_rest),
        cmocka_unit_test(a_repeated_step_emits_along_the_heading),
        cmocka_unit_test(bullets_bounce_as_often_as_asked_however_fast),
        cmocka_unit_test(wrapping_for_ever_keeps_ids_and_spares_open_edges),
        cmocka_unit_test(each_bullet_goes_on_from_the_edge_in_its_own_time),
        cmocka_unit_test(a_step_can_start_homing),
        cmocka_unit_test(a_bad_timeline_names_its_step_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
