// Random rooms of solids of every shape, with one task that moves among them.
#ifndef KOWAZA_TESTS_WORLD_ROOM_H
#define KOWAZA_TESTS_WORLD_ROOM_H

#include "fixture.h"

enum { ROOM_SOLIDS = 7, ROOM_GRID = 6, ROOM_PATH_POINTS = 3, ROOM_HALF = 60 };

typedef struct room_thing {
    kw_shape shape; // a mask, tiles or a path is made from the members below
    uint8_t cells[ROOM_GRID][ROOM_GRID];
    float tile_size;
    kw_vec2 path[ROOM_PATH_POINTS];
    kw_vec2 pos, vel;
} room_thing;

typedef struct room {
    kw_motion motion;
    room_thing mover;
    room_thing solids[ROOM_SOLIDS];
} room;

// A room as a world.
typedef struct room_world {
    kw_world *world;
    kw_task *mover;
    kw_task *solids[ROOM_SOLIDS];
} room_world;

typedef enum symmetry { MIRROR, QUARTER_TURN } symmetry;

// The solids stand still, and the mover starts outside them. With `whole`, every number is an
// integer, so that exact touches and ties are common.
room room_make(kw_random *random, kw_motion motion, kw_shape_type mover, bool whole);

kw_vec2 room_random_vec(kw_random *random, float reach, bool whole);

// Both are exact.
kw_vec2 reflect_vec(kw_vec2 v, symmetry how);
room room_reflect(const room *original, symmetry how);

// The caller destroys the world.
room_world room_open(const room *plan);

// How deep the mover is in its solids.
float room_depth(const room_world *in);

#endif
