// Walking a selection's bullets.
#ifndef KOWAZA_WORLD_QUERY_BULLET_SELECTION_H
#define KOWAZA_WORLD_QUERY_BULLET_SELECTION_H

#include "world/query/selection.h"
#include "world/swarm/swarm.h"

// Where a run of bullets ends, besides at one that is dead or not selected.
typedef enum kwi_run_end {
    KWI_RUN_LONGEST,
    KWI_RUN_SAME_FREEZE,
    KWI_RUN_CONSECUTIVE, // at a gap in the serials, so that runs are the same after a restore
} kwi_run_end;

// The length of the next run, which starts at `first`. 0 at the end.
uint32_t kwi_next_run(const kw_world *world, kw_selection *selection, kwi_run_end ending,
                      kwi_bullet *first);

#endif
