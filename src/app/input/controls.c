// From presses to actions.
#include "app/input/controls.h"

#include "world/core/direction.h"

#include <string.h>

#define DEFAULT_DEAD_ZONE 0.25f

enum {
    MAX_WAITING_PRESSES = 2, // more would play out long after the player has stopped
    REPEAT_DELAY = 24,       // frames
    REPEAT_PERIOD = 6,
};

bool kwi_controls_init(kw_controls *controls, const kwi_controls_desc *desc, kw_error *error) {
    KW_ASSERT(desc->players >= 0 && desc->players <= KW_MAX_PLAYERS, "players must be 0 to 4");
    KW_ASSERT(desc->dead_zone < 1, "dead_zone must be below 1");
    memset(controls, 0, sizeof *controls);
    controls->player_count = desc->players ? desc->players : 1;
    controls->dead_zone = desc->dead_zone == 0 ? DEFAULT_DEAD_ZONE : kw_max(desc->dead_zone, 0);
    return kwi_bindings_init(controls, desc, error);
}

void kwi_controls_check_player(const kw_controls *controls, int32_t player) {
    KW_ASSERT(player >= 0 && player < controls->player_count,
              "no such player: see kw_app_desc.players");
}

static bool source_is_down(const kw_controls *controls, int32_t player, kwi_input_source source) {
    if (!kwi_source_is_pad(source)) {
        return controls->keyboard.state[source] == KWI_SOURCE_DOWN;
    }
    for (int i = 0; i < KWI_MAX_PADS; i++) {
        const kwi_pad *pad = &controls->pads[i];
        if (pad->player == player && pad->device.state[source] == KWI_SOURCE_DOWN) {
            return true;
        }
    }
    return false;
}

static bool action_is_down(const kw_controls *controls, int32_t player, int action) {
    if (player == 0 && (controls->touched & ~controls->muted_touches) >> action & 1) {
        return true;
    }
    const kwi_bindings *bindings = &controls->keymap.of[player][action];
    for (int32_t i = 0; i < bindings->count; i++) {
        if (source_is_down(controls, player, bindings->sources[i])) {
            return true;
        }
    }
    return false;
}

void kwi_controls_refresh(kw_controls *controls) {
    for (int32_t index = 0; index < controls->player_count; index++) {
        kwi_player *player = &controls->players[index];
        const uint32_t before = player->down;
        player->down = 0;
        for (int action = 0; action < KWI_ACTION_COUNT; action++) {
            const uint32_t bit = UINT32_C(1) << action;
            if (!action_is_down(controls, index, action)) {
                continue;
            }
            player->down |= bit;
            if (!(before & bit) && player->waiting_presses[action] < MAX_WAITING_PRESSES) {
                player->waiting_presses[action]++;
            }
        }
    }
}

void kwi_controls_set(kw_controls *controls, kwi_input_device *device, kwi_input_source source,
                      bool down) {
    if (!kwi_source_name(source) || down == (device->state[source] != KWI_SOURCE_UP)) {
        return;
    }
    device->state[source] = down ? KWI_SOURCE_DOWN : KWI_SOURCE_UP;
    if (down) {
        controls->next_pressed = source;
    }
    if (down && controls->rebind_button) {
        device->state[source] = KWI_SOURCE_MUTED;
        kwi_bindings_capture(controls, source);
    }
    kwi_controls_refresh(controls);
}

void kwi_controls_touch(kw_controls *controls, uint32_t buttons) {
    if (buttons == controls->touched) {
        return;
    }
    // A touch screen has no key to give, so a touch cancels "press a key".
    if (controls->rebind_button && (buttons & ~controls->touched)) {
        controls->rebind_button = 0;
        controls->muted_touches = buttons;
    }
    controls->touched = buttons;
    controls->muted_touches &= buttons;
    kwi_controls_refresh(controls);
}

static void mute_device(kwi_input_device *device) {
    for (int source = 0; source < KWI_SOURCE_COUNT; source++) {
        if (device->state[source] == KWI_SOURCE_DOWN) {
            device->state[source] = KWI_SOURCE_MUTED;
        }
    }
}

void kwi_controls_mute(kw_controls *controls) {
    controls->muted_touches = controls->touched;
    mute_device(&controls->keyboard);
    for (int i = 0; i < KWI_MAX_PADS; i++) {
        mute_device(&controls->pads[i].device);
    }
    for (int32_t i = 0; i < controls->player_count; i++) {
        kwi_player *player = &controls->players[i];
        player->down = 0;
        memset(player->waiting_presses, 0, sizeof player->waiting_presses);
    }
}

// Whatever is released from now on is reported to another window.
static void release_everything(kw_controls *controls) {
    memset(&controls->keyboard, 0, sizeof controls->keyboard);
    for (int i = 0; i < KWI_MAX_PADS; i++) {
        kwi_pad *pad = &controls->pads[i];
        memset(&pad->device, 0, sizeof pad->device);
        memset(pad->axes, 0, sizeof pad->axes);
    }
    kwi_controls_refresh(controls);
}

