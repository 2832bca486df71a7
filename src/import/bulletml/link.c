// Follows the routines in the order in which they would run, to refuse what would never wait and
// to put each routine's slots above those of all that it calls.
#include "import/bulletml/routines.h"

typedef struct linker {
    kwi_bulletml_routines *all;
    kwi_bulletml_command *commands;
    uint64_t waits_met;
} linker;

typedef struct open_repeat {
    double times;      // the fewest that it can have
    double operations; // since the last wait, where its body began
    uint64_t waits_met;
} open_repeat;

// How far the walk through one routine has come.
typedef struct routine_walk {
    kwi_bulletml_routine *routine;
    uint32_t depth;    // of calls
    double operations; // the fewest that have run since the last wait
    open_repeat repeats[KWI_BULLETML_MAX_NESTING / 2]; // each takes two levels of elements
    int32_t repeat_count;
} routine_walk;

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static void note_wait(linker *link, routine_walk *walk) {
    link->waits_met++;
    walk->operations = 0;
}

static bool walk_routine(linker *link, kwi_bulletml_routine *routine, uint32_t depth);

static bool walk_call(linker *link, routine_walk *walk, const kwi_bulletml_command *call) {
    kwi_bulletml_routine *caller = walk->routine;
    kwi_bulletml_routine *called = kwi_bulletml_routine_at(link->all, call->target);
    if (called->entered && !called->finished) {
        // This call never returns, so it may overwrite its callers' slots.
        if (link->waits_met == called->waits_before) {
            return kwi_bulletml_fail(link->all->tree, call->line, KW_ERROR_INVALID,
                                     "endless recursion: '%s' refers to itself and never waits",
                                     called->node->label);
        }
        note_wait(link, walk);
        return true;
    }
    if (walk->depth + called->call_depth >= KWI_BULLETML_MAX_NESTING) {
        return kwi_bulletml_fail(link->all->tree, call->line, KW_ERROR_LIMIT,
                                 "references are nested more than %d deep",
                                 KWI_BULLETML_MAX_NESTING);
    }
    if (!called->entered && !walk_routine(link, called, walk->depth + 1)) {
        return false;
    }
    caller->call_depth = larger(caller->call_depth, called->call_depth + 1);
    caller->first_slot = larger(caller->first_slot, called->first_slot + called->slot_count);
    walk->operations += called->operations;
    if (called->waits) {
        note_wait(link, walk);
    }
    return true;
}

static bool walk_command(linker *link, routine_walk *walk, const kwi_bulletml_command *command) {
    const kwi_bulletml_formula *formula = &command->formula;
    walk->operations += 1 + formula->term_count;
    if (command->op == KWI_BULLETML_CALL && !walk_call(link, walk, command)) {
        return false;
    }
    // A wait that is not a constant gets the benefit of the doubt here, and is watched as it runs.
    const bool may_wait =
        command->op == KWI_BULLETML_WAIT && (formula->term_count > 0 || formula->constant >= 1);
    if (may_wait || command->op == KWI_BULLETML_NEXT_ACTION) {
        note_wait(link, walk);
    } else if (command->op == KWI_BULLETML_REPEAT) {
        walk->repeats[walk->repeat_count++] =
            (open_repeat){fmax(floor(formula->constant), 1), walk->operations, link->waits_met};
    } else if (command->op == KWI_BULLETML_LOOP) {
        const open_repeat *repeat = &walk->repeats[--walk->repeat_count];
        if (link->waits_met == repeat->waits_met) {
            walk->operations += (repeat->times - 1) * (walk->operations - repeat->operations);
        }
    }
    return walk->operations <= KWI_BULLETML_MAX_OPERATIONS ||
           kwi_bulletml_fail(link->all->tree, command->line, KW_ERROR_LIMIT,
                             "this runs more than 1,000,000 operations and never waits");
}

static bool walk_routine(linker *link, kwi_bulletml_routine *routine, uint32_t depth) {
    routine_walk walk = {.routine = routine, .depth = depth};
    routine->entered = true;
    routine->waits_before = link->waits_met;
    for (uint32_t address = routine->begin; address < routine->end; address++) {
        if (!walk_command(link, &walk, &link->commands[address])) {
            return false;
        }
    }
    routine->finished = true;
    routine->waits = link->waits_met != routine->waits_before;
    routine->operations = walk.operations;
    return routine->first_slot + routine->slot_count <= KWI_BULLETML_MAX_SLOTS ||
           kwi_bulletml_fail(link->all->tree, routine->node->line, KW_ERROR_LIMIT,
                             "more than %d parameters, repeats and references are in use at once",
                             KWI_BULLETML_MAX_SLOTS);
}

static void relocate(const linker *link, const kwi_bulletml_routine *routine) {
    for (uint32_t address = routine->begin; address < routine->end; address++) {
        kwi_bulletml_command *command = &link->commands[address];
        const uint8_t op = command->op;
        command->parameters = (uint16_t)routine->first_slot;
        if (op == KWI_BULLETML_REPEAT || op == KWI_BULLETML_LOOP || op == KWI_BULLETML_RETURN) {
            command->slot += (uint16_t)routine->first_slot;
        } else if (op == KWI_BULLETML_CALL ||
                   (op == KWI_BULLETML_FIRE && command->target != KWI_BULLETML_NONE)) {
            const kwi_bulletml_routine *other = kwi_bulletml_routine_at(link->all, command->target);
            command->target = other->begin;
            command->slot = (uint16_t)other->first_slot;
            command->count = (uint16_t)other->parameter_count;
        }
    }
}

bool kwi_bulletml_link(kwi_bulletml_routines *all, uint32_t *slot_count) {
    linker link = {.all = all, .commands = (void *)all->commands.data};
    const uint32_t count = kwi_bulletml_routine_count(all);
    for (uint32_t number = 0; number < count; number++) {
        kwi_bulletml_routine *routine = kwi_bulletml_routine_at(all, number);
        if (!routine->entered && !walk_routine(&link, routine, 0)) {
            return false;
        }
        *slot_count = larger(*slot_count, routine->first_slot + routine->slot_count);
    }
    for (uint32_t number = 0; number < count; number++) {
        relocate(&link, kwi_bulletml_routine_at(all, number));
    }
    return true;
}
