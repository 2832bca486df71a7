// What a swept shot meets: targets that it starts inside, that slide, and that trail.
#include "fixture.h"

enum { TARGET, MISSILE, DART };
enum { TARGETS = 1, SHOTS = 2 };

static const kw_vec2 STILL = {0, 0};

static kw_world *range_world(kw_kind_desc target) {
    kw_world *world = make_world(NULL);
    target.shape = target.shape.type == KW_SHAPE_NONE ? kw_circle(10) : target.shape;
    target.group = TARGETS;
    target.hits = SHOTS;
    target.hit = target.hit ? target.hit : log_contact;
    kw_define(world, TARGET, &target);
    kw_kind_desc shot = {.shape = kw_circle(1), .group = SHOTS, .motion = KW_MOTION_SWEPT};
    kw_define(world, MISSILE, &shot);
    shot.swarm = true;
    kw_define(world, DART, &shot);
    start_world(world);
    return world;
}

static void shoot(kw_world *world, int32_t kind, kw_vec2 pos, kw_vec2 vel) {
    if (kind == DART) {
        kw_emit(world, DART, &(kw_emit_desc){.pos = pos, .vel = vel});
    } else {
        spawn_at(world, MISSILE, pos, vel);
    }
}

static void stop_the_shot(kw_world *world, kw_task *task, const kw_contact *contact) {
    log_contact(world, task, contact);
    kw_kill(world, contact->other);
}

static void a_shot_born_inside_its_target_hits_it_first(void **state) {
    (void)state;
    for (int32_t kind = MISSILE; kind <= DART; kind++) {
        kw_world *world = range_world((kw_kind_desc){.hit = stop_the_shot});
        spawn_at(world, TARGET, kw_vec(150, 100), STILL);
        const kw_id around = spawn_at(world, TARGET, kw_vec(100, 100), STILL)->id;
        shoot(world, kind, kw_vec(105, 100), kw_vec(80, 0));
        step(world, 1);
        assert_int_equal(contact_count, 1);
        assert_same_id(contacts[0].task, around);
        assert_near(contacts[0].contact.time, 0, 0);
        close_world(world);
    }
}

static void a_shot_that_leaves_its_target_is_not_told_again(void **state) {
    (void)state;
    for (int32_t kind = MISSILE; kind <= DART; kind++) {
        kw_world *world = range_world((kw_kind_desc){0});
        spawn_at(world, TARGET, kw_vec(100, 100), STILL);
        shoot(world, kind, kw_vec(55, 100), kw_vec(50, 0));
        step(world, 2);
        assert_int_equal(contact_count, 1);
        close_world(world);
    }
}

static void a_shot_ends_on_the_first_target_however_those_move(void **state) {
    (void)state;
    for (int32_t kind = MISSILE; kind <= DART; kind++) {
        for (int32_t motion = KW_MOTION_FREE; motion <= KW_MOTION_SLIDING; motion++) {
            kw_world *world =
                range_world((kw_kind_desc){.motion = (kw_motion)motion, .hit = stop_the_shot});
            spawn_at(world, TARGET, kw_vec(150, 100), kw_vec(0, 1));
            const kw_id first = spawn_at(world, TARGET, kw_vec(100, 100), kw_vec(0, 1))->id;
            shoot(world, kind, kw_vec(50, 100), kw_vec(150, 0));
            step(world, 1);
            assert_int_equal(contact_count, 1);
            assert_same_id(contacts[0].task, first);
            close_world(world);
        }
    }
}

static void a_walker_grazes_a_shot_that_flies_past(void **state) {
    (void)state;
    kw_world *world =
        range_world((kw_kind_desc){.motion = KW_MOTION_SLIDING, .sensor = kw_circle(30)});
    spawn_at(world, TARGET, kw_vec(100, 100), kw_vec(1, 0));
    shoot(world, MISSILE, kw_vec(20, 120), kw_vec(160, 0));
    shoot(world, DART, kw_vec(20, 80), kw_vec(160, 0));
    step(world, 1);
    assert_int_equal(contact_count, 2);
    assert_true(contacts[0].contact.sensor && contacts[1].contact.sensor);
    close_world(world);
}

