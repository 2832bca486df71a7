// A document as a tree for people to read: a line for each object, then totals by type.
#include "x/show.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MEMBERS_SHOWN = 6 };

typedef struct printer {
    const kw_x_document *document;
    kw_buffer scratch;
    kw_buffer type_names; // a pointer for each object
    FILE *out;
} printer;

static void put_text(printer *info, const char *bytes) {
    x_print_text(bytes, &info->scratch, info->out);
}

static void put_member(printer *info, const char *key, kw_x_value value) {
    put_text(info, key);
    if (value.is_array) {
        fprintf(info->out, "[%" PRIu64 "]", (uint64_t)value.count);
    } else if (value.type == KW_X_STRING) {
        fputs(" = \"", info->out);
        put_text(info, kw_x_string(value));
        fputs("\"", info->out);
    } else if (!value.record) {
        fputs(" = ", info->out);
        x_print_number(value, info->out);
    }
}

static void put_summary(printer *info, const kw_x_object *object) {
    const kw_x_value whole = kw_x_get(object, "");
    if (!object->type) {
        fprintf(info->out, ": %" PRIu64 " untyped", (uint64_t)whole.count);
        return;
    }
    kw_x_value members[MEMBERS_SHOWN];
    const size_t count = kw_x_members(whole, members, MEMBERS_SHOWN);
    for (size_t i = 0; i < count && i < MEMBERS_SHOWN; i++) {
        fputs(i == 0 ? ": " : ", ", info->out);
        put_member(info, object->type->members[i]->key, members[i]);
    }
    fputs(count > MEMBERS_SHOWN ? ", ..." : "", info->out);
}

static void put_reference(printer *info, const kw_x_object *reference) {
    char guid[KW_X_GUID_TEXT_SIZE] = "";
    if (reference->guid) {
        kw_x_guid_format(reference->guid, guid);
    }
    fputs("-> ", info->out);
    put_text(info, reference->name[0] ? reference->name : guid);
    fputs(kw_x_resolve(info->document, reference) ? "\n" : " (not in this file)\n", info->out);
}

static void put_objects(printer *info, const kw_x_object *first, int depth) {
    for (const kw_x_object *object = first; object; object = object->next) {
        fprintf(info->out, "%*s", x_indent(depth), "");
        if (object->is_reference) {
            put_reference(info, object);
            continue;
        }
        kw_buffer_pointer(&info->type_names, object->type_name);
        put_text(info, object->type_name);
        fputs(object->name[0] ? " " : "", info->out);
        put_text(info, object->name);
        put_summary(info, object);
        fputs("\n", info->out);
        put_objects(info, object->first_child, depth + 1);
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void put_totals(printer *info) {
    const char **names = (const char **)(void *)info->type_names.data;
    const size_t count = info->type_names.size / sizeof *names;
    fprintf(info->out, "\nobjects: %" PRIu64 "\n", (uint64_t)count);
    if (count > 0) {
        qsort(names, count, sizeof *names, compare_names);
    }
    for (size_t first = 0, next = 0; first < count; first = next) {
        while (next < count && strcmp(names[next], names[first]) == 0) {
            next++;
        }
        fprintf(info->out, "%8" PRIu64 " ", (uint64_t)(next - first));
        put_text(info, names[first]);
        fputs("\n", info->out);
    }
}

bool x_print_info(const kw_x_document *document, FILE *out) {
    const kw_x_info *facts = kw_x_get_info(document);
    printer info = {.document = document, .out = out};
    fprintf(out, "encoding: %s, %" PRId32 "-bit floats\ntemplates: %" PRIu64 "\n\n",
            x_encoding_name(facts->encoding), facts->float_bits, (uint64_t)facts->template_count);
    put_objects(&info, facts->first_object, 0);
    put_totals(&info);
    const bool ok = !info.scratch.failed && !info.type_names.failed;
    kw_buffer_free(&info.scratch);
    kw_buffer_free(&info.type_names);
    return ok;
}
