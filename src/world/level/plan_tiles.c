// What a layer's tiles become. Whole cells go into a grid for each kind, which bullets test
// fastest. Other collision shapes join their kind's scenery. A tile whose kind has a shape or a
// sprite of its own becomes a task by itself.
#include "world/level/planner.h"

// A grid is dense, so tiles that are scattered more thinly than this join the scenery instead.
enum { SMALL_GRID_CELLS = 1 << 20, MOST_CELLS_PER_STORED = 16 };

typedef struct layer_plan {
    kwi_planner *planner;
    const kw_map_layer *layer;
    kwi_claim claim;
    bool may_have_grids;
    uint8_t *grids[KW_MAX_KINDS]; // by kind: a kw_tile_flag for each cell of the layer's extent
} layer_plan;

static void plan_tile(kwi_planner *planner, const kwi_map_tile *tile) {
    kwi_tile_plan plan = {.first_part = planner->tile_parts.size / sizeof(kwi_tile_part),
                          .digest = kwi_digest_of_tile(tile)};
    plan.claim = kwi_claim_of(planner, tile->info.class_name, "", tile->info.properties);
    for (int32_t i = 0; i < tile->shape_count; i++) {
        const kw_map_object *shape = &tile->shapes[i];
        kwi_tile_part part = {
            .claim = kwi_claim_of(planner, shape->class_name, shape->name, shape->properties)};
        if (!kwi_kind_is_scenery(planner->world, part.claim.kind)) {
            part.claim.kind = KWI_NO_KIND;
        }
        const size_t count = kwi_cut_outline(planner, shape, kw_vec(0, 0));
        for (size_t j = 0; j < count; j++) {
            part.shape = ((const kw_shape *)planner->pieces.data)[j];
            kwi_planner_push(planner, &planner->tile_parts, &part, sizeof part);
        }
        plan.part_count += count;
    }
    kwi_planner_push(planner, &planner->tiles, &plan, sizeof plan);
    planner->tile_is_task[tile->index] =
        plan.claim.kind != KWI_NO_KIND && !kwi_kind_is_scenery(planner->world, plan.claim.kind);
}

void kwi_plan_map_tiles(kwi_planner *planner) {
    const kwi_map_model *model = planner->model;
    kw_buffer_clear(&planner->tiles);
    kw_buffer_clear(&planner->tile_parts);
    planner->tile_is_task = kwi_planner_new(planner, (size_t)model->tile_count);
    for (int32_t i = 0; i < model->tile_count && kwi_planner_is_well(planner); i++) {
        plan_tile(planner, model->tiles[i]);
        if (!kwi_planner_is_well(planner)) {
            kw_error_prefix(&planner->error, "tile %d", (int)model->tiles[i]->info.id);
        }
    }
}

static const kwi_tile_part *parts_of(const kwi_planner *planner, const kwi_tile_plan *plan) {
    return (const kwi_tile_part *)planner->tile_parts.data + plan->first_part;
}

void kwi_plan_tile_scenery(kwi_planner *planner, const kwi_map_tile *tile,
                           const kwi_placement *place, kwi_claim claim, const kw_shape *whole) {
    const kwi_tile_plan *plan = kwi_planner_tile(planner, tile);
    if (plan->part_count == 0) {
        kwi_planner_add_scenery(planner, kwi_claimed_kind(planner, claim, false), *whole,
                                claim.one_way);
    }
    for (size_t i = 0; i < plan->part_count; i++) {
        const kwi_tile_part *part = &parts_of(planner, plan)[i];
        const kwi_claim own = kwi_claim_within(planner, part->claim, claim);
        kwi_planner_add_scenery(planner, kwi_claimed_kind(planner, own, true),
                                kwi_place_part(&part->shape, tile, place), own.one_way);
    }
}

static kw_shape box_shape(kw_rect box) {
    return kw_shape_offset(kw_rectangle(box.w, box.h),
                           kw_vec(box.x + box.w / 2, box.y + box.h / 2));
}

