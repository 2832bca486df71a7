// Levels as a world keeps them. When the world is sealed, each level becomes a plan: the list of
// tasks that entering it spawns, with their shapes built. Only a few numbers are state.
#ifndef KOWAZA_WORLD_LEVEL_LEVEL_H
#define KOWAZA_WORLD_LEVEL_LEVEL_H

#include "import/model/model.h"
#include "world/task/pool.h"

#include <kowaza/level.h>

typedef struct kwi_level_spawn {
    int32_t kind;
    kw_vec2 pos;
    float angle;
    kw_flip flip;
    kw_shape shape; // the task's own; KW_SHAPE_NONE leaves it its kind's
    const kw_map_object *object;
    const kwi_map_tile *tile; // that the editor showed for it; may be NULL
    kwi_placement picture;    // of that tile, from `pos`
} kwi_level_spawn;

typedef struct kwi_level_plan {
    const kw_level *level;
    const kwi_level_spawn *spawns[KWI_RANGE_COUNT]; // of play, and of decoration
    uint32_t spawn_counts[KWI_RANGE_COUNT];
    const bool *tile_is_task;   // by the map's tile
    const bool *object_is_task; // by the level's object
    int32_t last_layer_behind;  // the layers after this one are drawn over the tasks
} kwi_level_plan;

// A level's tasks are spawned in a row, so a task's serial tells which entry of the plan it is.
typedef struct kwi_level_serials {
    uint64_t first, count;
} kwi_level_serials;

typedef struct kwi_level_state {
    int32_t current;
    int32_t requested; // a level, KW_NO_LEVEL, or KWI_NO_REQUEST
    uint32_t entered_frame;
    kwi_level_serials serials[KWI_RANGE_COUNT];
} kwi_level_state;

enum { KWI_NO_REQUEST = -2 };

// A world without levels has none of this.
typedef struct kwi_levels {
    kw_buffer levels; // pointers, as they were defined

    // Made when the world is sealed
    kwi_level_plan *plans;
    kw_arena arena;
    kw_buffer compounds; // pointers

    kwi_level_state state;
} kwi_levels;

// ---- define.c. Each does nothing in a world without levels.

bool kwi_levels_seal(kw_world *world, kw_error *error);
void kwi_levels_unseal(kw_world *world);
void kwi_levels_destroy(kw_world *world);

// ---- enter.c

void kwi_levels_empty(kw_world *world);

// Removes the last level's tasks, and lets `settle` free their slots before it spawns the next's.
void kwi_levels_change(kw_world *world, void (*settle)(kw_world *world));

static inline bool kwi_levels_will_change(const kw_world *world) {
    return world->levels && world->levels->state.requested != KWI_NO_REQUEST;
}

// The entry from which a task was spawned under `state`, or NULL.
const kwi_level_spawn *kwi_level_spawn_under(const kw_world *world, const kwi_level_state *state,
                                             const kw_task *task);

// These give NULL when no level is in play, or when the task is not the level's.
KW_API const kwi_level_plan *kwi_level_current_plan(const kw_world *world);
KW_API const kwi_level_spawn *kwi_level_spawn_of(const kw_world *world, const kw_task *task);

#endif
