// The recording of a run that crashes inside a step plays into the same crash.
#include "support/support.h"

#include <kowaza/kowaza.h>

enum { FATAL_FRAME = 47 };

static void misbehave(kw_world *world, kw_task *task) {
    (void)task;
    KW_ASSERT(!kw_held(world, 0, KW_RIGHT), "the game's own bug");
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, 0, &(kw_kind_desc){.update = misbehave});
}

static void start(kw_world *world) {
    kw_spawn(world, 0, NULL);
}

// The press that causes the crash is new in that step, so no earlier input could stand in for it.
static kw_input press_once(const kw_world *world, int32_t player) {
    (void)player;
    return (kw_input){.buttons = kw_frame(world) == FATAL_FRAME ? KW_RIGHT : 0};
}

static void run_with(void *flag) {
    const kw_app_desc game = {
        .title = "Crash", .define = define, .start = start, .demo = press_once};
    kw_run(&game, 4, (char *[]){"crash", "--headless", flag, "crash.kwr", NULL});
}

static void the_replay_meets_the_same_crash(void **state) {
    (void)state;
    assert_aborts(run_with, "--record", "the game's own bug");
    assert_aborts(run_with, "--replay", "the game's own bug");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_replay_meets_the_same_crash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
