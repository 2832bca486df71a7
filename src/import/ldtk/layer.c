// One layer of a level: its IntGrid values, its tiles and its entities.
#include "import/ldtk/ldtk.h"

enum { REQUIRED = KWI_LDTK_REQUIRED, CORNERS = 4, MAX_SIDE = KWI_MAP_MAX_TILE_SIDE };

static void read_values(kwi_ldtk *ldtk, const json_t *node, const json_t *definition,
                        int32_t side) {
    kwi_map_builder *builder = ldtk->builder;
    const json_t *values = kwi_map_array(builder, node, "intGridCsv");
    kw_recti block = {0};
    block.w = (int32_t)kwi_map_integer(builder, node, "__cWid", REQUIRED, 0, KWI_MAP_MAX_COLUMN);
    block.h = (int32_t)kwi_map_integer(builder, node, "__cHei", REQUIRED, 0, KWI_MAP_MAX_COLUMN);
    const size_t count = json_array_size(values);
    if ((int64_t)count != (int64_t)block.w * block.h) {
        kwi_map_fail(builder, node, KW_ERROR_DAMAGED,
                     "'intGridCsv' holds %zu values, and the layer is %d by %d", count,
                     (int)block.w, (int)block.h);
    }
    uint32_t *cells = kwi_map_new_cells(builder, node, block);
    const kwi_map_tile *tile = NULL;
    for (size_t i = 0; cells && i < count && !builder->failed; i++) {
        const json_int_t value = json_integer_value(json_array_get(values, i));
        if (!json_is_integer(json_array_get(values, i)) || value < 0 || value > INT32_MAX) {
            kwi_map_fail(builder, node, KW_ERROR_DAMAGED,
                         "entry %zu of 'intGridCsv' is not an IntGrid value", i + 1);
        } else if (value != 0 && (!tile || tile->info.id != value)) {
            tile = kwi_ldtk_value(ldtk, definition, (int32_t)value, side);
        }
        cells[i] = value != 0 && tile ? (uint32_t)(tile->index + 1) << KWI_CELL_FLAG_BITS : 0;
    }
    kwi_map_add_cells(builder, cells, block);
}

static void read_tiles(kwi_ldtk *ldtk, const json_t *node, const char *key,
                       const json_t *definition, const kwi_map_grid *grid) {
    kwi_map_builder *builder = ldtk->builder;
    const json_t *nodes = kwi_map_array(builder, node, key);
    const json_t *tileset = json_array_size(nodes) > 0
                                ? kwi_ldtk_definition(ldtk, ldtk->tilesets, node, "__tilesetDefUid")
                                : NULL;
    if (!tileset) {
        return;
    }
    // The pivot says where a tile of another size lies within its cell.
    const float side = kwi_map_float(builder, tileset, "tileGridSize", 0);
    const kw_vec2 pivot = kwi_map_vector(builder, definition, "tilePivotX", "tilePivotY", 0);
    const kw_vec2 shift = kw_vec_scale(pivot, (float)grid->width - side);
    for (size_t i = 0; i < json_array_size(nodes) && !builder->failed; i++) {
        const json_t *entry = json_array_get(nodes, i);
        const kw_vec2 pos = kw_vec_add(kwi_map_pair(builder, entry, "px"), shift);
        const kw_flip flip = (kw_flip)kwi_map_integer(builder, entry, "f", 0, 0, KW_FLIP_XY);
        const float opacity = kw_clamp(kwi_map_float(builder, entry, "a", 1), 0, 1);
        const kwi_map_tile *tile =
            kwi_ldtk_tile(ldtk, tileset, kwi_map_pair(builder, entry, "src"));
        if (kwi_map_within(builder, "entry %zu of '%s'", i + 1, key) && tile) {
            const uint32_t flags =
                (flip & KW_FLIP_X ? KWI_CELL_FLIP_X : 0) | (flip & KW_FLIP_Y ? KWI_CELL_FLIP_Y : 0);
            // A tile that the image's edge cuts short goes to the far side when it is flipped.
            const kw_rect box = {pos.x + (flip & KW_FLIP_X ? side - tile->size.x : 0),
                                 pos.y + (flip & KW_FLIP_Y ? side - tile->size.y : 0), tile->size.x,
                                 tile->size.y};
            const kwi_loose_tile loose = {tile, kwi_map_place_tile(grid, tile, box, flags), opacity,
                                          KWI_NO_OBJECT};
            kwi_map_push(builder, &builder->loose, &loose, sizeof loose);
        }
    }
}

