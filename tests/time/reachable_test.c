// Whatever state a world can reach, it can go back to.
#include "reseal.h"
#include "runs.h"

static void blink(kw_world *world, kw_task *task) {
    (void)world;
    KW_BEGIN(task);
    KW_WAIT(task, 2);
    task->hidden = true;
    KW_END(task);
}

static void a_script_may_run_in_the_late_callback(void **state) {
    (void)state;
    kw_error error;
    kw_buffer snapshot = {0};
    kw_world *worlds[2];
    for (size_t i = 0; i < KW_COUNT(worlds); i++) {
        worlds[i] = kw_world_create(NULL, NULL);
        kw_define(worlds[i], 0, &(kw_kind_desc){.late = blink});
        assert_true(kw_world_start(worlds[i], 1, NULL, NULL));
    }
    const kw_id id = kw_spawn(worlds[0], 0, NULL);
    kw_world_step(worlds[0], NULL);
    assert_true(kw_snapshot_append(worlds[0], &snapshot));
    assert_ok(kw_snapshot_restore(worlds[1], snapshot.data, snapshot.size, &error), &error);
    assert_ok(kw_world_step_checked(worlds[1], NULL, &error), &error);
    assert_ok(kw_world_step_checked(worlds[1], NULL, &error), &error);
    assert_true(kw_task_get(worlds[1], id)->hidden);
    kw_buffer_free(&snapshot);
    kw_world_destroy(worlds[0]);
    kw_world_destroy(worlds[1]);
}

enum { MAKER, ORB };

static void make_one_of_each(kw_world *world, kw_task *maker) {
    kw_kill(world, maker->id);
    kw_emit(world, ORB, &(kw_emit_desc){.count = 1});
    kw_field_add(world, &(kw_field){.follow = kw_spawn(world, MAKER, NULL)});
}

// Each place in turn is set to the most that a frame, a count of fields or a serial may be.
static void counters_at_their_limits_can_still_be_rolled_back(void **state) {
    (void)state;
    const uint64_t limits[] = {INT32_MAX, UINT32_MAX, (UINT64_C(1) << 40) - 1,
                               (UINT64_C(1) << 47) - 1};
    kw_world *world = kw_world_create(NULL, NULL);
    kw_define(world, MAKER, &(kw_kind_desc){.update = make_one_of_each});
    kw_define(world, ORB, &(kw_kind_desc){.swarm = true});
    assert_true(kw_world_start(world, 1, NULL, NULL));
    kw_spawn(world, MAKER, NULL);
    kw_buffer snapshot = {0};
    kw_buffer edited = {0};
    assert_true(kw_snapshot_append(world, &snapshot));
    int32_t accepted = 0;
    for (size_t at = KWI_SNAPSHOT_HEADER_SIZE; at + sizeof(uint64_t) <= snapshot.size; at++) {
        for (size_t i = 0; i < KW_COUNT(limits); i++) {
            kw_buffer_clear(&edited);
            kw_buffer_append(&edited, snapshot.data, snapshot.size);
            kwi_store_u64(edited.data + at, kwi_load_u64(edited.data + at) | limits[i]);
            reseal_snapshot(edited.data, edited.size);
            if (kw_snapshot_restore(world, edited.data, edited.size, NULL)) {
                accepted++;
                assert_true(kw_world_step_checked(world, NULL, NULL));
                assert_true(kw_world_step_checked(world, NULL, NULL));
            }
        }
    }
    assert_true(accepted > 0);
    kw_buffer_free(&snapshot);
    kw_buffer_free(&edited);
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_may_run_in_the_late_callback),
        cmocka_unit_test(counters_at_their_limits_can_still_be_rolled_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
