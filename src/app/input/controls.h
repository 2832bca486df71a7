// The inside of kw_controls. Events change which sources are down, at any time; once a frame,
// kwi_controls_latch turns that into what the game reads.
#ifndef KOWAZA_APP_CONTROLS_H
#define KOWAZA_APP_CONTROLS_H

#include "app/input/source.h"

#include <kowaza/controls.h>
#include <kowaza/maths.h>

#include <SDL.h>

enum {
    KWI_ACTION_COUNT = 32,
    KWI_ACTION_NAME_SIZE = 32,
    KWI_MAX_PADS = 8,
    KWI_LABEL_SIZE = 32,
};

typedef struct kwi_bindings {
    kwi_input_source sources[KW_MAX_BINDINGS];
    int32_t count;
} kwi_bindings;

typedef struct kwi_keymap {
    kwi_bindings of[KW_MAX_PLAYERS][KWI_ACTION_COUNT];
} kwi_keymap;

typedef enum kwi_source_state {
    KWI_SOURCE_UP,
    KWI_SOURCE_DOWN,
    KWI_SOURCE_MUTED, // down, but it does not count until it is pressed again
} kwi_source_state;

// The keyboard with the mouse, or one pad.
typedef struct kwi_input_device {
    uint8_t state[KWI_SOURCE_COUNT]; // kwi_source_state
} kwi_input_device;

typedef struct kwi_pad {
    SDL_Joystick *joystick;         // NULL in a free slot
    SDL_GameController *controller; // NULL when SDL has no mapping for it
    int32_t player;
    int16_t axes[KW_AXIS_COUNT];
    bool has_centred[KW_AXIS_COUNT]; // whether each axis has been near its centre yet
    kwi_input_device device;
} kwi_pad;

typedef struct kwi_player {
    uint32_t down; // as the devices are now
    uint32_t held, previous;
    uint8_t waiting_presses[KWI_ACTION_COUNT];
    uint32_t held_frames[KWI_ACTION_COUNT];
    int16_t axes[KW_AXIS_COUNT];
} kwi_player;

struct kw_controls {
    int32_t player_count;
    float dead_zone;
    char action_names[KWI_ACTION_COUNT][KWI_ACTION_NAME_SIZE];
    uint32_t outside; // actions that the world does not see
    kwi_keymap keymap, initial_keymap;

    kwi_input_device keyboard;
    kwi_pad pads[KWI_MAX_PADS];
    kwi_player players[KW_MAX_PLAYERS];
    uint32_t touched;       // the first player's actions, by a page's touch controls
    uint32_t muted_touches; // as KWI_SOURCE_MUTED
    kw_vec2 pointer;
    kwi_input_source next_pressed, pressed;

    int32_t rebind_player;
    uint32_t rebind_button; // 0 unless the next press is awaited
    char label[KWI_LABEL_SIZE];
};

typedef struct kwi_controls_desc {
    int32_t players;
    float dead_zone;
    const kw_action_desc *actions;
    size_t action_count;
} kwi_controls_desc;

// controls.c
bool kwi_controls_init(kw_controls *controls, const kwi_controls_desc *desc, kw_error *error);
void kwi_controls_handle(kw_controls *controls, const SDL_Event *event);
void kwi_controls_set(kw_controls *controls, kwi_input_device *device, kwi_input_source source,
                      bool down);
void kwi_controls_touch(kw_controls *controls, uint32_t buttons);
void kwi_controls_refresh(kw_controls *controls);
void kwi_controls_mute(kw_controls *controls);
void kwi_controls_latch(kw_controls *controls);
void kwi_controls_check_player(const kw_controls *controls, int32_t player);

// bindings.c
bool kwi_bindings_init(kw_controls *controls, const kwi_controls_desc *desc, kw_error *error);
bool kwi_bindings_parse(kwi_bindings *out, const char *text, size_t size, kw_error *error);
bool kwi_bindings_use(const kw_controls *controls, kwi_input_source source);
void kwi_bindings_capture(kw_controls *controls, kwi_input_source source);

// pads.c
void kwi_pads_handle(kw_controls *controls, const SDL_Event *event);
void kwi_pads_read_axes(const kw_controls *controls, int32_t player, int16_t axes[KW_AXIS_COUNT]);
void kwi_pads_close(kw_controls *controls);

#endif
