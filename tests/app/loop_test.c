// The loop of a windowed app, on SDL's dummy display and a pretend clock.
#include "window_fixture.h"

static void a_tap_during_the_sleep_is_in_that_very_step(void **state) {
    (void)state;
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, "--mute --scale 1");
    run_frames(app, 3);
    pretend.while_asleep = tap_fire;
    run_frames(app, 1);
    assert_int_equal(app_globals(app)->shots, 1);
    assert_int_equal(kw_app_destroy(app), 0);
}

// On Windows, stopping text input turns the input method off only once the window has the focus.
static void text_input_is_stopped_when_the_window_gains_the_focus(void **state) {
    (void)state;
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, "--mute --scale 1");
    run_frames(app, 1);
    SDL_StartTextInput();
    SDL_Event focus = {.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_GAINED}};
    assert_int_equal(SDL_PushEvent(&focus), 1);
    run_frames(app, 1);
    assert_false(SDL_IsTextInputActive());
    assert_int_equal(kw_app_destroy(app), 0);
}

static void slow_motion_loses_no_tap(void **state) {
    (void)state;
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, "--mute --scale 1");
    kw_app_set_speed(app, 0.25f);
    tap_fire();
    run_frames(app, 8);
    assert_int_equal(app_frame(app), 2);
    assert_int_equal(app_globals(app)->shots, 1);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void step_when_a_direction_is_pressed(kw_app *app) {
    const uint32_t directions = KW_LEFT | KW_RIGHT | KW_UP | KW_DOWN;
    kw_app_set_speed(app, kw_controls_pressed(kw_app_controls(app), 0, directions) ? 1 : 0);
}

