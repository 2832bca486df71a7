// A capacity changes play only once it is reached. So a replay notes each pool that was full, with
// the capacity that it had, and depends on no other capacity.
//
// A pool is known to have been full when its count of refusals has grown. Those counts are not
// state: a step that a rollback takes back still counts, which at worst notes a pool needlessly.
#ifndef KOWAZA_WORLD_HISTORY_CAPACITIES_H
#define KOWAZA_WORLD_HISTORY_CAPACITIES_H

#include "world/snapshot/reader.h"

// As a replay's file holds it.
typedef struct kwi_full_pool {
    uint32_t pool;
    uint32_t frame; // the first by which it had refused something
    int32_t capacity;
    int32_t volley_capacity; // 0 unless it is a swarm
} kwi_full_pool;

typedef struct kwi_full_pools {
    kw_buffer list;                    // of kwi_full_pool, in order of frame, each pool once
    uint64_t refusals[KWI_POOL_COUNT]; // the counts when they were last looked at
} kwi_full_pools;

// Takes the count of refusals of each pool.
void kwi_refusals_count(const kw_world *world, uint64_t refusals[KWI_POOL_COUNT]);

// Notes the pools that have refused something since they were last looked at. False when out of
// memory.
bool kwi_full_pools_note(kwi_full_pools *full, const kw_world *world);

// Forgets those that were first full after `frame`.
void kwi_full_pools_cut(kwi_full_pools *full, uint32_t frame);

// Appends a count, and then the pools that were first full on a frame from `first` to `last`.
void kwi_full_pools_write(const kwi_full_pools *full, uint32_t first, uint32_t last,
                          kw_buffer *out);
bool kwi_full_pools_read(kwi_full_pools *full, uint32_t first, uint32_t last, kwi_reader *in);

// Fails, naming the capacity, when a pool that was full has another in this world.
bool kwi_full_pools_check(const kwi_full_pools *full, const kw_world *world, kw_error *error);

// For a replay that is out of step: if a pool has been full in this run and was not in the
// recording, it says so at the start of the error.
void kwi_full_pools_explain(const kwi_full_pools *full, const kw_world *world, kw_error *error);

#endif
