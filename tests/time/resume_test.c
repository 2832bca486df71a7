// Scripts and snapshots: a restore runs no code of the game's, and a resume point that a script
// lacks is found when the script gets there.
#include "runs.h"

#include <kowaza/rewind.h>

static int32_t calls;

static void two_waits(kw_world *world, kw_task *task) {
    (void)world;
    calls++;
    KW_BEGIN(task);
    KW_WAIT(task, 1);
    KW_WAIT(task, 1);
    task->hp = 1;
    KW_END(task);
}

static void wait_in_a_switch(kw_world *world, kw_task *task) {
    (void)world;
    KW_BEGIN(task);
    switch (task->hp) {
    default:
        KW_WAIT(task, 2);
    }
    KW_END(task);
}

static kw_world *scripted_world(void (*update)(kw_world *world, kw_task *task), kw_id *id) {
    kw_world *world = kw_world_create(NULL, NULL);
    kw_define(world, 0, &(kw_kind_desc){.name = "fairy", .update = update});
    assert_true(kw_world_start(world, 1, NULL, NULL));
    *id = kw_spawn(world, 0, NULL);
    return world;
}

static bool restore_resume_point(kw_world *world, uint16_t resume, kw_error *error) {
    kw_id id;
    kw_world *stranger = scripted_world(two_waits, &id);
    kw_task_get(stranger, id)->resume = resume;
    kw_buffer snapshot = {0};
    assert_true(kw_snapshot_append(stranger, &snapshot));
    const bool restored = kw_snapshot_restore(world, snapshot.data, snapshot.size, error);
    kw_buffer_free(&snapshot);
    kw_world_destroy(stranger);
    return restored;
}

static void a_restore_calls_no_callback(void **state) {
    (void)state;
    kw_id id;
    kw_error error;
    kw_world *world = scripted_world(two_waits, &id);
    calls = 0;
    assert_ok(restore_resume_point(world, 2, &error), &error);
    assert_false(restore_resume_point(world, 300, &error));
    assert_error(&error, KW_ERROR_DAMAGED, "resume point");
    assert_int_equal(calls, 0);
    kw_world_step(world, NULL);
    assert_int_equal(kw_task_get(world, id)->hp, 1);
    kw_world_destroy(world);
}

static void a_strangers_point_ends_the_script_even_after_a_rewind(void **state) {
    (void)state;
    kw_id id;
    kw_world *world = scripted_world(two_waits, &id);
    assert_true(restore_resume_point(world, 9, NULL));
    kw_rewind *history = kw_rewind_create(world, NULL, NULL);
    for (int32_t pass = 0; pass < 2; pass++) {
        assert_false(kw_script_is_done(kw_task_get(world, id)));
        assert_true(kw_world_step_checked(world, NULL, NULL));
        assert_true(kw_script_is_done(kw_task_get(world, id)));
        assert_int_equal(kw_task_get(world, id)->hp, 0);
        assert_true(kw_rewind_seek(history, 0, NULL));
    }
    kw_rewind_destroy(history);
    kw_world_destroy(world);
}

// It aborts afterwards only so that the test can read its standard error.
static void reach_a_strangers_point(void *context) {
    (void)context;
    kw_id id;
    kw_world *world = scripted_world(two_waits, &id);
    restore_resume_point(world, 9, NULL);
    kw_world_step(world, NULL);
    KW_ASSERT(false, "the step is over");
}

static void a_strangers_point_is_reported(void **state) {
    (void)state;
    assert_aborts(reach_a_strangers_point, NULL, "has no resume point 9");
}

static void step_with_the_sync_check(void *context) {
    (void)context;
    kw_id id;
    kw_world *world = scripted_world(wait_in_a_switch, &id);
    for (int32_t frame = 0; frame < 4; frame++) {
        kw_world_step_checked(world, NULL, NULL);
    }
}

static void step_with_rewinds(void *context) {
    (void)context;
    kw_id id;
    kw_world *world = scripted_world(wait_in_a_switch, &id);
    kw_rewind *history = kw_rewind_create(world, &(kw_rewind_desc){.interval = 1}, NULL);
    for (int32_t frame = 0; frame < 4; frame++) {
        kw_world_step(world, NULL);
        kw_rewind_record(history, NULL);
        kw_rewind_seek(history, kw_frame(world), NULL);
    }
}

static void the_worlds_own_snapshots_do_not_hide_a_wait_in_a_switch(void **state) {
    (void)state;
    assert_aborts(step_with_the_sync_check, NULL, "this script lost its resume point");
    assert_aborts(step_with_rewinds, NULL, "this script lost its resume point");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restore_calls_no_callback),
        cmocka_unit_test(a_strangers_point_ends_the_script_even_after_a_rewind),
        cmocka_unit_test(a_strangers_point_is_reported),
        cmocka_unit_test(the_worlds_own_snapshots_do_not_hide_a_wait_in_a_switch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
