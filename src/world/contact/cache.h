// The contact cache: which pairs touched on the last step.
#ifndef KOWAZA_WORLD_CONTACT_CACHE_H
#define KOWAZA_WORLD_CONTACT_CACHE_H

#include "world/core/ids.h"
#include "world/core/state.h"

typedef struct kwi_cached_contact {
    uint64_t task; // its id, with KWI_CACHED_SENSOR
    uint64_t other;
} kwi_cached_contact;

#define KWI_CACHED_SENSOR KWI_BULLET_BIT

// The contacts of the last step, which are state: they tell which ones have just begun.
typedef struct kwi_contact_cache {
    kwi_cached_contact *current, *previous;
    uint32_t count;
    uint32_t *table; // of `previous`: an index plus 1, by hash
    uint32_t table_mask;
    bool is_table_empty;
} kwi_contact_cache;

bool kwi_contact_cache_create(kw_world *world);
void kwi_contact_cache_destroy(kw_world *world);
void kwi_contact_cache_begin_step(kw_world *world);

// Whether the task was told of the other on the step before.
bool kwi_contact_cache_had(const kw_world *world, kw_id task, kw_id other, bool sensor);

// The opposite of that, for many contacts of shapes.
void kwi_contact_cache_find_new(const kw_world *world, const kw_id *tasks, const kw_id *others,
                                size_t count, bool *are_new);

static inline kwi_cached_contact kwi_cached_contact_of(kw_id task, kw_id other, bool sensor) {
    return (kwi_cached_contact){kwi_id_bits(task) | (sensor ? KWI_CACHED_SENSOR : 0),
                                kwi_id_bits(other)};
}

// Remembers a contact for the next step.
static inline void kwi_contact_cache_add(kw_world *world, kw_id task, kw_id other, bool sensor) {
    kwi_contact_cache *cache = world->contact_cache;
    if (cache->count < (uint32_t)world->desc.touch_capacity) {
        cache->current[cache->count++] = kwi_cached_contact_of(task, other, sensor);
    } else {
        world->stats.touches_forgotten++;
    }
}

#endif
