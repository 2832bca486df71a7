// Turns Tiled's XML into the tree that its JSON format would give. Attributes stay text.
#include "import/tiled/tiled.h"

#include <expat.h>
#include <string.h>

// A nested property takes two elements, and a few more lie around groups and properties.
enum { MAX_DEPTH = 4 * KWI_MAP_MAX_DEPTH };

typedef enum xml_action {
    XML_IGNORE, // an element that is unknown or only for the editor, and all that is in it
    XML_APPEND, // becomes an object in its parent's array `key`
    XML_MEMBER, // becomes the object `key` of its parent
    XML_MERGE,  // gives its attributes and children to its parent
    XML_GID,    // is one tile of a layer, and becomes a number in the array `key`
} xml_action;

typedef struct xml_rule {
    const char *element;
    const char *parent; // NULL means any
    xml_action action;
    const char *key;
    const char *type;     // what JSON has as "type", where XML has the element's name
    const char *text_key; // the member that takes the element's text
} xml_rule;

// The first rule that fits applies.
static const xml_rule rules[] = {
    {"tile", "data", XML_GID, "data", NULL, NULL},
    {"tile", "chunk", XML_GID, "data", NULL, NULL},
    {"tile", "tileset", XML_APPEND, "tiles", NULL, NULL},
    {"object", "objectgroup", XML_APPEND, "objects", NULL, NULL},
    {"object", "template", XML_MEMBER, "object", NULL, NULL},
    {"properties", NULL, XML_MERGE, NULL, NULL, NULL},
    {"property", "properties", XML_APPEND, "properties", NULL, "value"},
    {"item", NULL, XML_APPEND, "items", NULL, "value"},
    {"tileset", "map", XML_APPEND, "tilesets", NULL, NULL},
    {"tileset", "template", XML_MEMBER, "tileset", NULL, NULL},
    {"objectgroup", "tile", XML_MEMBER, "objectgroup", NULL, NULL},
    {"objectgroup", NULL, XML_APPEND, "layers", "objectgroup", NULL},
    {"layer", NULL, XML_APPEND, "layers", "tilelayer", NULL},
    {"imagelayer", NULL, XML_APPEND, "layers", "imagelayer", NULL},
    {"group", NULL, XML_APPEND, "layers", "group", NULL},
    {"data", "layer", XML_MERGE, NULL, NULL, "data"},
    {"data", "image", XML_MEMBER, "embeddedimage", NULL, NULL},
    {"chunk", "data", XML_APPEND, "chunks", NULL, "data"},
    {"image", NULL, XML_MERGE, NULL, NULL, NULL},
    {"animation", "tile", XML_MERGE, NULL, NULL, NULL},
    {"frame", "animation", XML_APPEND, "animation", NULL, NULL},
    {"tileoffset", "tileset", XML_MEMBER, "tileoffset", NULL, NULL},
    {"ellipse", "object", XML_MEMBER, "ellipse", NULL, NULL},
    {"capsule", "object", XML_MEMBER, "capsule", NULL, NULL},
    {"point", "object", XML_MEMBER, "point", NULL, NULL},
    {"polygon", "object", XML_MEMBER, "polygon", NULL, NULL},
    {"polyline", "object", XML_MEMBER, "polyline", NULL, NULL},
    {"text", "object", XML_MEMBER, "text", NULL, "text"},
};

static const xml_rule roots[] = {
    {.element = "map", .action = XML_MEMBER, .type = "map"},
    {.element = "tileset", .action = XML_MEMBER, .type = "tileset"},
    {.element = "template", .action = XML_MEMBER, .type = "template"},
};

static const xml_rule ignored = {.element = ""};

typedef struct open_element {
    const xml_rule *rule;
    json_t *node; // that takes its children; NULL when they are ignored
} open_element;

typedef struct xml_reader {
    kwi_map_builder *builder;
    XML_Parser parser;
    json_t *root;
    open_element open[MAX_DEPTH];
    int32_t depth;
    kw_buffer text; // since the last tag
} xml_reader;

