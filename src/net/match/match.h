// A match: worlds on several machines, kept in step over a transport.
//
// Guests talk to the host alone, which passes their inputs on. An input is final once the host has
// it, so the host's word settles where a player left and where a round ends.
// A match sees time only as it is told, and so tests can run one over a simulated link.
#ifndef KOWAZA_NET_MATCH_MATCH_H
#define KOWAZA_NET_MATCH_MATCH_H

#include "net/play/simulation.h"

#include <kowaza/match.h>

#define KWI_MATCH_NO_LIMIT UINT64_MAX

typedef struct kwi_match kwi_match;

typedef struct kwi_match_hooks {
    kwi_simulation_hooks simulation; // whose `context` the others get too
    void (*start)(void *context, uint64_t seed, const void *start_data); // must start the world
    kw_input (*input)(void *context, int32_t player);                    // this machine's next
    void (*report)(void *context, const kw_error *news); // an event, other than the match's end
} kwi_match_hooks;

typedef struct kwi_match_desc {
    kw_world *world; // started, under its own rules
    bool is_host;
    kw_match_desc options; // with a transport; its address and folder are not used
    kwi_match_hooks hooks;
    uint64_t frame_limit; // it leaves once so many frames are confirmed, over all rounds
    float patience;       // seconds that a host waits for its players; 0 means for ever
    bool check_sync;
    const kw_allocator *allocator;
} kwi_match_desc;

// Whether a world can be played with those options.
bool kwi_match_check(const kw_world *world, const kw_match_desc *options, kw_error *error);

// The match closes the transport, unless this fails and gives NULL.
kwi_match *kwi_match_create(const kwi_match_desc *desc, kw_error *error);

// Closes the transport of a match that is over, even if the others have not heard yet.
void kwi_match_close(kwi_match *match);

// NULL is ignored.
void kwi_match_destroy(kwi_match *match);

// One frame: receives, corrects and steps the world, and sends. True if the world moved on.
// Once the match is over it leaves the world alone, and only takes leave of the others.
bool kwi_match_update(kwi_match *match, double seconds_since_last);

// How much longer than usual this frame should last, to stay level: 0.01 is 1% longer.
float kwi_match_stretch(const kwi_match *match);

// These three may be called from the `confirmed` hook. The seed and data count only on the host.
void kwi_match_ask_restart(kwi_match *match, uint64_t seed, const void *start_data);
void kwi_match_leave(kwi_match *match);
void kwi_match_go_back(kwi_match *match); // puts the world on the confirmed frame, for the moment

const kw_match_info *kwi_match_info(const kwi_match *match);

// Whether it is over, and has nothing more to say or to hear.
bool kwi_match_is_closed(const kwi_match *match);

bool kwi_match_reached_limit(const kwi_match *match);

// If the hashes differed, the replay of this round and the first frame on which they did; or NULL.
const kw_replay *kwi_match_out_of_step(const kwi_match *match, uint32_t *frame);

#endif
