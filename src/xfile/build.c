// Adds objects and references that a program makes, after checking them against their templates.
#include "xfile/scanner.h"

#include <inttypes.h>
#include <string.h>

// Goes through the document's copy of a packed buffer, and gives it strings of its own.
typedef struct checker {
    kw_x_document *document;
    uint8_t *at;
    uint8_t *end;
    kwi_x_phrase path;
    kw_error *error;
} checker;

static bool adopt_string(checker *check) {
    const char *string = NULL;
    memcpy(&string, check->at, sizeof string);
    string = kwi_x_keep_text(check->document, kwi_x_span_of(string ? string : ""));
    memcpy(check->at, &string, sizeof string);
    return string || kwi_x_out_of_memory(check->error);
}

static bool check_record(checker *check, const kw_x_template *type);

static bool check_element(checker *check, const kw_x_member *member) {
    if (member->record) {
        return check_record(check, member->record);
    }
    const size_t size = kwi_x_type_size(member->type);
    if ((size_t)(check->end - check->at) < size) {
        return kw_error_set(check->error, KW_ERROR_INVALID,
                            "the data ends early: a %s takes %d bytes, and %d are left",
                            member->type_name, (int)size, (int)(check->end - check->at));
    }
    if (member->type == KW_X_STRING && !adopt_string(check)) {
        return false;
    }
    check->at += size;
    return true;
}

static bool check_member(checker *check, const kw_x_member *member, int64_t count) {
    if (count < 0) {
        return kw_error_set(check->error, KW_ERROR_INVALID, "its length is negative");
    }
    for (int64_t i = 0; i < count; i++) {
        if (!check_element(check, member)) {
            return member->dimension_count > 0 && kwi_x_in_element(&check->path, (uint64_t)i);
        }
    }
    return true;
}

static bool check_record(checker *check, const kw_x_template *type) {
    int64_t integers[KW_X_MAX_MEMBERS];
    for (size_t i = 0; i < type->member_count; i++) {
        const kw_x_member *member = type->members[i];
        const uint8_t *start = check->at;
        if (!check_member(check, member, kwi_x_element_count(member, integers))) {
            return kwi_x_in_member(&check->path, member->key);
        }
        integers[i] = member->dimension_count == 0 ? kwi_x_load_integer(member->type, start) : 0;
    }
    return true;
}

static bool check_data(checker *check, const kw_x_template *type) {
    if (!check_record(check, type)) {
        return false;
    }
    if (check->at == check->end) {
        return true;
    }
    if (type->member_count > 0) {
        kwi_x_in_member(&check->path, type->members[type->member_count - 1]->key);
    }
    return kw_error_set(check->error, KW_ERROR_INVALID,
                        "the data goes on for %" PRIu64 " bytes after the last member",
                        (uint64_t)(check->end - check->at));
}

static bool check_name(const char *name, kw_error *error) {
    if (name[0] && (!kwi_x_is_text_name(name) || strpbrk(name, " \t"))) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "a name must be one word of up to %d bytes, without { } , ; or \"",
                            KW_X_MAX_NAME);
    }
    return true;
}

// `child_type` is NULL when it is not known, as for a reference that dangles.
static bool check_policy(const kw_x_object *parent, const char *child_type, kw_error *error) {
    KW_ASSERT(!parent || !parent->is_reference, "a reference cannot have children");
    const kw_x_template *type = parent ? parent->type : NULL;
    if (!type || type->policy == KW_X_OPEN) {
        return true;
    }
    if (type->policy == KW_X_CLOSED) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s is closed, so it takes no children",
                            kwi_x_show_text(type->name).text);
    }
    for (size_t i = 0; i < type->allowed_count; i++) {
        if (!child_type || kwi_x_same_word(kwi_x_span_of(child_type), type->allowed[i].name)) {
            return true;
        }
    }
    return kw_error_set(error, KW_ERROR_INVALID, "%s is restricted, and takes no %s",
                        kwi_x_show_text(type->name).text, kwi_x_show_text(child_type).text);
}

