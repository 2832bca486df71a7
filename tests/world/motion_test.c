// Swept, bouncing and sliding kinds.
#include "fixture.h"

enum { MOVER, BLOCK, SHOT };
enum { MOVERS = 1, BLOCKS = 2, SHOTS = 4 };

static const kw_vec2 STILL = {0, 0};

static kw_world *motion_world(kw_kind_desc mover, kw_kind_desc block) {
    kw_world *world = make_world(NULL);
    mover.group = MOVERS;
    mover.solids = mover.motion >= KW_MOTION_BOUNCING ? BLOCKS : 0;
    block.group = BLOCKS;
    kw_define(world, MOVER, &mover);
    kw_define(world, BLOCK, &block);
    kw_define(world, SHOT,
              &(kw_kind_desc){.swarm = true,
                              .shape = kw_circle(1),
                              .group = SHOTS,
                              .motion = KW_MOTION_SWEPT,
                              .solids = BLOCKS});
    start_world(world);
    return world;
}

static kw_kind_desc listening_mover(kw_shape shape, kw_motion motion) {
    return (kw_kind_desc){.shape = shape, .motion = motion, .hits = BLOCKS, .hit = log_contact};
}

// A wall whose left face is at its position.
static kw_shape wall_shape(void) {
    return kw_shape_offset(kw_rectangle(2, 100), kw_vec(1, 0));
}

static void a_fast_bullet_hits_a_thin_wall_in_time(void **state) {
    (void)state;
    kw_world *world = motion_world(listening_mover(kw_circle(1), KW_MOTION_SWEPT),
                                   (kw_kind_desc){.shape = wall_shape()});
    spawn_at(world, BLOCK, kw_vec(80, 0), STILL);
    spawn_at(world, BLOCK, kw_vec(50, 0), STILL);
    kw_task *bullet = spawn_at(world, MOVER, STILL, kw_vec(100, 0));
    step(world, 1);
    assert_int_equal(contact_count, 2);
    assert_near(contacts[0].contact.time, 0.49, 1e-6);
    assert_vec(contacts[0].contact.point, 50, 0, 1e-4);
    assert_vec(contacts[0].contact.normal, -1, 0, 0);
    assert_near(contacts[1].contact.time, 0.79, 1e-6);

    bullet->vel = STILL;
    kw_task_teleport(world, bullet, STILL);
    step(world, 1);
    assert_int_equal(contact_count, 0);
    bullet->pos = kw_vec(60, 0);
    step(world, 1);
    assert_int_equal(contact_count, 1);
    close_world(world);
}

static void stop_the_other(kw_world *world, kw_task *task, const kw_contact *contact) {
    log_contact(world, task, contact);
    kw_kill(world, contact->other);
}

static void a_swept_shot_ends_on_the_first_thing_in_its_way(void **state) {
    (void)state;
    kw_world *world = motion_world(
        (kw_kind_desc){.shape = kw_circle(1), .motion = KW_MOTION_SWEPT},
        (kw_kind_desc){.shape = wall_shape(), .hits = MOVERS | SHOTS, .hit = stop_the_other});
    spawn_at(world, BLOCK, kw_vec(80, 0), STILL);
    const kw_id first = spawn_at(world, BLOCK, kw_vec(50, 0), STILL)->id;
    spawn_at(world, MOVER, STILL, kw_vec(100, 0));
    kw_emit(world, SHOT, &(kw_emit_desc){.speed = 4900}); // it also leaves the view
    step(world, 1);
    assert_int_equal(contact_count, 2);
    assert_same_id(contacts[0].task, first);
    assert_vec(contacts[0].contact.normal, 1, 0, 0);
    assert_same_id(contacts[1].task, first);
    assert_near(contacts[1].contact.time, 0.01, 1e-6);
    close_world(world);
}

static void solids_end_bullets_and_moving_things_are_met_on_the_way(void **state) {
    (void)state;
    kw_world *world = motion_world(listening_mover(kw_circle(1), KW_MOTION_SWEPT),
                                   (kw_kind_desc){.shape = kw_circle(3)});
    spawn_at(world, BLOCK, kw_vec(50, 50), kw_vec(0, 100));
    spawn_at(world, MOVER, kw_vec(0, 100), kw_vec(100, 0));
    kw_emit(world, SHOT, &(kw_emit_desc){.pos = {0, 100}, .speed = 100});
    kw_emit(world, SHOT, &(kw_emit_desc){.pos = {0, 150}, .speed = 100}); // past before it arrives
    step(world, 1);
    assert_int_equal(contact_count, 1);
    assert_int_equal(kw_kind_get_stats(world, SHOT).alive, 1);
    close_world(world);
}

