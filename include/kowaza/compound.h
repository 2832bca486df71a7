// Compound shapes: any number of convex parts that collide as one, such as a level's slopes and
// ledges or a concave outline. A query costs what is near it, however many parts there are.
#ifndef KOWAZA_COMPOUND_H
#define KOWAZA_COMPOUND_H

#include <kowaza/allocator.h>
#include <kowaza/error.h>
#include <kowaza/shape.h>

KW_BEGIN_DECLS

enum { KW_COMPOUND_MAX_PARTS = 1 << 22 };

typedef struct kw_compound_part {
    kw_shape shape; // not a mask, tiles, a path or a compound; its `offset` places it
    bool one_way;   // a platform: it stops what comes from above, and overlaps nothing
} kw_compound_part;

// Copies the parts, which may touch or overlap. There may be none. `allocator` may be NULL.
// NULL on failure, with a message that names the part that is not valid.
KW_API kw_compound *kw_compound_create(const kw_allocator *allocator, const kw_compound_part *parts,
                                       int32_t count, kw_error *error);

// NULL is ignored.
KW_API void kw_compound_destroy(kw_compound *compound);

// Its own copy of the parts, in the order given. Their number goes to `count`.
KW_API const kw_compound_part *kw_compound_parts(const kw_compound *compound, int32_t *count);

// Borrows the compound. A kind that is defined with this shape makes its own copy.
KW_API kw_shape kw_compound_shape(const kw_compound *compound);

KW_END_DECLS

#endif
