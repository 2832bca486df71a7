#include "devices.h"

static kw_controls controls;

static void a_key_is_pressed_held_and_released(void **state) {
    (void)state;
    init_controls(&controls, &(kwi_controls_desc){0});
    press_key(&controls, SDL_SCANCODE_Z, true);
    assert_int_equal(next_buttons(&controls, 0), KW_A);
    assert_true(kw_controls_pressed(&controls, 0, KW_A | KW_B));
    assert_string_equal(kw_controls_any_pressed(&controls), "Z");
    assert_int_equal(next_buttons(&controls, 0), KW_A);
    assert_true(kw_controls_held(&controls, 0, KW_A));
    assert_false(kw_controls_pressed(&controls, 0, KW_A));
    assert_null(kw_controls_any_pressed(&controls));
    press_key(&controls, SDL_SCANCODE_Z, false);
    assert_int_equal(next_buttons(&controls, 0), 0);
    assert_true(kw_controls_released(&controls, 0, KW_A));
}

static void an_action_stays_down_until_its_last_key_is_up(void **state) {
    (void)state;
    init_controls(&controls, &(kwi_controls_desc){0});
    press_key(&controls, SDL_SCANCODE_Z, true);
    assert_int_equal(next_buttons(&controls, 0), KW_A);
    press_key(&controls, SDL_SCANCODE_SPACE, true);
    press_key(&controls, SDL_SCANCODE_Z, false);
    assert_int_equal(next_buttons(&controls, 0), KW_A);
}

static void a_diagonal_is_no_faster_than_a_straight_line(void **state) {
    (void)state;
    init_controls(&controls, &(kwi_controls_desc){0});
    press_key(&controls, SDL_SCANCODE_LEFT, true);
    kwi_controls_latch(&controls);
    assert_near(kw_controls_direction(&controls, 0).x, -1, 0);
    assert_near(kw_controls_direction(&controls, 0).y, 0, 0);
    press_key(&controls, SDL_SCANCODE_DOWN, true);
    kwi_controls_latch(&controls);
    assert_near(kw_controls_direction(&controls, 0).x, -0.7071, 0.0001);
    assert_near(kw_controls_direction(&controls, 0).y, 0.7071, 0.0001);
}

// However up to two presses fall among the frames, the game sees each of them.
static void no_short_tap_is_lost(void **state) {
    (void)state;
    enum { SLOTS = 5, EDGES = 4 };
    for (int timing = 0; timing < SLOTS * SLOTS * SLOTS * SLOTS; timing++) {
        init_controls(&controls, &(kwi_controls_desc){0});
        int seen = 0;
        for (int edge = 0, gaps = timing; edge <= EDGES; edge++, gaps /= SLOTS) {
            for (int frame = edge < EDGES ? gaps % SLOTS : SLOTS; frame > 0; frame--) {
                kwi_controls_latch(&controls);
                seen += kw_controls_pressed(&controls, 0, KW_B);
            }
            press_key(&controls, SDL_SCANCODE_X, edge < EDGES && edge % 2 == 0);
        }
        assert_int_equal(seen, 2);
        assert_int_equal(next_buttons(&controls, 0), 0);
    }
}

static void losing_focus_releases_keys(void **state) {
    (void)state;
    init_controls(&controls, &(kwi_controls_desc){0});
    press_key(&controls, SDL_SCANCODE_LEFT, true);
    assert_int_equal(next_buttons(&controls, 0), KW_LEFT);
    const SDL_Event lost = {
        .window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}};
    kwi_controls_handle(&controls, &lost);
    assert_int_equal(next_buttons(&controls, 0), 0);
    press_key(&controls, SDL_SCANCODE_LEFT, true);
    assert_int_equal(next_buttons(&controls, 0), KW_LEFT);
}

static void a_held_direction_repeats_after_a_delay(void **state) {
    (void)state;
    init_controls(&controls, &(kwi_controls_desc){0});
    press_key(&controls, SDL_SCANCODE_DOWN, true);
    for (int frame = 0; frame < 60; frame++) {
        kwi_controls_latch(&controls);
        const bool expected = frame == 0 || (frame >= 24 && frame % 6 == 0);
        assert_int_equal(kw_controls_repeated(&controls, 0, KW_DOWN), expected);
        assert_false(kw_controls_repeated(&controls, 0, KW_UP));
    }
}

