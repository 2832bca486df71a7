// A grid without bounds, in levels of bodies of like size.
//
// A level's cells are at least as large as its bodies, and a body belongs to the one cell that
// holds its x and y. Bodies are sorted by key = (row * stride + column) mod the table's size, so a
// row of cells is one run of slots, and far-off cells that share a key only add candidates.
#ifndef KOWAZA_BROAD_GRID_H
#define KOWAZA_BROAD_GRID_H

#include "base/bits.h"
#include "columns.h"

#include <math.h>

enum {
    KWI_MAX_LEVELS = 16,
    KWI_MIN_TABLE_BITS = 6,
    KWI_STRIDE_SPREAD = 5,
    // After a level's keys come its end, and two guards that make a run which wraps look very long.
    KWI_TABLE_TAIL = 3,
};

typedef struct kwi_level {
    double scale_x, scale_y; // cells a pixel
    double width, height;    // more than any body's
    bool floats_suffice;     // for scaling the bodies' coordinates
    uint32_t stride;
    uint32_t last_key;     // the table's size, a power of two, less one
    uint32_t first, count; // slots
    uint32_t *starts;      // the first slot of each key, and then the tail
} kwi_level;

typedef struct kwi_grid {
    kwi_columns sorted; // by slot
    uint32_t *ids;      // the body in each slot
    uint32_t *tables;   // holds every level's `starts`
    kwi_level levels[KWI_MAX_LEVELS];
    uint32_t level_count;
    bool is_built;
} kwi_grid;

// The cell of a coordinate that is already scaled: the nearest integer, up to 2^52. Beyond that it
// counts doubles, so it never overflows or goes back, and huge coordinates still spread out.
static inline int64_t kwi_grid_cell(double scaled) {
    const double unit_spacing = 0x1p52; // doubles from here on are 1 apart
    const double shifted = fabs(scaled) + unit_spacing;
    const int64_t cell = (int64_t)(kwi_load_u64(&shifted) - kwi_load_u64(&unit_spacing));
    return scaled < 0 ? -cell : cell;
}

static inline uint32_t kwi_level_key(const kwi_level *level, int64_t column, int64_t row) {
    return ((uint32_t)row * level->stride + (uint32_t)column) & level->last_key;
}

// The key of the cell that is below and to the left.
static inline uint32_t kwi_level_key_below(const kwi_level *level, uint32_t key) {
    return (key + level->stride - 1) & level->last_key;
}

// Too many cells could share keys, and too many rows take longer than all bodies in one run.
static inline bool kwi_level_is_worth_walking(const kwi_level *level, uint64_t columns,
                                              uint64_t rows) {
    enum { BODIES_PER_ROW = 16 };
    const uint64_t most_cells = (level->last_key + 1) / KWI_STRIDE_SPREAD;
    return rows <= level->count / BODIES_PER_ROW && columns <= most_cells &&
           rows * columns <= most_cells;
}

// What a radius gains so that the rough test of circles errs towards a hit by more than all its
// roundings together, and so that no square underflows.
static inline float kwi_level_slack(const kwi_level *level) {
    return (float)(level->width * (8 * FLT_EPSILON) + 0x1p-60);
}

// The size of cell for the next level, which takes every body that fits in one: at least one does.
// `largest` is the greatest width and the greatest height among the bodies.
kw_vec2 kwi_grid_plan_cell(const kwi_columns *bodies, uint32_t count, kw_vec2 largest);

// The stride for a table of 2^bits keys. No two cells of a rectangle share a key as long as it has
// no more cells than the table's size / KWI_STRIDE_SPREAD.
KW_API uint32_t kwi_grid_stride(uint32_t bits);

#endif
