// What the parts of kw_draw_world share.
#ifndef KOWAZA_DRAW_PRIVATE_WORLD_H
#define KOWAZA_DRAW_PRIVATE_WORLD_H

#include "draw/shapes/primitives.h"
#include "draw/sprites/sprite.h"

#include <kowaza/draw_world.h>
#include <kowaza/material.h>
#include <kowaza/world.h>

// ---- view.c

// The view to follow a world with. A world that has none takes the place of the one least recent.
kwi_view *kwi_view_of(kw_draw *draw, const void *world);

// Notes the frame and the camera of a world that is about to be drawn.
void kwi_view_follow(kwi_view *view, const void *world, uint32_t frame, kw_rect camera);
kw_vec2 kwi_view_shake(const kwi_view *view);

// ---- task.c

// NULL for a kind with no sprite.
kwi_sheet *kwi_kind_sheet(kw_draw *draw, const kw_kind_desc *kind);

// The colour of a kind's bare shape, under a tint and a fade. False when it is invisible.
bool kwi_kind_color(const kw_kind_desc *kind, kw_color tint, float fade, kw_color *color);

// `fade`, deepened towards the end of a lifetime.
float kwi_kind_fade(const kw_kind_desc *kind, int32_t age, int32_t lifetime, float fade);

// Stretches a sprite along a capsule, segment or path. False for any other shape.
bool kwi_draw_laser(kw_draw *draw, kwi_sheet *sheet, const kw_shape *shape,
                    const kw_sprite_desc *look);

// ---- level.c

// Draws a task that has no sprite as its level would have it. False leaves it to show as its shape.
bool kwi_draw_level_task(kw_draw *draw, const kw_world *world, const kw_task *task,
                         const kw_sprite_desc *look);

// ---- swarm.c

// `lag` is the part of a step by which to move the bullets back.
void kwi_draw_swarm(kw_draw *draw, const kw_world *world, int32_t kind, float lag);

// ---- grids.c. `corner` is the top left. With no sheet they draw solid cells in the look's tint.

void kwi_draw_tiles(kw_draw *draw, const kw_tiles *tiles, kw_vec2 corner, kwi_sheet *sheet,
                    const kw_sprite_desc *look);
void kwi_draw_tiles_outline(kw_draw *draw, const kw_tiles *tiles, kw_vec2 corner, float thickness,
                            kw_color color);
void kwi_draw_mask(kw_draw *draw, const kw_mask *mask, kw_vec2 corner, kwi_sheet *sheet,
                   const kw_sprite_desc *look);
void kwi_draw_mask_outline(kw_draw *draw, const kw_mask *mask, kw_vec2 corner, float thickness,
                           kw_color color);

#endif
