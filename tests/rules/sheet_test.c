// `mask_from_sprite` follows a sheet's grid and colour key, and release 1's replays still play.
#include "sheet_game.h"
#include "support/support.h"

enum { SOLID_IN_FIRST_FRAME = 2 * SHEET_SIDE, WHOLE_IMAGE = SHEET_WIDTH * SHEET_HEIGHT };

// With a `replay`, the app plays that.
static kw_app *open_game(const char **sheet_name, int32_t rules, const char *replay) {
    kw_error error;
    assert_ok(sheet_game_write_image(test_fresh_folder("art"), &error), &error);
    kw_app_desc desc = sheet_game_desc(sheet_name);
    desc.rules = rules;
    char *argv[] = {"sheet",
                    "--headless",
                    "--assets",
                    "art",
                    replay ? "--replay" : "--frames",
                    replay ? (char *)replay : "9"};
    int status = 0;
    kw_app *app = kw_app_create(&desc, (int)KW_COUNT(argv), argv, &status);
    assert_non_null(app);
    return app;
}

static int64_t solid_pixels(kw_world *world, int32_t kind, int32_t frame) {
    kw_selection of_kind = kw_of_kind(kind);
    kw_task *task = kw_next_task(world, &of_kind);
    task->frame = frame;
    return kw_mask_count(kw_task_shape(world, task).as.mask);
}

static void check_follows_the_sheet(kw_world *world) {
    for (int32_t frame = 0; frame <= SHEET_FRAMES; frame++) {
        assert_int_equal(solid_pixels(world, SHEET_TARGET, frame),
                         SOLID_IN_FIRST_FRAME * (frame % SHEET_FRAMES + 1));
    }
    assert_int_equal(solid_pixels(world, SHEET_GROUND, 0), SOLID_IN_FIRST_FRAME);
}

static void masks_follow_the_sheet_whatever_its_name(void **state) {
    (void)state;
    const char *names[] = {"bars.png", "bars"};
    for (size_t i = 0; i < KW_COUNT(names); i++) {
        kw_app *app = open_game(&names[i], 0, NULL);
        check_follows_the_sheet(kw_app_world(app));
        assert_int_equal(kw_app_destroy(app), 0);
    }
}

static void an_app_that_pins_rules_1_takes_the_whole_image(void **state) {
    (void)state;
    const char *name = "bars.png";
    kw_app *app = open_game(&name, 1, NULL);
    assert_int_equal(kw_world_rules(kw_app_world(app)), 1);
    assert_int_equal(solid_pixels(kw_app_world(app), SHEET_TARGET, 0), WHOLE_IMAGE);
    assert_int_equal(solid_pixels(kw_app_world(app), SHEET_GROUND, 0), WHOLE_IMAGE);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void an_old_replay_plays_and_the_next_run_follows_the_sheet(void **state) {
    (void)state;
    const char *name = "bars.png";
    kw_app *app = open_game(&name, 0, test_source_path("tests/rules/samples/sheet.kwr"));
    kw_world *world = kw_app_world(app);
    while (kw_app_frame(app)) {
    }
    assert_int_equal(kw_frame(world), 120);
    assert_int_equal(kw_world_rules(world), 1);
    const uint64_t revision = kw_terrain_revision(world, SHEET_GROUND);
    kw_app_restart(app, 1, NULL);
    check_follows_the_sheet(world);
    assert_true(kw_terrain_revision(world, SHEET_GROUND) > revision);
    assert_int_equal(kw_app_destroy(app), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_follow_the_sheet_whatever_its_name),
        cmocka_unit_test(an_app_that_pins_rules_1_takes_the_whole_image),
        cmocka_unit_test(an_old_replay_plays_and_the_next_run_follows_the_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
