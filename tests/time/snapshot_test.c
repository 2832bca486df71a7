#include "reseal.h"
#include "runs.h"

static kw_buffer snapshot_at(uint32_t frame) {
    kw_world *world = run_to(frame, NULL);
    kw_buffer snapshot = {0};
    assert_true(kw_snapshot_append(world, &snapshot));
    kw_world_destroy(world);
    return snapshot;
}

static void a_restored_run_has_the_hashes_of_the_one_that_never_stopped(void **state) {
    (void)state;
    kw_world *source = run_to(0, NULL);
    kw_world *target = run_to(123, NULL);
    kw_buffer snapshot = {0};
    kw_buffer again = {0};
    kw_error error;
    for (uint32_t frame = 0; frame + 20 <= RUN_FRAMES; frame += 13) {
        scene_play_to(source, frame);
        kw_buffer_clear(&snapshot);
        kw_buffer_clear(&again);
        assert_true(kw_snapshot_append(source, &snapshot));
        assert_ok(kw_snapshot_restore(target, snapshot.data, snapshot.size, &error), &error);
        assert_int_equal(cue_count(target), 0);
        assert_true(kw_snapshot_append(target, &again));
        assert_int_equal(again.size, snapshot.size);
        assert_memory_equal(again.data, snapshot.data, snapshot.size);
        for (uint32_t later = frame; later <= frame + 20; later++) {
            scene_play_to(target, later);
            assert_int_equal(kw_world_hash(target), hash_at(later));
        }
    }
    kw_buffer_free(&snapshot);
    kw_buffer_free(&again);
    kw_world_destroy(source);
    kw_world_destroy(target);
}

static void stepping_hashing_and_saving_allocate_nothing(void **state) {
    (void)state;
    static uint8_t bytes[1 << 16];
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_world *world = run_to(0, kw_tracker_allocator(tracker));
    const uint64_t requests = kw_tracker_get_stats(tracker).requests;
    for (uint32_t frame = 1; frame <= RUN_FRAMES; frame++) {
        scene_play_to(world, frame);
        const size_t size = kw_snapshot_write(world, bytes, sizeof bytes);
        assert_true(kw_snapshot_restore(world, bytes, size, NULL));
        assert_int_equal(kw_world_hash(world), hash_at(frame));
    }
    assert_int_equal(kw_tracker_get_stats(tracker).requests, requests);
    kw_world_destroy(world);
    test_close_tracker(tracker);
}

static kw_world *world_of_bullets(int32_t capacity, int32_t count) {
    kw_world *world = kw_world_create(&(kw_world_desc){.task_capacity = capacity}, NULL);
    kw_define(world, 0, &(kw_kind_desc){.swarm = true, .capacity = capacity});
    assert_true(kw_world_start(world, 1, NULL, NULL));
    kw_emit(world, 0,
            &(kw_emit_desc){.count = count, .ring = true, .speed = 3, .pos_jitter = {99, 99}});
    return world;
}

static void the_size_follows_what_is_alive(void **state) {
    (void)state;
    kw_world *tight = world_of_bullets(100, 50);
    kw_world *roomy = world_of_bullets(100000, 50);
    kw_world *fuller = world_of_bullets(100, 51);
    assert_int_equal(kw_snapshot_size(tight), kw_snapshot_size(roomy));
    assert_int_equal(kw_snapshot_size(fuller) - kw_snapshot_size(tight), 20);
    kw_world_destroy(tight);
    kw_world_destroy(roomy);
    kw_world_destroy(fuller);
}

