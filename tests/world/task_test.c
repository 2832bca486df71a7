#include "fixture.h"

#include <math.h>

enum { FIRST, SECOND, THIRD };
enum { RED = 1, BLUE = 2 };

static const kw_vec2 STILL = {0, 0};

// Tasks are told apart by their hp.
static void log_update(kw_world *world, kw_task *task) {
    (void)world;
    log_event("u%d", (int)task->hp);
}

static void log_late(kw_world *world, kw_task *task) {
    (void)world;
    log_event("l%d", (int)task->hp);
}

static void log_death(kw_world *world, kw_task *task, kw_death reason) {
    static const char *const reasons[] = {"killed", "orphaned", "culled", "timed-out", "cleared"};
    assert_null(kw_task_get(world, task->id));
    log_event("%s%d", reasons[reason], (int)task->hp);
}

static kw_id spawn_numbered(kw_world *world, int32_t kind, int32_t number, kw_id parent) {
    return kw_spawn(world, kind, &(kw_spawn_desc){.hp = number, .parent = parent});
}

static kw_world *world_of(const kw_kind_desc *first, const kw_kind_desc *second) {
    kw_world *world = make_world(NULL);
    kw_define(world, FIRST, first);
    kw_define(world, SECOND, second ? second : first);
    start_world(world);
    return world;
}

static void order_is_priority_then_creation_and_parents_come_first(void **state) {
    (void)state;
    kw_world *world =
        world_of(&(kw_kind_desc){.priority = -5, .update = log_update},
                 &(kw_kind_desc){.priority = 7, .update = log_update, .late = log_late});
    const kw_id none = {0};
    const kw_id parent = spawn_numbered(world, SECOND, 1, none);
    spawn_numbered(world, FIRST, 2, none);
    spawn_numbered(world, FIRST, 3, parent);
    spawn_numbered(world, SECOND, 4, none);
    spawn_numbered(world, FIRST, 5, none);
    step(world, 1);
    assert_string_equal(events, "u2 u5 u1 u3 u4 l1 l4 ");
    close_world(world);
}

static void spawn_once(kw_world *world, kw_task *task) {
    if (task->age == 0) {
        kw_spawn(world, SECOND, &(kw_spawn_desc){.hp = 2, .vel = {1, 0}});
    }
}

static void a_new_task_moves_at_once_and_updates_on_the_next_step(void **state) {
    (void)state;
    kw_world *world =
        world_of(&(kw_kind_desc){.update = spawn_once},
                 &(kw_kind_desc){.priority = 1, .update = log_update, .late = log_late});
    kw_spawn(world, FIRST, NULL);
    step(world, 1);
    assert_string_equal(events, "");
    kw_selection seconds = kw_of_kind(SECOND);
    const kw_task *born = kw_next_task(world, &seconds);
    assert_vec(born->pos, 1, 0, 0);
    assert_int_equal(born->age, 0);
    step(world, 1);
    assert_string_equal(events, "u2 l2 ");
    close_world(world);
}

static void kill_self(kw_world *world, kw_task *task) {
    kw_kill(world, task->id);
    assert_true(kw_id_is_null(spawn_numbered(world, SECOND, 9, task->id)));
}

static void a_boss_takes_its_limbs_with_it_in_the_same_step(void **state) {
    (void)state;
    kw_world *world = world_of(&(kw_kind_desc){.update = kill_self, .die = log_death},
                               &(kw_kind_desc){.update = log_update, .die = log_death});
    const kw_id boss = spawn_numbered(world, FIRST, 1, (kw_id){0});
    const kw_id arm = spawn_numbered(world, SECOND, 2, boss);
    spawn_numbered(world, SECOND, 3, arm);
    spawn_numbered(world, SECOND, 4, boss);
    spawn_numbered(world, SECOND, 5, (kw_id){0});
    step(world, 1);
    assert_string_equal(events, "u5 killed1 orphaned2 orphaned3 orphaned4 ");
    assert_int_equal(kw_count(world, kw_everything()), 1);
    close_world(world);
}

static void tasks_are_culled_and_time_out(void **state) {
    (void)state;
    kw_world *world =
        world_of(&(kw_kind_desc){.cull_margin = 10, .die = log_death},
                 &(kw_kind_desc){.lifetime = 3, .update = log_update, .die = log_death});
    kw_set_camera(world, kw_vec(1000, 0));
    spawn_at(world, FIRST, kw_vec(1000, 5), kw_vec(-5, 0))->hp = 1;
    spawn_at(world, SECOND, kw_vec(-1e6F, 0), STILL)->hp = 2;
    step(world, 2);
    assert_string_equal(events, "u2 u2 ");
    step(world, 1);
    assert_string_equal(events, "u2 culled1 timed-out2 ");
    close_world(world);
}

