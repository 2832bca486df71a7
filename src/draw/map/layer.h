// One layer of a map while it is being drawn.
#ifndef KOWAZA_DRAW_MAP_LAYER_H
#define KOWAZA_DRAW_MAP_LAYER_H

#include "draw/map/map.h"

typedef struct kwi_layer_painter {
    const kwi_map_painter *map;
    const kw_map_layer *layer;
    kw_vec2 offset; // with parallax
    kw_rect seen;   // in the layer's own coordinates
    int32_t hint;   // for kwi_map_cell
} kwi_layer_painter;

// From `first` to `last`, both included.
typedef struct kwi_steps {
    int32_t first, last;
} kwi_steps;

// The steps of `pitch` pixels that come within `margin` of a stretch.
static inline kwi_steps kwi_steps_near(float start, float size, float margin, float pitch) {
    const float far = 1 << 24; // beyond every cell, and safe to add and subtract
    return (kwi_steps){kw_floor(kw_clamp((start - margin) / pitch, -far, far)),
                       kw_floor(kw_clamp((start + size + margin) / pitch, -far, far))};
}

static inline bool kwi_map_tile_is_task(const kwi_map_painter *painter, const kwi_map_tile *tile) {
    return painter->tile_is_task && painter->tile_is_task[tile->index];
}

// `place` is in the layer's own coordinates.
void kwi_layer_paint(const kwi_layer_painter *p, const kwi_map_tile *tile, kwi_placement place,
                     float opacity);

void kwi_layer_paint_cells(kwi_layer_painter *p);

#endif
