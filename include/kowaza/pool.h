// A pool of equal-sized items, named by generational handles: a stale handle is safe.
#ifndef KOWAZA_POOL_H
#define KOWAZA_POOL_H

#include <kowaza/allocator.h>

KW_BEGIN_DECLS

typedef struct kw_pool kw_pool;

// Zero is null. A handle is never given out twice by one pool.
typedef struct kw_handle {
    uint64_t bits;
} kw_handle;

typedef struct kw_pool_desc {
    size_t item_size;  // bytes
    uint32_t capacity; // most items at once; 0 grows without limit
    const kw_allocator *allocator;
} kw_pool_desc;

// NULL when out of memory.
KW_API kw_pool *kw_pool_create(const kw_pool_desc *desc);

// NULL is ignored.
KW_API void kw_pool_destroy(kw_pool *pool);

// Adds a zeroed item. The handle is null when the pool is full or memory is out.
KW_API kw_handle kw_pool_add(kw_pool *pool);

// The item, which stays put until it is removed. NULL for a null or stale handle.
KW_API void *kw_pool_get(const kw_pool *pool, kw_handle handle);

// False for a null or stale handle.
KW_API bool kw_pool_remove(kw_pool *pool, kw_handle handle);

// The live item after `handle`, or the first for a null one. Null at the end.
// `handle` may have been removed meanwhile.
KW_API kw_handle kw_pool_next(const kw_pool *pool, kw_handle handle);

KW_API uint32_t kw_pool_count(const kw_pool *pool);

// How many calls of kw_pool_add have failed.
KW_API uint64_t kw_pool_refused(const kw_pool *pool);

KW_END_DECLS

#endif
