// Finds the runs of slots that a box covers in a level of the grid.
#include "base/cpu.h"
#include "state.h"

// The cells, along one axis, of the bodies that may touch the range from `low` to `high`.
static kwi_cell_span span_of(float low, float high, double side, double scale, bool centred) {
    const double before = centred ? side / 2 : side;
    const double after = centred ? side / 2 : 0;
    const int64_t first = kwi_grid_cell((kwi_make_finite(low) - before) * scale);
    const int64_t last = kwi_grid_cell((kwi_make_finite(high) + after) * scale);
    return (kwi_cell_span){first, (uint64_t)(last - first) + 1};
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

kwi_walk kwi_walk_begin(const kw_broad *broad, const kwi_level *level, kwi_edges box) {
    const bool centred = broad->type == KWI_CIRCLES;
    return (kwi_walk){.level = level,
                      .columns =
                          span_of(box.left, box.right, level->width, level->scale_x, centred),
                      .rows = span_of(box.top, box.bottom, level->height, level->scale_y, centred)};
}

void kwi_walk_next(const kwi_grid *grid, kwi_walk *walk, kwi_runs *next) {
    const kwi_level level = *walk->level;
    const kwi_cell_span columns = walk->columns;
    kwi_cell_span rows = walk->rows;
    uint32_t count = 0;
    if (!kwi_level_is_worth_walking(&level, columns.count, rows.count)) {
        next->runs[count++] = (kwi_run){level.first, level.first + level.count};
        rows.count = 0;
    }
    for (; rows.count > 0 && count < KWI_RUNS_AT_ONCE; rows.first++, rows.count--) {
        const uint32_t key = kwi_level_key(&level, columns.first, rows.first);
        prefetch_slot(grid, level.starts[key]);
        count += add_row(&level, key, (uint32_t)columns.count, next->runs + count);
    }
    next->count = count;
    walk->rows = rows;
}

uint32_t kwi_level_scan(const kw_broad *broad, const kwi_level *level, kwi_edges box,
                        uint32_t *slots) {
    uint32_t count = 0;
    for (kwi_walk walk = kwi_walk_begin(broad, level, box); walk.rows.count > 0;) {
        kwi_runs next;
        kwi_walk_next(&broad->grid, &walk, &next);
        count +=
            broad->kernels->scan(&broad->grid.sorted, next.runs, next.count, &box, slots + count);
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
