// An allocator that refuses large blocks. A large picture or a long sound takes long, and reaches
// no more code than a small one.
#ifndef KOWAZA_FUZZ_SMALL_BLOCKS_H
#define KOWAZA_FUZZ_SMALL_BLOCKS_H

#include <stdlib.h>

// `context` points at the size of the largest block, as a size_t.
static void *resize_if_small(void *context, void *block, size_t size, const char *file, int line) {
    (void)file;
    (void)line;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return size <= *(const size_t *)context ? realloc(block, size) : NULL;
}

#endif