static void a_trail_does_not_sweep_sideways_when_its_head_turns(void **state) {
    (void)state;
    kw_world *world = range_world((kw_kind_desc){.shape = kw_circle(1), .trail = 8});
    kw_task *laser = spawn_at(world, TARGET, kw_vec(100, 100), kw_vec(20, 0));
    step(world, 5);
    laser->vel = kw_vec(0, 20);
    shoot(world, MISSILE, kw_vec(150, 90), kw_vec(1, 0));
    step(world, 1);
    assert_int_equal(contact_count, 0);
    shoot(world, MISSILE, kw_vec(170, 50), kw_vec(0, 100));
    step(world, 1);
    assert_int_equal(contact_count, 1);
    assert_vec(contacts[0].contact.point, 170, 99, 1e-3);
    close_world(world);
}

static void a_laser_bounces_by_its_head(void **state) {
    (void)state;
    kw_world *world = make_world(NULL);
    kw_define(world, TARGET, &(kw_kind_desc){.shape = kw_rectangle(400, 20), .group = TARGETS});
    kw_define(world, MISSILE,
              &(kw_kind_desc){.shape = kw_circle(2),
                              .trail = 16,
                              .motion = KW_MOTION_BOUNCING,
                              .solids = TARGETS,
                              .hits = TARGETS,
                              .hit = log_contact});
    start_world(world);
    spawn_at(world, TARGET, kw_vec(0, -32), STILL);
    spawn_at(world, TARGET, kw_vec(0, 32), STILL);
    const kw_task *laser = spawn_at(world, MISSILE, STILL, kw_vec(3, 7));
    step(world, 16);
    assert_int_equal(contact_count, 3);
    assert_vec(laser->pos, 48, 8, 0.05);
    close_world(world);
}

static void restore_every_shape(kw_world *world, kw_task *task, const kw_contact *contact) {
    (void)task;
    (void)contact;
    kw_selection missiles = kw_of_kind(MISSILE);
    for (kw_task *missile; (missile = kw_next_task(world, &missiles));) {
        kw_task_set_shape(world, missile, NULL);
    }
}

static void a_bounce_is_told_though_an_earlier_hit_changed_the_shape(void **state) {
    (void)state;
    kw_world *world = make_world(NULL);
    const kw_shape ball = kw_circle(10);
    kw_define(world, TARGET,
              &(kw_kind_desc){
                  .shape = ball, .group = TARGETS, .hits = TARGETS, .hit = restore_every_shape});
    kw_define(world, MISSILE,
              &(kw_kind_desc){.shape = kw_circle(2),
                              .trail = 4,
                              .motion = KW_MOTION_BOUNCING,
                              .solids = TARGETS,
                              .hits = TARGETS,
                              .hit = log_contact});
    start_world(world);
    spawn_at(world, TARGET, kw_vec(25, 0), STILL);
    spawn_at(world, TARGET, kw_vec(40, 0), STILL);
    kw_task_set_shape(world, spawn_at(world, MISSILE, STILL, kw_vec(8, 0)), &ball);
    step(world, 1);
    assert_int_equal(contact_count, 1);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_born_inside_its_target_hits_it_first),
        cmocka_unit_test(a_shot_that_leaves_its_target_is_not_told_again),
        cmocka_unit_test(a_shot_ends_on_the_first_target_however_those_move),
        cmocka_unit_test(a_walker_grazes_a_shot_that_flies_past),
        cmocka_unit_test(a_trail_does_not_sweep_sideways_when_its_head_turns),
        cmocka_unit_test(a_laser_bounces_by_its_head),
        cmocka_unit_test(a_bounce_is_told_though_an_earlier_hit_changed_the_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