static void the_mouse_clicks_and_scrolls(void **state) {
    (void)state;
    const kw_action_desc next = {
        .button = KW_BUTTON_USER, .name = "next", .bindings = {"Wheel Up"}};
    init_controls(&controls, &(kwi_controls_desc){.actions = &next, .action_count = 1});
    const SDL_Event click = {.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT}};
    kwi_controls_handle(&controls, &click);
    kwi_controls_handle(&controls, &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}});
    assert_int_equal(next_buttons(&controls, 0), KW_B | KW_BUTTON_USER);
    assert_int_equal(next_buttons(&controls, 0), KW_B);
}

static void the_world_does_not_see_an_outside_action(void **state) {
    (void)state;
    const kw_action_desc menu = {
        .button = UINT32_C(1) << 31, .name = "menu", .bindings = {"Escape"}, .outside = true};
    init_controls(&controls, &(kwi_controls_desc){.actions = &menu, .action_count = 1});
    tap_key(&controls, SDL_SCANCODE_ESCAPE);
    assert_int_equal(next_buttons(&controls, 0), 0);
    assert_true(kw_controls_pressed(&controls, 0, menu.button));
}

static void a_second_player_takes_keys_from_the_standard_bindings(void **state) {
    (void)state;
    const kw_action_desc left = {.button = KW_LEFT, .bindings = {NULL, "A"}};
    init_controls(&controls,
                  &(kwi_controls_desc){.players = 2, .actions = &left, .action_count = 1});
    press_key(&controls, SDL_SCANCODE_A, true);
    assert_int_equal(next_buttons(&controls, 0), 0);
    assert_int_equal(next_buttons(&controls, 1), KW_LEFT);
    press_key(&controls, SDL_SCANCODE_LEFT, true);
    assert_int_equal(next_buttons(&controls, 0), KW_LEFT);
}

static void ask_for_a_missing_player(void *context) {
    kw_controls_held(context, 1, KW_A);
}

static void a_missing_player_asserts(void **state) {
    (void)state;
    init_controls(&controls, &(kwi_controls_desc){0});
    assert_aborts(ask_for_a_missing_player, &controls, "no such player");
}

static void a_touch_holds_an_action_and_cancels_rebinding(void **state) {
    (void)state;
    init_controls(&controls, &(kwi_controls_desc){.players = 2});
    kwi_controls_touch(&controls, KW_A | KW_LEFT);
    assert_int_equal(next_buttons(&controls, 0), KW_A | KW_LEFT);
    assert_false(kw_controls_held(&controls, 1, KW_A | KW_LEFT));

    kw_controls_rebind(&controls, 0, KW_B);
    assert_int_equal(next_buttons(&controls, 0), 0);
    kwi_controls_touch(&controls, KW_X);
    assert_false(kw_controls_is_rebinding(&controls));
    assert_int_equal(next_buttons(&controls, 0), 0);

    kwi_controls_touch(&controls, 0);
    kwi_controls_touch(&controls, KW_X);
    assert_int_equal(next_buttons(&controls, 0), KW_X);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_is_pressed_held_and_released),
        cmocka_unit_test(an_action_stays_down_until_its_last_key_is_up),
        cmocka_unit_test(a_diagonal_is_no_faster_than_a_straight_line),
        cmocka_unit_test(no_short_tap_is_lost),
        cmocka_unit_test(losing_focus_releases_keys),
        cmocka_unit_test(a_held_direction_repeats_after_a_delay),
        cmocka_unit_test(the_mouse_clicks_and_scrolls),
        cmocka_unit_test(the_world_does_not_see_an_outside_action),
        cmocka_unit_test(a_second_player_takes_keys_from_the_standard_bindings),
        cmocka_unit_test(a_touch_holds_an_action_and_cancels_rebinding),
        cmocka_unit_test(a_missing_player_asserts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
