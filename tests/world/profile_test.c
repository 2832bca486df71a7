// Where a step's time is charged. Callbacks wait for the clock, so only lower bounds are checked.
#include "fixture.h"

#include <kowaza/system.h>

enum { THINKER, LISTENER, SHOT, UNUSED };
enum { SHOTS = 1, STEPS = 3 };

static const double WAIT = 0.002;

static void wait_a_while(void) {
    const double end = kw_time_now() + WAIT;
    while (kw_time_now() <= end) {
    }
}

static void think(kw_world *world, kw_task *task) {
    (void)world;
    (void)task;
    wait_a_while();
}

static void listen(kw_world *world, kw_task *task, const kw_contact *contact) {
    (void)contact;
    think(world, task);
}

static void time_goes_to_phases_and_kinds(void **state) {
    (void)state;
    kw_world *world = make_world(NULL);
    kw_define(world, THINKER, &(kw_kind_desc){.update = think, .late = think});
    kw_define(world, LISTENER,
              &(kw_kind_desc){.shape = kw_circle(4), .hits = SHOTS, .hit = listen});
    kw_define(world, SHOT, &(kw_kind_desc){.swarm = true, .shape = kw_circle(1), .group = SHOTS});
    kw_define(world, UNUSED, &(kw_kind_desc){.update = think});
    start_world(world);
    kw_spawn(world, THINKER, NULL);
    kw_spawn(world, LISTENER, NULL);
    kw_emit(world, SHOT, &(kw_emit_desc){.count = 1});
    static kw_profile profile;
    kw_world_set_profile(world, &profile);
    const double began = kw_time_now();
    step(world, STEPS);
    const double elapsed = kw_time_now() - began;
    kw_world_set_profile(world, NULL);
    step(world, 1);

    assert_int_equal(profile.steps, STEPS);
    assert_true(profile.phase_seconds[KW_PHASE_UPDATE] >= STEPS * WAIT);
    assert_true(profile.phase_seconds[KW_PHASE_CONTACTS] >= STEPS * WAIT);
    assert_true(profile.phase_seconds[KW_PHASE_LATE] >= STEPS * WAIT);
    assert_true(profile.kind_seconds[THINKER] >= 2 * STEPS * WAIT);
    assert_true(profile.kind_seconds[SHOT] >= STEPS * WAIT);
    assert_true(profile.kind_seconds[UNUSED] == 0);
    double total = 0;
    for (kw_phase phase = KW_PHASE_UPDATE; phase < KW_PHASE_COUNT; phase++) {
        total += profile.phase_seconds[phase];
    }
    assert_true(total <= elapsed);
    assert_string_equal(kw_phase_name(KW_PHASE_REMOVE), "remove");
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(time_goes_to_phases_and_kinds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
