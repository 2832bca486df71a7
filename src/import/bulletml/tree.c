// The tree's errors, and finding what its references refer to.
#include "import/bulletml/tree.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool kwi_bulletml_fail(const kwi_bulletml_tree *tree, uint32_t line, kw_error_code code,
                       const char *format, ...) {
    char cause[KW_ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    return kw_error_set(tree->error, code, "%s:%u: %s", tree->name, (unsigned)line, cause);
}

bool kwi_bulletml_out_of_memory(const kwi_bulletml_tree *tree) {
    return kw_error_set(tree->error, KW_ERROR_MEMORY, "%s: out of memory", tree->name);
}

// The tag of what a node is, or of what it refers to.
static kwi_bulletml_tag subject_of(const kwi_bulletml_node *node) {
    switch (node->tag) {
    case KWI_ELEMENT_ACTION_REF:
        return KWI_ELEMENT_ACTION;
    case KWI_ELEMENT_BULLET_REF:
        return KWI_ELEMENT_BULLET;
    case KWI_ELEMENT_FIRE_REF:
        return KWI_ELEMENT_FIRE;
    default:
        return node->tag;
    }
}

static int compare_names(const kwi_bulletml_node *a, const kwi_bulletml_node *b) {
    const int by_subject = (int)subject_of(a) - (int)subject_of(b);
    return by_subject != 0 ? by_subject : strcmp(a->label, b->label);
}

// Puts each label's definitions, in the file's order, just before the references to it.
static int compare_nodes(const void *left, const void *right) {
    const kwi_bulletml_node *a = *(kwi_bulletml_node *const *)left;
    const kwi_bulletml_node *b = *(kwi_bulletml_node *const *)right;
    const int by_name = compare_names(a, b);
    const int by_role = kwi_bulletml_is_reference(a->tag) - kwi_bulletml_is_reference(b->tag);
    if (by_name != 0 || by_role != 0) {
        return by_name != 0 ? by_name : by_role;
    }
    return (a->order > b->order) - (a->order < b->order);
}

bool kwi_bulletml_resolve_labels(kwi_bulletml_tree *tree) {
    const size_t count = tree->labelled.size / sizeof(void *);
    if (count == 0) {
        return true;
    }
    kwi_bulletml_node **sorted =
        (void *)kw_arena_copy(&tree->nodes, tree->labelled.data, tree->labelled.size);
    if (!sorted) {
        return kwi_bulletml_out_of_memory(tree);
    }
    qsort(sorted, count, sizeof(void *), compare_nodes);
    // Of several elements with one label, references mean the last, as they do in libbulletml.
    kwi_bulletml_node *definition = NULL;
    const kwi_bulletml_node *first_missing = NULL;
    for (size_t i = 0; i < count; i++) {
        kwi_bulletml_node *node = sorted[i];
        if (!kwi_bulletml_is_reference(node->tag)) {
            definition = node;
        } else if (definition && compare_names(definition, node) == 0) {
            node->referent = definition;
        } else if (!first_missing || node->order < first_missing->order) {
            first_missing = node;
        }
    }
    return !first_missing || kwi_bulletml_fail(tree, first_missing->line, KW_ERROR_INVALID,
                                               "no <%s> has the label '%s'",
                                               kwi_bulletml_tag_name(subject_of(first_missing)),
                                               first_missing->label);
}
