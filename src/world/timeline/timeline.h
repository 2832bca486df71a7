// Running timelines, after the tasks' updates and before anything moves. kind/timeline.h says how
// a timeline is cut into tracks.
#ifndef KOWAZA_WORLD_TIMELINE_TIMELINE_H
#define KOWAZA_WORLD_TIMELINE_TIMELINE_H

#include "world/swarm/transfer.h"

// What is known of the tasks that bullets aim at. Most aim at a single player, who then needs to be
// found only once in a step.
typedef struct kwi_aim {
    uint32_t groups;
    int32_t count; // of tasks in them: 0, 1, or 2 for any more
    kw_vec2 pos;   // of the only one
} kwi_aim;

typedef struct kwi_timeline_run {
    kw_world *world;
    kwi_swarm *swarm;
    kwi_aim aim;
} kwi_timeline_run;

// Rows of one swarm, living or not.
typedef struct kwi_rows {
    uint32_t begin, end;
} kwi_rows;

void kwi_timelines_run(kw_world *world);

// One frame of a step's changes to speed and heading. `elapsed` is 0 on its first frame.
void kwi_step_change_course(kwi_timeline_run *run, const kw_timeline_step *step, uint32_t elapsed,
                            kwi_rows rows);

// Whether a step does more than change speed and heading.
static inline bool kwi_step_acts(const kw_timeline_step *step) {
    return step->steering || step->follow != 0 || step->emit.is_set || step->become.is_set ||
           step->vanish;
}

// Does all that a track does at one moment, to rows of one volley. The bullets then go on in a new
// volley if they became another kind, or if `apart` asks for that.
void kwi_rows_take_moment(kwi_timeline_run *run, kwi_volley *volley, kwi_rows rows, kwi_moment now,
                          bool apart);

// Takes the edge steps of the bullets in the first `rows` rows that are about to leave the view.
void kwi_timelines_meet_edges(kwi_timeline_run *run, uint32_t rows);

#endif
