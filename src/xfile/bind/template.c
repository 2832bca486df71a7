// From the description of a struct to the text of its templates.
#include "xfile/bind/bind.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_STRUCTS = 256 }; // that one struct is made of

static const kw_x_field vec2_fields[] = {KW_X_FIELD(kw_vec2, x), KW_X_FIELD(kw_vec2, y)};
static const kw_x_struct vec2_type = KW_X_STRUCT("KwVec2", kw_vec2, vec2_fields, NULL);

const kw_x_struct *kwi_x_field_struct(const kw_x_field *field) {
    return field->kind == KW_X_FIELD_VEC2 ? &vec2_type : field->nested;
}

// The format has no 64-bit integer, so one is a string of digits, which people can read too.
static kw_x_type integer_type(size_t size, bool is_signed) {
    switch (size) {
    case sizeof(int8_t):
        return is_signed ? KW_X_CHAR : KW_X_UCHAR;
    case sizeof(int16_t):
        return is_signed ? KW_X_SWORD : KW_X_WORD;
    case sizeof(int32_t):
        return is_signed ? KW_X_SDWORD : KW_X_DWORD;
    default:
        return KW_X_STRING;
    }
}

kw_x_type kwi_x_field_type(const kw_x_field *field) {
    switch (field->kind) {
    case KW_X_FIELD_SIGNED:
    case KW_X_FIELD_UNSIGNED:
        return integer_type(field->size, field->kind == KW_X_FIELD_SIGNED);
    case KW_X_FIELD_REAL:
        return field->size == sizeof(float) ? KW_X_FLOAT : KW_X_DOUBLE;
    case KW_X_FIELD_BOOL:
        return KW_X_DWORD;
    case KW_X_FIELD_TEXT:
    case KW_X_FIELD_ENUM:
        return KW_X_STRING;
    default:
        return KW_X_RECORD;
    }
}

size_t kwi_x_field_capacity(const kw_x_field *field) {
    return (field->length > 0 ? field->length : 1) * (field->columns > 0 ? field->columns : 1);
}

// The index of the first list that is counted by the member at `offset`, or the number of fields.
static size_t first_counted_by(const kw_x_struct *type, size_t offset) {
    size_t index = 0;
    while (index < type->field_count &&
           !(type->fields[index].count.name && type->fields[index].count.offset == offset)) {
        index++;
    }
    return index;
}

bool kwi_x_field_stores_count(const kw_x_struct *type, size_t index) {
    return first_counted_by(type, type->fields[index].count.offset) == index;
}

bool kwi_x_field_is_count(const kw_x_struct *type, const kw_x_field *field) {
    return first_counted_by(type, field->offset) < type->field_count;
}

