// Walkers of every shape on random ground of every sort, in both directions.
#include "course.h"

#include <stdlib.h>

enum { MARGIN = 40, LEVEL = 300 }; // a course starts and ends level, at about this y

static const float EXACT = 1e-3F;

typedef struct trial {
    int32_t number;
    kw_random random;
    material made_of;
    kw_kind_desc walker;
    float side; // 1 to walk right, or -1
    float speed;
    course line;
    kw_world *world;
    kw_task *task;
} trial;

static int32_t failures;

static bool expect(const trial *it, bool holds, const char *what) {
    if (!holds) {
        print_error("trial %d (material %d, body %d) at (%g, %g), blocked %d: expected %s\n",
                    (int)it->number, (int)it->made_of, (int)(it->number % BODY_TYPES),
                    (double)it->task->pos.x, (double)it->task->pos.y, it->task->blocked, what);
        failures++;
    }
    return holds;
}

static void run_trial(void (*run)(trial *it), int32_t n) {
    trial it = {.number = n,
                .random = {(uint64_t)n + 1},
                .made_of = (material)(n / BODY_TYPES % MATERIALS),
                .walker.shape = walker_body(n % BODY_TYPES),
                .side = n / BODY_TYPES / MATERIALS % 2 ? 1 : -1,
                .line = {{{0, LEVEL}, {MARGIN, LEVEL}}, 2}};
    it.speed = kw_random_float(&it.random, 0.3F, n % 5 == 0 ? 9 : 3);
    run(&it);
    close_world(it.world);
}

// KOWAZA_TRIALS asks for a longer search.
static void run_trials(void (*run)(trial *it)) {
    const char *wanted = getenv("KOWAZA_TRIALS");
    const int32_t count = wanted ? (int32_t)strtol(wanted, NULL, 10) : 108;
    failures = 0;
    for (int32_t n = 0; n < count; n++) {
        run_trial(run, n);
    }
    assert_int_equal(failures, 0);
}

static float course_width(const trial *it) {
    return it->line.points[it->line.count - 1].x;
}

// Ends the course, and puts the walker on it at the end that it starts from.
static void begin(trial *it) {
    course_extend(&it->line, MARGIN, 0);
    it->world = course_world(&it->line, it->made_of, it->walker);
    const float x = it->side > 0 ? MARGIN / 2.0F : course_width(it) - MARGIN / 2.0F;
    it->task = land_walker(it->world, kw_vec(x, course_height(&it->line, x) - 2));
}

static bool is_at_far_end(const trial *it) {
    const float x = it->task->pos.x;
    return it->side > 0 ? x > course_width(it) - MARGIN / 2.0F : x < MARGIN / 2.0F;
}

static bool is_clear_of_ground(const trial *it) {
    const kw_vec2 lifted = {it->task->pos.x, it->task->pos.y - 0.02F};
    const kw_task *ground = kw_task_get(it->world, kw_walker_ground(it->world, it->task).task);
    const kw_shape shape = kw_task_shape(it->world, ground);
    kw_hit hit;
    return (!kw_shape_contact(&it->walker.shape, lifted, &shape, ground->pos, &hit) ||
            hit.depth < 0.01F) &&
           kw_abs(it->task->pos.y - course_height(&it->line, it->task->pos.x)) < 24;
}

// With `rests`, it also stops now and then, and must then keep perfectly still.
static void check_crossing(trial *it, bool rests) {
    for (int32_t frame = 0; !is_at_far_end(it); frame++) {
        const kw_vec2 from = it->task->pos;
        const float speed = rests && frame % 10 >= 8 ? 0 : it->side * it->speed;
        walk(it->world, it->task, speed);
        if (!expect(it, it->task->blocked == KW_BLOCKED_BELOW, "only a floor") ||
            !expect(it, kw_abs(it->task->pos.x - from.x - speed) < EXACT, "its pace") ||
            !expect(it, speed != 0 || kw_vec_distance(it->task->pos, from) < EXACT, "rest") ||
            !expect(it, is_clear_of_ground(it), "to be on top of the ground")) {
            return;
        }
    }
}

