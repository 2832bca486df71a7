// From a file's bytes to the tree, with expat.
#include "import/bulletml/tree.h"

#include <kowaza/utf8.h>

#include <expat.h>
#include <string.h>

enum { MAX_ELEMENTS = 100000, MAX_FORMULA_SIZE = 4096, FIRST_NON_ASCII = 0x80 };

typedef struct xml_reader {
    kwi_bulletml_tree *tree;
    XML_Parser expat;
    kwi_bulletml_node *open; // the innermost element that has not ended
    kw_buffer text;          // of the open element
    uint32_t lines_skipped;
    uint32_t element_count;
    int32_t depth;
    bool failed;
} xml_reader;

static uint32_t current_line(const xml_reader *reader) {
    return (uint32_t)XML_GetCurrentLineNumber(reader->expat) + reader->lines_skipped;
}

// expat may call a few more handlers after it is stopped, so each of them looks at `failed` first.
static void stop_unless(xml_reader *reader, bool ok) {
    if (!ok) {
        reader->failed = true;
        XML_StopParser(reader->expat, XML_FALSE);
    }
}

static void attach(kwi_bulletml_tree *tree, kwi_bulletml_node *node) {
    kwi_bulletml_node *parent = node->parent;
    if (!parent) {
        tree->root = node;
        return;
    }
    *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = node;
    parent->last_child = node;
    parent->child_tags |= 1U << node->tag;
}

static bool open_element(xml_reader *reader, const char *name, const char **attributes) {
    kwi_bulletml_tree *tree = reader->tree;
    const uint32_t line = current_line(reader);
    if (++reader->depth > KWI_BULLETML_MAX_NESTING) {
        return kwi_bulletml_fail(tree, line, KW_ERROR_LIMIT,
                                 "elements are nested more than %d deep", KWI_BULLETML_MAX_NESTING);
    }
    if (++reader->element_count > MAX_ELEMENTS) {
        return kwi_bulletml_fail(tree, line, KW_ERROR_LIMIT, "it has more than 100,000 elements");
    }
    kwi_bulletml_node *node = kw_arena_alloc(&tree->nodes, sizeof *node);
    if (!node) {
        return kwi_bulletml_out_of_memory(tree);
    }
    *node =
        (kwi_bulletml_node){.line = line, .order = reader->element_count, .parent = reader->open};
    bool ok = kwi_bulletml_take_name(tree, node, name);
    for (; ok && attributes[0]; attributes += 2) {
        ok = kwi_bulletml_take_attribute(tree, node, attributes[0], attributes[1]);
    }
    attach(tree, node);
    reader->open = node;
    kw_buffer_clear(&reader->text);
    return ok;
}

static bool close_element(xml_reader *reader) {
    kwi_bulletml_node *node = reader->open;
    const char *text = reader->text.size > 0 ? (const char *)reader->text.data : "";
    if (kwi_bulletml_holds_formula(node->tag) &&
        !kwi_bulletml_parse_formula(reader->tree, node, text)) {
        return false;
    }
    if (node->parent && node->parameter_count > node->parent->parameter_count) {
        node->parent->parameter_count = node->parameter_count;
    }
    reader->open = node->parent;
    reader->depth--;
    return kwi_bulletml_check_complete(reader->tree, node);
}

static bool take_text(xml_reader *reader, const char *text, size_t size) {
    const kwi_bulletml_tag tag = reader->open->tag;
    if (kwi_bulletml_holds_formula(tag)) {
        if (reader->text.size + size > MAX_FORMULA_SIZE) {
            return kwi_bulletml_fail(reader->tree, reader->open->line, KW_ERROR_LIMIT,
                                     "a formula is longer than 4,096 bytes");
        }
        kw_buffer_append(&reader->text, text, size);
        return !reader->text.failed || kwi_bulletml_out_of_memory(reader->tree);
    }
    // Only ASCII counts as stray text, since people indent with ideographic and no-break spaces.
    for (size_t i = 0; i < size && tag != KWI_ELEMENT_VANISH; i++) {
        if ((uint8_t)text[i] > ' ' && (uint8_t)text[i] < FIRST_NON_ASCII) {
            return kwi_bulletml_fail(reader->tree, current_line(reader), KW_ERROR_INVALID,
                                     "<%s> cannot hold text", kwi_bulletml_tag_name(tag));
        }
    }
    return true;
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes) {
    xml_reader *reader = context;
    stop_unless(reader, reader->failed || open_element(reader, name, attributes));
}

static void XMLCALL on_end(void *context, const char *name) {
    (void)name;
    xml_reader *reader = context;
    stop_unless(reader, reader->failed || close_element(reader));
}

static void XMLCALL on_text(void *context, const char *text, int size) {
    xml_reader *reader = context;
    stop_unless(reader, reader->failed || take_text(reader, text, (size_t)size));
}

// Most files name a DTD, which is never fetched. expat then passes over any entity it has not met.
static void XMLCALL on_unknown_entity(void *context, const char *name, int is_parameter) {
    xml_reader *reader = context;
    stop_unless(reader, reader->failed || is_parameter ||
                            kwi_bulletml_fail(reader->tree, current_line(reader), KW_ERROR_INVALID,
                                              "the entity &%s; is not defined in this file", name));
}

