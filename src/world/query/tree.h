// A k-d tree of the tasks of some groups, for queries by place.
//
// It is built lazily. It starts as one leaf, and a query splits only the leaves that it visits, so
// a few queries cost a few passes over the tasks, and many share the cost of the whole tree. It
// needs no bounds and no cell size. Unlike the broad phase it takes changes between queries: a task
// that moves or joins is added as a latecomer, and whatever entry it had before stays. So a search
// may offer a task twice, or one that is no longer there, and its caller tests the task itself.
#ifndef KOWAZA_WORLD_QUERY_TREE_H
#define KOWAZA_WORLD_QUERY_TREE_H

#include "base/bits.h"
#include "base/cpu.h"
#include "world/core/box.h"

typedef struct kwi_tree_entry {
    kw_vec2 pos;
    float reach; // no part of its shape is farther from `pos`
    uint32_t slot;
} kwi_tree_entry;

typedef struct kwi_tree_latecomer {
    kwi_tree_entry entry;
    uint32_t next; // an index plus 1; 0 for none
} kwi_tree_latecomer;

typedef struct kwi_tree_node {
    kwi_box box;         // around the positions of all that is at or below it
    float reach;         // the largest among them
    uint32_t begin, end; // its entries, while it is a leaf
    uint32_t children;   // the index of the first of two; 0 for a leaf
    uint32_t latecomers; // the first of a list, as `next`
    uint32_t depth;
} kwi_tree_node;

typedef struct kwi_tree {
    kwi_tree_entry *entries;
    kwi_tree_node *nodes;
    kwi_tree_latecomer *latecomers;
    uint32_t room; // entries
    uint32_t entry_count, node_count, latecomer_count;
} kwi_tree;

enum {
    KWI_TREE_LEAF_SIZE = 16, // a leaf of this many entries is not split
    KWI_TREE_MOST_DEPTH = 64,
};

// Searches multiply a reach by this, to allow for rounding.
#define KWI_REACH_SLACK (1 + 0x1p-16F)

// The squared distance from a box to a point. It is never above that from a point in the box.
KWI_INLINE double kwi_squared_gap(kwi_box box, kw_vec2 point) {
    const double across = kw_min(kw_max(point.x, box.left), box.right) - point.x;
    const double down = kw_min(kw_max(point.y, box.top), box.bottom) - point.y;
    return across * across + down * down;
}

// The bytes for a tree of up to `room` entries.
size_t kwi_tree_size(uint32_t room);

// An empty tree in that memory. Append to its entries, and then call kwi_tree_plant.
kwi_tree kwi_tree_in(void *memory, uint32_t room);
void kwi_tree_plant(kwi_tree *tree);

// False when the tree has had so many latecomers that it should be built again.
bool kwi_tree_add_latecomer(kwi_tree *tree, kwi_tree_entry entry);

// Splits a leaf in two, unless its entries are all at one spot, it is too deep, or the tree has no
// nodes left. Then the result is false.
bool kwi_tree_split(kwi_tree *tree, kwi_tree_node *leaf);

// A search goes by two functions, which are constants so that they are inlined. The first ranks a
// box that holds the positions of shapes of that reach; lower ranks are searched first. The second
// is offered each task whose rank is within the search's limit, and may lower the limit.
typedef double kwi_tree_rank(const void *search, kwi_box box, float reach);
typedef void kwi_tree_visit(void *search, uint32_t slot);

// Ranks a few entries without a branch, and visits the best first. That often lowers the limit
// below all the others.
KWI_INLINE void kwi_tree_offer(const kwi_tree_entry *entries, uint32_t count, kwi_tree_rank *rank,
                               kwi_tree_visit *visit, void *search, const double *limit) {
    double ranks[KWI_TREE_LEAF_SIZE];
    double least = DBL_MAX;
    uint32_t best = 0;
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = rank(search, kwi_box_at(entries[i].pos), entries[i].reach);
        best += (i - best) * (ranks[i] < least);
        least = least < ranks[i] ? least : ranks[i];
    }
    if (!(least <= *limit)) {
        return;
    }
    visit(search, entries[best].slot);
    uint32_t others = 0;
    for (uint32_t i = 0; i < count; i++) {
        others |= (uint32_t)(ranks[i] <= *limit) << i;
    }
    for (others &= ~(1U << best); others != 0; others &= others - 1) {
        visit(search, entries[kwi_lowest_bit(others)].slot);
    }
}

KWI_INLINE void kwi_tree_search_leaf(const kwi_tree *tree, const kwi_tree_node *leaf,
                                     kwi_tree_rank *rank, kwi_tree_visit *visit, void *search,
                                     const double *limit) {
    for (uint32_t first = leaf->begin; first < leaf->end; first += KWI_TREE_LEAF_SIZE) {
        const uint32_t left = leaf->end - first;
        kwi_tree_offer(tree->entries + first, left < KWI_TREE_LEAF_SIZE ? left : KWI_TREE_LEAF_SIZE,
                       rank, visit, search, limit);
    }
    for (uint32_t link = leaf->latecomers; link != 0; link = tree->latecomers[link - 1].next) {
        kwi_tree_offer(&tree->latecomers[link - 1].entry, 1, rank, visit, search, limit);
    }
}

// Goes down to the better child each time, and leaves the other on a stack.
KWI_INLINE void kwi_tree_search(kwi_tree *tree, kwi_tree_rank *rank, kwi_tree_visit *visit,
                                void *search, const double *limit) {
    struct {
        double rank;
        kwi_tree_node *node;
    } stack[KWI_TREE_MOST_DEPTH + 1];
    stack[0].node = tree->nodes;
    stack[0].rank = rank(search, tree->nodes->box, tree->nodes->reach);
    for (uint32_t height = 1; height > 0;) {
        kwi_tree_node *node = stack[--height].node;
        double node_rank = stack[height].rank;
        while (node_rank <= *limit) {
            if (node->children == 0 &&
                (node->end - node->begin <= KWI_TREE_LEAF_SIZE || !kwi_tree_split(tree, node))) {
                kwi_tree_search_leaf(tree, node, rank, visit, search, limit);
                break;
            }
            kwi_tree_node *two = &tree->nodes[node->children];
            const double first = rank(search, two[0].box, two[0].reach);
            const double second = rank(search, two[1].box, two[1].reach);
            const double worse = first > second ? first : second;
            const size_t better = second < first;
            stack[height].node = two + (1 - better);
            stack[height].rank = worse;
            height += worse <= *limit;
            node = two + better;
            node_rank = second < first ? second : first;
        }
    }
}

#endif
