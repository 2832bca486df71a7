// The game that these tests play online. Each player steers a ship, and A fires with a signal and
// a sound. Every bit of every input goes into its state, so no wrong one can pass unseen.
#ifndef KOWAZA_TESTS_NET_GAME_H
#define KOWAZA_TESTS_NET_GAME_H

#include <kowaza/kowaza.h>

enum { GAME_STARTED = -1 }; // a signal's code; any other is a player who has fired

// It takes three packets.
KW_STATE(game_start, { uint8_t level[2500]; });

typedef struct game {
    int32_t players;
    int32_t stray_at; // the step to this frame comes out differently here; 0 for none
    int32_t ship_radius;
    bool is_silent;
} game;

// Its `user` is `options`.
kw_app_desc game_desc(game *options);

// Started, with no seed or data. Only the name, version and rules of `identity` count.
kw_world *game_create(game *options, kw_world_desc identity);

// A person with a keyboard, who changes keys several times a second.
kw_input game_keys(int32_t player, uint32_t frame);

// The same, with a stick that never rests.
kw_input game_stick(int32_t player, uint32_t frame);

// The worst case: every word changes on every frame.
kw_input game_noise(int32_t player, uint32_t frame);

#endif
