#include "runs.h"

#include <kowaza/rewind.h>

#include <string.h>

static void play_to(kw_rewind *history, kw_world *world, uint32_t frame) {
    while (kw_frame(world) < frame) {
        scene_play_to(world, kw_frame(world) + 1);
        assert_true(kw_rewind_record(history, NULL));
    }
}

static void any_frame_comes_back_within_the_budget(void **state) {
    (void)state;
    const size_t budgets[] = {0, 90000, 50000};
    for (size_t i = 0; i < KW_COUNT(budgets); i++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_world *world = run_to(0, NULL);
        const kw_rewind_desc desc = {.budget = budgets[i],
                                     .allocator = kw_tracker_allocator(tracker)};
        kw_rewind *history = kw_rewind_create(world, &desc, NULL);
        play_to(history, world, RUN_FRAMES);
        kw_random random = {i};
        for (int32_t seek = 0; seek < 12; seek++) {
            const uint32_t frame = (uint32_t)kw_random_int(&random, 0, RUN_FRAMES);
            assert_true(kw_rewind_seek(history, frame, NULL));
            assert_int_equal(kw_world_hash(world), hash_at(frame));
            assert_int_equal(cue_count(world), 0);
        }
        assert_true(budgets[i] == 0 || kw_tracker_get_stats(tracker).peak_bytes <= budgets[i]);
        assert_near(kw_rewind_get_info(history).bytes, kw_tracker_get_stats(tracker).live_bytes, 1);
        kw_rewind_destroy(history);
        kw_world_destroy(world);
        test_close_tracker(tracker);
    }
}

static void the_music_goes_back_too(void **state) {
    (void)state;
    kw_world *world = run_to(0, NULL);
    kw_rewind *history = kw_rewind_create(world, NULL, NULL);
    while (strcmp(kw_world_music(world, NULL), "calm.ogg") != 0) {
        assert_true(kw_frame(world) < RUN_FRAMES);
        play_to(history, world, kw_frame(world) + 1);
    }
    assert_true(kw_rewind_seek(history, kw_frame(world) - 1, NULL));
    assert_string_equal(kw_world_music(world, NULL), "boss.ogg");
    kw_rewind_destroy(history);
    kw_world_destroy(world);
}

static void playing_on_replaces_the_old_future(void **state) {
    (void)state;
    kw_world *world = run_to(20, NULL);
    kw_rewind *history = kw_rewind_create(world, NULL, NULL);
    play_to(history, world, 200);
    assert_true(kw_rewind_seek(history, 60, NULL));
    while (kw_frame(world) < 130) {
        kw_world_step(world, NULL);
        assert_true(kw_rewind_record(history, NULL));
    }
    const uint64_t new_future = kw_world_hash(world);
    assert_true(kw_rewind_seek(history, 0, NULL));
    assert_int_equal(kw_world_hash(world), hash_at(20));
    assert_true(kw_rewind_seek(history, 200, NULL));
    assert_int_equal(kw_frame(world), 130);
    assert_int_equal(kw_world_hash(world), new_future);
    kw_rewind_destroy(history);
    kw_world_destroy(world);
}

static void endless_changing_input_forgets_the_oldest_frames(void **state) {
    (void)state;
    enum { BUDGET = 200000, FRAMES = 20000 };
    kw_world *world = kw_world_create(NULL, NULL);
    assert_true(kw_world_start(world, 1, NULL, NULL));
    kw_rewind *history = kw_rewind_create(world, &(kw_rewind_desc){.budget = BUDGET}, NULL);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        kw_world_step(world, &(kw_input){.buttons = frame});
        assert_true(kw_rewind_record(history, NULL));
        assert_true(kw_rewind_get_info(history).bytes <= BUDGET);
    }
    const uint32_t first = kw_rewind_get_info(history).first_frame;
    assert_in_range(first, 1, FRAMES - 300);
    assert_true(kw_rewind_seek(history, first + 7, NULL));
    assert_int_equal(kw_player_input(world, 0).buttons, first + 6);
    kw_rewind_destroy(history);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_frame_comes_back_within_the_budget),
        cmocka_unit_test(the_music_goes_back_too),
        cmocka_unit_test(playing_on_replaces_the_old_future),
        cmocka_unit_test(endless_changing_input_forgets_the_oldest_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
