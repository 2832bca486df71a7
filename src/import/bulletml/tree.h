// A BulletML file as a tree of checked elements, on its way from XML to commands.
#ifndef KOWAZA_IMPORT_BULLETML_TREE_H
#define KOWAZA_IMPORT_BULLETML_TREE_H

#include "import/bulletml/program.h"

#include <kowaza/buffer.h>

typedef enum kwi_bulletml_tag {
    KWI_ELEMENT_BULLETML,
    KWI_ELEMENT_ACTION,
    KWI_ELEMENT_ACTION_REF,
    KWI_ELEMENT_BULLET,
    KWI_ELEMENT_BULLET_REF,
    KWI_ELEMENT_FIRE,
    KWI_ELEMENT_FIRE_REF,
    KWI_ELEMENT_REPEAT,
    KWI_ELEMENT_CHANGE_DIRECTION,
    KWI_ELEMENT_CHANGE_SPEED,
    KWI_ELEMENT_ACCEL,
    KWI_ELEMENT_VANISH,
    // Each of the rest holds a formula.
    KWI_ELEMENT_WAIT,
    KWI_ELEMENT_TIMES,
    KWI_ELEMENT_TERM,
    KWI_ELEMENT_PARAM,
    KWI_ELEMENT_DIRECTION,
    KWI_ELEMENT_SPEED,
    KWI_ELEMENT_HORIZONTAL,
    KWI_ELEMENT_VERTICAL,
    KWI_ELEMENT_COUNT,
} kwi_bulletml_tag;

typedef struct kwi_bulletml_node {
    kwi_bulletml_tag tag;
    kwi_bulletml_mode mode;
    uint32_t line;
    uint32_t order; // its place among all elements of the file
    const char *label;
    kwi_bulletml_formula formula;
    uint32_t parameter_count; // the highest $n in it or in its descendants
    uint32_t child_tags;      // a bit for each tag among its children
    struct kwi_bulletml_node *parent, *first_child, *last_child, *next_sibling;
    struct kwi_bulletml_node *referent; // what a reference refers to
    // The compiler's: the routine that references to it call, and a bullet's script. 0 for none
    // yet, or else the routine's number plus 1.
    uint32_t called_routine, script_routine;
} kwi_bulletml_node;

typedef struct kwi_bulletml_tree {
    const char *name; // of the file
    kw_error *error;
    kw_arena nodes;
    kw_arena *kept;     // the program's memory, which holds the labels
    kw_buffer terms;    // of kwi_bulletml_term
    kw_buffer labelled; // pointers to the nodes that have a label, in the file's order
    kwi_bulletml_node *root;
    bool horizontal;
} kwi_bulletml_tree;

// Both fill the tree's error, and return false.
bool kwi_bulletml_fail(const kwi_bulletml_tree *tree, uint32_t line, kw_error_code code,
                       const char *format, ...) KW_PRINTF(4, 5);
bool kwi_bulletml_out_of_memory(const kwi_bulletml_tree *tree);

// Builds the tree from a file's bytes.
bool kwi_bulletml_parse(kwi_bulletml_tree *tree, const char *bytes, size_t size);

// Gives each reference its `referent`.
bool kwi_bulletml_resolve_labels(kwi_bulletml_tree *tree);

// Sets a node's `formula` and `parameter_count` from its text, which ends with a NUL.
bool kwi_bulletml_parse_formula(kwi_bulletml_tree *tree, kwi_bulletml_node *node, const char *text);

// The language's grammar

const char *kwi_bulletml_tag_name(kwi_bulletml_tag tag);

// Sets a node's `tag`, and checks that its parent may hold it.
bool kwi_bulletml_take_name(const kwi_bulletml_tree *tree, kwi_bulletml_node *node,
                            const char *name);
bool kwi_bulletml_take_attribute(kwi_bulletml_tree *tree, kwi_bulletml_node *node, const char *name,
                                 const char *value);

// Checks that a finished node has the label and the children that it needs.
bool kwi_bulletml_check_complete(const kwi_bulletml_tree *tree, const kwi_bulletml_node *node);

static inline bool kwi_bulletml_holds_formula(kwi_bulletml_tag tag) {
    return tag >= KWI_ELEMENT_WAIT;
}

static inline bool kwi_bulletml_is_reference(kwi_bulletml_tag tag) {
    return tag == KWI_ELEMENT_ACTION_REF || tag == KWI_ELEMENT_BULLET_REF ||
           tag == KWI_ELEMENT_FIRE_REF;
}

#endif