static void cross_hills(trial *it) {
    it->walker.max_slope = it->number % 7 == 0 ? 0 : kw_random_float(&it->random, 15, 60) * DEGREES;
    const float steepest = it->walker.max_slope > 0 ? it->walker.max_slope : KW_PI / 4;
    for (int32_t i = 0; i < 14; i++) {
        const float angle = steepest * kw_clamp(kw_random_float(&it->random, -1.3F, 1.3F), -1, 1);
        const kw_vec2 along = kw_polar(kw_random_float(&it->random, 4, 36), angle);
        course_extend(&it->line, along.x, along.y);
    }
    begin(it);
    check_crossing(it, true);
}

static void a_walker_keeps_its_pace_and_its_footing_on_any_hills(void **state) {
    (void)state;
    run_trials(cross_hills);
}

// In these trials a steep mask is flat on average. In the first two, a diamond's side meets a
// crest. In the third, a point steps down into a hollow.
static void a_walker_crosses_the_sharp_crests_and_hollows_of_a_mask(void **state) {
    (void)state;
    static const int32_t trials[] = {3130, 10996, 10313};
    failures = 0;
    for (size_t i = 0; i < KW_COUNT(trials); i++) {
        run_trial(cross_hills, trials[i]);
    }
    assert_int_equal(failures, 0);
}

// Its mask has a step of two pixels.
static void a_walker_climbs_a_mask_of_just_over_45_degrees(void **state) {
    (void)state;
    failures = 0;
    run_trial(cross_hills, 11159);
    assert_int_equal(failures, 0);
}

static void cross_kerbs(trial *it) {
    const int32_t highest = kw_random_int(&it->random, 1, 7);
    it->walker.step_up = (float)highest;
    it->walker.snap_down = (float)highest;
    for (int32_t i = 0; i < 10; i++) {
        const float height = it->made_of == OF_MASK || i % 2 == 0
                                 ? (float)kw_random_int(&it->random, -highest, highest)
                                 : kw_random_float(&it->random, -1, 1) * (float)highest;
        course_extend(&it->line, 0, height);
        course_extend(&it->line, kw_random_float(&it->random, 18, 30), 0);
    }
    begin(it);
    check_crossing(it, false);
}

static void a_walker_goes_up_and_down_any_kerbs_within_its_steps(void **state) {
    (void)state;
    run_trials(cross_kerbs);
}

// It may get a little way up a mask, whose slope cannot be told from a few pixels.
static void check_stop_at_foot(trial *it, float most_climbed) {
    const float floor = it->task->pos.y;
    const int32_t frames = 30 + (int32_t)(MARGIN / it->speed);
    for (int32_t frame = 0; frame < frames; frame++) {
        walk(it->world, it->task, it->side * it->speed);
        if (!expect(it, stands(it->task), "to stand") ||
            !expect(it, floor - it->task->pos.y <= most_climbed, "not to climb")) {
            return;
        }
    }
    expect(it, it->task->blocked & (it->side > 0 ? KW_BLOCKED_RIGHT : KW_BLOCKED_LEFT), "a wall");
    expect(it, it->task->vel.x == 0, "no speed");
}

static void meet_steep_slope(trial *it) {
    it->walker.step_up = (float)kw_random_int(&it->random, 0, 6);
    const kw_vec2 along = kw_polar(80, kw_random_float(&it->random, 55, 90) * DEGREES);
    course_extend(&it->line, along.x, -it->side * along.y);
    begin(it);
    check_stop_at_foot(it, it->made_of == OF_MASK ? 6 : EXACT);
}

static void what_is_too_steep_is_a_wall(void **state) {
    (void)state;
    run_trials(meet_steep_slope);
}

static void meet_high_kerb(trial *it) {
    it->walker.step_up = (float)kw_random_int(&it->random, 3, 7);
    course_extend(&it->line, 0, -it->side * (it->walker.step_up + 1));
    begin(it);
    check_stop_at_foot(it, EXACT);
}

static void a_kerb_above_step_up_is_a_wall(void **state) {
    (void)state;
    run_trials(meet_high_kerb);
}

