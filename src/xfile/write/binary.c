#include "base/bits.h"
#include "xfile/format.h"
#include "xfile/write/writer.h"

#include <math.h>

static void end_list(kwi_x_writer *writer) {
    kw_buffer *out = writer->out;
    if (writer->list_code != 0 && !out->failed) {
        const size_t size = out->size - writer->list_start - sizeof(uint32_t);
        const size_t each =
            writer->list_code == KWI_X_CODE_FLOAT_LIST ? writer->float_size : sizeof(uint32_t);
        kwi_store_u32(out->data + writer->list_start, (uint32_t)(size / each));
    }
    writer->list_code = 0;
}

static void put_code(kwi_x_writer *writer, uint16_t code) {
    end_list(writer);
    kw_buffer_u16(writer->out, code);
}

// Neighbouring values of one kind share a list, across members and elements.
static void continue_list(kwi_x_writer *writer, uint16_t code) {
    if (writer->list_code != code) {
        put_code(writer, code);
        writer->list_code = code;
        writer->list_start = writer->out->size;
        kw_buffer_u32(writer->out, 0);
    }
}

static void put_text(kwi_x_writer *writer, kwi_x_code code, const char *text) {
    put_code(writer, code);
    kw_buffer_u32(writer->out, (uint32_t)strlen(text));
    kw_buffer_text(writer->out, text);
}

static void put_name(kwi_x_writer *writer, const char *name) {
    if (name[0]) {
        put_text(writer, KWI_X_CODE_NAME, name);
    }
}

static void put_guid(kwi_x_writer *writer, const kw_x_guid *guid) {
    if (guid) {
        const kw_x_guid swapped = kwi_x_swap_guid(*guid);
        put_code(writer, KWI_X_CODE_GUID);
        kw_buffer_append(writer->out, &swapped, sizeof swapped);
    }
}

static void put_type(kwi_x_writer *writer, const kw_x_member *member) {
    for (uint16_t code = 0; !member->record && code < KWI_X_CODE_ARRAY; code++) {
        const char *word = kwi_x_code_word(code);
        if (word && strcmp(word, member->type_name) == 0) {
            put_code(writer, code);
            return;
        }
    }
    put_name(writer, member->type_name);
}

static void declare_member(kwi_x_writer *writer, const kw_x_template *type,
                           const kw_x_member *member) {
    if (member->dimension_count > 0) {
        put_code(writer, KWI_X_CODE_ARRAY);
    }
    put_type(writer, member);
    put_name(writer, member->name);
    for (size_t i = 0; i < member->dimension_count; i++) {
        const kw_x_dimension *dimension = &member->dimensions[i];
        put_code(writer, KWI_X_CODE_OPEN_BRACKET);
        if (dimension->member >= 0) {
            put_name(writer, type->members[dimension->member]->name);
        } else {
            put_code(writer, KWI_X_CODE_INTEGER);
            kw_buffer_u32(writer->out, dimension->length);
        }
        put_code(writer, KWI_X_CODE_CLOSE_BRACKET);
    }
    put_code(writer, KWI_X_CODE_SEMICOLON);
}

static void declare_policy(kwi_x_writer *writer, const kw_x_template *type) {
    put_code(writer, KWI_X_CODE_OPEN_BRACKET);
    for (size_t i = 0; type->policy == KW_X_OPEN && i < strlen("..."); i++) {
        put_code(writer, KWI_X_CODE_DOT);
    }
    for (size_t i = 0; i < type->allowed_count; i++) {
        if (i > 0) {
            put_code(writer, KWI_X_CODE_COMMA);
        }
        put_name(writer, type->allowed[i].name);
        put_guid(writer, type->allowed[i].guid);
    }
    put_code(writer, KWI_X_CODE_CLOSE_BRACKET);
}

static bool write_template(kwi_x_writer *writer, const kw_x_template *type) {
    put_code(writer, KWI_X_CODE_TEMPLATE);
    put_name(writer, type->name);
    put_code(writer, KWI_X_CODE_OPEN);
    put_guid(writer, &type->guid);
    for (size_t i = 0; i < type->member_count; i++) {
        declare_member(writer, type, type->members[i]);
    }
    if (type->policy != KW_X_CLOSED) {
        declare_policy(writer, type);
    }
    put_code(writer, KWI_X_CODE_CLOSE);
    return true;
}

