#include "xfile/document.h"

#include <string.h>

static kw_x_document *create_empty(const kw_allocator *allocator, kw_error *error) {
    kw_x_document *document = KW_NEW(allocator, kw_x_document, 1);
    if (!document) {
        kwi_x_out_of_memory(error);
        return NULL;
    }
    *document = (kw_x_document){
        .info = {.encoding = KW_X_TXT, .float_bits = 32},
        .arena = {.allocator = allocator},
        .templates = {.allocator = allocator, .ignores_case = true},
        .undeclared = {.allocator = allocator, .ignores_case = true},
        .objects_by_name = {.allocator = allocator},
        .objects_by_guid = {.allocator = allocator},
        .declared = {.allocator = allocator},
    };
    kwi_mutex_init(&document->lock);
    return document;
}

kw_x_document *kw_x_create(const kw_allocator *allocator, kw_error *error) {
    kw_x_document *document = create_empty(allocator, error);
    if (!document) {
        return NULL;
    }
    document->standard = create_empty(allocator, error);
    if (!document->standard) {
        kw_x_destroy(document);
        return NULL;
    }
    return document;
}

void kw_x_destroy(kw_x_document *document) {
    if (!document) {
        return;
    }
    kw_x_destroy(document->standard);
    kwi_mutex_destroy(&document->lock);
    kwi_x_map_free(&document->templates);
    kwi_x_map_free(&document->undeclared);
    kwi_x_map_free(&document->objects_by_name);
    kwi_x_map_free(&document->objects_by_guid);
    kw_buffer_free(&document->declared);
    kw_arena_free(&document->arena);
    kw_free(document->arena.allocator, document);
}

const kw_x_info *kw_x_get_info(const kw_x_document *document) {
    return &document->info;
}

const kw_x_template *kw_x_find_template(const kw_x_document *document, const char *name) {
    kwi_x_template *type = kwi_x_map_get(&document->templates, kwi_x_span_of(name));
    if (!type) {
        kwi_x_find_standard(document->standard, kwi_x_span_of(name), &type, NULL);
    }
    return type ? &type->shown : NULL;
}

const kw_x_object *kw_x_find(const kw_x_document *document, const char *name) {
    return kwi_x_map_get(&document->objects_by_name, kwi_x_span_of(name));
}

static kwi_x_span guid_key(const kw_x_guid *guid) {
    return (kwi_x_span){(const char *)guid->bytes, sizeof guid->bytes};
}

const kw_x_object *kw_x_resolve(const kw_x_document *document, const kw_x_object *object) {
    if (!object || !object->is_reference) {
        return object;
    }
    const kw_x_object *found = NULL;
    if (object->guid) {
        found = kwi_x_map_get(&document->objects_by_guid, guid_key(object->guid));
    }
    return found ? found : kw_x_find(document, object->name);
}

const kw_x_object *kw_x_find_type(const kw_x_object *first, const char *type_name) {
    const kwi_x_span wanted = kwi_x_span_of(type_name);
    while (first && (first->is_reference || !kwi_x_same_word(wanted, first->type_name))) {
        first = first->next;
    }
    return first;
}

const char *kwi_x_keep_text(kw_x_document *document, kwi_x_span text) {
    return text.size > 0 ? kw_arena_copy(&document->arena, text.bytes, text.size) : "";
}

void *kwi_x_keep(kw_x_document *document, const void *bytes, size_t size) {
    void *copy = kw_arena_alloc(&document->arena, size);
    if (copy && size > 0) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

kwi_x_object *kwi_x_new_object(kw_x_document *document, kwi_x_span name, const kw_x_guid *guid) {
    const kw_x_object shown = {
        .type_name = "",
        .name = kwi_x_keep_text(document, name),
        .guid = guid ? kwi_x_keep(document, guid, sizeof *guid) : NULL,
    };
    if (!shown.name || (guid && !shown.guid)) {
        return NULL;
    }
    return kwi_x_keep(document, &(kwi_x_object){.shown = shown}, sizeof(kwi_x_object));
}

static void set_if_absent(kwi_x_map *map, kwi_x_span key, kwi_x_object *object) {
    if (!kwi_x_map_get(map, key)) {
        kwi_x_map_set(map, key, object);
    }
}

static bool index_object(kw_x_document *document, kwi_x_object *object) {
    const bool has_name = object->shown.name[0] != '\0';
    if ((has_name && !kwi_x_map_reserve(&document->objects_by_name)) ||
        (object->shown.guid && !kwi_x_map_reserve(&document->objects_by_guid))) {
        return false;
    }
    if (has_name) {
        set_if_absent(&document->objects_by_name, kwi_x_span_of(object->shown.name), object);
    }
    if (object->shown.guid) {
        set_if_absent(&document->objects_by_guid, guid_key(object->shown.guid), object);
    }
    return true;
}

bool kwi_x_attach(kw_x_document *document, kwi_x_object *parent, kwi_x_object *object,
                  kw_error *error) {
    object->depth = parent ? parent->depth + 1 : 1;
    if (object->depth > KW_X_MAX_OBJECT_DEPTH) {
        return kw_error_set(error, KW_ERROR_LIMIT, "objects are nested more than %d deep",
                            KW_X_MAX_OBJECT_DEPTH);
    }
    if (!object->shown.is_reference && !index_object(document, object)) {
        return kwi_x_out_of_memory(error);
    }
    kwi_x_object **last = parent ? &parent->last_child : &document->last_object;
    if (*last) {
        (*last)->shown.next = &object->shown;
    } else if (parent) {
        parent->shown.first_child = &object->shown;
    } else {
        document->info.first_object = &object->shown;
    }
    *last = object;
    object->shown.parent = parent ? &parent->shown : NULL;
    object->root_index = parent ? parent->root_index : document->root_count++;
    return true;
}
