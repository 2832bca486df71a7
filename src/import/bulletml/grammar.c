// Which elements and attributes BulletML has, and where each may stand.
#include "import/bulletml/tree.h"

#include <string.h>

enum { MAX_LABEL_SIZE = 128 }; // bytes of UTF-8

#define BIT(tag) (1U << KWI_ELEMENT_##tag)
#define ANY_ACTION (BIT(ACTION) | BIT(ACTION_REF))
#define ANY_BULLET (BIT(BULLET) | BIT(BULLET_REF))
#define COMMANDS                                                                                   \
    (ANY_ACTION | BIT(FIRE) | BIT(FIRE_REF) | BIT(REPEAT) | BIT(WAIT) | BIT(VANISH) |              \
     BIT(CHANGE_DIRECTION) | BIT(CHANGE_SPEED) | BIT(ACCEL))

// The children of an element, as sets of tags.
typedef struct element_rule {
    const char *name;
    uint32_t many;        // any number of each of these
    uint32_t optional;    // at most one of each of these
    uint32_t required[2]; // exactly one out of each set
} element_rule;

static const element_rule rules[KWI_ELEMENT_COUNT] = {
    [KWI_ELEMENT_BULLETML] = {"bulletml", .many = BIT(ACTION) | BIT(BULLET) | BIT(FIRE)},
    [KWI_ELEMENT_ACTION] = {"action", .many = COMMANDS},
    [KWI_ELEMENT_ACTION_REF] = {"actionRef", .many = BIT(PARAM)},
    [KWI_ELEMENT_BULLET] = {"bullet", .many = ANY_ACTION, .optional = BIT(DIRECTION) | BIT(SPEED)},
    [KWI_ELEMENT_BULLET_REF] = {"bulletRef", .many = BIT(PARAM)},
    [KWI_ELEMENT_FIRE] = {"fire", .optional = BIT(DIRECTION) | BIT(SPEED),
                          .required = {ANY_BULLET}},
    [KWI_ELEMENT_FIRE_REF] = {"fireRef", .many = BIT(PARAM)},
    [KWI_ELEMENT_REPEAT] = {"repeat", .required = {BIT(TIMES), ANY_ACTION}},
    [KWI_ELEMENT_CHANGE_DIRECTION] = {"changeDirection", .required = {BIT(DIRECTION), BIT(TERM)}},
    [KWI_ELEMENT_CHANGE_SPEED] = {"changeSpeed", .required = {BIT(SPEED), BIT(TERM)}},
    [KWI_ELEMENT_ACCEL] = {"accel", .optional = BIT(HORIZONTAL) | BIT(VERTICAL),
                           .required = {BIT(TERM)}},
    [KWI_ELEMENT_VANISH] = {.name = "vanish"},
    [KWI_ELEMENT_WAIT] = {.name = "wait"},
    [KWI_ELEMENT_TIMES] = {.name = "times"},
    [KWI_ELEMENT_TERM] = {.name = "term"},
    [KWI_ELEMENT_PARAM] = {.name = "param"},
    [KWI_ELEMENT_DIRECTION] = {.name = "direction"},
    [KWI_ELEMENT_SPEED] = {.name = "speed"},
    [KWI_ELEMENT_HORIZONTAL] = {.name = "horizontal"},
    [KWI_ELEMENT_VERTICAL] = {.name = "vertical"},
};

const char *kwi_bulletml_tag_name(kwi_bulletml_tag tag) {
    return rules[tag].name;
}

static const char *first_name_in(uint32_t tags) {
    int32_t tag = 0;
    while ((tags >> tag & 1) == 0) {
        tag++;
    }
    return rules[tag].name;
}

static bool check_place(const kwi_bulletml_tree *tree, const kwi_bulletml_node *node) {
    const element_rule *parent = &rules[node->parent->tag];
    const uint32_t bit = 1U << node->tag;
    if (parent->many & bit) {
        return true;
    }
    // The node's rivals are the tags of which its parent may hold only one in all.
    uint32_t rivals = parent->optional & bit;
    for (size_t i = 0; i < KW_COUNT(parent->required); i++) {
        rivals |= (parent->required[i] & bit) ? parent->required[i] : 0;
    }
    if (rivals == 0) {
        return kwi_bulletml_fail(tree, node->line, KW_ERROR_INVALID, "<%s> cannot be inside <%s>",
                                 rules[node->tag].name, parent->name);
    }
    return (node->parent->child_tags & rivals) == 0 ||
           kwi_bulletml_fail(tree, node->line, KW_ERROR_INVALID, "<%s> can hold only one <%s>",
                             parent->name, first_name_in(rivals));
}

