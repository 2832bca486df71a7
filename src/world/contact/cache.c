// Remembers each step's contacts, to tell on the next which have just begun.
#include "world/contact/contacts.h"

// The size of the hash table for `count` contacts: a power of two that they fill at most half of.
static uint32_t table_size(uint32_t count) {
    return 4U << kwi_highest_bit(count | 1);
}

bool kwi_contact_cache_create(kw_world *world) {
    const kw_allocator *allocator = world->desc.allocator;
    const uint32_t capacity = (uint32_t)world->desc.touch_capacity;
    kwi_contact_cache *cache = world->contact_cache;
    cache->current = KW_RESIZE(allocator, NULL, kwi_cached_contact, capacity);
    cache->previous = KW_RESIZE(allocator, NULL, kwi_cached_contact, capacity);
    cache->table = KW_RESIZE(allocator, NULL, uint32_t, table_size(capacity));
    return cache->current && cache->previous && cache->table;
}

void kwi_contact_cache_destroy(kw_world *world) {
    kw_free(world->desc.allocator, world->contact_cache->current);
    kw_free(world->desc.allocator, world->contact_cache->previous);
    kw_free(world->desc.allocator, world->contact_cache->table);
    *world->contact_cache = (kwi_contact_cache){0};
}

// The entry of the table that holds `pair`, or the empty one where it would go.
static uint32_t *table_entry(const kwi_contact_cache *cache, kwi_cached_contact pair) {
    static const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    const uint64_t mixed = (pair.task * golden_ratio + pair.other) * golden_ratio;
    for (uint32_t place = (uint32_t)(mixed >> 32);; place++) {
        uint32_t *entry = &cache->table[place & cache->table_mask];
        if (*entry == 0) {
            return entry;
        }
        const kwi_cached_contact *held = &cache->previous[*entry - 1];
        if (held->task == pair.task && held->other == pair.other) {
            return entry;
        }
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
    kwi_cached_contact *previous = cache->current;
    const uint32_t previous_count = cache->count;
    cache->current = cache->previous;
    cache->previous = previous;
    cache->count = 0;
    cache->table_mask = table_size(previous_count) - 1;
    memset(cache->table, 0, table_size(previous_count) * sizeof *cache->table);
    for (uint32_t i = 0; i < previous_count; i++) {
        *table_entry(cache, previous[i]) = i + 1;
        if (world->core.paused_clocks != 0 && is_suspended(world, previous[i])) {
            cache->current[cache->count++] = previous[i];
        }
    }
}

static kwi_cached_contact pair_of(kw_id task, kw_id other, bool sensor) {
    return (kwi_cached_contact){kwi_id_bits(task) | (sensor ? KWI_CACHED_SENSOR : 0),
                                kwi_id_bits(other)};
}

bool kwi_contact_cache_had(const kw_world *world, kw_id task, kw_id other, bool sensor) {
    return !kwi_id_is_bullet(task) &&
           *table_entry(world->contact_cache, pair_of(task, other, sensor)) != 0;
}

bool kwi_contact_cache_add(kw_world *world, kw_id task, kw_id other, bool sensor) {
    kwi_contact_cache *cache = world->contact_cache;
    const kwi_cached_contact pair = pair_of(task, other, sensor);
    if (cache->count < (uint32_t)world->desc.touch_capacity) {
        cache->current[cache->count++] = pair;
    } else {
        world->stats.touches_forgotten++;
    }
    return *table_entry(cache, pair) == 0;
}
