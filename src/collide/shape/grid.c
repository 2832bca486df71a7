// Cuts masks and tiles into pieces. Both are read as rows of bits, a chunk at a time.
#include "base/bits.h"
#include "collide/mask/mask.h"
#include "collide/shape/placed.h"

#include <kowaza/tiles.h>

enum { CHUNK = KWI_STRIP - 2 }; // cells, which leaves room for a neighbour at each end

enum { TILES_FOR_ONE_WORK = 8 }; // reading this many takes about as long as visiting a piece

// In cells. It keeps a cell that is only touched from being lost to rounding.
#define MARGIN 1e-6

typedef struct scan {
    const kw_mask *mask;   // either this
    const kw_tiles *tiles; // or this
    int32_t columns, rows;
    kwi_vec origin, cell;
    const kwi_convex *mover;
    const kwi_search *search;
    kwi_piece_visitor visit;
    void *context;
} scan;

// Bit i tells whether cell first + i of the row has that flag.
static uint64_t read_cells(const scan *grid, int32_t row, int32_t first, int32_t count,
                           kw_tile_flag flag) {
    if (grid->mask) {
        return flag == KW_TILE_SOLID ? kwi_mask_read(grid->mask, first, row) & kwi_low_bits(count)
                                     : 0;
    }
    uint64_t bits = 0;
    for (int32_t i = 0; i < count; i++) {
        bits |= (uint64_t)(kw_tiles_flag(grid->tiles, first + i, row) == flag) << i;
    }
    return bits;
}

static bool visit_cells(const scan *grid, int32_t row, int32_t first, int32_t count,
                        uint32_t covered, bool one_way) {
    const kwi_vec origin = grid->origin;
    const int32_t end_row = row + (grid->search->cut == KWI_CUT_SEAMS ? 2 : 1);
    const kwi_bounds bounds = {
        {origin.x + first * grid->cell.x, origin.y + row * grid->cell.y},
        {origin.x + (first + count) * grid->cell.x, origin.y + end_row * grid->cell.y}};
    kwi_piece piece;
    kwi_convex_from_bounds(&piece.convex, bounds);
    piece.covered = covered;
    piece.one_way = one_way;
    kwi_search_count(grid->search, 1);
    return grid->visit(grid->context, &piece);
}

static bool visit_runs(const scan *grid, int32_t row, int32_t first, int32_t count) {
    uint64_t bits = read_cells(grid, row, first, count, KW_TILE_SOLID);
    if (grid->search->cut == KWI_CUT_SEAMS) {
        bits &= read_cells(grid, row + 1, first, count, KW_TILE_SOLID);
    }
    while (bits != 0) {
        const int32_t start = (int32_t)kwi_lowest_bit(bits);
        const int32_t length = (int32_t)kwi_lowest_bit(~(bits >> start));
        if (visit_cells(grid, row, first + start, length, 0, false)) {
            return true;
        }
        bits &= ~kwi_low_bits(start + length);
    }
    return false;
}

static uint32_t side_if(uint64_t bits, uint32_t index, kwi_side side) {
    return (bits >> index & 1) != 0 ? side : 0;
}

static bool visit_rim(const scan *grid, int32_t row, int32_t first, int32_t count) {
    const uint64_t left = read_cells(grid, row, first - 1, count + 2, KW_TILE_SOLID);
    const uint64_t solid = left >> 1 & kwi_low_bits(count);
    const uint64_t right = left >> 2;
    const uint64_t platforms = grid->search->cut == KWI_CUT_PLATFORMS
                                   ? read_cells(grid, row, first, count, KW_TILE_ONE_WAY)
                                   : 0;
    if ((solid | platforms) == 0) {
        return false;
    }
    const uint64_t above = read_cells(grid, row - 1, first, count, KW_TILE_SOLID);
    const uint64_t below = read_cells(grid, row + 1, first, count, KW_TILE_SOLID);
    const uint64_t platforms_around =
        platforms ? left | read_cells(grid, row, first - 1, count + 2, KW_TILE_ONE_WAY) : 0;
    uint64_t rim = (solid & ~(left & right & above & below)) | platforms;
    for (; rim != 0; rim &= rim - 1) {
        const uint32_t i = kwi_lowest_bit(rim);
        const bool one_way = (platforms >> i & 1) != 0;
        const uint64_t beside = one_way ? platforms_around : left;
        const uint32_t covered =
            side_if(beside, i, KWI_SIDE_LEFT) | side_if(beside, i + 2, KWI_SIDE_RIGHT) |
            side_if(above, i, KWI_SIDE_TOP) | side_if(below, i, KWI_SIDE_BOTTOM);
        if (visit_cells(grid, row, first + (int32_t)i, 1, covered, one_way)) {
            return true;
        }
    }
    return false;
}

