// Where memory comes from, and a tracker that finds leaks.
//
// Everything that Kowaza creates takes a `const kw_allocator *`. NULL means the C library's.
// The allocator must outlive what was created with it.
#ifndef KOWAZA_ALLOCATOR_H
#define KOWAZA_ALLOCATOR_H

#include <kowaza/api.h>

KW_BEGIN_DECLS

typedef struct kw_allocator {
    // Like realloc: a NULL `block` allocates, a `size` of 0 frees, and failure returns NULL and
    // leaves `block` alone. Blocks are aligned as malloc's are. `file` and `line` name the caller.
    // Functions that use threads call it from those threads.
    void *(*resize)(void *context, void *block, size_t size, const char *file, int line);
    void *context;
} kw_allocator;

// `size` bytes, not cleared. NULL on failure, and only then: a size of 0 gives a block too.
#define KW_ALLOC(allocator, size) kw_memory_resize(allocator, NULL, 1, size, __FILE__, __LINE__)

// `count` zeroed values of `type`. NULL on failure, which includes a size that overflows.
#define KW_NEW(allocator, type, count)                                                             \
    ((type *)kw_memory_zeroed(allocator, count, sizeof(type), __FILE__, __LINE__))

// Resizes `block` (or NULL) to `count` values of `type`. On failure: NULL, and `block` stays valid.
#define KW_RESIZE(allocator, block, type, count)                                                   \
    ((type *)kw_memory_resize(allocator, block, count, sizeof(type), __FILE__, __LINE__))

// Frees a block from the macros above. NULL is ignored.
KW_API void kw_free(const kw_allocator *allocator, void *block);

// What the macros above call.
KW_API void *kw_memory_resize(const kw_allocator *allocator, void *block, size_t count, size_t size,
                              const char *file, int line);
KW_API void *kw_memory_zeroed(const kw_allocator *allocator, size_t count, size_t size,
                              const char *file, int line);

// An allocator that remembers each block. Safe from several threads.
typedef struct kw_tracker kw_tracker;

typedef struct kw_tracker_stats {
    size_t live_blocks;
    size_t live_bytes;
    size_t peak_bytes;
    uint64_t requests; // allocations and resizes so far, refused ones included
} kw_tracker_stats;

typedef struct kw_leak {
    const char *file;
    int line;
    size_t size; // bytes
} kw_leak;

// Tracks what is taken from `parent`. NULL when out of memory.
KW_API kw_tracker *kw_tracker_create(const kw_allocator *parent);

// Frees the tracker and every block that it still holds. NULL is ignored.
KW_API void kw_tracker_destroy(kw_tracker *tracker);

// The allocator to pass on. It lives as long as the tracker.
KW_API const kw_allocator *kw_tracker_allocator(kw_tracker *tracker);

KW_API kw_tracker_stats kw_tracker_get_stats(kw_tracker *tracker);

// Calls `visit` for each live block, oldest first, and returns how many there are. With a NULL
// `visit` it prints "file:line: leaked N bytes" to standard error. `visit` must not allocate here.
KW_API size_t kw_tracker_report(kw_tracker *tracker,
                                void (*visit)(void *context, const kw_leak *leak), void *context);

// Refuses the `nth` request from now, once, to test what happens then. 1 is the next; 0 cancels.
KW_API void kw_tracker_fail_at(kw_tracker *tracker, uint64_t nth);

KW_END_DECLS

#endif
