#include "fixture.h"

#include <stdlib.h>
#include <string.h>

enum { ACTOR, SPARK };

static void (*actor_update)(kw_world *world, kw_task *task);

// Logs its name and the frame, `times` times, with a wait after each.
KW_SCRIPT(tick, {
    int32_t name;
    int32_t times;
    int32_t gap;
}) {
    KW_BEGIN(my);
    for (; my->times > 0; my->times--) {
        log_event("%c%u", (char)my->name, (unsigned)kw_frame(world));
        KW_WAIT(my, my->gap);
    }
    KW_END(my);
}

KW_SCRIPT(nest, { int32_t depth; }) {
    KW_BEGIN(my);
    if (my->depth == 0) {
        KW_CALL(my, tick, .name = 'n', .times = 2, .gap = 1);
        return;
    }
    KW_CALL(my, nest, .depth = my->depth - 1);
    task->hp += my->depth;
    KW_END(my);
}

KW_SCRIPT(parent, {
    int32_t frames;
    kw_script_id child;
}) {
    KW_BEGIN(my);
    my->child = KW_FORK(my, tick, .name = 'c', .times = 100, .gap = 2);
    KW_WAIT(my, my->frames);
    KW_END(my);
}

static void run_actor(kw_world *world, kw_task *task) {
    if (actor_update) {
        actor_update(world, task);
    }
}

static kw_world *unstarted_world(int32_t capacity) {
    kw_world *world = make_world(&(kw_world_desc){.script_capacity = capacity});
    kw_define(world, ACTOR,
              &(kw_kind_desc){.update = run_actor, .state_size = sizeof(kw_script_id)});
    kw_define(world, SPARK, &(kw_kind_desc){.looks = true});
    KW_DEFINE_SCRIPT(world, tick);
    KW_DEFINE_SCRIPT(world, parent);
    return world;
}

static kw_world *world_with(void (*update)(kw_world *, kw_task *), int32_t capacity) {
    actor_update = update;
    kw_world *world = unstarted_world(capacity);
    start_world(world);
    kw_spawn(world, ACTOR, NULL);
    return world;
}

static kw_task *actor_of(kw_world *world) {
    kw_selection actors = kw_of_kind(ACTOR);
    return kw_next_task(world, &actors);
}

