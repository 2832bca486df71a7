// Making lists of properties.
#include "import/builder/builder.h"

#include <string.h>

kw_property *kwi_map_new_properties(kwi_map_builder *builder, size_t count, bool is_array,
                                    kw_properties *list) {
    if (!is_array && count > KWI_MAP_MAX_PROPERTIES) {
        kwi_map_fail(builder, NULL, KW_ERROR_LIMIT, "it has more than %d properties",
                     KWI_MAP_MAX_PROPERTIES);
    }
    kw_property *items = kwi_map_new(builder, count, sizeof *items);
    *list = (kw_properties){items, items ? (int32_t)count : 0};
    for (int32_t i = 0; items && i < list->count; i++) {
        items[i] = (kw_property){.name = "", .type_name = "", .text = ""};
    }
    return items;
}

static void infer_members(kwi_map_builder *builder, const json_t *object, int32_t depth,
                          kw_properties *list) {
    kw_property *items = kwi_map_new_properties(builder, json_object_size(object), false, list);
    // Jansson's iterators take no const object, though they change nothing.
    void *at = json_object_iter((json_t *)object);
    for (int32_t i = 0; i < list->count; i++) {
        items[i].name = kwi_map_keep(builder, json_object_iter_key(at));
        kwi_map_infer_property(builder, json_object_iter_value(at), depth, &items[i]);
        at = json_object_iter_next((json_t *)object, at);
    }
}

static void infer_elements(kwi_map_builder *builder, const json_t *array, int32_t depth,
                           kw_properties *list) {
    kw_property *items = kwi_map_new_properties(builder, json_array_size(array), true, list);
    for (int32_t i = 0; i < list->count; i++) {
        kwi_map_infer_property(builder, json_array_get(array, (size_t)i), depth, &items[i]);
    }
}

void kwi_map_infer_property(kwi_map_builder *builder, const json_t *value, int32_t depth,
                            kw_property *property) {
    if (depth > KWI_MAP_MAX_DEPTH) {
        kwi_map_fail(builder, NULL, KW_ERROR_LIMIT, "properties are nested more than %d deep",
                     KWI_MAP_MAX_DEPTH);
    } else if (json_is_object(value)) {
        property->type = KW_PROPERTY_CLASS;
        infer_members(builder, value, depth + 1, &property->members);
    } else if (json_is_array(value)) {
        property->type = KW_PROPERTY_ARRAY;
        infer_elements(builder, value, depth + 1, &property->members);
    } else if (json_is_string(value)) {
        property->type = KW_PROPERTY_TEXT;
        property->text = kwi_map_keep(builder, json_string_value(value));
    } else if (json_is_number(value)) {
        property->type = json_is_integer(value) ? KW_PROPERTY_INT : KW_PROPERTY_FLOAT;
        property->number = json_number_value(value);
    } else if (json_is_boolean(value)) {
        property->type = KW_PROPERTY_BOOL;
        property->number = json_is_true(value);
    }
}

static bool has_name(kw_properties list, const char *name) {
    for (int32_t i = 0; i < list.count; i++) {
        if (strcmp(list.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

kw_properties kwi_map_inherit(kwi_map_builder *builder, kw_properties own,
                              kw_properties inherited) {
    if (own.count == 0 || inherited.count == 0) {
        return own.count ? own : inherited;
    }
    kw_property *items = kwi_map_new(builder, (size_t)own.count + inherited.count, sizeof *items);
    if (!items) {
        return own;
    }
    memcpy(items, own.items, (size_t)own.count * sizeof *items);
    int32_t count = own.count;
    for (int32_t i = 0; i < inherited.count; i++) {
        if (!has_name(own, inherited.items[i].name)) {
            items[count++] = inherited.items[i];
        }
    }
    return (kw_properties){items, count};
}
