// What rules 2 corrected about bullets. Each test also shows that rules 1 still differ.
#include "fixture.h"

enum { ORB, WALL };
enum { WALLS = 1, SHOTS = 2 };

static kw_world *world_under(int32_t rules, kw_kind_desc orb) {
    kw_world *world = make_world(&(kw_world_desc){.rules = rules});
    orb.swarm = true;
    kw_define(world, ORB, &orb);
    kw_define(world, WALL, &(kw_kind_desc){.shape = kw_rectangle(2, 400), .group = WALLS});
    start_world(world);
    return world;
}

// How many of a ring that has been brought to rest leave along their own directions when pushed.
static int32_t leave_from_rest(int32_t rules, float speed, kw_steering brake) {
    enum { COUNT = 12 };
    kw_world *world = world_under(rules, (kw_kind_desc){0});
    const kw_volley_id ring = kw_emit(
        world, ORB,
        &(kw_emit_desc){
            .pos = {320, 240}, .count = COUNT, .ring = true, .speed = speed, .steering = brake});
    step(world, 400);
    kw_volley_get(world, ring)->steering = (kw_steering){.thrust = 1};
    step(world, 2);
    int32_t leaving = 0;
    for (int32_t i = 0; i < COUNT; i++) {
        const kw_vec2 expected = kw_polar(2, KW_TAU * (float)i / COUNT);
        leaving += kw_vec_distance(bullet_vel(world, ring, i), expected) < 1e-3F;
    }
    close_world(world);
    return leaving;
}

static void a_bullet_at_rest_keeps_its_heading(void **state) {
    (void)state;
    const kw_steering brakes[] = {{.drag = 1}, {.drag = 0.5F}, {.thrust = -1}, {.drag = 0}};
    const float speeds[] = {3, 3, 3, 0};
    for (size_t i = 0; i < KW_COUNT(brakes); i++) {
        assert_int_equal(leave_from_rest(2, speeds[i], brakes[i]), 12);
    }
    assert_int_equal(leave_from_rest(1, 0, brakes[3]), 0);
}

static kw_kind_stats emit_one_by_one(int32_t rules, int32_t volley_capacity) {
    kw_world *world =
        world_under(rules, (kw_kind_desc){.capacity = 20000, .volley_capacity = volley_capacity});
    for (int32_t i = 0; i < 20001; i++) {
        kw_emit(world, ORB, &(kw_emit_desc){.angle = (float)i});
    }
    const kw_kind_stats stats = kw_kind_get_stats(world, ORB);
    close_world(world);
    return stats;
}

static void a_swarm_holds_its_capacity_however_it_is_filled(void **state) {
    (void)state;
    const kw_kind_stats full = emit_one_by_one(2, 0);
    assert_true(full.alive == 20000 && full.refused == 1 && full.refused_volleys == 0);
    const kw_kind_stats limited = emit_one_by_one(2, 100);
    assert_true(limited.alive == 100 && limited.refused_volleys == 19901);
    assert_int_equal(emit_one_by_one(1, 0).alive, 8192);
}

static int32_t pulled_past_a_wall(int32_t rules) {
    kw_world *world = world_under(rules, (kw_kind_desc){.shape = kw_circle(1),
                                                        .motion = KW_MOTION_SWEPT,
                                                        .solids = WALLS,
                                                        .group = SHOTS});
    spawn_at(world, WALL, kw_vec(300, 240), kw_vec(0, 0));
    kw_emit(world, ORB, &(kw_emit_desc){.pos = {280, 240}});
    kw_field_add(world,
                 &(kw_field){.pos = {600, 240}, .groups = SHOTS, .strength = 1e9F, .max_pull = 50});
    step(world, 1);
    const int32_t alive = kw_count(world, kw_of_kind(ORB));
    close_world(world);
    return alive;
}

static void a_pull_is_swept_too(void **state) {
    (void)state;
    assert_int_equal(pulled_past_a_wall(2), 0);
    assert_int_equal(pulled_past_a_wall(1), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bullet_at_rest_keeps_its_heading),
        cmocka_unit_test(a_swarm_holds_its_capacity_however_it_is_filled),
        cmocka_unit_test(a_pull_is_swept_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
