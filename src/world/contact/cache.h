// The contact cache: which pairs touched on the last step.
#ifndef KOWAZA_WORLD_CONTACT_CACHE_H
#define KOWAZA_WORLD_CONTACT_CACHE_H

#include "world/core/ids.h"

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
} kwi_contact_cache;

bool kwi_contact_cache_create(kw_world *world);
void kwi_contact_cache_destroy(kw_world *world);
void kwi_contact_cache_begin_step(kw_world *world);

// Whether the task was told of the other on the step before.
bool kwi_contact_cache_had(const kw_world *world, kw_id task, kw_id other, bool sensor);

// Remembers a contact, and says whether it has just begun.
bool kwi_contact_cache_add(kw_world *world, kw_id task, kw_id other, bool sensor);

#endif
