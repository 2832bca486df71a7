// A solid as upright cells: tiles, a mask, a rectangle, which is one cell, or the cover of a
// compound. A look at a few of them can show that a mover needs no sweep.
#ifndef KOWAZA_COLLIDE_SLIDE_CELLS_H
#define KOWAZA_COLLIDE_SLIDE_CELLS_H

#include "base/cpu.h"
#include "collide/slide/sweep.h"

#include <kowaza/tiles.h>

typedef struct kwi_cells {
    const kw_tiles *tiles; // either this, whose `tile_size` is not used,
    const kw_mask *mask;   // or this, or neither for any other shape
    kwi_vec origin;        // at the start of the step
    kwi_vec per_pixel;     // cells to a pixel
    kwi_vec count;         // columns and rows
    double cell_height;
    bool is_rough; // they are a compound's, and only show where it may be solid
} kwi_cells;

// Columns and rows, with both ends included.
typedef struct kwi_cell_box {
    int32_t left, top, right, bottom;
} kwi_cell_box;

void kwi_cells_of_solid(kwi_cells *cells, const kwi_solid *solid);

// These give the kw_tile_flag bits of all cells in a box or an area together. Once a solid cell is
// found, they may leave out the rest. The box must be within the grid.
int kwi_cells_search_box(const kwi_cells *cells, kwi_cell_box box);
int kwi_cells_in_area(const kwi_cells *cells, kwi_bounds area);

// Whether the pixels from `left` to `right` are solid in a row, and clear in the one above it.
bool kwi_mask_is_level(const kw_mask *mask, int32_t row, int32_t left, int32_t right);

static inline bool kwi_cells_exist(const kwi_cells *cells) {
    return cells->tiles || cells->mask;
}

static inline bool kwi_cells_are_exact(const kwi_cells *cells) {
    return kwi_cells_exist(cells) && !cells->is_rough;
}

// An area in units of cells.
KWI_INLINE kwi_bounds kwi_cells_locate(const kwi_cells *cells, kwi_bounds area) {
    const kwi_vec low = kwi_vec_sub(area.low, cells->origin);
    const kwi_vec high = kwi_vec_sub(area.high, cells->origin);
    const kwi_vec scale = cells->per_pixel;
    return (kwi_bounds){{low.x * scale.x, low.y * scale.y}, {high.x * scale.x, high.y * scale.y}};
}

// Whether an area is all within the grid. If so, this gives the cells that it covers.
KWI_INLINE bool kwi_cells_cover(const kwi_cells *cells, kwi_bounds area, kwi_cell_box *box) {
    const kwi_bounds at = kwi_cells_locate(cells, area);
    if (!(at.low.x >= 0 && at.low.y >= 0 && at.high.x < cells->count.x &&
          at.high.y < cells->count.y)) {
        return false;
    }
    *box = (kwi_cell_box){(int32_t)at.low.x, (int32_t)at.low.y, (int32_t)at.high.x,
                          (int32_t)at.high.y};
    return true;
}

KWI_INLINE double kwi_cells_top_of_row(const kwi_cells *cells, int32_t row) {
    return cells->origin.y + row * cells->cell_height;
}

KWI_INLINE int kwi_tile_flags_at(const kw_tiles *tiles, int32_t column, int32_t row) {
    const uint8_t value = tiles->cells[(size_t)row * (size_t)tiles->columns + (size_t)column];
    return tiles->flags ? tiles->flags[value] & (KW_TILE_SOLID | KW_TILE_ONE_WAY) : value != 0;
}

// Most movers span two tiles each way at most, which need no loop to mispredict.
KWI_INLINE int kwi_cells_in_box(const kwi_cells *cells, kwi_cell_box box) {
    const kw_tiles *tiles = cells->tiles;
    if (cells->mask || ((box.right - box.left) | (box.bottom - box.top)) > 1) {
        return kwi_cells_search_box(cells, box);
    }
    return kwi_tile_flags_at(tiles, box.left, box.top) |
           kwi_tile_flags_at(tiles, box.right, box.top) |
           kwi_tile_flags_at(tiles, box.left, box.bottom) |
           kwi_tile_flags_at(tiles, box.right, box.bottom);
}

// Whether a row has no break from one x to another. It gives up on more than two tiles, which must
// be within the grid.
KWI_INLINE bool kwi_cells_are_floor(const kwi_cells *cells, int32_t row, double left,
                                    double right) {
    const int32_t first = (int32_t)((left - cells->origin.x) * cells->per_pixel.x);
    const int32_t last = (int32_t)((right - cells->origin.x) * cells->per_pixel.x);
    if (cells->mask) {
        return kwi_mask_is_level(cells->mask, row, first, last);
    }
    return last - first <= 1 && kwi_tile_flags_at(cells->tiles, first, row) &&
           kwi_tile_flags_at(cells->tiles, last, row);
}

#endif
