// Text with the separators that strict readers want: ";" after a member, "," between elements.
#include "xfile/number.h"
#include "xfile/scanner.h"
#include "xfile/write/writer.h"

#include <kowaza/utf8.h>

#include <float.h>
#include <inttypes.h>

enum {
    VALUES_PER_LINE = 16,
    DEEPEST_INDENT = 32, // levels, so that the size of the text stays linear
    FIRST_SHIFT_JIS_LEAD = 0x81,
};

static void put(kwi_x_writer *writer, const char *text) {
    kw_buffer_text(writer->out, text);
}

// The last byte of a name in a Western code page may look like the first of a Shift-JIS pair. A
// blank keeps the bracket from being read as the second.
static void put_bracket(kwi_x_writer *writer, const char *bracket) {
    const kw_buffer *out = writer->out;
    if (out->size > 0 && out->data[out->size - 1] >= FIRST_SHIFT_JIS_LEAD) {
        put(writer, " ");
    }
    put(writer, bracket);
}

static void new_line(kwi_x_writer *writer, int32_t depth) {
    put(writer, "\n");
    for (int32_t i = 0; i < depth && i < DEEPEST_INDENT; i++) {
        put(writer, "  ");
    }
}

static void put_guid(kwi_x_writer *writer, const kw_x_guid *guid) {
    char text[KW_X_GUID_TEXT_SIZE];
    kw_x_guid_format(guid, text);
    kw_buffer_printf(writer->out, "<%s>", text);
}

static bool cannot_hold(kwi_x_writer *writer, const char *what, const char *text) {
    return kw_error_set(writer->error, KW_ERROR_INVALID,
                        "text cannot hold %s '%s'; a binary file can", what,
                        kwi_x_show_text(text).text);
}

// The name of a template or a member, which a binary file does not restrict.
static bool put_word(kwi_x_writer *writer, const char *word) {
    put(writer, word);
    return kwi_x_is_text_word(word) || cannot_hold(writer, "the name", word);
}

// An object's name and a blank. One that would not read back as it stands is put in quotes.
static bool put_name(kwi_x_writer *writer, const char *name) {
    if (!name[0]) {
        return true;
    }
    const char *quote = kwi_x_is_text_name(name) ? "" : "\"";
    kw_buffer_printf(writer->out, "%s%s%s ", quote, name, quote);
    return !strchr(name, '"') || cannot_hold(writer, "the name", name);
}

static bool declare_member(kwi_x_writer *writer, const kw_x_template *type,
                           const kw_x_member *member) {
    new_line(writer, 1);
    put(writer, member->dimension_count > 0 ? "array " : "");
    put(writer, member->type_name);
    if (member->name[0]) {
        put(writer, " ");
        if (!put_word(writer, member->name)) {
            return false;
        }
    }
    for (size_t i = 0; i < member->dimension_count; i++) {
        const kw_x_dimension *dimension = &member->dimensions[i];
        put_bracket(writer, "[");
        if (dimension->member >= 0) {
            put(writer, type->members[dimension->member]->name);
        } else {
            kw_buffer_printf(writer->out, "%" PRIu32, dimension->length);
        }
        put_bracket(writer, "]");
    }
    put(writer, ";");
    return true;
}

static bool declare_policy(kwi_x_writer *writer, const kw_x_template *type) {
    new_line(writer, 1);
    put(writer, type->policy == KW_X_OPEN ? "[..." : "[");
    for (size_t i = 0; i < type->allowed_count; i++) {
        put(writer, i > 0 ? ", " : "");
        if (!put_word(writer, type->allowed[i].name)) {
            return false;
        }
        if (type->allowed[i].guid) {
            put(writer, " ");
            put_guid(writer, type->allowed[i].guid);
        }
    }
    put_bracket(writer, "]");
    return true;
}

static bool write_template(kwi_x_writer *writer, const kw_x_template *type) {
    put(writer, "\ntemplate ");
    bool ok = put_word(writer, type->name);
    put(writer, " {\n  ");
    put_guid(writer, &type->guid);
    for (size_t i = 0; ok && i < type->member_count; i++) {
        ok = declare_member(writer, type, type->members[i]);
    }
    ok = ok && (type->policy == KW_X_CLOSED || declare_policy(writer, type));
    put(writer, "\n}\n");
    return ok;
}

static bool is_shift_jis_lead(uint8_t byte) {
    return (byte >= FIRST_SHIFT_JIS_LEAD && byte <= 0x9F) || (byte >= 0xE0 && byte <= 0xFC);
}

