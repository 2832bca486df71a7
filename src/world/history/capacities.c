#include "world/history/capacities.h"

#include "world/bulletml/bulletml.h"
#include "world/script/script.h"

#include <stdio.h>

_Static_assert(sizeof(kwi_full_pool) == 16, "it is stored as it lies in memory");

static size_t count_of(const kwi_full_pools *full) {
    return full->list.size / sizeof(kwi_full_pool);
}

static const kwi_full_pool *entry_at(const kwi_full_pools *full, size_t index) {
    return (const kwi_full_pool *)full->list.data + index;
}

// NULL when that pool was never full.
static const kwi_full_pool *find(const kwi_full_pools *full, uint32_t pool) {
    for (size_t i = 0; i < count_of(full); i++) {
        if (entry_at(full, i)->pool == pool) {
            return entry_at(full, i);
        }
    }
    return NULL;
}

static uint32_t pool_count(const kw_world *world) {
    return KWI_FIRST_SWARM_POOL + (uint32_t)world->kind_count;
}

// NULL unless the pool is that of a swarm of play.
static const kwi_kind *swarm_of(const kw_world *world, uint32_t pool) {
    if (pool < KWI_FIRST_SWARM_POOL || pool >= pool_count(world)) {
        return NULL;
    }
    const kwi_kind *kind = &world->kinds[pool - KWI_FIRST_SWARM_POOL];
    return kind->desc.swarm && !kind->desc.looks ? kind : NULL;
}

static uint64_t refused_tasks(const kw_world *world) {
    uint64_t refused = 0;
    for (int32_t i = 0; i < world->kind_count; i++) {
        const kwi_kind *kind = &world->kinds[i];
        refused += kind->desc.swarm || kind->desc.looks ? 0 : kind->stats.refused;
    }
    return refused;
}

static uint64_t refusals_of(const kw_world *world, uint32_t pool) {
    const kwi_kind *swarm = swarm_of(world, pool);
    switch (pool) {
    case KWI_TASK_POOL:
        return refused_tasks(world);
    case KWI_FIELD_POOL:
        return world->stats.fields_refused;
    case KWI_CONTACT_POOL:
        return world->stats.touches_forgotten;
    case KWI_SCRIPT_POOL:
        return world->stats.scripts_refused - world->scripts->looks_refused;
    case KWI_BULLETML_POOL:
        return world->bulletml ? world->bulletml->stats.refused : 0;
    default:
        return swarm ? swarm->stats.refused : 0;
    }
}

// The pool with the capacities that it has in this world.
static kwi_full_pool entry_for(const kw_world *world, uint32_t pool) {
    const int32_t capacities[KWI_FIRST_SWARM_POOL] = {
        [KWI_TASK_POOL] = world->desc.task_capacity,
        [KWI_FIELD_POOL] = world->desc.field_capacity,
        [KWI_CONTACT_POOL] = world->desc.touch_capacity,
        [KWI_BULLETML_POOL] = world->desc.bulletml_capacity,
        [KWI_SCRIPT_POOL] = world->desc.script_capacity};
    const kwi_kind *swarm = swarm_of(world, pool);
    kwi_full_pool entry = {.pool = pool, .frame = kw_frame(world)};
    if (swarm) {
        entry.capacity = swarm->desc.capacity;
        entry.volley_capacity = kwi_kind_volley_capacity(world, swarm);
    } else if (pool < KWI_FIRST_SWARM_POOL) {
        entry.capacity = capacities[pool];
    }
    return entry;
}

// Such as "the `capacity` of kind 'orb'".
static void name_capacity(const kw_world *world, uint32_t pool, const char *swarm_member,
                          char name[KW_ERROR_MESSAGE_SIZE]) {
    static const char *const members[] = {[KWI_TASK_POOL] = "task_capacity",
                                          [KWI_FIELD_POOL] = "field_capacity",
                                          [KWI_CONTACT_POOL] = "touch_capacity",
                                          [KWI_BULLETML_POOL] = "bulletml_capacity",
                                          [KWI_SCRIPT_POOL] = "script_capacity"};
    const kwi_kind *swarm = swarm_of(world, pool);
    if (swarm) {
        snprintf(name, KW_ERROR_MESSAGE_SIZE, "the %s of kind '%s'", swarm_member,
                 swarm->desc.name);
    } else if (pool < KW_COUNT(members)) {
        snprintf(name, KW_ERROR_MESSAGE_SIZE, "the world's `%s`", members[pool]);
    } else {
        snprintf(name, KW_ERROR_MESSAGE_SIZE, "a capacity that this game lacks");
    }
}

