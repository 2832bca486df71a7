// Pads: plugging them in and out, and giving those that SDL has no mapping for the usual layout.
#include "app/input/controls.h"

#include <string.h>

#define AXIS_MAX ((float)KW_AXIS_MAX)
// A direction goes down and comes up at different tilts, so that a stick at the edge does not buzz.
#define PRESS_TILT 0.4f
#define RELEASE_RATIO 0.8f

// The buttons of an unmapped pad, in the order that most cheap pads and arcade sticks have.
static const kwi_input_source plain_buttons[] = {
    KWI_PAD_A,  KWI_PAD_B,      KWI_PAD_X,     KWI_PAD_Y,  KWI_PAD_L1, KWI_PAD_R1,   KWI_PAD_L2,
    KWI_PAD_R2, KWI_PAD_SELECT, KWI_PAD_START, KWI_PAD_L3, KWI_PAD_R3, KWI_PAD_HOME,
};

static kwi_pad *find_pad(kw_controls *controls, SDL_JoystickID id) {
    for (int i = 0; i < KWI_MAX_PADS; i++) {
        kwi_pad *pad = &controls->pads[i];
        if (pad->joystick && SDL_JoystickInstanceID(pad->joystick) == id) {
            return pad;
        }
    }
    return NULL;
}

// These can play a game, but are often left plugged in by someone who means to use a pad.
static bool is_for_other_games(SDL_JoystickType type) {
    return type == SDL_JOYSTICK_TYPE_WHEEL || type == SDL_JOYSTICK_TYPE_FLIGHT_STICK ||
           type == SDL_JOYSTICK_TYPE_GUITAR || type == SDL_JOYSTICK_TYPE_DRUM_KIT;
}

// A new pad takes the first free slot, so one that is plugged back in returns to its player. If a
// wheel or the like has an earlier slot, it moves to the free one and the pad takes its place.
// Returns an empty slot, or NULL when there is none.
static kwi_pad *make_room(kw_controls *controls, SDL_JoystickType type) {
    kwi_pad *pads = controls->pads;
    int free_slot = 0;
    while (free_slot < KWI_MAX_PADS && pads[free_slot].joystick) {
        free_slot++;
    }
    if (free_slot == KWI_MAX_PADS) {
        return NULL;
    }
    int slot = is_for_other_games(type) ? free_slot : 0;
    while (slot < free_slot && !is_for_other_games(SDL_JoystickGetType(pads[slot].joystick))) {
        slot++;
    }
    pads[free_slot] = pads[slot];
    pads[free_slot].player = free_slot % controls->player_count;
    pads[slot] = (kwi_pad){.player = slot % controls->player_count};
    kwi_controls_refresh(controls);
    return &pads[slot];
}

static void open_pad(kw_controls *controls, int device_index) {
    const SDL_JoystickType type = SDL_JoystickGetDeviceType(device_index);
    // A throttle has no stick to steer with.
    if (type == SDL_JOYSTICK_TYPE_THROTTLE ||
        find_pad(controls, SDL_JoystickGetDeviceInstanceID(device_index))) {
        return;
    }
    kwi_pad *pad = make_room(controls, type);
    if (!pad) {
        return;
    }
    if (SDL_IsGameController(device_index)) {
        pad->controller = SDL_GameControllerOpen(device_index);
    }
    pad->joystick = pad->controller ? SDL_GameControllerGetJoystick(pad->controller)
                                    : SDL_JoystickOpen(device_index);
}

static void close_pad(kwi_pad *pad) {
    if (pad->controller) {
        SDL_GameControllerClose(pad->controller);
    } else if (pad->joystick) {
        SDL_JoystickClose(pad->joystick);
    }
    memset(pad, 0, sizeof *pad);
}

void kwi_pads_close(kw_controls *controls) {
    for (int i = 0; i < KWI_MAX_PADS; i++) {
        close_pad(&controls->pads[i]);
    }
}

static void set_tilt(kw_controls *controls, kwi_pad *pad, kwi_input_source source, float tilt) {
    const float press = kw_max(PRESS_TILT, controls->dead_zone / RELEASE_RATIO);
    const bool was_down = pad->device.state[source] != KWI_SOURCE_UP;
    kwi_controls_set(controls, &pad->device, source,
                     tilt > (was_down ? press * RELEASE_RATIO : press));
}

static void move_stick(kw_controls *controls, kwi_pad *pad, int axis, int16_t value) {
    const kwi_input_source low_end = (kwi_input_source)(KWI_STICK_FIRST + 2 * axis);
    pad->axes[axis] = value;
    set_tilt(controls, pad, low_end, -value / AXIS_MAX);
    set_tilt(controls, pad, (kwi_input_source)(low_end + 1), value / AXIS_MAX);
}

static void move_mapped_axis(kw_controls *controls, kwi_pad *pad, int axis, int16_t value) {
    if (axis < KW_AXIS_COUNT) {
        move_stick(controls, pad, axis, value);
    } else {
        const kwi_input_source trigger =
            axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? KWI_PAD_L2 : KWI_PAD_R2;
        set_tilt(controls, pad, trigger, value / AXIS_MAX);
    }
}

// A throttle or a trigger rests at one end. Taken for a stick, it would be held for ever.
static bool rests_off_centre(SDL_Joystick *joystick, int axis) {
    Sint16 rest = 0;
    return SDL_JoystickGetAxisInitialState(joystick, axis, &rest) &&
           kw_abs(rest / AXIS_MAX) > PRESS_TILT;
}

