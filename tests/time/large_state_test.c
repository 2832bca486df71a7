// Going back a little stays quick, however long the run and however few keyframes the budget holds.
// Quickness is counted in steps.
#include "runs.h"

#include <kowaza/rewind.h>

enum { STATE_SIZE = 100000, FRAMES = 12000, MOST_STEPS = 600 };

static const size_t budgets[] = {STATE_SIZE / 2, STATE_SIZE * 3 / 2, STATE_SIZE * 5 / 2,
                                 STATE_SIZE * 7 / 2, STATE_SIZE * 9 / 2};

static int32_t steps;

static void add_up_inputs(kw_world *world, kw_task *task) {
    (void)task;
    *(uint32_t *)kw_globals(world) += kw_player_input(world, 0).buttons;
    steps++;
}

static void start(kw_world *world) {
    kw_spawn(world, 0, NULL);
}

static kw_world *make_world(void) {
    kw_world *world =
        kw_world_create(&(kw_world_desc){.globals_size = STATE_SIZE, .start = start}, NULL);
    kw_define(world, 0, &(kw_kind_desc){.update = add_up_inputs});
    assert_true(kw_world_start(world, 1, NULL, NULL));
    return world;
}

static uint32_t buttons_on(uint32_t frame) {
    return frame / 1000;
}

static void step(kw_world *world) {
    kw_world_step(world, &(kw_input){.buttons = buttons_on(kw_frame(world))});
}

static void check_is_on(kw_world *world, uint32_t frame) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < frame; i++) {
        sum += buttons_on(i);
    }
    assert_int_equal(kw_frame(world), frame);
    assert_int_equal(*(uint32_t *)kw_globals(world), sum);
}

static kw_rewind_info play_with_rewinds(size_t budget) {
    kw_world *world = make_world();
    kw_rewind *history = kw_rewind_create(world, &(kw_rewind_desc){.budget = budget}, NULL);
    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        step(world);
        assert_true(kw_rewind_record(history, NULL));
        if (frame % 997 == 0 || frame == FRAMES) {
            const uint32_t first = kw_rewind_get_info(history).first_frame;
            steps = 0;
            assert_true(kw_rewind_seek(history, frame - 25, NULL));
            assert_true(steps < MOST_STEPS);
            check_is_on(world, frame - 25);
            assert_true(kw_rewind_seek(history, 0, NULL));
            check_is_on(world, first);
            assert_true(kw_rewind_seek(history, frame, NULL));
        }
    }
    const kw_rewind_info info = kw_rewind_get_info(history);
    kw_rewind_destroy(history);
    kw_world_destroy(world);
    return info;
}

static void rewind_gives_up_old_frames_and_says_so(void **state) {
    (void)state;
    const size_t two_keyframes = STATE_SIZE * 5 / 2;
    for (size_t i = 0; i < KW_COUNT(budgets); i++) {
        const kw_rewind_info info = play_with_rewinds(budgets[i]);
        assert_true(info.bytes <= (budgets[i] > two_keyframes ? budgets[i] : two_keyframes));
        assert_int_equal(info.budget_too_small, info.first_frame > 0);
        assert_true(info.budget_too_small || budgets[i] > two_keyframes);
    }
}

static void rewind_keeps_every_frame_with_a_dozen_keyframes(void **state) {
    (void)state;
    const kw_rewind_info info = play_with_rewinds((size_t)STATE_SIZE * 13);
    assert_int_equal(info.first_frame, 0);
    assert_false(info.budget_too_small);
}

static void a_replay_seeks_back_quickly_and_still_reaches_its_start(void **state) {
    (void)state;
    kw_world *world = make_world();
    kw_replay *recording = kw_replay_create(world, &(kw_replay_desc){.hash_interval = 1000}, NULL);
    while (kw_frame(world) < FRAMES) {
        step(world);
        assert_true(kw_replay_record(recording, world, NULL));
    }
    kw_buffer file = {0};
    assert_true(kw_replay_write(recording, world, &file));
    for (size_t i = 0; i < KW_COUNT(budgets); i++) {
        const kw_replay_desc desc = {.seek_budget = budgets[i]};
        kw_replay *replay = kw_replay_read(file.data, file.size, &desc, NULL);
        assert_true(kw_replay_start(replay, world, NULL));
        const uint32_t frames[] = {FRAMES, 7000, 130, 9001};
        for (size_t seek = 0; seek < KW_COUNT(frames); seek++) {
            assert_true(kw_replay_seek(replay, world, frames[seek], NULL));
            steps = 0;
            assert_true(kw_replay_seek(replay, world, frames[seek] - 50, NULL));
            assert_true(steps < MOST_STEPS);
            check_is_on(world, frames[seek] - 50);
        }
        kw_replay_destroy(replay);
    }
    kw_buffer_free(&file);
    kw_replay_destroy(recording);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rewind_gives_up_old_frames_and_says_so),
        cmocka_unit_test(rewind_keeps_every_frame_with_a_dozen_keyframes),
        cmocka_unit_test(a_replay_seeks_back_quickly_and_still_reaches_its_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