// The range of x that the mover passes over between two heights.
static bool find_span(const scan *grid, double top, double bottom, double *left, double *right) {
    const kwi_vec delta = grid->search->delta;
    if (kwi_vec_is_zero(delta)) {
        return kwi_convex_span(grid->mover, top, bottom, left, right);
    }
    const kwi_bounds *bounds = &grid->mover->bounds;
    double start = 0;
    double end = *grid->search->limit;
    if (delta.y != 0) {
        const double at_top = (top - bounds->high.y) / delta.y;
        const double at_bottom = (bottom - bounds->low.y) / delta.y;
        start = kwi_most(start, kwi_least(at_top, at_bottom));
        end = kwi_least(end, kwi_most(at_top, at_bottom));
    }
    *left = bounds->low.x + kwi_least(start * delta.x, end * delta.x);
    *right = bounds->high.x + kwi_most(start * delta.x, end * delta.x);
    return start <= end;
}

// The cells that touch a range on one axis. False if there are none.
static bool find_cells(double low, double high, double cell, int32_t count, int32_t *first,
                       int32_t *last) {
    *first = kwi_floor_between(low / cell - MARGIN, 0, count);
    *last = kwi_floor_between(high / cell + MARGIN, -1, count - 1);
    return *first <= *last;
}

static bool visit_row(const scan *grid, int32_t row) {
    const double top = grid->origin.y + (row - MARGIN) * grid->cell.y;
    const double bottom = grid->origin.y + (row + 1 + MARGIN) * grid->cell.y;
    kwi_search_count(grid->search, 1);
    double left;
    double right;
    int32_t first;
    int32_t last;
    if (!find_span(grid, top, bottom, &left, &right) ||
        !find_cells(left - grid->origin.x, right - grid->origin.x, grid->cell.x, grid->columns,
                    &first, &last)) {
        return false;
    }
    while (first <= last) {
        const int32_t count = last - first < CHUNK ? last - first + 1 : CHUNK;
        if (grid->search->cut < KWI_CUT_RIM ? visit_runs(grid, row, first, count)
                                            : visit_rim(grid, row, first, count)) {
            return true;
        }
        kwi_search_count(grid->search, grid->mask ? 1 : 1 + count / TILES_FOR_ONE_WORK);
        first += count;
    }
    return false;
}

bool kwi_each_grid_piece(const kwi_placed *placed, const kwi_convex *mover,
                         const kwi_search *search, kwi_piece_visitor visit, void *context) {
    scan grid = {.origin = placed->origin,
                 .mover = mover,
                 .search = search,
                 .visit = visit,
                 .context = context};
    if (placed->shape->type == KW_SHAPE_MASK) {
        grid.mask = placed->shape->as.mask;
        grid.columns = grid.mask->width;
        grid.rows = grid.mask->height;
        grid.cell = (kwi_vec){1, 1};
    } else {
        grid.tiles = placed->shape->as.tiles;
        grid.columns = grid.tiles->columns;
        grid.rows = grid.tiles->rows;
        grid.cell = kwi_vec_of(grid.tiles->tile_size);
    }
    const kwi_bounds swept = kwi_bounds_sweep(mover->bounds, search->delta);
    int32_t first;
    int32_t last;
    if (!find_cells(swept.low.y - grid.origin.y, swept.high.y - grid.origin.y, grid.cell.y,
                    grid.rows, &first, &last)) {
        return false;
    }
    // In the order of travel, so that an early hit cuts the later rows short.
    for (int32_t i = 0; i <= last - first; i++) {
        if (visit_row(&grid, search->delta.y < 0 ? last - i : first + i)) {
            return true;
        }
    }
    return false;
}
