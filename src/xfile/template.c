// Puts templates in force, works out their layout, and keeps the list of those to be written.
#include "xfile/document.h"

#include <string.h>

static const struct {
    const char *word;
    kw_x_type type;
    const char *spelling;
} primitives[] = {
    {"DWORD", KW_X_DWORD, "DWORD"},      {"FLOAT", KW_X_FLOAT, "FLOAT"},
    {"WORD", KW_X_WORD, "WORD"},         {"STRING", KW_X_STRING, "STRING"},
    {"SDWORD", KW_X_SDWORD, "SDWORD"},   {"SWORD", KW_X_SWORD, "SWORD"},
    {"CHAR", KW_X_CHAR, "CHAR"},         {"UCHAR", KW_X_UCHAR, "UCHAR"},
    {"DOUBLE", KW_X_DOUBLE, "DOUBLE"},   {"BYTE", KW_X_UCHAR, "UCHAR"},
    {"CSTRING", KW_X_STRING, "CSTRING"}, {"UNICODE", KW_X_STRING, "UNICODE"},
};

kw_x_type kwi_x_find_primitive(kwi_x_span word, const char **spelling) {
    for (size_t i = 0; i < KW_COUNT(primitives); i++) {
        if (kwi_x_same_word(word, primitives[i].word)) {
            *spelling = primitives[i].spelling;
            return primitives[i].type;
        }
    }
    return KW_X_NONE;
}

const char *kwi_x_primitive_name(kw_x_type type) {
    for (size_t i = 0; i < KW_COUNT(primitives); i++) {
        if (primitives[i].type == type) {
            return primitives[i].spelling;
        }
    }
    return "value";
}

static bool same_guid(const kw_x_guid *a, const kw_x_guid *b) {
    return a && b ? memcmp(a, b, sizeof *a) == 0 : a == b;
}

static bool same_member(const kw_x_member *a, const kw_x_member *b) {
    if (strcmp(a->name, b->name) != 0 || strcmp(a->type_name, b->type_name) != 0 ||
        a->record != b->record || a->dimension_count != b->dimension_count) {
        return false;
    }
    const size_t size = a->dimension_count * sizeof *a->dimensions;
    return size == 0 || memcmp(a->dimensions, b->dimensions, size) == 0;
}

static bool same_template(const kw_x_template *a, const kw_x_template *b) {
    bool same = strcmp(a->name, b->name) == 0 && same_guid(&a->guid, &b->guid) &&
                a->member_count == b->member_count && a->policy == b->policy &&
                a->allowed_count == b->allowed_count;
    for (size_t i = 0; same && i < a->member_count; i++) {
        same = same_member(a->members[i], b->members[i]);
    }
    for (size_t i = 0; same && i < a->allowed_count; i++) {
        same = strcmp(a->allowed[i].name, b->allowed[i].name) == 0 &&
               same_guid(a->allowed[i].guid, b->allowed[i].guid);
    }
    return same;
}

// The layout of one element of a member.
static kwi_x_template element_layout(const kw_x_member *member) {
    if (member->record) {
        return *kwi_x_inside(member->record);
    }
    return (kwi_x_template){
        .has_values = true, .size = kwi_x_type_size(member->type), .run_type = member->type};
}

static void add_to_layout(kwi_x_template *type, const kw_x_member *member, bool is_first) {
    const kwi_x_template element = element_layout(member);
    uint64_t count = 1;
    for (size_t i = 0; i < member->dimension_count; i++) {
        type->varies |= member->dimensions[i].member >= 0;
        count = kwi_x_times(count, member->dimensions[i].length);
    }
    type->varies |= element.varies;
    type->has_values |= element.has_values && count > 0;
    type->size = kwi_x_times(type->size + kwi_x_times(count, element.size), 1);
    if (type->depth <= element.depth) {
        type->depth = element.depth + 1;
    }
    const bool continues_run = is_first || type->run_type == element.run_type;
    type->run_type = continues_run && !type->varies ? element.run_type : KW_X_NONE;
}

