// The game that is played over the link: two ships that shoot at each other. It knows nothing of
// the network.
#ifndef DUEL_H
#define DUEL_H

#include <kowaza/kowaza.h>

enum { DUEL_PLAYERS = 2, DUEL_WIDTH = 148, DUEL_HEIGHT = 160 };

// A started world, for kw_world_destroy. NULL on failure.
kw_world *duel_create(uint64_t seed, kw_error *error);

// How often a player has hit the other.
int32_t duel_score(const kw_world *world, int32_t player);

#endif
