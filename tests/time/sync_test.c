// The sync check must pass a game that keeps the rules, and name what one that breaks them changed.
#include "runs.h"

#include <stdlib.h>

enum { FAIRY, ORB };

KW_STATE(fairy_state, { int32_t first, second; });

static int32_t global_counter;

static void count_in_a_global(kw_world *world, kw_task *task) {
    (void)world;
    fairy_state *state = kw_task_state(task);
    state->second = task->hp == 2 ? ++global_counter : 0;
}

static void steer_by_rand(kw_world *world, kw_task *task) {
    (void)world;
    task->vel.y = (float)rand();
}

static void fire_by_rand(kw_world *world, kw_task *task) {
    (void)task;
    kw_emit(world, ORB, &(kw_emit_desc){.speed = (float)rand() / (float)RAND_MAX});
}

static void spawn_by_a_global_timer(kw_world *world, kw_task *task) {
    if (task->hp == 1 && ++global_counter % 20 == 0) {
        kw_spawn(world, FAIRY, NULL);
    }
}

static void check_caught(void (*update)(kw_world *, kw_task *), const char *message) {
    kw_world *world = kw_world_create(NULL, NULL);
    kw_define(
        world, FAIRY,
        &(kw_kind_desc){.name = "fairy", .state_size = sizeof(fairy_state), .update = update});
    kw_define(world, ORB, &(kw_kind_desc){.name = "orb", .swarm = true});
    assert_true(kw_world_start(world, 1, NULL, NULL));
    kw_spawn(world, FAIRY, &(kw_spawn_desc){.hp = 1});
    kw_spawn(world, FAIRY, &(kw_spawn_desc){.hp = 2});
    global_counter = 0;
    kw_error error = {0};
    while (kw_frame(world) < 60 && kw_world_step_checked(world, NULL, &error)) {
    }
    assert_error(&error, KW_ERROR_MISMATCH, message);
    kw_world_destroy(world);
}

static void state_outside_the_world_is_caught_and_named(void **state) {
    (void)state;
    check_caught(count_in_a_global, "kind 'fairy': task 2: byte 4 of its state");
    check_caught(steer_by_rand, "of vel");
    check_caught(fire_by_rand, "kind 'orb': bullet 1:");
    check_caught(spawn_by_a_global_timer, "frame 9 came out differently");
}

static void a_game_that_keeps_the_rules_passes_unchanged(void **state) {
    (void)state;
    kw_world *world = run_to(0, NULL);
    kw_error error;
    while (kw_frame(world) < RUN_FRAMES) {
        kw_input inputs[SCENE_PLAYERS];
        scene_inputs(kw_frame(world), inputs);
        assert_ok(kw_world_step_checked(world, inputs, &error), &error);
    }
    assert_int_equal(kw_world_hash(world), hash_at(RUN_FRAMES));
    kw_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_outside_the_world_is_caught_and_named),
        cmocka_unit_test(a_game_that_keeps_the_rules_passes_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
