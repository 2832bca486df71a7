#include "xfile/reader.h"

static bool is_template_word(const kwi_x_token *token) {
    return token->kind == KWI_X_WORD && kwi_x_same_word(token->text, "template");
}

// Reads a name, if there is one, and leaves what follows it in `token`.
static bool read_name(kwi_x_reader *reader, kwi_x_span *name, kwi_x_token *token) {
    *token = reader->scanner.is_binary ? kwi_x_next(reader) : kwi_x_text_name(&reader->scanner);
    reader->place = token->start;
    *name = kwi_x_span_of("");
    if (token->kind == KWI_X_WORD || token->kind == KWI_X_QUOTED) {
        *name = token->text;
        if (!kwi_x_check_name(reader, *name)) {
            return false;
        }
        *token = kwi_x_next(reader);
    }
    return true;
}

static bool attach(kwi_x_reader *reader, kwi_x_object *parent, kwi_x_object *object) {
    return reader->drops_objects || kwi_x_attach(reader->document, parent, object, reader->error);
}

// What follows "{".
static bool read_reference(kwi_x_reader *reader, kwi_x_object *parent) {
    kwi_x_span name;
    kwi_x_token token;
    if (!read_name(reader, &name, &token)) {
        return false;
    }
    if (kwi_x_is_mark(&token, ';') || kwi_x_is_mark(&token, ',')) {
        token = kwi_x_next_item(reader);
    }
    const bool has_guid = token.kind == KWI_X_GUID;
    kwi_x_object *reference =
        kwi_x_new_object(reader->document, name, has_guid ? &token.guid : NULL);
    if (!reference) {
        return kwi_x_out_of_memory(reader->error);
    }
    if (has_guid) {
        token = kwi_x_next_item(reader);
    }
    if (!kwi_x_is_mark(&token, '}')) {
        return kwi_x_unexpected(reader, "the '}' that ends a reference", &token);
    }
    reference->shown.is_reference = true;
    return attach(reader, parent, reference);
}

static bool set_type(kwi_x_reader *reader, const kwi_x_token *word, kwi_x_object *object) {
    kwi_x_template *type = NULL;
    if (!kwi_x_look_up(reader->document, word->text, &type, reader->error)) {
        return false;
    }
    if (type) {
        type->is_used |= !reader->drops_objects;
        object->shown.type = &type->shown;
        object->shown.type_name = type->shown.name;
        return true;
    }
    reader->place = word->start;
    if (reader->require_templates) {
        return kwi_x_unexpected(reader, "the name of a template that is declared", word);
    }
    object->shown.type_name = kwi_x_keep_text(reader->document, word->text);
    kwi_x_map *undeclared = &reader->document->undeclared;
    if (!object->shown.type_name || !kwi_x_map_reserve(undeclared)) {
        return kwi_x_out_of_memory(reader->error);
    }
    if (!reader->drops_objects) {
        kwi_x_map_set(undeclared, kwi_x_span_of(object->shown.type_name), object);
    }
    return kwi_x_warn(reader, "%s has no template, so its values are untyped",
                      kwi_x_show(word->text).text);
}

// Reads what follows a type's name, up to the first value. NULL on failure.
static kwi_x_object *read_head(kwi_x_reader *reader, const kwi_x_token *word) {
    kwi_x_span name;
    kwi_x_token token;
    if (!kwi_x_check_name(reader, word->text) || !read_name(reader, &name, &token)) {
        return NULL;
    }
    kwi_x_token guid = token; // a few exporters put it before the brace
    if (guid.kind == KWI_X_GUID) {
        token = kwi_x_next(reader);
    }
    if (!kwi_x_is_mark(&token, '{')) {
        kwi_x_unexpected(reader, "'{'", &token);
        kw_error_prefix(reader->error, "after '%s'", kwi_x_show(word->text).text);
        return NULL;
    }
    if (guid.kind != KWI_X_GUID) {
        const kwi_x_scanner before = reader->scanner;
        guid = kwi_x_next(reader);
        if (guid.kind != KWI_X_GUID) {
            reader->scanner = before;
        }
    }
    kwi_x_object *object =
        kwi_x_new_object(reader->document, name, guid.kind == KWI_X_GUID ? &guid.guid : NULL);
    if (!object) {
        kwi_x_out_of_memory(reader->error);
        return NULL;
    }
    return set_type(reader, word, object) ? object : NULL;
}

