// Layers of every type, and the groups that they lie in.
#include "import/tiled/tiled.h"

typedef enum layer_type { TILE_LAYER, OBJECT_LAYER, IMAGE_LAYER, GROUP_LAYER } layer_type;

static uint8_t multiply_channel(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + UINT8_MAX / 2) / UINT8_MAX);
}

static kw_color inherit_tint(kw_color own, kw_color group) {
    if ((own.r | own.g | own.b | own.a) == 0) {
        return group;
    }
    return (kw_color){multiply_channel(own.r, group.r), multiply_channel(own.g, group.g),
                      multiply_channel(own.b, group.b), multiply_channel(own.a, group.a)};
}

static kw_map_layer read_common(kwi_map_builder *builder, const json_t *node,
                                const kw_map_layer *parent) {
    kw_map_layer layer = {.group = parent->name};
    layer.name = kwi_map_keep(builder, kwi_map_text(builder, node, "name", ""));
    layer.class_name = kwi_map_keep(builder, kwi_map_text(builder, node, "class", ""));
    layer.visible = kwi_map_bool(builder, node, "visible", true) && parent->visible;
    layer.opacity = kw_clamp(kwi_map_float(builder, node, "opacity", 1), 0, 1) * parent->opacity;
    layer.tint = inherit_tint(kwi_map_color(builder, node, "tintcolor"), parent->tint);
    layer.offset =
        kw_vec_add(kwi_map_vector(builder, node, "offsetx", "offsety", 0), parent->offset);
    const kw_vec2 parallax = kwi_map_vector(builder, node, "parallaxx", "parallaxy", 1);
    layer.parallax = kw_vec(parallax.x * parent->parallax.x, parallax.y * parent->parallax.y);
    layer.properties =
        kwi_map_inherit(builder, kwi_tiled_properties(builder, node), parent->properties);
    return layer;
}

// The blend modes that drawing does not have show as the normal one.
static kw_blend read_blend(kwi_map_builder *builder, const json_t *node) {
    const char *mode = kwi_map_text(builder, node, "mode", "");
    if (kwi_map_names_match(mode, "add")) {
        return KW_BLEND_ADD;
    }
    return kwi_map_names_match(mode, "multiply") ? KW_BLEND_MULTIPLY : KW_BLEND_ALPHA;
}

static void read_image_layer(kwi_map_builder *builder, const json_t *node, kw_map_layer *layer,
                             kwi_layer_content *content) {
    // Before Tiled 0.15, an image layer had a position in place of an offset.
    if (!json_object_get(node, "offsetx") && !json_object_get(node, "offsety")) {
        layer->offset = kw_vec_add(layer->offset, kwi_map_vector(builder, node, "x", "y", 0));
    }
    content->repeats_x = kwi_map_bool(builder, node, "repeatx", false);
    content->repeats_y = kwi_map_bool(builder, node, "repeaty", false);
    const kwi_map_tile *tile = kwi_tiled_picture(builder, node);
    if (tile) {
        const kwi_placement place = {.across = {tile->size.x, 0}, .down = {0, tile->size.y}};
        const kwi_loose_tile picture = {tile, place, 1, KWI_NO_OBJECT};
        kwi_map_push(builder, &builder->loose, &picture, sizeof picture);
        content->is_image = true;
    }
}

static void read_layer(kwi_tiled *tiled, const json_t *node, const kw_map_layer *parent,
                       int32_t depth) {
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    kwi_map_builder *builder = tiled->builder;
    kw_map_layer layer = read_common(builder, node, parent);
    kwi_layer_content content = {.grid = tiled->grid, .blend = read_blend(builder, node)};
    const layer_type type = kwi_map_choice(builder, node, "type", types);
    if (type == TILE_LAYER) {
        kwi_tiled_read_cells(tiled, node);
    } else if (type == OBJECT_LAYER) {
        kwi_tiled_read_objects(tiled, node, &layer);
    } else if (type == IMAGE_LAYER) {
        read_image_layer(builder, node, &layer, &content);
    }
    if (type == GROUP_LAYER) {
        kwi_tiled_read_layers(tiled, node, &layer, depth + 1);
    } else {
        kwi_map_add_layer(builder, &layer, &content);
    }
    kwi_map_within(builder, "layer '%s'", layer.name);
}

void kwi_tiled_read_layers(kwi_tiled *tiled, const json_t *node, const kw_map_layer *parent,
                           int32_t depth) {
    kwi_map_builder *builder = tiled->builder;
    if (depth > KWI_MAP_MAX_DEPTH) {
        kwi_map_fail(builder, node, KW_ERROR_LIMIT, "groups are nested more than %d deep",
                     KWI_MAP_MAX_DEPTH);
    }
    const json_t *nodes = kwi_map_array(builder, node, "layers");
    for (size_t i = 0; i < json_array_size(nodes) && !builder->failed; i++) {
        read_layer(tiled, json_array_get(nodes, i), parent, depth);
    }
}
