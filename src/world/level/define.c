// Defining levels, and making their plans once all kinds are known.
#include "world/level/planner.h"

void kw_define_levels(kw_world *world, const kw_map *map) {
    KW_ASSERT(!world->sealed, "kw_define_levels: the world has already started");
    KW_ASSERT(map, "kw_define_levels: the map is NULL, so it failed to load");
    const kw_allocator *allocator = world->desc.allocator;
    if (!world->levels) {
        world->levels = KW_NEW(allocator, kwi_levels, 1);
    }
    kwi_levels *levels = world->levels;
    if (levels) {
        levels->levels.allocator = allocator;
        levels->arena.allocator = allocator;
        levels->compounds.allocator = allocator;
        for (int32_t i = 0; i < map->level_count; i++) {
            kw_buffer_pointer(&levels->levels, &map->levels[i]);
        }
        kwi_levels_empty(world);
    }
    if ((!levels || levels->levels.failed) && world->first_error.code == KW_OK) {
        kw_error_set(&world->first_error, KW_ERROR_MEMORY, "out of memory for levels");
    }
}

int32_t kw_level_count(const kw_world *world) {
    return world->levels ? (int32_t)(world->levels->levels.size / sizeof(kw_level *)) : 0;
}

const kw_level *kw_level_get(const kw_world *world, int32_t number) {
    if (number < 0 || number >= kw_level_count(world)) {
        return NULL;
    }
    return ((const kw_level *const *)world->levels->levels.data)[number];
}

int32_t kw_level_find(const kw_world *world, const char *name) {
    for (int32_t i = 0; i < kw_level_count(world); i++) {
        if (kwi_map_names_match(kw_level_get(world, i)->name, name)) {
            return i;
        }
    }
    return KW_NO_LEVEL;
}

static void plan_layers(kwi_planner *planner, kwi_level_plan *plan) {
    const kw_level *level = plan->level;
    bool *object_is_task = kwi_planner_new(planner, (size_t)level->object_count);
    plan->object_is_task = object_is_task;
    plan->last_layer_behind = level->layer_count;
    for (int32_t i = 0; i < level->layer_count && kwi_planner_is_well(planner); i++) {
        const kw_map_layer *layer = &level->layers[i];
        const kwi_claim claim =
            kwi_claim_of(planner, layer->class_name, layer->name, layer->properties);
        planner->layer_has_tasks = false;
        kwi_plan_layer_objects(planner, layer, claim,
                               object_is_task + (layer->objects - level->objects));
        kwi_plan_layer_tiles(planner, layer, claim);
        plan->last_layer_behind = planner->layer_has_tasks ? i : plan->last_layer_behind;
        if (!kwi_planner_is_well(planner)) {
            kw_error_prefix(&planner->error, "layer '%s'", layer->name);
        }
    }
}

static void add_scenery_tasks(kwi_planner *planner) {
    for (int32_t kind = 0; kind < planner->world->kind_count; kind++) {
        kw_buffer *parts = &planner->scenery[kind];
        if (parts->size > 0) {
            const kwi_level_spawn spawn = {.kind = kind, .shape = kwi_planner_join(planner, parts)};
            kwi_planner_add_spawn(planner, &spawn);
        }
        kw_buffer_clear(parts);
    }
}

static void plan_level(kwi_planner *planner, const kw_level *level, kwi_level_plan *plan) {
    if (planner->model != level->content->model) {
        planner->model = level->content->model;
        kwi_plan_map_tiles(planner);
    }
    *plan = (kwi_level_plan){.level = level, .tile_is_task = planner->tile_is_task};
    planner->part_count = 0;
    kwi_digest_level(planner, level);
    plan_layers(planner, plan);
    add_scenery_tasks(planner);
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        kw_buffer *list = &planner->spawns[range];
        void *kept = kwi_planner_new(planner, list->size);
        plan->spawns[range] = kept && list->size > 0 ? memcpy(kept, list->data, list->size) : NULL;
        plan->spawn_counts[range] = (uint32_t)(list->size / sizeof(kwi_level_spawn));
        kw_buffer_clear(list);
    }
    if (!kwi_planner_is_well(planner)) {
        kw_error_prefix(&planner->error, "level '%s'", level->name);
    }
}

static void choose_solid_kind(kwi_planner *planner) {
    const kw_world *world = planner->world;
    planner->solid_kind = kwi_kind_of_class(world, "solid");
    if (planner->solid_kind != KWI_NO_KIND && !kwi_kind_is_scenery(world, planner->solid_kind)) {
        kw_error_set(&planner->error, KW_ERROR_INVALID,
                     "the definition of '%s': the class \"solid\" takes its shape and its look "
                     "from the map, so its kind must have no shape or sprite, and not be `looks`",
                     world->kinds[planner->solid_kind].desc.name);
    }
}

static void plan_all(kwi_planner *planner) {
    kw_world *world = planner->world;
    const int32_t count = kw_level_count(world);
    choose_solid_kind(planner);
    kwi_level_plan *plans = kwi_planner_new(planner, (size_t)count * sizeof *plans);
    world->levels->plans = plans;
    for (int32_t i = 0; i < count && kwi_planner_is_well(planner); i++) {
        plan_level(planner, kw_level_get(world, i), &plans[i]);
    }
    world->levels_digest = planner->digest;
}

bool kwi_levels_seal(kw_world *world, kw_error *error) {
    if (!world->levels) {
        return true;
    }
    kwi_planner planner = {.world = world};
    kw_buffer *const lists[] = {&planner.tiles,
                                &planner.tile_parts,
                                &planner.spawns[KWI_PLAY],
                                &planner.spawns[KWI_LOOKS],
                                &planner.pieces,
                                &planner.parts,
                                &planner.points};
    for (size_t i = 0; i < KW_COUNT(lists); i++) {
        lists[i]->allocator = world->desc.allocator;
    }
    planner.scenery = kwi_planner_new(&planner, (size_t)world->kind_count * sizeof(kw_buffer));
    for (int32_t i = 0; planner.scenery && i < world->kind_count; i++) {
        planner.scenery[i].allocator = world->desc.allocator;
    }
    const kwi_float_mode mode = kwi_float_mode_enter();
    plan_all(&planner);
    kwi_float_mode_leave(mode);
    for (size_t i = 0; i < KW_COUNT(lists); i++) {
        kw_buffer_free(lists[i]);
    }
    for (int32_t i = 0; planner.scenery && i < world->kind_count; i++) {
        kw_buffer_free(&planner.scenery[i]);
    }
    if (!kwi_planner_is_well(&planner)) {
        kwi_levels_unseal(world);
        return kw_error_set(error, planner.error.code, "%s", planner.error.message);
    }
    return true;
}

void kwi_levels_unseal(kw_world *world) {
    kwi_levels *levels = world->levels;
    if (!levels) {
        return;
    }
    kw_compound *const *compounds = (kw_compound *const *)levels->compounds.data;
    for (size_t i = 0; i < levels->compounds.size / sizeof(kw_compound *); i++) {
        kw_compound_destroy(compounds[i]);
    }
    kw_buffer_free(&levels->compounds);
    kw_arena_free(&levels->arena);
    levels->plans = NULL;
}

void kwi_levels_destroy(kw_world *world) {
    if (world->levels) {
        kw_buffer_free(&world->levels->levels);
        kw_free(world->desc.allocator, world->levels);
    }
}
