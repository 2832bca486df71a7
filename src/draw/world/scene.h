// One call of kw_draw_world, as its parts share it.
#ifndef KOWAZA_DRAW_WORLD_SCENE_H
#define KOWAZA_DRAW_WORLD_SCENE_H

#include "draw/map/map.h"
#include "draw/world/world.h"
#include "world/level/level.h"

typedef struct kwi_scene {
    kw_draw *draw;
    const kw_world *world;
    kwi_state base; // with the view's top left as its origin
    kw_vec2 camera, shake;
    float zoom, lag;
    kwi_map_painter painter;
    kw_buffer deferred; // what waits to be sorted by y
} kwi_scene;

// ---- scene.c

// Sets the layer, the blend mode, and the coordinates of things with that `parallax`.
void kwi_scene_enter(const kwi_scene *scene, int32_t layer, kw_blend blend, float parallax);
void kwi_scene_enter_kind(const kwi_scene *scene, const kw_kind_desc *kind);
void kwi_scene_draw_task(const kwi_scene *scene, const kw_task *task);

// ---- level.c

void kwi_scene_draw_level(kwi_scene *scene);

// ---- y_sort.c

void kwi_scene_defer_task(kwi_scene *scene, const kw_task *task);
void kwi_scene_defer_tile(void *scene, const kwi_tile_picture *picture);
void kwi_scene_draw_deferred(kwi_scene *scene);

#endif
