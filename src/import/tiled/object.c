// Objects, with what they take from templates and tiles.
#include "import/tiled/tiled.h"

#include <stdlib.h>

// A tile object, with what decides its turn in the order of drawing.
typedef struct sorted_tile {
    kwi_loose_tile loose;
    float y;
} sorted_tile;

// An object as its file and its template give it together.
typedef struct object_source {
    const json_t *node;
    const kwi_map_tile *tile;
    uint32_t gid;
    kw_properties properties; // the template's
} object_source;

static void read_gid(kwi_tiled *tiled, const kwi_gid_table *gids, const json_t *node,
                     object_source *source) {
    const uint32_t gid = (uint32_t)kwi_map_integer(tiled->builder, node, "gid", 0, 0, UINT32_MAX);
    if (gids && (gid & KWI_GID_MASK) != 0) {
        source->gid = gid;
        source->tile = kwi_tiled_tile(tiled, gids, gid);
    }
}

static const json_t *load_template(kwi_tiled *tiled, const char *name) {
    kwi_map_builder *builder = tiled->builder;
    json_t *tree = json_object_get(tiled->templates, name);
    if (!tree) {
        tree = kwi_tiled_load(builder, name, "template");
        kwi_map_check_memory(builder, json_object_set_nocheck(tiled->templates, name, tree) == 0);
    }
    return builder->failed ? NULL : tree;
}

// A template numbers its tile by a tile set of its own, and names files from its own folder.
static void apply_template(kwi_tiled *tiled, const char *name, bool wants_tile,
                           object_source *source) {
    kwi_map_builder *builder = tiled->builder;
    const json_t *tree = load_template(tiled, name);
    if (!tree) {
        return;
    }
    json_t *object = json_object_get(tree, "object");
    const json_t *tileset = json_object_get(tree, "tileset");
    const char *outer = builder->file;
    builder->file = name;
    if (!json_is_object(object)) {
        kwi_map_fail(builder, tree, KW_ERROR_DAMAGED, "the template holds no object");
    } else if (wants_tile) {
        kwi_tileset_use use =
            tileset ? kwi_tiled_use_tileset(tiled, tileset) : (kwi_tileset_use){0};
        read_gid(tiled, &(kwi_gid_table){&use, tileset ? 1 : 0}, object, source);
    }
    source->properties = kwi_tiled_properties(builder, object);
    builder->file = outer;
    if (kwi_map_within(builder, "%s", name)) {
        json_t *merged = kwi_map_own_tree(builder, json_copy(object));
        kwi_map_check_memory(builder, json_object_update(merged, (json_t *)source->node) == 0);
        source->node = merged;
    }
}

// `gids` is NULL for a tile's collision shape, which cannot be a tile itself.
static object_source read_object(kwi_tiled *tiled, const kwi_gid_table *gids, const json_t *node,
                                 kw_map_object *object) {
    kwi_map_builder *builder = tiled->builder;
    object_source source = {.node = node};
    const char *template_name =
        kwi_map_resolve(builder, kwi_map_text(builder, node, "template", ""));
    if (template_name[0]) {
        apply_template(tiled, template_name, gids && !json_object_get(node, "gid"), &source);
    }
    read_gid(tiled, gids, node, &source);
    const kw_map_tile tile = source.tile ? source.tile->info : (kw_map_tile){.class_name = ""};
    const uint32_t flags = source.gid >> KWI_GID_FLAG_SHIFT;
    const json_t *text = json_object_get(source.node, "text");
    object->id = (int32_t)kwi_map_integer(builder, node, "id", 0, 0, INT32_MAX);
    object->name = kwi_map_keep(builder, kwi_map_text(builder, source.node, "name", ""));
    object->class_name = kwi_tiled_class(builder, source.node, tile.class_name);
    object->flip = (kw_flip)((flags & KWI_CELL_FLIP_X ? KW_FLIP_X : 0) |
                             (flags & KWI_CELL_FLIP_Y ? KW_FLIP_Y : 0));
    object->visible = kwi_map_bool(builder, source.node, "visible", true);
    object->text = kwi_map_keep(builder, kwi_map_text(builder, text, "text", ""));
    const kw_properties inherited = kwi_map_inherit(builder, source.properties, tile.properties);
    object->properties = kwi_map_inherit(builder, kwi_tiled_properties(builder, node), inherited);
    return source;
}

