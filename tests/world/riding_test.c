// Sliding tasks on solids that move.
#include "fixture.h"

enum { WALKER, LIFT, LEDGE, WALL, SPIKE };
enum { SOLIDS = 1, DANGERS = 2 };
enum { WALKER_SIZE = 10, LIFT_WIDTH = 60, LIFT_HEIGHT = 8 };

static const kw_vec2 STILL = {0, 0};
static const float GRAVITY = 0.3F;

static void fall(kw_world *world, kw_task *walker) {
    (void)world;
    walker->vel.y += GRAVITY;
}

// A lift and a one-way ledge have their top left at their position; a walker, its feet.
static kw_world *lift_world(void) {
    static const uint8_t cell = 1;
    static const uint8_t one_way[KW_TILE_VALUES] = {KW_TILE_EMPTY, KW_TILE_ONE_WAY};
    const kw_vec2 size = {LIFT_WIDTH, LIFT_HEIGHT};
    const kw_tiles ledge = {&cell, 1, 1, size, one_way};
    const kw_shape lift = kw_shape_offset(kw_rectangle(size.x, size.y), kw_vec_scale(size, 0.5F));
    const kw_shape body = kw_rectangle(WALKER_SIZE, WALKER_SIZE);
    kw_world *world = make_world(NULL);
    kw_define(world, WALKER,
              &(kw_kind_desc){.shape = kw_shape_offset(body, kw_vec(0, -WALKER_SIZE / 2.0F)),
                              .motion = KW_MOTION_SLIDING,
                              .solids = SOLIDS,
                              .hits = SOLIDS | DANGERS,
                              .update = fall,
                              .hit = log_contact});
    kw_define(world, LIFT, &(kw_kind_desc){.shape = lift, .group = SOLIDS});
    kw_define(world, LEDGE, &(kw_kind_desc){.shape = kw_tiles_shape(&ledge), .group = SOLIDS});
    kw_define(world, WALL, &(kw_kind_desc){.shape = kw_rectangle(2, 400), .group = SOLIDS});
    kw_define(world, SPIKE, &(kw_kind_desc){.shape = kw_rectangle(2, 2), .group = DANGERS});
    start_world(world);
    return world;
}

static void a_walker_rides_whichever_way_its_floor_goes(void **state) {
    (void)state;
    const kw_vec2 moves[] = {{2, 0}, {0, 3}, {0, -3}, {-1.3F, 0.7F}, {70, -25}, {-70, 25}};
    for (int32_t kind = LIFT; kind <= LEDGE; kind++) {
        kw_world *world = lift_world();
        kw_task *floor = spawn_at(world, kind, STILL, STILL);
        const kw_task *walker = spawn_at(world, WALKER, kw_vec(30, -1), STILL);
        step(world, 10);
        for (size_t frame = 0; frame < 20 * KW_COUNT(moves); frame++) {
            floor->vel = moves[frame / 20];
            step(world, 1);
            assert_vec(kw_vec_sub(walker->pos, floor->pos), 30, 0, 0.02);
            assert_int_equal(walker->blocked, KW_BLOCKED_BELOW);
            assert_int_equal(contact_count, 1);
            assert_false(contacts[0].contact.began);
        }
        close_world(world);
    }
}

static void a_rising_floor_catches_a_walker_that_falls(void **state) {
    (void)state;
    for (int32_t kind = LIFT; kind <= LEDGE; kind++) {
        for (int32_t height = 1; height < 60; height++) {
            kw_world *world = lift_world();
            const kw_task *floor = spawn_at(world, kind, STILL, kw_vec(0, -12));
            const kw_task *walker = spawn_at(world, WALKER, kw_vec(30, (float)-height), STILL);
            step(world, 10);
            assert_vec(kw_vec_sub(walker->pos, floor->pos), 30, 0, 0.02);
            close_world(world);
        }
    }
}

static void a_wall_scrapes_a_rider_off(void **state) {
    (void)state;
    kw_world *world = lift_world();
    kw_task *floor = spawn_at(world, LIFT, STILL, STILL);
    const kw_task *walker = spawn_at(world, WALKER, kw_vec(30, -1), STILL);
    spawn_at(world, WALL, kw_vec(51, 0), STILL);
    step(world, 10);
    floor->vel = kw_vec(8, 0);
    step(world, 4);
    assert_vec(walker->pos, 45, 0, 0.02);
    step(world, 10);
    assert_true(walker->pos.y > 1);
    close_world(world);
}

static void a_walker_crosses_the_seam_of_two_lifts_that_move_as_one(void **state) {
    (void)state;
    enum { START_X = 40, FRAMES = 40 };
    const kw_vec2 moves[] = {{2, -2}, {3.1F, -1.3F}, {-2, -2}, {2, 2}, {3, 0}};
    for (size_t i = 0; i < KW_COUNT(moves); i++) {
        kw_world *world = lift_world();
        kw_task *left = spawn_at(world, LIFT, STILL, STILL);
        kw_task *right = spawn_at(world, LIFT, kw_vec(LIFT_WIDTH, 0), STILL);
        kw_task *walker = spawn_at(world, WALKER, kw_vec(START_X, -1), STILL);
        step(world, 10);
        left->vel = moves[i];
        right->vel = moves[i];
        walker->vel.x = 0.75F;
        step(world, FRAMES);
        assert_vec(kw_vec_sub(walker->pos, left->pos), START_X + FRAMES * 0.75, 0, 0.02);
        close_world(world);
    }
}

// The spike is `gap` pixels ahead of a walker whose floor moves towards it.
static bool meets_spike(float gap, float floor_speed, float walker_speed) {
    kw_world *world = lift_world();
    kw_task *floor = spawn_at(world, LIFT, STILL, STILL);
    kw_task *walker = spawn_at(world, WALKER, kw_vec(30, -1), STILL);
    step(world, 10);
    const kw_vec2 ahead = {WALKER_SIZE / 2.0F + gap + 1, -WALKER_SIZE / 2.0F};
    spawn_at(world, SPIKE, kw_vec_add(walker->pos, ahead), STILL);
    floor->vel.x = floor_speed;
    walker->vel.x = walker_speed;
    step(world, 1);
    bool met = false;
    for (int32_t i = 0; i < contact_count; i++) {
        met |= contacts[i].contact.kind == SPIKE;
    }
    close_world(world);
    return met;
}

static void a_rider_meets_only_what_the_sum_of_both_moves_reaches(void **state) {
    (void)state;
    const float gap = 2.5F;
    for (int32_t floor_speed = 1; floor_speed <= 6; floor_speed++) {
        for (int32_t walker_speed = -6; walker_speed <= 6; walker_speed++) {
            assert_int_equal(meets_spike(gap, (float)floor_speed, (float)walker_speed),
                             floor_speed + walker_speed > gap);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_rides_whichever_way_its_floor_goes),
        cmocka_unit_test(a_rising_floor_catches_a_walker_that_falls),
        cmocka_unit_test(a_wall_scrapes_a_rider_off),
        cmocka_unit_test(a_walker_crosses_the_seam_of_two_lifts_that_move_as_one),
        cmocka_unit_test(a_rider_meets_only_what_the_sum_of_both_moves_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
