#include "fixture.h"

#include <math.h>

enum { ORB, COIN, SHIP };
enum { BULLETS = 1, ITEMS = 2 };

static const kw_vec2 MIDDLE = {320, 240};

static kw_world *swarm_world(int32_t capacity) {
    kw_world *world = make_world(NULL);
    kw_define(world, ORB,
              &(kw_kind_desc){
                  .swarm = true, .capacity = capacity, .shape = kw_circle(2), .group = BULLETS});
    kw_define(world, COIN,
              &(kw_kind_desc){.swarm = true, .group = ITEMS, .lifetime = 5, .clock = 1});
    kw_define(world, SHIP, &(kw_kind_desc){0});
    start_world(world);
    return world;
}

static kw_volley_id emit_one(kw_world *world, float speed, kw_steering steering) {
    return kw_emit(world, ORB,
                   &(kw_emit_desc){.pos = MIDDLE, .speed = speed, .steering = steering});
}

static void rings_fans_and_rows_are_spread_evenly(void **state) {
    (void)state;
    kw_world *world = swarm_world(0);
    const kw_volley_id ring = kw_emit(world, ORB,
                                      &(kw_emit_desc){.pos = MIDDLE,
                                                      .count = 12,
                                                      .ring = true,
                                                      .angle = 0.25F,
                                                      .speed = 2,
                                                      .rows = 2,
                                                      .speed_step = 1,
                                                      .radius = 10,
                                                      .vel = {0, 7}});
    for (int32_t i = 0; i < 24; i++) {
        const double angle = 0.25 + (i % 12) * M_PI / 6;
        const double speed = i < 12 ? 2 : 3;
        assert_vec(bullet_vel(world, ring, i), speed * cos(angle), 7 + speed * sin(angle), 1e-5);
        assert_vec(bullet_pos(world, ring, i), 320 + 10 * cos(angle), 240 + 10 * sin(angle), 1e-4);
    }
    const kw_volley_id fan =
        kw_emit(world, ORB, &(kw_emit_desc){.count = 5, .angle = 1, .spread = 2, .speed = 1});
    for (int32_t i = 0; i < 5; i++) {
        assert_near(kw_vec_angle(bullet_vel(world, fan, i)), i * 0.5, 1e-6);
    }
    const kw_volley_id single =
        kw_emit(world, ORB, &(kw_emit_desc){.angle = 1, .spread = 2, .speed = 1});
    assert_near(kw_vec_angle(bullet_vel(world, single, 0)), 1, 1e-6);
    close_world(world);
}

static void jitter_fills_its_range_and_no_more(void **state) {
    (void)state;
    kw_world *world = swarm_world(0);
    const kw_volley_id volley = kw_emit(world, ORB,
                                        &(kw_emit_desc){.count = 500,
                                                        .speed = 3,
                                                        .speed_jitter = 1,
                                                        .angle_jitter = 0.5F,
                                                        .pos_jitter = {4, 0}});
    float widest = 0;
    for (int32_t i = 0; i < 500; i++) {
        const kw_vec2 vel = bullet_vel(world, volley, i);
        assert_near(kw_vec_length(vel), 3, 1.0001);
        assert_near(bullet_pos(world, volley, i).x, 0, 4);
        assert_near(bullet_pos(world, volley, i).y, 0, 0);
        widest = kw_max(widest, kw_abs(kw_vec_angle(vel)));
    }
    assert_near(widest, 0.49, 0.0101);
    close_world(world);
}

static void bullets_accelerate_ease_and_curve(void **state) {
    (void)state;
    kw_world *world = swarm_world(0);
    const kw_volley_id falling = emit_one(world, 1, (kw_steering){.accel = {0, 0.5F}});
    const kw_volley_id easing = emit_one(world, 8, (kw_steering){.drag = 0.5F});
    const kw_volley_id curving = emit_one(world, 2, (kw_steering){.turn = KW_PI / 20});
    const kw_volley_id launching = kw_emit(
        world, ORB, &(kw_emit_desc){.angle = KW_PI / 2, .steering = {.thrust = 1, .max_speed = 6}});
    const kw_volley_id braking = emit_one(world, -3, (kw_steering){.thrust = -1});
    step(world, 10);
    assert_vec(bullet_pos(world, falling, 0), 330, 240 + 0.5 * 55, 1e-3);
    assert_near(bullet_pos(world, easing, 0).x, 328 - 8 / 1024.0, 1e-3);
    assert_vec(bullet_vel(world, curving, 0), 0, 2, 1e-5);
    assert_vec(bullet_vel(world, launching, 0), 0, 6, 1e-5);
    assert_near(bullet_pos(world, braking, 0).x, 317, 1e-3);
    assert_true(bullet_vel(world, braking, 0).x < 0);
    close_world(world);
}

static void homing_follows_a_task_and_then_its_last_place(void **state) {
    (void)state;
    kw_world *world = swarm_world(0);
    const kw_id ship = spawn_at(world, SHIP, kw_vec(100, 100), kw_vec(1, 0))->id;
    const kw_volley_id volley =
        emit_one(world, 1, (kw_steering){.follow = ship, .attraction = 0.05F, .drag = 0.4F});
    step(world, 50);
    kw_kill(world, ship);
    step(world, 100);
    assert_vec(bullet_pos(world, volley, 0), 150, 100, 0.01);
    close_world(world);
}

