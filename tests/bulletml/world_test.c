// Patterns among the rest of a game: its tasks, kinds, clocks and calls on bullets.
#include "fixture.h"

static kw_bullets bullet_of(const stage *scene, int32_t shot) {
    kw_bullets bullet;
    assert_true(kw_bullet_get(scene->world, scene->shots[shot].bullet, &bullet));
    return bullet;
}

static void labels_choose_kinds_and_scale_sets_the_speed(void **state) {
    (void)state;
    const char *text = PATTERN(TOP(FIRE("-3") "<fire><bullet label='arrow'/></fire>"));
    stage scene;
    stage_open(&scene, &(stage_desc){.text = text, .scale = 2});
    stage_step(&scene, 3);
    assert_null(scene.shots[0].label);
    assert_int_equal(bullet_of(&scene, 0).volley->kind, ORB);
    assert_near(bullet_of(&scene, 0).y[0], EMITTER_Y - 12, 1e-4);
    assert_string_equal(scene.shots[1].label, "arrow");
    assert_int_equal(bullet_of(&scene, 1).volley->kind, ARROW);
    assert_near(bullet_of(&scene, 1).y[0], EMITTER_Y + 4, 1e-4);
    stage_close(&scene);
}

static void shots_aim_at_the_nearest_target(void **state) {
    (void)state;
    stage scene;
    stage_open(&scene, &(stage_desc){.text = PATTERN(TOP(REPEAT("3", FIRE("1") WAIT("1"))))});
    stage_step(&scene, 1);
    kw_spawn(scene.world, SHIP, &(kw_spawn_desc){.pos = {EMITTER_X + 90, EMITTER_Y}});
    stage_step(&scene, 1);
    kw_spawn(scene.world, SHIP, &(kw_spawn_desc){.pos = {EMITTER_X - 50, EMITTER_Y}});
    stage_step(&scene, 1);
    assert_near(scene.shots[0].direction, 180, 1e-3);
    assert_near(scene.shots[1].direction, 90, 1e-3);
    assert_near(scene.shots[2].direction, 270, 1e-3);
    stage_close(&scene);
}

static float first_random_speed(uint64_t seed) {
    stage scene;
    stage_open(&scene, &(stage_desc){.text = PATTERN(TOP(FIRE("$rand"))), .seed = seed});
    kw_random copy = *kw_rng(scene.world);
    stage_step(&scene, 1);
    assert_near(scene.shots[0].speed, kw_random_float(&copy, 0, 1), 0);
    assert_memory_equal(&copy, kw_rng(scene.world), sizeof copy);
    stage_close(&scene);
    return scene.shots[0].speed;
}

static void rand_comes_from_the_worlds_stream(void **state) {
    (void)state;
    assert_true(first_random_speed(1) != first_random_speed(2));
}

static void a_pattern_ends_by_itself_or_with_its_task(void **state) {
    (void)state;
    const char *text = PATTERN(TOP(FIRE_WITH(WAIT("5") FIRE("2")) WAIT("3") FIRE("1")));
    enum { LEFT_ALONE, STOPPED, KILLED };
    for (int32_t fate = LEFT_ALONE; fate <= KILLED; fate++) {
        stage scene;
        stage_open(&scene, &(stage_desc){.text = text});
        stage_step(&scene, 3);
        kw_task *emitter = stage_emitter(&scene);
        assert_true(kw_bulletml_is_running(scene.world, emitter));
        if (fate == STOPPED) {
            kw_bulletml_stop(scene.world, emitter);
        } else if (fate == KILLED) {
            kw_kill(scene.world, emitter->id);
            kw_spawn(scene.world, EMITTER, NULL);
        }
        stage_step(&scene, 1);
        assert_false(kw_bulletml_is_running(scene.world, stage_emitter(&scene)));
        stage_step(&scene, 10);
        assert_int_equal(scene.shot_count, fate == LEFT_ALONE ? 3 : 2); // the bullet goes on
        stage_close(&scene);
    }
}

