// What a bouncing task meets along its route, against a model that takes tiny steps.
#include "fixture.h"

#include <math.h>

enum { BALL, OTHER, WALL };
enum { OTHERS = 1, WALLS = 2 };
enum { RADIUS = 3, WALL_FACE = 40, TURNING_X = WALL_FACE - RADIUS };

static const kw_vec2 STILL = {0, 0};

typedef struct flight {
    kw_vec2 pos, vel;
    bool bounces;
} flight;

static kw_vec2 pos_at(flight thing, float time) {
    const kw_vec2 pos = kw_vec_add(thing.pos, kw_vec_scale(thing.vel, time));
    return thing.bounces && pos.x > TURNING_X ? kw_vec(2 * TURNING_X - pos.x, pos.y) : pos;
}

static float gap_at(flight a, flight b, float time) {
    return kw_vec_distance(pos_at(a, time), pos_at(b, time)) - 2 * RADIUS;
}

static float least_gap(flight a, flight b, float until) {
    enum { SAMPLES = 2000 };
    float least = INFINITY;
    for (int32_t i = 0; i <= SAMPLES; i++) {
        least = kw_min(least, gap_at(a, b, until * (float)i / SAMPLES));
    }
    return least;
}

static kw_world *court_world(kw_motion other_motion, bool by_sensor) {
    const kw_shape wall = kw_shape_offset(kw_rectangle(10, 1000), kw_vec(5, 0));
    kw_world *world = make_world(NULL);
    kw_define(world, BALL,
              &(kw_kind_desc){.shape = kw_circle(RADIUS),
                              .sensor = by_sensor ? kw_circle(RADIUS) : (kw_shape){0},
                              .senses = OTHERS,
                              .hits = by_sensor ? 0 : OTHERS,
                              .motion = KW_MOTION_BOUNCING,
                              .solids = WALLS,
                              .hit = log_contact});
    kw_define(world, OTHER,
              &(kw_kind_desc){.shape = kw_circle(RADIUS),
                              .group = OTHERS,
                              .motion = other_motion,
                              .solids = other_motion == KW_MOTION_BOUNCING ? WALLS : 0});
    kw_define(world, WALL, &(kw_kind_desc){.shape = wall, .group = WALLS});
    start_world(world);
    spawn_at(world, WALL, kw_vec(WALL_FACE, 0), STILL);
    return world;
}

static flight random_flight(kw_random *random, float speed, bool bounces) {
    const kw_vec2 pos = kw_random_in_circle(random, TURNING_X - 1);
    return (flight){pos, kw_random_in_circle(random, speed), bounces};
}

// Returns whether they met.
static bool check_meeting(kw_world *world, flight ball, flight other) {
    const float tolerance = 0.05F;
    const kw_id ball_id = spawn_at(world, BALL, ball.pos, ball.vel)->id;
    const kw_id other_id = spawn_at(world, OTHER, other.pos, other.vel)->id;
    step(world, 1);
    kw_kill(world, ball_id);
    kw_kill(world, other_id);
    if (contact_count == 0) {
        assert_true(least_gap(ball, other, 1) > -tolerance);
        return false;
    }
    const float time = contacts[0].contact.time;
    assert_int_equal(contact_count, 1);
    assert_true(gap_at(ball, other, time) < tolerance);
    assert_true(time == 0 || least_gap(ball, other, time) > -tolerance);
    return true;
}

static void check_meetings(bool by_sensor) {
    enum { ROUNDS = 600, SPEED = 120 };
    kw_random random = {1};
    for (kw_motion motion = KW_MOTION_FREE; motion <= KW_MOTION_BOUNCING; motion++) {
        kw_world *world = court_world(motion, by_sensor);
        int32_t met = 0;
        for (int32_t round = 0; round < ROUNDS; round++) {
            const flight ball = random_flight(&random, SPEED, true);
            const flight other =
                random_flight(&random, round % 3 == 0 ? 0 : SPEED, motion == KW_MOTION_BOUNCING);
            met += check_meeting(world, ball, other);
        }
        assert_true(met > ROUNDS / 20);
        close_world(world);
    }
}

static void a_ball_meets_what_is_in_the_same_place_at_the_same_time(void **state) {
    (void)state;
    check_meetings(false);
}

static void a_sensor_follows_the_route_too(void **state) {
    (void)state;
    check_meetings(true);
}

// The ball ends where it began, so only its route can tell that they met.
static void a_task_may_listen_for_a_group_that_no_kind_names(void **state) {
    (void)state;
    kw_world *world = make_world(NULL);
    kw_define(world, BALL,
              &(kw_kind_desc){.shape = kw_circle(RADIUS),
                              .motion = KW_MOTION_BOUNCING,
                              .solids = WALLS,
                              .group = OTHERS});
    kw_define(world, OTHER, &(kw_kind_desc){.shape = kw_circle(RADIUS), .hit = log_contact});
    kw_define(world, WALL, &(kw_kind_desc){.shape = kw_rectangle(20, 200), .group = WALLS});
    start_world(world);
    spawn_at(world, WALL, kw_vec(WALL_FACE + 10, 0), STILL);
    const kw_id ball = spawn_at(world, BALL, kw_vec(0, 0), kw_vec(2 * TURNING_X, 0))->id;
    spawn_at(world, OTHER, kw_vec(TURNING_X, 0), STILL)->hits = OTHERS;
    step(world, 1);
    assert_int_equal(contact_count, 1);
    assert_same_id(contacts[0].contact.other, ball);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_meets_what_is_in_the_same_place_at_the_same_time),
        cmocka_unit_test(a_sensor_follows_the_route_too),
        cmocka_unit_test(a_task_may_listen_for_a_group_that_no_kind_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
