#include "fixture.h"

#include <math.h>

enum { SHIP, ROCK, ORB };
enum { SHIPS = 1, ROCKS = 2, BULLETS = 4 };

static const kw_vec2 STILL = {0, 0};

static kw_world *contact_world(kw_kind_desc ship, const kw_world_desc *desc) {
    kw_world *world = make_world(desc);
    ship.shape = ship.shape.type == KW_SHAPE_NONE ? kw_circle(2) : ship.shape;
    ship.hit = ship.hit ? ship.hit : log_contact;
    kw_define(world, SHIP, &ship);
    kw_define(world, ROCK,
              &(kw_kind_desc){.shape = kw_rectangle(10, 10), .group = ROCKS, .clock = 1});
    kw_define(
        world, ORB,
        &(kw_kind_desc){
            .swarm = true, .shape = kw_circle(1), .group = BULLETS, .cull_margin = KW_NO_CULL});
    start_world(world);
    return world;
}

static void bodies_either_side_of_zero_hit(void **state) {
    (void)state;
    kw_world *world = contact_world((kw_kind_desc){.group = SHIPS, .hits = SHIPS}, NULL);
    const kw_id left = spawn_at(world, SHIP, kw_vec(-1, 0), STILL)->id;
    const kw_id right = spawn_at(world, SHIP, kw_vec(1, 0), STILL)->id;
    spawn_at(world, ROCK, STILL, STILL);
    step(world, 1);
    assert_int_equal(contact_count, 2);
    assert_same_id(contacts[0].task, left);
    assert_same_id(contacts[0].contact.other, right);
    assert_int_equal(contacts[0].contact.group, SHIPS);
    assert_vec(contacts[0].contact.normal, -1, 0, 0);
    assert_near(contacts[0].contact.depth, 2, 1e-6);
    assert_vec(contacts[1].contact.normal, 1, 0, 0);
    close_world(world);
}

static void kill_the_first(kw_world *world, kw_task *task, const kw_contact *contact) {
    log_contact(world, task, contact);
    if (contact_count == 1) {
        kw_kill(world, contact->other);
    }
}

static void nothing_more_arrives_to_or_about_the_dead(void **state) {
    (void)state;
    kw_world *world =
        contact_world((kw_kind_desc){.group = SHIPS, .hits = SHIPS, .hit = kill_the_first}, NULL);
    const kw_id a = kw_spawn(world, SHIP, NULL);
    const kw_id b = kw_spawn(world, SHIP, NULL);
    const kw_id c = kw_spawn(world, SHIP, NULL);
    kw_spawn(world, SHIP, &(kw_spawn_desc){.parent = b});
    step(world, 1);
    assert_int_equal(contact_count, 3);
    assert_same_id(contacts[0].contact.other, b);
    assert_same_id(contacts[1].task, a);
    assert_same_id(contacts[1].contact.other, c);
    assert_same_id(contacts[2].task, c);
    assert_same_id(contacts[2].contact.other, a);
    close_world(world);
}

static void a_contact_begins_once_even_across_a_pause(void **state) {
    (void)state;
    kw_world *world = contact_world((kw_kind_desc){.hits = ROCKS}, NULL);
    kw_task *ship = spawn_at(world, SHIP, STILL, STILL);
    spawn_at(world, ROCK, STILL, STILL);
    step(world, 2);
    assert_true(contacts[0].contact.began && !contacts[1].contact.began);
    kw_clock_pause(world, 1, 3);
    step(world, 4);
    assert_int_equal(contact_count, 1);
    assert_false(contacts[0].contact.began);
    ship->hits = 0;
    step(world, 1);
    ship->hits = ROCKS;
    step(world, 1);
    assert_true(contacts[0].contact.began);
    close_world(world);
}

static void each_bullet_grazes_once(void **state) {
    (void)state;
    kw_world *world = contact_world((kw_kind_desc){.hits = BULLETS, .sensor = kw_circle(20)}, NULL);
    kw_spawn(world, SHIP, NULL);
    const kw_volley_id passing = kw_emit(world, ORB, &(kw_emit_desc){.pos = {-50, 10}, .speed = 1});
    step(world, 100);
    kw_reaim(world, kw_everything(), STILL, 1);
    assert_int_equal(contact_count, 1);
    assert_true(contacts[0].contact.sensor);
    assert_same_id(contacts[0].contact.other, passing.first);
    step(world, 48);
    assert_int_equal(contact_count, 1);
    assert_false(contacts[0].contact.sensor);
    close_world(world);
}

