// The storm: a field of bullets that is kept full from one point, and a player who flies round it.
#ifndef KOWAZA_BENCH_WORLD_STORM_H
#define KOWAZA_BENCH_WORLD_STORM_H

#include <kowaza/world.h>

enum { STORM_SIDE = 1024, STORM_SEED = 1, STORM_PLAYER_RADIUS = 2, STORM_BULLET_RADIUS = 3 };

// Long enough for the first bullets, which all leave at once, to be spread over every age.
enum { STORM_WARM_FRAMES = 1500 };

// Speeds are from 1 to 4.
static const float STORM_SPEED = 2.5F;
static const float STORM_SPEED_JITTER = 1.5F;
static const kw_vec2 STORM_SOURCE = {512, 256};

KW_STATE(storm_globals, {
    uint64_t hits;
    uint64_t emitted;
});

// A storm of `count` bullets, warmed up. NULL on failure.
kw_world *storm_create(int32_t count, int32_t players, const kw_allocator *allocator,
                       kw_error *error);

kw_vec2 storm_player_pos(uint32_t frame);

#endif