static bool is_index_list(const kw_x_template *type) {
    if (type->member_count != 2) {
        return false;
    }
    const kw_x_member *indices = type->members[1];
    return type->members[0]->type == KW_X_DWORD && indices->type == KW_X_DWORD &&
           indices->dimension_count == 1 && indices->dimensions[0].member == 0;
}

static bool lay_out(kwi_x_template *type, kw_error *error) {
    type->depth = 1;
    type->is_index_list = is_index_list(&type->shown);
    for (size_t i = 0; i < type->shown.member_count; i++) {
        const kw_x_member *member = type->shown.members[i];
        // Repeating what takes no input would let a small file take any amount of time.
        if (member->record && !kwi_x_inside(member->record)->has_values &&
            (member->dimension_count > 0 || member->record->member_count > 0)) {
            return kw_error_set(
                error, KW_ERROR_LIMIT, "member %s is made of %s, which has no values",
                kwi_x_show_text(member->key).text, kwi_x_show_text(member->type_name).text);
        }
        add_to_layout(type, member, i == 0);
    }
    if (type->depth > KW_X_MAX_TEMPLATE_DEPTH) {
        return kw_error_set(error, KW_ERROR_LIMIT, "templates are nested more than %d deep",
                            KW_X_MAX_TEMPLATE_DEPTH);
    }
    return true;
}

static bool add_to_list(kw_x_document *document, kwi_x_template *type, kw_error *error) {
    if (type->is_declared) {
        return true;
    }
    kw_buffer *list = &document->declared;
    kw_buffer_pointer(list, type);
    if (list->failed) {
        list->failed = false;
        return kwi_x_out_of_memory(error);
    }
    document->info.templates = (const kw_x_template *const *)(const void *)list->data;
    document->info.template_count++;
    type->is_declared = true;
    type->position = document->next_position;
    return true;
}

static kwi_x_template *keep_template(kw_x_document *document, const kwi_x_template *draft) {
    kwi_x_template *type = kwi_x_keep(document, draft, sizeof *draft);
    if (!type) {
        return NULL;
    }
    kw_x_template *shown = &type->shown;
    shown->members = kwi_x_keep(document, shown->members, shown->member_count * sizeof(void *));
    shown->allowed =
        kwi_x_keep(document, shown->allowed, shown->allowed_count * sizeof *shown->allowed);
    return shown->members && shown->allowed ? type : NULL;
}

bool kwi_x_declare(kw_x_document *document, const kw_x_template *draft, kw_error *error) {
    const kwi_x_span name = kwi_x_span_of(draft->name);
    kwi_x_template *old = NULL;
    // A standard template that is being loaded replaces nothing.
    if (document->standard && !kwi_x_look_up(document, name, &old, error)) {
        return false;
    }
    if (old && same_template(&old->shown, draft)) {
        return add_to_list(document, old, error);
    }
    kwi_x_template laid_out = {.shown = *draft, .is_standard = old && old->is_standard};
    if (!lay_out(&laid_out, error)) {
        return false;
    }
    kwi_x_template *type = keep_template(document, &laid_out);
    if (!type || !kwi_x_map_reserve(&document->templates)) {
        return kwi_x_out_of_memory(error);
    }
    // Written any earlier, it would change the meaning of objects that are already here.
    if (old ? old->is_used : kwi_x_map_get(&document->undeclared, name) != NULL) {
        document->next_position = document->root_count;
    }
    if (!add_to_list(document, type, error)) {
        return false;
    }
    kwi_x_map_set(&document->templates, name, type);
    return true;
}

bool kwi_x_declare_standard(kw_x_document *document, kwi_x_template *type, kw_error *error) {
    for (size_t i = 0; i < type->shown.member_count && !type->is_declared; i++) {
        const kw_x_template *record = type->shown.members[i]->record;
        if (!record) {
            continue;
        }
        kwi_x_template *in_force = NULL;
        if (!kwi_x_look_up(document, kwi_x_span_of(record->name), &in_force, error)) {
            return false;
        }
        if (in_force != kwi_x_inside(record)) {
            return true; // a declaration here would take the member's new meaning
        }
        if (!kwi_x_declare_standard(document, in_force, error)) {
            return false;
        }
    }
    return add_to_list(document, type, error);
}
