// A document as JSON, with a line for each template and each object.
#include "x/show.h"

#include <inttypes.h>

typedef struct printer {
    const kw_x_document *document;
    kw_buffer scratch;
    bool failed;
    FILE *out;
} printer;

static void put(printer *json, const char *text) {
    fputs(text, json->out);
}

static void put_string(printer *json, const char *bytes) {
    put(json, "\"");
    x_print_text(bytes, &json->scratch, json->out);
    put(json, "\"");
}

static void put_name(printer *json, const char *name) {
    if (name[0]) {
        put_string(json, name);
    } else {
        put(json, "null");
    }
}

static void put_guid(printer *json, const kw_x_guid *guid) {
    if (guid) {
        char text[KW_X_GUID_TEXT_SIZE];
        kw_x_guid_format(guid, text);
        fprintf(json->out, ", \"guid\": \"%s\"", text);
    }
}

static void put_declared_member(printer *json, const kw_x_template *type,
                                const kw_x_member *member) {
    put(json, "{\"name\": ");
    put_string(json, member->key);
    put(json, ", \"type\": ");
    put_string(json, member->type_name);
    for (size_t i = 0; i < member->dimension_count; i++) {
        const kw_x_dimension *dimension = &member->dimensions[i];
        put(json, i == 0 ? ", \"dimensions\": [" : ", ");
        if (dimension->member >= 0) {
            put_string(json, type->members[dimension->member]->key);
        } else {
            fprintf(json->out, "%" PRIu32, dimension->length);
        }
    }
    put(json, member->dimension_count > 0 ? "]}" : "}");
}

static void put_template(printer *json, const kw_x_template *type) {
    static const char *const policies[] = {"closed", "open", "restricted"};
    put(json, "{\"name\": ");
    put_string(json, type->name);
    put_guid(json, &type->guid);
    put(json, ", \"members\": [");
    for (size_t i = 0; i < type->member_count; i++) {
        put(json, i > 0 ? ", " : "");
        put_declared_member(json, type, type->members[i]);
    }
    fprintf(json->out, "], \"policy\": \"%s\"", policies[type->policy]);
    for (size_t i = 0; i < type->allowed_count; i++) {
        put(json, i == 0 ? ", \"allowed\": [" : ", ");
        put_string(json, type->allowed[i].name);
    }
    put(json, type->allowed_count > 0 ? "]}" : "}");
}

static void put_value(printer *json, kw_x_value value);

static void put_record(printer *json, kw_x_value record) {
    const size_t count = record.record->member_count;
    kw_x_value *members = KW_NEW(NULL, kw_x_value, count);
    if (!members) {
        json->failed = true;
        return;
    }
    kw_x_members(record, members, count);
    put(json, "{");
    for (size_t i = 0; i < count; i++) {
        put(json, i > 0 ? ", " : "");
        put_string(json, record.record->members[i]->key);
        put(json, ": ");
        put_value(json, members[i]);
    }
    put(json, "}");
    kw_free(NULL, members);
}

static void put_value(printer *json, kw_x_value value) {
    if (value.is_array) {
        kw_x_value element;
        put(json, "[");
        while (kw_x_take(&value, &element)) {
            put_value(json, element);
            put(json, value.count > 0 ? ", " : "");
        }
        put(json, "]");
    } else if (value.record) {
        put_record(json, value);
    } else if (value.type == KW_X_STRING) {
        put_string(json, kw_x_string(value));
    } else {
        x_print_number(value, json->out);
    }
}

static void put_reference(printer *json, const kw_x_object *reference) {
    const kw_x_object *target = kw_x_resolve(json->document, reference);
    put(json, "{\"ref\": ");
    put_name(json, !reference->name[0] && target ? target->name : reference->name);
    put_guid(json, reference->guid);
    put(json, "}");
}

static void put_objects(printer *json, const kw_x_object *first, int depth);

static void put_object(printer *json, const kw_x_object *object, int depth) {
    put(json, "{\"template\": ");
    put_string(json, object->type_name);
    put(json, ", \"name\": ");
    put_name(json, object->name);
    put_guid(json, object->guid);
    put(json, object->type ? ", \"members\": " : ", \"members\": {}, \"values\": ");
    put_value(json, kw_x_get(object, ""));
    put(json, ", \"children\": ");
    put_objects(json, object->first_child, depth + 1);
    put(json, "}");
}

static void put_objects(printer *json, const kw_x_object *first, int depth) {
    put(json, "[");
    for (const kw_x_object *object = first; object; object = object->next) {
        fprintf(json->out, "%s\n%*s", object == first ? "" : ",", x_indent(depth), "");
        if (object->is_reference) {
            put_reference(json, object);
        } else {
            put_object(json, object, depth);
        }
    }
    put(json, "]");
}

bool x_print_json(const kw_x_document *document, FILE *out) {
    const kw_x_info *info = kw_x_get_info(document);
    printer json = {.document = document, .out = out};
    fprintf(out, "{\"encoding\": \"%s\", \"float_bits\": %" PRId32 ", \"templates\": [",
            x_encoding_name(info->encoding), info->float_bits);
    for (size_t i = 0; i < info->template_count; i++) {
        put(&json, i > 0 ? ",\n  " : "\n  ");
        put_template(&json, info->templates[i]);
    }
    put(&json, "], \"objects\": ");
    put_objects(&json, info->first_object, 1);
    put(&json, "}\n");
    const bool ok = !json.failed && !json.scratch.failed;
    kw_buffer_free(&json.scratch);
    return ok;
}