static void culling_follows_parallax_and_screen_space(void **state) {
    (void)state;
    kw_world *world = world_of(&(kw_kind_desc){.cull_margin = 1, .screen = true},
                               &(kw_kind_desc){.cull_margin = 1, .parallax = 0.5F});
    kw_set_camera(world, kw_vec(2000, 0));
    const kw_id on_screen = spawn_at(world, FIRST, kw_vec(10, 10), STILL)->id;
    const kw_id distant = spawn_at(world, SECOND, kw_vec(1010, 10), STILL)->id;
    spawn_at(world, SECOND, kw_vec(2010, 10), STILL);
    step(world, 1);
    assert_true(kw_locate(world, on_screen, NULL) && kw_locate(world, distant, NULL));
    assert_int_equal(kw_count(world, kw_everything()), 2);
    close_world(world);
}

static void clearing_takes_a_group_or_everything(void **state) {
    (void)state;
    kw_world *world = world_of(&(kw_kind_desc){.group = RED, .die = log_death},
                               &(kw_kind_desc){.die = log_death});
    spawn_numbered(world, SECOND, 2, spawn_numbered(world, FIRST, 1, (kw_id){0}));
    spawn_numbered(world, SECOND, 3, (kw_id){0});
    kw_clear(world, kw_in_groups(BLUE));
    kw_clear(world, kw_in_groups(RED));
    step(world, 1);
    assert_string_equal(events, "cleared1 cleared2 ");
    kw_clear(world, kw_everything());
    step(world, 1);
    assert_string_equal(events, "cleared3 ");
    close_world(world);
}

static void attached_children_follow_turn_and_flip(void **state) {
    (void)state;
    kw_world *world = world_of(&(kw_kind_desc){0}, NULL);
    kw_task *body = spawn_at(world, FIRST, kw_vec(100, 100), kw_vec(1, 2));
    kw_task *arm = kw_task_get(
        world,
        kw_spawn(world, SECOND,
                 &(kw_spawn_desc){
                     .parent = body->id, .attached = true, .offset = {10, 0}, .vel = {3, 0}}));
    const kw_task *hand = kw_task_get(
        world, kw_spawn(world, SECOND,
                        &(kw_spawn_desc){.parent = arm->id, .attached = true, .offset = {0, 5}}));
    assert_vec(hand->pos, 110, 105, 0);
    step(world, 1);
    assert_vec(hand->pos, 111, 107, 0);
    body->flip = KW_FLIP_X;
    body->angle = KW_PI / 2;
    step(world, 1);
    assert_vec(arm->pos, 102, 94, 1e-4);

    kw_task_teleport(world, body, kw_vec(0, 0));
    assert_vec(hand->pos, 0, -5, 1e-4);
    assert_vec(kw_task_previous_pos(hand), 0, -5, 1e-4);
    kw_task_detach(arm);
    step(world, 1);
    assert_vec(arm->pos, 3, -10, 1e-4);
    close_world(world);
}

KW_STATE(script_state, { int32_t round; });

static void run_script(kw_world *world, kw_task *task) {
    script_state *state = kw_task_state(task);
    KW_BEGIN(task);
    for (state->round = 0; state->round < 2; state->round++) {
        log_event("r%u", (unsigned)kw_frame(world));
        KW_WAIT(task, 3);
    }
    KW_WAIT(task, 0);
    log_event("w%u", (unsigned)kw_frame(world));
    KW_UNTIL(task, task->hp > 0);
    log_event("e%u", (unsigned)kw_frame(world));
    KW_END(task);
}

static void scripts_wait_end_and_restart(void **state) {
    (void)state;
    kw_world *world =
        world_of(&(kw_kind_desc){.update = run_script, .state_size = sizeof(script_state)}, NULL);
    kw_task *task = spawn_at(world, FIRST, STILL, STILL);
    step(world, 10);
    assert_string_equal(events, "r0 r3 w6 ");
    assert_false(kw_script_is_done(task));
    task->hp = 1;
    step(world, 5);
    assert_string_equal(events, "e10 ");
    assert_true(kw_script_is_done(task));
    kw_script_restart(task);
    step(world, 1);
    assert_string_equal(events, "r15 ");
    close_world(world);
}