bool kwi_bulletml_take_name(const kwi_bulletml_tree *tree, kwi_bulletml_node *node,
                            const char *name) {
    const char *colon = strchr(name, ':');
    const char *local_name = colon ? colon + 1 : name;
    int32_t tag = 0;
    while (tag < KWI_ELEMENT_COUNT && strcmp(rules[tag].name, local_name) != 0) {
        tag++;
    }
    if (!node->parent && tag != KWI_ELEMENT_BULLETML) {
        return kwi_bulletml_fail(tree, node->line, KW_ERROR_FORMAT,
                                 "it is not BulletML: its root is <%s>, not <bulletml>", name);
    }
    if (tag == KWI_ELEMENT_COUNT) {
        return kwi_bulletml_fail(tree, node->line, KW_ERROR_INVALID,
                                 "BulletML has no element <%s> (letter case matters)", name);
    }
    node->tag = (kwi_bulletml_tag)tag;
    node->mode = tag == KWI_ELEMENT_DIRECTION ? KWI_BULLETML_AIM : KWI_BULLETML_ABSOLUTE;
    return !node->parent || check_place(tree, node);
}

static bool take_orientation(kwi_bulletml_tree *tree, uint32_t line, const char *value) {
    tree->horizontal = strcmp(value, "horizontal") == 0;
    return tree->horizontal || strcmp(value, "vertical") == 0 || strcmp(value, "none") == 0 ||
           kwi_bulletml_fail(
               tree, line, KW_ERROR_INVALID,
               "the type of <bulletml> is '%s'; it must be vertical, horizontal or none", value);
}

static bool take_mode(const kwi_bulletml_tree *tree, kwi_bulletml_node *node, const char *value) {
    static const char *const names[] = {"absolute", "relative", "sequence", "aim"};
    const bool may_aim = node->tag == KWI_ELEMENT_DIRECTION;
    for (size_t mode = 0; mode < KW_COUNT(names); mode++) {
        if (strcmp(names[mode], value) == 0 && (mode != KWI_BULLETML_AIM || may_aim)) {
            node->mode = (kwi_bulletml_mode)mode;
            return true;
        }
    }
    return kwi_bulletml_fail(
        tree, node->line, KW_ERROR_INVALID,
        "the type of <%s> is '%s'; it must be %sabsolute, relative or sequence",
        rules[node->tag].name, value, may_aim ? "aim, " : "");
}

static bool take_label(kwi_bulletml_tree *tree, kwi_bulletml_node *node, const char *value) {
    const size_t size = strlen(value);
    if (size > MAX_LABEL_SIZE) {
        return kwi_bulletml_fail(tree, node->line, KW_ERROR_LIMIT,
                                 "a label is longer than %d bytes", MAX_LABEL_SIZE);
    }
    node->label = kw_arena_copy(tree->kept, value, size);
    kw_buffer_pointer(&tree->labelled, node);
    return (node->label && !tree->labelled.failed) || kwi_bulletml_out_of_memory(tree);
}

bool kwi_bulletml_take_attribute(kwi_bulletml_tree *tree, kwi_bulletml_node *node, const char *name,
                                 const char *value) {
    const uint32_t bit = 1U << node->tag;
    const uint32_t typed = BIT(DIRECTION) | BIT(SPEED) | BIT(HORIZONTAL) | BIT(VERTICAL);
    const uint32_t labelled = ANY_ACTION | ANY_BULLET | BIT(FIRE) | BIT(FIRE_REF);
    if (strcmp(name, "type") == 0 && node->tag == KWI_ELEMENT_BULLETML) {
        return take_orientation(tree, node->line, value);
    }
    if (strcmp(name, "type") == 0 && (bit & typed)) {
        return take_mode(tree, node, value);
    }
    if (strcmp(name, "label") == 0 && (bit & labelled)) {
        return take_label(tree, node, value);
    }
    // Editors add namespaces and attributes of their own. Any other is likely to be a misspelling,
    // which would change the pattern without a word.
    return strchr(name, ':') || strcmp(name, "xmlns") == 0 ||
           kwi_bulletml_fail(tree, node->line, KW_ERROR_INVALID, "<%s> has no attribute '%s'",
                             rules[node->tag].name, name);
}

bool kwi_bulletml_check_complete(const kwi_bulletml_tree *tree, const kwi_bulletml_node *node) {
    const element_rule *rule = &rules[node->tag];
    for (size_t i = 0; i < KW_COUNT(rule->required); i++) {
        if (rule->required[i] != 0 && (node->child_tags & rule->required[i]) == 0) {
            return kwi_bulletml_fail(tree, node->line, KW_ERROR_INVALID, "<%s> lacks its <%s>",
                                     rule->name, first_name_in(rule->required[i]));
        }
    }
    return node->label || !kwi_bulletml_is_reference(node->tag) ||
           kwi_bulletml_fail(tree, node->line, KW_ERROR_INVALID, "<%s> lacks its label",
                             rule->name);
}
