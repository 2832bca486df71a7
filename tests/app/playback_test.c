// Steering a world from outside it.
#include "fixture.h"

static scene game;

static kw_app *open_scene(const char *flags) {
    game = (scene){0};
    kw_app_desc desc = scene_desc(&game);
    desc.rewind = true;
    return open_app(&desc, flags);
}

static uint64_t hash_at_end_of(const char *replay) {
    kw_error error;
    kw_app *app = open_scene("--headless");
    assert_ok(kw_app_play_replay(app, replay, &error), &error);
    while (!kw_app_get_playback(app).finished) {
        run_frames(app, 1);
    }
    assert_false(kw_app_get_playback(app).out_of_step);
    const uint64_t hash = app_hash(app);
    assert_int_equal(kw_app_destroy(app), 0);
    return hash;
}

static void holding_and_speed_change_only_when_steps_come(void **state) {
    (void)state;
    kw_app *app = open_scene("--headless");
    run_frames(app, 45);
    const uint64_t expected = app_hash(app);
    kw_app_restart(app, 1, NULL);
    kw_app_hold(app, true);
    run_frames(app, 7);
    assert_int_equal(app_frame(app), 0);
    kw_app_hold(app, false);
    kw_app_set_speed(app, 4);
    run_frames(app, 10);
    kw_app_set_speed(app, 0.5f);
    run_frames(app, 10);
    assert_int_equal(app_hash(app), expected);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void a_viewer_plays_and_seeks_a_recording(void **state) {
    (void)state;
    kw_error error;
    uint64_t hashes[101];
    kw_app *app = open_scene("--headless");
    kw_app_restart(app, kw_app_next_seed(app), &(scene_start){.shots = 50});
    assert_ok(kw_app_record(app, "viewer.kwr", &error), &error);
    assert_true(kw_app_get_playback(app).recording);
    for (size_t frame = 1; frame < KW_COUNT(hashes); frame++) {
        run_frames(app, 1);
        hashes[frame] = app_hash(app);
    }
    kw_app_hold(app, true);
    assert_ok(kw_app_play_replay(app, "viewer.kwr", &error), &error);
    const kw_playback playback = kw_app_get_playback(app);
    assert_true(playback.replaying && !playback.recording && !playback.held && !playback.demo);
    assert_int_equal(playback.last_frame, 100);
    assert_int_equal(app_globals(app)->shots, 50);
    const uint32_t targets[] = {70, 3, 98, 31};
    for (size_t i = 0; i < KW_COUNT(targets); i++) {
        assert_ok(kw_app_seek(app, targets[i], &error), &error);
        run_frames(app, 1);
        assert_int_equal(app_hash(app), hashes[targets[i] + 1]);
    }
    run_frames(app, 200);
    assert_true(kw_app_get_playback(app).finished);
    assert_int_equal(app_hash(app), hashes[100]);
    assert_false(kw_app_record(app, "other.kwr", &error));
    assert_error(&error, KW_ERROR_INVALID, "during a replay");
    kw_app_restart(app, 1, NULL);
    assert_false(kw_app_get_playback(app).replaying);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void a_recording_follows_rewinds_and_starts_anywhere(void **state) {
    (void)state;
    kw_error error;
    kw_app *app = open_scene("--headless --record whole.kwr");
    run_frames(app, 40);
    assert_ok(kw_app_record(app, "part.kwr", &error), &error);
    run_frames(app, 100);
    assert_ok(kw_app_rewind(app, 1000, &error), &error);
    run_frames(app, 1);
    assert_int_equal(app_frame(app), 40);
    run_frames(app, 35);
    assert_ok(kw_app_rewind(app, 5, &error), &error);
    const uint64_t expected = app_hash(app);
    assert_int_equal(kw_app_destroy(app), 0);
    assert_int_equal(hash_at_end_of("whole.kwr"), expected);
    assert_int_equal(hash_at_end_of("part.kwr"), expected);
}

static void a_quick_load_ends_a_recording_only_if_it_works(void **state) {
    (void)state;
    kw_error error;
    kw_buffer saved = {0};
    kw_app *app = open_scene("--headless");
    assert_ok(kw_app_record(app, "before.kwr", &error), &error);
    run_frames(app, 20);
    const uint64_t at_save = app_hash(app);
    assert_true(kw_snapshot_append(kw_app_world(app), &saved));
    run_frames(app, 15);
    assert_false(kw_app_restore(app, saved.data, saved.size - 1, &error));
    assert_true(kw_app_get_playback(app).recording);
    run_frames(app, 15);
    const uint64_t at_load = app_hash(app);
    assert_ok(kw_app_restore(app, saved.data, saved.size, &error), &error);
    assert_false(kw_app_get_playback(app).recording);
    assert_int_equal(app_hash(app), at_save);
    assert_int_equal(kw_app_get_playback(app).first_frame, 20);
    assert_int_equal(kw_app_destroy(app), 0);
    assert_int_equal(hash_at_end_of("before.kwr"), at_load);
    kw_buffer_free(&saved);
}

static void refusals_name_their_cause_and_leave_the_world(void **state) {
    (void)state;
    kw_error error;
    game = (scene){0};
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_app(&desc, "--headless");
    run_frames(app, 5);
    const uint64_t before = app_hash(app);
    assert_false(kw_app_play_replay(app, "absent.kwr", &error));
    assert_error(&error, KW_ERROR_NOT_FOUND, "absent.kwr");
    assert_false(kw_app_record(app, "no/such/folder.kwr", &error));
    assert_error(&error, KW_ERROR_NOT_FOUND, "no/such/folder.kwr");
    assert_false(kw_app_rewind(app, 1, &error));
    assert_error(&error, KW_ERROR_INVALID, "set `rewind`");
    assert_int_equal(app_hash(app), before);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void a_refused_replay_does_not_cut_the_recording(void **state) {
    (void)state;
    kw_error error;
    kw_app_desc older = scene_desc(&game);
    older.version = 7;
    kw_app_destroy(open_app(&older, "--headless --record older.kwr"));

    kw_app *app = open_scene("--headless --record kept.kwr");
    run_frames(app, 10);
    assert_false(kw_app_play_replay(app, "older.kwr", &error));
    assert_error(&error, KW_ERROR_MISMATCH, "older.kwr");
    run_frames(app, 10);
    assert_int_equal(kw_app_destroy(app), 0);

    app = open_scene("--headless --replay kept.kwr");
    assert_int_equal(kw_app_get_playback(app).first_frame, 0);
    assert_int_equal(kw_app_get_playback(app).last_frame, 20);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void start_over_on_the_third_shot(kw_app *app, const kw_cue *cue) {
    if (cue->value == 3) {
        kw_app_restart(app, 2, &(scene_start){.shots = 10});
    }
}

static void a_signal_may_start_the_world_over(void **state) {
    (void)state;
    game = (scene){0};
    kw_app_desc desc = scene_desc(&game);
    desc.signal = start_over_on_the_third_shot;
    kw_app *app = open_app(&desc, "--headless --record last.kwr");
    run_frames(app, 30);
    assert_int_equal(app_frame(app), 9);
    const uint64_t expected = app_hash(app);
    assert_int_equal(kw_app_destroy(app), 0);
    assert_int_equal(hash_at_end_of("last.kwr"), expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holding_and_speed_change_only_when_steps_come),
        cmocka_unit_test(a_viewer_plays_and_seeks_a_recording),
        cmocka_unit_test(a_recording_follows_rewinds_and_starts_anywhere),
        cmocka_unit_test(a_quick_load_ends_a_recording_only_if_it_works),
        cmocka_unit_test(refusals_name_their_cause_and_leave_the_world),
        cmocka_unit_test(a_refused_replay_does_not_cut_the_recording),
        cmocka_unit_test(a_signal_may_start_the_world_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
