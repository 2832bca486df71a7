// Clips by themselves, and as tasks play them.
#include "support/support.h"

#include <kowaza/snapshot.h>
#include <kowaza/world.h>

#include <string.h>

enum { HERO };

static void assert_frames(kw_clip clip, const char *expected, int32_t length) {
    char shown[32] = {0};
    for (size_t age = 0; age < strlen(expected); age++) {
        shown[age] = (char)('0' + kw_clip_frame(&clip, (int32_t)age));
    }
    assert_string_equal(shown, expected);
    assert_int_equal(kw_clip_length(&clip), length);
}

static void each_direction_has_its_order(void **state) {
    (void)state;
    const kw_clip_direction back = KW_CLIP_PING_PONG;
    assert_frames((kw_clip){0}, "000", 1);
    assert_frames((kw_clip){.first = 1, .count = 3, .hold = 2}, "11223311", 6);
    assert_frames((kw_clip){.count = 3, .direction = KW_CLIP_REVERSE}, "2102102", 3);
    assert_frames((kw_clip){.count = 3, .direction = back}, "012101210", 4);
    assert_frames((kw_clip){.count = 3, .direction = KW_CLIP_PING_PONG_REVERSE}, "2101210", 4);
    assert_frames((kw_clip){.first = 4, .count = 1, .direction = back}, "444", 1);
    assert_frames((kw_clip){.count = 3, .passes = 2}, "01201222", 6);
    assert_frames((kw_clip){.count = 3, .direction = back, .passes = 1}, "01222", 3);
    assert_frames((kw_clip){.count = 3, .direction = back, .passes = 2}, "0121000", 5);
    assert_frames((kw_clip){.count = 3, .direction = back, .passes = 3}, "012101222", 7);
}

// 25 ms is a step and a half, so rounding each frame would drift.
static void milliseconds_do_not_drift(void **state) {
    (void)state;
    const kw_clip clip = {.count = 2, .milliseconds = (int32_t[]){25, 25}};
    assert_frames(clip, "001001001", 3);
    assert_int_equal(kw_clip_frame(&clip, 3 * 700000000 + 2), 1);
    const kw_clip uneven = {
        .count = 2, .direction = KW_CLIP_REVERSE, .milliseconds = (int32_t[]){50, 100}};
    assert_frames(uneven, "1111110001", 9);
}

static const kw_clip moves[] = {{.name = "run", .first = 2, .count = 3, .hold = 2},
                                {.name = "idle", .count = 2, .hold = 3},
                                {.name = "swing", .first = 5, .count = 2, .hold = 2}};

static void act(kw_world *world, kw_task *task) {
    if (kw_pressed(world, 0, KW_UP)) {
        kw_clip_play_once(world, task, "swing");
        kw_clip_restart(world, task);
    } else if (!kw_clip_is_playing(world, task, "swing") || kw_clip_has_ended(world, task)) {
        kw_clip_play(world, task, kw_held(world, 0, KW_RIGHT) ? "run" : "idle");
    }
}

static kw_kind_desc hero_kind(void) {
    return (kw_kind_desc){.name = "hero",
                          .update = act,
                          .state_size = 3,
                          .shape = kw_circle(1),
                          .trail = 2,
                          .clip = "idle",
                          .clips = moves,
                          .clip_count = KW_COUNT(moves)};
}

static kw_world *start_with(const kw_kind_desc *kind, kw_error *error) {
    kw_world *world = kw_world_create(&(kw_world_desc){.task_capacity = 4}, NULL);
    kw_define(world, HERO, kind);
    if (!kw_world_start(world, 0, NULL, error)) {
        kw_world_destroy(world);
        return NULL;
    }
    return world;
}

// A step for each key: '>' holds right, '^' holds up, and '.' nothing.
static void assert_play(kw_world *world, kw_id hero, const char *keys, const char *expected) {
    char shown[32] = {0};
    for (size_t i = 0; keys[i]; i++) {
        const uint32_t up = keys[i] == '^' ? KW_UP : 0;
        kw_world_step(world, &(kw_input){.buttons = keys[i] == '>' ? KW_RIGHT : up});
        shown[i] = (char)('0' + kw_task_frame(world, kw_task_get(world, hero)));
    }
    assert_string_equal(shown, expected);
}