// The events are the same whether or not the world is restored before each step.
static void expect(void (*update)(kw_world *, kw_task *), int32_t frames, const char *expected) {
    uint64_t hashes[2];
    for (size_t restores = 0; restores < KW_COUNT(hashes); restores++) {
        kw_world *world = world_with(update, 0);
        kw_buffer seen = {0};
        kw_buffer snapshot = {0};
        for (int32_t frame = 0; frame < frames; frame++) {
            kw_buffer_clear(&snapshot);
            assert_true(kw_snapshot_append(world, &snapshot));
            assert_true(!restores ||
                        kw_snapshot_restore(world, snapshot.data, snapshot.size, NULL));
            step(world, 1);
            kw_buffer_append(&seen, events, strlen(events));
        }
        kw_buffer_u8(&seen, 0);
        assert_string_equal(seen.data, expected);
        hashes[restores] = kw_world_hash(world);
        kw_buffer_free(&seen);
        kw_buffer_free(&snapshot);
        close_world(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void calls_in_turn(kw_world *world, kw_task *task) {
    KW_BEGIN(task);
    KW_CALL(task, tick, .name = 'a', .times = 2, .gap = 2);
    KW_CALL(task, tick);
    KW_CALL(task, nest, .depth = 40);
    log_event("sum%d@%u", (int)task->hp, (unsigned)kw_frame(world));
    KW_END(task);
}

static void a_call_costs_no_frame_at_any_depth(void **state) {
    (void)state;
    expect(calls_in_turn, 9, "a0 a2 n4 n5 sum820@6 ");
}

static void forks_and_joins(kw_world *world, kw_task *task) {
    kw_script_id *side = kw_task_state(task);
    KW_BEGIN(task);
    *side = KW_FORK(task, tick, .name = 'f', .times = 2, .gap = 2);
    KW_CALL(task, tick, .name = 'a', .times = 1, .gap = 1);
    KW_JOIN(task, *side);
    KW_CALL(task, parent, .frames = 4);
    *side = KW_FORK(task, parent, .frames = 100);
    KW_WAIT(task, 3);
    kw_script_cancel(world, *side);
    assert_false(kw_script_is_running(world, *side));
    KW_END(task);
}

static void a_fork_runs_beside_its_caller_and_ends_with_it(void **state) {
    (void)state;
    expect(forks_and_joins, 20, "f0 a0 f2 c4 c6 c8 c10 ");
}

static void has_phases(kw_world *world, kw_task *task) {
    KW_BEGIN(task);
    KW_CALL_UNTIL(task, task->age == 5, parent, .frames = 100);
    KW_CALL_UNTIL(task, true, tick, .name = 'x', .times = 1);
    KW_CALL(task, tick, .name = 'b', .times = 1);
    KW_END(task);
}

static void a_condition_cancels_a_call_with_its_forks(void **state) {
    (void)state;
    expect(has_phases, 9, "c0 c2 c4 b5 ");
}

static void is_interrupted(kw_world *world, kw_task *task) {
    if (task->age == 3) {
        kw_script_restart(task);
    }
    if (task->age == 6) {
        kw_clock_pause(world, 0, 4);
    }
    if (task->age == 8) {
        kw_kill(world, task->id);
    }
    KW_BEGIN(task);
    KW_CALL(task, parent, .frames = 100);
    KW_END(task);
}

static void scripts_restart_pause_and_die_with_their_task(void **state) {
    (void)state;
    expect(is_interrupted, 20, "c0 c2 c3 c5 c11 ");
}

KW_SCRIPT(start_over, { int32_t frames; }) {
    KW_BEGIN(my);
    KW_WAIT(my, my->frames);
    kw_script_restart(task);
    KW_END(my);
}

static void is_restarted_by_its_call(kw_world *world, kw_task *task) {
    KW_BEGIN(task);
    log_event("top%u", (unsigned)kw_frame(world));
    KW_CALL(task, start_over, .frames = task->age == 0 ? 0 : 2);
    log_event("past");
    KW_END(task);
}

static void a_called_script_can_restart_its_task_as_it_ends(void **state) {
    (void)state;
    expect(is_restarted_by_its_call, 8, "top0 top1 top4 top7 ");
}

static void moves_and_tweens(kw_world *world, kw_task *task) {
    KW_BEGIN(task);
    KW_CALL(task, kw_move_to, .pos = {100, 40}, .frames = 4, .ease = KW_EASE_IN);
    KW_FORK(task, kw_move_to, .pos = {0.1F, 0.7F}, .frames = 3);
    KW_TWEEN(task, task->angle, .to = 2, .frames = 4);
    task->hp = task->age;
    KW_END(task);
}

static void moves_and_tweens_end_exactly_on_time(void **state) {
    (void)state;
    kw_world *world = world_with(moves_and_tweens, 0);
    step(world, 2);
    assert_vec(actor_of(world)->pos, 25, 10, 0);
    step(world, 3);
    assert_near(actor_of(world)->angle, 0.5, 0);
    step(world, 4);
    assert_vec(actor_of(world)->pos, 0.1F, 0.7F, 0);
    assert_near(actor_of(world)->angle, 2, 0);
    assert_int_equal(actor_of(world)->hp, 8);
    close_world(world);
}

static void calls_for_ever(kw_world *world, kw_task *task) {
    KW_BEGIN(task);
    for (; task->hp < 1000; task->hp++) {
        KW_CALL(task, tick);
    }
    KW_FORK(task, parent, .frames = 100);
    for (;;) {
        KW_CALL(task, tick);
    }
    KW_END(task);
}

static void a_full_pool_is_counted_and_cannot_hang(void **state) {
    (void)state;
    kw_world *world = world_with(calls_for_ever, 2);
    step(world, 5);
    assert_int_equal(actor_of(world)->hp, 1000);
    assert_int_equal(kw_world_get_stats(world).scripts_refused, 5);
    close_world(world);
}

static void scripts_of_decoration_stay_out_of_the_hash(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (size_t sparks = 0; sparks < KW_COUNT(hashes); sparks++) {
        kw_world *world = world_with(forks_and_joins, 0);
        if (sparks > 0) {
            kw_task *spark = spawn_at(world, SPARK, kw_vec(0, 0), kw_vec(0, 0));
            assert_true(kw_script_is_running(world, KW_FORK(spark, parent, .frames = 100)));
        }
        step(world, 9);
        hashes[sparks] = kw_world_hash(world);
        close_world(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

// Its scripts are defined below more waits than those of `unstarted_world`, as they would be after
// an edit.
static kw_world *edited_world(void) {
    kw_world *world = make_world(NULL);
    kw_define(world, ACTOR,
              &(kw_kind_desc){.update = run_actor, .state_size = sizeof(kw_script_id)});
    kw_define(world, SPARK, &(kw_kind_desc){.looks = true});
    KW_DEFINE_SCRIPT(world, tick);
    KW_DEFINE_SCRIPT(world, parent);
    start_world(world);
    return world;
}

static void a_snapshot_from_before_a_wait_was_added_is_refused(void **state) {
    (void)state;
    kw_world *world = world_with(forks_and_joins, 0);
    kw_buffer snapshot = {0};
    step(world, 1);
    assert_true(kw_snapshot_append(world, &snapshot));
    close_world(world);
    world = edited_world();
    kw_error error = {0};
    assert_false(kw_snapshot_restore(world, snapshot.data, snapshot.size, &error));
    assert_non_null(strstr(error.message, "scripts"));
    kw_buffer_free(&snapshot);
    close_world(world);
}

static void other_script(kw_task *task) {
    KW_BEGIN(task);
    KW_WAIT(task, 30);
    KW_END(task);
}

static void has_two_scripts(kw_world *world, kw_task *task) {
    (void)world;
    other_script(task);
    KW_BEGIN(task);
    KW_WAIT(task, 30);
    KW_END(task);
}

// It aborts afterwards only so that the test can read its standard error.
static void share_a_task(void *context) {
    (void)context;
    step(world_with(has_two_scripts, 0), 30);
    abort();
}

static void fork_what_is_not_defined(void *context) {
    (void)context;
    kw_world *world = world_with(NULL, 0);
    KW_FORK(actor_of(world), nest, .depth = -1);
}

static void recurse(kw_world *world, kw_task *task) {
    KW_BEGIN(task);
    KW_CALL(task, nest, .depth = -1);
    KW_END(task);
}

static void call_too_deeply(void *context) {
    (void)context;
    step(world_with(recurse, 0), 1);
}

KW_SCRIPT(breed, { int32_t unused; }) {
    KW_FORK(task, breed);
}

static void fork_for_ever(void *context) {
    (void)context;
    kw_world *world = unstarted_world(0);
    KW_DEFINE_SCRIPT(world, breed);
    start_world(world);
    KW_FORK(spawn_at(world, ACTOR, kw_vec(0, 0), kw_vec(0, 0)), breed);
}

static void mistakes_are_named(void **state) {
    (void)state;
    assert_aborts(share_a_task, NULL, "this KW_BEGIN shares its task with the one on line");
    assert_aborts(fork_what_is_not_defined, NULL, "'nest' is not defined");
    assert_aborts(call_too_deeply, NULL, "'nest' is nested more than 64 deep");
    assert_aborts(fork_for_ever, NULL, "'breed' is nested more than 64 deep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_costs_no_frame_at_any_depth),
        cmocka_unit_test(a_fork_runs_beside_its_caller_and_ends_with_it),
        cmocka_unit_test(a_condition_cancels_a_call_with_its_forks),
        cmocka_unit_test(scripts_restart_pause_and_die_with_their_task),
        cmocka_unit_test(a_called_script_can_restart_its_task_as_it_ends),
        cmocka_unit_test(moves_and_tweens_end_exactly_on_time),
        cmocka_unit_test(a_full_pool_is_counted_and_cannot_hang),
        cmocka_unit_test(scripts_of_decoration_stay_out_of_the_hash),
        cmocka_unit_test(a_snapshot_from_before_a_wait_was_added_is_refused),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
