// Which clip a task plays, and how far it has come. Only tasks of a kind with clips have one.
#ifndef KOWAZA_WORLD_TASK_PLAYHEAD_H
#define KOWAZA_WORLD_TASK_PLAYHEAD_H

#include "world/task/pool.h"

// It is stored as these bytes. Any bytes are safe, so the reader of snapshots checks none.
typedef struct kwi_playhead {
    int32_t steps;
    uint32_t clip_and_once; // twice the clip's index, plus 1 if it stops rather than loops
} kwi_playhead;

_Static_assert(sizeof(kwi_playhead) == KWI_PLAYHEAD_SIZE, "a kind makes room for it");

static inline kwi_playhead *kwi_task_playhead(const kwi_kind *kind, const kwi_record *record) {
    return (kwi_playhead *)((const uint8_t *)(record + 1) + kind->playhead_offset);
}

// The frame of its clip that a task shows.
int32_t kwi_playhead_frame(const kw_world *world, const kw_task *task);

// Moves every playhead on by one step, unless its clock is paused.
void kwi_playheads_advance(kw_world *world);

#endif
