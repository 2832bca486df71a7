// The compiler's output before it is linked. A routine is the commands of a top action, of a
// bullet's script, or of an element that references call. Until linking, a command's `slot` counts
// from the start of its routine's slots, and a call's or a fire's `target` is a routine's number.
#ifndef KOWAZA_IMPORT_BULLETML_ROUTINES_H
#define KOWAZA_IMPORT_BULLETML_ROUTINES_H

#include "import/bulletml/tree.h"

typedef enum kwi_bulletml_role {
    KWI_ROUTINE_TOP,
    KWI_ROUTINE_SCRIPT,
    KWI_ROUTINE_CALLED,
} kwi_bulletml_role;

// Its slots are its parameters, then its return address if it is called, then its repeat counters.
typedef struct kwi_bulletml_routine {
    kwi_bulletml_node *node;
    kwi_bulletml_role role;
    uint32_t begin, end; // commands
    uint32_t parameter_count;
    uint32_t slot_count;

    // The linker's
    bool entered, finished;
    bool waits;
    uint64_t waits_before; // how many waits the linker had met when it entered this routine
    double operations;     // that one run of it takes, if it does not wait
    uint32_t call_depth;   // of the longest chain of calls from it
    uint32_t first_slot;
} kwi_bulletml_routine;

typedef struct kwi_bulletml_routines {
    kwi_bulletml_tree *tree;
    kw_buffer routines; // of kwi_bulletml_routine; the top actions come first
    kw_buffer commands; // of kwi_bulletml_command
    uint32_t top_count;
} kwi_bulletml_routines;

static inline kwi_bulletml_routine *kwi_bulletml_routine_at(const kwi_bulletml_routines *all,
                                                            uint32_t number) {
    return (kwi_bulletml_routine *)(void *)all->routines.data + number;
}

static inline uint32_t kwi_bulletml_routine_count(const kwi_bulletml_routines *all) {
    return (uint32_t)(all->routines.size / sizeof(kwi_bulletml_routine));
}

// Makes the routines of the top actions, and of all that they lead to.
bool kwi_bulletml_generate(kwi_bulletml_routines *all);

// Refuses what would never wait, and fixes every slot and target.
bool kwi_bulletml_link(kwi_bulletml_routines *all, uint32_t *slot_count);

#endif
