// Walking a selection's bullets.
#ifndef KOWAZA_WORLD_QUERY_BULLET_SELECTION_H
#define KOWAZA_WORLD_QUERY_BULLET_SELECTION_H

#include "world/query/selection.h"
#include "world/swarm/swarm.h"

// Where a run of bullets ends, besides at one that is dead or not selected.
typedef enum kwi_run_end {
    KWI_RUN_LONGEST,     // nowhere, so it can hold bullets of several volleys
    KWI_RUN_SAME_FLAGS,  // with its volley, or between frozen or reversed bullets and others
    KWI_RUN_CONSECUTIVE, // at a gap in the serials, so that runs are the same after a restore
} kwi_run_end;

bool kwi_bullet_loop_has_begun(const kw_selection *selection);

// The length of the next run, which starts at `first`. 0 at the end.
uint32_t kwi_next_run(const kw_world *world, kw_selection *selection, kwi_run_end ending,
                      kwi_bullet *first);

#endif
