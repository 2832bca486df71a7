#include "reseal.h"
#include "runs.h"

static kw_buffer record_file(uint32_t first, uint32_t last) {
    kw_world *world = run_to(first, NULL);
    kw_replay *replay = kw_replay_create(world, NULL, NULL);
    record_to(replay, world, last);
    kw_buffer file = {0};
    assert_true(kw_replay_write(replay, world, &file));
    kw_replay_destroy(replay);
    kw_world_destroy(world);
    return file;
}

static void a_replay_is_small_and_ends_on_the_recorded_hash(void **state) {
    (void)state;
    const uint32_t ranges[][2] = {{0, 0}, {0, 1}, {0, RUN_FRAMES}, {217, 431}};
    for (size_t i = 0; i < KW_COUNT(ranges); i++) {
        kw_buffer file = record_file(ranges[i][0], ranges[i][1]);
        kw_replay_info info;
        assert_int_equal(play_file(&file, &info), hash_at(ranges[i][1]));
        assert_int_equal(info.first_frame, ranges[i][0]);
        assert_int_equal(info.seed, SCENE_SEED);
        assert_false(info.cut_short);
        assert_true(ranges[i][0] > 0 || file.size < 300 + 3 * ranges[i][1]);
        kw_buffer_free(&file);
    }
}

static void changes_made_before_the_first_step_are_recorded(void **state) {
    (void)state;
    kw_world *world = run_to(0, NULL);
    kw_set_camera(world, kw_vec(5, 5));
    kw_replay *replay = kw_replay_create(world, NULL, NULL);
    kw_buffer file = {0};
    kw_replay_info info;
    assert_true(kw_replay_write(replay, world, &file));
    assert_int_equal(play_file(&file, &info), kw_world_hash(world));
    kw_buffer_free(&file);
    kw_replay_destroy(replay);
    kw_world_destroy(world);
}

static void a_cut_recording_plays_up_to_its_last_whole_part(void **state) {
    (void)state;
    enum { PARTS = 4, PART_FRAMES = 25 };
    kw_world *world = run_to(0, NULL);
    kw_replay *replay = kw_replay_create(world, NULL, NULL);
    kw_buffer file = {0};
    size_t ends[PARTS];
    for (uint32_t part = 0; part < PARTS; part++) {
        record_to(replay, world, part * PART_FRAMES);
        assert_true(kw_replay_flush(replay, &file));
        ends[part] = file.size;
    }
    kw_error error;
    for (size_t size = 0, whole = 0; size <= file.size; size++) {
        whole += whole < PARTS && size == ends[whole];
        kw_replay *cut = kw_replay_read(file.data, size, NULL, &error);
        if (whole == 0) {
            assert_null(cut);
            assert_int_equal(error.code, KW_ERROR_TRUNCATED);
        } else {
            assert_true(kw_replay_get_info(cut).cut_short);
            assert_int_equal(kw_replay_get_info(cut).last_frame, (whole - 1) * PART_FRAMES);
        }
        kw_replay_destroy(cut);
    }
    memset(kw_buffer_extend(&file, 100), 0, 100); // as a power cut can leave it
    kw_replay_info info;
    assert_int_equal(play_file(&file, &info), hash_at((PARTS - 1) * PART_FRAMES));
    kw_buffer_free(&file);
    kw_replay_destroy(replay);
    kw_world_destroy(world);
}

static void recording_after_a_rewind_replaces_the_old_future(void **state) {
    (void)state;
    kw_world *world = run_to(0, NULL);
    kw_replay *replay = kw_replay_create(world, NULL, NULL);
    kw_buffer earlier = {0};
    kw_buffer streamed = {0};
    record_to(replay, world, 40);
    assert_true(kw_snapshot_append(world, &earlier));
    record_to(replay, world, 100);
    assert_true(kw_replay_flush(replay, &streamed));
    assert_true(kw_snapshot_restore(world, earlier.data, earlier.size, NULL));
    while (kw_frame(world) < 70) {
        kw_world_step(world, NULL);
        assert_true(kw_replay_record(replay, world, NULL));
    }
    assert_true(kw_replay_flush(replay, &streamed));
    kw_replay_info info;
    assert_int_equal(play_file(&streamed, &info), kw_world_hash(world));
    assert_int_equal(info.last_frame, 70);

    kw_error error;
    scene_play_to(world, 72);
    assert_false(kw_replay_record(replay, world, &error));
    assert_error(&error, KW_ERROR_INVALID, "does not join on");
    kw_buffer_free(&earlier);
    kw_buffer_free(&streamed);
    kw_replay_destroy(replay);
    kw_world_destroy(world);
}

// The frame on which a replay of 100 frames notices a change that was made on `frame`.
static void check_noticed(uint32_t frame, const char *message) {
    kw_buffer file = record_file(0, 100);
    kw_world *world = scene_create(SCENE_VERSION, NULL);
    kw_replay *replay = kw_replay_read(file.data, file.size, NULL, NULL);
    kw_error error;
    assert_true(kw_replay_start(replay, world, NULL) && kw_replay_seek(replay, world, frame, NULL));
    kw_random_bits(kw_rng(world));
    assert_false(kw_replay_seek(replay, world, 100, &error));
    assert_error(&error, KW_ERROR_MISMATCH, message);
    kw_replay_destroy(replay);
    kw_world_destroy(world);
    kw_buffer_free(&file);
}