static void become_immune(kw_world *world, kw_task *task, const kw_contact *contact) {
    log_contact(world, task, contact);
    task->hits = 0;
}

static void a_change_of_hits_counts_at_once(void **state) {
    (void)state;
    kw_world *world = contact_world((kw_kind_desc){.hits = BULLETS, .hit = become_immune}, NULL);
    kw_spawn(world, SHIP, NULL);
    kw_emit(world, ORB, &(kw_emit_desc){.count = 50});
    step(world, 1);
    assert_int_equal(contact_count, 1);
    close_world(world);
}

static void a_task_can_have_a_shape_of_its_own_that_turns(void **state) {
    (void)state;
    kw_world *world = contact_world((kw_kind_desc){.hits = ROCKS, .shape_turns = true}, NULL);
    kw_task *laser = spawn_at(world, SHIP, STILL, STILL);
    spawn_at(world, ROCK, kw_vec(0, 90), STILL);
    const kw_shape beam = kw_capsule(STILL, kw_vec(100, 0), 1);
    kw_task_set_shape(world, laser, &beam);
    step(world, 1);
    assert_int_equal(contact_count, 0);
    laser->angle = KW_PI / 2;
    step(world, 1);
    assert_int_equal(contact_count, 1);
    kw_task_set_shape(world, laser, NULL);
    step(world, 1);
    assert_int_equal(contact_count, 0);
    close_world(world);
}

static void a_curved_laser_hits_along_its_trail(void **state) {
    (void)state;
    kw_world *world = contact_world((kw_kind_desc){.hits = ROCKS, .trail = 8}, NULL);
    kw_task *head = spawn_at(world, SHIP, STILL, kw_vec(20, 0));
    step(world, 4);
    head->vel = kw_vec(0, 20);
    step(world, 3);
    const kw_id at_the_bend = spawn_at(world, ROCK, kw_vec(80, 0), STILL)->id;
    spawn_at(world, ROCK, kw_vec(50, 30), STILL);
    step(world, 1);
    assert_int_equal(contact_count, 1);
    assert_same_id(contacts[0].contact.other, at_the_bend);
    step(world, 4);
    step(world, 1);
    assert_int_equal(contact_count, 0);
    close_world(world);
}

static void no_contact_is_dropped_and_nan_disturbs_no_other(void **state) {
    (void)state;
    enum { TASKS = 100, ORBS = 500 };
    kw_world *world =
        contact_world((kw_kind_desc){.group = SHIPS, .hits = SHIPS | BULLETS},
                      &(kw_world_desc){.task_capacity = TASKS + 2, .touch_capacity = 10});
    spawn_at(world, SHIP, kw_vec(NAN, 0), STILL);
    for (int32_t i = 0; i < TASKS; i++) {
        kw_spawn(world, SHIP, NULL);
    }
    spawn_at(world, SHIP, kw_vec(0, INFINITY), STILL);
    kw_emit(world, ORB, &(kw_emit_desc){.count = ORBS});
    step(world, 1);
    assert_int_equal(contact_count, TASKS * (TASKS - 1) + TASKS * ORBS);
    assert_int_equal(kw_world_get_stats(world).touches_forgotten, contact_count - 10);
    assert_int_equal(kw_kind_get_stats(world, SHIP).not_finite, 2);
    close_world(world);
}

enum { CROWD = 150, CROWD_ORBS = 900 };

static void expect_next(int32_t *next, const kw_task *task, kw_id other, kw_shape shape,
                        kw_vec2 pos, const kw_world *world) {
    const kw_shape own = kw_task_shape(world, task);
    if (kw_shape_overlaps(&own, task->pos, &shape, pos)) {
        assert_true(*next < contact_count);
        assert_same_id(contacts[*next].task, task->id);
        assert_same_id(contacts[*next].contact.other, other);
        (*next)++;
    }
}