// Large enough for many blocks of the checksum, and with gaps in its rows.
static void a_buffer_is_never_overrun(void **state) {
    (void)state;
    kw_world *world = world_of_bullets(20000, 20000);
    kw_clear(world, kw_in_area(KW_ALL_GROUPS, kw_circle(9), kw_vec(0, 0)));
    kw_world_step(world, NULL);
    kw_world_step(world, NULL);
    const size_t size = kw_snapshot_size(world);
    const uint64_t hash = kw_world_hash(world);
    const size_t capacities[] = {0, 30, size / 2, size - 700, size - 1, size};
    for (size_t i = 0; i < KW_COUNT(capacities); i++) {
        uint8_t *bytes = test_malloc(capacities[i] + 1); // cmocka checks its guard bytes
        bytes[capacities[i]] = '!';
        assert_int_equal(kw_snapshot_write(world, bytes, capacities[i]),
                         capacities[i] == size ? size : 0);
        assert_int_equal(bytes[capacities[i]], '!');
        assert_int_equal(kw_snapshot_restore(world, bytes, capacities[i], NULL),
                         capacities[i] == size);
        test_free(bytes);
    }
    assert_int_equal(kw_world_hash(world), hash);
    kw_world_destroy(world);
}

// Kills a long stretch of bullets and a scattering, too few for the world to close the gaps.
static void thin_out(kw_world *world, int32_t count, kw_random *random) {
    const int32_t stretch = count / 16;
    const int32_t first_in_stretch = kw_random_int(random, 0, count - stretch);
    kw_selection all = kw_everything();
    kw_bullets bullets;
    assert_true(kw_next_bullets(world, &all, &bullets));
    assert_int_equal(bullets.count, count);
    for (int32_t i = 0; i < count; i++) {
        const bool in_stretch = i >= first_in_stretch && i < first_in_stretch + stretch;
        if (kw_random_chance(random, 0.03F) || in_stretch) {
            kw_kill(world, kw_bullet_id(&bullets, i));
        }
    }
}

static kw_buffer snapshot_on(const char *simd, int32_t count) {
    test_set_environment("KOWAZA_SIMD", simd);
    kw_world *world = world_of_bullets(count, count);
    thin_out(world, count, &(kw_random){(uint64_t)count});
    kw_buffer snapshot = {0};
    assert_true(kw_snapshot_append(world, &snapshot));
    kw_world_destroy(world);
    return snapshot;
}

// The widest path takes the checksum while it packs, and the plain one asks xxHash afterwards.
static void large_swarms_give_the_same_bytes_on_every_path(void **state) {
    (void)state;
    const char *const vector_paths[] = {"avx2", NULL};
    for (int32_t count = 700; count < 60000; count += count / 7) {
        kw_buffer expected = snapshot_on("off", count);
        for (size_t i = 0; i < KW_COUNT(vector_paths); i++) {
            kw_buffer snapshot = snapshot_on(vector_paths[i], count);
            assert_int_equal(snapshot.size, expected.size);
            assert_true(memcmp(snapshot.data, expected.data, expected.size) == 0);
            kw_buffer_free(&snapshot);
        }
        kw_buffer_free(&expected);
    }
}

static void every_changed_byte_and_every_cut_is_refused(void **state) {
    (void)state;
    kw_buffer snapshot = snapshot_at(200);
    kw_world *world = run_to(50, NULL);
    kw_error error;
    for (size_t i = 0; i < snapshot.size; i++) {
        snapshot.data[i] ^= (uint8_t)(1 << i % 8);
        assert_false(kw_snapshot_restore(world, snapshot.data, snapshot.size, &error));
        snapshot.data[i] ^= (uint8_t)(1 << i % 8);
        if (i < KWI_SNAPSHOT_SIZE_AT) {
            assert_int_equal(error.code,
                             i < KWI_SNAPSHOT_VERSION_AT ? KW_ERROR_FORMAT : KW_ERROR_VERSION);
        } else if (i >= KWI_SNAPSHOT_CHECKSUM_AT) {
            assert_error(&error, KW_ERROR_DAMAGED, "checksum");
        }
        assert_false(kw_snapshot_restore(world, snapshot.data, i, &error));
        assert_error(&error, KW_ERROR_TRUNCATED, "cut short");
    }
    assert_int_equal(kw_world_hash(world), hash_at(50));
    kw_world_destroy(world);
    kw_buffer_free(&snapshot);
}