static void a_key_that_came_up_between_steps_is_not_in_the_next(void **state) {
    (void)state;
    kw_app_desc desc = scene_desc(&game);
    desc.update = step_when_a_direction_is_pressed;
    kw_app *app = open_window(&desc, "--mute --scale 1");
    send_key(SDL_SCANCODE_LEFT, true);
    run_frames(app, 5);
    send_key(SDL_SCANCODE_LEFT, false);
    run_frames(app, 5);
    const kw_vec2 before = app_globals(app)->ship;
    send_tap(SDL_SCANCODE_UP);
    run_frames(app, 5);
    assert_int_equal(app_frame(app), 2);
    assert_near(app_globals(app)->ship.x, before.x, 0);
    assert_near(app_globals(app)->ship.y, before.y - 1, 0);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void resume_on_fire(kw_app *app) {
    if (kw_controls_pressed(kw_app_controls(app), 0, KW_A)) {
        kw_app_hold(app, false);
    }
}

static void the_press_that_ends_a_hold_does_not_reach_the_world(void **state) {
    (void)state;
    kw_app_desc desc = scene_desc(&game);
    desc.update = resume_on_fire;
    kw_app *app = open_window(&desc, "--mute --scale 1");
    run_frames(app, 1);
    const float x = app_globals(app)->ship.x;
    kw_app_hold(app, true);
    send_key(SDL_SCANCODE_Z, true);
    send_key(SDL_SCANCODE_LEFT, true);
    run_frames(app, 5);
    assert_int_equal(app_globals(app)->shots, 0);
    assert_near(app_globals(app)->ship.x, x - 5, 0);

    send_key(SDL_SCANCODE_Z, false);
    tap_fire();
    run_frames(app, 2);
    assert_int_equal(app_globals(app)->shots, 1);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void a_button_that_was_down_before_a_hold_ends_reaches_the_world(void **state) {
    (void)state;
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, "--mute --scale 1");
    kw_app_hold(app, true);
    send_key(SDL_SCANCODE_Z, true);
    run_frames(app, 2);
    kw_app_hold(app, false);
    run_frames(app, 1);
    assert_int_equal(app_globals(app)->shots, 1);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void restart_on_fire(kw_app *app) {
    if (kw_controls_pressed(kw_app_controls(app), 0, KW_A)) {
        kw_app_restart(app, 1, NULL);
    }
}

static void the_press_that_starts_over_does_not_reach_the_world(void **state) {
    (void)state;
    kw_app_desc desc = scene_desc(&game);
    desc.update = restart_on_fire;
    kw_app *app = open_window(&desc, "--mute --scale 1");
    kw_app_set_speed(app, 0.25f);
    run_frames(app, 8);
    tap_fire();
    run_frames(app, 3);
    assert_int_equal(app_frame(app), 3);
    assert_int_equal(app_globals(app)->shots, 0);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void check_sync_allows_steering_but_not_meddling(void **state) {
    (void)state;
    kw_app_desc desc = scene_desc(&game);
    desc.rewind = true;
    kw_app *app = open_window(&desc, "--headless --check-sync");
    run_frames(app, 20);
    assert_true(kw_app_rewind(app, 5, NULL));
    run_frames(app, 20);
    kw_app_restart(app, 2, NULL);
    run_frames(app, 20);
    assert_int_equal(app->status, 0);

    scene_globals *globals = kw_globals(kw_app_world(app));
    globals->shots++;
    assert_false(kw_app_frame(app));
    assert_int_equal(kw_app_destroy(app), 1);
}

static void draw_slowly(kw_app *app, kw_draw *draw) {
    (void)app;
    (void)draw;
    pretend.now += 0.05;
}

static void skipped_and_extra_pictures_change_no_hash(void **state) {
    (void)state;
    kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, "--headless --seed 4");
    run_frames(app, 60);
    const uint64_t expected = app_hash(app);
    assert_int_equal(game.draws, 0);
    kw_app_destroy(app);

    app = open_window(&desc, "--mute --scale 1 --demo --seed 4");
    run_frames(app, 1);
    app->pacer.draw_period = 1.0 / 144;
    run_frames(app, 59);
    assert_in_range(game.draws, 138, 146);
    assert_true(kw_app_get_info(app).lag > 0);
    assert_int_equal(app_hash(app), expected);
    kw_app_destroy(app);

    desc.draw_under = draw_slowly;
    app = open_window(&desc, "--mute --scale 1 --demo --seed 4");
    run_frames(app, 60);
    assert_in_range(game.draws, 18, 22);
    assert_int_equal(app_hash(app), expected);
    kw_app_destroy(app);
}

static void the_overlay_pauses_steps_slows_and_rewinds(void **state) {
    (void)state;
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, "--mute --scale 1 --demo");
    send_tap(SDL_SCANCODE_F2); // nothing, while the overlay is closed
    run_frames(app, 10);
    const uint64_t at_ten = app_hash(app);
    send_tap(SDL_SCANCODE_F1);
    send_tap(SDL_SCANCODE_F2);
    run_frames(app, 5);
    assert_int_equal(app_frame(app), 10);
    send_tap(SDL_SCANCODE_F3);
    run_frames(app, 5);
    assert_int_equal(app_frame(app), 11);
    send_tap(SDL_SCANCODE_F2);
    send_tap(SDL_SCANCODE_F4);
    run_frames(app, 20);
    assert_int_equal(app_frame(app), 16);
    const int32_t signals = game.signals;
    send_key(SDL_SCANCODE_F5, true);
    run_frames(app, 3);
    assert_int_equal(app_hash(app), at_ten);
    assert_int_equal(game.signals, signals);
    send_tap(SDL_SCANCODE_F1); // closing it ends all of that
    run_frames(app, 5);
    assert_int_equal(app_frame(app), 15);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void the_overlay_marks_the_run_that_it_helps(void **state) {
    (void)state;
    const SDL_Scancode helps[] = {SDL_SCANCODE_F2, SDL_SCANCODE_F3, SDL_SCANCODE_F4,
                                  SDL_SCANCODE_F5};
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, "--mute --scale 1");
    for (size_t i = 0; i < KW_COUNT(helps); i++) {
        send_tap(SDL_SCANCODE_F1); // looking is no help
        run_frames(app, 5);
        assert_false(kw_app_get_playback(app).assisted);
        send_key(helps[i], true);
        run_frames(app, 1);
        send_key(helps[i], false);
        send_tap(SDL_SCANCODE_F1);
        run_frames(app, 5);
        assert_true(kw_app_get_playback(app).assisted);
        kw_app_restart(app, 1, NULL);
    }
    assert_int_equal(kw_app_destroy(app), 0);
}

static void escape_quits_unless_the_game_has_bound_it(void **state) {
    (void)state;
    kw_app_desc desc = {.width = 64, .height = 64};
    kw_app *app = open_window(&desc, "--mute --scale 1");
    send_tap(SDL_SCANCODE_ESCAPE);
    run_frames(app, 1);
    assert_false(kw_app_frame(app));
    assert_int_equal(kw_app_destroy(app), 0);

    const kw_action_desc back = {.button = KW_B, .bindings = {"Escape"}};
    desc.actions = &back;
    desc.action_count = 1;
    app = open_window(&desc, "--mute --scale 1");
    send_tap(SDL_SCANCODE_ESCAPE);
    run_frames(app, 1);
    assert_true(kw_controls_pressed(kw_app_controls(app), 0, KW_B));
    run_frames(app, 2);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void attract_mode_does_not_replace_the_recording(void **state) {
    (void)state;
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, "--mute --scale 1 --record played.kwr");
    tap_fire();
    run_frames(app, 20);
    const uint64_t played = app_hash(app);
    kw_app_restart(app, 9, NULL);
    kw_app_set_demo(app, true);
    run_frames(app, 25);
    assert_int_equal(app_globals(app)->shots, 3);
    assert_int_equal(kw_app_destroy(app), 0);

    app = open_window(&desc, "--headless --replay played.kwr");
    run_frames(app, 20);
    assert_false(kw_app_frame(app));
    assert_int_equal(app_hash(app), played);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void the_picture_comes_back_after_textures_are_lost(void **state) {
    (void)state;
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, "--mute --scale 2 --screenshot lost.png");
    run_frames(app, 2);
    SDL_PushEvent(&(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
    run_frames(app, 2);
    assert_int_equal(kw_app_destroy(app), 0);
    assert_int_equal(pixel_of("lost.png", 130, 100), 0xFF0000);
}

static void write_dot(uint32_t rgb, int32_t width) {
    const kw_color row[2] = {kw_rgb(rgb), kw_rgb(rgb)};
    assert_true(kw_pixels_write_png(&(kw_pixels){row, width, 1, 0}, "art/dot.png", NULL));
}

static void draw_dot(kw_app *app, kw_draw *draw) {
    (void)app;
    kw_draw_sprite(draw, "dot.png", &(kw_sprite_desc){.pos = {8, 8}, .scale = {8, 8}});
}

static void a_changed_file_shows_while_the_game_runs(void **state) {
    (void)state;
    test_fresh_folder("art");
    write_dot(0xFF0000, 1);
    const kw_app_desc desc = {.width = 16, .height = 16, .draw = draw_dot};
    kw_app *app = open_window(&desc, "--mute --assets art --screenshot reloaded.png");
    run_frames(app, 5);
    write_dot(0x00FF00, 2);
    run_frames(app, 60);
    assert_int_equal(kw_app_destroy(app), 0);
    assert_int_equal(pixel_of("reloaded.png", 8, 8), 0x00FF00);
}

static void the_window_changes_size_and_fills_the_display(void **state) {
    (void)state;
    int width = 0;
    kw_app *app = open_window(&(kw_app_desc){.width = 100, .height = 50}, "--mute");
    SDL_GetWindowSize(app->window, &width, NULL);
    assert_int_equal(width, 900); // the dummy display is 1024 wide
    run_frames(app, 1);
    kw_app_set_scale(app, 3);
    SDL_GetWindowSize(app->window, &width, NULL);
    assert_int_equal(width, 300);
    send_tap(SDL_SCANCODE_F11);
    run_frames(app, 1);
    assert_true(kw_app_get_info(app).fullscreen);

    SDL_Event alt_enter = key_event(SDL_SCANCODE_RETURN, true);
    alt_enter.key.keysym.mod = KMOD_LALT;
    SDL_PushEvent(&alt_enter);
    run_frames(app, 1);
    assert_false(kw_app_get_info(app).fullscreen);
    assert_false(kw_controls_held(kw_app_controls(app), 0, KW_START));
    assert_string_equal(kw_controls_label(kw_app_controls(app), "Comma"), ",");
    assert_string_equal(kw_controls_label(kw_app_controls(app), "Left Shift"), "Left Shift");
    assert_int_equal(kw_app_destroy(app), 0);
}

static void a_muted_game_hears_its_sounds_end(void **state) {
    (void)state;
    enum { SAMPLES = 800 }; // six frames, at 8,000 a second
    static const char wav[44 + SAMPLES] = "RIFF\x44\x03\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0"
                                          "\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0data\x20\x03\0\0";
    test_fresh_folder("jingles");
    assert_true(kw_file_write("jingles/short.wav", wav, sizeof wav, NULL));
    kw_app *app = open_window(&(kw_app_desc){0}, "--mute --scale 1 --assets jingles");
    const kw_voice voice = kw_audio_play(kw_app_audio(app), "short.wav", NULL);
    run_frames(app, 4);
    assert_true(kw_voice_is_playing(kw_app_audio(app), voice));
    run_frames(app, 4);
    assert_false(kw_voice_is_playing(kw_app_audio(app), voice));
    assert_int_equal(kw_app_destroy(app), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_during_the_sleep_is_in_that_very_step),
        cmocka_unit_test(text_input_is_stopped_when_the_window_gains_the_focus),
        cmocka_unit_test(slow_motion_loses_no_tap),
        cmocka_unit_test(a_key_that_came_up_between_steps_is_not_in_the_next),
        cmocka_unit_test(the_press_that_ends_a_hold_does_not_reach_the_world),
        cmocka_unit_test(a_button_that_was_down_before_a_hold_ends_reaches_the_world),
        cmocka_unit_test(the_press_that_starts_over_does_not_reach_the_world),
        cmocka_unit_test(check_sync_allows_steering_but_not_meddling),
        cmocka_unit_test(skipped_and_extra_pictures_change_no_hash),
        cmocka_unit_test(the_overlay_pauses_steps_slows_and_rewinds),
        cmocka_unit_test(the_overlay_marks_the_run_that_it_helps),
        cmocka_unit_test(escape_quits_unless_the_game_has_bound_it),
        cmocka_unit_test(attract_mode_does_not_replace_the_recording),
        cmocka_unit_test(the_picture_comes_back_after_textures_are_lost),
        cmocka_unit_test(a_changed_file_shows_while_the_game_runs),
        cmocka_unit_test(the_window_changes_size_and_fills_the_display),
        cmocka_unit_test(a_muted_game_hears_its_sounds_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