static void stop(xml_reader *reader, kw_error_code code, const char *cause) {
    kwi_map_fail(reader->builder, NULL, code, "line %lu: %s",
                 (unsigned long)XML_GetCurrentLineNumber(reader->parser), cause);
    XML_StopParser(reader->parser, XML_FALSE);
}

// These two take `value`. They give it back, or NULL when memory has run out.
static json_t *set_member(xml_reader *reader, json_t *node, const char *key, json_t *value) {
    const bool ok = json_object_set_new_nocheck(node, key, value) == 0;
    return kwi_map_check_memory(reader->builder, ok) ? value : NULL;
}

static json_t *append(xml_reader *reader, json_t *node, const char *key, json_t *value) {
    json_t *array = json_object_get(node, key);
    array = json_is_array(array) ? array : set_member(reader, node, key, json_array());
    return kwi_map_check_memory(reader->builder, json_array_append_new(array, value) == 0) ? value
                                                                                           : NULL;
}

static const xml_rule *find_rule(const xml_reader *reader, const char *element) {
    const open_element *parent = reader->depth > 0 ? &reader->open[reader->depth - 1] : NULL;
    const xml_rule *table = parent ? rules : roots;
    const size_t count = parent ? KW_COUNT(rules) : KW_COUNT(roots);
    for (size_t i = 0; i < count && (!parent || parent->node); i++) {
        if (strcmp(table[i].element, element) == 0 &&
            (!parent || !table[i].parent || strcmp(table[i].parent, parent->rule->element) == 0)) {
            return &table[i];
        }
    }
    return &ignored;
}

// In JSON an image's attributes are members of its owner, under other names.
static const char *image_key(const char *attribute) {
    static const char *const keys[][2] = {{"source", "image"},
                                          {"width", "imagewidth"},
                                          {"height", "imageheight"},
                                          {"trans", "transparentcolor"}};
    for (size_t i = 0; i < KW_COUNT(keys); i++) {
        if (strcmp(keys[i][0], attribute) == 0) {
            return keys[i][1];
        }
    }
    return attribute;
}

static void add_attributes(xml_reader *reader, const open_element *element,
                           const XML_Char **attributes) {
    const xml_rule *rule = element->rule;
    const bool is_image = strcmp(rule->element, "image") == 0;
    for (; *attributes; attributes += 2) {
        set_member(reader, element->node, is_image ? image_key(attributes[0]) : attributes[0],
                   json_string_nocheck(attributes[1]));
    }
    if (rule->type) {
        set_member(reader, element->node, "type", json_string_nocheck(rule->type));
    }
    if (rule->action != XML_MERGE) {
        const json_int_t line = (json_int_t)XML_GetCurrentLineNumber(reader->parser);
        set_member(reader, element->node, KWI_LINE_KEY, json_integer(line));
    }
}

static json_t *gid_of(const XML_Char **attributes) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], "gid") == 0) {
            json_t *number = json_loads(attributes[1], JSON_DECODE_ANY, NULL);
            return number ? number : json_null(); // The layer's reader refuses a null.
        }
    }
    return json_integer(0);
}

// Gives the node that takes the element's attributes and children, or NULL.
static json_t *make_node(xml_reader *reader, const xml_rule *rule, const XML_Char **attributes) {
    if (reader->depth == 0) {
        if (rule == &ignored) {
            stop(reader, KW_ERROR_FORMAT, "this XML is not a map, tile set or template of Tiled");
        }
        reader->root = kwi_map_own_tree(reader->builder, json_object());
        return reader->root;
    }
    json_t *parent = reader->open[reader->depth - 1].node;
    switch (rule->action) {
    case XML_APPEND:
        return append(reader, parent, rule->key, json_object());
    case XML_MEMBER:
        return set_member(reader, parent, rule->key, json_object());
    case XML_MERGE:
        return parent;
    case XML_GID:
        append(reader, parent, rule->key, gid_of(attributes));
        return NULL;
    default:
        return NULL;
    }
}

