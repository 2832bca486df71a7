// Sorts bodies into the grid, level by level from the smallest.
#include "state.h"

// Covers the rounding of sizes and of scaled coordinates, so that bodies which touch are never two
// cells apart.
static const double cell_slack = 1.01;

// This many cells from the origin, scaling in floats errs by a tenth of the slack.
static const double float_cells = 8192;

// The bodies that no level has taken yet.
typedef struct remainder_list {
    kwi_columns bodies;
    const uint32_t *ids; // NULL when they are all bodies, in order
    uint32_t count;
    uint32_t first_slot;
    uint32_t *table;
} remainder_list;

static void gather(float *restrict to, const float *restrict from, const uint32_t *ids,
                   size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = from[ids[i]];
    }
}

// One column at a time keeps the scattered reads within the cache for longer.
void kwi_columns_gather(const kwi_columns *to, const kwi_columns *from, const uint32_t *ids,
                        uint32_t count) {
    KW_ASSERT(!to->radius == !from->radius, "the columns are of two types");
    gather(to->x, from->x, ids, count);
    gather(to->y, from->y, ids, count);
    if (from->radius) {
        gather(to->radius, from->radius, ids, count);
    } else {
        gather(to->right, from->right, ids, count);
        gather(to->bottom, from->bottom, ids, count);
    }
}

static double padded_side(float side) {
    // Only the difference of two floats can have overflowed.
    const double finite = kwi_is_finite(side) ? kw_max(side, FLT_MIN) : 2.0 * FLT_MAX;
    return finite * cell_slack;
}

static kwi_level make_level(kw_vec2 cell, uint32_t count, float magnitude,
                            const remainder_list *rest) {
    uint32_t bits = KWI_MIN_TABLE_BITS;
    while ((1U << bits) < count) {
        bits++;
    }
    const double width = padded_side(cell.x);
    const double height = padded_side(cell.y);
    return (kwi_level){.scale_x = 1 / width,
                       .scale_y = 1 / height,
                       .width = width,
                       .height = height,
                       .floats_suffice =
                           magnitude < float_cells * (width < height ? width : height),
                       .stride = kwi_grid_stride(bits),
                       .last_key = (1U << bits) - 1,
                       .first = rest->first_slot,
                       .count = count,
                       .starts = rest->table};
}

// A stable counting sort, which uses up the keys. The key after the last one is for bodies that the
// level does not take.
static void sort_by_key(kw_broad *broad, const kwi_level *level, uint32_t *keys,
                        const remainder_list *rest) {
    uint32_t *starts = level->starts;
    const size_t size = (size_t)level->last_key + 1;
    memset(starts, 0, (size + 1) * sizeof *starts);
    const size_t count = rest->count;
    for (size_t i = 0; i < count; i++) {
        starts[keys[i]]++;
    }
    broad->kernels->accumulate(starts, size, level->first);
    starts[size] = level->first + rest->count;
    starts[size + 1] = UINT32_MAX;
    starts[size + 2] = UINT32_MAX;

    // Two loops, so that no scattered write has to wait for a scattered read.
    uint32_t *slots = keys;
    for (size_t i = count; i-- > 0;) {
        slots[i] = --starts[keys[i]];
    }
    uint32_t *sorted_ids = broad->grid.ids;
    const uint32_t *ids = rest->ids;
    // Writing in order brings them into the cache far sooner than the scattered writes would.
    memset(sorted_ids + level->first, 0, count * sizeof *sorted_ids);
    for (size_t i = 0; i < count; i++) {
        sorted_ids[slots[i]] = ids ? ids[i] : (uint32_t)i;
    }
}

// Makes the next level, and leaves the bodies that are too large for it in the slots after it.
static void add_level(kw_broad *broad, remainder_list *rest) {
    const kwi_kernels *kernels = broad->kernels;
    kwi_grid *grid = &broad->grid;
    uint32_t *keys = broad->spare;
    uint32_t *marks = grid->ids + rest->first_slot; // free until the sort

    const kw_vec2 largest = kernels->largest_size(&rest->bodies, rest->count);
    const bool is_last = grid->level_count == KWI_MAX_LEVELS - 1;
    const kw_vec2 cell =
        is_last ? largest : kwi_grid_plan_cell(&rest->bodies, rest->count, largest);
    const bool all_fit = cell.x >= largest.x && cell.y >= largest.y;
    const uint32_t oversize =
        all_fit ? 0 : kernels->mark_oversize(&rest->bodies, rest->count, cell, marks);

    const kwi_level level = make_level(cell, rest->count - oversize, broad->magnitude, rest);
    kernels->make_keys(&level, &rest->bodies, rest->count, keys);
    if (oversize > 0) {
        for (size_t i = 0, count = rest->count; i < count; i++) {
            keys[i] = marks[i] ? level.last_key + 1 : keys[i];
        }
    }
    sort_by_key(broad, &level, keys, rest);
    const kwi_columns slots = kwi_columns_skip(&grid->sorted, level.first);
    kwi_columns_gather(&slots, &broad->bodies, grid->ids + level.first, rest->count);
    grid->levels[grid->level_count++] = level;

    const uint32_t end = level.first + level.count;
    memcpy(broad->candidates, grid->ids + end, oversize * sizeof *grid->ids);
    *rest = (remainder_list){.bodies = kwi_columns_skip(&grid->sorted, end),
                             .ids = broad->candidates,
                             .count = oversize,
                             .first_slot = end,
                             .table = level.starts + level.last_key + 1 + KWI_TABLE_TAIL};
}

static remainder_list findable_bodies(kw_broad *broad) {
    remainder_list all = {
        .bodies = broad->bodies, .count = broad->count, .table = broad->grid.tables};
    if (broad->common_groups) {
        return all;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        broad->candidates[count] = i;
        count += broad->groups[i] != 0;
    }
    if (count < all.count) {
        all.bodies = broad->grid.sorted;
        all.ids = broad->candidates;
        all.count = count;
        kwi_columns_gather(&all.bodies, &broad->bodies, all.ids, count);
    }
    return all;
}

void kwi_grid_require(kw_broad *broad) {
    if (broad->grid.is_built) {
        return;
    }
    broad->grid.is_built = true;
    broad->grid.level_count = 0;
    for (remainder_list rest = findable_bodies(broad); rest.count > 0;) {
        add_level(broad, &rest);
    }
}
