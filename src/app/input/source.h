// A source is anything that can be pressed: a key, a mouse button, or a part of a pad.
// Keys have the numbers of SDL's scancodes. Only names are ever stored.
#ifndef KOWAZA_APP_SOURCE_H
#define KOWAZA_APP_SOURCE_H

#include <kowaza/api.h>

typedef uint16_t kwi_input_source;

enum {
    KWI_NO_SOURCE = 0,
    KWI_KEY_COUNT = 256,

    KWI_MOUSE_LEFT = KWI_KEY_COUNT, // in SDL's order
    KWI_MOUSE_MIDDLE,
    KWI_MOUSE_RIGHT,
    KWI_MOUSE_BACK,
    KWI_MOUSE_FORWARD,
    KWI_WHEEL_UP,
    KWI_WHEEL_DOWN,

    KWI_PAD_FIRST,
    KWI_PAD_A = KWI_PAD_FIRST, // in the order of SDL_GameControllerButton
    KWI_PAD_B,
    KWI_PAD_X,
    KWI_PAD_Y,
    KWI_PAD_SELECT,
    KWI_PAD_HOME,
    KWI_PAD_START,
    KWI_PAD_L3,
    KWI_PAD_R3,
    KWI_PAD_L1,
    KWI_PAD_R1,
    KWI_PAD_UP,
    KWI_PAD_DOWN,
    KWI_PAD_LEFT,
    KWI_PAD_RIGHT,
    KWI_PAD_EXTRA_FIRST,
    KWI_PAD_EXTRA_LAST = KWI_PAD_EXTRA_FIRST + 7,
    KWI_PAD_L2,
    KWI_PAD_R2,
    KWI_STICK_FIRST, // two for each axis: its low end, then its high end
    KWI_SOURCE_COUNT = KWI_STICK_FIRST + 8,
};

static inline bool kwi_source_is_pad(kwi_input_source source) {
    return source >= KWI_PAD_FIRST;
}

// NULL for a key that has no name, and so cannot be bound.
const char *kwi_source_name(kwi_input_source source);

// KWI_NO_SOURCE for an unknown name.
kwi_input_source kwi_source_find(const char *name, size_t size);

// Compares as people type: case, spaces and underscores make no difference.
bool kwi_names_match(const char *name, const char *text, size_t size);

#endif