// Refusing makes expat fail, rather than leave the other file's part of the pattern out.
static int XMLCALL on_external_entity(XML_Parser expat, const char *context, const char *base,
                                      const char *system_id, const char *public_id) {
    (void)expat;
    (void)context;
    (void)base;
    (void)system_id;
    (void)public_id;
    return XML_STATUS_ERROR;
}

// `encoding` overrides the file's declaration.
static bool parse_as(xml_reader *reader, const char *encoding, const char *bytes, size_t size) {
    reader->expat = XML_ParserCreate(encoding);
    if (!reader->expat) {
        return kwi_bulletml_out_of_memory(reader->tree);
    }
    XML_SetUserData(reader->expat, reader);
    XML_SetElementHandler(reader->expat, on_start, on_end);
    XML_SetCharacterDataHandler(reader->expat, on_text);
    XML_SetSkippedEntityHandler(reader->expat, on_unknown_entity);
    XML_SetExternalEntityRefHandler(reader->expat, on_external_entity);
    const bool ok = XML_Parse(reader->expat, bytes, (int)size, XML_TRUE) == XML_STATUS_OK;
    if (!ok && !reader->failed) {
        kwi_bulletml_fail(reader->tree, current_line(reader),
                          reader->tree->root ? KW_ERROR_DAMAGED : KW_ERROR_FORMAT,
                          "malformed XML: %s", XML_ErrorString(XML_GetErrorCode(reader->expat)));
    }
    XML_ParserFree(reader->expat);
    return ok;
}

// Notes whether the declaration names an encoding other than UTF-8 or one of Shift-JIS's names.
static void XMLCALL on_declaration(void *context, const char *version, const char *encoding,
                                   int standalone) {
    static const char *const marks[] = {"UTF", "utf", "JIS", "jis", "Jis", "932", "31J", "31j"};
    (void)version;
    (void)standalone;
    bool *is_other = context;
    *is_other = encoding != NULL;
    for (size_t i = 0; encoding && i < KW_COUNT(marks); i++) {
        *is_other &= strstr(encoding, marks[i]) == NULL;
    }
}

static bool declares_other_encoding(const char *bytes, size_t size) {
    bool is_other = false;
    const char *first_tag_end = memchr(bytes, '>', size);
    XML_Parser expat = first_tag_end ? XML_ParserCreate(NULL) : NULL;
    if (expat) {
        XML_SetUserData(expat, &is_other);
        XML_SetXmlDeclHandler(expat, on_declaration);
        XML_Parse(expat, bytes, (int)(first_tag_end + 1 - bytes), XML_FALSE);
        XML_ParserFree(expat);
    }
    return is_other;
}

// Editors change a file's encoding and leave its declaration, and Japanese patterns are often in
// Shift-JIS without saying so, so the bytes count for more than the declaration. Only labels and
// comments can be outside ASCII, so Latin-1 gives the right pattern for any other encoding.
static bool parse_any_encoding(xml_reader *reader, const char *bytes, size_t size) {
    if (memchr(bytes, '\0', size < 4 ? size : 4)) {
        return parse_as(reader, "UTF-16", bytes, size);
    }
    if (kw_utf8_is_valid(bytes, size)) {
        return parse_as(reader, "UTF-8", bytes, size);
    }
    kw_buffer utf8 = {.allocator = reader->text.allocator};
    bool ok = false;
    if (!declares_other_encoding(bytes, size) && kw_utf8_from_shift_jis(&utf8, bytes, size)) {
        ok = parse_as(reader, "UTF-8", (const char *)utf8.data, utf8.size);
    } else {
        ok = utf8.failed ? kwi_bulletml_out_of_memory(reader->tree)
                         : parse_as(reader, "ISO-8859-1", bytes, size);
    }
    kw_buffer_free(&utf8);
    return ok;
}

// XML allows nothing before its declaration, but pasted patterns often start with a blank line.
static size_t measure_blank_start(const char *bytes, size_t size, uint32_t *lines) {
    static const char utf8_mark[] = "\xEF\xBB\xBF";
    const size_t mark_size = strlen(utf8_mark);
    size_t at = size >= mark_size && memcmp(bytes, utf8_mark, mark_size) == 0 ? mark_size : 0;
    const bool is_utf16 = size > 1 && bytes[1] == '\0';
    for (; !is_utf16 && at < size && bytes[at] != '\0' && strchr(" \t\r\n", bytes[at]); at++) {
        const bool follows_return = at > 0 && bytes[at - 1] == '\r';
        *lines += bytes[at] == '\r' || (bytes[at] == '\n' && !follows_return);
    }
    return at;
}

bool kwi_bulletml_parse(kwi_bulletml_tree *tree, const char *bytes, size_t size) {
    xml_reader reader = {.tree = tree, .text = {.allocator = tree->nodes.allocator}};
    const size_t blank = measure_blank_start(bytes, size, &reader.lines_skipped);
    const bool ok = blank < size ? parse_any_encoding(&reader, bytes + blank, size - blank)
                                 : kwi_bulletml_fail(tree, 1, KW_ERROR_FORMAT, "it is empty");
    kw_buffer_free(&reader.text);
    return ok;
}
