// Blocks that are large, and read all over on every frame.
#ifndef KOWAZA_BASE_LARGE_H
#define KOWAZA_BASE_LARGE_H

#include "base/os.h"

#include <kowaza/allocator.h>

#include <string.h>

// `size` zeroed bytes, on huge pages where the system has them. NULL on failure.
#define KWI_NEW_LARGE(allocator, size) kwi_new_large(allocator, size, __FILE__, __LINE__)

// Only pages that nothing has touched can be huge, so a game's allocator is not asked to zero them.
static inline void *kwi_new_large(const kw_allocator *allocator, size_t size, const char *file,
                                  int line) {
    void *block = allocator ? kw_memory_resize(allocator, NULL, 1, size, file, line)
                            : kw_memory_zeroed(NULL, 1, size, file, line);
    if (!block) {
        return NULL;
    }
    kwi_memory_prefer_huge_pages(block, size);
    return allocator ? memset(block, 0, size) : block;
}

#endif
