// Turning a level into its plan.
#ifndef KOWAZA_WORLD_LEVEL_PLANNER_H
#define KOWAZA_WORLD_LEVEL_PLANNER_H

#include "world/level/level.h"

#include <kowaza/compound.h>

enum { KWI_NO_KIND = -1, KWI_MAX_OUTLINE_POINTS = 4096 };

// What a tile, a shape, an object or a layer says about the kind that it belongs to.
typedef struct kwi_claim {
    int32_t kind;   // or KWI_NO_KIND
    bool one_way;   // it is a platform
    bool opts_out;  // its property `solid` is false
    bool is_marked; // its kind comes from a property, or from the class "solid"
} kwi_claim;

// A convex part of a collision shape of a tile, in pixels from the tile's top left.
typedef struct kwi_tile_part {
    kw_shape shape;
    kwi_claim claim; // the shape's own
} kwi_tile_part;

typedef struct kwi_tile_plan {
    kwi_claim claim;
    size_t first_part, part_count;
    uint64_t digest; // of its class and properties; 0 when it has neither
} kwi_tile_plan;

// The first failure sticks, and later calls do nothing.
typedef struct kwi_planner {
    kw_world *world;
    kw_error error;
    int32_t solid_kind; // of the class "solid", or KWI_NO_KIND
    uint64_t digest;

    // Of the current map
    const kwi_map_model *model;
    kw_buffer tiles;      // of kwi_tile_plan
    kw_buffer tile_parts; // of kwi_tile_part
    bool *tile_is_task;

    // Of the current level
    kw_buffer spawns[KWI_RANGE_COUNT];
    kw_buffer *scenery; // by kind: the kw_compound_part of the one task that has them all
    size_t part_count;
    bool layer_has_tasks;

    kw_buffer pieces, parts, points; // room to work in
} kwi_planner;

static inline bool kwi_planner_is_well(const kwi_planner *planner) {
    return planner->error.code == KW_OK;
}

static inline const kwi_tile_plan *kwi_planner_tile(const kwi_planner *planner,
                                                    const kwi_map_tile *tile) {
    return (const kwi_tile_plan *)planner->tiles.data + tile->index;
}

// ---- classes.c

int32_t kwi_kind_of_class(const kw_world *world, const char *name);

// Whether a kind has no shape of its own, and so takes the one from the map.
bool kwi_kind_takes_shape(const kw_world *world, int32_t kind);

// Whether a kind has no sprite either, so that one task of it can stand for many tiles.
bool kwi_kind_is_scenery(const kw_world *world, int32_t kind);

// By class, or else by name, or else by a property that is true.
kwi_claim kwi_claim_of(const kwi_planner *planner, const char *class_name, const char *name,
                       kw_properties properties);

// Fills in what `own` leaves open from `outer`, of which it is a part.
kwi_claim kwi_claim_within(const kwi_planner *planner, kwi_claim own, kwi_claim outer);

// The kind that a claim comes to in the end, for something with or without collision shapes.
int32_t kwi_claimed_kind(const kwi_planner *planner, kwi_claim claim, bool has_shapes);

// ---- convex.c

// Replaces `planner->pieces` with convex shapes that cover an object, measured from `origin`.
// Gives their number.
size_t kwi_cut_outline(kwi_planner *planner, const kw_map_object *object, kw_vec2 origin);

// A rectangle if the points form an upright one, and else a polygon.
kw_shape kwi_convex_shape(const kw_vec2 *points, int32_t count);

// A part of a tile, where the tile is placed.
kw_shape kwi_place_part(const kw_shape *part, const kwi_map_tile *tile, const kwi_placement *place);

// ---- digest.c. The digest covers all of a level that can change play.

void kwi_digest_bytes(kwi_planner *planner, const void *bytes, size_t size);
void kwi_digest_shape(kwi_planner *planner, const kw_shape *shape);
void kwi_digest_object(kwi_planner *planner, const kw_map_object *object);
void kwi_digest_level(kwi_planner *planner, const kw_level *level);
uint64_t kwi_digest_of_tile(const kwi_map_tile *tile);

// ---- plan.c

// Zeroed memory that lasts as long as the plans. NULL after a failure.
void *kwi_planner_new(kwi_planner *planner, size_t size);
void kwi_planner_push(kwi_planner *planner, kw_buffer *list, const void *item, size_t size);
void kwi_planner_add_spawn(kwi_planner *planner, const kwi_level_spawn *spawn);
void kwi_planner_add_scenery(kwi_planner *planner, int32_t kind, kw_shape shape, bool one_way);

// One shape for a list of kw_compound_part.
kw_shape kwi_planner_join(kwi_planner *planner, const kw_buffer *parts);

// ---- plan_tiles.c and plan_objects.c

// Notes what each tile of the current map is to play.
void kwi_plan_map_tiles(kwi_planner *planner);
void kwi_plan_layer_tiles(kwi_planner *planner, const kw_map_layer *layer, kwi_claim claim);

// Adds a tile's collision shapes, or else `whole`, to the scenery of the kinds that they belong to.
void kwi_plan_tile_scenery(kwi_planner *planner, const kwi_map_tile *tile,
                           const kwi_placement *place, kwi_claim claim, const kw_shape *whole);

// `is_task` has an entry for each of the layer's objects.
void kwi_plan_layer_objects(kwi_planner *planner, const kw_map_layer *layer, kwi_claim claim,
                            bool *is_task);

#endif
