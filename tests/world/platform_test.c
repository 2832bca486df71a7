// Walkers on moving and one-way platforms, and what they know of their ground.
#include "course.h"

#include <string.h>

enum { FLOOR = 300, TOP = 200 }; // the y of the ground, and of the top of a platform

static const kw_vec2 STILL = {0, 0};
static const course level = {{{0, FLOOR}, {600, FLOOR}}, 2};

static kw_world *level_world(int32_t body) {
    return course_world(&level, OF_COMPOUND, (kw_kind_desc){.shape = walker_body(body)});
}

static kw_task *spawn_platform(kw_world *world, int32_t kind, float x, float top) {
    return spawn_at(world, kind, kw_vec(x, top + LIFT_HEIGHT / 2.0F), STILL);
}

static void a_walker_rides_a_platform_wherever_it_goes(void **state) {
    (void)state;
    kw_random random = {1};
    for (int32_t round = 0; round < 4 * BODY_TYPES; round++) {
        kw_world *world = level_world(round % BODY_TYPES);
        kw_task *lift = spawn_platform(world, round / BODY_TYPES % 2 ? LIFT : PLATFORM, 300, 100);
        kw_task *walker = land_walker(world, kw_vec(300, 90));
        float along = 0;
        for (int32_t frame = 0; frame < 100; frame++) {
            lift->vel.x = kw_random_float(&random, -12, 12);
            lift->vel.y = kw_random_float(&random, -12, 12);
            const float speed = kw_random_float(&random, -1, 1);
            walk(world, walker, speed);
            along += speed;
            assert_int_equal(walker->blocked, KW_BLOCKED_BELOW);
            assert_vec(walker->pos, lift->pos.x + along, lift->pos.y - LIFT_HEIGHT / 2.0F, 0.02);
            assert_same_id(kw_walker_ground(world, walker).task, lift->id);
        }
        close_world(world);
    }
}

static void a_wall_pushes_a_walker_over_hills_and_kerbs(void **state) {
    (void)state;
    const course hills = {{{0, FLOOR},
                           {100, FLOOR},
                           {130, FLOOR - 8},
                           {160, FLOOR},
                           {180, FLOOR},
                           {180, FLOOR - 2},
                           {400, FLOOR - 2}},
                          7};
    for (int32_t round = 0; round < MATERIALS * BODY_TYPES; round++) {
        const kw_kind_desc desc = {.shape = walker_body(round % BODY_TYPES), .step_up = 2};
        kw_world *world = course_world(&hills, (material)(round / BODY_TYPES), desc);
        kw_task *walker = land_walker(world, kw_vec(80, FLOOR - 1));
        kw_task *wall = spawn_at(world, LIFT, kw_vec(50, FLOOR), kw_vec(1.5F, 0));
        const kw_shape tall = kw_rectangle(10, 100);
        kw_task_set_shape(world, wall, &tall);
        for (int32_t frame = 0; frame < 120; frame++) {
            walk(world, walker, 0);
            assert_true(walker->pos.x > wall->pos.x + 4.9F);
            assert_true(stands(walker));
        }
        assert_true(walker->blocked & KW_BLOCKED_LEFT);
        close_world(world);
    }
}

static void a_press_crushes_a_walker_and_never_pushes_it_into_the_floor(void **state) {
    (void)state;
    kw_world *world = level_world(0);
    kw_task *walker = land_walker(world, kw_vec(300, FLOOR - 1));
    spawn_platform(world, LIFT, 300, FLOOR - 30)->vel.y = 1;
    for (int32_t frame = 0; frame < 12; frame++) {
        walk(world, walker, 0);
        assert_vec(walker->pos, 300, FLOOR, 1e-3);
    }
    assert_int_equal(walker->blocked, KW_BLOCKED_BELOW | KW_BLOCKED_ABOVE);
    close_world(world);
}

static void a_walker_jumps_up_through_a_platform_and_drops_through_one_at_a_time(void **state) {
    (void)state;
    for (int32_t body = 0; body < BODY_TYPES; body++) {
        kw_world *world = level_world(body);
        spawn_platform(world, PLATFORM, 300, FLOOR - 30);
        spawn_platform(world, PLATFORM, 300, FLOOR - 32);
        kw_task *walker = land_walker(world, kw_vec(300, FLOOR - 1));
        walker->vel.y = -7;
        const float stops[] = {FLOOR - 32, FLOOR - 30, FLOOR, FLOOR};
        for (size_t i = 0; i < KW_COUNT(stops); i++) {
            for (int32_t frame = 0; frame < 40; frame++) {
                walk(world, walker, 0);
            }
            assert_int_equal(walker->blocked, KW_BLOCKED_BELOW);
            assert_near(walker->pos.y, stops[i], 0.01);
            kw_walker_drop(world, walker);
        }
        close_world(world);
    }
}

static void a_walker_drops_through_a_moving_platform(void **state) {
    (void)state;
    for (int32_t speed = -3; speed <= 3; speed++) {
        kw_world *world = level_world(0);
        kw_task *lift = spawn_platform(world, PLATFORM, 300, 100);
        kw_task *walker = land_walker(world, kw_vec(300, 99));
        lift->vel.y = (float)speed;
        kw_walker_drop(world, walker);
        for (int32_t frame = 0; frame < 12; frame++) {
            walk(world, walker, 0);
            assert_false(stands(walker));
        }
        close_world(world);
    }
}