// An entity's tags count as true properties.
static kw_properties read_tags(kwi_map_builder *builder, const json_t *node) {
    const json_t *tags = kwi_map_array(builder, node, "__tags");
    kw_properties list;
    kw_property *items = kwi_map_new_properties(builder, json_array_size(tags), false, &list);
    for (int32_t i = 0; i < list.count; i++) {
        const char *tag = json_string_value(json_array_get(tags, (size_t)i));
        items[i].name = kwi_map_keep(builder, tag ? tag : "");
        kwi_map_infer_property(builder, json_true(), 0, &items[i]);
    }
    return list;
}

static void read_entity(kwi_ldtk *ldtk, const json_t *node, kw_map_layer *layer) {
    kwi_map_builder *builder = ldtk->builder;
    kw_map_object object = {.id = (int32_t)(builder->objects.size / sizeof object) + 1,
                            .name = "",
                            .text = "",
                            .visible = true};
    object.class_name = kwi_map_keep(builder, kwi_map_text(builder, node, "__identifier", ""));
    const kw_vec2 size = kwi_map_vector(builder, node, "width", "height", 0);
    const kw_vec2 pivot = kwi_map_pair(builder, node, "__pivot");
    const kw_vec2 pos = kw_vec_add(kwi_map_pair(builder, node, "px"), layer->offset);
    const kw_vec2 corner = {pos.x - pivot.x * size.x, pos.y - pivot.y * size.y};
    object.pos = kw_vec_add(corner, kw_vec_scale(size, 0.5F));
    object.size = kw_vec(kw_abs(size.x), kw_abs(size.y));
    kw_vec2 *points = kwi_map_new(builder, CORNERS, sizeof *points);
    if (points) {
        points[0] = corner;
        points[1] = kw_vec(corner.x + size.x, corner.y);
        points[2] = kw_vec_add(corner, size);
        points[3] = kw_vec(corner.x, corner.y + size.y);
        object.points = points;
        object.point_count = CORNERS;
    }
    const kw_properties tags = read_tags(builder, node);
    object.properties = kwi_map_inherit(builder, kwi_ldtk_fields(ldtk, node), tags);
    kwi_map_push(builder, &builder->objects, &object, sizeof object);
    layer->object_count++;
    kwi_map_within(builder, "entity %d ('%s')", (int)layer->object_count, object.class_name);
}

void kwi_ldtk_read_layer(kwi_ldtk *ldtk, const json_t *node) {
    kwi_map_builder *builder = ldtk->builder;
    kw_map_layer layer = kwi_map_plain_layer();
    layer.name = kwi_map_keep(builder, kwi_map_text(builder, node, "__identifier", ""));
    layer.visible = kwi_map_bool(builder, node, "visible", true);
    layer.opacity = kw_clamp(kwi_map_float(builder, node, "__opacity", 1), 0, 1);
    layer.offset = kwi_map_vector(builder, node, "__pxTotalOffsetX", "__pxTotalOffsetY", 0);
    const json_t *definition =
        kwi_ldtk_definition(ldtk, ldtk->layer_definitions, node, "layerDefUid");
    // LDtk's factor is 0 for a layer that moves with the level.
    layer.parallax = kw_vec_sub(
        kw_vec(1, 1), kwi_map_vector(builder, definition, "parallaxFactorX", "parallaxFactorY", 0));
    const int32_t side =
        (int32_t)kwi_map_integer(builder, node, "__gridSize", REQUIRED, 1, MAX_SIDE);
    kwi_layer_content content = {.grid = {.width = side, .height = side}};
    content.is_int_grid = kwi_map_names_match(kwi_map_text(builder, node, "__type", ""), "IntGrid");
    if (content.is_int_grid) {
        read_values(ldtk, node, definition, side);
    }
    read_tiles(ldtk, node, "autoLayerTiles", definition, &content.grid);
    read_tiles(ldtk, node, "gridTiles", definition, &content.grid);
    ldtk->point_grid = (float)side;
    ldtk->point_offset = layer.offset;
    const json_t *entities = kwi_map_array(builder, node, "entityInstances");
    for (size_t i = 0; i < json_array_size(entities) && !builder->failed; i++) {
        read_entity(ldtk, json_array_get(entities, i), &layer);
    }
    kwi_map_add_layer(builder, &layer, &content);
    kwi_map_within(builder, "layer '%s'", layer.name);
}
