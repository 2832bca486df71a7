// Pads, through SDL's virtual joysticks.
#include "devices.h"

enum { AXES = 6, BUTTONS = 15 };

static kw_controls controls;

static void pump(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        kwi_controls_handle(&controls, &event);
    }
}

static void begin(int32_t players) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    if (SDL_NumJoysticks() > 0) {
        SDL_Quit();
        skip(); // a real pad would take the first player's place
    }
    init_controls(&controls, &(kwi_controls_desc){.players = players});
}

static void end(void) {
    kwi_pads_close(&controls);
    SDL_Quit();
}

static SDL_Joystick *plug(bool mapped) {
    const SDL_JoystickType type =
        mapped ? SDL_JOYSTICK_TYPE_GAMECONTROLLER : SDL_JOYSTICK_TYPE_ARCADE_STICK;
    const int index = SDL_JoystickAttachVirtual(type, AXES, BUTTONS, 1);
    assert_true(index >= 0);
    assert_int_equal(SDL_IsGameController(index), mapped);
    return SDL_JoystickOpen(index);
}

static SDL_Joystick *plug_and_settle(bool mapped) {
    SDL_Joystick *pad = plug(mapped);
    pump();
    pump();
    return pad;
}

static void unplug(SDL_Joystick *pad, int index) {
    SDL_JoystickClose(pad);
    assert_int_equal(SDL_JoystickDetachVirtual(index), 0);
    pump();
}

static kw_input tilt(SDL_Joystick *pad, int axis, int16_t value) {
    SDL_JoystickSetVirtualAxis(pad, axis, value);
    pump();
    kwi_controls_latch(&controls);
    return kw_controls_input(&controls, 0);
}

static uint32_t push(SDL_Joystick *pad, int button, int32_t player) {
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    pump();
    return next_buttons(&controls, player);
}

static void a_pad_comes_and_goes_while_a_button_is_held(void **state) {
    (void)state;
    begin(1);
    assert_null(kw_controls_pad_name(&controls, 0));
    SDL_Joystick *pad = plug_and_settle(true);
    assert_non_null(kw_controls_pad_name(&controls, 0));
    assert_int_equal(push(pad, SDL_CONTROLLER_BUTTON_START, 0), KW_START);
    assert_int_equal(push(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 0), KW_START | KW_LEFT);
    unplug(pad, 0);
    assert_int_equal(next_buttons(&controls, 0), 0);
    assert_null(kw_controls_pad_name(&controls, 0));
    end();
}

static void the_dead_zone_is_round_and_directions_do_not_buzz(void **state) {
    (void)state;
    begin(1);
    SDL_Joystick *pad = plug_and_settle(true);
    assert_int_equal(tilt(pad, 0, 8000).axes[0], 0);
    assert_true(tilt(pad, 1, 8000).axes[0] > 0);
    tilt(pad, 1, 0);
    assert_int_equal(tilt(pad, 0, 12000).buttons, 0);
    assert_near(tilt(pad, 0, 20479).axes[0], KW_AXIS_MAX / 2.0, 2); // halfway from 0.25 to 1
    assert_int_equal(tilt(pad, 0, 12000).buttons, KW_RIGHT);
    assert_int_equal(tilt(pad, 0, 10000).buttons, 0);
    const kw_input far_left = tilt(pad, 0, INT16_MIN);
    assert_int_equal(far_left.axes[0], -KW_AXIS_MAX);
    assert_int_equal(far_left.buttons, KW_LEFT);
    assert_int_equal(tilt(pad, 3, INT16_MAX).axes[3], KW_AXIS_MAX);
    end();
}

static void a_stick_with_no_mapping_works(void **state) {
    (void)state;
    begin(1);
    SDL_Joystick *stick = plug(false);
    SDL_JoystickSetVirtualAxis(stick, 2, INT16_MIN); // a throttle, at rest
    SDL_JoystickClose(stick); // SDL notes where axes rest when it opens a device
    stick = SDL_JoystickOpen(0);
    pump();
    pump();
    assert_int_equal(tilt(stick, 2, -30000).axes[2], 0);
    assert_int_equal(push(stick, 0, 0), KW_A);
    assert_int_equal(push(stick, 9, 0), KW_A | KW_START);
    SDL_JoystickSetVirtualHat(stick, 0, SDL_HAT_LEFTUP);
    assert_int_equal(tilt(stick, 0, 0).buttons, KW_A | KW_START | KW_LEFT | KW_UP);
    assert_int_equal(tilt(stick, 1, INT16_MAX).axes[1], KW_AXIS_MAX);
    push(stick, 14, 0);
    assert_string_equal(kw_controls_any_pressed(&controls), "Pad Extra 2");
    end();
}

