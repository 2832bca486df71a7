// Named actions, bound to keys, mouse buttons and pads. The app owns them: kw_app_controls.
//
// An action is one bit of kw_input.buttons, such as KW_A. A world gets them through its input, and
// must never read them from here; these functions are for menus and for games with no world.
// A binding is a name, in any case: "Z", "Left Shift", "Mouse Left", "Pad A", "Stick Up".
// docs/controls.md lists them. Players count from 0, and one that the game does not have asserts.
#ifndef KOWAZA_CONTROLS_H
#define KOWAZA_CONTROLS_H

#include <kowaza/buffer.h>
#include <kowaza/error.h>
#include <kowaza/input.h>

KW_BEGIN_DECLS

typedef struct kw_controls kw_controls;

enum { KW_MAX_BINDINGS = 8 }; // for one action of one player

// Adds an action, or changes a standard one. Its bindings are taken from the other standard ones.
typedef struct kw_action_desc {
    uint32_t button;  // exactly one bit
    const char *name; // for saved bindings: letters, digits, '_' and '-'. NULL keeps a standard one
    // For each player, names between commas: "Z, Space, Pad A". For the first, NULL keeps the
    // standard bindings. For the others, NULL means the first player's pad bindings.
    const char *bindings[KW_MAX_PLAYERS];
    bool outside; // for menus alone: the world, and so a replay, never sees it
} kw_action_desc;

// Whether any of `buttons` is down in this frame, went down in it, or came up in it.
// A tap that is shorter than a frame is down for one frame.
KW_API bool kw_controls_held(const kw_controls *controls, int32_t player, uint32_t buttons);
KW_API bool kw_controls_pressed(const kw_controls *controls, int32_t player, uint32_t buttons);
KW_API bool kw_controls_released(const kw_controls *controls, int32_t player, uint32_t buttons);

// Like kw_controls_pressed, and then true ten times a second while it is held: a menu's cursor.
KW_API bool kw_controls_repeated(const kw_controls *controls, int32_t player, uint32_t buttons);

// What the player's devices give the world in this frame. Axes 0 and 1 are the left stick and 2 and
// 3 the right one, past the dead zone. The first player has the mouse, in logical pixels from the
// top left of the picture; the world gets it from the top left of its `view`.
KW_API kw_input kw_controls_input(const kw_controls *controls, int32_t player);

// Where the player steers, no longer than 1, as kw_direction gives it within a world.
KW_API kw_vec2 kw_controls_direction(const kw_controls *controls, int32_t player);

// The name of a key or button that went down in this frame, bound or not; NULL when none did.
// Like every binding's name that is returned here, it is never freed.
KW_API const char *kw_controls_any_pressed(const kw_controls *controls);

// The name of the player's pad, or NULL without one. Valid until the next frame.
KW_API const char *kw_controls_pad_name(const kw_controls *controls, int32_t player);

// Runs the two motors of the player's pads, each from 0 to 1, for up to a minute, in place of any
// rumble so far. 0 frames stops them. Inside a world, use kw_rumble.
KW_API void kw_controls_rumble(kw_controls *controls, int32_t player, float heavy, float light,
                               int32_t frames);

// The name of an action, which lives as long as `controls`. NULL for a bit that is not one.
KW_API const char *kw_controls_action_name(const kw_controls *controls, uint32_t button);

// The name of an action's binding number `index`, from 0. NULL past the last.
KW_API const char *kw_controls_binding(const kw_controls *controls, int32_t player, uint32_t button,
                                       int32_t index);

// Keys are named by their place on a US keyboard. This gives the ASCII character on that key of the
// player's own ("W" for "Z" in France), or else `binding`. Valid until the next call.
KW_API const char *kw_controls_label(kw_controls *controls, const char *binding);

// Replaces an action's bindings with names between commas; "" leaves none. On an unknown name, or
// more than KW_MAX_BINDINGS, nothing changes.
KW_API bool kw_controls_bind(kw_controls *controls, int32_t player, uint32_t button,
                             const char *bindings, kw_error *error);

// "Press a key": the next key or button replaces the action's bindings on that kind of device
// (keyboard and mouse, or pad). An action that would lose its last one there gets the old one in
// exchange. Escape cancels, and so does a `button` of 0. Meanwhile every action reads as up.
KW_API void kw_controls_rebind(kw_controls *controls, int32_t player, uint32_t button);
KW_API bool kw_controls_is_rebinding(const kw_controls *controls);

// Goes back to the bindings that the game started with.
KW_API void kw_controls_reset(kw_controls *controls);

// Appends all bindings to `out`, as text that a person can edit. Look at `out->failed`.
KW_API void kw_controls_save(const kw_controls *controls, kw_buffer *out);

// Applies such text. Actions that it leaves out stay as they are. On failure nothing changes, and
// the error names the line.
KW_API bool kw_controls_load(kw_controls *controls, const char *text, size_t size, kw_error *error);

KW_END_DECLS

#endif
