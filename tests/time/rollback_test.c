#include "runs.h"

#include <kowaza/rollback.h>

enum { LAST_FRAME = 240 };

typedef struct peer {
    kw_world *world;
    kw_rollback *rollback;
} peer;

static peer join(int32_t window) {
    kw_world *world = run_to(0, NULL);
    return (peer){world, kw_rollback_create(world, &(kw_rollback_desc){.window = window}, NULL)};
}

static void leave(peer *side) {
    kw_rollback_destroy(side->rollback);
    kw_world_destroy(side->world);
}

static void give(peer *side, int32_t player, uint32_t frame) {
    kw_input inputs[SCENE_PLAYERS];
    kw_error error;
    scene_inputs(frame, inputs);
    assert_ok(kw_rollback_add_input(side->rollback, player, frame, inputs[player], &error), &error);
}

// The remote player's inputs come late, early, twice and in any order.
static void play_over_a_bad_link(peer *side, kw_random *random) {
    kw_rollback_info info = {0};
    while (info.confirmed_frame < LAST_FRAME || kw_frame(side->world) < LAST_FRAME) {
        const int32_t frame = (int32_t)info.first_missing[1] + kw_random_int(random, -2, 4);
        if (frame >= 0 && frame < LAST_FRAME) {
            give(side, 1, (uint32_t)frame);
        }
        if (kw_frame(side->world) < LAST_FRAME) {
            give(side, 0, kw_frame(side->world));
            const bool can_step = kw_rollback_can_step(side->rollback);
            assert_int_equal(kw_rollback_step(side->rollback, NULL), can_step);
        }
        info = kw_rollback_get_info(side->rollback);
    }
}

static void late_inputs_end_in_the_true_state(void **state) {
    (void)state;
    const int32_t windows[] = {1, 8, 30};
    for (size_t i = 0; i < KW_COUNT(windows); i++) {
        kw_random random = {i};
        peer side = join(windows[i]);
        play_over_a_bad_link(&side, &random);
        assert_true(kw_rollback_correct(side.rollback, NULL));
        assert_int_equal(kw_world_hash(side.world), hash_at(LAST_FRAME));
        assert_true(kw_rollback_get_info(side.rollback).corrections > 0);
        leave(&side);
    }
}

static void a_right_guess_costs_nothing_and_a_full_window_waits(void **state) {
    (void)state;
    peer side = join(4);
    kw_error error;
    give(&side, 1, 0);
    for (uint32_t frame = 0; frame < 5; frame++) {
        give(&side, 0, frame);
        assert_true(kw_rollback_step(side.rollback, NULL));
    }
    assert_false(kw_rollback_step(side.rollback, &error));
    assert_error(&error, KW_ERROR_LIMIT, "inputs of frame 1");
    give(&side, 1, 1); // the scene holds each input for several frames
    assert_true(kw_rollback_step(side.rollback, NULL));
    assert_int_equal(kw_rollback_get_info(side.rollback).corrections, 0);
    assert_int_equal(kw_world_hash(side.world), hash_at(6));
    leave(&side);
}

static void bad_inputs_are_refused(void **state) {
    (void)state;
    peer side = join(0);
    kw_error error;
    assert_false(kw_rollback_add_input(side.rollback, 2, 0, (kw_input){0}, &error));
    assert_error(&error, KW_ERROR_INVALID, "player 2");
    assert_false(kw_rollback_add_input(side.rollback, 1, UINT32_MAX, (kw_input){0}, &error));
    assert_error(&error, KW_ERROR_LIMIT, "too far ahead");
    give(&side, 1, 3);
    assert_false(kw_rollback_add_input(side.rollback, 1, 3, (kw_input){.pointer_y = 1}, &error));
    assert_error(&error, KW_ERROR_MISMATCH, "two inputs for frame 3");
    leave(&side);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_inputs_end_in_the_true_state),
        cmocka_unit_test(a_right_guess_costs_nothing_and_a_full_window_waits),
        cmocka_unit_test(bad_inputs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
