// Text entry, rumble, the cursor and the icon, on SDL's dummy display.
#include "devices.h"

#include "app/app.h"
#include "fixture.h"

static fake_time pretend;
static scene game;

static kw_app *open_window(const kw_app_desc *desc, const char *flags) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    test_set_environment("SDL_VIDEODRIVER", "dummy");
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "software", SDL_HINT_OVERRIDE);
    game = (scene){0};
    pretend = (fake_time){.now = 0};
    kw_app *app = open_app(desc, flags);
    app->pacer.clock = fake_clock(&pretend);
    return app;
}

static void tap(SDL_Scancode key) {
    for (int down = 1; down >= 0; down--) {
        SDL_Event event = key_event(key, down);
        event.key.keysym.sym = SDL_GetKeyFromScancode(key);
        assert_int_equal(SDL_PushEvent(&event), 1);
    }
}

static void send_text(uint32_t type, const char *text) {
    SDL_Event event = {.type = type};
    SDL_strlcpy(type == SDL_TEXTINPUT ? event.text.text : event.edit.text, text,
                sizeof event.text.text);
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static kw_text_entry next_entry(kw_app *app) {
    run_frames(app, 1);
    return kw_text_entry_get(app);
}

static void an_input_method_keeps_the_keys_until_it_commits(void **state) {
    (void)state;
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, "--mute --scale 1");
    kw_text_entry_begin(app, &(kw_text_entry_desc){.text = "A"});
    assert_true(SDL_IsTextInputActive());
    send_text(SDL_TEXTEDITING, "れいむ");
    tap(SDL_SCANCODE_BACKSPACE);
    tap(SDL_SCANCODE_RETURN);
    kw_text_entry entry = next_entry(app);
    assert_int_equal(entry.status, KW_TEXT_ENTRY_TYPING);
    assert_string_equal(entry.text, "A");
    assert_string_equal(entry.composing, "れいむ");

    send_text(SDL_TEXTINPUT, "霊夢");
    tap(SDL_SCANCODE_Z);
    tap(SDL_SCANCODE_RETURN);
    entry = next_entry(app);
    assert_int_equal(entry.status, KW_TEXT_ENTRY_ACCEPTED);
    assert_string_equal(entry.text, "A霊夢");
    assert_string_equal(entry.composing, "");
    assert_int_equal(app_globals(app)->shots, 0);
    assert_false(SDL_IsTextInputActive());

    tap(SDL_SCANCODE_Z);
    run_frames(app, 1);
    assert_int_equal(app_globals(app)->shots, 1);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void editing_goes_by_characters_up_to_the_limit(void **state) {
    (void)state;
    const kw_app_desc desc = scene_desc(&game);
    kw_app *app = open_window(&desc, "--mute --scale 1");
    kw_text_entry_begin(app, &(kw_text_entry_desc){.text = "é\n\xFF猫", .max_length = 4});
    send_text(SDL_TEXTINPUT, "犬bcd");
    assert_string_equal(next_entry(app).text, "é猫犬b");
    tap(SDL_SCANCODE_LEFT);
    tap(SDL_SCANCODE_BACKSPACE);
    tap(SDL_SCANCODE_HOME);
    tap(SDL_SCANCODE_BACKSPACE);
    tap(SDL_SCANCODE_DELETE);
    tap(SDL_SCANCODE_RIGHT);
    send_text(SDL_TEXTINPUT, "x");
    const kw_text_entry entry = next_entry(app);
    assert_string_equal(entry.text, "猫xb");
    assert_int_equal(entry.cursor, strlen("猫x"));

    tap(SDL_SCANCODE_ESCAPE); // which would otherwise end the game
    assert_int_equal(next_entry(app).status, KW_TEXT_ENTRY_CANCELLED);
    kw_text_entry_begin(app, &(kw_text_entry_desc){.text = kw_text_entry_get(app).text});
    kw_text_entry_end(app);
    assert_int_equal(next_entry(app).status, KW_TEXT_ENTRY_CLOSED);
    assert_string_equal(kw_text_entry_get(app).text, "猫xb");
    assert_int_equal(kw_app_destroy(app), 0);
}

static void a_headless_run_does_not_wait_for_a_name(void **state) {
    (void)state;
    kw_app *app = open_app(&(kw_app_desc){0}, "--headless");
    kw_text_entry_begin(app, &(kw_text_entry_desc){.text = "AAA"});
    assert_int_equal(kw_text_entry_get(app).status, KW_TEXT_ENTRY_ACCEPTED);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void the_cursor_hides_and_a_missing_icon_is_an_error(void **state) {
    (void)state;
    kw_app_desc desc = {
        .hide_cursor = true, .assets = test_source_path("tests/app/samples"), .icon = "dot.png"};
    kw_app *app = open_window(&desc, "--mute --scale 1");
    assert_int_equal(SDL_ShowCursor(SDL_QUERY), SDL_DISABLE);
    kw_app_show_cursor(app, true);
    assert_int_equal(SDL_ShowCursor(SDL_QUERY), SDL_ENABLE);
    assert_int_equal(kw_app_destroy(app), 0);

    int status = 0;
    desc.icon = "dots.png";
    assert_null(try_app(&desc, "--headless", &status));
    assert_int_equal(status, 1);
}

#if SDL_VERSION_ATLEAST(2, 24, 0) // whose virtual pads have motors

static int note_rumble(void *speed, Uint16 heavy, Uint16 light) {
    (void)light;
    *(uint16_t *)speed = heavy;
    return 0;
}

static void rumble_second_player(kw_world *world, kw_task *task) {
    if (task->age == 2) {
        kw_rumble(world, 1, 0.25F, 600);
        kw_rumble(world, 1, 1, 1);
        kw_rumble(world, 3, 1, 1); // no such player
    }
}

static void define_rumbler(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, 0, &(kw_kind_desc){.update = rumble_second_player});
}

static void spawn_rumbler(kw_world *world) {
    kw_spawn(world, 0, NULL);
}

static kw_input stand_still(const kw_world *world, int32_t player) {
    (void)world;
    (void)player;
    return (kw_input){0};
}

static void play_with_two_pads(const char *flags, uint16_t speeds[2]) {
    const kw_app_desc desc = {
        .players = 2, .define = define_rumbler, .start = spawn_rumbler, .demo = stand_still};
    kw_app *app = open_window(&desc, flags);
    if (SDL_NumJoysticks() > 0) {
        kw_app_destroy(app);
        skip(); // a real pad would take the first player's place
    }
    static uint16_t motors[2];
    for (int i = 0; i < 2; i++) {
        motors[i] = 0;
        const SDL_VirtualJoystickDesc pad = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                             .nbuttons = 2,
                                             .userdata = &motors[i],
                                             .Rumble = note_rumble};
        assert_true(SDL_JoystickAttachVirtualEx(&pad) >= 0);
    }
    run_frames(app, 3);
    memcpy(speeds, motors, sizeof motors);
    kw_controls_rumble(kw_app_controls(app), 1, 1, 1, 0);
    assert_int_equal(motors[1], 0);
    assert_int_equal(kw_app_destroy(app), 0);
}

static void only_a_live_players_own_pad_rumbles(void **state) {
    (void)state;
    uint16_t speeds[2];
    play_with_two_pads("--mute --scale 1", speeds);
    assert_int_equal(speeds[0], 0);
    assert_int_equal(speeds[1], UINT16_MAX);
    play_with_two_pads("--mute --scale 1 --demo", speeds);
    assert_int_equal(speeds[1], 0);
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_method_keeps_the_keys_until_it_commits),
        cmocka_unit_test(editing_goes_by_characters_up_to_the_limit),
        cmocka_unit_test(a_headless_run_does_not_wait_for_a_name),
        cmocka_unit_test(the_cursor_hides_and_a_missing_icon_is_an_error),
#if SDL_VERSION_ATLEAST(2, 24, 0)
        cmocka_unit_test(only_a_live_players_own_pad_rumbles),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
