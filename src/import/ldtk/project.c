// An LDtk project as a whole: its version, its definitions, and the levels of its worlds.
#include "import/ldtk/ldtk.h"

#include <stdio.h>
#include <stdlib.h>

enum { USUAL_GRID = 16, UID_SIZE = sizeof "-2147483648" };

// LDtk 0.8 was the first to store IntGrid layers as it does now.
static void check_version(kwi_map_builder *builder, const json_t *tree) {
    enum { DECIMAL = 10, OLDEST_MINOR = 8 };
    const char *text = kwi_map_text(builder, tree, "jsonVersion", "");
    char *end = NULL;
    const long major = strtol(text, &end, DECIMAL);
    if (!json_object_get(tree, "jsonVersion") && json_object_get(tree, "layerInstances")) {
        kwi_map_fail(builder, NULL, KW_ERROR_FORMAT,
                     "it is one level of an LDtk project; load the project's .ldtk file");
    } else if (*end != '.' || major < 0 || major > 1) {
        kwi_map_fail(builder, NULL, KW_ERROR_VERSION,
                     "its format has version '%s', and only LDtk's 0.8 to 1.x are known", text);
    } else if (major == 0 && strtol(end + 1, NULL, DECIMAL) < OLDEST_MINOR) {
        kwi_map_fail(builder, NULL, KW_ERROR_VERSION,
                     "its format has the old version '%s'; save it again in a newer LDtk", text);
    }
}

static void write_uid(kwi_map_builder *builder, const json_t *node, const char *key,
                      char out[UID_SIZE]) {
    const int64_t uid = kwi_map_integer(builder, node, key, INT64_MIN, INT32_MIN, INT32_MAX);
    snprintf(out, UID_SIZE, "%d", (int)uid);
}

static json_t *index_by_uid(kwi_map_builder *builder, const json_t *nodes) {
    json_t *index = kwi_map_own_tree(builder, json_object());
    for (size_t i = 0; i < json_array_size(nodes) && !builder->failed; i++) {
        char uid[UID_SIZE];
        write_uid(builder, json_array_get(nodes, i), "uid", uid);
        kwi_map_check_memory(builder, json_object_set(index, uid, json_array_get(nodes, i)) == 0);
    }
    return index;
}

const json_t *kwi_ldtk_definition(kwi_ldtk *ldtk, const json_t *index, const json_t *node,
                                  const char *key) {
    if (!json_is_number(json_object_get(node, key))) {
        return NULL;
    }
    char uid[UID_SIZE];
    write_uid(ldtk->builder, node, key, uid);
    const json_t *definition = json_object_get(index, uid);
    if (!definition) {
        kwi_map_fail(ldtk->builder, node, KW_ERROR_DAMAGED,
                     "'%s' is %s, and the project defines nothing by that number", key, uid);
    }
    return definition;
}

// The level's own node, or the tree of the file that it was saved to. That tree gets the file's
// name as "externalRelPath", for messages.
static json_t *load_level(kwi_map_builder *builder, json_t *node) {
    const char *name = kwi_map_resolve(builder, kwi_map_text(builder, node, "externalRelPath", ""));
    if (!name[0] || json_is_array(json_object_get(node, "layerInstances"))) {
        return node;
    }
    kw_buffer bytes;
    json_t *tree =
        kwi_map_read_file(builder, name, &bytes) ? kwi_map_parse_json(builder, name, &bytes) : NULL;
    kw_buffer_free(&bytes);
    if (!json_is_array(json_object_get(tree, "layerInstances"))) {
        kwi_map_fail(builder, NULL, KW_ERROR_FORMAT, "%s: not a level of LDtk", name);
    }
    json_object_set_new(tree, "externalRelPath", json_string_nocheck(name));
    return tree;
}

static bool within_level(kwi_map_builder *builder, const json_t *node) {
    const char *name = json_string_value(json_object_get(node, "identifier"));
    return kwi_map_within(builder, "level '%s'", name ? name : "");
}

static void list_levels(kwi_map_builder *builder, const json_t *world, json_t *list) {
    const json_t *nodes = kwi_map_array(builder, world, "levels");
    for (size_t i = 0; i < json_array_size(nodes) && !builder->failed; i++) {
        json_t *level = load_level(builder, json_array_get(nodes, i));
        kwi_map_check_memory(builder, json_array_append(list, level) == 0);
        within_level(builder, json_array_get(nodes, i));
    }
}

