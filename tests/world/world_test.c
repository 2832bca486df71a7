// Inputs, cues, decoration and the floating-point mode.
#include "fixture.h"

#include <fenv.h>
#include <math.h>

enum { ACTOR, PUFF, SPARK };

KW_STATE(number, { float value; });

static kw_world *world_with(void (*update)(kw_world *, kw_task *)) {
    kw_world *world = make_world(
        &(kw_world_desc){.players = 2, .cue_capacity = 4, .globals_size = sizeof(number)});
    kw_define(world, ACTOR, &(kw_kind_desc){.update = update});
    kw_define(world, PUFF, &(kw_kind_desc){.looks = true, .update = update});
    kw_define(world, SPARK, &(kw_kind_desc){.looks = true, .swarm = true});
    start_world(world);
    kw_spawn(world, ACTOR, NULL);
    return world;
}

static void presses_and_releases_survive_a_restore(void **state) {
    (void)state;
    kw_world *world = world_with(NULL);
    kw_input inputs[2] = {{.buttons = KW_A}, {.buttons = KW_LEFT | KW_DOWN}};
    kw_world_step(world, inputs);
    assert_true(kw_pressed(world, 0, KW_A | KW_B) && !kw_pressed(world, 1, KW_A));
    assert_vec(kw_direction(world, 1), -sqrt(0.5), sqrt(0.5), 1e-6);
    inputs[1] = (kw_input){.axes = {0, -KW_AXIS_MAX / 2}};
    assert_true(kw_world_step_checked(world, inputs, NULL));
    assert_true(kw_held(world, 0, KW_A) && !kw_pressed(world, 0, KW_A));
    assert_true(kw_released(world, 1, KW_LEFT));
    assert_vec(kw_direction(world, 1), 0, -0.5, 1e-4);
    assert_false(kw_held(world, 3, KW_A));
    close_world(world);
}

static void make_noise(kw_world *world, kw_task *task) {
    if (task->age != 2) {
        return;
    }
    for (int32_t i = 0; i < 200; i++) {
        kw_play(world, "shot.wav",
                &(kw_sound_cue){.attenuation = i == 7 ? 0.1F : 0.5F, .pan = i == 7});
    }
    kw_play(world, "silent.wav", &(kw_sound_cue){.attenuation = 1});
    kw_shake(world, 5, 10);
    kw_shake(world, 2, 30);
    for (int32_t i = 0; i < 3; i++) {
        kw_signal(world, i, 42);
    }
    kw_set_music(world, "boss.ogg");
}

static void cues_are_stamped_merged_and_counted(void **state) {
    (void)state;
    kw_world *world = world_with(make_noise);
    step(world, 3);
    int32_t count = 0;
    const kw_cue *cues = kw_world_cues(world, &count);
    assert_int_equal(count, 4);
    assert_string_equal(cues[0].name, "shot.wav");
    assert_int_equal(cues[0].frame, 2);
    assert_vec(kw_vec(cues[0].sound.pan, cues[0].sound.pitch), 1, 1, 0);
    assert_vec(kw_vec(cues[1].strength, cues[1].duration), 5, 30, 0);
    assert_true(cues[3].type == KW_CUE_GAME && cues[3].code == 1 && cues[3].value == 42);
    assert_int_equal(kw_world_get_stats(world).cues_refused, 1);
    step(world, 1);
    kw_world_cues(world, &count);
    assert_int_equal(count, 0);
    uint32_t since = 0;
    kw_set_music(world, "boss.ogg");
    assert_string_equal(kw_world_music(world, &since), "boss.ogg");
    assert_int_equal(since, 2);
    close_world(world);
}

static void wander(kw_world *world, kw_task *task) {
    task->vel = kw_random_direction(kw_rng(world));
}

static uint64_t hash_with_decoration(int32_t amount) {
    kw_world *world = world_with(wander);
    for (int32_t frame = 0; frame < 10; frame++) {
        for (int32_t i = 0; i < amount; i++) {
            kw_spawn(world, PUFF, NULL);
            kw_emit(world, SPARK, &(kw_emit_desc){.angle_jitter = 1});
        }
        kw_spawn(world, ACTOR, NULL);
        step(world, 1);
    }
    const uint64_t hash = kw_world_hash(world);
    close_world(world);
    return hash;
}

static void decoration_changes_no_hash(void **state) {
    (void)state;
    assert_int_equal(hash_with_decoration(7), hash_with_decoration(0));
}

static uint64_t hash_with_value(float value) {
    kw_world *world = world_with(NULL);
    ((number *)kw_globals(world))->value = value;
    spawn_at(world, ACTOR, kw_vec(value, 0), kw_vec(0, value));
    const uint64_t hash = kw_world_hash(world);
    close_world(world);
    return hash;
}

static void nan_is_hashed_as_one_value(void **state) {
    (void)state;
    assert_int_equal(hash_with_value(copysignf(NAN, 1)), hash_with_value(copysignf(NAN, -1)));
    assert_int_not_equal(hash_with_value(1), hash_with_value(-1));
}

static void a_step_sets_and_restores_the_rounding_mode(void **state) {
    (void)state;
    const uint64_t usual = hash_with_decoration(0);
    fesetround(FE_UPWARD);
    const uint64_t rounded_up = hash_with_decoration(0);
    const int mode = fegetround();
    fesetround(FE_TONEAREST);
    assert_int_equal(mode, FE_UPWARD);
    assert_int_equal(rounded_up, usual);
}

static void the_pointer_is_in_the_world_and_any_other_player_is_idle(void **state) {
    (void)state;
    kw_world *world = make_world(NULL);
    start_world(world);
    kw_set_camera(world, kw_vec(100, -50));
    kw_world_step(world, &(kw_input){.buttons = KW_A, .pointer_x = 3, .pointer_y = 4});
    assert_vec(kw_pointer(world, 0), 103, -46, 0);
    const int32_t others[] = {-1, 1, KW_MAX_PLAYERS, INT32_MAX};
    for (size_t i = 0; i < KW_COUNT(others); i++) {
        assert_int_equal(kw_player_input(world, others[i]).buttons, 0);
        assert_false(kw_pressed(world, others[i], KW_A) || kw_released(world, others[i], KW_A));
    }
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(presses_and_releases_survive_a_restore),
        cmocka_unit_test(cues_are_stamped_merged_and_counted),
        cmocka_unit_test(decoration_changes_no_hash),
        cmocka_unit_test(nan_is_hashed_as_one_value),
        cmocka_unit_test(a_step_sets_and_restores_the_rounding_mode),
        cmocka_unit_test(the_pointer_is_in_the_world_and_any_other_player_is_idle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
