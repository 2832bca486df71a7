// Listing the pairs of a crowd's members that are near enough to overlap.
#include "world/crowd/grid.h"

enum {
    // A member meets no more than this many in one run of cells. Only a pile has more.
    RUN_LIMIT = 64,
    BATCH_SIZE = 512,
};

typedef struct batch {
    kwi_crowd *crowd;
    kw_pair *pairs; // indices in `sorted`
    uint32_t count;
} batch;

KWI_INLINE void flush(batch *found) {
    kwi_crowd_push(found->crowd, found->pairs, found->count);
    found->count = 0;
}

KWI_INLINE void add_pair(batch *found, uint32_t a, uint32_t b, bool is_wanted) {
    found->pairs[found->count] = (kw_pair){a, b};
    found->count += is_wanted;
    if (found->count == BATCH_SIZE) {
        flush(found);
    }
}

KWI_INLINE bool overlap(const kwi_crowd_member *a, const kwi_crowd_member *b) {
    const kw_vec2 apart = kw_vec_sub(a->pos, b->pos);
    const float reach = a->radius + b->radius;
    return kw_vec_dot(apart, apart) < reach * reach;
}

// Pairs a member with those from `begin` up to `end`.
KWI_INLINE void add_run(batch *found, uint32_t member, uint32_t begin, uint32_t end) {
    const kwi_crowd_member *sorted = found->crowd->sorted;
    const uint32_t last = end - begin < RUN_LIMIT ? end : begin + RUN_LIMIT;
    for (uint32_t other = begin; other < last; other++) {
        add_pair(found, member, other, overlap(&sorted[member], &sorted[other]));
    }
}

// Pairs a member with those from `begin` up to the key `end_key`, which may be past the table's
// end.
KWI_INLINE void add_cells(batch *found, const kwi_crowd_level *level, uint32_t member,
                          uint32_t begin, uint32_t end_key) {
    if (end_key <= level->size) {
        add_run(found, member, begin, level->starts[end_key]);
    } else {
        add_run(found, member, begin, level->starts[level->size]);
        add_run(found, member, level->first, level->starts[end_key - level->size]);
    }
}

// Each pair is met once: a member takes the rest of its cell, the next cell, and the three below.
KWI_INLINE void pair_crowded(batch *found, const kwi_crowd_level *level, uint32_t member,
                             uint32_t key) {
    const uint32_t below = (key + level->stride - 1) & (level->size - 1);
    add_cells(found, level, member, member + 1, key + 2);
    add_cells(found, level, member, level->starts[below], below + 3);
}

// The kernel tests the same runs for `count` members from `first` on, unless they are long.
static void find_neighbours(const kwi_crowd *crowd, const kwi_crowd_level *level, uint32_t first,
                            uint32_t count, kwi_neighbours *near) {
    const kwi_level cells = {.width = 2 * level->largest_radius,
                             .stride = level->stride,
                             .last_key = level->size - 1,
                             .starts = level->starts};
    const uint32_t first_key = (uint32_t)(level->starts - crowd->tables);
    for (size_t i = 0; i < count; i++) {
        near->keys[i] = crowd->sorted_keys[first + i] - first_key;
    }
    memset(near->tested, 0, sizeof near->tested);
    memset(near->bits, 0, sizeof near->bits);
    crowd->kernels->find_neighbours(&cells, &crowd->columns, first, count, near);
}

KWI_INLINE void pair_within(batch *found, const kwi_crowd_level *level) {
    const uint32_t end = level->first + level->count;
    for (uint32_t first = level->first; first < end; first += KWI_PAIR_BATCH) {
        kwi_neighbours near;
        find_neighbours(found->crowd, level, first,
                        end - first < KWI_PAIR_BATCH ? end - first : KWI_PAIR_BATCH, &near);
        for (size_t i = 0; i < near.hit_count; i++) {
            const kw_pair pair = kwi_neighbours_pair(&near, first, near.hits[i]);
            add_pair(found, pair.a, pair.b, true);
        }
        for (size_t i = 0; i < near.crowded_count; i++) {
            pair_crowded(found, level, first + near.crowded[i], near.keys[near.crowded[i]]);
        }
    }
}

// Pairs a member with those of a level of smaller ones.
KWI_INLINE void pair_across(batch *found, uint32_t member, const kwi_crowd_level *level) {
    const kwi_crowd_member *sorted = found->crowd->sorted;
    const kw_vec2 pos = sorted[member].pos;
    const double reach = (double)sorted[member].radius + level->largest_radius;
    const uint32_t left = kwi_crowd_cell(level, pos.x - reach);
    const uint32_t top = kwi_crowd_cell(level, pos.y - reach);
    const uint32_t columns = kwi_crowd_cell(level, pos.x + reach) - left + 1;
    const uint32_t rows = kwi_crowd_cell(level, pos.y + reach) - top + 1;
    if ((uint64_t)rows * columns >= level->count) {
        for (uint32_t i = level->first; i < level->first + level->count; i++) {
            add_pair(found, member, i, overlap(&sorted[member], &sorted[i]));
        }
        return;
    }
    for (uint32_t row = top; row != top + rows; row++) {
        const uint32_t key = (row * level->stride + left) & (level->size - 1);
        const uint32_t end_key = key + columns;
        const uint32_t wrapped = end_key > level->size ? end_key - level->size : 0;
        const uint32_t runs[2][2] = {{level->starts[key], level->starts[end_key - wrapped]},
                                     {level->first, level->starts[wrapped]}};
        for (size_t run = 0; run < KW_COUNT(runs); run++) {
            for (uint32_t i = runs[run][0]; i < runs[run][1]; i++) {
                // Another row may share these keys, and its members must not be met twice.
                const bool is_in_row = kwi_crowd_cell(level, sorted[i].pos.y) == row;
                add_pair(found, member, i, is_in_row & overlap(&sorted[member], &sorted[i]));
            }
        }
    }
}

void kwi_crowd_find_pairs(kwi_crowd *crowd) {
    kw_pair pairs[BATCH_SIZE];
    batch found = {crowd, pairs, 0};
    for (uint32_t i = 0; i < crowd->level_count; i++) {
        const kwi_crowd_level *level = &crowd->levels[i];
        pair_within(&found, level);
        const uint32_t first_larger = level->first + level->count;
        for (uint32_t larger = first_larger; level->count > 0 && larger < crowd->count; larger++) {
            pair_across(&found, larger, level);
        }
    }
    flush(&found);
}
