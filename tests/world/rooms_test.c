// Properties of sliding and bouncing that hold in any room, for every shape.
#include "room.h"

#include <stdlib.h>

enum { FRAMES = 30, SHAPE_TYPES = KW_SHAPE_PATH };

static const float SAME_PLACE = 0.02F;

// KOWAZA_ROOMS asks for a longer search.
static int32_t room_count(void) {
    const char *wanted = getenv("KOWAZA_ROOMS");
    return wanted ? (int32_t)strtol(wanted, NULL, 10) : 400;
}

// Goes through every type of mover, with both motions and both sorts of numbers.
static room nth_room(int32_t n, kw_random *random, bool *whole) {
    *random = (kw_random){(uint64_t)n + 1};
    *whole = n / SHAPE_TYPES % 2 == 0;
    const kw_motion motion = n / SHAPE_TYPES / 2 % 2 ? KW_MOTION_BOUNCING : KW_MOTION_SLIDING;
    return room_make(random, motion, (kw_shape_type)(1 + n % SHAPE_TYPES), *whole);
}

// Mostly towards a solid, so that most moves meet one.
static kw_vec2 random_move(const room_world *in, kw_random *random, bool whole) {
    const kw_task *target = in->solids[kw_random_int(random, 0, ROOM_SOLIDS - 1)];
    const kw_vec2 towards = kw_vec_scale(kw_vec_sub(target->pos, in->mover->pos), 0.25F);
    const kw_vec2 move = kw_vec_add(towards, room_random_vec(random, 6, whole));
    return whole ? kw_vec((float)kw_round(move.x), (float)kw_round(move.y)) : move;
}

static uint32_t mirror_sides(uint32_t blocked) {
    return (blocked & (KW_BLOCKED_BELOW | KW_BLOCKED_ABOVE)) |
           (blocked & KW_BLOCKED_LEFT ? KW_BLOCKED_RIGHT : 0) |
           (blocked & KW_BLOCKED_RIGHT ? KW_BLOCKED_LEFT : 0);
}

// A slope of 45 degrees is a floor either way, so a quarter turn need not turn the sides.
static bool moved_alike(const kw_task *original, const kw_task *image, symmetry how) {
    return kw_vec_distance(reflect_vec(original->pos, how), image->pos) < SAME_PLACE &&
           kw_vec_distance(reflect_vec(original->vel, how), image->vel) < SAME_PLACE &&
           (how == MIRROR ? mirror_sides(original->blocked) == image->blocked
                          : !original->blocked == !image->blocked);
}

static void check_symmetry(symmetry how) {
    int32_t stops = 0;
    int32_t differences = 0;
    for (int32_t n = 0; n < room_count(); n++) {
        kw_random random;
        bool whole = false;
        const room plan = nth_room(n, &random, &whole);
        const room reflected = room_reflect(&plan, how);
        const room_world a = room_open(&plan);
        const room_world b = room_open(&reflected);
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            a.mover->vel = random_move(&a, &random, whole);
            b.mover->vel = reflect_vec(a.mover->vel, how);
            kw_task_teleport(b.world, b.mover, reflect_vec(a.mover->pos, how));
            kw_world_step(a.world, NULL);
            kw_world_step(b.world, NULL);
            stops += a.mover->blocked != 0;
            if (!moved_alike(a.mover, b.mover, how)) {
                print_error("room %d differs on frame %d\n", (int)n, (int)frame);
                differences++;
            }
        }
        kw_world_destroy(a.world);
        kw_world_destroy(b.world);
    }
    assert_int_equal(differences, 0);
    assert_true(stops > room_count() * FRAMES / 4);
}

static void a_mirrored_room_gives_mirrored_moves(void **state) {
    (void)state;
    check_symmetry(MIRROR);
}

static void a_turned_room_gives_turned_moves(void **state) {
    (void)state;
    check_symmetry(QUARTER_TURN);
}

// Rounding can leave a mover a hair inside both sides of a notch that it fits exactly, and the way
// out of the whole notch is long. So the nearest round position is tried too.
static bool is_inside(const room_world *in) {
    enum { STEPS_IN_A_PIXEL = 64 };
    const kw_vec2 pos = in->mover->pos;
    const float depth = room_depth(in);
    in->mover->pos = kw_vec((float)kw_round(pos.x * STEPS_IN_A_PIXEL) / STEPS_IN_A_PIXEL,
                            (float)kw_round(pos.y * STEPS_IN_A_PIXEL) / STEPS_IN_A_PIXEL);
    const float depth_nearby = room_depth(in);
    in->mover->pos = pos;
    return kw_min(depth, depth_nearby) > SAME_PLACE;
}

static void a_mover_stays_outside_and_is_blocked_whenever_it_falls_short(void **state) {
    (void)state;
    int32_t faults = 0;
    for (int32_t n = 0; n < room_count(); n++) {
        kw_random random;
        bool whole = false;
        const room plan = nth_room(n, &random, &whole);
        const room_world in = room_open(&plan);
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            in.mover->vel = random_move(&in, &random, whole);
            const kw_vec2 goal = kw_vec_add(in.mover->pos, in.mover->vel);
            kw_world_step(in.world, NULL);
            const bool fell_short = kw_vec_distance(in.mover->pos, goal) > SAME_PLACE;
            if ((fell_short && in.mover->blocked == 0) || is_inside(&in)) {
                print_error("room %d, frame %d: blocked %d, %g deep at (%.9g, %.9g)\n", (int)n,
                            (int)frame, in.mover->blocked, (double)room_depth(&in),
                            (double)in.mover->pos.x, (double)in.mover->pos.y);
                faults++;
            }
        }
        kw_world_destroy(in.world);
    }
    assert_int_equal(faults, 0);
}