static void XMLCALL start_element(void *context, const XML_Char *name,
                                  const XML_Char **attributes) {
    xml_reader *reader = context;
    if (reader->depth == MAX_DEPTH) {
        stop(reader, KW_ERROR_LIMIT, "elements are nested more than 128 deep");
    }
    if (reader->builder->failed) {
        return;
    }
    const xml_rule *rule = find_rule(reader, name);
    const open_element element = {rule, make_node(reader, rule, attributes)};
    if (element.node) {
        add_attributes(reader, &element, attributes);
    }
    reader->open[reader->depth++] = element;
    kw_buffer_clear(&reader->text);
}

static void XMLCALL add_text(void *context, const XML_Char *text, int length) {
    xml_reader *reader = context;
    if (!reader->builder->failed && reader->open[reader->depth - 1].rule->text_key) {
        kw_buffer_append(&reader->text, text, (size_t)length);
        kwi_map_check_memory(reader->builder, !reader->text.failed);
    }
}

static void XMLCALL end_element(void *context, const XML_Char *name) {
    (void)name;
    xml_reader *reader = context;
    if (reader->builder->failed) {
        return;
    }
    const open_element *element = &reader->open[--reader->depth];
    const char *key = element->rule->text_key;
    if (key && reader->text.size > 0 && !json_object_get(element->node, key)) {
        set_member(reader, element->node, key,
                   json_stringn_nocheck((const char *)reader->text.data, reader->text.size));
    }
    kw_buffer_clear(&reader->text);
}

// Tiled writes no entities, and a few of them can expand to gigabytes.
static void XMLCALL start_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                                  const XML_Char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_declarations) {
        stop(context, KW_ERROR_UNSUPPORTED, "a DOCTYPE with declarations is not supported");
    }
}

static void report_syntax(const xml_reader *reader) {
    const enum XML_Error problem = XML_GetErrorCode(reader->parser);
    kw_error_code code = reader->root ? KW_ERROR_DAMAGED : KW_ERROR_FORMAT;
    const char *advice = reader->root ? "" : "; is it a file of Tiled or LDtk?";
    if (problem == XML_ERROR_NO_ELEMENTS || problem == XML_ERROR_UNCLOSED_TOKEN) {
        code = KW_ERROR_TRUNCATED;
        advice = "; the file is cut short";
    } else if (problem == XML_ERROR_UNKNOWN_ENCODING || problem == XML_ERROR_INCORRECT_ENCODING) {
        advice = "; save the file as UTF-8";
    } else if (problem == XML_ERROR_INVALID_TOKEN && reader->root) {
        advice = "; the file is damaged, or not saved as UTF-8";
    }
    kwi_map_fail(reader->builder, NULL, code, "line %lu, column %lu: %s%s",
                 (unsigned long)XML_GetCurrentLineNumber(reader->parser),
                 (unsigned long)XML_GetCurrentColumnNumber(reader->parser) + 1,
                 XML_ErrorString(problem), advice);
}

json_t *kwi_tiled_parse_xml(kwi_map_builder *builder, const char *name, const kw_buffer *bytes) {
    xml_reader reader = {.builder = builder,
                         .parser = XML_ParserCreate(NULL),
                         .text = {.allocator = builder->desc->allocator}};
    if (kwi_map_check_memory(builder, reader.parser != NULL)) {
        XML_SetUserData(reader.parser, &reader);
        XML_SetElementHandler(reader.parser, start_element, end_element);
        XML_SetCharacterDataHandler(reader.parser, add_text);
        XML_SetStartDoctypeDeclHandler(reader.parser, start_doctype);
        if (XML_Parse(reader.parser, (const char *)bytes->data, (int)bytes->size, XML_TRUE) !=
            XML_STATUS_OK) {
            report_syntax(&reader);
        }
    }
    XML_ParserFree(reader.parser);
    kw_buffer_free(&reader.text);
    return kwi_map_within(builder, "%s", name) ? reader.root : NULL;
}
