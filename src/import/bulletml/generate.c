// From the tree to routines of commands.
#include "import/bulletml/routines.h"

#include <string.h>

// A labelled element inside another is compiled both there and for its references, so nesting can
// multiply a file's commands.
enum { MAX_COMMANDS = 500000 };

typedef struct generator {
    kwi_bulletml_routines *all;
    uint32_t slots_in_use; // in the current routine, as `slot_count` is
    uint32_t slot_count;
} generator;

static uint32_t next_address(const generator *out) {
    return (uint32_t)(out->all->commands.size / sizeof(kwi_bulletml_command));
}

// The command takes the line, the mode and the formula of `node`.
static void emit(generator *out, const kwi_bulletml_node *node, kwi_bulletml_command command) {
    command.line = node->line;
    command.mode = (uint8_t)node->mode;
    if (kwi_bulletml_holds_formula(node->tag)) {
        command.formula = node->formula;
    }
    kw_buffer_append(&out->all->commands, &command, sizeof command);
}

static const kwi_bulletml_node *find_child(const kwi_bulletml_node *node, kwi_bulletml_tag tag) {
    const kwi_bulletml_node *child = node->first_child;
    while (child && child->tag != tag) {
        child = child->next_sibling;
    }
    return child;
}

// Emits nothing when there is no such child.
static void emit_child(generator *out, const kwi_bulletml_node *node, kwi_bulletml_tag tag,
                       kwi_bulletml_op op) {
    if (node->child_tags >> tag & 1) {
        emit(out, find_child(node, tag), (kwi_bulletml_command){.op = op});
    }
}

static bool is_action(const kwi_bulletml_node *node) {
    return node->tag == KWI_ELEMENT_ACTION || node->tag == KWI_ELEMENT_ACTION_REF;
}

// Its commands are made later, in its turn. Returns its number plus 1.
static uint32_t add_routine(kwi_bulletml_routines *all, kwi_bulletml_node *node,
                            kwi_bulletml_role role) {
    const kwi_bulletml_routine routine = {
        .node = node, .role = role, .parameter_count = node->parameter_count};
    kw_buffer_append(&all->routines, &routine, sizeof routine);
    return kwi_bulletml_routine_count(all);
}

static void emit_element(generator *out, kwi_bulletml_node *node);

static void emit_reference(generator *out, const kwi_bulletml_node *reference) {
    kwi_bulletml_node *referent = reference->referent;
    // Most shots are of a bullet without parameters, and they are faster without the call.
    if (referent->tag == KWI_ELEMENT_BULLET && referent->parameter_count == 0) {
        emit_element(out, referent);
        return;
    }
    const kwi_bulletml_node *given = reference->first_child;
    for (uint32_t i = 0; i < referent->parameter_count; i++) {
        // A parameter that the reference does not give is 1.
        emit(out, given ? given : reference,
             (kwi_bulletml_command){
                 .op = KWI_BULLETML_ARGUMENT, .slot = (uint16_t)i, .formula = {.constant = 1}});
        given = given ? given->next_sibling : NULL;
    }
    if (referent->called_routine == 0) {
        referent->called_routine = add_routine(out->all, referent, KWI_ROUTINE_CALLED);
    }
    emit(out, reference,
         (kwi_bulletml_command){.op = KWI_BULLETML_CALL, .target = referent->called_routine - 1});
}

static void emit_bullet(generator *out, kwi_bulletml_node *bullet) {
    const uint32_t actions = 1U << KWI_ELEMENT_ACTION | 1U << KWI_ELEMENT_ACTION_REF;
    const bool has_script = (bullet->child_tags & actions) != 0;
    if (has_script && bullet->script_routine == 0) {
        bullet->script_routine = add_routine(out->all, bullet, KWI_ROUTINE_SCRIPT);
    }
    emit(out, bullet,
         (kwi_bulletml_command){.op = KWI_BULLETML_FIRE,
                                .target =
                                    has_script ? bullet->script_routine - 1 : KWI_BULLETML_NONE,
                                .label = bullet->label});
}

static void emit_shot(generator *out, kwi_bulletml_node *node) {
    emit_child(out, node, KWI_ELEMENT_SPEED, KWI_BULLETML_SHOT_SPEED);
    emit_child(out, node, KWI_ELEMENT_DIRECTION, KWI_BULLETML_SHOT_DIRECTION);
    if (node->tag == KWI_ELEMENT_BULLET) {
        emit_bullet(out, node);
        return;
    }
    for (kwi_bulletml_node *child = node->first_child; child; child = child->next_sibling) {
        if (!kwi_bulletml_holds_formula(child->tag)) {
            emit_element(out, child);
        }
    }
}

static void emit_repeat(generator *out, const kwi_bulletml_node *repeat) {
    const uint16_t counter = (uint16_t)out->slots_in_use++;
    if (out->slots_in_use > out->slot_count) {
        out->slot_count = out->slots_in_use;
    }
    emit(out, find_child(repeat, KWI_ELEMENT_TIMES),
         (kwi_bulletml_command){.op = KWI_BULLETML_REPEAT, .slot = counter});
    const uint32_t body = next_address(out);
    emit_element(out, is_action(repeat->first_child) ? repeat->first_child : repeat->last_child);
    emit(out, repeat,
         (kwi_bulletml_command){.op = KWI_BULLETML_LOOP, .slot = counter, .target = body});
    out->slots_in_use--;
}

