// Resume points that come from snapshots.
//
// Only a script knows which resume points it has, so a snapshot's reader cannot check them. When a
// script is resumed at a point that it lacks, the game has made a mistake, and that asserts. But a
// point from a stranger's snapshot is only bad data, so then the script says so and ends.
#ifndef KOWAZA_WORLD_TASK_SCRIPT_H
#define KOWAZA_WORLD_TASK_SCRIPT_H

#include "world/task/pool.h"

// Marks a task that was just loaded, if its resume point may be a stranger's. Its kind remembers
// the point, because a rewind may bring it back from one of the world's own snapshots.
static inline void kwi_script_restored(kw_world *world, kwi_record *record, bool foreign) {
    const uint16_t point = record->task.resume;
    if (point == 0 || point >= KW_SCRIPT_DONE_) {
        return;
    }
    kwi_kind *kind = kwi_kind_of(world, record);
    if (foreign) {
        kwi_bitset_add(kind->foreign_points, point);
    }
    if (kwi_bitset_has(kind->foreign_points, point)) {
        record->flags |= KWI_TASK_RESTORED;
    }
}

#endif
