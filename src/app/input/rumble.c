// Shaking a player's pads.
#include "app/input/controls.h"

enum { MILLISECONDS = 1000, FRAMES_PER_SECOND = 60, MOST_FRAMES = 60 * FRAMES_PER_SECOND };

static uint16_t motor_speed(float strength) {
    return strength > 0 ? (uint16_t)kw_round(kw_min(strength, 1) * UINT16_MAX) : 0;
}

void kw_controls_rumble(kw_controls *controls, int32_t player, float heavy, float light,
                        int32_t frames) {
    kwi_controls_check_player(controls, player);
    frames = frames < MOST_FRAMES ? frames : MOST_FRAMES;
    for (int i = 0; i < KWI_MAX_PADS; i++) {
        const kwi_pad *pad = &controls->pads[i];
        if (!pad->joystick || pad->player != player) {
            continue;
        }
        // To SDL a length of 0 means for ever. A pad without motors refuses, and that is no error.
        if (frames > 0) {
            SDL_JoystickRumble(pad->joystick, motor_speed(heavy), motor_speed(light),
                               (uint32_t)frames * MILLISECONDS / FRAMES_PER_SECOND);
        } else {
            SDL_JoystickRumble(pad->joystick, 0, 0, 0);
        }
    }
}
