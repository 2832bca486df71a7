// Named scripts that are under way.
//
// Each has a frame, which holds its variables. A script that was called goes on when its caller
// comes back to the KW_CALL, so its frame need not say which function it belongs to. One that was
// forked is run by the world, and names its definition.
//
// Ending a script only marks its frame. Whatever it called or forked has then ended too, which
// shows in the chain of callers. The frames are freed when the world settles.
#ifndef KOWAZA_WORLD_SCRIPT_SCRIPT_H
#define KOWAZA_WORLD_SCRIPT_SCRIPT_H

#include <kowaza/pattern.h>

#include "world/task/pool.h"

// The variables of any script.
typedef struct kwi_script_variables {
    KW_SCRIPT_HEAD_;
    _Alignas(uint64_t) uint8_t members[KW_MAX_SCRIPT_SIZE];
} kwi_script_variables;

typedef struct kwi_script_definition {
    kw_script_ script;
    uint32_t key; // a hash of its name, by which snapshots know it; never 0
} kwi_script_definition;

typedef struct kwi_frame {
    uint64_t serial;
    kw_id task;
    struct kwi_frame *caller;          // NULL if that is the task's own script
    const kwi_script_definition *fork; // NULL for a script that was called
    uint64_t last_step;                // in which a fork ran
    uint32_t place;                    // in `order`
    uint16_t size;                     // of its members
    uint16_t caller_point;             // where its caller waits for it
    uint8_t depth;                     // 1 under the task's own script
    bool ended;
    bool running;
    kwi_script_variables variables;
} kwi_frame;

// Play and decoration have a pool each, so that decoration never changes play's ids or room.
typedef struct kwi_frame_pool {
    kwi_frame *frames;
    kwi_frame **order; // the first `count` are in use, oldest first; those up to `touched` are free
    uint32_t count, touched;
    uint64_t serial; // the last one given
} kwi_frame_pool;

// A frame that a snapshot's reader has accepted.
typedef struct kwi_checked_frame {
    kw_id task;
    uint32_t depth;
} kwi_checked_frame;

typedef struct kwi_scripts {
    kwi_frame_pool pools[KWI_RANGE_COUNT];
    kwi_script_definition *definitions; // room for KW_MAX_SCRIPTS
    uint32_t definition_count;
    kwi_script_definition move_to;
    uint32_t nesting; // how many scripts are running now, one inside the other
    uint64_t steps;   // that this world has made; not state
    bool has_foreign; // frames have come from a snapshot that was not this world's own
    uint64_t looks_refused;
    kwi_checked_frame *checked;
} kwi_scripts;

static inline int32_t kwi_range_of_task(const kw_world *world, kw_id task) {
    return kwi_task_slot(task) < world->tasks->ranges[KWI_LOOKS].begin ? KWI_PLAY : KWI_LOOKS;
}

static inline kwi_frame *kwi_frame_of_link(const kw_script_link_ *link) {
    return (kwi_frame *)((const uint8_t *)link - offsetof(kwi_frame, variables.script_));
}

// Makes the part that holds definitions. False when out of memory.
bool kwi_scripts_create(kw_world *world);
void kwi_scripts_destroy(kw_world *world);

// Reserves and frees the frames.
bool kwi_scripts_seal(kw_world *world);
void kwi_scripts_unseal(kw_world *world);
void kwi_scripts_empty(kw_world *world);

uint32_t kwi_script_key(const kw_world *world, const char *name);

// NULL if there is none.
const kwi_script_definition *kwi_script_of_key(const kwi_scripts *scripts, uint32_t key);
const kwi_script_definition *kwi_script_of_function(const kw_world *world,
                                                    const kw_script_ *script);

// Adds a frame after the newest. Its variables are left to the caller.
kwi_frame *kwi_frame_add(kwi_frame_pool *pool, uint64_t serial, kw_id task, kwi_frame *caller);

// A frame for a script that `caller` starts. NULL if there is no room, or the caller has ended.
kwi_frame *kwi_frame_start(kw_world *world, kw_script_link_ *caller, const kw_script_ *script,
                           const void *variables);

// Makes a frame the one that its caller waits for at its present resume point.
void kwi_frame_link_to_caller(const kw_world *world, kwi_frame *frame);

bool kwi_frame_is_alive(const kw_world *world, const kwi_frame *frame);

// Runs a script up to its next wait, or its end.
void kwi_frame_run(kw_world *world, kwi_frame *frame, kw_script_function *function);

void kwi_frame_end(kw_world *world, kwi_frame *frame);

// The frame that a caller waits for, or NULL.
kwi_frame *kwi_frame_called_by(const kw_world *world, const kw_script_link_ *caller);

static inline bool kwi_scripts_have_frames(const kw_world *world) {
    return world->scripts->pools[KWI_PLAY].count > 0 || world->scripts->pools[KWI_LOOKS].count > 0;
}

// Call these before and after the tasks' updates. The second runs the forked scripts, oldest first.
static inline void kwi_scripts_begin_step(kw_world *world) {
    world->scripts->steps++;
}
void kwi_scripts_run_forks(kw_world *world);

// Frees the frames of scripts that have ended.
void kwi_scripts_settle(kw_world *world);

#endif
