// Skipping, taking over, scrubbing, and what a game leaves for its next build, in a window.
#include "window_fixture.h"

#define WINDOW "--mute --scale 1 "

static uint64_t headless_hash(const char *flags) {
    scene other = {0};
    const kw_app_desc desc = scene_desc(&other);
    kw_app *app = open_app(&desc, flags);
    while (kw_app_frame(app)) {
    }
    const uint64_t hash = app_hash(app);
    assert_int_equal(kw_app_destroy(app), 0);
    return hash;
}

static bool hold_for_a_title(kw_app *app, kw_error *error) {
    (void)error;
    kw_app_hold(app, !kw_app_get_info(app).unattended);
    return true;
}

static void skipped_frames_are_not_paced_or_drawn(void **state) {
    (void)state;
    const uint64_t at_500 = headless_hash("--headless --seed 4 --frames 500");
    kw_app_desc desc = scene_desc(&game);
    desc.setup = hold_for_a_title;
    kw_app *app = open_window(&desc, WINDOW "--seed 4 --skip-to 500 --frames 530");
    run_frames(app, 500);
    assert_int_equal(app_hash(app), at_500);
    assert_int_equal(game.draws, 0);
    assert_near(pretend.now, 0, 0);
    assert_true(kw_app_get_playback(app).assisted);

    tap_fire(); // the player has the controls, and the demo fires no more
    run_frames(app, 30);
    assert_int_equal(app_globals(app)->shots, 51);
    assert_near(pretend.now, 0.5, 0.02);
    assert_true(game.draws > 0);
    assert_false(kw_app_frame(app));
    assert_int_equal(kw_app_destroy(app), 0);
}

static void start_over_often(kw_app *app) {
    if (app_frame(app) == 7) {
        kw_app_restart(app, 1, NULL);
    }
}

