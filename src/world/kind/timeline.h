// A timeline as the world keeps it.
//
// The bullets of a volley take timed steps together, but each reaches the view's edge in its own
// time. So a timeline is cut into tracks at its edge steps. What a volley does on a track depends
// only on how long it has been there, and a bullet that meets the edge moves to a new volley, on
// the next track. That track begins with the edge step itself, at time 0.
#ifndef KOWAZA_WORLD_KIND_TIMELINE_H
#define KOWAZA_WORLD_KIND_TIMELINE_H

#include <kowaza/timeline.h>

#include "world/kind/kind.h"

#define KWI_NEVER UINT32_MAX

// A step that is first taken at `start`, and then every `period` frames.
typedef struct kwi_timed_step {
    const kw_timeline_step *step;
    uint32_t start;
    uint32_t period;
    uint32_t repeats; // after the first time; KWI_NEVER if it never stops
} kwi_timed_step;

// Names a track: a timeline's number and the track's place in it. 0 means none.
typedef uint32_t kwi_track_id;

enum { KWI_TRACK_PLACE_BITS = 16 };

typedef struct kwi_track {
    const kwi_timed_step *steps;
    uint32_t step_count;
    const kw_timeline_step *edge; // the step that ends the track, or NULL
    uint32_t edge_start;          // bullets wait for the edge from this time on
    kwi_track_id next;            // where the edge leads
} kwi_track;

typedef struct kwi_timeline {
    const kw_timeline_step *steps;
    int32_t step_count;
    const kwi_track *tracks;
    uint32_t track_count; // 0 if it is not defined
    uint64_t digest;
} kwi_timeline;

static inline kwi_track_id kwi_first_track(int32_t timeline) {
    return (uint32_t)timeline << KWI_TRACK_PLACE_BITS;
}

// NULL if the world has no such track.
static inline const kwi_track *kwi_track_find(const kw_world *world, kwi_track_id id) {
    const uint32_t number = id >> KWI_TRACK_PLACE_BITS;
    const uint32_t place = id - kwi_first_track((int32_t)number);
    if (!world->timelines || number >= KW_MAX_TIMELINES ||
        place >= world->timelines[number].track_count) {
        return NULL;
    }
    return &world->timelines[number].tracks[place];
}

static inline bool kwi_timeline_is_defined(const kw_world *world, int32_t timeline) {
    return timeline > 0 && timeline < KW_MAX_TIMELINES &&
           kwi_track_find(world, kwi_first_track(timeline)) != NULL;
}

// 0 for a timeline that is not defined.
static inline uint64_t kwi_timeline_digest(const kw_world *world, int32_t timeline) {
    return world->timelines ? world->timelines[timeline].digest : 0;
}

// The frames over which a step's changes are spread.
static inline uint32_t kwi_step_duration(const kw_timeline_step *step) {
    return step->over > 0 ? (uint32_t)step->over : 1;
}

// How many frames ago the step last began, or KWI_NEVER if it is not under way at `time`.
uint32_t kwi_step_elapsed(const kwi_timed_step *timed, uint32_t time);

// The first time from `time` on at which the track has something to do, or KWI_NEVER.
uint32_t kwi_track_next_event(const kwi_track *track, uint32_t time);

// Cuts the timeline's steps into tracks. False when out of memory.
bool kwi_timeline_cut_tracks(kw_world *world, int32_t number);

// A hash of all in a timeline that can change play. False when out of memory.
bool kwi_timeline_compute_digest(const kw_world *world, kwi_timeline *timeline);

// Checks the kinds and timelines that definitions name, once all of them are defined.
bool kwi_references_check(const kw_world *world, kw_error *error);

#endif
