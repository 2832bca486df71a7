// Listing the pairs of a crowd's members that are near enough to overlap.
//
// How many neighbours a member has is as good as random, so a loop over them would be mispredicted
// for nearly every member, and that costs more than the tests do. Instead the candidates are
// written to a list, a fixed number at a time, and push.c tests the whole list in one loop.
#include "world/crowd/grid.h"

enum {
    WRITTEN_AT_ONCE = 8,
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

// Pairs a member with those from `begin` up to `end`.
KWI_INLINE void add_run(batch *found, uint32_t member, uint32_t begin, uint32_t end) {
    const uint32_t length = end - begin < RUN_LIMIT ? end - begin : RUN_LIMIT;
    kw_pair *next = found->pairs + found->count;
    for (uint32_t i = 0; i < WRITTEN_AT_ONCE; i++) {
        next[i] = (kw_pair){member, begin + i};
    }
    for (uint32_t i = WRITTEN_AT_ONCE; i < length; i++) {
        next[i] = (kw_pair){member, begin + i};
    }
    found->count += length;
    if (found->count >= BATCH_SIZE) {
        flush(found);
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
KWI_INLINE void pair_within(batch *found, kwi_crowd_level level) {
    const kwi_crowd_member *sorted = found->crowd->sorted;
    for (uint32_t member = level.first; member < level.first + level.count; member++) {
        const uint32_t key = kwi_crowd_key(&level, sorted[member].pos);
        const uint32_t below = (key + level.stride - 1) & (level.size - 1);
        add_cells(found, &level, member, member + 1, key + 2);
        add_cells(found, &level, member, level.starts[below], below + 3);
    }
}

KWI_INLINE void add_pair(batch *found, uint32_t a, uint32_t b, bool is_wanted) {
    found->pairs[found->count] = (kw_pair){a, b};
    found->count += is_wanted;
    if (found->count >= BATCH_SIZE) {
        flush(found);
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
            add_pair(found, member, i, true);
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
                add_pair(found, member, i, kwi_crowd_cell(level, sorted[i].pos.y) == row);
            }
        }
    }
}

void kwi_crowd_find_pairs(kwi_crowd *crowd) {
    kw_pair pairs[BATCH_SIZE + RUN_LIMIT];
    batch found = {crowd, pairs, 0};
    for (uint32_t i = 0; i < crowd->level_count; i++) {
        const kwi_crowd_level *level = &crowd->levels[i];
        pair_within(&found, *level);
        const uint32_t first_larger = level->first + level->count;
        for (uint32_t larger = first_larger; level->count > 0 && larger < crowd->count; larger++) {
            pair_across(&found, larger, level);
        }
    }
    flush(&found);
}