void kwi_refusals_count(const kw_world *world, uint64_t refusals[KWI_POOL_COUNT]) {
    for (uint32_t pool = 0; pool < pool_count(world); pool++) {
        refusals[pool] = refusals_of(world, pool);
    }
}

bool kwi_full_pools_note(kwi_full_pools *full, const kw_world *world) {
    full->list.failed = false; // an earlier failure was reported when it happened
    for (uint32_t pool = 0; pool < pool_count(world); pool++) {
        const uint64_t refusals = refusals_of(world, pool);
        if (refusals > full->refusals[pool] && !find(full, pool)) {
            const kwi_full_pool entry = entry_for(world, pool);
            kw_buffer_append(&full->list, &entry, sizeof entry);
        }
        full->refusals[pool] = refusals;
    }
    return !full->list.failed;
}

void kwi_full_pools_cut(kwi_full_pools *full, uint32_t frame) {
    size_t kept = count_of(full);
    while (kept > 0 && entry_at(full, kept - 1)->frame > frame) {
        kept--;
    }
    kw_buffer_truncate(&full->list, kept * sizeof(kwi_full_pool));
}

void kwi_full_pools_write(const kwi_full_pools *full, uint32_t first, uint32_t last,
                          kw_buffer *out) {
    size_t begin = 0;
    size_t end = 0;
    for (size_t i = 0; i < count_of(full); i++) {
        begin += entry_at(full, i)->frame < first;
        end += entry_at(full, i)->frame <= last;
    }
    kw_buffer_u16(out, (uint16_t)(end - begin));
    if (end > begin) {
        kw_buffer_append(out, entry_at(full, begin), (end - begin) * sizeof(kwi_full_pool));
    }
}

bool kwi_full_pools_read(kwi_full_pools *full, uint32_t first, uint32_t last, kwi_reader *in) {
    uint16_t count = 0;
    if (!kwi_reader_copy(in, &count, sizeof count)) {
        return false;
    }
    uint32_t earliest = first;
    for (uint32_t i = 0; i < count; i++) {
        kwi_full_pool entry;
        if (!kwi_reader_copy(in, &entry, sizeof entry)) {
            return false;
        }
        if (entry.pool >= KWI_POOL_COUNT || entry.frame < earliest || entry.frame > last ||
            find(full, entry.pool)) {
            return kwi_reader_refuse(in, "its full pools are out of range, or out of order");
        }
        earliest = entry.frame;
        kw_buffer_append(&full->list, &entry, sizeof entry);
    }
    return !full->list.failed || kw_error_set(in->error, KW_ERROR_MEMORY, "out of memory");
}

bool kwi_full_pools_check(const kwi_full_pools *full, const kw_world *world, kw_error *error) {
    for (size_t i = 0; i < count_of(full); i++) {
        const kwi_full_pool *then = entry_at(full, i);
        const kwi_full_pool now = entry_for(world, then->pool);
        const bool same_capacity = now.capacity == then->capacity;
        if (same_capacity && now.volley_capacity == then->volley_capacity) {
            continue;
        }
        char name[KW_ERROR_MESSAGE_SIZE];
        name_capacity(world, then->pool, same_capacity ? "`volley_capacity`" : "`capacity`", name);
        return kw_error_set(error, KW_ERROR_MISMATCH,
                            "%s has changed from %d to %d, and the recorded run had filled that "
                            "pool by frame %u",
                            name, (int)(same_capacity ? then->volley_capacity : then->capacity),
                            (int)(same_capacity ? now.volley_capacity : now.capacity),
                            (unsigned)then->frame);
    }
    return true;
}

void kwi_full_pools_explain(const kwi_full_pools *full, const kw_world *world, kw_error *error) {
    for (uint32_t pool = 0; pool < pool_count(world); pool++) {
        if (refusals_of(world, pool) > world->refusals_before_run[pool] && !find(full, pool)) {
            char name[KW_ERROR_MESSAGE_SIZE];
            name_capacity(world, pool, "`capacity` or `volley_capacity`", name);
            kw_error_prefix(error, "%s ran out, and did not in the recorded run", name);
            return;
        }
    }
}
