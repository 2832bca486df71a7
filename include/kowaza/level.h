// Playing the levels of Tiled and LDtk maps. docs/maps.md tells the whole story.
//
// Entering a level spawns what the editor placed. An object or a tile belongs to the kind that has
// its class as `name`, or among its `classes`. Whatever has collision shapes and belongs to no kind
// counts as the class "solid". kw_draw_world draws the level that is in play.
#ifndef KOWAZA_LEVEL_H
#define KOWAZA_LEVEL_H

#include <kowaza/map.h>
#include <kowaza/task.h>

KW_BEGIN_DECLS

enum { KW_NO_LEVEL = -1 };

// Adds a map's levels to a world's definitions, numbered on from those that it has. The map is not
// copied, and must outlive the world. An app does this for the `maps` in its descriptor.
KW_API void kw_define_levels(kw_world *world, const kw_map *map);

KW_API int32_t kw_level_count(const kw_world *world);

// NULL for a number that is not defined.
KW_API const kw_level *kw_level_get(const kw_world *world, int32_t number);

// The number of the first level with that name, or KW_NO_LEVEL.
KW_API int32_t kw_level_find(const kw_world *world, const char *name);

// Asks for a level, or for the current one afresh. The change comes when `start` returns, or else
// before the next step's updates. The tasks that the last level spawned then die, with their
// children, of KW_DEATH_CLEARED; all others stay. Any number that is not defined leaves no level.
KW_API void kw_level_enter(kw_world *world, int32_t number);

// The level that is in play. KW_NO_LEVEL and NULL when there is none.
KW_API int32_t kw_level_number(const kw_world *world);
KW_API const kw_level *kw_level_current(const kw_world *world);

// The object from which the level spawned a task. A task that came from one tile has an object with
// the tile's class and properties, and the id 0. Any other task, or NULL, has an empty one.
KW_API const kw_map_object *kw_task_object(const kw_world *world, const kw_task *task);

KW_END_DECLS

#endif