static void a_paused_clock_stops_updates_waits_and_movement(void **state) {
    (void)state;
    kw_world *world = world_of(
        &(kw_kind_desc){.clock = 1, .update = run_script, .state_size = sizeof(script_state)},
        &(kw_kind_desc){0});
    const kw_task *paused = spawn_at(world, FIRST, STILL, kw_vec(1, 0));
    const kw_task *running = spawn_at(world, SECOND, STILL, kw_vec(1, 0));
    step(world, 1);
    kw_clock_pause(world, 1, 4);
    kw_clock_pause(world, 1, 2);
    step(world, 7);
    assert_string_equal(events, "r7 ");
    assert_near(paused->pos.x, 4, 0);
    assert_near(running->pos.x, 8, 0);
    assert_int_equal(kw_clock_time(world, 1), 4);

    kw_clock_pause(world, 1, KW_FOREVER);
    kw_clock_pause(world, 1, 1);
    step(world, 5);
    assert_true(kw_clock_is_paused(world, 1));
    kw_clock_resume(world, 1);
    step(world, 1);
    assert_near(paused->pos.x, 5, 0);
    close_world(world);
}

static void wait_in_a_switch(kw_world *world, kw_task *task) {
    (void)world;
    KW_BEGIN(task);
    switch (task->hp) {
    default:
        KW_WAIT(task, 1);
    }
    KW_END(task);
}

static void step_twice(void *world) {
    step(world, 2);
}

static void a_lost_resume_point_asserts(void **state) {
    (void)state;
    kw_world *world = world_of(&(kw_kind_desc){.update = wait_in_a_switch}, NULL);
    kw_spawn(world, FIRST, NULL);
    assert_aborts(step_twice, world, "inside a `switch`");
    close_world(world);
}

static void a_full_world_counts_and_stale_ids_are_safe(void **state) {
    (void)state;
    kw_world *world = make_world(&(kw_world_desc){.task_capacity = 1});
    kw_define(world, FIRST, &(kw_kind_desc){0});
    start_world(world);
    const kw_id old = kw_spawn(world, FIRST, NULL);
    assert_true(kw_id_is_null(kw_spawn(world, FIRST, NULL)));
    assert_int_equal(kw_kind_get_stats(world, FIRST).refused, 1);
    kw_kill(world, old);
    step(world, 1);
    const kw_id fresh = kw_spawn(world, FIRST, NULL);
    kw_kill(world, old);
    kw_kill(world, (kw_id){0});
    kw_kill(world, (kw_id){UINT32_MAX, UINT32_MAX});
    assert_null(kw_task_get(world, old));
    assert_non_null(kw_task_get(world, fresh));
    assert_int_equal(kw_kind_get_stats(world, FIRST).alive, 1);
    close_world(world);
}

static void nearest_and_aim_look_only_at_play(void **state) {
    (void)state;
    kw_world *world =
        world_of(&(kw_kind_desc){.group = RED}, &(kw_kind_desc){.group = RED, .looks = true});
    assert_near(kw_aim(world, STILL, RED), KW_PI / 2, 0);
    spawn_at(world, FIRST, kw_vec(NAN, 0), STILL);
    spawn_at(world, FIRST, kw_vec(50, 0), STILL);
    spawn_at(world, SECOND, kw_vec(1, 1), STILL);
    const kw_id closest = spawn_at(world, FIRST, kw_vec(-10, -10), STILL)->id;
    assert_same_id(kw_nearest(world, STILL, RED), closest);
    assert_near(kw_aim(world, STILL, RED), -0.75 * KW_PI, 1e-6);
    assert_true(kw_id_is_null(kw_nearest(world, STILL, BLUE)));
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_is_priority_then_creation_and_parents_come_first),
        cmocka_unit_test(a_new_task_moves_at_once_and_updates_on_the_next_step),
        cmocka_unit_test(a_boss_takes_its_limbs_with_it_in_the_same_step),
        cmocka_unit_test(tasks_are_culled_and_time_out),
        cmocka_unit_test(culling_follows_parallax_and_screen_space),
        cmocka_unit_test(clearing_takes_a_group_or_everything),
        cmocka_unit_test(attached_children_follow_turn_and_flip),
        cmocka_unit_test(scripts_wait_end_and_restart),
        cmocka_unit_test(a_paused_clock_stops_updates_waits_and_movement),
        cmocka_unit_test(a_lost_resume_point_asserts),
        cmocka_unit_test(a_full_world_counts_and_stale_ids_are_safe),
        cmocka_unit_test(nearest_and_aim_look_only_at_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
