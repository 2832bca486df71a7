// Burrow's records and its save.
#include "game.h"
#include "support/support.h"

static const kw_key key = {{1}};
static const kw_save_desc save = {.path = "burrow.save", .key = &key};

static void each_record_is_the_best_of_all_runs(void **state) {
    (void)state;
    progress records = {0};
    note_result(&records, &(game_state){.level = 0, .frames = 900, .carrots = 5});
    note_result(&records, &(game_state){.level = 1, .frames = 700, .carrots = 1});
    note_result(&records, &(game_state){.level = 0, .frames = 800, .carrots = 2});
    note_result(&records, &(game_state){.level = 0, .frames = 999, .carrots = 7});
    const progress expected = {2, {800, 700, 0}, {7, 1, 0}};
    assert_memory_equal(&records, &expected, sizeof expected);
}

static void records_come_back_from_the_save(void **state) {
    (void)state;
    const progress stored = {2, {800, 700, 0}, {7, 1, 0}};
    progress loaded = {0};
    kw_error error;
    assert_true(kw_save_remove(&save, NULL));
    assert_true(load_progress(&loaded, &save, &error));
    assert_int_equal(loaded.cleared, 0);
    assert_true(store_progress(&stored, &save, &error));
    assert_true(load_progress(&loaded, &save, &error));
    assert_memory_equal(&loaded, &stored, sizeof stored);
}

static void a_save_of_another_size_is_refused(void **state) {
    (void)state;
    progress loaded = {0};
    kw_error error;
    assert_true(kw_save_write(&save, "other", sizeof "other", NULL));
    assert_false(load_progress(&loaded, &save, &error));
    assert_int_equal(error.code, KW_ERROR_VERSION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_record_is_the_best_of_all_runs),
        cmocka_unit_test(records_come_back_from_the_save),
        cmocka_unit_test(a_save_of_another_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
