// A compound's parts, and the tree of bounds that finds those near a query.
#ifndef KOWAZA_COLLIDE_SHAPE_COMPOUND_H
#define KOWAZA_COLLIDE_SHAPE_COMPOUND_H

#include "collide/vector.h"

#include <kowaza/compound.h>
#include <kowaza/tiles.h>

typedef struct kwi_compound_entry {
    kwi_bounds bounds;
    uint32_t key; // its place along a Z-order curve, on which near parts are mostly neighbours
    int32_t part;
} kwi_compound_entry;

struct kw_compound {
    const kw_allocator *allocator;
    kw_compound_part *parts;
    int32_t part_count;
    kwi_compound_entry *entries; // of the parts that can overlap anything, in order of key
    int32_t entry_count;
    // A complete binary tree: node 1 is the root, and the children of node n are 2n and 2n + 1.
    // Each leaf holds a few entries in a row.
    kwi_bounds *nodes;
    int32_t leaf_count;
    // A coarse grid in which every cell that a part may touch is solid. It lets bullets pass
    // through open space without a search of the tree. It has no cells if there are no entries.
    kw_tiles cover;
    kw_vec2 cover_corner;
};

// Call it once the tree is built. False when out of memory.
bool kwi_compound_make_cover(kw_compound *compound);

// Returns true to stop, and then so does the function that called it.
typedef bool (*kwi_part_visitor)(void *context, const kw_compound_part *part);

// Visits at least the parts that `bounds` touch on their way by `delta`, in a fixed order.
bool kwi_compound_each_part(const kw_compound *compound, kwi_bounds bounds, kwi_vec delta,
                            kwi_part_visitor visit, void *context);

#endif
