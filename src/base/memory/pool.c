// Items live in pages that double in size, so that growing never moves one.
#include <kowaza/pool.h>

#include "base/bits.h"

enum { FIRST_PAGE_BITS = 4, FIRST_PAGE_SLOTS = 1 << FIRST_PAGE_BITS, MAX_PAGES = 27 };
enum { ALIGNMENT = 16, GENERATION_SHIFT = 32 };

// Its item follows it.
typedef struct slot {
    _Alignas(ALIGNMENT) uint32_t generation; // odd while in use
    uint32_t next_free;                      // an index plus 1; 0 ends the list
} slot;

struct kw_pool {
    kw_pool_desc desc;
    size_t stride;
    uint8_t *pages[MAX_PAGES];
    uint32_t slot_count;
    uint32_t first_free; // an index plus 1
    uint32_t count;
    uint64_t refused;
};

static uint32_t page_of(uint32_t index) {
    return kwi_highest_bit((uint64_t)index + FIRST_PAGE_SLOTS) - FIRST_PAGE_BITS;
}

static slot *slot_at(const kw_pool *pool, uint32_t index) {
    const uint32_t page = page_of(index);
    const size_t slots_before = ((size_t)FIRST_PAGE_SLOTS << page) - FIRST_PAGE_SLOTS;
    return (slot *)(pool->pages[page] + (index - slots_before) * pool->stride);
}

static bool in_use(const slot *candidate) {
    return candidate->generation % 2 == 1;
}

static kw_handle handle_of(const kw_pool *pool, uint32_t index) {
    return (kw_handle){(uint64_t)slot_at(pool, index)->generation << GENERATION_SHIFT | index};
}

kw_pool *kw_pool_create(const kw_pool_desc *desc) {
    kw_pool *pool = desc->item_size <= PTRDIFF_MAX ? KW_NEW(desc->allocator, kw_pool, 1) : NULL;
    if (pool) {
        pool->desc = *desc;
        pool->stride = sizeof(slot) + kwi_align_up(desc->item_size, ALIGNMENT);
    }
    return pool;
}

void kw_pool_destroy(kw_pool *pool) {
    if (!pool) {
        return;
    }
    for (size_t page = 0; page < MAX_PAGES; page++) {
        kw_free(pool->desc.allocator, pool->pages[page]);
    }
    kw_free(pool->desc.allocator, pool);
}

static bool add_free_slot(kw_pool *pool) {
    const uint32_t page = page_of(pool->slot_count);
    if (page >= MAX_PAGES) {
        return false;
    }
    if (!pool->pages[page]) {
        pool->pages[page] = kw_memory_zeroed(pool->desc.allocator, (size_t)FIRST_PAGE_SLOTS << page,
                                             pool->stride, __FILE__, __LINE__);
    }
    if (!pool->pages[page]) {
        return false;
    }
    pool->first_free = ++pool->slot_count;
    return true;
}

kw_handle kw_pool_add(kw_pool *pool) {
    const bool full = pool->desc.capacity > 0 && pool->count == pool->desc.capacity;
    if (full || (pool->first_free == 0 && !add_free_slot(pool))) {
        pool->refused++;
        return (kw_handle){0};
    }
    const uint32_t index = pool->first_free - 1;
    slot *taken = slot_at(pool, index);
    pool->first_free = taken->next_free;
    pool->count++;
    taken->generation++;
    memset(taken + 1, 0, pool->desc.item_size);
    return handle_of(pool, index);
}

void *kw_pool_get(const kw_pool *pool, kw_handle handle) {
    const uint32_t index = (uint32_t)handle.bits;
    if (index >= pool->slot_count) {
        return NULL;
    }
    slot *found = slot_at(pool, index);
    return in_use(found) && found->generation == handle.bits >> GENERATION_SHIFT ? found + 1 : NULL;
}

bool kw_pool_remove(kw_pool *pool, kw_handle handle) {
    if (!kw_pool_get(pool, handle)) {
        return false;
    }
    const uint32_t index = (uint32_t)handle.bits;
    slot *freed = slot_at(pool, index);
    pool->count--;
    // A slot whose generation wraps is retired, or an old handle would come back to life.
    if (++freed->generation != 0) {
        freed->next_free = pool->first_free;
        pool->first_free = index + 1;
    }
    return true;
}

kw_handle kw_pool_next(const kw_pool *pool, kw_handle handle) {
    const uint32_t first = handle.bits == 0 ? 0 : (uint32_t)handle.bits + 1;
    for (uint32_t index = first; index < pool->slot_count; index++) {
        if (in_use(slot_at(pool, index))) {
            return handle_of(pool, index);
        }
    }
    return (kw_handle){0};
}

uint32_t kw_pool_count(const kw_pool *pool) {
    return pool->count;
}

uint64_t kw_pool_refused(const kw_pool *pool) {
    return pool->refused;
}
