// Finding properties, objects and cells.
#include "import/model/model.h"

#include <stdlib.h>
#include <string.h>

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool kwi_map_name_is(const char *name, const char *other, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (lower(name[i]) != lower(other[i])) {
            return false;
        }
    }
    return name[length] == '\0';
}

bool kwi_map_names_match(const char *name, const char *other) {
    return kwi_map_name_is(name, other, strlen(other));
}

// Tiled allows two names that differ only in case, so an exact match comes first.
static const kw_property *find_member(kw_properties properties, const char *name, size_t length) {
    const kw_property *found = NULL;
    for (int32_t i = 0; i < properties.count; i++) {
        const kw_property *each = &properties.items[i];
        if (kwi_map_name_is(each->name, name, length) &&
            (!found || strncmp(each->name, name, length) == 0)) {
            found = each;
        }
    }
    return found;
}

static const kw_property *find_element(kw_properties array, const char *digits, size_t length) {
    enum { DECIMAL = 10 };
    char *end = NULL;
    const long index = strtol(digits, &end, DECIMAL);
    const bool is_index = length > 0 && end == digits + length;
    return is_index && index >= 0 && index < array.count ? &array.items[index] : NULL;
}

const kw_property *kw_property_find(kw_properties properties, const char *name) {
    // A name may hold dots of its own.
    const kw_property *found = find_member(properties, name, strlen(name));
    if (found) {
        return found;
    }
    size_t length = strcspn(name, ".");
    found = find_member(properties, name, length);
    while (found && name[length] == '.') {
        name += length + 1;
        length = strcspn(name, ".");
        found = found->type == KW_PROPERTY_ARRAY ? find_element(found->members, name, length)
                                                 : find_member(found->members, name, length);
    }
    return found;
}

static double number_or(kw_properties properties, const char *name, double fallback) {
    const kw_property *found = kw_property_find(properties, name);
    switch (found ? found->type : KW_PROPERTY_NULL) {
    case KW_PROPERTY_BOOL:
    case KW_PROPERTY_INT:
    case KW_PROPERTY_FLOAT:
    case KW_PROPERTY_OBJECT:
        return found->number;
    case KW_PROPERTY_ENUM:
        return found->text[0] ? fallback : found->number;
    default:
        return fallback;
    }
}

bool kw_property_bool(kw_properties properties, const char *name, bool fallback) {
    return number_or(properties, name, fallback) != 0;
}

int32_t kw_property_int(kw_properties properties, const char *name, int32_t fallback) {
    const double number = number_or(properties, name, fallback);
    return number >= INT32_MIN && number <= INT32_MAX ? (int32_t)number : fallback;
}

float kw_property_float(kw_properties properties, const char *name, float fallback) {
    return (float)number_or(properties, name, fallback);
}

const char *kw_property_text(kw_properties properties, const char *name, const char *fallback) {
    const kw_property *found = kw_property_find(properties, name);
    return found && found->text[0] ? found->text : fallback;
}

// Objects that share an id keep their order, so that every C library sorts them alike.
static int compare_ids(const void *left, const void *right) {
    const kw_map_object *a = *(const kw_map_object *const *)left;
    const kw_map_object *b = *(const kw_map_object *const *)right;
    if (a->id != b->id) {
        return a->id < b->id ? -1 : 1;
    }
    return (a > b) - (a < b);
}

void kwi_map_sort_by_id(const kw_map_object *objects, int32_t count, const kw_map_object **by_id) {
    for (int32_t i = 0; i < count; i++) {
        by_id[i] = &objects[i];
    }
    qsort(by_id, (size_t)count, sizeof(const kw_map_object *), compare_ids);
}

const kw_level *kw_map_find_level(const kw_map *map, const char *name) {
    for (int32_t i = 0; i < map->level_count; i++) {
        if (kwi_map_names_match(map->levels[i].name, name)) {
            return &map->levels[i];
        }
    }
    return NULL;
}

const kw_map_object *kw_level_object(const kw_level *level, int32_t id) {
    const kw_map_object *const *by_id = level->content->by_id;
    int32_t low = 0;
    int32_t high = level->object_count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (by_id[middle]->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < level->object_count && by_id[low]->id == id ? by_id[low] : NULL;
}

const kw_map_object *kw_level_find_object(const kw_level *level, const char *name) {
    const kw_map_object *of_class = NULL;
    for (int32_t i = 0; i < level->object_count; i++) {
        const kw_map_object *object = &level->objects[i];
        if (kwi_map_names_match(object->name, name)) {
            return object;
        }
        if (!of_class && kwi_map_names_match(object->class_name, name)) {
            of_class = object;
        }
    }
    return of_class;
}

static bool run_holds(const kwi_cell_run *run, int32_t column, int32_t row) {
    return run->row == row && column >= run->column && column < run->column + run->count;
}

// The last run that starts at or before a cell, or else the first.
static int32_t find_run(const kwi_layer_content *content, int32_t column, int32_t row) {
    int32_t low = 0;
    int32_t high = content->run_count;
    while (high - low > 1) {
        const int32_t middle = low + (high - low) / 2;
        const kwi_cell_run *run = &content->runs[middle];
        if (run->row < row || (run->row == row && run->column <= column)) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

uint32_t kwi_map_cell(const kwi_layer_content *content, int32_t column, int32_t row,
                      int32_t *hint) {
    if (content->run_count == 0) {
        return 0;
    }
    if (!run_holds(&content->runs[*hint], column, row)) {
        *hint = find_run(content, column, row);
    }
    const kwi_cell_run *run = &content->runs[*hint];
    return run_holds(run, column, row) ? run->cells[column - run->column] : 0;
}

const kw_map_tile *kw_map_tile_at(const kw_map_layer *layer, int32_t column, int32_t row) {
    int32_t hint = 0;
    const uint32_t cell = kwi_map_cell(layer->content, column, row, &hint);
    return cell ? &kwi_cell_tile(layer->content, cell)->info : NULL;
}