// Backslashes are doubled, but for one that is the second byte of a Shift-JIS character, which
// Japanese programs need as it is. An odd number of them still reads back the same.
static bool put_string(kwi_x_writer *writer, const char *string) {
    if (strchr(string, '"')) {
        return cannot_hold(writer, "the quote in the string", string);
    }
    const bool is_utf8 = kw_utf8_is_valid(string, strlen(string));
    bool is_trail = false;
    put(writer, "\"");
    for (const char *at = string; *at; at++) {
        kw_buffer_u8(writer->out, (uint8_t)*at);
        if (*at == '\\' && !is_trail) {
            put(writer, "\\");
        }
        is_trail = !is_utf8 && !is_trail && is_shift_jis_lead((uint8_t)*at);
    }
    put(writer, "\"");
    return true;
}

// Adds zeros to the untyped number at `start`, until no float agrees with all its digits.
static void mark_as_double(kw_buffer *out, size_t start) {
    for (int32_t zeros = 0; zeros < DBL_DECIMAL_DIG && !out->failed; zeros++) {
        kwi_x_scanner scanner = {.at = out->data + start, .end = out->data + out->size};
        if (kwi_x_text_token(&scanner).number_type == KW_X_DOUBLE) {
            return;
        }
        kw_buffer_u8(out, '0');
    }
}

static bool put_value(kwi_x_writer *writer, kw_x_value value);

static bool put_elements(kwi_x_writer *writer, kw_x_value array) {
    const uint64_t per_line = array.record ? 1 : VALUES_PER_LINE;
    kw_x_value element;
    for (uint64_t index = 0; kw_x_take(&array, &element); index++) {
        if (index > 0) {
            put(writer, array.type == KW_X_UNTYPED ? ";" : ",");
        }
        if (index > 0 && index % per_line == 0) {
            new_line(writer, writer->depth + 1);
        }
        const size_t start = writer->out->size;
        if (!put_value(writer, element)) {
            return kwi_x_in_element(&writer->path, index);
        }
        if (array.type == KW_X_UNTYPED && element.type == KW_X_DOUBLE) {
            mark_as_double(writer->out, start);
        }
    }
    return true;
}

// An object's own members each start a line. Those of a program's templates are labelled, for
// whoever edits the file.
static bool put_members(kwi_x_writer *writer, kw_x_value record, bool is_object) {
    kwi_x_walk walk;
    kw_x_value member;
    kwi_x_walk_start(&walk, record);
    while (kwi_x_walk_next(&walk, &member)) {
        const kw_x_member *declared = record.record->members[walk.index - 1];
        if (member.count == 0 || (member.record && member.record->member_count == 0)) {
            continue; // some readers refuse a separator with nothing before it
        }
        if (is_object) {
            new_line(writer, writer->depth + 1);
        }
        if (!put_value(writer, member)) {
            return kwi_x_in_member(&writer->path, declared->key);
        }
        put(writer, ";");
        if (is_object && declared->name[0] && !kwi_x_inside(record.record)->is_standard) {
            kw_buffer_printf(writer->out, " // %s", kwi_x_show_text(declared->name).text);
        }
    }
    return true;
}

static bool put_value(kwi_x_writer *writer, kw_x_value value) {
    if (value.is_array) {
        return put_elements(writer, value);
    }
    if (value.record) {
        return put_members(writer, value, false);
    }
    if (value.type == KW_X_STRING) {
        return put_string(writer, kw_x_string(value));
    }
    if (kwi_x_is_real(value.type)) {
        kwi_x_format_real(writer->out, kw_x_number(value), value.type == KW_X_FLOAT);
    } else {
        kw_buffer_printf(writer->out, "%" PRId64, kw_x_integer(value));
    }
    return true;
}

static bool open_object(kwi_x_writer *writer, const kw_x_object *object) {
    new_line(writer, writer->depth);
    if (!put_word(writer, object->type_name)) {
        return false;
    }
    put(writer, " ");
    if (!put_name(writer, object->name)) {
        return false;
    }
    put(writer, "{");
    if (object->guid) {
        new_line(writer, writer->depth + 1);
        put_guid(writer, object->guid);
    }
    const kw_x_value values = kw_x_get(object, "");
    if (object->type) {
        return put_members(writer, values, true);
    }
    if (values.count == 0) {
        return true;
    }
    new_line(writer, writer->depth + 1);
    const bool ok = put_elements(writer, values);
    put(writer, ";");
    return ok;
}

static void close_object(kwi_x_writer *writer) {
    new_line(writer, writer->depth);
    put(writer, writer->depth == 0 ? "}\n" : "}");
}

static bool write_reference(kwi_x_writer *writer, const kw_x_object *reference) {
    new_line(writer, writer->depth);
    put(writer, "{ ");
    const bool ok = put_name(writer, reference->name);
    if (reference->guid) {
        put_guid(writer, reference->guid);
        put(writer, " ");
    }
    put(writer, "}");
    return ok;
}

const kwi_x_syntax kwi_x_text_syntax = {write_template, write_reference, open_object, close_object};
