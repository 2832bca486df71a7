// Which rules a world follows.
#include "reseal.h"
#include "runs.h"

static kw_world *run_under(int32_t rules, uint32_t frame) {
    kw_world *world = scene_create_under(rules, SCENE_VERSION, NULL);
    assert_true(kw_world_start(world, SCENE_SEED, &(scene_start){.difficulty = 2}, NULL));
    scene_play_to(world, frame);
    return world;
}

static void check_follows(int32_t pinned, int32_t stored, uint32_t first_frame) {
    kw_error error;
    kw_world *source = run_under(stored, first_frame);
    kw_replay *replay = kw_replay_create(source, NULL, NULL);
    kw_buffer snapshot = {0};
    record_to(replay, source, 60);
    assert_true(kw_snapshot_append(source, &snapshot));
    assert_int_equal(kw_replay_get_info(replay).rules, stored);

    kw_world *world = run_under(pinned, 9);
    assert_ok(kw_snapshot_restore(world, snapshot.data, snapshot.size, &error), &error);
    assert_int_equal(kw_world_rules(world), stored);
    assert_int_equal(kw_world_hash(world), kw_world_hash(source));
    assert_true(kw_world_start(world, 1, NULL, NULL));
    assert_int_equal(kw_world_rules(world), pinned != 0 ? pinned : KW_NEWEST_RULES);
    assert_ok(kw_replay_start(replay, world, &error) && kw_replay_seek(replay, world, 60, &error),
              &error);
    assert_int_equal(kw_world_rules(world), stored);
    assert_int_equal(kw_world_fingerprint(world), kw_world_fingerprint(source));
    kw_buffer_free(&snapshot);
    kw_replay_destroy(replay);
    kw_world_destroy(world);
    kw_world_destroy(source);
}

static void any_world_follows_a_files_rules_until_its_next_start(void **state) {
    (void)state;
    for (int32_t pinned = 0; pinned <= KW_NEWEST_RULES; pinned++) {
        for (int32_t stored = 1; stored <= KW_NEWEST_RULES; stored++) {
            check_follows(pinned, stored, 0);
            check_follows(pinned, stored, 25);
        }
    }
}

static void a_refused_file_leaves_the_rules_alone(void **state) {
    (void)state;
    kw_world *source = run_under(1, 30);
    kw_world *world = run_to(5, NULL);
    kw_buffer snapshot = {0};
    assert_true(kw_snapshot_append(source, &snapshot));
    reseal_snapshot(snapshot.data, snapshot.size - 1);
    assert_false(kw_snapshot_restore(world, snapshot.data, snapshot.size - 1, NULL));
    assert_int_equal(kw_world_rules(world), KW_NEWEST_RULES);

    kw_replay *replay = kw_replay_create(source, NULL, NULL);
    replay->origin.hash++;
    assert_false(kw_replay_start(replay, world, NULL));
    assert_int_equal(kw_world_rules(world), KW_NEWEST_RULES);
    assert_int_equal(kw_world_hash(world), hash_at(5));
    kw_buffer_free(&snapshot);
    kw_replay_destroy(replay);
    kw_world_destroy(world);
    kw_world_destroy(source);
}

static void rules_from_the_future_are_refused(void **state) {
    (void)state;
    kw_error error;
    assert_null(kw_world_create(&(kw_world_desc){.rules = KW_NEWEST_RULES + 1}, &error));
    assert_error(&error, KW_ERROR_INVALID, "`rules`");

    kw_world *world = run_to(5, NULL);
    kw_buffer file = {0};
    assert_true(kw_snapshot_append(world, &file));
    file.data[KWI_SNAPSHOT_HEADER_SIZE]++;
    reseal_snapshot(file.data, file.size);
    assert_false(kw_snapshot_restore(world, file.data, file.size, &error));
    assert_error(&error, KW_ERROR_VERSION, "made under rules");

    kw_replay *replay = kw_replay_create(world, NULL, NULL);
    kw_buffer_clear(&file);
    assert_true(kw_replay_write(replay, world, &file));
    file.data[KWI_REPLAY_HEADER_SIZE + KWI_PART_HEAD_SIZE]++;
    reseal_replay(file.data, file.size);
    assert_null(kw_replay_read(file.data, file.size, NULL, &error));
    assert_error(&error, KW_ERROR_VERSION, "made under rules");
    kw_buffer_free(&file);
    kw_replay_destroy(replay);
    kw_world_destroy(world);
}

// The hash leaves the music out, so it cannot be what tells that a run needs a snapshot.
static void music_chosen_before_the_first_step_is_recorded(void **state) {
    (void)state;
    kw_world *world = run_to(0, NULL);
    kw_set_music(world, "title.ogg");
    kw_replay *replay = kw_replay_create(world, NULL, NULL);
    assert_true(kw_world_start(world, 1, NULL, NULL) && kw_replay_start(replay, world, NULL));
    assert_string_equal(kw_world_music(world, NULL), "title.ogg");
    kw_replay_destroy(replay);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_world_follows_a_files_rules_until_its_next_start),
        cmocka_unit_test(a_refused_file_leaves_the_rules_alone),
        cmocka_unit_test(rules_from_the_future_are_refused),
        cmocka_unit_test(music_chosen_before_the_first_step_is_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
