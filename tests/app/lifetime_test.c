// Making and ending an app, with a world and without.
#include "fixture.h"

#include <string.h>

static char calls[16];

static void note(const char *letter) {
    strncat(calls, letter, sizeof calls - strlen(calls) - 1);
}

static bool on_setup(kw_app *app, kw_error *error) {
    note("s");
    return kw_app_user(app) || kw_error_set(error, KW_ERROR_INVALID, "no user");
}

static void on_update(kw_app *app) {
    (void)app;
    note("u");
}

static void on_draw_under(kw_app *app, kw_draw *draw) {
    (void)app;
    note("b");
    kw_draw_set_layer(draw, 100);
    kw_draw_rect(draw, kw_draw_bounds(draw), kw_rgb(0x0000FF));
    kw_draw_translate(draw, kw_vec(500, 0));
}

static void on_draw(kw_app *app, kw_draw *draw) {
    (void)app;
    note("d");
    kw_draw_set_layer(draw, -100);
    kw_draw_rect(draw, (kw_rect){141, 100, 2, 2}, kw_rgb(0x00FF00));
}

static void on_shutdown(kw_app *app) {
    (void)app;
    note("x");
}

static void hooks_run_and_draw_in_order(void **state) {
    (void)state;
    scene game = {0};
    kw_app_desc desc = scene_desc(&game);
    desc.width = SCENE_WIDTH + 20;
    desc.view = (kw_recti){10, 0, SCENE_WIDTH, SCENE_HEIGHT};
    desc.setup = on_setup;
    desc.update = on_update;
    desc.draw_under = on_draw_under;
    desc.draw = on_draw;
    desc.shutdown = on_shutdown;
    calls[0] = '\0';
    kw_app *app = open_app(&desc, "--headless --frames 3 --screenshot order.png");
    run_frames(app, 3);
    assert_false(kw_app_frame(app));
    assert_false(kw_app_frame(app));
    assert_int_equal(kw_app_destroy(app), 0);
    assert_string_equal(calls, "suuubdx");
    assert_int_equal(pixel_of("order.png", 130, 100), 0x0000FF);
    assert_int_equal(pixel_of("order.png", 138, 100), 0xFF0000);
    assert_int_equal(pixel_of("order.png", 141, 100), 0x00FF00);
}

static void a_failed_setup_ends_the_program_without_shutdown(void **state) {
    (void)state;
    int status = 0;
    calls[0] = '\0';
    const kw_app_desc desc = {.setup = on_setup, .shutdown = on_shutdown};
    assert_null(try_app(&desc, "--headless", &status));
    assert_int_equal(status, 1);
    assert_string_equal(calls, "s");
}

static void a_game_owns_its_loop_with_no_world(void **state) {
    (void)state;
    kw_app *app = open_app(&(kw_app_desc){0}, "--headless --frames 20 --screenshot own.png");
    assert_null(kw_app_world(app));
    int draws = 0;
    for (int x = 1; kw_app_frame(app); x++) {
        kw_draw *draw = kw_app_begin_draw(app);
        if (draw) {
            kw_draw_rect(draw, (kw_rect){x, 0, 1, 1}, kw_rgb(0xFFFF00));
            draws++;
        }
    }
    assert_int_equal(kw_app_destroy(app), 0);
    assert_int_equal(draws, 1);
    assert_int_equal(pixel_of("own.png", 19, 0), 0);
    assert_int_equal(pixel_of("own.png", 20, 0), 0xFFFF00);
}

static void flags_that_need_a_world_are_bad_usage_without_one(void **state) {
    (void)state;
    int status = 0;
    assert_null(try_app(&(kw_app_desc){0}, "--headless --hash", &status));
    assert_int_equal(status, 2);
}

static void starting_over_again_and_again_keeps_memory_flat(void **state) {
    (void)state;
    scene game = {0};
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_app_desc desc = scene_desc(&game);
    desc.rewind = true;
    desc.allocator = kw_tracker_allocator(tracker);
    kw_app *app = open_app(&desc, "--headless");
    size_t settled = 0;
    for (int run = 0; run < 50; run++) {
        kw_app_restart(app, 1, NULL);
        run_frames(app, 40);
        settled = run == 1 ? kw_tracker_get_stats(tracker).live_bytes : settled;
    }
    assert_int_equal(kw_tracker_get_stats(tracker).live_bytes, settled);
    assert_int_equal(kw_app_destroy(app), 0);
    test_close_tracker(tracker);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    int failures = 0;
    for (uint64_t nth = 1;; nth++) {
        scene game = {0};
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_app_desc desc = scene_desc(&game);
        desc.rewind = true;
        desc.allocator = kw_tracker_allocator(tracker);
        kw_tracker_fail_at(tracker, nth);
        int status = 0;
        kw_app *app =
            try_app(&desc, "--headless --frames 35 --record thin.kwr --debug --screenshot thin.png",
                    &status);
        while (app && kw_app_frame(app)) {
        }
        status = app ? kw_app_destroy(app) : status;
        failures += status == 1;
        const bool was_reached = kw_tracker_get_stats(tracker).requests >= nth;
        test_close_tracker(tracker);
        if (!was_reached) {
            assert_int_equal(status, 0);
            break;
        }
    }
    assert_true(failures > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hooks_run_and_draw_in_order),
        cmocka_unit_test(a_failed_setup_ends_the_program_without_shutdown),
        cmocka_unit_test(a_game_owns_its_loop_with_no_world),
        cmocka_unit_test(flags_that_need_a_world_are_bad_usage_without_one),
        cmocka_unit_test(starting_over_again_and_again_keeps_memory_flat),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
