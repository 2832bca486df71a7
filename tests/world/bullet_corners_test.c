// Bullets' options where they meet other features: the sync check, old rules, zoom and time scales.
#include "fixture.h"

#include <kowaza/camera.h>

enum { ORB, ARROW, PUFF, SHIP };
enum { AT_EDGE = 1 };

static const kw_vec2 MIDDLE = {320, 240};

static void (*ship_update)(kw_world *world, kw_task *ship);

static void run_ship(kw_world *world, kw_task *ship) {
    if (ship_update) {
        ship_update(world, ship);
    }
}

// `edge` may be NULL.
static kw_world *world_with(int32_t rules, const kw_timeline_step *edge) {
    ship_update = NULL;
    kw_world *world = make_world(&(kw_world_desc){.rules = rules});
    kw_define(world, ORB, &(kw_kind_desc){.swarm = true, .cancel_effect = KW_KIND(PUFF)});
    kw_define(world, ARROW, &(kw_kind_desc){.swarm = true});
    kw_define(world, PUFF, &(kw_kind_desc){.swarm = true, .looks = true});
    kw_define(world, SHIP, &(kw_kind_desc){.update = run_ship});
    if (edge) {
        kw_define_timeline(world, AT_EDGE, edge, 1);
    }
    start_world(world);
    return world;
}

static void clear_orbs(kw_world *world, kw_task *ship) {
    (void)ship;
    kw_clear(world, kw_of_kind(ORB));
}

static void convert_orbs(kw_world *world, kw_task *ship) {
    (void)ship;
    kw_convert(world, kw_of_kind(ORB), ARROW, NULL);
}

static void cancel_effects_pass_the_sync_check_whatever_the_gaps(void **state) {
    (void)state;
    enum { COUNT = 100 };
    void (*const cancels[])(kw_world *, kw_task *) = {clear_orbs, convert_orbs};
    for (size_t i = 0; i < KW_COUNT(cancels); i++) {
        kw_world *world = world_with(0, NULL);
        kw_selection ring =
            kw_in_volley(kw_emit(world, ORB, &(kw_emit_desc){.pos = MIDDLE, .count = COUNT}));
        kw_bullets run;
        assert_true(kw_next_bullets(world, &ring, &run));
        kw_kill(world, kw_bullet_id(&run, 5));
        ship_update = cancels[i];
        kw_spawn(world, SHIP, NULL);
        kw_error error;
        assert_ok(kw_world_step_checked(world, NULL, &error), &error);
        assert_int_equal(kw_count(world, kw_of_kind(PUFF)), COUNT);
        close_world(world);
    }
}

static void fire_homing(kw_world *world, kw_task *ship) {
    kw_emit(world, ORB,
            &(kw_emit_desc){
                .pos = MIDDLE, .speed = 1, .steering = {.follow = ship->id, .homing = 0.1F}});
}

static void home_when_pinned(void *context) {
    (void)context;
    kw_world *world = world_with(1, NULL);
    fire_homing(world, spawn_at(world, SHIP, kw_vec(0, 0), kw_vec(0, 0)));
    step(world, 1);
}

static void homing_is_refused_by_a_world_pinned_to_rules_1(void **state) {
    (void)state;
    assert_aborts(home_when_pinned, NULL, "cannot have `homing`, since the world is pinned");
}

static void homing_is_left_out_after_a_snapshot_of_rules_1(void **state) {
    (void)state;
    kw_world *world = world_with(1, NULL);
    spawn_at(world, SHIP, kw_vec(0, 0), kw_vec(1, 1));
    kw_buffer snapshot = {0};
    assert_true(kw_snapshot_append(world, &snapshot));
    close_world(world);

    world = world_with(0, NULL);
    kw_error error;
    assert_ok(kw_snapshot_restore(world, snapshot.data, snapshot.size, &error), &error);
    ship_update = fire_homing;
    step(world, 2);
    assert_ok(kw_world_step_checked(world, NULL, &error), &error);
    kw_buffer_free(&snapshot);
    close_world(world);
}

static kw_volley_id fire_right(kw_world *world, float x, float speed) {
    return kw_emit(world, ORB, &(kw_emit_desc){.pos = {x, 240}, .speed = speed, .then = AT_EDGE});
}

static void a_hastened_bullet_bounces_before_it_is_culled(void **state) {
    (void)state;
    kw_world *world =
        world_with(0, &(kw_timeline_step){.at_edge = true, .bounce = true, .times = KW_FOREVER});
    // The first meets the edge while its volley is open to the game, and the second a step later.
    const kw_volley_id first = fire_right(world, 620, 10);
    const kw_volley_id second = fire_right(world, 520, 10);
    kw_volley_get(world, first)->time_scale = 10;
    kw_volley_get(world, second)->time_scale = 10;
    step(world, 2);
    assert_vec(bullet_pos(world, first, 0), 460, 240, 0);
    assert_vec(bullet_pos(world, second, 0), 560, 240, 0);
    close_world(world);
}