static void freezing_and_time_scale_keep_the_heading(void **state) {
    (void)state;
    kw_world *world = swarm_world(0);
    const kw_volley_id volley =
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = MIDDLE, .count = 2, .ring = true, .speed = 2, .radius = 50});
    kw_freeze(world, kw_in_area(BULLETS, kw_circle(5), kw_vec(370, 240)), true);
    step(world, 3);
    assert_near(bullet_pos(world, volley, 0).x, 370, 0);
    assert_near(bullet_pos(world, volley, 1).x, 264, 1e-4);

    kw_freeze(world, kw_everything(), false);
    kw_volley_get(world, volley)->time_scale = 0.25F;
    step(world, 4);
    assert_near(bullet_pos(world, volley, 0).x, 372, 0);
    assert_vec(bullet_vel(world, volley, 0), 2, 0, 0);
    close_world(world);
}

static void reaiming_turns_each_bullet(void **state) {
    (void)state;
    kw_world *world = swarm_world(0);
    const kw_volley_id volley =
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = MIDDLE, .count = 4, .ring = true, .speed = 2, .radius = 50});
    kw_reaim(world, kw_in_volley(volley), MIDDLE, 0);
    assert_vec(bullet_vel(world, volley, 1), 0, -2, 1e-5);
    kw_reaim(world, kw_in_groups(BULLETS), kw_vec(370, 240), 5);
    assert_vec(bullet_vel(world, volley, 0), -5, 0, 1e-5);
    assert_vec(bullet_vel(world, volley, 2), 5, 0, 1e-5);
    close_world(world);
}

static void converting_changes_only_what_is_in_the_area(void **state) {
    (void)state;
    kw_world *world = swarm_world(0);
    kw_emit(world, ORB,
            &(kw_emit_desc){.pos = MIDDLE, .count = 8, .ring = true, .speed = 1, .radius = 21});
    kw_emit(world, ORB, &(kw_emit_desc){.pos = MIDDLE, .count = 3, .ring = true, .radius = 23});
    const kw_selection area = kw_in_area(BULLETS | ITEMS, kw_circle(20), MIDDLE);
    assert_int_equal(kw_convert(world, area, COIN, NULL), 8);
    assert_int_equal(kw_count(world, kw_of_kind(ORB)), 3);

    kw_selection coins = kw_of_kind(COIN);
    kw_bullets run;
    assert_true(kw_next_bullets(world, &coins, &run));
    assert_int_equal(run.count, 8);
    assert_vec(kw_vec(run.x[0], run.vx[0]), 341, 1, 0);

    assert_int_equal(kw_convert(world, kw_in_groups(BULLETS), SHIP, &(kw_emit_desc){.vel = {0, 1}}),
                     3);
    assert_int_equal(kw_kind_get_stats(world, SHIP).alive, 3);
    close_world(world);
}

static void lifetimes_run_on_the_kinds_clock(void **state) {
    (void)state;
    kw_world *world = swarm_world(0);
    const kw_volley_id coin = kw_emit(world, COIN, &(kw_emit_desc){.speed = 1});
    kw_clock_pause(world, 1, 10);
    step(world, 15);
    assert_near(bullet_pos(world, coin, 0).x, 5, 0);
    step(world, 1);
    assert_null(kw_volley_get(world, coin));
    close_world(world);
}

static void a_full_swarm_counts_what_it_leaves_out(void **state) {
    (void)state;
    kw_world *world = swarm_world(10);
    kw_emit(world, ORB, &(kw_emit_desc){.count = 7});
    kw_emit(world, ORB, &(kw_emit_desc){.count = INT32_MAX, .rows = 4});
    assert_true(kw_id_is_null(kw_emit(world, ORB, &(kw_emit_desc){0}).first));
    const kw_kind_stats stats = kw_kind_get_stats(world, ORB);
    assert_int_equal(stats.alive, 10);
    assert_int_equal(stats.refused, 4 * (uint64_t)INT32_MAX - 3 + 1);
    close_world(world);
}

static void a_nan_bullet_is_counted_once_and_culled(void **state) {
    (void)state;
    kw_world *world = swarm_world(0);
    kw_emit(world, ORB, &(kw_emit_desc){.pos = MIDDLE, .count = 100});
    emit_one(world, NAN, (kw_steering){0});
    step(world, 3);
    assert_int_equal(kw_kind_get_stats(world, ORB).alive, 100);
    assert_int_equal(kw_kind_get_stats(world, ORB).not_finite, 1);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rings_fans_and_rows_are_spread_evenly),
        cmocka_unit_test(jitter_fills_its_range_and_no_more),
        cmocka_unit_test(bullets_accelerate_ease_and_curve),
        cmocka_unit_test(homing_follows_a_task_and_then_its_last_place),
        cmocka_unit_test(freezing_and_time_scale_keep_the_heading),
        cmocka_unit_test(reaiming_turns_each_bullet),
        cmocka_unit_test(converting_changes_only_what_is_in_the_area),
        cmocka_unit_test(lifetimes_run_on_the_kinds_clock),
        cmocka_unit_test(a_full_swarm_counts_what_it_leaves_out),
        cmocka_unit_test(a_nan_bullet_is_counted_once_and_culled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