// A pad's main stick may only have been held while it was plugged in, so it counts as soon as it
// has come back to its centre. A wheel's pedal passes its centre whenever it is pressed.
static void move_plain_axis(kw_controls *controls, kwi_pad *pad, int axis, int16_t value) {
    if (axis >= KW_AXIS_COUNT) {
        return;
    }
    pad->has_centred[axis] |=
        kw_abs(SDL_JoystickGetAxis(pad->joystick, axis) / AXIS_MAX) <= PRESS_TILT;
    const bool is_main_stick =
        axis < 2 && SDL_JoystickGetType(pad->joystick) != SDL_JOYSTICK_TYPE_WHEEL;
    if ((is_main_stick && pad->has_centred[axis]) || !rests_off_centre(pad->joystick, axis)) {
        move_stick(controls, pad, axis, value);
    }
}

static void move_hat(kw_controls *controls, kwi_pad *pad, uint8_t directions) {
    kwi_controls_set(controls, &pad->device, KWI_PAD_UP, directions & SDL_HAT_UP);
    kwi_controls_set(controls, &pad->device, KWI_PAD_DOWN, directions & SDL_HAT_DOWN);
    kwi_controls_set(controls, &pad->device, KWI_PAD_LEFT, directions & SDL_HAT_LEFT);
    kwi_controls_set(controls, &pad->device, KWI_PAD_RIGHT, directions & SDL_HAT_RIGHT);
}

static void press_button(kw_controls *controls, kwi_pad *pad, int button, bool down) {
    const int plain_count = (int)KW_COUNT(plain_buttons);
    if (!pad->controller && button < plain_count) {
        kwi_controls_set(controls, &pad->device, plain_buttons[button], down);
        return;
    }
    const int source =
        pad->controller ? KWI_PAD_FIRST + button : KWI_PAD_EXTRA_FIRST + button - plain_count;
    if (source <= KWI_PAD_EXTRA_LAST) {
        kwi_controls_set(controls, &pad->device, (kwi_input_source)source, down);
    }
}

static void handle_mapped(kw_controls *controls, kwi_pad *pad, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        move_mapped_axis(controls, pad, event->caxis.axis, event->caxis.value);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP) {
        press_button(controls, pad, event->cbutton.button, event->cbutton.state == SDL_PRESSED);
    }
}

static void handle_plain(kw_controls *controls, kwi_pad *pad, const SDL_Event *event) {
    if (event->type == SDL_JOYAXISMOTION) {
        move_plain_axis(controls, pad, event->jaxis.axis, event->jaxis.value);
    } else if (event->type == SDL_JOYHATMOTION && event->jhat.hat == 0) {
        move_hat(controls, pad, event->jhat.value);
    } else if (event->type == SDL_JOYBUTTONDOWN || event->type == SDL_JOYBUTTONUP) {
        press_button(controls, pad, event->jbutton.button, event->jbutton.state == SDL_PRESSED);
    }
}

void kwi_pads_handle(kw_controls *controls, const SDL_Event *event) {
    if (event->type == SDL_JOYDEVICEADDED) {
        open_pad(controls, event->jdevice.which);
        return;
    }
    if (event->type < SDL_JOYAXISMOTION || event->type > SDL_CONTROLLERBUTTONUP) {
        return;
    }
    kwi_pad *pad = find_pad(controls, event->jdevice.which); // all these events begin alike
    if (!pad) {
        return;
    }
    if (event->type == SDL_JOYDEVICEREMOVED) {
        close_pad(pad);
        kwi_controls_refresh(controls);
    } else if (pad->controller) {
        handle_mapped(controls, pad, event);
    } else {
        handle_plain(controls, pad, event);
    }
}

// The dead zone is round, and the tilt grows from 0 at its edge, so no direction is favoured.
static kw_vec2 past_dead_zone(const int16_t raw[2], float dead_zone) {
    const kw_vec2 tilt = kw_vec(raw[0] / AXIS_MAX, raw[1] / AXIS_MAX);
    const float length = kw_clamp((kw_vec_length(tilt) - dead_zone) / (1 - dead_zone), 0, 1);
    return kw_vec_scale(kw_vec_normalize(tilt), length);
}

void kwi_pads_read_axes(const kw_controls *controls, int32_t player, int16_t axes[KW_AXIS_COUNT]) {
    for (int axis = 0; axis < KW_AXIS_COUNT; axis += 2) {
        kw_vec2 strongest = {0, 0};
        for (int i = 0; i < KWI_MAX_PADS; i++) {
            const kwi_pad *pad = &controls->pads[i];
            if (!pad->joystick || pad->player != player) {
                continue;
            }
            const kw_vec2 tilt = past_dead_zone(&pad->axes[axis], controls->dead_zone);
            if (kw_vec_dot(tilt, tilt) > kw_vec_dot(strongest, strongest)) {
                strongest = tilt;
            }
        }
        axes[axis] = (int16_t)kw_round(strongest.x * AXIS_MAX);
        axes[axis + 1] = (int16_t)kw_round(strongest.y * AXIS_MAX);
    }
}

const char *kw_controls_pad_name(const kw_controls *controls, int32_t player) {
    kwi_controls_check_player(controls, player);
    for (int i = 0; i < KWI_MAX_PADS; i++) {
        const kwi_pad *pad = &controls->pads[i];
        if (pad->joystick && pad->player == player) {
            const char *name = SDL_JoystickName(pad->joystick);
            return name ? name : "Pad";
        }
    }
    return NULL;
}