// Declarations stand between top-level objects, so a child cannot use one that follows its root.
static bool check_position(const kw_x_object *parent, const kwi_x_template *type, kw_error *error) {
    if (parent && type->position > ((const kwi_x_object *)parent)->root_index) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "the template has to be declared after this parent, since it would "
                            "change the meaning of earlier objects; register it before them");
    }
    return true;
}

static kwi_x_object *make_object(checker *check, const kw_x_object_desc *desc) {
    kw_x_document *document = check->document;
    kw_error *error = check->error;
    kwi_x_template *type = NULL;
    if (!kwi_x_look_up(document, kwi_x_span_of(desc->type), &type, error)) {
        return NULL;
    }
    if (!type) {
        kw_error_set(error, KW_ERROR_NOT_FOUND, "no such template is registered");
        return NULL;
    }
    const char *name = desc->name ? desc->name : "";
    if (!check_name(name, error) || !check_policy(desc->parent, type->shown.name, error) ||
        !check_position(desc->parent, type, error)) {
        return NULL;
    }
    kwi_x_object *object = kwi_x_new_object(document, kwi_x_span_of(name), desc->guid);
    check->at = kwi_x_keep(document, desc->data, desc->size);
    if (!object || !check->at) {
        kwi_x_out_of_memory(error);
        return NULL;
    }
    check->end = check->at + desc->size;
    object->shown.type = &type->shown;
    object->shown.type_name = type->shown.name;
    object->shown.data = check->at;
    object->shown.size = desc->size;
    if (!check_data(check, &type->shown)) {
        return NULL;
    }
    type->is_used = true;
    const bool is_at_top = document->next_position == 0;
    return !is_at_top || kwi_x_declare_standard(document, type, error) ? object : NULL;
}

const kw_x_object *kw_x_add(kw_x_document *document, const kw_x_object_desc *desc,
                            kw_error *error) {
    KW_ASSERT(desc->type, "kw_x_add needs the name of a template");
    KW_ASSERT(desc->data || desc->size == 0, "kw_x_add was given a size without data");
    checker check = {.document = document, .error = error};
    kwi_x_object *object = make_object(&check, desc);
    if (!object || !kwi_x_attach(document, (kwi_x_object *)desc->parent, object, error)) {
        kwi_x_in_object(error, desc->type, desc->name, &check.path);
        return NULL;
    }
    return &object->shown;
}

static bool attach_reference(kw_x_document *document, const kw_x_object *parent,
                             kwi_x_object *reference, kw_error *error) {
    if (!reference) {
        return kwi_x_out_of_memory(error);
    }
    reference->shown.is_reference = true;
    const kw_x_object *target = kw_x_resolve(document, &reference->shown);
    // What was read may have a name that a program could not give it.
    const bool names_target = target && strcmp(target->name, reference->shown.name) == 0;
    return (names_target || check_name(reference->shown.name, error)) &&
           check_policy(parent, target ? target->type_name : NULL, error) &&
           kwi_x_attach(document, (kwi_x_object *)parent, reference, error);
}

const kw_x_object *kw_x_add_reference(kw_x_document *document, const kw_x_object *parent,
                                      const char *name, const kw_x_guid *guid, kw_error *error) {
    KW_ASSERT(parent, "a reference needs a parent");
    name = name ? name : "";
    if (!name[0] && !guid) {
        kw_error_set(error, KW_ERROR_INVALID, "a reference needs a name or a GUID");
        return NULL;
    }
    kwi_x_object *reference = kwi_x_new_object(document, kwi_x_span_of(name), guid);
    if (!attach_reference(document, parent, reference, error)) {
        kwi_x_in_object(error, "reference", name, NULL);
        return NULL;
    }
    return &reference->shown;
}