// Each kind of change has only its own children, so one function serves them all.
static void emit_change(generator *out, const kwi_bulletml_node *change) {
    const bool turned = out->all->tree->horizontal;
    emit_child(out, change, KWI_ELEMENT_TERM, KWI_BULLETML_TERM);
    emit_child(out, change, KWI_ELEMENT_DIRECTION, KWI_BULLETML_CHANGE_DIRECTION);
    emit_child(out, change, KWI_ELEMENT_SPEED, KWI_BULLETML_CHANGE_SPEED);
    emit_child(out, change, turned ? KWI_ELEMENT_VERTICAL : KWI_ELEMENT_HORIZONTAL,
               KWI_BULLETML_ACCEL_X);
    emit_child(out, change, turned ? KWI_ELEMENT_HORIZONTAL : KWI_ELEMENT_VERTICAL,
               KWI_BULLETML_ACCEL_Y);
}

static void emit_action(generator *out, const kwi_bulletml_node *action) {
    if (!action->first_child) {
        emit(out, action, (kwi_bulletml_command){.op = KWI_BULLETML_NOTHING});
    }
    for (kwi_bulletml_node *child = action->first_child; child; child = child->next_sibling) {
        emit_element(out, child);
    }
}

static void emit_element(generator *out, kwi_bulletml_node *node) {
    switch (node->tag) {
    case KWI_ELEMENT_ACTION:
        emit_action(out, node);
        break;
    case KWI_ELEMENT_FIRE:
    case KWI_ELEMENT_BULLET:
        emit_shot(out, node);
        break;
    case KWI_ELEMENT_ACTION_REF:
    case KWI_ELEMENT_FIRE_REF:
    case KWI_ELEMENT_BULLET_REF:
        emit_reference(out, node);
        break;
    case KWI_ELEMENT_REPEAT:
        emit_repeat(out, node);
        break;
    case KWI_ELEMENT_WAIT:
        emit(out, node, (kwi_bulletml_command){.op = KWI_BULLETML_WAIT});
        break;
    case KWI_ELEMENT_VANISH:
        emit(out, node, (kwi_bulletml_command){.op = KWI_BULLETML_VANISH});
        break;
    default:
        emit_change(out, node);
    }
}

// As in libbulletml, a bullet runs all its <action>s first, and then all its <actionRef>s.
static void emit_script(generator *out, const kwi_bulletml_node *bullet) {
    static const kwi_bulletml_tag order[] = {KWI_ELEMENT_ACTION, KWI_ELEMENT_ACTION_REF};
    const uint32_t begin = next_address(out);
    for (size_t i = 0; i < KW_COUNT(order); i++) {
        for (kwi_bulletml_node *child = bullet->first_child; child; child = child->next_sibling) {
            if (child->tag != order[i]) {
                continue;
            }
            if (next_address(out) > begin) {
                emit(out, child, (kwi_bulletml_command){.op = KWI_BULLETML_NEXT_ACTION});
            }
            emit_element(out, child);
        }
    }
}

static bool generate_routine(kwi_bulletml_routines *all, uint32_t number) {
    // This is a copy, since adding routines moves them all.
    kwi_bulletml_routine routine = *kwi_bulletml_routine_at(all, number);
    const bool is_called = routine.role == KWI_ROUTINE_CALLED;
    const uint32_t fixed_slots = routine.parameter_count + is_called;
    generator out = {.all = all, .slots_in_use = fixed_slots, .slot_count = fixed_slots};
    routine.begin = next_address(&out);
    if (routine.role == KWI_ROUTINE_SCRIPT) {
        emit_script(&out, routine.node);
    } else {
        emit_element(&out, routine.node);
    }
    const kwi_bulletml_command last = {.op = is_called ? KWI_BULLETML_RETURN : KWI_BULLETML_END,
                                       .slot = is_called ? (uint16_t)routine.parameter_count : 0};
    emit(&out, routine.node, last);
    routine.end = next_address(&out);
    routine.slot_count = out.slot_count;
    *kwi_bulletml_routine_at(all, number) = routine;
    return routine.end <= MAX_COMMANDS ||
           kwi_bulletml_fail(all->tree, routine.node->line, KW_ERROR_LIMIT,
                             "it comes to more than 500,000 commands");
}

static bool add_tops(kwi_bulletml_routines *all) {
    const kwi_bulletml_tree *tree = all->tree;
    kwi_bulletml_node *const *labelled = (void *)tree->labelled.data;
    for (size_t i = 0; i < tree->labelled.size / sizeof(void *); i++) {
        kwi_bulletml_node *node = labelled[i];
        if (node->tag != KWI_ELEMENT_ACTION || strncmp(node->label, "top", strlen("top")) != 0) {
            continue;
        }
        if (++all->top_count > KWI_BULLETML_MAX_TOPS) {
            return kwi_bulletml_fail(tree, node->line, KW_ERROR_LIMIT,
                                     "it has more than %d top actions", KWI_BULLETML_MAX_TOPS);
        }
        add_routine(all, node, KWI_ROUTINE_TOP);
    }
    return all->top_count > 0 ||
           kwi_bulletml_fail(tree, tree->root->line, KW_ERROR_INVALID,
                             "nothing would run: no <action> has a label that starts with 'top'");
}

bool kwi_bulletml_generate(kwi_bulletml_routines *all) {
    bool ok = add_tops(all);
    for (uint32_t number = 0; ok && number < kwi_bulletml_routine_count(all); number++) {
        ok = generate_routine(all, number);
    }
    return ok && (!(all->routines.failed || all->commands.failed) ||
                  kwi_bulletml_out_of_memory(all->tree));
}
