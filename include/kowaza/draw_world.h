// Drawing a world, and the shapes that it collides with. Drawing only reads the world.
#ifndef KOWAZA_DRAW_WORLD_H
#define KOWAZA_DRAW_WORLD_H

#include <kowaza/draw.h>

KW_BEGIN_DECLS

typedef struct kw_shape kw_shape;
typedef struct kw_task kw_task;
typedef struct kw_world kw_world;

typedef struct kw_view_desc {
    kw_rect area; // where the world shows, and is clipped to; zero means everywhere
    float lag;    // shows moving things this part of a step earlier, from 0 to 1, to interpolate
} kw_view_desc;

// Draws terrain, tasks and swarms, each on its kind's layer. `view` may be NULL.
// A kind with no sprite and no `draw` callback shows as its shape, in its colour.
KW_API void kw_draw_world(kw_draw *draw, const kw_world *world, const kw_view_desc *view);

// Draws a task in the usual way, for a `draw` callback that only adds to it. The callback runs on
// its kind's layer and blend mode, in the coordinates of `task->pos`.
KW_API void kw_draw_task(kw_draw *draw, const kw_world *world, const kw_task *task);

// Shakes what kw_draw_world draws, but for screen-space kinds, by up to `strength` pixels. It dies
// away over `steps` steps of each world. A stronger shake that is under way goes on instead.
KW_API void kw_draw_shake(kw_draw *draw, float strength, int32_t steps);

// Draws a collision shape that is placed at `pos`: filled when `thickness` is 0, else its outline.
KW_API void kw_draw_shape(kw_draw *draw, const kw_shape *shape, kw_vec2 pos, float thickness,
                          kw_color color);

KW_END_DECLS

#endif