enum { ROW_TOP = 200, BLOCK_WIDTH = 32, BLOCK_HEIGHT = 16, ROW_LENGTH = 12 };

static void lay_row(kw_world *world) {
    for (int32_t i = 0; i < ROW_LENGTH; i++) {
        spawn_at(world, BLOCK, kw_vec((i + 0.5F) * BLOCK_WIDTH, ROW_TOP + BLOCK_HEIGHT / 2.0F),
                 STILL);
    }
}

// `x` is where its centre is when it meets the row, a share `time` of the way through the step.
static void check_bounce(kw_world *world, float x, kw_vec2 vel, float time) {
    const kw_vec2 from = kw_vec_sub(kw_vec(x, ROW_TOP - 4), kw_vec_scale(vel, time));
    const kw_task *ball = spawn_at(world, MOVER, from, vel);
    step(world, 1);
    assert_vec(ball->vel, vel.x, -vel.y, 1e-4);
    assert_vec(ball->pos, from.x + vel.x, ROW_TOP - 4 - vel.y * (1 - time), 0.02);
    assert_in_range(contact_count, 1, 2);
    for (int32_t i = 0; i < contact_count; i++) {
        assert_vec(contacts[i].contact.normal, 0, -1, 1e-6);
    }
    kw_kill(world, ball->id);
}

static void a_ball_bounces_once_and_straight_off_a_row_of_blocks(void **state) {
    (void)state;
    const kw_shape balls[] = {kw_circle(4), kw_rectangle(8, 8)};
    const float from_seam[] = {0, 1e-4F, 0.01F, 0.1F, 0.3F, 1, 3.99F, 4, 4.01F, 16};
    kw_random random = {3};
    for (size_t shape = 0; shape < KW_COUNT(balls); shape++) {
        kw_world *world =
            motion_world(listening_mover(balls[shape], KW_MOTION_BOUNCING),
                         (kw_kind_desc){.shape = kw_rectangle(BLOCK_WIDTH, BLOCK_HEIGHT)});
        lay_row(world);
        for (int32_t i = 0; i < 4000; i++) {
            const float side = i % 4 < 2 ? 1.0F : -1.0F;
            const float exact_x = 6 * BLOCK_WIDTH + side * from_seam[i / 4 % KW_COUNT(from_seam)];
            const float x = i < 2000 ? exact_x : kw_random_float(&random, 100, 280);
            const kw_vec2 any_way = kw_polar(32, kw_random_float(&random, 0.15F, KW_PI - 0.15F));
            const kw_vec2 whole_numbers = kw_vec((float)(i % 3 - 1) * 16, 16);
            const float time = kw_random_float(&random, 0.05F, 0.95F);
            check_bounce(world, x, i % 2 ? any_way : whole_numbers, i % 2 ? time : 0.5F);
        }
        close_world(world);
    }
}

static void a_ball_never_leaves_a_box(void **state) {
    (void)state;
    kw_world *world = motion_world(listening_mover(kw_circle(4), KW_MOTION_BOUNCING),
                                   (kw_kind_desc){.shape = kw_rectangle(100, 100)});
    for (int32_t side = 0; side < 4; side++) {
        spawn_at(world, BLOCK,
                 kw_vec(side < 2 ? 200.0F * side - 100 : 0, side < 2 ? 0 : 200.0F * side - 500),
                 STILL);
    }
    const kw_task *cornered = spawn_at(world, MOVER, kw_vec(26, 36), kw_vec(40, 20));
    const kw_task *fast = spawn_at(world, MOVER, STILL, kw_vec(311, 173));
    step(world, 1);
    assert_vec(cornered->vel, -40, -20, 0);
    assert_vec(cornered->pos, 26, 36, 0.02);
    for (int32_t frame = 0; frame < 500; frame++) {
        step(world, 1);
        assert_vec(fast->pos, 0, 0, 46);
        assert_near(kw_vec_length(fast->vel), kw_vec_length(kw_vec(311, 173)), 1e-3);
    }
    close_world(world);
}

static void what_a_ball_bounces_off_hears_of_it(void **state) {
    (void)state;
    kw_world *world =
        motion_world((kw_kind_desc){.shape = kw_circle(4), .motion = KW_MOTION_BOUNCING},
                     (kw_kind_desc){.shape = wall_shape(), .hits = MOVERS, .hit = log_contact});
    const kw_id wall = spawn_at(world, BLOCK, kw_vec(50, 0), STILL)->id;
    spawn_at(world, BLOCK, kw_vec(80, 0), STILL);
    spawn_at(world, MOVER, STILL, kw_vec(92, 0));
    step(world, 2);
    assert_int_equal(contact_count, 1);
    assert_same_id(contacts[0].task, wall);
    assert_near(contacts[0].contact.time, 0.5, 1e-6);
    close_world(world);
}

