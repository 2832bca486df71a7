#include "collide/shape/compound.h"

#include "collide/shape/placed.h"

#include <stdlib.h>

enum { LEAF_SIZE = 4, KEY_BITS = 16, DEEPEST_TREE = 32 };

static const kwi_bounds NOWHERE = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static kwi_bounds unite(kwi_bounds a, kwi_bounds b) {
    return (kwi_bounds){{kwi_least(a.low.x, b.low.x), kwi_least(a.low.y, b.low.y)},
                        {kwi_most(a.high.x, b.high.x), kwi_most(a.high.y, b.high.y)}};
}

static kwi_vec centre_of(kwi_bounds bounds) {
    return kwi_vec_scale(kwi_vec_add(bounds.low, bounds.high), 0.5);
}

static uint32_t z_order(kwi_vec point, kwi_bounds whole) {
    const int32_t last = (1 << KEY_BITS) - 1;
    const kwi_vec size = kwi_vec_sub(whole.high, whole.low);
    const kwi_vec scaled =
        kwi_vec_scale(kwi_vec_sub(point, whole.low), last / kwi_most(kwi_most(size.x, size.y), 1));
    const uint32_t x = (uint32_t)kwi_floor_between(scaled.x, 0, last);
    const uint32_t y = (uint32_t)kwi_floor_between(scaled.y, 0, last);
    uint32_t key = 0;
    for (uint32_t bit = 0; bit < KEY_BITS; bit++) {
        key |= ((x >> bit & 1) | (y >> bit & 1) << 1) << 2 * bit;
    }
    return key;
}

// No two entries are equal, so every qsort gives the same order.
static int compare_entries(const void *first, const void *second) {
    const kwi_compound_entry *a = first;
    const kwi_compound_entry *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->part - b->part;
}

static void list_entries(kw_compound *compound) {
    kwi_bounds whole = NOWHERE;
    for (int32_t i = 0; i < compound->part_count; i++) {
        kwi_placed placed;
        if (kwi_place_shape(&placed, &compound->parts[i].shape, (kwi_vec){0, 0})) {
            compound->entries[compound->entry_count++] =
                (kwi_compound_entry){.bounds = placed.hull.bounds, .part = i};
            whole = unite(whole, placed.hull.bounds);
        }
    }
    for (int32_t i = 0; i < compound->entry_count; i++) {
        compound->entries[i].key = z_order(centre_of(compound->entries[i].bounds), whole);
    }
    qsort(compound->entries, (size_t)compound->entry_count, sizeof *compound->entries,
          compare_entries);
}

static void build_tree(kw_compound *compound) {
    kwi_bounds *leaves = compound->nodes + compound->leaf_count;
    for (int32_t i = 0; i < compound->leaf_count; i++) {
        leaves[i] = NOWHERE;
    }
    for (int32_t i = 0; i < compound->entry_count; i++) {
        leaves[i / LEAF_SIZE] = unite(leaves[i / LEAF_SIZE], compound->entries[i].bounds);
    }
    for (size_t node = (size_t)compound->leaf_count - 1; node > 0; node--) {
        compound->nodes[node] = unite(compound->nodes[2 * node], compound->nodes[2 * node + 1]);
    }
}

static bool check_parts(const kw_compound_part *parts, int32_t count, kw_error *error) {
    if (count < 0 || count > KW_COMPOUND_MAX_PARTS) {
        return kw_error_set(error, KW_ERROR_LIMIT, "a compound has from 0 to %d parts, not %d",
                            KW_COMPOUND_MAX_PARTS, (int)count);
    }
    for (int32_t i = 0; i < count; i++) {
        if (!kwi_is_simple(&parts[i].shape) || !kw_shape_is_valid(&parts[i].shape)) {
            return kw_error_set(error, KW_ERROR_INVALID,
                                "part %d of a compound is not a valid convex shape", (int)i);
        }
    }
    return true;
}