static bool put_real(kwi_x_writer *writer, kw_x_value value) {
    continue_list(writer, KWI_X_CODE_FLOAT_LIST);
    if (kwi_x_type_size(value.type) == writer->float_size) {
        kw_buffer_append(writer->out, value.data, writer->float_size);
        return true;
    }
    const double number = kw_x_number(value);
    if (writer->float_size == sizeof(double)) {
        kw_buffer_f64(writer->out, number);
        return true;
    }
    float narrow = 0;
    const bool fits = kwi_x_store_number(KW_X_FLOAT, number, &narrow);
    if (!writer->may_round && narrow != number && !isnan(number)) {
        writer->needs_64_bits = true;
        return false;
    }
    kw_buffer_f32(writer->out, narrow);
    return fits || kw_error_set(writer->error, KW_ERROR_INVALID,
                                "%g does not fit in a 32-bit float", number);
}

// Without a template, nothing in a list tells -1 from 4294967295. A token of its own does, and
// means the same to other readers.
static void put_lone_integer(kwi_x_writer *writer, kw_x_value value) {
    put_code(writer, KWI_X_CODE_INTEGER);
    kw_buffer_u32(writer->out, (uint32_t)kw_x_integer(value));
    put_code(writer, KWI_X_CODE_SEMICOLON);
}

static bool put_value(kwi_x_writer *writer, kw_x_value value, kwi_x_code after_string);

static bool put_elements(kwi_x_writer *writer, kw_x_value array) {
    kw_x_value element;
    for (uint64_t index = 0; kw_x_take(&array, &element); index++) {
        const bool is_between = array.count > 0 && array.type != KW_X_UNTYPED;
        if (array.type == KW_X_UNTYPED && element.type == KW_X_SDWORD) {
            put_lone_integer(writer, element);
        } else if (!put_value(writer, element,
                              is_between ? KWI_X_CODE_COMMA : KWI_X_CODE_SEMICOLON)) {
            return kwi_x_in_element(&writer->path, index);
        }
    }
    return true;
}

static bool put_members(kwi_x_writer *writer, kw_x_value record) {
    kwi_x_walk walk;
    kw_x_value member;
    kwi_x_walk_start(&walk, record);
    while (kwi_x_walk_next(&walk, &member)) {
        if (!put_value(writer, member, KWI_X_CODE_SEMICOLON)) {
            return kwi_x_in_member(&writer->path, record.record->members[walk.index - 1]->key);
        }
    }
    return true;
}

static bool put_value(kwi_x_writer *writer, kw_x_value value, kwi_x_code after_string) {
    if (value.is_array) {
        return put_elements(writer, value);
    }
    if (value.record) {
        return put_members(writer, value);
    }
    if (kwi_x_is_real(value.type)) {
        return put_real(writer, value);
    }
    if (value.type == KW_X_STRING) {
        put_text(writer, KWI_X_CODE_STRING, kw_x_string(value));
        put_code(writer, after_string);
    } else {
        continue_list(writer, KWI_X_CODE_INTEGER_LIST);
        kw_buffer_u32(writer->out, (uint32_t)kw_x_integer(value));
    }
    return true;
}

static bool open_object(kwi_x_writer *writer, const kw_x_object *object) {
    put_name(writer, object->type_name);
    put_name(writer, object->name);
    put_code(writer, KWI_X_CODE_OPEN);
    put_guid(writer, object->guid);
    return put_value(writer, kw_x_get(object, ""), KWI_X_CODE_SEMICOLON);
}

static void close_object(kwi_x_writer *writer) {
    put_code(writer, KWI_X_CODE_CLOSE);
}

static bool write_reference(kwi_x_writer *writer, const kw_x_object *reference) {
    put_code(writer, KWI_X_CODE_OPEN);
    put_name(writer, reference->name);
    put_guid(writer, reference->guid);
    put_code(writer, KWI_X_CODE_CLOSE);
    return true;
}

const kwi_x_syntax kwi_x_binary_syntax = {write_template, write_reference, open_object,
                                          close_object};