// Whatever passes must be a state that can be saved again as it is.
static void an_edit_with_a_good_checksum_is_refused_or_is_a_sound_state(void **state) {
    (void)state;
    kw_buffer snapshot = snapshot_at(150);
    kw_buffer again = {0};
    kw_world *world = run_to(0, NULL);
    size_t refused = 0;
    for (size_t i = KWI_SNAPSHOT_HEADER_SIZE; i < snapshot.size; i++) {
        const uint64_t before = kw_world_hash(world);
        const uint8_t change = (uint8_t)(i % 3 == 0 ? 0xFF : 1 << i % 8);
        snapshot.data[i] ^= change;
        reseal_snapshot(snapshot.data, snapshot.size);
        if (kw_snapshot_restore(world, snapshot.data, snapshot.size, NULL)) {
            kw_buffer_clear(&again);
            assert_true(kw_snapshot_append(world, &again));
            assert_int_equal(again.size, snapshot.size);
            again.data[i] = snapshot.data[i]; // the spare bits of a mask's row are dropped
            reseal_snapshot(again.data, again.size);
            assert_memory_equal(again.data, snapshot.data, snapshot.size);
        } else {
            assert_int_equal(kw_world_hash(world), before);
            refused++;
        }
        snapshot.data[i] ^= change;
    }
    assert_in_range(refused, 500, snapshot.size / 2);
    kw_world_destroy(world);
    kw_buffer_free(&snapshot);
    kw_buffer_free(&again);
}

static void another_game_or_version_is_refused(void **state) {
    (void)state;
    kw_buffer snapshot = snapshot_at(10);
    kw_error error;
    kw_world *newer = scene_create(SCENE_VERSION + 1, NULL);
    assert_true(kw_world_start(newer, 1, NULL, NULL));
    assert_false(kw_snapshot_restore(newer, snapshot.data, snapshot.size, &error));
    assert_error(&error, KW_ERROR_MISMATCH, "version 3 of a game, and this is version 4");
    kw_world *other = kw_world_create(&(kw_world_desc){.version = SCENE_VERSION}, NULL);
    assert_true(kw_world_start(other, 1, NULL, NULL));
    assert_false(kw_snapshot_restore(other, snapshot.data, snapshot.size, &error));
    assert_error(&error, KW_ERROR_MISMATCH, "another game");
    kw_world_destroy(newer);
    kw_world_destroy(other);
    kw_buffer_free(&snapshot);
}

static void each_failed_allocation_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    kw_buffer snapshot = snapshot_at(100);
    bool succeeded = false;
    for (uint64_t nth = 1; !succeeded; nth++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_tracker_fail_at(tracker, nth);
        kw_error error = {.code = KW_ERROR_MEMORY};
        kw_world *world = scene_create(SCENE_VERSION, kw_tracker_allocator(tracker));
        succeeded = world && kw_world_start(world, 1, NULL, &error) &&
                    kw_snapshot_restore(world, snapshot.data, snapshot.size, &error);
        assert_int_equal(error.code, KW_ERROR_MEMORY);
        assert_int_equal(succeeded, kw_tracker_get_stats(tracker).requests < nth);
        kw_world_destroy(world);
        test_close_tracker(tracker);
    }
    kw_buffer_free(&snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_run_has_the_hashes_of_the_one_that_never_stopped),
        cmocka_unit_test(stepping_hashing_and_saving_allocate_nothing),
        cmocka_unit_test(the_size_follows_what_is_alive),
        cmocka_unit_test(a_buffer_is_never_overrun),
        cmocka_unit_test(large_swarms_give_the_same_bytes_on_every_path),
        cmocka_unit_test(every_changed_byte_and_every_cut_is_refused),
        cmocka_unit_test(an_edit_with_a_good_checksum_is_refused_or_is_a_sound_state),
        cmocka_unit_test(another_game_or_version_is_refused),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
