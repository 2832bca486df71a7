// From an object of any template to a struct, member by member and by name.
#include "xfile/bind/bind.h"
#include "xfile/reader.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct loader {
    kwi_x_phrase path;
    kw_error *error;
} loader;

// Any signed or unsigned integer of 64 bits.
typedef struct integer {
    uint64_t magnitude;
    bool is_negative;
} integer;

static bool is_all_zero(const uint8_t *bytes, size_t size) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

// Gives a struct its defaults if it is all zero, and then does the same for those inside it.
static void fill_defaults(const kw_x_struct *type, uint8_t *value) {
    if (type->defaults && is_all_zero(value, type->size)) {
        memcpy(value, type->defaults, type->size);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const kw_x_field *field = &type->fields[i];
        for (size_t j = 0; field->nested && j < kwi_x_field_capacity(field); j++) {
            fill_defaults(field->nested, value + field->offset + j * field->size);
        }
    }
}

static bool mismatch(loader *load, const char *expected, kw_x_value value) {
    const kw_error_code code = KW_ERROR_INVALID;
    if (value.record) {
        return kw_error_set(load->error, code, "expected %s, found a %s", expected,
                            kwi_x_show_text(value.record->name).text);
    }
    if (value.type == KW_X_STRING) {
        return kw_error_set(load->error, code, "expected %s, found \"%s\"", expected,
                            kwi_x_show_text(kw_x_string(value)).text);
    }
    return kw_error_set(load->error, code, "expected %s, found %.10g", expected,
                        kw_x_number(value));
}

static bool parse_integer(const char *text, integer *result) {
    *result = (integer){.is_negative = text[0] == '-'};
    const char *digits = text + (text[0] == '-' || text[0] == '+');
    for (const char *at = digits; *at; at++) {
        const uint64_t digit = (uint64_t)(*at - '0');
        if (digit > 9 || result->magnitude > (UINT64_MAX - digit) / 10) {
            return false;
        }
        result->magnitude = result->magnitude * 10 + digit;
    }
    return digits[0] != '\0';
}

static bool to_integer(kw_x_value value, integer *result) {
    if (value.type == KW_X_STRING) {
        return parse_integer(kw_x_string(value), result);
    }
    const double number = kw_x_number(value);
    if (value.record || number != floor(number) || fabs(number) >= 0x1p64) {
        return false;
    }
    *result = (integer){(uint64_t)fabs(number), number < 0};
    return true;
}

static bool load_integer(loader *load, const kw_x_field *field, kw_x_value value, uint8_t *at) {
    const bool is_signed = field->kind == KW_X_FIELD_SIGNED;
    const uint64_t high = field->kind == KW_X_FIELD_BOOL
                              ? 1
                              : UINT64_MAX >> (64 - 8 * field->size + (is_signed ? 1 : 0));
    const uint64_t below_zero = is_signed ? high + 1 : 0;
    integer number;
    if (!to_integer(value, &number) ||
        number.magnitude > (number.is_negative ? below_zero : high)) {
        kw_error range;
        kw_error_set(&range, KW_OK, "a whole number from %s%" PRIu64 " to %" PRIu64,
                     is_signed ? "-" : "", below_zero, high);
        return mismatch(load, range.message, value);
    }
    const uint64_t bits = number.is_negative ? 0 - number.magnitude : number.magnitude;
    memcpy(at, &bits, field->size);
    return true;
}

// A real number may round to a float, but an integer must come through exactly.
static bool load_real(loader *load, const kw_x_field *field, kw_x_value value, uint8_t *at) {
    const kw_x_type type = kwi_x_field_type(field);
    const char *expected =
        type == KW_X_FLOAT ? "a number that a float can hold" : "a number that a double can hold";
    if (kwi_x_is_real(value.type)) {
        return kwi_x_store_number(type, kw_x_number(value), at) || mismatch(load, expected, value);
    }
    integer whole;
    if (!to_integer(value, &whole)) {
        return mismatch(load, expected, value);
    }
    const double magnitude = (double)whole.magnitude;
    kwi_x_store_number(type, whole.is_negative ? -magnitude : magnitude, at);
    integer stored;
    return (to_integer((kw_x_value){.type = type, .count = 1, .data = at}, &stored) &&
            stored.magnitude == whole.magnitude) ||
           mismatch(load, expected, value);
}

// Gives the next byte of a stored string, and moves past it.
static char next_unescaped(const char **at) {
    const char *start = *at;
    if (!kwi_x_starts_escape(start)) {
        *at += 1;
        return *start;
    }
    *at += KWI_X_ESCAPE_SIZE;
    return (char)((start[2] - '0') * 10 + (start[3] - '0'));
}