static void a_task_plays_clips_by_name(void **state) {
    (void)state;
    const kw_kind_desc kind = hero_kind();
    kw_world *world = start_with(&kind, NULL);
    const kw_id hero = kw_spawn(world, HERO, NULL);
    assert_play(world, hero, "......", "001110");
    assert_play(world, hero, ">>>>>>>>", "22334422");
    assert_play(world, hero, "^......", "5566000");
    assert_play(world, hero, "^..^....", "55655660");
    kw_clock_pause(world, 0, 3);
    assert_play(world, hero, "......", "000001");
    kw_kill(world, hero);
    kw_world_step(world, NULL);
    assert_play(world, kw_spawn(world, HERO, NULL), "...", "001"); // in the same slot
    kw_world_destroy(world);
}

static void playing_once_holds_the_last_frame(void **state) {
    (void)state;
    kw_kind_desc kind = hero_kind();
    kind.update = NULL;
    kw_world *world = start_with(&kind, NULL);
    const kw_id hero = kw_spawn(world, HERO, NULL);
    kw_clip_play_once(world, kw_task_get(world, hero), "run");
    assert_play(world, hero, ".....", "23344");
    assert_false(kw_clip_has_ended(world, kw_task_get(world, hero)));
    assert_play(world, hero, "...", "444");
    assert_true(kw_clip_has_ended(world, kw_task_get(world, hero)));
    kw_world_destroy(world);
}

static void a_clip_is_state(void **state) {
    (void)state;
    const kw_kind_desc kind = hero_kind();
    kw_world *world = start_with(&kind, NULL);
    kw_world *other = start_with(&kind, NULL);
    const kw_id hero = kw_spawn(world, HERO, NULL);
    assert_play(world, hero, "^.", "55");
    kw_buffer snapshot = {0};
    kw_error error;
    assert_true(kw_snapshot_append(world, &snapshot));
    assert_ok(kw_snapshot_restore(other, snapshot.data, snapshot.size, &error), &error);
    assert_true(kw_world_hash(world) == kw_world_hash(other));
    kw_clip_restart(world, kw_task_get(world, hero));
    assert_true(kw_world_hash(world) != kw_world_hash(other));
    assert_play(other, hero, "...", "660");
    kw_buffer_free(&snapshot);
    kw_world_destroy(world);
    kw_world_destroy(other);
}

static uint64_t fingerprint_with(int32_t hold, bool looks) {
    const kw_clip clip = {.name = "spin", .count = 2, .hold = hold};
    kw_world *world =
        start_with(&(kw_kind_desc){.looks = looks, .clips = &clip, .clip_count = 1}, NULL);
    const uint64_t fingerprint = kw_world_fingerprint(world);
    kw_world_destroy(world);
    return fingerprint;
}

static void timing_is_a_definition_except_in_decoration(void **state) {
    (void)state;
    assert_true(fingerprint_with(2, false) != fingerprint_with(3, false));
    assert_true(fingerprint_with(2, true) == fingerprint_with(3, true));
}

static void play_unknown_clip(void *unused) {
    (void)unused;
    const kw_kind_desc kind = hero_kind();
    kw_world *world = start_with(&kind, NULL);
    kw_clip_play(world, kw_task_get(world, kw_spawn(world, HERO, NULL)), "Run");
}

static void mistakes_are_named(void **state) {
    (void)state;
    kw_error error;
    kw_kind_desc kind = hero_kind();
    kind.clip = "walk";
    assert_null(start_with(&kind, &error));
    assert_error(&error, KW_ERROR_NOT_FOUND, "no clip 'walk', only 'run', 'idle', 'swing'");
    kind.clips = &(kw_clip){.name = "walk", .hold = -1};
    kind.clip_count = 1;
    assert_null(start_with(&kind, &error));
    assert_error(&error, KW_ERROR_INVALID, "clip 0");
    assert_null(start_with(&(kw_kind_desc){.clip = "walk"}, &error));
    assert_error(&error, KW_ERROR_INVALID, "needs `clips`");
    assert_aborts(play_unknown_clip, NULL, "'hero' has no clip 'Run', only 'idle', 'run'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_direction_has_its_order),
        cmocka_unit_test(milliseconds_do_not_drift),
        cmocka_unit_test(a_task_plays_clips_by_name),
        cmocka_unit_test(playing_once_holds_the_last_frame),
        cmocka_unit_test(a_clip_is_state),
        cmocka_unit_test(timing_is_a_definition_except_in_decoration),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