static void add_task(kwi_planner *planner, const kwi_map_tile *tile, kwi_placement place) {
    kw_map_object *object = kwi_planner_new(planner, sizeof *object);
    if (!object) {
        return;
    }
    const kw_rect box = kwi_map_placement_box(&place);
    *object = (kw_map_object){.type = KW_OBJECT_TILE,
                              .name = "",
                              .class_name = tile->info.class_name,
                              .pos = box_shape(box).offset,
                              .size = {box.w, box.h},
                              .visible = true,
                              .text = "",
                              .properties = tile->info.properties};
    object->flip =
        (kw_flip)((place.across.x < 0 ? KW_FLIP_X : 0) | (place.down.y < 0 ? KW_FLIP_Y : 0));
    place.origin = kw_vec_sub(place.origin, object->pos);
    kwi_level_spawn spawn = {.kind = kwi_planner_tile(planner, tile)->claim.kind,
                             .pos = object->pos,
                             .flip = object->flip,
                             .object = object,
                             .tile = tile->image != KWI_NO_IMAGE ? tile : NULL,
                             .picture = place};
    if (kwi_kind_takes_shape(planner->world, spawn.kind)) {
        spawn.shape = kw_rectangle(box.w, box.h);
    }
    kwi_planner_add_spawn(planner, &spawn);
    planner->layer_has_tasks = true;
}

// A cell's outline: a rectangle, a diamond or a hexagon.
static kw_shape cell_shape(const kwi_map_grid *grid, kw_rect box) {
    if (grid->orientation == KWI_ORTHOGONAL) {
        return box_shape(box);
    }
    const kw_vec2 half = {box.w / 2, box.h / 2};
    const float flat_x = grid->staggers_columns ? grid->side / 2.0F : 0;
    const float flat_y = grid->staggers_columns ? 0 : grid->side / 2.0F;
    const kw_vec2 points[] = {{-flat_x, -half.y}, {flat_x, -half.y}, {half.x, -flat_y},
                              {half.x, flat_y},   {flat_x, half.y},  {-flat_x, half.y},
                              {-half.x, flat_y},  {-half.x, -flat_y}};
    return kw_shape_offset(kw_polygon(points, KW_COUNT(points)), box_shape(box).offset);
}

// Whether a tile has one shape, which is exactly its cell. `claim` then takes on its shape's.
static bool fills_cell(const kwi_planner *planner, const kwi_map_tile *tile,
                       const kwi_placement *place, const kw_shape *cell, kwi_claim *claim) {
    const kwi_tile_plan *plan = kwi_planner_tile(planner, tile);
    if (plan->part_count != 1) {
        return false;
    }
    const kwi_tile_part *part = parts_of(planner, plan);
    const kw_shape shape = kwi_place_part(&part->shape, tile, place);
    const bool fills = shape.type == KW_SHAPE_RECT && shape.offset.x == cell->offset.x &&
                       shape.offset.y == cell->offset.y &&
                       shape.as.rect.half.x == cell->as.rect.half.x &&
                       shape.as.rect.half.y == cell->as.rect.half.y;
    *claim = fills ? kwi_claim_within(planner, part->claim, *claim) : *claim;
    return fills;
}

static size_t cell_count(kw_recti cells) {
    return (size_t)cells.w * (size_t)cells.h;
}

static void mark_cell(layer_plan *plan, int32_t kind, int32_t column, int32_t row, bool one_way) {
    const kw_recti all = plan->layer->content->extent;
    if (!plan->grids[kind]) {
        plan->grids[kind] = kwi_planner_new(plan->planner, cell_count(all));
    }
    if (plan->grids[kind]) {
        const size_t index = (size_t)(row - all.y) * (size_t)all.w + (size_t)(column - all.x);
        plan->grids[kind][index] = one_way ? KW_TILE_ONE_WAY : KW_TILE_SOLID;
    }
}

static void plan_cell(layer_plan *plan, int32_t column, int32_t row, uint32_t cell) {
    kwi_planner *planner = plan->planner;
    const kwi_layer_content *content = plan->layer->content;
    const kwi_map_tile *tile = kwi_cell_tile(content, cell);
    const kwi_tile_plan *known = kwi_planner_tile(planner, tile);
    const bool is_task = planner->tile_is_task[tile->index];
    // Play can read a tile with kw_map_tile_at.
    if (known->digest != 0 && !(is_task && planner->world->kinds[known->claim.kind].desc.looks)) {
        const uint64_t numbers[] = {known->digest, (uint32_t)column, (uint32_t)row};
        kwi_digest_bytes(planner, numbers, sizeof numbers);
    }
    kwi_claim claim = kwi_claim_within(planner, known->claim, plan->claim);
    const int32_t plain_kind = kwi_claimed_kind(planner, claim, false);
    if (known->part_count == 0 && plain_kind == KWI_NO_KIND) {
        return;
    }
    if (known->part_count == 0 && plan->may_have_grids && !is_task) {
        mark_cell(plan, plain_kind, column, row, claim.one_way);
        return;
    }
    kwi_placement place = kwi_map_place_cell(content, column, row, cell);
    place.origin = kw_vec_add(place.origin, plan->layer->offset);
    const kw_shape whole =
        kw_shape_offset(cell_shape(&content->grid, kwi_map_cell_box(&content->grid, column, row)),
                        plan->layer->offset);
    if (is_task) {
        add_task(planner, tile, place);
    } else if (plan->may_have_grids && fills_cell(planner, tile, &place, &whole, &claim)) {
        const int32_t kind = kwi_claimed_kind(planner, claim, true);
        if (kind != KWI_NO_KIND) {
            mark_cell(plan, kind, column, row, claim.one_way);
        }
    } else {
        kwi_plan_tile_scenery(planner, tile, &place, claim, &whole);
    }
}

