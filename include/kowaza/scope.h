// A scope releases whatever was given to it, newest first: a stage's or a function's resources,
// in one call.
#ifndef KOWAZA_SCOPE_H
#define KOWAZA_SCOPE_H

#include <kowaza/allocator.h>

KW_BEGIN_DECLS

// The zero value is an empty scope. Set `allocator` before the first use, or leave it NULL.
typedef struct kw_scope {
    const kw_allocator *allocator;
    struct kw_scope_entry *newest; // private
} kw_scope;

// Has `release(resource)` called when the scope closes, and returns `resource`.
// A NULL `resource` is passed through, so that a call which creates one can be wrapped directly.
// When out of memory it releases `resource` at once and returns NULL: nothing leaks.
KW_API void *kw_scope_add(kw_scope *scope, void *resource, void (*release)(void *resource));

// `size` zeroed bytes that are freed when the scope closes, after `release` (or NULL) was called
// on them. Keep a handle there to have it released. NULL when out of memory.
KW_API void *kw_scope_alloc(kw_scope *scope, size_t size, void (*release)(void *bytes));

// Releases everything, newest first. The scope is then empty, and can be used again.
KW_API void kw_scope_close(kw_scope *scope);

KW_END_DECLS

#endif
