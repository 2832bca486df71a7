// A scene for two players that uses every part of the world. Its hash is committed, and the samples
// of the stored formats were made from it, so what it does must never change.
#ifndef KOWAZA_TESTS_TIME_SCENE_H
#define KOWAZA_TESTS_TIME_SCENE_H

#include <kowaza/world.h>

enum { SCENE_PLAYERS = 2, SCENE_VERSION = 3, SCENE_SEED = 2026, SCENE_LAST_FRAME = 2000 };

KW_STATE(scene_start, { int32_t difficulty; });

// Its kinds are defined, and it has not started. NULL when out of memory.
kw_world *scene_create(uint32_t version, const kw_allocator *allocator);

// The same, pinned to a set of rules.
kw_world *scene_create_under(int32_t rules, uint32_t version, const kw_allocator *allocator);

// What the players press on a frame.
void scene_inputs(uint32_t frame, kw_input inputs[SCENE_PLAYERS]);

// Steps on those inputs until the world is on `frame`.
void scene_play_to(kw_world *world, uint32_t frame);

#endif