static void walk(kw_world *world, kw_task *task) {
    (void)world;
    task->vel = kw_vec(3, task->vel.y + 0.5F);
}

static void a_walker_slides_over_seams_and_stops_at_a_wall(void **state) {
    (void)state;
    kw_kind_desc walker = listening_mover(kw_rectangle(10, 20), KW_MOTION_SLIDING);
    walker.update = walk;
    kw_world *world =
        motion_world(walker, (kw_kind_desc){.shape = kw_rectangle(BLOCK_WIDTH, BLOCK_HEIGHT)});
    lay_row(world);
    spawn_at(world, BLOCK, kw_vec(336, ROW_TOP - 8), STILL);
    const kw_task *hero = spawn_at(world, MOVER, kw_vec(12, ROW_TOP - 10), STILL);
    const kw_task *hat = kw_task_get(
        world,
        kw_spawn(world, MOVER,
                 &(kw_spawn_desc){.parent = hero->id, .attached = true, .offset = {0, -30}}));
    for (int32_t frame = 1; frame <= 100; frame++) {
        step(world, 1);
        assert_vec(hero->pos, 12 + 3 * frame, ROW_TOP - 10, 0.02);
        assert_int_equal(hero->blocked, KW_BLOCKED_BELOW);
        assert_vec(hat->pos, hero->pos.x, hero->pos.y - 30, 0);
    }
    step(world, 5);
    assert_vec(hero->pos, 315, ROW_TOP - 10, 0.02);
    assert_int_equal(hero->blocked, KW_BLOCKED_BELOW | KW_BLOCKED_RIGHT);
    assert_vec(hero->vel, 0, 0, 0);
    close_world(world);
}

static void a_moving_solid_pushes_and_a_paused_one_still_blocks(void **state) {
    (void)state;
    kw_world *world = motion_world(listening_mover(kw_rectangle(10, 10), KW_MOTION_SLIDING),
                                   (kw_kind_desc){.shape = kw_rectangle(40, 40), .clock = 1});
    spawn_at(world, BLOCK, STILL, kw_vec(2, 0));
    kw_task *crate = spawn_at(world, MOVER, kw_vec(30, 0), STILL);
    step(world, 10);
    assert_vec(crate->pos, 45, 0, 0.02);
    assert_int_equal(contact_count, 8);
    kw_clock_pause(world, 1, KW_FOREVER);
    crate->vel = kw_vec(-50, 0);
    step(world, 1);
    assert_vec(crate->pos, 45, 0, 0.02);
    assert_int_equal(contact_count, 0);
    close_world(world);
}

static void a_cast_finds_the_first_task(void **state) {
    (void)state;
    kw_world *world = motion_world((kw_kind_desc){0}, (kw_kind_desc){.shape = wall_shape()});
    spawn_at(world, BLOCK, kw_vec(80, 0), STILL);
    const kw_id first = spawn_at(world, BLOCK, kw_vec(50, 0), STILL)->id;
    kw_contact contact;
    assert_true(kw_cast(world, BLOCKS, kw_point(), STILL, kw_vec(100, 0), &contact));
    assert_same_id(contact.other, first);
    assert_near(contact.time, 0.5, 1e-6);
    assert_false(kw_cast(world, BLOCKS, kw_circle(5), STILL, kw_vec(44, 0), NULL));
    assert_false(kw_cast(world, MOVERS, kw_point(), STILL, kw_vec(100, 0), NULL));
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_bullet_hits_a_thin_wall_in_time),
        cmocka_unit_test(a_swept_shot_ends_on_the_first_thing_in_its_way),
        cmocka_unit_test(solids_end_bullets_and_moving_things_are_met_on_the_way),
        cmocka_unit_test(a_ball_bounces_once_and_straight_off_a_row_of_blocks),
        cmocka_unit_test(a_ball_never_leaves_a_box),
        cmocka_unit_test(what_a_ball_bounces_off_hears_of_it),
        cmocka_unit_test(a_walker_slides_over_seams_and_stops_at_a_wall),
        cmocka_unit_test(a_moving_solid_pushes_and_a_paused_one_still_blocks),
        cmocka_unit_test(a_cast_finds_the_first_task),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
