// Tiled's custom properties.
#include "import/tiled/tiled.h"

#include <string.h>

static void read_property(kwi_map_builder *builder, const json_t *node, int32_t depth,
                          kw_property *property);

static kw_properties read_list(kwi_map_builder *builder, const json_t *nodes, bool is_array,
                               int32_t depth) {
    if (depth > KWI_MAP_MAX_DEPTH) {
        kwi_map_fail(builder, NULL, KW_ERROR_LIMIT, "properties are nested more than %d deep",
                     KWI_MAP_MAX_DEPTH);
    }
    kw_properties list;
    kw_property *items = kwi_map_new_properties(builder, json_array_size(nodes), is_array, &list);
    for (int32_t i = 0; i < list.count && !builder->failed; i++) {
        read_property(builder, json_array_get(nodes, (size_t)i), depth, &items[i]);
        if (depth == 0) {
            kwi_map_within(builder, "property '%s'", items[i].name);
        }
    }
    return list;
}

// XML gives each member of a class with its type. JSON gives only their values.
static void read_class(kwi_map_builder *builder, const json_t *node, int32_t depth,
                       kw_property *property) {
    const json_t *value = json_object_get(node, "value");
    if (json_is_object(value)) {
        kwi_map_infer_property(builder, value, depth, property);
    } else {
        property->members =
            read_list(builder, kwi_map_array(builder, node, "properties"), false, depth + 1);
    }
}

static void read_value(kwi_map_builder *builder, const json_t *node, int32_t depth,
                       kw_property *property) {
    const json_t *value = json_object_get(node, "value");
    switch (property->type) {
    case KW_PROPERTY_BOOL:
        property->number = kwi_map_bool(builder, node, "value", false);
        break;
    case KW_PROPERTY_INT:
    case KW_PROPERTY_FLOAT:
        property->number = kwi_map_number(builder, node, "value", 0);
        break;
    case KW_PROPERTY_OBJECT:
        property->number = (double)kwi_map_integer(builder, node, "value", 0, 0, INT32_MAX);
        property->type = property->number != 0 ? KW_PROPERTY_OBJECT : KW_PROPERTY_NULL;
        break;
    case KW_PROPERTY_COLOR:
        property->color = kwi_map_color(builder, node, "value");
        property->type = json_string_length(value) > 0 ? KW_PROPERTY_COLOR : KW_PROPERTY_NULL;
        break;
    case KW_PROPERTY_FILE:
        property->text = kwi_map_resolve(builder, kwi_map_text(builder, node, "value", ""));
        break;
    case KW_PROPERTY_CLASS:
        read_class(builder, node, depth, property);
        break;
    case KW_PROPERTY_ARRAY:
        value = json_is_array(value) ? value : kwi_map_array(builder, node, "items");
        property->members = read_list(builder, value, true, depth + 1);
        break;
    default:
        kwi_map_infer_property(builder, value, depth, property);
    }
}

// A type that a later Tiled adds is read as whatever its value looks like.
static kw_property_type type_named(const char *name) {
    static const struct {
        const char *name;
        kw_property_type type;
    } types[] = {{"bool", KW_PROPERTY_BOOL},     {"int", KW_PROPERTY_INT},
                 {"float", KW_PROPERTY_FLOAT},   {"file", KW_PROPERTY_FILE},
                 {"color", KW_PROPERTY_COLOR},   {"class", KW_PROPERTY_CLASS},
                 {"object", KW_PROPERTY_OBJECT}, {"list", KW_PROPERTY_ARRAY}};
    for (size_t i = 0; i < KW_COUNT(types); i++) {
        if (strcmp(types[i].name, name) == 0) {
            return types[i].type;
        }
    }
    return KW_PROPERTY_TEXT;
}

static void read_property(kwi_map_builder *builder, const json_t *node, int32_t depth,
                          kw_property *property) {
    property->name = kwi_map_keep(builder, kwi_map_text(builder, node, "name", ""));
    property->type_name = kwi_map_keep(builder, kwi_map_text(builder, node, "propertytype", ""));
    property->type = type_named(kwi_map_text(builder, node, "type", ""));
    read_value(builder, node, depth, property);
    if (property->type_name[0] &&
        (property->type == KW_PROPERTY_TEXT || property->type == KW_PROPERTY_INT)) {
        property->type = KW_PROPERTY_ENUM;
    }
}

kw_properties kwi_tiled_properties(kwi_map_builder *builder, const json_t *node) {
    const json_t *properties = json_object_get(node, "properties");
    if (!properties || builder->failed) {
        return (kw_properties){0};
    }
    // Before Tiled 1.2, JSON held properties as the members of one object.
    if (json_is_object(properties)) {
        kw_property all = {0};
        kwi_map_infer_property(builder, properties, 0, &all);
        return all.members;
    }
    return read_list(builder, kwi_map_array(builder, node, "properties"), false, 0);
}