static void a_walker_that_is_half_on_a_solid_tile_does_not_drop_or_sink(void **state) {
    (void)state;
    static const uint8_t cells[] = {1, 2, 2};
    static const uint8_t flags[KW_TILE_VALUES] = {KW_TILE_EMPTY, KW_TILE_SOLID, KW_TILE_ONE_WAY};
    const kw_tiles tiles = {cells, 3, 1, {16, 16}, flags};
    kw_world *world = make_world(NULL);
    kw_define(world, GROUND, &(kw_kind_desc){.shape = kw_tiles_shape(&tiles), .group = SOLIDS});
    kw_define(
        world, WALKER,
        &(kw_kind_desc){.shape = walker_body(0), .motion = KW_MOTION_WALKING, .solids = SOLIDS});
    start_world(world);
    spawn_at(world, GROUND, kw_vec(0, TOP), STILL);
    kw_task *walker = land_walker(world, kw_vec(16, TOP - 1));
    for (int32_t frame = 0; frame < 6; frame++) {
        kw_walker_drop(world, walker);
        walk(world, walker, 1);
        assert_true(stands(walker));
        assert_near(walker->pos.y, TOP, 0);
    }
    kw_walker_drop(world, walker);
    walk(world, walker, 0);
    assert_true(!stands(walker) && walker->pos.y > TOP);
    close_world(world);
}

static void a_walker_knows_the_normal_of_its_ground_and_hears_of_it(void **state) {
    (void)state;
    const course ramp = {{{0, FLOOR}, {200, FLOOR - 100}}, 2};
    const kw_vec2 normal = kw_vec_normalize(kw_vec(-1, -2));
    for (material made_of = OF_TASKS; made_of < MATERIALS; made_of++) {
        const kw_kind_desc desc = {.shape = walker_body(0), .hits = SOLIDS, .hit = log_contact};
        kw_world *world = course_world(&ramp, made_of, desc);
        kw_task *walker = land_walker(world, kw_vec(100, TOP));
        for (int32_t frame = 0; frame < 20; frame++) {
            walk(world, walker, frame < 10 ? 1.3F : -1.3F);
            const kw_ground ground = kw_walker_ground(world, walker);
            assert_vec(ground.normal, normal.x, normal.y, 1e-3);
            assert_int_equal(contact_count, 1);
            assert_same_id(contacts[0].contact.other, ground.task);
            assert_false(contacts[0].contact.began);
        }
        walker->vel.y = -4;
        walk(world, walker, 0);
        assert_true(kw_id_is_null(kw_walker_ground(world, walker).task));
        close_world(world);
    }
}

static void the_ground_and_a_drop_survive_a_snapshot(void **state) {
    (void)state;
    kw_world *world = level_world(0);
    const kw_id lift = spawn_platform(world, PLATFORM, 300, TOP)->id;
    kw_task *walker = land_walker(world, kw_vec(300, TOP - 1));
    const kw_id id = walker->id;
    const uint64_t hash_before = kw_world_hash(world);
    kw_walker_drop(world, walker);
    assert_true(kw_world_hash(world) != hash_before);
    kw_buffer snapshot = {0};
    assert_true(kw_snapshot_append(world, &snapshot));
    walk(world, walker, 0);
    const uint64_t hash_after = kw_world_hash(world);
    assert_true(kw_snapshot_restore(world, snapshot.data, snapshot.size, NULL));
    walker = kw_task_get(world, id);
    assert_same_id(kw_walker_ground(world, walker).task, lift);
    walk(world, walker, 0);
    assert_false(stands(walker));
    assert_true(kw_world_hash(world) == hash_after);
    kw_buffer_free(&snapshot);
    close_world(world);
}

static void a_cast_meets_a_platform_only_from_above(void **state) {
    (void)state;
    kw_world *world = level_world(0);
    spawn_platform(world, PLATFORM, 300, TOP);
    assert_true(kw_cast(world, SOLIDS, kw_point(), kw_vec(300, TOP - 9), kw_vec(0, 20), NULL));
    assert_false(kw_cast(world, SOLIDS, kw_point(), kw_vec(300, TOP + 2), kw_vec(0, 20), NULL));
    assert_false(kw_cast(world, SOLIDS, kw_point(), kw_vec(300, TOP + 20), kw_vec(0, -40), NULL));
    assert_false(kw_cast(world, SOLIDS, kw_point(), kw_vec(200, TOP + 2), kw_vec(200, 0), NULL));
    close_world(world);
}

static void a_slope_in_degrees_is_refused(void **state) {
    (void)state;
    kw_world *world = make_world(NULL);
    kw_define(world, WALKER, &(kw_kind_desc){.motion = KW_MOTION_WALKING, .max_slope = 45});
    kw_error error = {0};
    assert_false(kw_world_start(world, 1, NULL, &error));
    assert_non_null(strstr(error.message, "radians"));
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_rides_a_platform_wherever_it_goes),
        cmocka_unit_test(a_wall_pushes_a_walker_over_hills_and_kerbs),
        cmocka_unit_test(a_press_crushes_a_walker_and_never_pushes_it_into_the_floor),
        cmocka_unit_test(a_walker_jumps_up_through_a_platform_and_drops_through_one_at_a_time),
        cmocka_unit_test(a_walker_drops_through_a_moving_platform),
        cmocka_unit_test(a_walker_that_is_half_on_a_solid_tile_does_not_drop_or_sink),
        cmocka_unit_test(a_walker_knows_the_normal_of_its_ground_and_hears_of_it),
        cmocka_unit_test(the_ground_and_a_drop_survive_a_snapshot),
        cmocka_unit_test(a_cast_meets_a_platform_only_from_above),
        cmocka_unit_test(a_slope_in_degrees_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
