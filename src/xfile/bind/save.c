// From a struct to the packed buffer of its template.
#include "xfile/bind/bind.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct packer {
    kw_buffer packed;
    kw_arena strings;
    kwi_x_phrase path;
    kw_error *error;
} packer;

static uint64_t load_unsigned(const uint8_t *at, size_t size) {
    uint64_t value = 0;
    memcpy(&value, at, size);
    return value;
}

static bool pack_text(packer *pack, const char *text, size_t size) {
    char *escaped = kw_arena_alloc(&pack->strings, size * KWI_X_ESCAPE_SIZE + 1);
    if (!escaped) {
        return kwi_x_out_of_memory(pack->error);
    }
    kw_buffer_pointer(&pack->packed, escaped);
    for (const char *at = text; *at; at++) {
        const uint8_t byte = (uint8_t)*at;
        if (byte == '"' || byte < ' ' || kwi_x_starts_escape(at)) {
            escaped += snprintf(escaped, KWI_X_ESCAPE_SIZE + 1, "&#%02d;", byte % 100);
        } else {
            *escaped++ = *at;
        }
    }
    *escaped = '\0';
    return true;
}

static bool pack_char_array(packer *pack, const char *text, size_t capacity) {
    if (!memchr(text, '\0', capacity)) {
        return kw_error_set(pack->error, KW_ERROR_INVALID, "the string has no NUL at its end");
    }
    return pack_text(pack, text, strlen(text));
}

static bool pack_integer(packer *pack, const kw_x_field *field, const uint8_t *at) {
    if (field->size < sizeof(uint64_t)) {
        kw_buffer_append(&pack->packed, at, field->size);
        return true;
    }
    char digits[sizeof "-18446744073709551615"];
    const uint64_t bits = load_unsigned(at, field->size);
    if (field->kind == KW_X_FIELD_SIGNED) {
        snprintf(digits, sizeof digits, "%" PRId64, (int64_t)bits);
    } else {
        snprintf(digits, sizeof digits, "%" PRIu64, bits);
    }
    return pack_text(pack, digits, strlen(digits));
}

static bool pack_enum(packer *pack, const kw_x_field *field, const uint8_t *at) {
    const uint64_t value = load_unsigned(at, field->size);
    if (value >= field->name_count || !field->names[value]) {
        return kw_error_set(pack->error, KW_ERROR_INVALID, "the value %" PRIu64 " has no name",
                            value);
    }
    return pack_text(pack, field->names[value], strlen(field->names[value]));
}

static bool pack_struct(packer *pack, const kw_x_struct *type, const uint8_t *value);

static bool pack_element(packer *pack, const kw_x_field *field, const uint8_t *at) {
    switch (field->kind) {
    case KW_X_FIELD_SIGNED:
    case KW_X_FIELD_UNSIGNED:
        return pack_integer(pack, field, at);
    case KW_X_FIELD_REAL:
        kw_buffer_append(&pack->packed, at, field->size);
        return true;
    case KW_X_FIELD_BOOL:
        kw_buffer_u32(&pack->packed, *at != 0);
        return true;
    case KW_X_FIELD_TEXT:
        return pack_char_array(pack, (const char *)at, field->size);
    case KW_X_FIELD_ENUM:
        return pack_enum(pack, field, at);
    default:
        return pack_struct(pack, kwi_x_field_struct(field), at);
    }
}

static bool pack_field(packer *pack, const kw_x_struct *type, size_t index, const uint8_t *value) {
    const kw_x_field *field = &type->fields[index];
    uint64_t count = kwi_x_field_capacity(field);
    if (field->count.name) {
        count = load_unsigned(value + field->count.offset, field->count.size);
        if (count > field->length) {
            return kw_error_set(pack->error, KW_ERROR_INVALID, "%s is not from 0 to %" PRIu64,
                                field->count.name, (uint64_t)field->length);
        }
    }
    if (kwi_x_field_stores_count(type, index)) {
        kw_buffer_u32(&pack->packed, (uint32_t)count);
    }
    for (size_t i = 0; i < count; i++) {
        if (!pack_element(pack, field, value + field->offset + i * field->size)) {
            return field->length > 0 && kwi_x_in_element(&pack->path, i);
        }
    }
    return true;
}

static bool pack_struct(packer *pack, const kw_x_struct *type, const uint8_t *value) {
    for (size_t i = 0; i < type->field_count; i++) {
        if (!kwi_x_field_is_count(type, &type->fields[i]) && !pack_field(pack, type, i, value)) {
            return kwi_x_in_member(&pack->path, type->fields[i].name);
        }
    }
    return true;
}

// The struct's templates must be in force.
static const kw_x_object *add_bound(kw_x_document *document, kw_x_object_desc desc,
                                    const kw_x_struct *type, const void *value, kw_error *error) {
    const kw_allocator *allocator = document->arena.allocator;
    packer pack = {
        .packed = {.allocator = allocator}, .strings = {.allocator = allocator}, .error = error};
    const kw_x_object *object = NULL;
    if (!pack_struct(&pack, type, value)) {
        kwi_x_in_object(error, type->name, desc.name, &pack.path);
    } else if (pack.packed.failed) {
        kwi_x_out_of_memory(error);
    } else {
        desc.type = type->name;
        desc.data = pack.packed.data;
        desc.size = pack.packed.size;
        object = kw_x_add(document, &desc, error);
    }
    kw_buffer_free(&pack.packed);
    kw_arena_free(&pack.strings);
    return object;
}

const kw_x_object *kw_x_add_struct(kw_x_document *document, const kw_x_object *parent,
                                   const char *name, const kw_x_struct *type, const void *value,
                                   kw_error *error) {
    if (!kwi_x_bind(document, type, error)) {
        return NULL;
    }
    return add_bound(document, (kw_x_object_desc){.name = name, .parent = parent}, type, value,
                     error);
}

bool kw_x_encode(const kw_x_struct *type, const void *structs, size_t count, kw_x_encoding encoding,
                 kw_buffer *out, kw_error *error) {
    kw_x_document *document = kw_x_create(out->allocator, error);
    bool ok = document && kwi_x_bind(document, type, error);
    for (size_t i = 0; ok && i < count; i++) {
        const uint8_t *value = (const uint8_t *)structs + i * type->size;
        ok = add_bound(document, (kw_x_object_desc){0}, type, value, error) != NULL;
        if (!ok && count > 1) {
            kw_error_prefix(error, "object %" PRIu64, (uint64_t)i + 1);
        }
    }
    ok = ok && kw_x_write(document, &(kw_x_write_desc){.encoding = encoding}, out, error);
    kw_x_destroy(document);
    return ok;
}