// Every pair, in the documented order.
static void check_all_pairs(kw_world *world, kw_task *const *tasks) {
    int32_t next = 0;
    for (int32_t a = 0; a < CROWD; a++) {
        for (int32_t b = 0; b < CROWD; b++) {
            if (a != b && (tasks[a]->hits & tasks[b]->group)) {
                expect_next(&next, tasks[a], tasks[b]->id, kw_task_shape(world, tasks[b]),
                            tasks[b]->pos, world);
            }
        }
    }
    kw_selection orbs = kw_of_kind(ORB);
    for (kw_bullets run; kw_next_bullets(world, &orbs, &run);) {
        for (int32_t i = 0; i < run.count * CROWD; i++) {
            const int32_t orb = i / CROWD;
            if (tasks[i % CROWD]->hits & BULLETS) {
                expect_next(&next, tasks[i % CROWD], kw_bullet_id(&run, orb), kw_circle(1),
                            kw_vec(run.x[orb], run.y[orb]), world);
            }
        }
    }
    assert_int_equal(next, contact_count);
    assert_true(contact_count > CROWD);
}

static void random_crowds_agree_with_testing_all_pairs(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 9; seed++) {
        kw_random random = {seed};
        const kw_vec2 centre = kw_vec(seed % 3 == 0 ? 1e5F : 0, 0);
        const char *const paths[] = {"off", "avx2", NULL};
        test_set_environment("KOWAZA_SIMD", paths[seed / 3 % KW_COUNT(paths)]);
        kw_world *world = contact_world((kw_kind_desc){0}, NULL);
        kw_task *tasks[CROWD];
        for (int32_t i = 0; i < CROWD; i++) {
            tasks[i] =
                spawn_at(world, SHIP, kw_vec_add(centre, kw_random_in_circle(&random, 120)), STILL);
            tasks[i]->vel = kw_random_in_circle(&random, 4);
            tasks[i]->group = (uint32_t)kw_random_int(&random, 0, SHIPS | ROCKS);
            tasks[i]->hits = (uint32_t)kw_random_int(&random, 0, SHIPS | ROCKS | BULLETS);
            const float size = kw_random_float(&random, 1, i % 30 == 0 ? 90 : 15);
            const kw_shape shapes[] = {kw_circle(size), kw_rectangle(size, 9),
                                       kw_box(size, 3, size)};
            kw_task_set_shape(world, tasks[i], &shapes[i % KW_COUNT(shapes)]);
        }
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = centre,
                                .count = CROWD_ORBS,
                                .ring = true,
                                .speed = 2,
                                .pos_jitter = {150, 150}});
        for (int32_t frame = 0; frame < 3; frame++) {
            step(world, 1);
            check_all_pairs(world, tasks);
        }
        close_world(world);
    }
    test_use_simd(true);
}

// The kernels take a large swarm in stretches, forwards and backwards by turns.
static void a_large_swarm_reports_its_bullets_oldest_first(void **state) {
    (void)state;
    enum { LARGE = 50000 };
    kw_world *world = make_world(NULL);
    kw_define(world, SHIP,
              &(kw_kind_desc){.shape = kw_circle(9), .hits = BULLETS, .hit = log_contact});
    kw_define(world, ORB,
              &(kw_kind_desc){.swarm = true,
                              .capacity = LARGE,
                              .shape = kw_circle(1),
                              .group = BULLETS,
                              .cull_margin = KW_NO_CULL});
    start_world(world);
    const kw_task *ship = spawn_at(world, SHIP, STILL, STILL);
    kw_emit(world, ORB, &(kw_emit_desc){.count = LARGE, .speed = 2, .pos_jitter = {150, 150}});
    for (int32_t frame = 0; frame < 2; frame++) {
        step(world, 1);
        int32_t next = 0;
        kw_selection orbs = kw_of_kind(ORB);
        for (kw_bullets run; kw_next_bullets(world, &orbs, &run);) {
            for (int32_t i = 0; i < run.count; i++) {
                expect_next(&next, ship, kw_bullet_id(&run, i), kw_circle(1),
                            kw_vec(run.x[i], run.y[i]), world);
            }
        }
        assert_int_equal(next, contact_count);
        assert_true(contact_count > 100);
    }
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_either_side_of_zero_hit),
        cmocka_unit_test(nothing_more_arrives_to_or_about_the_dead),
        cmocka_unit_test(a_contact_begins_once_even_across_a_pause),
        cmocka_unit_test(each_bullet_grazes_once),
        cmocka_unit_test(a_change_of_hits_counts_at_once),
        cmocka_unit_test(a_task_can_have_a_shape_of_its_own_that_turns),
        cmocka_unit_test(a_curved_laser_hits_along_its_trail),
        cmocka_unit_test(no_contact_is_dropped_and_nan_disturbs_no_other),
        cmocka_unit_test(random_crowds_agree_with_testing_all_pairs),
        cmocka_unit_test(a_large_swarm_reports_its_bullets_oldest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
