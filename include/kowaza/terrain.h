// Terrain: a kind with `.terrain`, whose shape is tiles or a mask. Spawn a task of it to put it in
// play: the task's position is its top left, and its velocity scrolls it. The grid is state, so it
// can be destroyed and rewound. All tasks of one kind share it. Read it through kw_task_shape.
#ifndef KOWAZA_TERRAIN_H
#define KOWAZA_TERRAIN_H

#include <kowaza/task.h>

KW_BEGIN_DECLS

// Empties the pixels or tiles of `terrain` that `shape` covers at `pos`, a place in the world.
KW_API void kw_terrain_carve(kw_world *world, const kw_task *terrain, kw_shape shape, kw_vec2 pos);

// Sets those tiles to `value`, or makes those pixels solid if it is not 0.
KW_API void kw_terrain_fill(kw_world *world, const kw_task *terrain, kw_shape shape, kw_vec2 pos,
                            uint8_t value);

// The tile's value at a place in the world, or 1 for a solid pixel. 0 outside the grid.
KW_API uint8_t kw_terrain_at(const kw_world *world, const kw_task *terrain, kw_vec2 pos);

// A number that changes whenever the grid of `kind` may have, so that a picture of it can be kept.
// It is not state: play must not depend on it.
KW_API uint64_t kw_terrain_revision(const kw_world *world, int32_t kind);

KW_END_DECLS

#endif
