// What a layer's objects become: a task each, or a part of their kind's scenery.
#include "world/level/planner.h"

// An object with the picture that it shows, if any.
typedef struct placed_object {
    const kw_map_object *object;
    const kwi_map_tile *tile;
    kwi_placement place; // in the level
    kwi_claim claim;
} placed_object;

static void add_part(kwi_planner *planner, kw_shape shape, bool one_way) {
    const kw_compound_part part = {shape, one_way};
    kwi_planner_push(planner, &planner->parts, &part, sizeof part);
}

// Puts the parts of an object's own outline in `planner->parts`, measured from its centre.
static void cut_object(kwi_planner *planner, const placed_object *placed) {
    const kw_map_object *object = placed->object;
    kw_buffer_clear(&planner->parts);
    if (object->type == KW_OBJECT_ELLIPSE && object->size.x == object->size.y &&
        object->size.x > 0) {
        add_part(planner, kw_circle(object->size.x / 2), placed->claim.one_way);
        return;
    }
    const size_t count = kwi_cut_outline(planner, object, object->pos);
    for (size_t i = 0; i < count; i++) {
        add_part(planner, ((const kw_shape *)planner->pieces.data)[i], placed->claim.one_way);
    }
}

static bool has_tile_shapes(const kwi_planner *planner, const placed_object *placed) {
    return placed->tile && kwi_planner_tile(planner, placed->tile)->part_count > 0;
}

static kw_shape shape_of(kwi_planner *planner, const placed_object *placed,
                         const kwi_placement *picture) {
    if (!has_tile_shapes(planner, placed)) {
        cut_object(planner, placed);
        return kwi_planner_join(planner, &planner->parts);
    }
    kw_buffer_clear(&planner->parts);
    const kwi_tile_plan *plan = kwi_planner_tile(planner, placed->tile);
    const kwi_tile_part *parts = (const kwi_tile_part *)planner->tile_parts.data + plan->first_part;
    for (size_t i = 0; i < plan->part_count; i++) {
        add_part(planner, kwi_place_part(&parts[i].shape, placed->tile, picture),
                 parts[i].claim.one_way || placed->claim.one_way);
    }
    return kwi_planner_join(planner, &planner->parts);
}

static void add_task(kwi_planner *planner, const placed_object *placed) {
    const kw_map_object *object = placed->object;
    kwi_level_spawn spawn = {.kind = placed->claim.kind,
                             .pos = object->pos,
                             .angle = object->angle,
                             .flip = object->flip,
                             .object = object,
                             .tile = placed->tile,
                             .picture = placed->place};
    spawn.picture.origin = kw_vec_sub(placed->place.origin, object->pos);
    if (kwi_kind_takes_shape(planner->world, spawn.kind)) {
        // The map's shape is flipped and turned already, and the task must not do that again.
        spawn.shape = shape_of(planner, placed, &spawn.picture);
        spawn.shape = kw_shape_transform(&spawn.shape, 0, spawn.flip);
        spawn.angle = planner->world->kinds[spawn.kind].desc.shape_turns ? 0 : spawn.angle;
    }
    kwi_planner_add_spawn(planner, &spawn);
    planner->layer_has_tasks = true;
}

static void add_scenery(kwi_planner *planner, const placed_object *placed) {
    if (has_tile_shapes(planner, placed)) {
        kwi_plan_tile_scenery(planner, placed->tile, &placed->place, placed->claim, NULL);
        return;
    }
    const int32_t kind = kwi_claimed_kind(planner, placed->claim, false);
    if (kind == KWI_NO_KIND) {
        return;
    }
    cut_object(planner, placed);
    const kw_compound_part *parts = (const kw_compound_part *)planner->parts.data;
    for (size_t i = 0; i < planner->parts.size / sizeof *parts; i++) {
        kwi_planner_add_scenery(planner, kind, kw_shape_offset(parts[i].shape, placed->object->pos),
                                parts[i].one_way);
    }
}

// Returns whether it becomes a task by itself.
static bool plan_object(kwi_planner *planner, placed_object *placed, kwi_claim of_layer) {
    const kw_map_object *object = placed->object;
    const kwi_claim own =
        kwi_claim_of(planner, object->class_name, object->name, object->properties);
    const bool is_task = !own.is_marked;
    placed->claim = is_task ? own : kwi_claim_within(planner, own, of_layer);
    if (!is_task || !planner->world->kinds[own.kind].desc.looks) {
        kwi_digest_object(planner, object);
    }
    if (is_task) {
        add_task(planner, placed);
    } else {
        add_scenery(planner, placed);
    }
    return is_task;
}

void kwi_plan_layer_objects(kwi_planner *planner, const kw_map_layer *layer, kwi_claim claim,
                            bool *is_task) {
    const kw_allocator *allocator = planner->world->desc.allocator;
    placed_object *placed = KW_NEW(allocator, placed_object, (size_t)layer->object_count);
    if (!placed) {
        kw_error_set(&planner->error, KW_ERROR_MEMORY, "out of memory");
        return;
    }
    for (int32_t i = 0; i < layer->content->loose_count; i++) {
        const kwi_loose_tile *loose = &layer->content->loose[i];
        if (loose->object != KWI_NO_OBJECT) {
            placed[loose->object] = (placed_object){.tile = loose->tile, .place = loose->place};
            placed[loose->object].place.origin = kw_vec_add(loose->place.origin, layer->offset);
        }
    }
    for (int32_t i = 0; i < layer->object_count && kwi_planner_is_well(planner); i++) {
        placed[i].object = &layer->objects[i];
        is_task[i] = plan_object(planner, &placed[i], claim);
    }
    kw_free(allocator, placed);
}