static void add_grid(const layer_plan *plan, int32_t kind) {
    static const uint8_t flags[KW_TILE_VALUES] = {KW_TILE_EMPTY, KW_TILE_SOLID, KW_TILE_ONE_WAY};
    const kwi_layer_content *content = plan->layer->content;
    const kw_recti all = content->extent;
    kw_tiles *tiles = kwi_planner_new(plan->planner, sizeof *tiles);
    if (!tiles) {
        return;
    }
    const kw_rect first = kwi_map_cell_box(&content->grid, all.x, all.y);
    *tiles = (kw_tiles){.cells = plan->grids[kind],
                        .columns = all.w,
                        .rows = all.h,
                        .tile_size = {first.w, first.h},
                        .flags = flags};
    kwi_digest_bytes(plan->planner, &first, sizeof first);
    kwi_digest_bytes(plan->planner, &all, sizeof all);
    kwi_digest_bytes(plan->planner, tiles->cells, cell_count(all));
    const kw_vec2 corner = kw_vec_add(kw_vec(first.x, first.y), plan->layer->offset);
    const kwi_level_spawn spawn = {.kind = kind,
                                   .shape = kw_shape_offset(kw_tiles_shape(tiles), corner)};
    kwi_planner_add_spawn(plan->planner, &spawn);
}

static bool suits_a_grid(const kwi_layer_content *content) {
    uint64_t stored = 0;
    for (int32_t i = 0; i < content->run_count; i++) {
        stored += (uint64_t)content->runs[i].count;
    }
    const uint64_t cells = (uint64_t)content->extent.w * (uint64_t)content->extent.h;
    return content->grid.orientation == KWI_ORTHOGONAL &&
           cells <= SMALL_GRID_CELLS + MOST_CELLS_PER_STORED * stored;
}

// LDtk stacks tiles freely. On an IntGrid layer they only picture the values.
static void plan_loose_tile(const layer_plan *plan, const kwi_loose_tile *loose) {
    kwi_planner *planner = plan->planner;
    kwi_placement place = loose->place;
    place.origin = kw_vec_add(place.origin, plan->layer->offset);
    kwi_claim claim = kwi_planner_tile(planner, loose->tile)->claim;
    if (!plan->layer->content->is_int_grid) {
        claim = kwi_claim_within(planner, claim, plan->claim);
    }
    const kw_shape whole = box_shape(kwi_map_placement_box(&place));
    kwi_plan_tile_scenery(planner, loose->tile, &place, claim, &whole);
}

void kwi_plan_layer_tiles(kwi_planner *planner, const kw_map_layer *layer, kwi_claim claim) {
    const kwi_layer_content *content = layer->content;
    layer_plan plan = {planner, layer, claim, suits_a_grid(content), {NULL}};
    for (int32_t i = 0; i < content->run_count && kwi_planner_is_well(planner); i++) {
        const kwi_cell_run *run = &content->runs[i];
        for (int32_t j = 0; j < run->count; j++) {
            if (run->cells[j] != 0) {
                plan_cell(&plan, run->column + j, run->row, run->cells[j]);
            }
        }
    }
    for (int32_t kind = 0; kind < planner->world->kind_count; kind++) {
        if (plan.grids[kind]) {
            add_grid(&plan, kind);
        }
    }
    for (int32_t i = 0; i < content->loose_count && !content->is_image; i++) {
        if (content->loose[i].object == KWI_NO_OBJECT) {
            plan_loose_tile(&plan, &content->loose[i]);
        }
    }
}
