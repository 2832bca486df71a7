// Finds values in packed data, which the reader or the builder has already checked.
#include "base/bits.h"
#include "xfile/document.h"

#include <float.h>
#include <math.h>

static const kw_x_value no_value = {.type = KW_X_NONE};

int64_t kwi_x_load_integer(kw_x_type type, const void *packed) {
    switch (type) {
    case KW_X_CHAR:
        return *(const int8_t *)packed;
    case KW_X_UCHAR:
        return *(const uint8_t *)packed;
    case KW_X_SWORD:
        return (int16_t)kwi_load_u16(packed);
    case KW_X_WORD:
        return kwi_load_u16(packed);
    case KW_X_SDWORD:
        return (int32_t)kwi_load_u32(packed);
    case KW_X_DWORD:
        return kwi_load_u32(packed);
    default:
        return 0;
    }
}

static bool store_float(double number, void *packed) {
    // From half a step above the largest float, a number rounds to infinity.
    const double overflow = (double)FLT_MAX + 0x1p103;
    if (isfinite(number) && fabs(number) >= overflow) {
        return false;
    }
    const bool rounds_down = isfinite(number) && fabs(number) > FLT_MAX;
    const float narrow = (float)(rounds_down ? copysign(FLT_MAX, number) : number);
    memcpy(packed, &narrow, sizeof narrow);
    return true;
}

bool kwi_x_store_number(kw_x_type type, double number, void *packed) {
    static const struct {
        double low, high;
    } ranges[] = {
        [KW_X_CHAR] = {INT8_MIN, INT8_MAX},     [KW_X_UCHAR] = {0, UINT8_MAX},
        [KW_X_SWORD] = {INT16_MIN, INT16_MAX},  [KW_X_WORD] = {0, UINT16_MAX},
        [KW_X_SDWORD] = {INT32_MIN, INT32_MAX}, [KW_X_DWORD] = {0, UINT32_MAX},
    };
    if (type == KW_X_DOUBLE) {
        memcpy(packed, &number, sizeof number);
        return true;
    }
    if (type == KW_X_FLOAT) {
        return store_float(number, packed);
    }
    const bool in_range = number >= ranges[type].low && number <= ranges[type].high;
    if (!in_range || number != floor(number)) {
        return false;
    }
    const int64_t whole = (int64_t)number;
    memcpy(packed, &whole, kwi_x_type_size(type));
    return true;
}

// The packed bytes of a value, or of a whole array.
static size_t value_size(kw_x_value value) {
    if (!value.record) {
        return value.count * kwi_x_type_size(value.type);
    }
    if (!kwi_x_inside(value.record)->varies) {
        return value.count * (size_t)kwi_x_inside(value.record)->size;
    }
    kw_x_value element = {.record = value.record, .data = value.data};
    for (size_t i = 0; i < value.count; i++) {
        kwi_x_walk walk;
        kw_x_value member;
        kwi_x_walk_start(&walk, element);
        while (kwi_x_walk_next(&walk, &member)) {
        }
        element.data = walk.at;
    }
    return (size_t)((const uint8_t *)element.data - (const uint8_t *)value.data);
}

void kwi_x_walk_start(kwi_x_walk *walk, kw_x_value record) {
    walk->record = record.record;
    walk->at = record.data;
    walk->index = 0;
}

bool kwi_x_walk_next(kwi_x_walk *walk, kw_x_value *member) {
    if (walk->index == walk->record->member_count) {
        return false;
    }
    const kw_x_member *declared = walk->record->members[walk->index];
    *member = (kw_x_value){
        .type = declared->type,
        .record = declared->record,
        .is_array = declared->dimension_count > 0,
        .count = (size_t)kwi_x_element_count(declared, walk->integers),
        .data = walk->at,
    };
    walk->integers[walk->index++] = kw_x_integer(*member);
    walk->at += value_size(*member);
    return true;
}