static void a_skip_ends_even_if_the_game_keeps_starting_over(void **state) {
    (void)state;
    kw_app_desc desc = scene_desc(&game);
    desc.update = start_over_often;
    kw_app *app = open_window(&desc, WINDOW "--skip-to 20");
    run_frames(app, 25);
    assert_true(game.draws > 0);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void the_player_takes_over_at_the_end_of_the_inputs(void **state) {
    (void)state;
    const uint64_t at_100 = headless_hash("--headless --seed 9 --frames 100 --record run.kwr");
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, WINDOW "--take-over run.kwr --skip-to 60");
    run_frames(app, 65);
    tap_fire(); // too soon
    run_frames(app, 35);
    assert_int_equal(app_hash(app), at_100);
    assert_int_equal(game.signals, 0);
    tap_fire();
    run_frames(app, 30);
    assert_int_equal(app_globals(app)->shots, 11);
    assert_int_equal(game.signals, 1);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void start_data_of_another_size_gives_way_to_the_games(void **state) {
    (void)state;
    headless_hash("--headless --seed 9 --frames 100 --record run.kwr");
    const scene_start grown[2] = {{.shots = 20}};
    kw_app_desc desc = scene_desc(&game);
    desc.start_size = sizeof grown;
    desc.start_data = grown;
    kw_app *app = open_window(&desc, WINDOW "--take-over run.kwr");
    run_frames(app, 100);
    assert_int_equal(kw_seed(kw_app_world(app)), 9);
    assert_int_equal(app_globals(app)->shots, 30);
    assert_int_equal(kw_app_destroy(app), 0);
}

enum { BAR_Y = SCENE_HEIGHT - 5 };

static void send_button(int x, int y, bool down) {
    SDL_Event event = {.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                  .button = SDL_BUTTON_LEFT,
                                  .x = x,
                                  .y = y}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void send_motion(int x, int y) {
    SDL_Event event = {.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void click_the_bar(kw_app *app, int x) {
    send_button(x, BAR_Y, true);
    send_button(x, BAR_Y, false);
    run_frames(app, 2);
}

static void the_bar_scrubs_through_live_play(void **state) {
    (void)state;
    const uint64_t at_300 = headless_hash("--headless --seed 4 --frames 300");
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, WINDOW "--seed 4 --skip-to 598");
    run_frames(app, 598);
    click_the_bar(app, SCENE_WIDTH / 2); // nothing, while the overlay is closed
    assert_int_equal(app_frame(app), 600);
    const uint64_t at_600 = app_hash(app);

    send_tap(SDL_SCANCODE_F1);
    send_button(SCENE_WIDTH / 2, BAR_Y, true);
    run_frames(app, 3);
    assert_int_equal(app_hash(app), at_300);
    send_motion(0, 0); // a drag may leave the bar
    run_frames(app, 1);
    assert_int_equal(app_frame(app), 0);
    send_motion(SCENE_WIDTH, 0);
    send_button(SCENE_WIDTH, 0, false);
    run_frames(app, 1);
    send_motion(0, BAR_Y);
    run_frames(app, 3);
    assert_int_equal(app_hash(app), at_600);

    click_the_bar(app, SCENE_WIDTH / 2);
    send_tap(SDL_SCANCODE_F2);
    run_frames(app, 5);
    assert_int_equal(app_frame(app), 305);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void the_bar_scrubs_to_a_replays_end_without_ending_it(void **state) {
    (void)state;
    const uint64_t at_end = headless_hash("--headless --frames 400 --record run.kwr");
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, WINDOW "--replay run.kwr --debug --screenshot bar.png");
    click_the_bar(app, SCENE_WIDTH - 1);
    assert_int_equal(app_hash(app), at_end);
    click_the_bar(app, SCENE_WIDTH / 2);
    assert_int_equal(app_frame(app), 200);
    assert_int_equal(kw_app_destroy(app), 0);
    assert_int_equal(pixel_of("bar.png", SCENE_WIDTH / 2, BAR_Y), 0xFFFFFF);
}

static void be_watched(const char *folder) {
    test_set_environment("KOWAZA_WATCH", folder);
}

// Ends the game as `kowaza watch` does, and starts it again, up to the end of its skip.
static kw_app *reload(kw_app *app, const kw_app_desc *desc) {
    assert_true(kw_file_write("watched/stop", "", 0, NULL));
    assert_false(kw_app_frame(app));
    assert_int_equal(kw_app_destroy(app), 0);
    assert_true(kw_path_remove("watched/stop", NULL));
    app = open_window(desc, WINDOW);
    run_frames(app, app->options.skip_to);
    return app;
}

static void the_next_build_returns_to_the_frame_or_the_mark(void **state) {
    (void)state;
    be_watched(test_fresh_folder("watched"));
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, WINDOW);
    run_frames(app, 20);
    tap_fire();
    run_frames(app, 20);
    const uint64_t at_40 = app_hash(app);
    app = reload(app, &desc);
    assert_int_equal(app_hash(app), at_40);

    send_tap(SDL_SCANCODE_F6);
    tap_fire();
    run_frames(app, 30);
    for (int reloads = 0; reloads < 2; reloads++) {
        app = reload(app, &desc);
        assert_int_equal(app_hash(app), at_40);
        run_frames(app, 30);
        assert_int_equal(app_globals(app)->shots, 1); // the player has the controls from the mark
    }

    send_tap(SDL_SCANCODE_F7);
    send_tap(SDL_SCANCODE_F1);
    send_tap(SDL_SCANCODE_F2);
    run_frames(app, 1);
    for (int reloads = 0; reloads < 2; reloads++) {
        app = reload(app, &desc);
        run_frames(app, 5); // still paused
        assert_int_equal(app_frame(app), 70);
    }
    assert_int_equal(kw_app_destroy(app), 0);
    be_watched("");
}

static void a_build_that_fails_on_the_way_loses_nothing(void **state) {
    (void)state;
    be_watched(test_fresh_folder("watched"));
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, WINDOW "--demo");
    run_frames(app, 90);
    const uint64_t at_90 = app_hash(app);
    assert_int_equal(kw_app_destroy(app), 0);

    app = open_window(&desc, WINDOW);
    run_frames(app, 30);
    kw_app_quit(app, 1);
    assert_int_equal(kw_app_destroy(app), 1);

    app = open_window(&desc, WINDOW);
    run_frames(app, 90);
    assert_int_equal(app_hash(app), at_90);
    assert_int_equal(kw_app_destroy(app), 0);
    be_watched("");
}

static void the_tools_notice_covers_the_picture(void **state) {
    (void)state;
    be_watched(test_fresh_folder("watched"));
    const kw_app_desc desc = scene_desc(&game);
    for (int has_notice = 0; has_notice <= 1; has_notice++) {
        kw_app *app = open_window(&desc, WINDOW "--screenshot notice.png");
        assert_true(kw_file_write("watched/notice", "error", 5, NULL));
        run_frames(app, 2);
        assert_true(has_notice || kw_path_remove("watched/notice", NULL));
        run_frames(app, 2);
        assert_int_equal(kw_app_destroy(app), 0);
        assert_int_equal(pixel_of("notice.png", 1, SCENE_HEIGHT - 1) != 0, has_notice);
    }
    be_watched("");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipped_frames_are_not_paced_or_drawn),
        cmocka_unit_test(a_skip_ends_even_if_the_game_keeps_starting_over),
        cmocka_unit_test(the_player_takes_over_at_the_end_of_the_inputs),
        cmocka_unit_test(start_data_of_another_size_gives_way_to_the_games),
        cmocka_unit_test(the_bar_scrubs_through_live_play),
        cmocka_unit_test(the_bar_scrubs_to_a_replays_end_without_ending_it),
        cmocka_unit_test(the_next_build_returns_to_the_frame_or_the_mark),
        cmocka_unit_test(a_build_that_fails_on_the_way_loses_nothing),
        cmocka_unit_test(the_tools_notice_covers_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
