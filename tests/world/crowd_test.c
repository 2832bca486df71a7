// Sliding tasks that are each other's solids.
#include "fixture.h"

enum { WALKER, PUSHER, WALL };
enum { WALKERS = 1, PUSHERS = 2, WALLS = 4 };
enum { SIZE = 10, WALL_THICKNESS = 4 };

static const kw_vec2 STILL = {0, 0};
static const float ROUNDING = 0.01F;

// A pusher is in a walker's way, but not the other way round.
static kw_world *crowd_world(void) {
    kw_world *world = make_world(NULL);
    kw_define(world, WALKER,
              &(kw_kind_desc){.shape = kw_rectangle(SIZE, SIZE),
                              .group = WALKERS,
                              .motion = KW_MOTION_SLIDING,
                              .solids = WALKERS | PUSHERS | WALLS,
                              .hits = WALKERS,
                              .hit = log_contact});
    kw_define(world, PUSHER,
              &(kw_kind_desc){.shape = kw_rectangle(4 * SIZE, 4 * SIZE),
                              .group = PUSHERS,
                              .motion = KW_MOTION_SLIDING,
                              .solids = WALLS});
    kw_define(world, WALL,
              &(kw_kind_desc){.shape = kw_rectangle(WALL_THICKNESS, 400), .group = WALLS});
    start_world(world);
    return world;
}

static void check_stand_off(float gap, float speed) {
    enum { FRAMES_TO_MEET = 30, FRAMES = 40 };
    kw_world *world = crowd_world();
    kw_task *left = spawn_at(world, WALKER, STILL, STILL);
    kw_task *right = spawn_at(world, WALKER, kw_vec(SIZE + gap, 0), STILL);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        left->vel.x = speed;
        right->vel.x = -speed;
        step(world, 1);
        assert_true(right->pos.x - left->pos.x >= SIZE - ROUNDING);
        assert_int_equal(contact_count, left->blocked || right->blocked ? 2 : 0);
        if (frame >= FRAMES_TO_MEET) {
            assert_near(right->pos.x - left->pos.x, SIZE, ROUNDING);
            assert_near(left->pos.x, kw_task_previous_pos(left).x, ROUNDING);
        }
    }
    close_world(world);
}

static void two_walkers_that_meet_come_to_rest(void **state) {
    (void)state;
    kw_random random = {1};
    for (int32_t round = 0; round < 100; round++) {
        const float gap = kw_random_float(&random, 1, 50);
        check_stand_off(gap, kw_random_float(&random, 1, round % 2 == 0 ? 4 : 100));
    }
}

static bool overlap(const kw_task *a, const kw_task *b) {
    const kw_vec2 apart = kw_vec_sub(a->pos, b->pos);
    return kw_max(kw_abs(apart.x), kw_abs(apart.y)) < SIZE - ROUNDING;
}

static void a_crowd_never_overlaps(void **state) {
    (void)state;
    enum { COUNT = 24, FRAMES = 200, RING_RADIUS = 80 };
    kw_random random = {1};
    kw_world *world = crowd_world();
    kw_task *walkers[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        walkers[i] = spawn_at(world, WALKER, kw_polar(RING_RADIUS, KW_TAU * i / COUNT), STILL);
    }
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        for (int32_t i = 0; i < COUNT; i++) {
            const kw_vec2 inwards = kw_vec_scale(walkers[i]->pos, -0.1F);
            walkers[i]->vel = kw_vec_add(inwards, kw_random_in_circle(&random, 2 * SIZE));
        }
        step(world, 1);
        for (int32_t i = 0; i < COUNT; i++) {
            for (int32_t other = 0; other < i; other++) {
                assert_false(overlap(walkers[i], walkers[other]));
            }
        }
    }
    close_world(world);
}

// Each digit of `order` is the kind to spawn next, since that is the order in which they move.
static void check_push(const char *order, float speed) {
    enum { WALL_FACE = 60, FRAMES = 150 };
    const kw_vec2 places[] = {[WALKER] = {WALL_FACE - 2 * SIZE, 0},
                              [PUSHER] = {0, 0},
                              [WALL] = {WALL_FACE + WALL_THICKNESS / 2.0F, 0}};
    kw_world *world = crowd_world();
    kw_task *tasks[KW_COUNT(places)] = {NULL};
    for (const char *digit = order; *digit; digit++) {
        const int32_t kind = *digit - '0';
        tasks[kind] = spawn_at(world, kind, places[kind], STILL);
    }
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        tasks[PUSHER]->vel.x = speed;
        step(world, 1);
        assert_true(tasks[WALKER]->pos.x + SIZE / 2.0F <= WALL_FACE + ROUNDING);
    }
    assert_near(tasks[WALKER]->pos.x + SIZE / 2.0F, WALL_FACE, ROUNDING);
    close_world(world);
}

static void a_sliding_solid_pushes_nothing_into_a_wall(void **state) {
    (void)state;
    static const char *const orders[] = {"012", "021", "102", "120", "201", "210"};
    for (size_t i = 0; i < KW_COUNT(orders); i++) {
        for (int32_t halves = 1; halves <= 8; halves++) {
            check_push(orders[i], 0.5F * halves);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_walkers_that_meet_come_to_rest),
        cmocka_unit_test(a_crowd_never_overlaps),
        cmocka_unit_test(a_sliding_solid_pushes_nothing_into_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