static void going_out_of_step_names_the_first_frame_that_shows_it(void **state) {
    (void)state;
    check_noticed(31, "out of step at frame 60");
    check_noticed(95, "out of step at frame 100");
}

static void seeking_reaches_any_frame_within_a_small_budget(void **state) {
    (void)state;
    const size_t budget = 30000;
    kw_buffer file = record_file(10, RUN_FRAMES);
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_world *world = run_to(0, NULL);
    const kw_replay_desc desc = {.seek_budget = budget, .allocator = kw_tracker_allocator(tracker)};
    kw_replay *replay = kw_replay_read(file.data, file.size, &desc, NULL);
    const size_t without_keyframes = kw_tracker_get_stats(tracker).live_bytes;
    assert_true(kw_replay_start(replay, world, NULL));
    const uint32_t frames[] = {300, 299, RUN_FRAMES, 10, 11, 450, 130, 131};
    for (size_t i = 0; i < KW_COUNT(frames); i++) {
        assert_true(kw_replay_seek(replay, world, frames[i], NULL));
        assert_int_equal(kw_world_hash(world), hash_at(frames[i]));
        assert_int_equal(cue_count(world), 0);
        assert_true(kw_tracker_get_stats(tracker).live_bytes <= without_keyframes + budget);
    }
    kw_error error;
    assert_true(kw_replay_seek(replay, world, UINT32_MAX, NULL));
    assert_false(kw_replay_step(replay, world, &error));
    assert_error(&error, KW_ERROR_LIMIT, "no frame after 600");
    kw_replay_destroy(replay);
    test_close_tracker(tracker);
    kw_world_destroy(world);
    kw_buffer_free(&file);
}

static void every_changed_byte_is_refused(void **state) {
    (void)state;
    kw_buffer file = record_file(0, 70);
    kw_error error;
    for (size_t i = 0; i < file.size * 8; i++) {
        file.data[i / 8] ^= (uint8_t)(1 << i % 8);
        assert_null(kw_replay_read(file.data, file.size, NULL, &error));
        file.data[i / 8] ^= (uint8_t)(1 << i % 8);
        const kw_error_code in_header = i / 8 < 4 ? KW_ERROR_FORMAT : KW_ERROR_VERSION;
        assert_int_equal(error.code, i / 8 < KWI_REPLAY_HEADER_SIZE ? in_header : KW_ERROR_DAMAGED);
    }
    kw_buffer_u8(&file, 1);
    assert_null(kw_replay_read(file.data, file.size, NULL, &error));
    assert_error(&error, KW_ERROR_DAMAGED, "after its end");
    kw_buffer_free(&file);
}

static void an_edited_replay_that_cannot_start_leaves_the_world_alone(void **state) {
    (void)state;
    kw_buffer file = record_file(0, 20);
    kw_world *world = run_to(33, NULL);
    size_t refused_starts = 0;
    for (size_t i = KWI_REPLAY_HEADER_SIZE; i < file.size; i++) {
        kw_buffer edited = {0};
        kw_buffer_append(&edited, file.data, file.size);
        edited.data[i] ^= 0x81;
        reseal_replay(edited.data, edited.size);
        kw_replay *replay = kw_replay_read(edited.data, edited.size, NULL, NULL);
        const uint64_t before = kw_world_hash(world);
        if (replay && !kw_replay_start(replay, world, NULL)) {
            assert_int_equal(kw_world_hash(world), before);
            refused_starts++;
        }
        kw_replay_destroy(replay);
        kw_buffer_free(&edited);
    }
    // The game's version, the seed, the first hash, the start data and each definition's digest.
    size_t digests = 5 + 1; // the world's settings, and one table
    for (int32_t kind = 0; kind < kw_kind_count(world); kind++) {
        digests += !kw_kind_get(world, kind)->looks;
    }
    assert_true(refused_starts >= 4 + 8 + 8 + sizeof(scene_start) + 8 * digests);
    kw_world_destroy(world);
    kw_buffer_free(&file);
}

static void each_failed_allocation_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    kw_buffer file = record_file(5, 90);
    kw_world *world = run_to(0, NULL);
    bool succeeded = false;
    for (uint64_t nth = 1; !succeeded; nth++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_tracker_fail_at(tracker, nth);
        kw_error error = {.code = KW_ERROR_MEMORY};
        const kw_replay_desc desc = {.allocator = kw_tracker_allocator(tracker)};
        kw_replay *replay = kw_replay_read(file.data, file.size, &desc, &error);
        succeeded = replay && kw_replay_start(replay, world, &error) &&
                    kw_replay_seek(replay, world, 90, &error);
        assert_int_equal(error.code, KW_ERROR_MEMORY);
        kw_replay_destroy(replay);
        test_close_tracker(tracker);
    }
    assert_int_equal(kw_world_hash(world), hash_at(90));
    kw_world_destroy(world);
    kw_buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_is_small_and_ends_on_the_recorded_hash),
        cmocka_unit_test(changes_made_before_the_first_step_are_recorded),
        cmocka_unit_test(a_cut_recording_plays_up_to_its_last_whole_part),
        cmocka_unit_test(recording_after_a_rewind_replaces_the_old_future),
        cmocka_unit_test(going_out_of_step_names_the_first_frame_that_shows_it),
        cmocka_unit_test(seeking_reaches_any_frame_within_a_small_budget),
        cmocka_unit_test(every_changed_byte_is_refused),
        cmocka_unit_test(an_edited_replay_that_cannot_start_leaves_the_world_alone),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
