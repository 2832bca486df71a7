// The tiles of tile sets, the values of IntGrid layers, and background images.
#include "import/ldtk/ldtk.h"

#include <stdio.h>

enum { MAX_SIDE = KWI_MAP_MAX_TILE_SIDE };

// Names a tile or a value within the project, as the key of an index.
typedef struct tile_label {
    char text[sizeof "t-9223372036854775808 -9223372036854775808 -9223372036854775808"];
} tile_label;

static tile_label label_of(char sort, const json_t *definition, long long first, long long second) {
    tile_label label;
    const long long uid = json_integer_value(json_object_get(definition, "uid"));
    snprintf(label.text, sizeof label.text, "%c%lld %lld %lld", sort, uid, first, second);
    return label;
}

static const kwi_map_tile *find_tile(const kwi_ldtk *ldtk, const tile_label *label) {
    const json_t *index = json_object_get(ldtk->tiles, label->text);
    const kwi_map_tile *const *tiles = (const kwi_map_tile *const *)ldtk->builder->tiles.data;
    return index ? tiles[json_integer_value(index)] : NULL;
}

static const kwi_map_tile *remember(kwi_ldtk *ldtk, const tile_label *label, kwi_map_tile *tile) {
    tile->size = kw_vec((float)tile->source.w, (float)tile->source.h);
    const int status = json_object_set_new(ldtk->tiles, label->text, json_integer(tile->index));
    return kwi_map_check_memory(ldtk->builder, status == 0) ? tile : NULL;
}

static kw_properties properties_from(kwi_map_builder *builder, const json_t *members) {
    kw_property all = {0};
    kwi_map_infer_property(builder, members, 0, &all);
    return all.members;
}

static void note(kwi_ldtk *ldtk, const json_t *tileset, const json_t *id, const char *name,
                 json_t *value) {
    const tile_label label = label_of('n', tileset, json_integer_value(id), 0);
    if (!json_object_get(ldtk->tile_notes, label.text)) {
        json_object_set_new(ldtk->tile_notes, label.text, json_object());
    }
    json_t *notes = json_object_get(ldtk->tile_notes, label.text);
    kwi_map_check_memory(ldtk->builder, json_object_set(notes, name, value) == 0);
}

void kwi_ldtk_note_tiles(kwi_ldtk *ldtk, const json_t *tileset) {
    kwi_map_builder *builder = ldtk->builder;
    const json_t *tags = kwi_map_array(builder, tileset, "enumTags");
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *name = kwi_map_text(builder, json_array_get(tags, i), "enumValueId", "");
        const json_t *ids = kwi_map_array(builder, json_array_get(tags, i), "tileIds");
        for (size_t j = 0; j < json_array_size(ids); j++) {
            note(ldtk, tileset, json_array_get(ids, j), name, json_true());
        }
    }
    const json_t *entries = kwi_map_array(builder, tileset, "customData");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        json_t *data = json_object_get(entry, "data");
        if (data) {
            note(ldtk, tileset, json_object_get(entry, "tileId"), "data", data);
        }
    }
}

static void cut_tile(kwi_ldtk *ldtk, const json_t *tileset, kwi_map_tile *tile) {
    kwi_map_builder *builder = ldtk->builder;
    kwi_map_image image = {
        .name = kwi_map_resolve(builder, kwi_map_text(builder, tileset, "relPath", ""))};
    image.width = (int32_t)kwi_map_integer(builder, tileset, "pxWid", 0, 0, MAX_SIDE);
    image.height = (int32_t)kwi_map_integer(builder, tileset, "pxHei", 0, 0, MAX_SIDE);
    const int32_t side =
        (int32_t)kwi_map_integer(builder, tileset, "tileGridSize", KWI_LDTK_REQUIRED, 1, MAX_SIDE);
    const int32_t pitch =
        side + (int32_t)kwi_map_integer(builder, tileset, "spacing", 0, 0, MAX_SIDE);
    const int32_t padding = (int32_t)kwi_map_integer(builder, tileset, "padding", 0, 0, MAX_SIDE);
    const int32_t columns = (image.width - 2 * padding + pitch - 1) / pitch;
    kw_recti *source = &tile->source;
    source->w = source->h = side;
    // The editor's built-in icons have no file, so they are not drawn.
    if (image.name[0]) {
        tile->image = kwi_map_add_image(builder, &image);
    }
    if (source->x < 0 || source->y < 0 || source->x >= image.width || source->y >= image.height) {
        kwi_map_fail(builder, NULL, KW_ERROR_DAMAGED, "the tile at (%d, %d) lies outside %s",
                     (int)source->x, (int)source->y, image.name);
        return;
    }
    // The last column and row of an image may be cut short.
    source->w = side < image.width - source->x ? side : image.width - source->x;
    source->h = side < image.height - source->y ? side : image.height - source->y;
    tile->info.id = (source->y - padding) / pitch * columns + (source->x - padding) / pitch;
    const tile_label notes = label_of('n', tileset, tile->info.id, 0);
    tile->info.properties = properties_from(builder, json_object_get(ldtk->tile_notes, notes.text));
}