static bool load_text(loader *load, const kw_x_field *field, kw_x_value value, char *text) {
    const char *at = kw_x_string(value);
    if (!at) {
        return mismatch(load, "a string", value);
    }
    memset(text, 0, field->size);
    for (size_t size = 0; *at; size++) {
        if (size == field->size - 1) {
            return kw_error_set(load->error, KW_ERROR_INVALID,
                                "\"%s\" is longer than %" PRIu64 " bytes",
                                kwi_x_show_text(kw_x_string(value)).text, (uint64_t)size);
        }
        text[size] = next_unescaped(&at);
    }
    return true;
}

static bool spells(const char *stored, const char *name) {
    for (; *stored && *name; name++) {
        if (next_unescaped(&stored) != *name) {
            return false;
        }
    }
    return *stored == *name;
}

static bool unknown_name(loader *load, const kw_x_field *field, kw_x_value value) {
    kw_error names = {.message = "one of"};
    const char *gap = " ";
    for (size_t i = 0; i < field->name_count; i++) {
        if (field->names[i]) {
            kw_error_set(&names, KW_OK, "%s%s\"%s\"", names.message, gap, field->names[i]);
            gap = ", ";
        }
    }
    return mismatch(load, names.message, value);
}

// A number will do too, for data from before the enum had names.
static bool load_enum(loader *load, const kw_x_field *field, kw_x_value value, uint8_t *at) {
    const char *stored = kw_x_string(value);
    for (uint64_t i = 0; i < field->name_count && !value.record; i++) {
        const char *name = field->names[i];
        if (name && (stored ? spells(stored, name) : kw_x_number(value) == (double)i)) {
            memcpy(at, &i, field->size);
            return true;
        }
    }
    return unknown_name(load, field, value);
}

static bool load_struct(loader *load, const kw_x_struct *type, kw_x_value record, uint8_t *value);

static bool load_element(loader *load, const kw_x_field *field, kw_x_value value, uint8_t *at) {
    switch (field->kind) {
    case KW_X_FIELD_SIGNED:
    case KW_X_FIELD_UNSIGNED:
    case KW_X_FIELD_BOOL:
        return load_integer(load, field, value, at);
    case KW_X_FIELD_REAL:
        return load_real(load, field, value, at);
    case KW_X_FIELD_TEXT:
        return load_text(load, field, value, (char *)at);
    case KW_X_FIELD_ENUM:
        return load_enum(load, field, value, at);
    default:
        return value.record ? load_struct(load, kwi_x_field_struct(field), value, at)
                            : mismatch(load, "a template's members", value);
    }
}

// A grid keeps its rows and columns when it is resized. Anything else is one column.
static size_t stored_columns(const kw_x_field *field, const kw_x_member *member) {
    if (field->columns == 0) {
        return 1;
    }
    const bool is_grid = member->dimension_count == 2 && member->dimensions[1].length > 0;
    return is_grid ? member->dimensions[1].length : field->columns;
}

// One value and an array of one are alike, so that a field can become an array.
static bool load_field(loader *load, const kw_x_field *field, const kw_x_member *member,
                       kw_x_value stored, uint8_t *value) {
    const size_t columns = stored_columns(field, member);
    const size_t stride = field->columns > 0 ? field->columns : 1;
    const uint64_t count = stored.count;
    if (columns > stride || count > kwi_x_field_capacity(field) / stride * columns) {
        return kw_error_set(
            load->error, KW_ERROR_LIMIT, "its %" PRIu64 " elements do not fit in %s%" PRIu64, count,
            field->columns > 0 ? "a grid of " : "", (uint64_t)kwi_x_field_capacity(field));
    }
    const bool was_array = stored.is_array;
    stored.is_array = true;
    kw_x_value element;
    for (size_t i = 0; kw_x_take(&stored, &element); i++) {
        const size_t place = i / columns * stride + i % columns;
        if (!load_element(load, field, element, value + field->offset + place * field->size)) {
            return was_array && kwi_x_in_element(&load->path, i);
        }
    }
    if (field->count.name) {
        memcpy(value + field->count.offset, &count, field->count.size);
    }
    return true;
}

static bool has_fixed_length(const kw_x_member *member) {
    for (size_t i = 0; i < member->dimension_count; i++) {
        if (member->dimensions[i].member >= 0) {
            return false;
        }
    }
    return true;
}

// A list may once have been a whole array, with its count in a field of its own.
static bool drop_unused(loader *load, const kw_x_field *list, kw_x_value record,
                        kw_x_value *stored) {
    const kw_x_value count = kw_x_at(record, list->count.name);
    if (count.type == KW_X_NONE || count.is_array) {
        return true;
    }
    integer used;
    if (!to_integer(count, &used) || used.is_negative || used.magnitude > stored->count) {
        kw_error range;
        kw_error_set(&range, KW_OK, "a count from 0 to %" PRIu64, (uint64_t)stored->count);
        return mismatch(load, range.message, count);
    }
    stored->count = (size_t)used.magnitude;
    return true;
}