static bool fail_in(kwi_x_reader *reader, const kwi_x_object *object) {
    return kwi_x_in_object(reader->error, object->shown.type_name, object->shown.name,
                           &reader->path);
}

// Reads an object up to its children. NULL on failure.
static kwi_x_object *open_object(kwi_x_reader *reader, const kwi_x_token *word,
                                 kwi_x_object *parent) {
    kwi_x_object *object = read_head(reader, word);
    if (!object) {
        if (parent) {
            fail_in(reader, parent);
        }
        return NULL;
    }
    object->shown.parent = parent ? &parent->shown : NULL;
    reader->place = word->start;
    if (!attach(reader, parent, object) || !kwi_x_read_values(reader, object)) {
        fail_in(reader, object);
        return NULL;
    }
    return object;
}

static bool starts_object(const kwi_x_token *token) {
    return token->kind == KWI_X_WORD && token->text.size > 0 && !is_template_word(token);
}

// Reads a top-level object and all that it holds, in a loop, so that depth takes no stack.
static bool read_tree(kwi_x_reader *reader, const kwi_x_token *word) {
    kwi_x_object *current = open_object(reader, word, NULL);
    while (current) {
        const kwi_x_token token = kwi_x_next_item(reader);
        if (kwi_x_is_mark(&token, '}')) {
            if (!current->shown.parent) {
                return true;
            }
            current = (kwi_x_object *)current->shown.parent;
        } else if (starts_object(&token)) {
            current = open_object(reader, &token, current);
        } else if (!kwi_x_is_mark(&token, '{')) {
            const bool is_value = token.kind == KWI_X_NUMBER || token.kind == KWI_X_QUOTED;
            kwi_x_unexpected(reader, is_value ? "no more values" : "a child or '}'", &token);
            return fail_in(reader, current);
        } else if (!read_reference(reader, current)) {
            return fail_in(reader, current);
        }
    }
    return false;
}

// A '}' too many has closed some object early, and what followed it has been read one level up.
static bool pass_closing_brace(kwi_x_reader *reader, const kwi_x_token *brace) {
    kwi_x_token token;
    kwi_x_scanner before;
    do {
        before = reader->scanner;
        token = kwi_x_next_item(reader);
    } while (kwi_x_is_mark(&token, '}'));
    reader->scanner = before;
    reader->place = brace->start;
    if (token.kind == KWI_X_END) {
        return kwi_x_warn(reader, "the file ends with a '}' too many");
    }
    return reader->is_strict ? kwi_x_unexpected(reader, "a template or an object", brace)
                             : kwi_x_warn(reader, "a '}' too many is ignored");
}

// Whether a template or an object comes next, rather than the inside of a reference.
static bool definition_follows(const kwi_x_reader *reader) {
    kwi_x_reader ahead = *reader;
    ahead.error = NULL;
    kwi_x_span name;
    kwi_x_token token = kwi_x_next_item(&ahead);
    return token.kind == KWI_X_WORD && read_name(&ahead, &name, &token) &&
           kwi_x_is_mark(&token, '{');
}

// Outside any object, a '{' is either stray or opens a reference whose parent was closed early.
static bool pass_opening_brace(kwi_x_reader *reader, const kwi_x_token *brace) {
    kwi_x_object *parent = reader->document->last_object;
    const bool is_stray = definition_follows(reader);
    if (reader->is_strict || !(is_stray || parent || reader->drops_objects)) {
        return kwi_x_unexpected(reader, "a template or an object", brace);
    }
    if (is_stray) {
        return kwi_x_warn(reader, "a '{' too many is ignored");
    }
    return kwi_x_warn(reader, "a reference outside any object is given to the object before it") &&
           read_reference(reader, parent);
}

bool kwi_x_read_body(kwi_x_reader *reader) {
    bool ok = true;
    while (ok) {
        const kwi_x_token token = kwi_x_next_item(reader);
        if (token.kind == KWI_X_END) {
            return true;
        }
        if (is_template_word(&token)) {
            ok = kwi_x_read_template(reader);
        } else if (starts_object(&token)) {
            ok = read_tree(reader, &token);
        } else if (kwi_x_is_mark(&token, '}')) {
            ok = pass_closing_brace(reader, &token);
        } else if (kwi_x_is_mark(&token, '{')) {
            ok = pass_opening_brace(reader, &token);
        } else {
            ok = kwi_x_unexpected(reader, "a template or an object", &token);
        }
    }
    return false;
}
