// What goes into a world: one kw_input for each player, on each step.
#ifndef KOWAZA_INPUT_H
#define KOWAZA_INPUT_H

#include <kowaza/id.h>
#include <kowaza/maths.h>

KW_BEGIN_DECLS

enum { KW_MAX_PLAYERS = 4, KW_AXIS_COUNT = 4, KW_AXIS_MAX = 32767 };

// Bits of `buttons`. KW_BUTTON_USER and all above it are the game's own.
typedef enum kw_button {
    KW_LEFT = 1 << 0,
    KW_RIGHT = 1 << 1,
    KW_UP = 1 << 2,
    KW_DOWN = 1 << 3,
    KW_A = 1 << 4,
    KW_B = 1 << 5,
    KW_X = 1 << 6,
    KW_Y = 1 << 7,
    KW_START = 1 << 8,
    KW_SELECT = 1 << 9,
    KW_BUTTON_USER = 1 << 10,
} kw_button;

typedef struct kw_input {
    uint32_t buttons;
    int16_t axes[KW_AXIS_COUNT];  // x and y of the left stick, then of the right; +-KW_AXIS_MAX
    int16_t pointer_x, pointer_y; // pixels from the view's top left
} kw_input;

// A player's input for this step. Players count from 0; one that is not in the game gives zeros.
KW_API kw_input kw_player_input(const kw_world *world, int32_t player);

// Whether any of `buttons` is down, went down on this step, or came up on this step.
KW_API bool kw_held(const kw_world *world, int32_t player, uint32_t buttons);
KW_API bool kw_pressed(const kw_world *world, int32_t player, uint32_t buttons);
KW_API bool kw_released(const kw_world *world, int32_t player, uint32_t buttons);

// The place in the world that the player points at, as the camera is now.
KW_API kw_vec2 kw_pointer(const kw_world *world, int32_t player);

// Where the player steers, no longer than 1: the left stick, or else the direction buttons.
KW_API kw_vec2 kw_direction(const kw_world *world, int32_t player);

KW_END_DECLS

#endif
