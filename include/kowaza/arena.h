// An arena hands out memory quickly, and frees all of it at once.
#ifndef KOWAZA_ARENA_H
#define KOWAZA_ARENA_H

#include <kowaza/allocator.h>

KW_BEGIN_DECLS

// The zero value is an empty arena. Set `allocator` before the first use, or leave it NULL.
typedef struct kw_arena {
    const kw_allocator *allocator;
    struct kw_arena_block *newest; // private
} kw_arena;

// `size` bytes, not cleared, aligned to 16, that stay put until a reset. NULL when out of memory.
KW_API void *kw_arena_alloc(kw_arena *arena, size_t size);

// A copy of `size` bytes with a NUL after them. NULL when out of memory.
KW_API char *kw_arena_copy(kw_arena *arena, const void *bytes, size_t size);

// Forgets everything handed out, and keeps the newest block for reuse.
KW_API void kw_arena_reset(kw_arena *arena);

// Frees everything. The arena is then empty, and can be used again.
KW_API void kw_arena_free(kw_arena *arena);

KW_END_DECLS

#endif
