#include "xfile/reader.h"

#include <stdio.h>
#include <string.h>

typedef struct draft {
    kw_x_template type;
    const kw_x_member *members[KW_X_MAX_MEMBERS];
    kw_x_allowed allowed[KW_X_MAX_MEMBERS];
    const char *unsupported; // a member's type that is reserved, but has no known encoding
} draft;

static bool keep_name(kwi_x_reader *reader, const kwi_x_token *token, const char *what,
                      const char **name) {
    if (token->kind != KWI_X_WORD || token->text.size == 0) {
        return kwi_x_unexpected(reader, what, token);
    }
    if (!kwi_x_check_name(reader, token->text)) {
        return false;
    }
    *name = kwi_x_keep_text(reader->document, token->text);
    return *name || kwi_x_out_of_memory(reader->error);
}

static bool read_type(kwi_x_reader *reader, const kwi_x_token *token, draft *made,
                      kw_x_member *member) {
    static const char *const reserved[] = {"ULONGLONG", "BINARY", "BINARY_RESOURCE", "VOID"};
    if (token->kind != KWI_X_WORD) {
        return kwi_x_unexpected(reader, "a member's type, '[' or '}'", token);
    }
    member->type = kwi_x_find_primitive(token->text, &member->type_name);
    if (member->type != KW_X_NONE) {
        return true;
    }
    kwi_x_template *record = NULL;
    if (!kwi_x_look_up(reader->document, token->text, &record, reader->error) ||
        (!record && kwi_x_same_word(token->text, "indexColor") &&
         !kwi_x_look_up(reader->document, kwi_x_span_of("IndexedColor"), &record, reader->error))) {
        return false;
    }
    if (record) {
        member->record = &record->shown;
        member->type = KW_X_RECORD;
        member->type_name = member->record->name;
        return true;
    }
    for (size_t i = 0; i < KW_COUNT(reserved); i++) {
        if (kwi_x_same_word(token->text, reserved[i])) {
            made->unsupported = member->type_name = reserved[i];
            return true;
        }
    }
    return kwi_x_unexpected(reader, "a primitive type, or a template that is declared earlier",
                            token);
}

// The latest member of that name that can give an array's length, or -1.
static int32_t find_counter(const draft *made, kwi_x_span name) {
    for (size_t i = made->type.member_count; i-- > 0;) {
        const kw_x_member *member = made->members[i];
        if (strlen(member->name) == name.size && memcmp(member->name, name.bytes, name.size) == 0) {
            const bool is_count = kwi_x_is_integer(member->type) && member->dimension_count == 0;
            return is_count && name.size > 0 ? (int32_t)i : -1;
        }
    }
    return -1;
}

// What follows "[".
static bool read_dimension(kwi_x_reader *reader, const draft *made, kw_x_dimension *dimension) {
    const kwi_x_token token = kwi_x_next(reader);
    *dimension = (kw_x_dimension){.member = -1};
    if (token.kind == KWI_X_WORD) {
        dimension->member = find_counter(made, token.text);
    }
    const bool is_unsigned = token.number_type == KW_X_DWORD ||
                             (token.number_type == KW_X_SDWORD && reader->scanner.is_binary);
    if (token.kind == KWI_X_NUMBER && is_unsigned) {
        dimension->length = (uint32_t)(int64_t)token.number;
    } else if (dimension->member < 0) {
        return kwi_x_unexpected(reader, "a length, or the name of an earlier integer member",
                                &token);
    }
    const kwi_x_token close = kwi_x_next(reader);
    return kwi_x_is_mark(&close, ']') || kwi_x_unexpected(reader, "']'", &close);
}

// Reads dimensions while `token` is "[", and leaves in it what follows them.
static bool read_dimensions(kwi_x_reader *reader, const draft *made, kwi_x_token *token,
                            kw_x_member *member) {
    kw_x_dimension dimensions[KW_X_MAX_DIMENSIONS];
    for (; kwi_x_is_mark(token, '['); *token = kwi_x_next(reader)) {
        if (member->dimension_count == KW_X_MAX_DIMENSIONS) {
            return kw_error_set(reader->error, KW_ERROR_LIMIT, "it has more than %d dimensions",
                                KW_X_MAX_DIMENSIONS);
        }
        if (!read_dimension(reader, made, &dimensions[member->dimension_count++])) {
            return false;
        }
    }
    member->dimensions =
        kwi_x_keep(reader->document, dimensions, member->dimension_count * sizeof *dimensions);
    return member->dimensions || kwi_x_out_of_memory(reader->error);
}

static const char *make_key(kw_x_document *document, const draft *made, const char *name) {
    bool is_unique = name[0] != '\0';
    for (size_t i = 0; is_unique && i < made->type.member_count; i++) {
        is_unique = strcmp(made->members[i]->key, name) != 0;
    }
    if (is_unique) {
        return name;
    }
    char key[KW_X_MAX_NAME + sizeof "_4294967295"];
    snprintf(key, sizeof key, "%s_%u", name, (unsigned)made->type.member_count);
    return kwi_x_keep_text(document, kwi_x_span_of(key));
}

