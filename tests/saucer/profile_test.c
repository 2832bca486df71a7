#include "support/support.h"

#include "shell/profile.h"

static const kw_key key = {{1, 2, 3}};

static void add(profile *p, uint64_t score, uint64_t seed) {
    profile_insert(p, &(record){.name = "ABC", .score = kw_score_from(score), .seed = seed});
}

static void the_table_keeps_the_best_and_the_earliest(void **state) {
    (void)state;
    profile p = new_profile;
    assert_int_equal(profile_rank(&p, kw_score_from(0)), MAX_RECORDS);
    for (uint64_t i = 1; i <= MAX_RECORDS; i++) {
        add(&p, i * 100, i);
    }
    assert_int_equal(profile_rank(&p, kw_score_from(100)), MAX_RECORDS);
    add(&p, 700, 99);
    const uint64_t seeds[MAX_RECORDS] = {8, 7, 99, 6, 5, 4, 3, 2};
    assert_int_equal(p.record_count, MAX_RECORDS);
    for (int32_t i = 0; i < MAX_RECORDS; i++) {
        assert_int_equal(p.records[i].seed, seeds[i]);
    }
}

static void the_largest_values_survive_a_save(void **state) {
    (void)state;
    test_fresh_folder("saves");
    const kw_save_desc save = {.path = "saves/profile.save", .key = &key, .readable = true};
    profile stored = {.language = JAPANESE, .fullscreen = true, .controls = "# \"a\"\nb = \\\n"};
    profile loaded;
    kw_error error;
    assert_ok(profile_load(&loaded, &save, &error), &error);
    assert_int_equal(loaded.music_volume, new_profile.music_volume);

    profile_insert(&stored, &(record){.score = kw_score_max(), .seed = UINT64_MAX});
    assert_ok(profile_store(&stored, &save, &error), &error);
    assert_ok(profile_load(&loaded, &save, &error), &error);
    assert_true(loaded.language == JAPANESE && loaded.fullscreen && loaded.music_volume == 0);
    assert_string_equal(loaded.controls, stored.controls);
    assert_int_equal(kw_score_compare(loaded.records[0].score, kw_score_max()), 0);
    assert_true(loaded.records[0].seed == UINT64_MAX);
}

static void the_first_release_s_save_opens(void **state) {
    (void)state;
    kw_key game_key;
    profile loaded;
    kw_error error;
    assert_ok(kw_key_load(test_source_path("games/saucer/saucer.key"), &game_key, &error), &error);
    const kw_save_desc save = {.path = test_source_path("tests/saucer/samples/profile-1.save"),
                               .key = &game_key};
    assert_ok(profile_load(&loaded, &save, &error), &error);
    assert_int_equal(loaded.music_volume, 6);
    assert_int_equal(loaded.record_count, 1);
    assert_string_equal(loaded.records[0].name, "BAA");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_keeps_the_best_and_the_earliest),
        cmocka_unit_test(the_largest_values_survive_a_save),
        cmocka_unit_test(the_first_release_s_save_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