// It presses towards the slope all the way down, or not at all.
static void fall_on_steep_slope(trial *it) {
    const kw_vec2 along = kw_polar(120, kw_random_float(&it->random, 55, 80) * DEGREES);
    course_extend(&it->line, along.x, -it->side * along.y);
    begin(it);
    const float floor = it->task->pos.y;
    const float middle = MARGIN + along.x / 2;
    kw_task_teleport(it->world, it->task, kw_vec(middle, LEVEL - 130));
    const float speed = it->number % 5 < 2 ? 0 : kw_min(it->speed, 2) * it->side;
    int32_t frame = 0;
    do {
        const bool is_beside_slope = floor - it->task->pos.y < along.y - 30;
        walk(it->world, it->task, is_beside_slope ? speed : 0);
    } while (!stands(it->task) && ++frame < 150);
    expect(it, stands(it->task) && floor - it->task->pos.y < 8, "to slide to the bottom");
}

static void a_walker_slides_down_what_is_too_steep(void **state) {
    (void)state;
    run_trials(fall_on_steep_slope);
}

static void meet_gap(trial *it) {
    const float width = kw_max(kw_shape_bounds(&it->walker.shape, kw_vec(0, 0)).w, 1);
    const float depth = 60;
    it->walker.step_up = (float)kw_random_int(&it->random, 0, 4);
    it->walker.snap_down = it->walker.step_up;
    course_extend(&it->line, 0, depth);
    course_extend(&it->line, width, 0);
    course_extend(&it->line, 0, -depth);
    begin(it);
    const int32_t frames = 40 + (int32_t)(MARGIN / it->speed);
    for (int32_t frame = 0; frame < frames; frame++) {
        walk(it->world, it->task, it->side * it->speed);
    }
    expect(it, stands(it->task) && it->task->pos.y > LEVEL + depth - 0.1F, "to be in the gap");
}

static void a_walker_falls_into_a_gap_of_exactly_its_own_width(void **state) {
    (void)state;
    run_trials(meet_gap);
}

// Whatever it does, it never ends up in the ground, and it always comes to stand again.
static void romp(trial *it) {
    it->walker.step_up = (float)kw_random_int(&it->random, 0, 6);
    it->walker.snap_down = (float)kw_random_int(&it->random, 0, 6);
    for (int32_t i = 0; i < 20; i++) {
        const float across = i % 4 == 0 ? 0 : kw_random_float(&it->random, 2, 24);
        course_extend(&it->line, across, kw_random_float(&it->random, -20, 20));
    }
    begin(it);
    int32_t frames_in_air = 0;
    for (int32_t frame = 0; frame < 300 && !is_at_far_end(it); frame++) {
        if (stands(it->task) && kw_random_int(&it->random, 0, 9) == 0) {
            it->task->vel.y = kw_random_float(&it->random, -6, -1);
        }
        walk(it->world, it->task, it->side * it->speed);
        frames_in_air = stands(it->task) ? 0 : frames_in_air + 1;
        const float depth = it->task->pos.y - course_height(&it->line, it->task->pos.x);
        if (!expect(it, frames_in_air < 90, "to land") ||
            !expect(it, it->made_of == OF_MASK ? depth < 24 : depth < 0.1F, "to be above ground")) {
            return;
        }
    }
}

static void a_walker_that_jumps_about_on_rough_ground_never_sticks_or_sinks(void **state) {
    (void)state;
    run_trials(romp);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_keeps_its_pace_and_its_footing_on_any_hills),
        cmocka_unit_test(a_walker_crosses_the_sharp_crests_and_hollows_of_a_mask),
        cmocka_unit_test(a_walker_climbs_a_mask_of_just_over_45_degrees),
        cmocka_unit_test(a_walker_goes_up_and_down_any_kerbs_within_its_steps),
        cmocka_unit_test(what_is_too_steep_is_a_wall),
        cmocka_unit_test(a_kerb_above_step_up_is_a_wall),
        cmocka_unit_test(a_walker_slides_down_what_is_too_steep),
        cmocka_unit_test(a_walker_falls_into_a_gap_of_exactly_its_own_width),
        cmocka_unit_test(a_walker_that_jumps_about_on_rough_ground_never_sticks_or_sinks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