static kwi_placement place_picture(const kwi_tiled *tiled, const object_source *source,
                                   kw_vec2 size, const kwi_placement *axes) {
    const kw_vec2 anchor = source->tile->anchor;
    const kw_rect box = {-anchor.x * size.x, -anchor.y * size.y, size.x, size.y};
    const kwi_placement upright =
        kwi_map_place_tile(&tiled->grid, source->tile, box, source->gid >> KWI_GID_FLAG_SHIFT);
    const kwi_placement turn = {.across = axes->across, .down = axes->down};
    return (kwi_placement){kwi_placement_at(axes, upright.origin),
                           kwi_placement_at(&turn, upright.across),
                           kwi_placement_at(&turn, upright.down)};
}

// Adds one object of a layer. Returns whether it shows a tile, and then fills `picture`.
static bool add_object(kwi_tiled *tiled, const json_t *node, kw_map_layer *layer,
                       sorted_tile *picture) {
    kwi_map_builder *builder = tiled->builder;
    kw_map_object object = {0};
    const object_source source = read_object(tiled, &tiled->gids, node, &object);
    const kwi_placement axes =
        kwi_tiled_outline(builder, &tiled->grid, source.node, source.tile, layer->offset, &object);
    object.id = object.id ? object.id : ++tiled->last_id;
    if (source.tile) {
        const float opacity = kw_clamp(kwi_map_float(builder, source.node, "opacity", 1), 0, 1);
        picture->y = kwi_map_float(builder, source.node, "y", 0);
        picture->loose =
            (kwi_loose_tile){source.tile, place_picture(tiled, &source, object.size, &axes),
                             object.visible ? opacity : 0, layer->object_count};
    }
    kwi_map_push(builder, &builder->objects, &object, sizeof object);
    layer->object_count++;
    return kwi_map_within(builder, "object %d", (int)object.id) && source.tile;
}

static int compare_heights(const void *left, const void *right) {
    const sorted_tile *a = left;
    const sorted_tile *b = right;
    if (a->y != b->y) {
        return a->y < b->y ? -1 : 1;
    }
    return a->loose.object - b->loose.object;
}

void kwi_tiled_read_objects(kwi_tiled *tiled, const json_t *node, kw_map_layer *layer) {
    static const char *const orders[] = {"topdown", "index", NULL};
    kwi_map_builder *builder = tiled->builder;
    const bool is_top_down = kwi_map_choice(builder, node, "draworder", orders) == 0;
    const json_t *nodes = kwi_map_array(builder, node, "objects");
    sorted_tile *pictures = kwi_map_new_scratch(builder, json_array_size(nodes), sizeof *pictures);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(nodes) && !builder->failed; i++) {
        count += add_object(tiled, json_array_get(nodes, i), layer, &pictures[count]);
    }
    if (is_top_down && count > 0) {
        qsort(pictures, count, sizeof *pictures, compare_heights);
    }
    for (size_t i = 0; i < count; i++) {
        kwi_map_push(builder, &builder->loose, &pictures[i].loose, sizeof pictures[i].loose);
    }
}

void kwi_tiled_read_shapes(kwi_tiled *tiled, const json_t *node, kwi_map_tile *tile) {
    static const kwi_map_grid flat = {.orientation = KWI_ORTHOGONAL};
    kwi_map_builder *builder = tiled->builder;
    const json_t *nodes = kwi_map_array(builder, node, "objects");
    const size_t count = json_array_size(nodes);
    kw_map_object *shapes = count ? kwi_map_new(builder, count, sizeof *shapes) : NULL;
    for (size_t i = 0; shapes && i < count && !builder->failed; i++) {
        const object_source source = read_object(tiled, NULL, json_array_get(nodes, i), &shapes[i]);
        kwi_tiled_outline(builder, &flat, source.node, NULL, kw_vec(0, 0), &shapes[i]);
    }
    tile->shapes = shapes;
    tile->shape_count = (int32_t)count;
}
