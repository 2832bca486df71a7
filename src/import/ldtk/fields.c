// The fields of entities and levels.
#include "import/ldtk/ldtk.h"

#include <string.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void read_reference(kwi_ldtk *ldtk, const json_t *value, kw_property *property) {
    const char *iid = kwi_map_text(ldtk->builder, value, "entityIid", "");
    const json_t *place = json_object_get(ldtk->entities, iid);
    // The editor keeps a reference to an entity that was deleted. It counts as empty.
    property->type = place ? KW_PROPERTY_OBJECT : KW_PROPERTY_NULL;
    property->level = (int32_t)json_integer_value(json_array_get(place, 0));
    property->number = (double)json_integer_value(json_array_get(place, 1));
}

static void read_point(kwi_ldtk *ldtk, const json_t *value, kw_property *property) {
    const kw_vec2 cell = kwi_map_vector(ldtk->builder, value, "cx", "cy", 0);
    const kw_vec2 middle = kw_vec_scale(kw_vec_add(cell, kw_vec(0.5F, 0.5F)), ldtk->point_grid);
    property->type = KW_PROPERTY_POINT;
    property->point = kw_vec_add(middle, ldtk->point_offset);
}

static void read_color(kwi_map_builder *builder, const json_t *value, kw_property *property) {
    json_t *holder = json_pack("{sO}", "color", value);
    kwi_map_check_memory(builder, holder != NULL);
    property->type = KW_PROPERTY_COLOR;
    property->color = kwi_map_color(builder, holder, "color");
    json_decref(holder);
}

// `type` may end with the '>' of an array's type.
static void read_value(kwi_ldtk *ldtk, const char *type, const json_t *value,
                       kw_property *property) {
    kwi_map_builder *builder = ldtk->builder;
    if (!value || json_is_null(value)) {
        return;
    }
    if (starts_with(type, "EntityRef")) {
        read_reference(ldtk, value, property);
    } else if (starts_with(type, "Point")) {
        read_point(ldtk, value, property);
    } else if (starts_with(type, "Color")) {
        read_color(builder, value, property);
    } else {
        kwi_map_infer_property(builder, value, 0, property);
    }
    const bool is_text = property->type == KW_PROPERTY_TEXT;
    const char *dot = strchr(type, '.'); // as in "LocalEnum.Item"
    if (starts_with(type, "Float") && property->type == KW_PROPERTY_INT) {
        property->type = KW_PROPERTY_FLOAT;
    } else if (starts_with(type, "FilePath") && is_text) {
        property->type = KW_PROPERTY_FILE;
        property->text = kwi_map_resolve(builder, property->text);
    } else if (dot && is_text) {
        const size_t length = strcspn(dot + 1, ">");
        char *name = kwi_map_new(builder, length + 1, 1);
        property->type = KW_PROPERTY_ENUM;
        property->type_name = name ? memcpy(name, dot + 1, length) : "";
    }
}

static void read_field(kwi_ldtk *ldtk, const json_t *node, kw_property *property) {
    kwi_map_builder *builder = ldtk->builder;
    property->name = kwi_map_keep(builder, kwi_map_text(builder, node, "__identifier", ""));
    const char *type = kwi_map_text(builder, node, "__type", "");
    if (!starts_with(type, "Array<")) {
        read_value(ldtk, type, json_object_get(node, "__value"), property);
        return;
    }
    const json_t *values = kwi_map_array(builder, node, "__value");
    property->type = KW_PROPERTY_ARRAY;
    kw_property *items =
        kwi_map_new_properties(builder, json_array_size(values), true, &property->members);
    for (int32_t i = 0; i < property->members.count; i++) {
        read_value(ldtk, type + strlen("Array<"), json_array_get(values, (size_t)i), &items[i]);
    }
}

kw_properties kwi_ldtk_fields(kwi_ldtk *ldtk, const json_t *node) {
    kwi_map_builder *builder = ldtk->builder;
    const json_t *nodes = kwi_map_array(builder, node, "fieldInstances");
    kw_properties list;
    kw_property *items = kwi_map_new_properties(builder, json_array_size(nodes), false, &list);
    for (int32_t i = 0; i < list.count && !builder->failed; i++) {
        read_field(ldtk, json_array_get(nodes, (size_t)i), &items[i]);
        kwi_map_within(builder, "field '%s'", items[i].name);
    }
    return list;
}
