// Drawing maps: which tiles are in sight, and their pictures.
#ifndef KOWAZA_DRAW_MAP_MAP_H
#define KOWAZA_DRAW_MAP_MAP_H

#include "draw/context/context.h"
#include "import/model/model.h"

#include <kowaza/broad.h>

// What a context keeps for one map. It holds no pointer into the map, which may be freed first.
typedef struct kwi_map_cache {
    struct kwi_map_cache *next;
    uint64_t picture_key; // the map's
    uint64_t last_frame;  // on which it was used
    uint64_t assets_version;
    struct kwi_held_image *images;
    kwi_slot *slots;    // by tile
    kw_broad **indices; // by layer: of its loose tiles, made when it is first drawn
    int32_t image_count, tile_count, layer_count;
    kw_buffer found; // room for the answer of an index
} kwi_map_cache;

// One tile, ready to draw.
typedef struct kwi_tile_picture {
    const kwi_map_tile *tile;
    kwi_placement place;
    kw_color tint;
    float fade;
} kwi_tile_picture;

// A level while it is being drawn.
typedef struct kwi_map_painter {
    kw_draw *draw;
    const kw_level *level;
    kwi_map_cache *cache;
    int64_t time; // milliseconds, for animations
    bool has_parallax;
    // What tasks stand in for is left out. By the map's tile and by the level's object; may be
    // NULL.
    const bool *tile_is_task, *object_is_task;
    // Takes each picture instead of its being drawn at once; may be NULL.
    void (*collect)(void *context, const kwi_tile_picture *picture);
    void *context;
} kwi_map_painter;

// ---- cache.c

// NULL when out of memory, which is reported.
kwi_map_cache *kwi_map_cache_of(kw_draw *draw, const kwi_map_model *model);
void kwi_map_caches_free(kw_draw *draw);

// Where a tile is, after putting it in the atlas if need be. NULL on failure, which is reported.
const kwi_cell *kwi_map_tile_cell(const kwi_map_painter *painter, const kwi_map_tile *tile);

// The indices of a layer's loose tiles that touch `area`, in ascending order.
const uint32_t *kwi_map_loose_in(const kwi_map_painter *painter, const kwi_layer_content *content,
                                 kw_rect area, uint32_t *count);

// ---- layer.c

void kwi_map_draw_tile(const kwi_map_painter *painter, const kwi_tile_picture *picture);
void kwi_map_draw_layer(const kwi_map_painter *painter, const kw_map_layer *layer);

// ---- level.c

// False when nothing can be drawn.
bool kwi_map_painter_begin(kwi_map_painter *painter, kw_draw *draw, const kw_level *level,
                           uint32_t frame);
void kwi_map_draw_background(const kwi_map_painter *painter);

#endif
