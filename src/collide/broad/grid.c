// Sorts bodies into the grid, level by level from the smallest, and scans it.
#include "base/cpu.h"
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

// A stable counting sort. The key after the last one is for bodies that the level does not take.
static void sort_by_key(kw_broad *broad, const kwi_level *level, const uint32_t *keys,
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

    uint32_t *sorted_ids = broad->grid.ids;
    const uint32_t *ids = rest->ids;
    // Writing in order brings them into the cache far sooner than the scattered writes would.
    memset(sorted_ids + level->first, 0, count * sizeof *sorted_ids);
    for (size_t i = count; i-- > 0;) {
        sorted_ids[--starts[keys[i]]] = ids ? ids[i] : (uint32_t)i;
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

typedef struct cell_span {
    int64_t first;
    uint64_t count;
} cell_span;

// The cells, along one axis, of the bodies that may touch the range from `low` to `high`.
static cell_span span_of(float low, float high, double side, double scale, bool centred) {
    const double before = centred ? side / 2 : side;
    const double after = centred ? side / 2 : 0;
    const int64_t first = kwi_grid_cell((kwi_make_finite(low) - before) * scale);
    const int64_t last = kwi_grid_cell((kwi_make_finite(high) + after) * scale);
    return (cell_span){first, (uint64_t)(last - first) + 1};
}

// Too many cells could share keys, and too many rows take longer than all bodies in one run.
static bool is_worth_walking(const kwi_level *level, cell_span columns, cell_span rows) {
    enum { BODIES_PER_ROW = 16 };
    const uint64_t most_cells = (level->last_key + 1) / KWI_STRIDE_SPREAD;
    return rows.count <= level->count / BODIES_PER_ROW && columns.count <= most_cells &&
           rows.count * columns.count <= most_cells;
}

// Writes the run of `length` keys from `key` on, or two if it wraps, and returns how many.
static uint32_t add_row(const kwi_level *level, uint32_t key, uint32_t length, kwi_run *runs) {
    const uint32_t size = level->last_key + 1;
    if (key + length <= size) {
        runs[0] = (kwi_run){level->starts[key], level->starts[key + length]};
        return 1;
    }
    runs[0] = (kwi_run){level->starts[key], level->starts[size]};
    runs[1] = (kwi_run){level->first, level->starts[key + length - size]};
    return 2;
}

KWI_INLINE void prefetch_slot(const kwi_grid *grid, size_t slot) {
    const kwi_columns *sorted = &grid->sorted;
    KWI_PREFETCH(sorted->x + slot);
    KWI_PREFETCH(sorted->y + slot);
    KWI_PREFETCH((sorted->radius ? sorted->radius : sorted->right) + slot);
    KWI_PREFETCH(grid->ids + slot);
}

uint32_t kwi_level_scan(const kw_broad *broad, const kwi_level *level, kwi_edges box,
                        uint32_t *slots) {
    enum { RUNS_AT_ONCE = 32 }; // rows lie far apart in memory, so they are fetched together
    const kwi_columns *sorted = &broad->grid.sorted;
    const bool centred = broad->type == KWI_CIRCLES;
    const cell_span columns = span_of(box.left, box.right, level->width, level->scale_x, centred);
    const cell_span rows = span_of(box.top, box.bottom, level->height, level->scale_y, centred);
    if (!is_worth_walking(level, columns, rows)) {
        const kwi_run all = {level->first, level->first + level->count};
        return broad->kernels->scan(sorted, &all, 1, &box, slots);
    }
    uint32_t count = 0;
    for (uint32_t row = 0; row < rows.count;) {
        kwi_run runs[RUNS_AT_ONCE + 1];
        uint32_t run_count = 0;
        for (; row < rows.count && run_count < RUNS_AT_ONCE; row++) {
            const uint32_t key = kwi_level_key(level, columns.first, rows.first + row);
            prefetch_slot(&broad->grid, level->starts[key]);
            run_count += add_row(level, key, (uint32_t)columns.count, runs + run_count);
        }
        count += broad->kernels->scan(sorted, runs, run_count, &box, slots + count);
    }
    return count;
}

uint32_t kwi_grid_bodies_of(const kw_broad *broad, uint32_t *slots, uint32_t count,
                            uint32_t groups) {
    const bool takes_all = broad->common_groups & groups;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t body = broad->grid.ids[slots[i]];
        slots[kept] = body;
        kept += takes_all || (broad->groups[body] & groups);
    }
    return kept;
}
