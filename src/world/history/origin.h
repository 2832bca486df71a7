// How a recorded run began, and the game that it was a run of.
#ifndef KOWAZA_WORLD_HISTORY_ORIGIN_H
#define KOWAZA_WORLD_HISTORY_ORIGIN_H

#include "world/core/state.h"

typedef struct kwi_replay_origin {
    uint32_t format;
    int32_t rules;
    uint32_t version;
    uint32_t players;
    uint64_t fingerprint;  // in format 1
    kw_buffer definitions; // in format 2; see definitions.h
    uint64_t seed;
    uint64_t hash;
    bool is_snapshot;
    kw_buffer data; // the start data, or the snapshots
} kwi_replay_origin;

// Fills an origin, whose buffers are empty, from where a world is now. False when out of memory.
bool kwi_origin_take(kwi_replay_origin *origin, kw_world *world);

// Refuses a world of another game or version. The world must be following the origin's rules.
bool kwi_origin_check_game(const kwi_replay_origin *origin, const kw_world *world, kw_error *error);

// Starts or restores a sealed world, to where the run began.
bool kwi_origin_begin(const kwi_replay_origin *origin, kw_world *world, kw_error *error);

#endif