static void each_player_keeps_a_pad(void **state) {
    (void)state;
    begin(2);
    SDL_Joystick *first = plug_and_settle(true);
    SDL_Joystick *second = plug_and_settle(true);
    assert_int_equal(push(second, SDL_CONTROLLER_BUTTON_B, 1), KW_B);
    assert_int_equal(next_buttons(&controls, 0), 0);
    unplug(first, 0);
    assert_int_equal(next_buttons(&controls, 1), KW_B);
    first = plug_and_settle(true);
    assert_int_equal(push(first, SDL_CONTROLLER_BUTTON_A, 0), KW_A);
    end();
}

// Plugs in a device with no mapping, whose second axis rests at one end.
static SDL_Joystick *plug_off_centre(SDL_JoystickType type) {
    const int index = SDL_JoystickAttachVirtual(type, AXES, BUTTONS, 1);
    SDL_Joystick *device = SDL_JoystickOpen(index);
    assert_non_null(device);
    SDL_JoystickSetVirtualAxis(device, 1, INT16_MIN);
    SDL_JoystickClose(device); // SDL notes where axes rest when it opens a device
    device = SDL_JoystickOpen(index);
    pump();
    pump();
    return device;
}

static void a_throttle_is_not_a_pad(void **state) {
    (void)state;
    begin(2);
    SDL_Joystick *throttle = plug_off_centre(SDL_JOYSTICK_TYPE_THROTTLE);
    assert_null(kw_controls_pad_name(&controls, 0));
    assert_int_equal(tilt(throttle, 1, -30000).buttons, 0);
    assert_int_equal(push(plug_and_settle(true), SDL_CONTROLLER_BUTTON_A, 0), KW_A);
    end();
}

static void a_wheel_gives_way_to_a_pad_and_its_pedal_is_no_stick(void **state) {
    (void)state;
    begin(2);
    SDL_Joystick *wheel = plug_off_centre(SDL_JOYSTICK_TYPE_WHEEL);
    tilt(wheel, 1, -20000);
    tilt(wheel, 1, 0);
    assert_int_equal(tilt(wheel, 1, INT16_MIN).buttons, 0);
    assert_int_equal(push(wheel, 0, 0), KW_A);
    assert_int_equal(push(plug_and_settle(true), SDL_CONTROLLER_BUTTON_B, 0), KW_B);
    assert_int_equal(next_buttons(&controls, 1), KW_A);
    end();
}

static void a_main_stick_that_starts_off_centre_counts_once_it_has_centred(void **state) {
    (void)state;
    begin(1);
    SDL_Joystick *stick = plug_off_centre(SDL_JOYSTICK_TYPE_UNKNOWN);
    assert_int_equal(tilt(stick, 1, -30000).buttons, 0);
    tilt(stick, 1, 0);
    assert_int_equal(tilt(stick, 1, -30000).buttons, KW_UP);
    end();
}

static void a_trigger_can_be_bound(void **state) {
    (void)state;
    begin(1);
    SDL_Joystick *pad = plug_and_settle(true);
    tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
    kw_controls_rebind(&controls, 0, KW_B);
    assert_int_equal(tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX).buttons, 0);
    assert_string_equal(kw_controls_binding(&controls, 0, KW_B, 0), "X");
    assert_string_equal(kw_controls_binding(&controls, 0, KW_B, 2), "Pad R2");
    tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
    assert_int_equal(tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX).buttons, KW_B);
    end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_comes_and_goes_while_a_button_is_held),
        cmocka_unit_test(the_dead_zone_is_round_and_directions_do_not_buzz),
        cmocka_unit_test(a_stick_with_no_mapping_works),
        cmocka_unit_test(each_player_keeps_a_pad),
        cmocka_unit_test(a_throttle_is_not_a_pad),
        cmocka_unit_test(a_wheel_gives_way_to_a_pad_and_its_pedal_is_no_stick),
        cmocka_unit_test(a_main_stick_that_starts_off_centre_counts_once_it_has_centred),
        cmocka_unit_test(a_trigger_can_be_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
