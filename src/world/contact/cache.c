// Remembers each step's contacts, to tell on the next which have just begun.
#include "world/contact/contacts.h"

// The size of the hash table for `count` contacts: a power of two that they fill at most half of.
static uint32_t least_table_size(uint32_t count) {
    return 4U << kwi_highest_bit(count | 1);
}

// Each collision is a mispredicted branch, so where there is room the table is made emptier still.
static uint32_t table_size(const kw_world *world, uint32_t count) {
    enum { ROOMINESS = 2 };
    const uint32_t capacity = (uint32_t)world->desc.touch_capacity;
    return least_table_size(count < capacity / ROOMINESS ? ROOMINESS * count : capacity);
}

bool kwi_contact_cache_create(kw_world *world) {
    const kw_allocator *allocator = world->desc.allocator;
    const uint32_t capacity = (uint32_t)world->desc.touch_capacity;
    kwi_contact_cache *cache = world->contact_cache;
    cache->current = KW_RESIZE(allocator, NULL, kwi_cached_contact, capacity);
    cache->previous = KW_RESIZE(allocator, NULL, kwi_cached_contact, capacity);
    cache->table = KW_RESIZE(allocator, NULL, uint32_t, least_table_size(capacity));
    if (!cache->current || !cache->previous || !cache->table) {
        return false;
    }
    // A search reads the first contact even when there is none.
    cache->current[0] = (kwi_cached_contact){0, 0};
    cache->previous[0] = (kwi_cached_contact){0, 0};
    return true;
}

void kwi_contact_cache_destroy(kw_world *world) {
    kw_free(world->desc.allocator, world->contact_cache->current);
    kw_free(world->desc.allocator, world->contact_cache->previous);
    kw_free(world->desc.allocator, world->contact_cache->table);
    *world->contact_cache = (kwi_contact_cache){0};
}

static uint32_t first_place(kwi_cached_contact pair) {
    static const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    return (uint32_t)(((pair.task * golden_ratio + pair.other) * golden_ratio) >> 32);
}

// Whether a pair is new is as good as random, so "empty" and "this pair" share one branch.
KWI_INLINE bool is_remembered(const kwi_contact_cache *cache, kwi_cached_contact pair) {
    for (uint32_t place = first_place(pair);; place++) {
        const uint32_t entry = cache->table[place & cache->table_mask];
        const bool is_used = entry != 0;
        const kwi_cached_contact *held = &cache->previous[entry - is_used];
        const uint64_t difference = (held->task ^ pair.task) | (held->other ^ pair.other);
        if ((difference & (0 - (uint64_t)is_used)) == 0) {
            return is_used;
        }
    }
}

static void fill_table(kwi_contact_cache cache, uint32_t count) {
    memset(cache.table, 0, (cache.table_mask + 1) * sizeof *cache.table);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = first_place(cache.previous[i]);
        while (cache.table[place & cache.table_mask] != 0) {
            place++;
        }
        cache.table[place & cache.table_mask] = i + 1;
    }
}

// The kind of a task or bullet, or NULL when it is dead.
static const kwi_kind *kind_of_id(const kw_world *world, kw_id id) {
    const kwi_record *record = kwi_tasks_find(world->tasks, id);
    if (record) {
        return kwi_kind_of(world, record);
    }
    return kw_locate(world, id, NULL) ? &world->kinds[kwi_bullet_kind(id)] : NULL;
}

// A contact that a pause interrupts has not ended, and must not begin again afterwards.
static bool is_suspended(const kw_world *world, kwi_cached_contact pair) {
    const kwi_kind *task = kind_of_id(world, kwi_id_from_bits(pair.task & ~KWI_CACHED_SENSOR));
    const kwi_kind *other = kind_of_id(world, kwi_id_from_bits(pair.other));
    return task && other && (kwi_kind_is_paused(world, task) || kwi_kind_is_paused(world, other));
}

void kwi_contact_cache_begin_step(kw_world *world) {
    kwi_contact_cache *cache = world->contact_cache;
    if (cache->count == 0 && cache->is_table_empty) {
        return;
    }
    cache->is_table_empty = cache->count == 0;
    kwi_cached_contact *previous = cache->current;
    const uint32_t previous_count = cache->count;
    cache->current = cache->previous;
    cache->previous = previous;
    cache->count = 0;
    cache->table_mask = table_size(world, previous_count) - 1;
    fill_table(*cache, previous_count);
    for (uint32_t i = 0; world->core.paused_clocks != 0 && i < previous_count; i++) {
        if (is_suspended(world, previous[i])) {
            cache->current[cache->count++] = previous[i];
        }
    }
}

bool kwi_contact_cache_had(const kw_world *world, kw_id task, kw_id other, bool sensor) {
    return !kwi_id_is_bullet(task) &&
           is_remembered(world->contact_cache, kwi_cached_contact_of(task, other, sensor));
}

void kwi_contact_cache_find_new(const kw_world *world, const kw_id *tasks, const kw_id *others,
                                size_t count, bool *are_new) {
    const kwi_contact_cache cache = *world->contact_cache;
    for (size_t i = 0; i < count; i++) {
        are_new[i] = !is_remembered(&cache, kwi_cached_contact_of(tasks[i], others[i], false));
    }
}
