// The coarse grid that says where a compound may be solid.
#include "collide/shape/compound.h"

#include <string.h>

enum { SMALLEST_CELL = 16, MOST_CELLS = 1 << 18, CELLS_FOR_EACH_PART = 256 };

// Pixels by which each part's bounds are widened, against rounding.
static const double MARGIN = 0.5;

static void choose_cells(kw_compound *compound, kwi_bounds whole) {
    const double most = kwi_least(MOST_CELLS, (double)CELLS_FOR_EACH_PART * compound->entry_count);
    const kwi_vec size = {whole.high.x - whole.low.x + 2 * MARGIN,
                          whole.high.y - whole.low.y + 2 * MARGIN};
    double cell = SMALLEST_CELL;
    while (ceil(size.x / cell) * ceil(size.y / cell) > most) {
        cell *= 2;
    }
    compound->cover_corner = kw_vec((float)(whole.low.x - MARGIN), (float)(whole.low.y - MARGIN));
    compound->cover = (kw_tiles){.columns = (int32_t)ceil(size.x / cell),
                                 .rows = (int32_t)ceil(size.y / cell),
                                 .tile_size = {(float)cell, (float)cell}};
}

// Returns how many cells it marked.
static size_t mark(const kw_compound *compound, kwi_bounds bounds, uint8_t *cells) {
    const kw_tiles *cover = &compound->cover;
    const double cell = cover->tile_size.x;
    const kwi_vec corner = {compound->cover_corner.x, compound->cover_corner.y};
    const kwi_vec low = kwi_vec_sub(bounds.low, corner);
    const kwi_vec high = kwi_vec_sub(bounds.high, corner);
    const int32_t left = kwi_floor_between((low.x - MARGIN) / cell, 0, cover->columns - 1);
    const int32_t right = kwi_floor_between((high.x + MARGIN) / cell, 0, cover->columns - 1);
    const int32_t top = kwi_floor_between((low.y - MARGIN) / cell, 0, cover->rows - 1);
    const int32_t bottom = kwi_floor_between((high.y + MARGIN) / cell, 0, cover->rows - 1);
    const size_t width = (size_t)right - (size_t)left + 1;
    for (int32_t row = top; row <= bottom; row++) {
        memset(cells + (size_t)row * (size_t)cover->columns + left, 1, width);
    }
    return width * ((size_t)bottom - (size_t)top + 1);
}

bool kwi_compound_make_cover(kw_compound *compound) {
    if (compound->entry_count == 0) {
        return true;
    }
    choose_cells(compound, compound->nodes[1]);
    const size_t count = (size_t)compound->cover.columns * (size_t)compound->cover.rows;
    uint8_t *cells = KW_NEW(compound->allocator, uint8_t, count);
    compound->cover.cells = cells;
    // Many large parts would mark the same cells over and over. All cells are then marked at once.
    const uint64_t most_work =
        count + (uint64_t)CELLS_FOR_EACH_PART * (uint64_t)compound->entry_count;
    uint64_t work = 0;
    for (int32_t i = 0; cells && i < compound->entry_count && work <= most_work; i++) {
        work += mark(compound, compound->entries[i].bounds, cells);
    }
    if (cells && work > most_work) {
        memset(cells, 1, count);
    }
    return cells != NULL;
}