static void a_start_can_turn_a_task_or_keep_it_still(void **state) {
    (void)state;
    const char *text = PATTERN(TOP("<changeSpeed><speed>2</speed><term>1</term></changeSpeed>"));
    for (int32_t stays = 0; stays <= 1; stays++) {
        stage scene;
        stage_open(&scene, &(stage_desc){.text = text});
        assert_true(
            kw_bulletml_start(scene.world, stage_emitter(&scene), 0,
                              &(kw_bulletml_start_desc){.turn = KW_PI / 2, .stays = stays}));
        stage_step(&scene, 4);
        assert_near(stage_emitter(&scene)->pos.x, EMITTER_X - (stays ? 0 : 6), 1e-4);
        assert_near(stage_emitter(&scene)->pos.y, EMITTER_Y, 1e-4);
        stage_close(&scene);
    }
}

static void a_pause_or_a_freeze_holds_a_bullets_script(void **state) {
    (void)state;
    enum { HELD_FRAMES = 7, USUAL_FRAME = 11 };
    for (int32_t freezes = 0; freezes <= 1; freezes++) {
        stage scene;
        stage_open(&scene, &(stage_desc){.text = PATTERN(TOP(FIRE_WITH(WAIT("10") FIRE("1"))))});
        stage_step(&scene, 4);
        if (freezes) {
            kw_freeze(scene.world, kw_everything(), true);
        } else {
            kw_clock_pause(scene.world, BULLET_CLOCK, HELD_FRAMES);
        }
        stage_step(&scene, HELD_FRAMES);
        kw_freeze(scene.world, kw_everything(), false);
        stage_step(&scene, 20);
        assert_int_equal(scene.shot_frames[1], USUAL_FRAME + HELD_FRAMES);
        assert_near(scene.shots[1].pos.y, EMITTER_Y + 10, 1e-4);
        stage_close(&scene);
    }
}

static void a_script_goes_on_from_a_velocity_that_the_game_set(void **state) {
    (void)state;
    const char *text = PATTERN(TOP(FIRE_WITH(
        WAIT("5") "<changeSpeed><speed type='relative'>1</speed><term>1</term></changeSpeed>")));
    stage scene;
    stage_open(&scene, &(stage_desc){.text = text});
    stage_step(&scene, 1);
    kw_reaim(scene.world, kw_everything(), kw_vec(0, EMITTER_Y), 3);
    stage_step(&scene, 10);
    assert_near(bullet_of(&scene, 0).vx[0], -4, 1e-4);
    assert_near(bullet_of(&scene, 0).vy[0], 0, 1e-4);
    stage_close(&scene);
}

static void a_full_pool_is_counted_and_the_dead_make_room(void **state) {
    (void)state;
    const char *text = PATTERN(TOP(REPEAT("2", REPEAT("5", FIRE_WITH(WAIT("99"))) WAIT("10"))));
    stage scene;
    stage_open(&scene, &(stage_desc){.text = text, .script_capacity = 4});
    stage_step(&scene, 5);
    assert_int_equal(scene.shot_count, 3);
    assert_int_equal(kw_bulletml_get_stats(scene.world).refused, 2);
    const kw_id other = kw_spawn(scene.world, EMITTER, NULL);
    assert_false(kw_bulletml_start(scene.world, kw_task_get(scene.world, other), 0, NULL));
    kw_clear(scene.world, kw_in_groups(BULLETS));
    stage_step(&scene, 10);
    assert_int_equal(scene.shot_count, 6);
    stage_close(&scene);
}

static void a_step_allocates_nothing(void **state) {
    (void)state;
    kw_tracker *tracker = kw_tracker_create(NULL);
    stage scene;
    stage_open(&scene,
               &(stage_desc){.text = BUSY_PATTERN, .allocator = kw_tracker_allocator(tracker)});
    const uint64_t requests = kw_tracker_get_stats(tracker).requests;
    stage_step(&scene, 500);
    assert_true(scene.shot_count > 1000);
    assert_int_equal(kw_tracker_get_stats(tracker).requests, requests);
    stage_close(&scene);
    test_close_tracker(tracker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_choose_kinds_and_scale_sets_the_speed),
        cmocka_unit_test(shots_aim_at_the_nearest_target),
        cmocka_unit_test(rand_comes_from_the_worlds_stream),
        cmocka_unit_test(a_pattern_ends_by_itself_or_with_its_task),
        cmocka_unit_test(a_start_can_turn_a_task_or_keep_it_still),
        cmocka_unit_test(a_pause_or_a_freeze_holds_a_bullets_script),
        cmocka_unit_test(a_script_goes_on_from_a_velocity_that_the_game_set),
        cmocka_unit_test(a_full_pool_is_counted_and_the_dead_make_room),
        cmocka_unit_test(a_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
