#include <kowaza/scope.h>

#include <string.h>

// The bytes of kw_scope_alloc follow it.
typedef struct kw_scope_entry {
    _Alignas(16) struct kw_scope_entry *older;
    void *resource;
    void (*release)(void *resource);
} entry;

void *kw_scope_alloc(kw_scope *scope, size_t size, void (*release)(void *bytes)) {
    entry *added = size <= PTRDIFF_MAX ? KW_ALLOC(scope->allocator, sizeof(entry) + size) : NULL;
    if (!added) {
        return NULL;
    }
    *added = (entry){.older = scope->newest, .resource = added + 1, .release = release};
    scope->newest = added;
    return memset(added->resource, 0, size);
}

void *kw_scope_add(kw_scope *scope, void *resource, void (*release)(void *resource)) {
    if (!resource) {
        return NULL;
    }
    if (!kw_scope_alloc(scope, 0, release)) {
        release(resource);
        return NULL;
    }
    scope->newest->resource = resource;
    return resource;
}

void kw_scope_close(kw_scope *scope) {
    while (scope->newest) {
        entry *newest = scope->newest;
        scope->newest = newest->older;
        if (newest->release) {
            newest->release(newest->resource);
        }
        kw_free(scope->allocator, newest);
    }
}
