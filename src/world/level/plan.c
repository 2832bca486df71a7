// The lists that a plan is put together in.
#include "world/level/planner.h"

static void run_out_of_memory(kwi_planner *planner) {
    if (kwi_planner_is_well(planner)) {
        kw_error_set(&planner->error, KW_ERROR_MEMORY, "out of memory");
    }
}

void *kwi_planner_new(kwi_planner *planner, size_t size) {
    void *block =
        kwi_planner_is_well(planner) ? kw_arena_alloc(&planner->world->levels->arena, size) : NULL;
    if (!block) {
        run_out_of_memory(planner);
        return NULL;
    }
    return memset(block, 0, size);
}

void kwi_planner_push(kwi_planner *planner, kw_buffer *list, const void *item, size_t size) {
    if (kwi_planner_is_well(planner)) {
        kw_buffer_append(list, item, size);
    }
    if (list->failed) {
        run_out_of_memory(planner);
    }
}

void kwi_planner_add_spawn(kwi_planner *planner, const kwi_level_spawn *spawn) {
    const kw_world *world = planner->world;
    const bool is_decoration = world->kinds[spawn->kind].desc.looks;
    kw_buffer *list = &planner->spawns[is_decoration ? KWI_LOOKS : KWI_PLAY];
    const int32_t room = is_decoration ? world->desc.looks_capacity : world->desc.task_capacity;
    if (list->size / sizeof *spawn == (size_t)room && kwi_planner_is_well(planner)) {
        kw_error_set(&planner->error, KW_ERROR_LIMIT,
                     "the level spawns more than %d tasks; raise `%s`", (int)room,
                     is_decoration ? "looks_capacity" : "task_capacity");
    }
    kwi_planner_push(planner, list, spawn, sizeof *spawn);
    if (!is_decoration) {
        const float numbers[] = {(float)spawn->kind, spawn->pos.x, spawn->pos.y, spawn->angle,
                                 (float)spawn->flip};
        kwi_digest_bytes(planner, numbers, sizeof numbers);
        kwi_digest_shape(planner, &spawn->shape);
    }
}

static void count_parts(kwi_planner *planner, size_t count) {
    planner->part_count += count;
    if (planner->part_count > KW_COMPOUND_MAX_PARTS && kwi_planner_is_well(planner)) {
        kw_error_set(&planner->error, KW_ERROR_LIMIT,
                     "the level has more than %d collision shapes that are not whole cells",
                     KW_COMPOUND_MAX_PARTS);
    }
}

void kwi_planner_add_scenery(kwi_planner *planner, int32_t kind, kw_shape shape, bool one_way) {
    if (kind != KWI_NO_KIND) {
        const kw_compound_part part = {shape, one_way};
        count_parts(planner, 1);
        kwi_planner_push(planner, &planner->scenery[kind], &part, sizeof part);
    }
}

kw_shape kwi_planner_join(kwi_planner *planner, const kw_buffer *parts) {
    const kw_compound_part *items = (const kw_compound_part *)parts->data;
    const size_t count = parts->size / sizeof *items;
    if (parts == &planner->parts) {
        count_parts(planner, count); // those of scenery have been counted one by one
    }
    if (count == 0 || !kwi_planner_is_well(planner)) {
        return kw_point();
    }
    if (count == 1 && !items[0].one_way) {
        return items[0].shape;
    }
    for (size_t i = 0; i < count; i++) {
        kwi_digest_shape(planner, &items[i].shape);
        planner->digest += items[i].one_way;
    }
    kw_compound *compound =
        kw_compound_create(planner->world->desc.allocator, items, (int32_t)count, &planner->error);
    kwi_planner_push(planner, &planner->world->levels->compounds, &compound, sizeof(kw_compound *));
    if (!kwi_planner_is_well(planner)) {
        kw_compound_destroy(compound);
        return kw_point();
    }
    return kw_compound_shape(compound);
}
