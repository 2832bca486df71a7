// What a task sees of the buttons that changed while its clock was paused.
#include "runs.h"

#include <string.h>

enum { HERO, MENU, WALL };
enum { HERO_CLOCK = 2, WALLS = 1, LONGEST = 16 };
enum { IN_UPDATE, IN_HIT, IN_LATE, IN_MENU, PLACES };

// For each frame: 'p' for a press of player 1's KW_A, 'r' for a release, 'b' for both, '-' for
// neither, and ' ' when the callback did not run.
KW_STATE(seen_edges, { char on_frame[PLACES][LONGEST]; });

static void note(kw_world *world, int32_t place) {
    seen_edges *seen = kw_globals(world);
    seen->on_frame[place][kw_frame(world)] =
        "-prb"[kw_pressed(world, 1, KW_A) + 2 * kw_released(world, 1, KW_A)];
    assert_false(kw_pressed(world, 0, KW_A) || kw_pressed(world, 1, KW_B));
    assert_false(kw_pressed(world, -1, KW_A) || kw_released(world, KW_MAX_PLAYERS, KW_A));
}

static void note_update(kw_world *world, kw_task *task) {
    note(world, task->kind == HERO ? IN_UPDATE : IN_MENU);
}

static void note_late(kw_world *world, kw_task *task) {
    (void)task;
    note(world, IN_LATE);
}

static void note_hit(kw_world *world, kw_task *task, const kw_contact *contact) {
    (void)task;
    (void)contact;
    note(world, IN_HIT);
}

static kw_world *make_world(int32_t rules) {
    kw_world *world = kw_world_create(
        &(kw_world_desc){.players = 2, .globals_size = sizeof(seen_edges), .rules = rules}, NULL);
    kw_define(world, HERO,
              &(kw_kind_desc){.clock = HERO_CLOCK,
                              .shape = kw_circle(4),
                              .hits = WALLS,
                              .update = note_update,
                              .hit = note_hit,
                              .late = note_late});
    kw_define(world, MENU, &(kw_kind_desc){.update = note_update});
    kw_define(world, WALL, &(kw_kind_desc){.shape = kw_circle(4), .group = WALLS});
    assert_true(kw_world_start(world, 1, NULL, NULL));
    for (int32_t kind = HERO; kind <= WALL; kind++) {
        kw_spawn(world, kind, NULL);
    }
    memset(kw_globals(world), ' ', sizeof(seen_edges));
    return world;
}

// Each step is made by a new world, from a snapshot of the last, so nothing can hide outside them.
static kw_world *step_in_a_copy(kw_world *world, bool held) {
    kw_buffer snapshot = {0};
    kw_world *copy = make_world(0);
    assert_true(kw_snapshot_append(world, &snapshot));
    assert_true(kw_snapshot_restore(copy, snapshot.data, snapshot.size, NULL));
    assert_true(kw_world_step_checked(copy, (kw_input[]){{0}, {.buttons = held ? KW_A : 0}}, NULL));
    kw_buffer_free(&snapshot);
    kw_world_destroy(world);
    return copy;
}

// Each text has a letter for each frame. In `pauses`, a digit pauses the hero for that many frames,
// 'F' for ever, and 'R' resumes. In `buttons`, 'A' is held.
static void check(int32_t rules, const char *pauses, const char *buttons, const char *hero_sees,
                  const char *menu_sees) {
    kw_world *world = make_world(rules);
    const size_t frames = strlen(buttons);
    for (size_t frame = 0; frame < frames; frame++) {
        const char pause = pauses[frame];
        if (pause == 'R') {
            kw_clock_resume(world, HERO_CLOCK);
        } else if (pause != '.') {
            kw_clock_pause(world, HERO_CLOCK, pause == 'F' ? KW_FOREVER : pause - '0');
        }
        world = step_in_a_copy(world, buttons[frame] == 'A');
    }
    const seen_edges *seen = kw_globals(world);
    for (int32_t place = 0; place < PLACES; place++) {
        assert_memory_equal(seen->on_frame[place], place == IN_MENU ? menu_sees : hero_sees,
                            frames);
    }
    kw_world_destroy(world);
}

static void a_timed_pause_keeps_each_press_and_release_for_one_step(void **state) {
    (void)state;
    check(0, ".4......", "..AAAAAA", "-    p--", "--p-----");
    check(0, ".4......", "AA......", "p    r--", "p-r-----");
    check(0, ".4......", "..A.....", "-    b--", "--pr----");
    check(0, ".2..2...", "..AAAAAA", "-  p  --", "--p-----");
    check(0, ".2.2....", "..AAAAAA", "-    p--", "--p-----");
    check(0, ".9..R...", "..AAAAAA", "-   p---", "--p-----");
}

static void a_menu_clears_them(void **state) {
    (void)state;
    check(0, ".F...R..", "..AAAAAA", "-    ---", "--p-----");
    check(0, ".4.F.R..", "..AAAAAA", "-    ---", "--p-----");
}

static void rules_1_lose_them(void **state) {
    (void)state;
    check(1, ".4......", "..AAAAAA", "-    ---", "--p-----");
}

static void a_new_start_forgets_them(void **state) {
    (void)state;
    kw_world *world = make_world(0);
    kw_world *fresh = make_world(0);
    kw_clock_pause(world, HERO_CLOCK, 4);
    world = step_in_a_copy(world, true);
    assert_true(kw_world_start(world, 1, NULL, NULL) && kw_world_start(fresh, 1, NULL, NULL));
    assert_int_equal(kw_world_hash(world), kw_world_hash(fresh));
    kw_world_destroy(world);
    kw_world_destroy(fresh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timed_pause_keeps_each_press_and_release_for_one_step),
        cmocka_unit_test(a_menu_clears_them),
        cmocka_unit_test(rules_1_lose_them),
        cmocka_unit_test(a_new_start_forgets_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