static bool is_identifier(const char *name) {
    static const char allowed[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789";
    return name && name[0] > '9' && name[strspn(name, allowed)] == '\0';
}

static bool is_integer_size(size_t size) {
    return size == 1 || size == 2 || size == 4 || size == 8;
}

static void check_field(const kw_x_struct *type, size_t index) {
    const kw_x_field *field = &type->fields[index];
    KW_ASSERT(is_identifier(field->name), "a field must name one member; use KW_X_NESTED for a.b");
    KW_ASSERT(field->offset + field->size * kwi_x_field_capacity(field) <= type->size,
              "a field lies outside its struct");
    KW_ASSERT(field->kind != KW_X_FIELD_NESTED ||
                  (field->nested && field->nested->size == field->size),
              "a nested field has the description of another struct");
    KW_ASSERT(field->kind != KW_X_FIELD_ENUM || is_integer_size(field->size),
              "KW_X_ENUM needs an enum or an integer");
    KW_ASSERT(!field->count.name ||
                  (is_identifier(field->count.name) && is_integer_size(field->count.size)),
              "the count of a list must be an integer member");
    KW_ASSERT(!field->count.name || field->count.size >= sizeof(uint32_t) ||
                  field->length >> (8 * field->count.size) == 0,
              "the count of a list is too narrow for its array");
    for (size_t i = 0; i < index; i++) {
        KW_ASSERT(strcmp(type->fields[i].name, field->name) != 0, "a field is listed twice");
    }
}

void kwi_x_check_struct(const kw_x_struct *type) {
    KW_ASSERT(is_identifier(type->name), "a struct's name must be letters, digits and _");
    for (size_t i = 0; i < type->field_count; i++) {
        check_field(type, i);
        if (type->fields[i].nested) {
            KW_ASSERT(type->fields[i].nested != type, "a struct is described as holding itself");
            kwi_x_check_struct(type->fields[i].nested);
        }
    }
}

static void declare_field(const kw_x_struct *type, size_t index, kw_buffer *out) {
    const kw_x_field *field = &type->fields[index];
    if (kwi_x_field_stores_count(type, index)) {
        kw_buffer_printf(out, "  DWORD %s;\n", field->count.name);
    }
    const kw_x_struct *nested = kwi_x_field_struct(field);
    kw_buffer_printf(out, "  %s%s %s", field->length > 0 ? "array " : "",
                     nested ? nested->name : kwi_x_primitive_name(kwi_x_field_type(field)),
                     field->name);
    if (field->count.name) {
        kw_buffer_printf(out, "[%s]", field->count.name);
    } else if (field->length > 0) {
        kw_buffer_printf(out, "[%" PRIu64 "]", (uint64_t)field->length);
    }
    if (field->columns > 0) {
        kw_buffer_printf(out, "[%" PRIu64 "]", (uint64_t)field->columns);
    }
    kw_buffer_text(out, ";\n");
}

typedef struct struct_set {
    const kw_x_struct *items[MAX_STRUCTS];
    size_t count;
} struct_set;

// A description in a header exists once for each source file, so addresses do not tell.
static bool same_fields(const kw_x_struct *a, const kw_x_struct *b) {
    bool same = a->size == b->size && a->field_count == b->field_count;
    for (size_t i = 0; same && i < a->field_count; i++) {
        const kw_x_field *left = &a->fields[i];
        const kw_x_field *right = &b->fields[i];
        same = strcmp(left->name, right->name) == 0 && left->kind == right->kind &&
               left->size == right->size && left->length == right->length &&
               left->columns == right->columns && left->count.size == right->count.size &&
               (!left->nested || (right->nested && same_fields(left->nested, right->nested)));
    }
    return same;
}

// False when it is there already.
static bool add_to_set(struct_set *set, const kw_x_struct *type) {
    for (size_t i = 0; i < set->count; i++) {
        if (kwi_x_same_word(kwi_x_span_of(type->name), set->items[i]->name)) {
            KW_ASSERT(same_fields(set->items[i], type), "two structs have the same template name");
            return false;
        }
    }
    KW_ASSERT(set->count < MAX_STRUCTS, "a struct is made of more than 256 kinds of struct");
    set->items[set->count++] = type;
    return true;
}

static void declare_struct(const kw_x_struct *type, struct_set *seen, kw_buffer *out) {
    if (!add_to_set(seen, type)) {
        return;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        if (kwi_x_field_struct(&type->fields[i])) {
            declare_struct(kwi_x_field_struct(&type->fields[i]), seen, out);
        }
    }
    kw_x_guid guid = kwi_x_derive_guid(kwi_x_span_of(type->name));
    const bool has_valid_guid = !type->guid || kw_x_guid_parse(type->guid, &guid);
    KW_ASSERT(has_valid_guid, "a struct's GUID must be 8-4-4-4-12 hex digits");
    char guid_text[KW_X_GUID_TEXT_SIZE];
    kw_x_guid_format(&guid, guid_text);
    kw_buffer_printf(out, "template %s {\n  <%s>\n", type->name, guid_text);
    for (size_t i = 0; i < type->field_count; i++) {
        if (!kwi_x_field_is_count(type, &type->fields[i])) {
            declare_field(type, i, out);
        }
    }
    kw_buffer_text(out, "  [...]\n}\n");
}

void kw_x_struct_templates(const kw_x_struct *type, kw_buffer *out) {
    kwi_x_check_struct(type);
    struct_set seen = {.count = 0};
    declare_struct(type, &seen, out);
}

// Reading the text again for each object would take time, and memory that only the end frees.
static bool register_once(kw_x_document *document, const char *name, const char *text,
                          kw_error *error) {
    kwi_x_template *bound = kwi_x_map_get(&document->templates, kwi_x_span_of(name));
    if (bound && bound->bound_from && strcmp(bound->bound_from, text) == 0) {
        return true;
    }
    if (!kw_x_register(document, text, 0, error)) {
        return kw_error_prefix(error, "the description of %s", name);
    }
    bound = kwi_x_map_get(&document->templates, kwi_x_span_of(name));
    bound->bound_from = kwi_x_keep_text(document, kwi_x_span_of(text));
    return bound->bound_from || kwi_x_out_of_memory(error);
}

bool kwi_x_bind(kw_x_document *document, const kw_x_struct *type, kw_error *error) {
    kw_buffer text = {.allocator = document->arena.allocator};
    kw_x_struct_templates(type, &text);
    const bool ok = text.failed ? kwi_x_out_of_memory(error)
                                : register_once(document, type->name, (char *)text.data, error);
    kw_buffer_free(&text);
    return ok;
}
