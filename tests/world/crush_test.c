// A task between a solid that moves and one that does not.
#include "fixture.h"

enum { VICTIM, PRESS, WALL };
enum { SOLIDS = 1 };
enum { SIZE = 8, PRESS_SIZE = 40, WALL_FACE = 60 };

static const kw_vec2 STILL = {0, 0};

static kw_world *press_world(kw_motion motion, kw_shape wall) {
    kw_world *world = make_world(NULL);
    kw_define(
        world, VICTIM,
        &(kw_kind_desc){.shape = kw_rectangle(SIZE, SIZE), .motion = motion, .solids = SOLIDS});
    kw_define(world, PRESS,
              &(kw_kind_desc){.shape = kw_rectangle(PRESS_SIZE, PRESS_SIZE), .group = SOLIDS});
    kw_define(world, WALL, &(kw_kind_desc){.shape = wall, .group = SOLIDS});
    start_world(world);
    return world;
}

static void check_crush(kw_motion motion, float press_speed, float struggle) {
    kw_world *world = press_world(motion, kw_shape_offset(kw_rectangle(4, 400), kw_vec(2, 0)));
    spawn_at(world, WALL, kw_vec(WALL_FACE, 0), STILL);
    const kw_task *press = spawn_at(world, PRESS, STILL, kw_vec(press_speed, 0));
    kw_task *victim = spawn_at(world, VICTIM, kw_vec(PRESS_SIZE, 0), STILL);
    const uint8_t both_sides = KW_BLOCKED_LEFT | KW_BLOCKED_RIGHT;
    bool crushed = false;
    while (press->pos.x < WALL_FACE) {
        victim->vel.x = struggle;
        step(world, 1);
        assert_true(victim->pos.x + SIZE / 2.0F <= WALL_FACE);
        crushed |= (victim->blocked & both_sides) == both_sides;
    }
    assert_true(crushed);
    close_world(world);
}

static void a_press_never_pushes_a_task_into_a_wall(void **state) {
    (void)state;
    for (kw_motion motion = KW_MOTION_BOUNCING; motion <= KW_MOTION_SLIDING; motion++) {
        for (int32_t halves = 1; halves <= 16; halves++) {
            for (int32_t struggle = -1; struggle <= 1; struggle++) {
                check_crush(motion, 0.5F * halves, (float)struggle);
            }
        }
    }
}

static void a_press_pushes_a_task_up_a_slope(void **state) {
    (void)state;
    const kw_vec2 foot = {PRESS_SIZE, SIZE};
    kw_world *world = press_world(KW_MOTION_SLIDING, kw_segment(STILL, kw_vec(100, -20)));
    spawn_at(world, WALL, foot, STILL);
    const kw_task *press = spawn_at(world, PRESS, STILL, kw_vec(2, 0));
    const kw_task *crate = spawn_at(world, VICTIM, kw_vec(PRESS_SIZE, 0), STILL);
    step(world, 40);
    assert_near(crate->pos.x - press->pos.x, (PRESS_SIZE + SIZE) / 2.0, 0.2);
    assert_near(crate->pos.y + SIZE / 2.0, foot.y - (crate->pos.x + SIZE / 2.0 - foot.x) / 5, 0.02);
    close_world(world);
}

static void chase(kw_task *press, const kw_task *victim, float speed) {
    press->vel = kw_vec_scale(kw_vec_normalize(kw_vec_sub(victim->pos, press->pos)), speed);
}

static void check_chase(kw_random *random) {
    enum { SIDE = 4, TILE = 32, FRAMES = 300, APPROACH_FRAMES = 30, APPROACH_SPEED = 3 };
    static const uint8_t cells[SIDE * SIDE] = {1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1};
    const kw_tiles room = {cells, SIDE, SIDE, {TILE, TILE}, NULL};
    const kw_vec2 middle = {2 * TILE, 2 * TILE};
    const double farthest = TILE - SIZE / 2.0 + 0.1;
    const float speed = kw_random_float(random, 0.01F, 0.1F);
    kw_world *world = press_world(KW_MOTION_SLIDING, kw_tiles_shape(&room));
    spawn_at(world, WALL, STILL, STILL);
    kw_task *press = spawn_at(world, PRESS, kw_vec(middle.x, -TILE), STILL);
    kw_task *victim = spawn_at(world, VICTIM, middle, STILL);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        chase(press, victim, frame < APPROACH_FRAMES ? APPROACH_SPEED : speed);
        victim->vel = kw_random_in_circle(random, 2);
        step(world, 1);
        assert_vec(victim->pos, middle.x, middle.y, farthest);
    }
    close_world(world);
}

static void a_slow_press_keeps_a_task_in_its_room(void **state) {
    (void)state;
    kw_random random = {1};
    for (int32_t round = 0; round < 50; round++) {
        check_chase(&random);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_press_never_pushes_a_task_into_a_wall),
        cmocka_unit_test(a_press_pushes_a_task_up_a_slope),
        cmocka_unit_test(a_slow_press_keeps_a_task_in_its_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