static void a_bullet_that_runs_backwards_wraps_at_the_edge_that_it_meets(void **state) {
    (void)state;
    kw_world *world =
        world_with(0, &(kw_timeline_step){.at_edge = true, .wrap = true, .times = KW_FOREVER});
    const kw_volley_id shot = fire_right(world, 4, 10);
    kw_volley_get(world, shot)->time_scale = -1;
    step(world, 1);
    assert_vec(bullet_pos(world, shot, 0), 634, 240, 0);
    close_world(world);
}

static void the_edge_is_that_of_the_zoomed_view(void **state) {
    (void)state;
    kw_world *world =
        world_with(0, &(kw_timeline_step){.at_edge = true, .bounce = true, .times = KW_FOREVER});
    kw_set_camera_zoom(world, 2); // the view now ends at an x of 480
    const kw_volley_id shot = fire_right(world, 476, 10);
    step(world, 1);
    assert_vec(bullet_pos(world, shot, 0), 474, 240, 0);
    close_world(world);
}

// Puts a bullet there, and steps for long enough that nothing of an earlier view can linger.
static void leave_bullet(kw_world *world, kw_vec2 pos) {
    kw_emit(world, ORB, &(kw_emit_desc){.pos = pos});
    step(world, 2);
    assert_int_equal(kw_count(world, kw_of_kind(ORB)), 1);
}

static void assert_culled_in_a_step(kw_world *world) {
    step(world, 1);
    assert_int_equal(kw_count(world, kw_of_kind(ORB)), 0);
}

static void culling_follows_each_number_of_the_camera_by_itself(void **state) {
    (void)state;
    kw_world *world = world_with(0, NULL);
    leave_bullet(world, kw_vec(0, 240));
    kw_set_camera(world, kw_vec(100, 0));
    assert_culled_in_a_step(world);

    leave_bullet(world, kw_vec(400, 0));
    kw_set_camera(world, kw_vec(100, 100));
    assert_culled_in_a_step(world);

    leave_bullet(world, kw_vec(730, 300));
    kw_set_camera_zoom(world, 2);
    kw_set_camera(world, kw_vec(100, 100)); // zooming has moved the corner
    assert_culled_in_a_step(world);
    close_world(world);
}

enum { FAN = 200, STOPS_AT = 150 };

// Steers a fan for a while, in which one bullet is all but stopped. `other` puts a volley that
// flies straight beside it, so that the fan cannot take the kernels for bullets that all steer
// alike.
static void steer_fan(kw_steering steering, bool other, kw_vec2 velocities[FAN]) {
    kw_world *world = world_with(0, NULL);
    const kw_volley_id fan =
        kw_emit(world, ORB,
                &(kw_emit_desc){
                    .pos = MIDDLE, .count = FAN, .spread = 5, .speed = 2.9F, .steering = steering});
    if (other) {
        kw_emit(world, ORB, &(kw_emit_desc){.pos = MIDDLE, .speed = 1});
    }
    kw_selection all = kw_in_volley(fan);
    kw_bullets run;
    assert_true(kw_next_bullets(world, &all, &run));
    run.vx[STOPS_AT] = 0x1p-44F;
    run.vy[STOPS_AT] = 0;
    step(world, 20);
    for (int32_t i = 0; i < FAN; i++) {
        velocities[i] = bullet_vel(world, fan, i);
    }
    close_world(world);
}

static void steering_gives_the_same_bits_whatever_else_the_swarm_holds(void **state) {
    (void)state;
    const kw_steering steerings[] = {{.accel = {0, 0.1F}},
                                     {.drag = 0.9F},
                                     {.turn = 0.1F, .max_speed = 2},
                                     {.accel = {0, 0.1F}, .max_speed = 3},
                                     {.attraction = 0.002F, .target = {9, 9}, .max_speed = 3},
                                     {.thrust = -0.2F, .min_speed = 1}};
    for (size_t i = 0; i < KW_COUNT(steerings); i++) {
        kw_vec2 alone[FAN];
        kw_vec2 in_company[FAN];
        steer_fan(steerings[i], false, alone);
        steer_fan(steerings[i], true, in_company);
        assert_memory_equal(alone, in_company, sizeof alone);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cancel_effects_pass_the_sync_check_whatever_the_gaps),
        cmocka_unit_test(homing_is_refused_by_a_world_pinned_to_rules_1),
        cmocka_unit_test(homing_is_left_out_after_a_snapshot_of_rules_1),
        cmocka_unit_test(a_hastened_bullet_bounces_before_it_is_culled),
        cmocka_unit_test(a_bullet_that_runs_backwards_wraps_at_the_edge_that_it_meets),
        cmocka_unit_test(the_edge_is_that_of_the_zoomed_view),
        cmocka_unit_test(culling_follows_each_number_of_the_camera_by_itself),
        cmocka_unit_test(steering_gives_the_same_bits_whatever_else_the_swarm_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