const kwi_map_tile *kwi_ldtk_tile(kwi_ldtk *ldtk, const json_t *tileset, kw_vec2 corner) {
    kwi_map_builder *builder = ldtk->builder;
    const kw_recti source = {(int32_t)corner.x, (int32_t)corner.y, 0, 0};
    const tile_label label = label_of('t', tileset, source.x, source.y);
    const kwi_map_tile *known = find_tile(ldtk, &label);
    kwi_map_tile *tile = known ? NULL : kwi_map_add_tile(builder, 0);
    if (!tile) {
        return known;
    }
    tile->source = source;
    cut_tile(ldtk, tileset, tile);
    const char *name = json_string_value(json_object_get(tileset, "identifier"));
    return kwi_map_within(builder, "tile set '%s'", name ? name : "") ? remember(ldtk, &label, tile)
                                                                      : NULL;
}

// The element of an array whose member `key` is `number`. NULL if there is none.
static const json_t *find_numbered(const json_t *array, const char *key, json_int_t number) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *value = json_object_get(json_array_get(array, i), key);
        if (json_is_integer(value) && json_integer_value(value) == number) {
            return json_array_get(array, i);
        }
    }
    return NULL;
}

// A value's class is its name, or else its number. The name of its group is a true property.
const kwi_map_tile *kwi_ldtk_value(kwi_ldtk *ldtk, const json_t *definition, int32_t value,
                                   int32_t side) {
    kwi_map_builder *builder = ldtk->builder;
    const tile_label label = label_of('v', definition, value, side);
    const kwi_map_tile *known = find_tile(ldtk, &label);
    kwi_map_tile *tile = known ? NULL : kwi_map_add_tile(builder, value);
    if (!tile) {
        return known;
    }
    char digits[sizeof "-2147483648"];
    snprintf(digits, sizeof digits, "%d", (int)value);
    const json_t *node =
        find_numbered(json_object_get(definition, "intGridValues"), "value", value);
    tile->info.class_name =
        kwi_map_keep(builder, kwi_map_text(builder, node, "identifier", digits));
    const json_t *group = find_numbered(json_object_get(definition, "intGridValuesGroups"), "uid",
                                        json_integer_value(json_object_get(node, "groupUid")));
    const char *group_name = kwi_map_text(builder, group, "identifier", "");
    kw_property *flag =
        group_name[0] ? kwi_map_new_properties(builder, 1, false, &tile->info.properties) : NULL;
    if (flag) {
        flag->name = kwi_map_keep(builder, group_name);
        kwi_map_infer_property(builder, json_true(), 0, flag);
    }
    tile->source = (kw_recti){0, 0, side, side};
    return remember(ldtk, &label, tile);
}

// A number of the crop rectangle, as whole pixels from `low` to `high`.
static int32_t crop_number(const json_t *crop, size_t index, int32_t low, int32_t high) {
    const double number = json_number_value(json_array_get(crop, index)) + 0.5;
    if (number > high) {
        return high;
    }
    return number < low ? low : (int32_t)number;
}

kwi_loose_tile kwi_ldtk_backdrop(kwi_map_builder *builder, const json_t *level) {
    const json_t *layout = json_object_get(level, "__bgPos");
    const json_t *crop = kwi_map_array(builder, layout, "cropRect");
    kwi_map_image image = {
        .name = kwi_map_resolve(builder, kwi_map_text(builder, level, "bgRelPath", ""))};
    kwi_map_tile *tile = crop && image.name[0] ? kwi_map_add_tile(builder, 0) : NULL;
    if (!tile) {
        return (kwi_loose_tile){0};
    }
    // The file does not state the image's size.
    image.width = image.height = MAX_SIDE;
    tile->image = kwi_map_add_image(builder, &image);
    kw_recti *source = &tile->source;
    source->x = crop_number(crop, 0, 0, image.width - 1);
    source->y = crop_number(crop, 1, 0, image.height - 1);
    source->w = crop_number(crop, 2, 1, image.width - source->x);
    source->h = crop_number(crop, 3, 1, image.height - source->y);
    const kw_vec2 scale = kwi_map_pair(builder, layout, "scale");
    const kwi_placement place = {kwi_map_pair(builder, layout, "topLeftPx"),
                                 kw_vec(source->w * scale.x, 0), kw_vec(0, source->h * scale.y)};
    kwi_map_within(builder, "its background");
    return (kwi_loose_tile){tile, place, 1, KWI_NO_OBJECT};
}
