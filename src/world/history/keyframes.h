// Snapshots of one run, by frame, within a budget of memory.
#ifndef KOWAZA_WORLD_HISTORY_KEYFRAMES_H
#define KOWAZA_WORLD_HISTORY_KEYFRAMES_H

#include "world/snapshot/snapshot.h"

enum { KWI_DEFAULT_BUDGET = 64 << 20, KWI_DEFAULT_INTERVAL = 30, KWI_MAX_KEYFRAMES = 1024 };

// With only one, the frames just before it could not be reached.
enum { KWI_FEWEST_KEYFRAMES = 2 };

typedef struct kwi_keyframe {
    uint32_t frame;
    size_t size;
    uint8_t *bytes;
} kwi_keyframe;

// The zero value, with an allocator, is empty.
typedef struct kwi_keyframes {
    const kw_allocator *allocator;
    kwi_keyframe frames[KWI_MAX_KEYFRAMES]; // ascending
    uint32_t count;
    size_t bytes;
    bool keeps_first; // thinning spares the first keyframe, however slow that makes a seek
} kwi_keyframes;

// Keeps the world's present frame, and thins out the others to make room for it. False when out of
// memory.
bool kwi_keyframes_add(kwi_keyframes *keys, kw_world *world, size_t budget);

// Drops keyframes, far from `frame` first, until they fit `budget` or the fewest are left.
void kwi_keyframes_thin(kwi_keyframes *keys, uint32_t frame, size_t budget);

// The last keyframe that is not after `frame`, or NULL.
const kwi_keyframe *kwi_keyframes_before(const kwi_keyframes *keys, uint32_t frame);

void kwi_keyframes_drop(kwi_keyframes *keys, uint32_t index);

// Drops those at `frame` and after.
void kwi_keyframes_drop_from(kwi_keyframes *keys, uint32_t frame);

#endif