// A field may refer to an entity of a later level, so all get their ids before any is read.
// The file lists layers from the top down, and ids count from the bottom up.
static void number_entities(kwi_ldtk *ldtk, const json_t *level, size_t number) {
    const json_t *layers = json_object_get(level, "layerInstances");
    int id = 0;
    for (size_t i = json_array_size(layers); i-- > 0;) {
        const json_t *entities = json_object_get(json_array_get(layers, i), "entityInstances");
        for (size_t j = 0; j < json_array_size(entities); j++) {
            const char *iid =
                json_string_value(json_object_get(json_array_get(entities, j), "iid"));
            id++;
            if (iid) {
                json_t *place = json_pack("[ii]", (int)number, id);
                kwi_map_check_memory(ldtk->builder,
                                     json_object_set_new(ldtk->entities, iid, place) == 0);
            }
        }
    }
}

static void read_level(kwi_ldtk *ldtk, const json_t *node, float usual_grid) {
    enum { REQUIRED = KWI_LDTK_REQUIRED, MOST = KWI_MAP_MAX_PIXEL };
    kwi_map_builder *builder = ldtk->builder;
    kw_level level = {.class_name = ""};
    level.name = kwi_map_keep(builder, kwi_map_text(builder, node, "identifier", ""));
    level.bounds.w = (float)kwi_map_integer(builder, node, "pxWid", REQUIRED, 1, MOST);
    level.bounds.h = (float)kwi_map_integer(builder, node, "pxHei", REQUIRED, 1, MOST);
    level.canvas = level.bounds;
    level.world_pos = kwi_map_vector(builder, node, "worldX", "worldY", 0);
    ldtk->point_grid = usual_grid;
    ldtk->point_offset = kw_vec(0, 0);
    level.properties = kwi_ldtk_fields(ldtk, node);
    kwi_level_content content = {.parallax_origin = {level.bounds.w / 2, level.bounds.h / 2}};
    content.background = kwi_map_color(builder, node, "bgColor");
    if (!builder->failed) {
        content.backdrop = kwi_ldtk_backdrop(builder, node);
    }
    const json_t *layers = kwi_map_array(builder, node, "layerInstances");
    for (size_t i = json_array_size(layers); i-- > 0 && !builder->failed;) {
        kwi_ldtk_read_layer(ldtk, json_array_get(layers, i));
    }
    kwi_map_add_level(builder, &level, &content);
    const char *file = json_string_value(json_object_get(node, "externalRelPath"));
    if (file) {
        kwi_map_within(builder, "%s", file);
    }
    within_level(builder, node);
}

static kwi_ldtk read_definitions(kwi_map_builder *builder, const json_t *tree) {
    const json_t *definitions = json_object_get(tree, "defs");
    const json_t *tilesets = kwi_map_array(builder, definitions, "tilesets");
    kwi_ldtk ldtk = {.builder = builder,
                     .tiles = kwi_map_own_tree(builder, json_object()),
                     .tile_notes = kwi_map_own_tree(builder, json_object()),
                     .entities = kwi_map_own_tree(builder, json_object())};
    ldtk.tilesets = index_by_uid(builder, tilesets);
    ldtk.layer_definitions = index_by_uid(builder, kwi_map_array(builder, definitions, "layers"));
    for (size_t i = 0; i < json_array_size(tilesets) && !builder->failed; i++) {
        kwi_ldtk_note_tiles(&ldtk, json_array_get(tilesets, i));
    }
    kwi_map_within(builder, "its definitions");
    return ldtk;
}

void kwi_ldtk_read(kwi_map_builder *builder, const json_t *tree) {
    check_version(builder, tree);
    if (builder->failed) {
        return;
    }
    kwi_ldtk ldtk = read_definitions(builder, tree);
    json_t *levels = kwi_map_own_tree(builder, json_array());
    list_levels(builder, tree, levels);
    const json_t *worlds = kwi_map_array(builder, tree, "worlds");
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        list_levels(builder, json_array_get(worlds, i), levels);
    }
    if (json_array_size(levels) == 0) {
        kwi_map_fail(builder, NULL, KW_ERROR_DAMAGED, "the project has no levels");
    }
    for (size_t i = 0; i < json_array_size(levels) && !builder->failed; i++) {
        number_entities(&ldtk, json_array_get(levels, i), i);
    }
    const float usual_grid = kwi_map_float(builder, tree, "defaultGridSize", USUAL_GRID);
    for (size_t i = 0; i < json_array_size(levels) && !builder->failed; i++) {
        read_level(&ldtk, json_array_get(levels, i), usual_grid);
    }
}