static bool allocate(kw_compound *compound, const kw_allocator *allocator, int32_t count) {
    compound->allocator = allocator;
    compound->part_count = count;
    compound->leaf_count = 1;
    while (compound->leaf_count * LEAF_SIZE < count) {
        compound->leaf_count *= 2;
    }
    const size_t room = count > 0 ? (size_t)count : 1;
    compound->parts = KW_NEW(allocator, kw_compound_part, room);
    compound->entries = KW_NEW(allocator, kwi_compound_entry, room);
    compound->nodes = KW_NEW(allocator, kwi_bounds, 2 * (size_t)compound->leaf_count);
    return compound->parts && compound->entries && compound->nodes;
}

kw_compound *kw_compound_create(const kw_allocator *allocator, const kw_compound_part *parts,
                                int32_t count, kw_error *error) {
    if (!check_parts(parts, count, error)) {
        return NULL;
    }
    kw_compound *compound = KW_NEW(allocator, kw_compound, 1);
    if (!compound || !allocate(compound, allocator, count)) {
        kw_compound_destroy(compound);
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    for (int32_t i = 0; i < count; i++) {
        compound->parts[i] = parts[i];
    }
    list_entries(compound);
    build_tree(compound);
    if (!kwi_compound_make_cover(compound)) {
        kw_compound_destroy(compound);
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    return compound;
}

void kw_compound_destroy(kw_compound *compound) {
    if (compound) {
        kw_free(compound->allocator, compound->parts);
        kw_free(compound->allocator, compound->entries);
        kw_free(compound->allocator, compound->nodes);
        kw_free(compound->allocator, (void *)compound->cover.cells);
        kw_free(compound->allocator, compound);
    }
}

const kw_compound_part *kw_compound_parts(const kw_compound *compound, int32_t *count) {
    *count = compound->part_count;
    return compound->parts;
}

typedef struct query {
    kwi_bounds bounds;
    kwi_bounds swept;
    kwi_vec delta;
} query;

// A long slanted move passes well clear of most of its own bounds, so this also looks across it.
static bool is_on_the_way(const query *way, kwi_bounds bounds) {
    if (!kwi_bounds_touch(bounds, way->swept)) {
        return false;
    }
    const kwi_vec sizes = kwi_vec_add(kwi_vec_sub(bounds.high, bounds.low),
                                      kwi_vec_sub(way->bounds.high, way->bounds.low));
    const kwi_vec between = kwi_vec_sub(centre_of(bounds), centre_of(way->bounds));
    const double margin = 1; // pixels, against rounding
    return 2 * fabs(kwi_vec_cross(way->delta, between)) <=
           (sizes.x + margin) * fabs(way->delta.y) + (sizes.y + margin) * fabs(way->delta.x);
}

static bool visit_leaf(const kw_compound *compound, int32_t leaf, const query *way,
                       kwi_part_visitor visit, void *context) {
    for (int32_t i = leaf * LEAF_SIZE; i < (leaf + 1) * LEAF_SIZE && i < compound->entry_count;
         i++) {
        const kwi_compound_entry *entry = &compound->entries[i];
        if (is_on_the_way(way, entry->bounds) && visit(context, &compound->parts[entry->part])) {
            return true;
        }
    }
    return false;
}

bool kwi_compound_each_part(const kw_compound *compound, kwi_bounds bounds, kwi_vec delta,
                            kwi_part_visitor visit, void *context) {
    const query way = {bounds, kwi_bounds_sweep(bounds, delta), delta};
    int32_t pending[DEEPEST_TREE];
    int32_t count = 0;
    pending[count++] = 1;
    while (count > 0) {
        const int32_t node = pending[--count];
        if (!is_on_the_way(&way, compound->nodes[node])) {
            continue;
        }
        if (node < compound->leaf_count) {
            pending[count++] = 2 * node + 1;
            pending[count++] = 2 * node;
        } else if (visit_leaf(compound, node - compound->leaf_count, &way, visit, context)) {
            return true;
        }
    }
    return false;
}
