#include <kowaza/arena.h>

#include "base/bits.h"

enum { ALIGNMENT = 16, FIRST_BLOCK_SIZE = 4096, LARGEST_USUAL_BLOCK_SIZE = 4 << 20 };

// Its bytes follow it.
typedef struct kw_arena_block {
    _Alignas(ALIGNMENT) struct kw_arena_block *older;
    size_t capacity;
    size_t used;
} block;

static block *add_block(kw_arena *arena, size_t needed) {
    size_t capacity = arena->newest ? arena->newest->capacity * 2 : FIRST_BLOCK_SIZE;
    if (capacity > LARGEST_USUAL_BLOCK_SIZE) {
        capacity = LARGEST_USUAL_BLOCK_SIZE;
    }
    if (capacity < needed) {
        capacity = needed;
    }
    block *added = KW_ALLOC(arena->allocator, sizeof(block) + capacity);
    if (added) {
        *added = (block){.older = arena->newest, .capacity = capacity};
        arena->newest = added;
    }
    return added;
}

void *kw_arena_alloc(kw_arena *arena, size_t size) {
    if (size > PTRDIFF_MAX) {
        return NULL;
    }
    const size_t needed = kwi_align_up(size, ALIGNMENT);
    block *current = arena->newest;
    if (!current || needed > current->capacity - current->used) {
        current = add_block(arena, needed);
    }
    if (!current) {
        return NULL;
    }
    void *bytes = (uint8_t *)(current + 1) + current->used;
    current->used += needed;
    return bytes;
}

char *kw_arena_copy(kw_arena *arena, const void *bytes, size_t size) {
    char *copy = size < SIZE_MAX ? kw_arena_alloc(arena, size + 1) : NULL;
    if (!copy) {
        return NULL;
    }
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    copy[size] = '\0';
    return copy;
}

static void free_blocks(const kw_allocator *allocator, block *newest) {
    while (newest) {
        block *older = newest->older;
        kw_free(allocator, newest);
        newest = older;
    }
}

void kw_arena_reset(kw_arena *arena) {
    if (arena->newest) {
        free_blocks(arena->allocator, arena->newest->older);
        arena->newest->older = NULL;
        arena->newest->used = 0;
    }
}

void kw_arena_free(kw_arena *arena) {
    free_blocks(arena->allocator, arena->newest);
    arena->newest = NULL;
}