static bool load_member(loader *load, const kw_x_field *field, kw_x_value record,
                        const kw_x_member *member, kw_x_value stored, uint8_t *value) {
    if (field->count.name && has_fixed_length(member) &&
        !drop_unused(load, field, record, &stored)) {
        return kwi_x_in_member(&load->path, field->count.name);
    }
    return load_field(load, field, member, stored, value) ||
           kwi_x_in_member(&load->path, field->name);
}

static bool load_struct(loader *load, const kw_x_struct *type, kw_x_value record, uint8_t *value) {
    kwi_x_walk walk;
    kw_x_value stored;
    kwi_x_walk_start(&walk, record);
    while (kwi_x_walk_next(&walk, &stored)) {
        const kw_x_member *member = record.record->members[walk.index - 1];
        for (size_t i = 0; i < type->field_count; i++) {
            const kw_x_field *field = &type->fields[i];
            // A count comes only from its list, so that it can never be past the array.
            if (strcmp(field->name, member->key) == 0 && !kwi_x_field_is_count(type, field) &&
                !load_member(load, field, record, member, stored, value)) {
                return false;
            }
        }
    }
    return true;
}

// `value` starts as zeros.
static bool load_object(const kw_x_object *object, const kw_x_struct *type, uint8_t *value,
                        kw_error *error) {
    loader load = {.error = error};
    if (!object->type) {
        kw_error_set(error, KW_ERROR_INVALID,
                     "it has no template; open the file with those of kw_x_struct_templates");
        return kwi_x_in_object(error, object->type_name, object->name, NULL);
    }
    fill_defaults(type, value);
    return load_struct(&load, type, kw_x_get(object, ""), value) ||
           kwi_x_in_object(error, object->type_name, object->name, &load.path);
}

bool kw_x_get_struct(const kw_x_document *document, const kw_x_object *object,
                     const kw_x_struct *type, void *value, kw_error *error) {
    kwi_x_check_struct(type);
    const kw_x_object *target = kw_x_resolve(document, object);
    if (!target) {
        return kw_error_set(error, KW_ERROR_NOT_FOUND, "there is no %s",
                            kwi_x_show_object(type->name, object ? object->name : NULL).text);
    }
    uint8_t *loaded = KW_NEW(document->arena.allocator, uint8_t, type->size);
    if (!loaded) {
        return kwi_x_out_of_memory(error);
    }
    const bool ok = load_object(target, type, loaded, error);
    if (ok) {
        memcpy(value, loaded, type->size);
    }
    kw_free(document->arena.allocator, loaded);
    return ok;
}

// Appends a struct to `loaded` for each top-level object of its type.
static bool load_all(const kw_x_document *document, const kw_x_struct *type, size_t capacity,
                     kw_buffer *loaded, kw_error *error) {
    const kw_x_object *object = kw_x_find_type(document->info.first_object, type->name);
    for (uint64_t index = 0; object; index++) {
        if (index == capacity) {
            return kw_error_set(error, KW_ERROR_LIMIT, "there is room for only %" PRIu64 " of %s",
                                index, type->name);
        }
        uint8_t *value = kw_buffer_extend(loaded, type->size);
        if (!value) {
            return kwi_x_out_of_memory(error);
        }
        memset(value, 0, type->size);
        if (!load_object(object, type, value, error)) {
            return capacity > 1 && kw_error_prefix(error, "object %" PRIu64, index + 1);
        }
        object = kw_x_find_type(object->next, type->name);
    }
    return true;
}

bool kw_x_decode(const kw_x_struct *type, const void *bytes, size_t size, void *structs,
                 size_t capacity, size_t *count, kw_error *error) {
    const kwi_x_span file = {bytes ? bytes : "", size};
    kw_buffer loaded = {0};
    kw_x_document *document = kw_x_create(NULL, error);
    bool ok = document && kwi_x_bind(document, type, error) &&
              kwi_x_read_structs(document, file, capacity, type->size, error) &&
              load_all(document, type, capacity, &loaded, error);
    const size_t found = loaded.size / type->size;
    if (ok && !count && found < capacity) {
        ok = kw_error_set(error, KW_ERROR_NOT_FOUND, "expected %" PRIu64 " of %s, found %" PRIu64,
                          (uint64_t)capacity, type->name, (uint64_t)found);
    }
    if (ok && found > 0) {
        memcpy(structs, loaded.data, loaded.size);
    }
    if (ok && count) {
        *count = found;
    }
    kw_buffer_free(&loaded);
    kw_x_destroy(document);
    return ok;
}