static bool read_member(kwi_x_reader *reader, kwi_x_token token, draft *made) {
    if (made->type.member_count == KW_X_MAX_MEMBERS) {
        return kw_error_set(reader->error, KW_ERROR_LIMIT, "it has more than %d members",
                            KW_X_MAX_MEMBERS);
    }
    const bool is_array = token.kind == KWI_X_WORD && kwi_x_same_word(token.text, "array");
    if (is_array) {
        token = kwi_x_next(reader);
    }
    kw_x_member member = {.name = ""};
    if (!read_type(reader, &token, made, &member)) {
        return false;
    }
    token = kwi_x_next(reader);
    if (token.kind == KWI_X_WORD || is_array || kwi_x_is_mark(&token, '[')) {
        if (!keep_name(reader, &token, "the member's name", &member.name)) {
            return false;
        }
        token = kwi_x_next(reader);
    }
    if (is_array && !kwi_x_is_mark(&token, '[')) {
        kwi_x_unexpected(reader, "'['", &token);
        return kwi_x_in_member(&reader->path, member.name);
    }
    if (!read_dimensions(reader, made, &token, &member)) {
        return kwi_x_in_member(&reader->path, member.name);
    }
    if (!kwi_x_is_mark(&token, ';')) {
        kwi_x_unexpected(reader, "';'", &token);
        return kwi_x_in_member(&reader->path, member.name);
    }
    member.key = make_key(reader->document, made, member.name);
    const kw_x_member *kept = kwi_x_keep(reader->document, &member, sizeof member);
    made->members[made->type.member_count++] = kept;
    return (member.key && kept) || kwi_x_out_of_memory(reader->error);
}

static bool is_dots(const kwi_x_token *token) {
    size_t dots = 0;
    while (dots < token->text.size && token->text.bytes[dots] == '.') {
        dots++;
    }
    return token->kind == KWI_X_WORD && dots > 0 && dots == token->text.size;
}

// What follows "[".
static bool read_policy(kwi_x_reader *reader, draft *made) {
    kw_x_template *type = &made->type;
    bool is_open = false;
    kwi_x_token token = kwi_x_next_item(reader);
    for (; !kwi_x_is_mark(&token, ']'); token = kwi_x_next_item(reader)) {
        if (is_dots(&token)) {
            is_open = true;
        } else if (token.kind == KWI_X_GUID && type->allowed_count > 0) {
            const kw_x_guid *guid = kwi_x_keep(reader->document, &token.guid, sizeof token.guid);
            if (!guid) {
                return kwi_x_out_of_memory(reader->error);
            }
            made->allowed[type->allowed_count - 1].guid = guid;
        } else if (type->allowed_count == KW_X_MAX_MEMBERS) {
            return kw_error_set(reader->error, KW_ERROR_LIMIT, "it allows more than %d types",
                                KW_X_MAX_MEMBERS);
        } else {
            kw_x_allowed *allowed = &made->allowed[type->allowed_count++];
            allowed->guid = NULL;
            if (!keep_name(reader, &token, "'...', a template's name or ']'", &allowed->name)) {
                return false;
            }
        }
    }
    if (is_open) {
        type->policy = KW_X_OPEN;
        type->allowed_count = 0;
    } else if (type->allowed_count > 0) {
        type->policy = KW_X_RESTRICTED;
    }
    return true;
}

static bool read_contents(kwi_x_reader *reader, draft *made) {
    kwi_x_token token = kwi_x_next(reader);
    if (!kwi_x_is_mark(&token, '{')) {
        return kwi_x_unexpected(reader, "'{'", &token);
    }
    token = kwi_x_next(reader);
    if (token.kind == KWI_X_GUID) {
        made->type.guid = token.guid;
        token = kwi_x_next_item(reader);
    } else {
        made->type.guid = kwi_x_derive_guid(kwi_x_span_of(made->type.name));
    }
    for (; !kwi_x_is_mark(&token, '}'); token = kwi_x_next_item(reader)) {
        if (kwi_x_is_mark(&token, '[')) {
            if (!read_policy(reader, made)) {
                return false;
            }
            token = kwi_x_next_item(reader);
            return kwi_x_is_mark(&token, '}') || kwi_x_unexpected(reader, "'}'", &token);
        }
        if (!read_member(reader, token, made)) {
            return false;
        }
    }
    return true;
}

static bool is_keyword(kwi_x_span word) {
    const char *spelling = NULL;
    return kwi_x_same_word(word, "template") || kwi_x_same_word(word, "array") ||
           kwi_x_find_primitive(word, &spelling) != KW_X_NONE;
}

// One that nothing can read is no reason to refuse a file, which may never use it.
static bool declare(kwi_x_reader *reader, const draft *made) {
    if (!made->unsupported) {
        return kwi_x_declare(reader->document, &made->type, reader->error);
    }
    if (reader->drops_objects) {
        return kw_error_set(reader->error, KW_ERROR_UNSUPPORTED,
                            "the type %s has no known encoding", made->unsupported);
    }
    return kwi_x_warn(reader, "template %s is left out: the type %s has no known encoding",
                      kwi_x_show_text(made->type.name).text, made->unsupported);
}

bool kwi_x_read_template(kwi_x_reader *reader) {
    draft made;
    made.type = (kw_x_template){.members = made.members, .allowed = made.allowed};
    made.unsupported = NULL;
    const kwi_x_token name = kwi_x_next(reader);
    if (name.kind == KWI_X_WORD && is_keyword(name.text)) {
        return kwi_x_unexpected(reader, "a template's name that is not a keyword", &name);
    }
    if (!keep_name(reader, &name, "the template's name", &made.type.name)) {
        return false;
    }
    if (!read_contents(reader, &made) || !declare(reader, &made)) {
        return kwi_x_in_object(reader->error, "template", made.type.name, &reader->path);
    }
    return true;
}