// kw_shape_move keeps release 1's code, since it has no rules. It gives up after four turns and
// breaks ties in its own way, so about one move in a thousand ends elsewhere.
static void a_sliding_task_agrees_with_kw_shape_move(void **state) {
    (void)state;
    int32_t stops = 0;
    int32_t differences = 0;
    for (int32_t n = 0; n < room_count(); n++) {
        kw_random random = {(uint64_t)n + 1};
        const kw_shape_type type = (kw_shape_type)(KW_SHAPE_RECT + n % 2);
        const room plan = room_make(&random, KW_MOTION_SLIDING, type, false);
        const room_world in = room_open(&plan);
        for (int32_t i = 1; i < ROOM_SOLIDS; i++) {
            in.solids[i]->group = 0;
        }
        const kw_shape solid = kw_task_shape(in.world, in.solids[0]);
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            const kw_vec2 towards = kw_vec_normalize(kw_vec_sub(in.solids[0]->pos, in.mover->pos));
            in.mover->vel =
                kw_vec_add(kw_vec_scale(towards, 4), room_random_vec(&random, 3, false));
            const kw_move expected = kw_shape_move(&plan.mover.shape, in.mover->pos, in.mover->vel,
                                                   &solid, in.solids[0]->pos);
            kw_world_step(in.world, NULL);
            stops += in.mover->blocked != 0;
            differences += kw_vec_distance(in.mover->pos, expected.pos) > 0.1F;
        }
        kw_world_destroy(in.world);
    }
    assert_true(differences * 200 < stops);
}

enum { HERO, FLOOR, RAMP };
enum { SOLID = 1 };

static float height_climbed(float side, float rise, int32_t rules) {
    const kw_vec2 corners[] = {{0, 0}, {64 * side, 0}, {64 * side, -rise}};
    kw_world *world = make_world(&(kw_world_desc){.rules = rules});
    kw_define(world, HERO,
              &(kw_kind_desc){
                  .shape = kw_rectangle(12, 16), .motion = KW_MOTION_SLIDING, .solids = SOLID});
    kw_define(world, FLOOR, &(kw_kind_desc){.shape = kw_rectangle(640, 20), .group = SOLID});
    kw_define(world, RAMP, &(kw_kind_desc){.shape = kw_polygon(corners, 3), .group = SOLID});
    start_world(world);
    spawn_at(world, FLOOR, kw_vec(320, 210), kw_vec(0, 0));
    spawn_at(world, RAMP, kw_vec(320, 200), kw_vec(0, 0));
    kw_task *hero = spawn_at(world, HERO, kw_vec(320 - 40 * side, 192), kw_vec(0, 0));
    for (int32_t frame = 0; frame < 40; frame++) {
        hero->vel = kw_vec(2 * side, hero->vel.y + 0.4F);
        step(world, 1);
    }
    const float height = 192 - hero->pos.y;
    close_world(world);
    return height;
}

static void a_box_climbs_a_ramp_from_its_foot_on_either_side(void **state) {
    (void)state;
    int32_t stuck_under_rules_1 = 0;
    for (int32_t rise = 16; rise <= 64; rise += 16) {
        const float climbed = height_climbed(1, (float)rise, 2);
        assert_true(climbed > 4);
        assert_near(climbed, height_climbed(-1, (float)rise, 2), SAME_PLACE);
        stuck_under_rules_1 += height_climbed(1, (float)rise, 1) < 1;
    }
    assert_true(stuck_under_rules_1 > 0);
}

// Two that are each other's solids meet head on, or one that is thin and fast runs into the other.
static void fast_solids_never_pass_through_each_other(void **state) {
    (void)state;
    kw_random random = {5};
    for (int32_t round = 0; round < room_count(); round++) {
        kw_world *world = make_world(&(kw_world_desc){.task_capacity = 4});
        const kw_motion motions[] = {KW_MOTION_BOUNCING, KW_MOTION_SLIDING, KW_MOTION_FREE};
        for (int32_t kind = 0; kind < 2; kind++) {
            const kw_motion motion = motions[kind == 0 ? round % 2 : round / 2 % 3];
            kw_define(world, kind,
                      &(kw_kind_desc){.shape = kw_rectangle(kw_random_float(&random, 1, 8), 10),
                                      .group = SOLID,
                                      .motion = motion,
                                      .solids = motion == KW_MOTION_FREE ? 0 : SOLID});
        }
        start_world(world);
        const int32_t first = kw_random_int(&random, 0, 1);
        kw_task *left = spawn_at(world, first, kw_vec(0, 0), kw_vec(0, 0));
        kw_task *right = spawn_at(world, !first, kw_vec(100, 3), kw_vec(0, 0));
        for (int32_t frame = 0; frame < 5; frame++) {
            left->vel.x = kw_random_float(&random, 0, 400);
            right->vel.x = kw_random_float(&random, -400, 0);
            step(world, 1);
            assert_true(left->pos.x < right->pos.x);
        }
        close_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_room_gives_mirrored_moves),
        cmocka_unit_test(a_turned_room_gives_turned_moves),
        cmocka_unit_test(a_mover_stays_outside_and_is_blocked_whenever_it_falls_short),
        cmocka_unit_test(a_sliding_task_agrees_with_kw_shape_move),
        cmocka_unit_test(a_box_climbs_a_ramp_from_its_foot_on_either_side),
        cmocka_unit_test(fast_solids_never_pass_through_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