static void handle_key(kw_controls *controls, const SDL_KeyboardEvent *key) {
    const int code = key->keysym.scancode;
    if (!key->repeat && code < KWI_KEY_COUNT) {
        kwi_controls_set(controls, &controls->keyboard, (kwi_input_source)code,
                         key->type == SDL_KEYDOWN);
    }
}

static void handle_mouse_button(kw_controls *controls, const SDL_MouseButtonEvent *button) {
    if (button->button >= SDL_BUTTON_LEFT && button->button <= SDL_BUTTON_X2) {
        const kwi_input_source source =
            (kwi_input_source)(KWI_MOUSE_LEFT + button->button - SDL_BUTTON_LEFT);
        kwi_controls_set(controls, &controls->keyboard, source,
                         button->type == SDL_MOUSEBUTTONDOWN);
    }
}

static void handle_wheel(kw_controls *controls, const SDL_MouseWheelEvent *wheel) {
    if (wheel->y != 0) {
        const kwi_input_source source = wheel->y > 0 ? KWI_WHEEL_UP : KWI_WHEEL_DOWN;
        kwi_controls_set(controls, &controls->keyboard, source, true);
        kwi_controls_set(controls, &controls->keyboard, source, false);
    }
}

void kwi_controls_handle(kw_controls *controls, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(controls, &event->key);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_mouse_button(controls, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        handle_wheel(controls, &event->wheel);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            release_everything(controls);
        }
        break;
    default:
        kwi_pads_handle(controls, event);
        break;
    }
}

// Each press shows as a frame down after a frame up, however fast the presses came.
static void latch_player(kwi_player *player) {
    player->previous = player->held;
    player->held = 0;
    for (int action = 0; action < KWI_ACTION_COUNT; action++) {
        const uint32_t bit = UINT32_C(1) << action;
        if (player->waiting_presses[action] == 0) {
            player->held |= player->down & bit;
        } else if (!(player->previous & bit)) {
            player->held |= bit;
            player->waiting_presses[action]--;
        }
        player->held_frames[action] = player->held & bit ? player->held_frames[action] + 1 : 0;
    }
}

void kwi_controls_latch(kw_controls *controls) {
    for (int32_t i = 0; i < controls->player_count; i++) {
        latch_player(&controls->players[i]);
        kwi_pads_read_axes(controls, i, controls->players[i].axes);
    }
    controls->pressed = controls->next_pressed;
    controls->next_pressed = KWI_NO_SOURCE;
}

static const kwi_player *get_player(const kw_controls *controls, int32_t player) {
    kwi_controls_check_player(controls, player);
    return &controls->players[player];
}

bool kw_controls_held(const kw_controls *controls, int32_t player, uint32_t buttons) {
    return (get_player(controls, player)->held & buttons) != 0;
}

bool kw_controls_pressed(const kw_controls *controls, int32_t player, uint32_t buttons) {
    const kwi_player *state = get_player(controls, player);
    return (state->held & ~state->previous & buttons) != 0;
}

bool kw_controls_released(const kw_controls *controls, int32_t player, uint32_t buttons) {
    const kwi_player *state = get_player(controls, player);
    return (~state->held & state->previous & buttons) != 0;
}

bool kw_controls_repeated(const kw_controls *controls, int32_t player, uint32_t buttons) {
    const kwi_player *state = get_player(controls, player);
    for (int action = 0; action < KWI_ACTION_COUNT; action++) {
        const uint32_t frames = state->held_frames[action];
        const bool repeats = frames > REPEAT_DELAY && frames % REPEAT_PERIOD == 1;
        if ((buttons >> action & 1) && (frames == 1 || repeats)) {
            return true;
        }
    }
    return false;
}

static int16_t to_pixel(float coordinate) {
    return (int16_t)kw_floor(kw_clamp(coordinate, INT16_MIN, INT16_MAX));
}

kw_input kw_controls_input(const kw_controls *controls, int32_t player) {
    const kwi_player *state = get_player(controls, player);
    kw_input input = {.buttons = state->held & ~controls->outside};
    memcpy(input.axes, state->axes, sizeof input.axes);
    if (player == 0) {
        input.pointer_x = to_pixel(controls->pointer.x);
        input.pointer_y = to_pixel(controls->pointer.y);
    }
    return input;
}

kw_vec2 kw_controls_direction(const kw_controls *controls, int32_t player) {
    const kwi_player *state = get_player(controls, player);
    return kwi_direction_of(state->held, state->axes);
}

const char *kw_controls_any_pressed(const kw_controls *controls) {
    return kwi_source_name(controls->pressed);
}
