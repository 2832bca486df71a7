#include <kowaza/allocator.h>

#include <stdlib.h>
#include <string.h>

// The bytes to ask for: never 0, which would mean "free". False when no object can be that large.
static bool total_size(size_t count, size_t size, size_t *total) {
    if (size != 0 && count > PTRDIFF_MAX / size) {
        return false;
    }
    *total = count * size > 0 ? count * size : 1;
    return true;
}

void *kw_memory_resize(const kw_allocator *allocator, void *block, size_t count, size_t size,
                       const char *file, int line) {
    size_t total = 0;
    if (!total_size(count, size, &total)) {
        return NULL;
    }
    if (!allocator) {
        return realloc(block, total);
    }
    return allocator->resize(allocator->context, block, total, file, line);
}

void *kw_memory_zeroed(const kw_allocator *allocator, size_t count, size_t size, const char *file,
                       int line) {
    size_t total = 0;
    if (!total_size(count, size, &total)) {
        return NULL;
    }
    if (!allocator) {
        return calloc(1, total); // leaves the pages of a large block untouched
    }
    void *block = allocator->resize(allocator->context, NULL, total, file, line);
    if (block) {
        memset(block, 0, total);
    }
    return block;
}

void kw_free(const kw_allocator *allocator, void *block) {
    if (!allocator) {
        free(block);
    } else if (block) {
        allocator->resize(allocator->context, block, 0, __FILE__, __LINE__);
    }
}