static bool is_record(kw_x_value value) {
    return value.record && !value.is_array;
}

kw_x_value kwi_x_find_member(kw_x_value record, kwi_x_span key) {
    if (!is_record(record)) {
        return no_value;
    }
    kwi_x_walk walk;
    kw_x_value member;
    kwi_x_walk_start(&walk, record);
    while (kwi_x_walk_next(&walk, &member)) {
        const char *candidate = record.record->members[walk.index - 1]->key;
        if (strncmp(candidate, key.bytes, key.size) == 0 && candidate[key.size] == '\0') {
            return member;
        }
    }
    return no_value;
}

size_t kw_x_members(kw_x_value record, kw_x_value *members, size_t capacity) {
    if (!is_record(record)) {
        return 0;
    }
    kwi_x_walk walk;
    kwi_x_walk_start(&walk, record);
    while (walk.index < capacity && kwi_x_walk_next(&walk, &members[walk.index])) {
    }
    return record.record->member_count;
}

static void drop_elements(kw_x_value *array, size_t count) {
    kw_x_value dropped = *array;
    dropped.count = count;
    array->data = (const uint8_t *)array->data + value_size(dropped);
    array->count -= count;
}

bool kw_x_take(kw_x_value *array, kw_x_value *element) {
    if (!array->is_array || array->count == 0) {
        return false;
    }
    *element = (kw_x_value){array->type, array->record, false, 1, array->data};
    if (array->type == KW_X_UNTYPED) {
        const kwi_x_cell *cell = array->data;
        element->type = cell->type;
        element->data = &cell->packed;
    }
    drop_elements(array, 1);
    return true;
}

// Follows the "[N]" at `*path`, and moves past it.
static kw_x_value follow_index(kw_x_value array, const char **path) {
    const char *digits = *path + 1;
    const char *at = digits;
    uint64_t index = 0;
    for (; *at >= '0' && *at <= '9'; at++) {
        index = kwi_x_times(index, 10) + (uint64_t)(*at - '0');
    }
    if (at == digits || *at != ']' || !array.is_array || index >= array.count) {
        return no_value;
    }
    *path = at + 1;
    kw_x_value element = no_value;
    drop_elements(&array, (size_t)index);
    kw_x_take(&array, &element);
    return element;
}

kw_x_value kw_x_at(kw_x_value value, const char *path) {
    while (*path && value.type != KW_X_NONE) {
        if (*path == '[') {
            value = follow_index(value, &path);
            continue;
        }
        if (*path == '.') {
            path++;
        }
        const kwi_x_span key = {path, strcspn(path, ".[")};
        value = kwi_x_find_member(value, key);
        path += key.size;
    }
    return value;
}

kw_x_value kw_x_get(const kw_x_object *object, const char *path) {
    if (!object || object->is_reference) {
        return no_value;
    }
    if (object->type) {
        return kw_x_at((kw_x_value){KW_X_RECORD, object->type, false, 1, object->data}, path);
    }
    const kwi_x_object *untyped = (const kwi_x_object *)object;
    return kw_x_at((kw_x_value){KW_X_UNTYPED, NULL, true, untyped->cell_count, untyped->cells},
                   path);
}

int64_t kw_x_integer(kw_x_value value) {
    return value.is_array ? 0 : kwi_x_load_integer(value.type, value.data);
}

double kw_x_number(kw_x_value value) {
    if (value.is_array || !kwi_x_is_real(value.type)) {
        return (double)kw_x_integer(value);
    }
    if (value.type == KW_X_FLOAT) {
        float narrow;
        memcpy(&narrow, value.data, sizeof narrow);
        return narrow;
    }
    double wide;
    memcpy(&wide, value.data, sizeof wide);
    return wide;
}

const char *kw_x_string(kw_x_value value) {
    const char *string = NULL;
    if (value.type == KW_X_STRING && !value.is_array) {
        memcpy(&string, value.data, sizeof string);
    }
    return string;
}
