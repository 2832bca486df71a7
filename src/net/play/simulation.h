// A world that runs ahead of its inputs on guesses, and is corrected.
//
// It keeps one snapshot, of the confirmed frame. A correction goes back there, makes the steps
// whose inputs have become final, takes a new snapshot, and guesses its way forward again. So the
// world passes through each confirmed frame exactly once, and that is when it is hashed and
// recorded and its signals are sent, just as in local play.
#ifndef KOWAZA_NET_PLAY_SIMULATION_H
#define KOWAZA_NET_PLAY_SIMULATION_H

#include "net/play/heard.h"
#include "net/play/inputs.h"

#include <kowaza/replay.h>

typedef struct kwi_simulation_hooks {
    void *context;
    void (*confirming)(void *context, const kw_input *inputs); // before a final step; may be NULL
    // The world is on a newly confirmed frame, with the cues of that step, or of the start.
    void (*confirmed)(void *context);
    void (*play)(void *context, const kw_cue *cue); // any but a signal, once
} kwi_simulation_hooks;

typedef struct kwi_simulation {
    kw_world *world;
    kwi_simulation_hooks hooks;
    const kw_allocator *allocator;
    bool check_sync; // makes each confirmed step twice, as kw_world_step_checked does
    bool is_muted;
    bool is_stopped; // the world is no longer this one's to touch; a hook may set this

    kwi_inputs inputs;
    uint32_t frame;     // that the world is to show
    uint32_t confirmed; // the world has been here on final inputs alone
    bool is_in_hook;
    kw_replay *replay; // of the confirmed frames, with the hash of each
    kw_buffer snapshot;
    bool has_snapshot;                                     // of the confirmed frame
    kw_input guessed[KWI_INPUT_RING_SIZE][KW_MAX_PLAYERS]; // for each step past the confirmed frame
    kwi_heard heard;

    uint64_t rollbacks, frames_repeated;
} kwi_simulation;

// Begins on a world that has just started. Set the first four members before the first call.
bool kwi_simulation_begin(kwi_simulation *simulation, kw_error *error);

void kwi_simulation_free(kwi_simulation *simulation);

// Brings the world to `frame`, on the best inputs that there are. Those before `final` will not
// change. It may put off confirming a few frames, unless they reach up to `frame` or `is_urgent`.
bool kwi_simulation_run(kwi_simulation *simulation, uint32_t frame, uint32_t final, bool is_urgent,
                        kw_error *error);

// Puts the world on the confirmed frame, until the next run.
void kwi_simulation_go_back(kwi_simulation *simulation);

// Any known input, however old.
kw_input kwi_simulation_input(const kwi_simulation *simulation, int32_t player, uint32_t frame);

// The low bits of the hash that the confirmed step from `frame` led to.
uint32_t kwi_simulation_hash(const kwi_simulation *simulation, uint32_t frame);

#endif
