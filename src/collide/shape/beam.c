// Finds where a long, thin shape first enters a mask or tiles.
//
// It goes along the beam's longer axis, and asks whether any cell is solid in the box around each
// stretch. Only a stretch that has one is looked at more closely.
#include "collide/mask/mask.h"
#include "collide/shape/local.h"
#include "collide/shape/minkowski.h"

#include <kowaza/tiles.h>

enum { MASK_STRETCH = 32 }; // pixels

// In cells. It keeps a cell that is only touched from being lost to rounding.
#define MARGIN 1e-6

// Cells from `first` to `last`, both included, on x and on y.
typedef struct cell_box {
    int32_t first[2], last[2];
} cell_box;

typedef struct cell_view {
    const kw_mask *mask;   // either this
    const kw_tiles *tiles; // or this
    int32_t size[2];
    kwi_vec origin, cell;
} cell_view;

static cell_view view_of(const kwi_placed *grid) {
    if (grid->shape->type == KW_SHAPE_MASK) {
        const kw_mask *mask = grid->shape->as.mask;
        return (cell_view){mask, NULL, {mask->width, mask->height}, grid->origin, {1, 1}};
    }
    const kw_tiles *tiles = grid->shape->as.tiles;
    return (cell_view){
        NULL, tiles, {tiles->columns, tiles->rows}, grid->origin, kwi_vec_of(tiles->tile_size)};
}

KWI_INLINE int flags_of_tile(const kw_tiles *tiles, uint8_t value) {
    return tiles->flags ? tiles->flags[value] : value != 0;
}

KWI_INLINE bool tiles_have_solid(const kw_tiles *tiles, const cell_box *box) {
    int flags = 0;
    for (int32_t row = box->first[1]; row <= box->last[1]; row++) {
        const uint8_t *cells = tiles->cells + (size_t)row * (size_t)tiles->columns;
        for (int32_t column = box->first[0]; column <= box->last[0]; column++) {
            flags |= flags_of_tile(tiles, cells[column]);
        }
    }
    return (flags & KW_TILE_SOLID) != 0;
}

KWI_INLINE bool has_solid(const cell_view *view, const cell_box *box) {
    if (box->first[0] > box->last[0] || box->first[1] > box->last[1]) {
        return false;
    }
    return view->mask ? kwi_mask_has_solid(view->mask, box->first[0], box->first[1], box->last[0],
                                           box->last[1])
                      : tiles_have_solid(view->tiles, box);
}

KWI_INLINE void set_range(cell_box *box, int axis, double low, double high, int32_t count) {
    box->first[axis] = (int32_t)kwi_between(low - MARGIN, 0, count);
    box->last[axis] = (int32_t)kwi_between(high + (1 + MARGIN), 0, count) - 1;
}

static cell_box cells_under(const cell_view *view, kwi_bounds bounds) {
    const kwi_bounds area = kwi_bounds_move(bounds, kwi_vec_negate(view->origin));
    cell_box box;
    set_range(&box, 0, area.low.x / view->cell.x, area.high.x / view->cell.x, view->size[0]);
    set_range(&box, 1, area.low.y / view->cell.y, area.high.y / view->cell.y, view->size[1]);
    return box;
}

bool kwi_grid_may_overlap(const kwi_placed *grid, kwi_bounds bounds) {
    const cell_view view = view_of(grid);
    const cell_box box = cells_under(&view, bounds);
    return has_solid(&view, &box);
}

// The beam in units of cells, as a band: on the minor axis it covers offset + slope * major,
// plus or minus `reach`.
typedef struct march {
    const cell_view *view;
    const kwi_beam *beam;
    double offset, slope, reach;
    bool forwards[2]; // on each axis, whether the beam runs towards higher cells
    cell_box bounds;
    int32_t found[2];
} march;

KWI_INLINE cell_box stretch_box(const march *walk, int major, int32_t first, int32_t last) {
    const double at_first = walk->offset + walk->slope * first;
    const double at_last = walk->offset + walk->slope * (last + 1);
    cell_box box;
    box.first[major] = first;
    box.last[major] = last;
    set_range(&box, !major, kwi_least(at_first, at_last) - walk->reach,
              kwi_most(at_first, at_last) + walk->reach, walk->view->size[!major]);
    return box;
}

static kwi_bounds cell_bounds(const cell_view *view, const int32_t cell[2]) {
    const kwi_vec origin = view->origin;
    return (kwi_bounds){
        {origin.x + cell[0] * view->cell.x, origin.y + cell[1] * view->cell.y},
        {origin.x + (cell[0] + 1) * view->cell.x, origin.y + (cell[1] + 1) * view->cell.y}};
}

static bool is_solid(const cell_view *view, int32_t column, int32_t row) {
    return view->mask ? (kwi_mask_read(view->mask, column, row) & 1) != 0
                      : kw_tiles_flag(view->tiles, column, row) == KW_TILE_SOLID;
}

// Whether the middle of a cell is so near the beam's middle line that they must overlap.
static bool is_surely_under(const kwi_beam *beam, kwi_bounds cell) {
    const kwi_vec half = kwi_vec_scale(kwi_vec_sub(cell.high, cell.low), 0.5);
    const kwi_vec middle = kwi_vec_sub(kwi_vec_add(cell.low, half), beam->start);
    const double along = kwi_vec_dot(middle, beam->axis);
    const double across = fabs(beam->axis.y) * half.x + fabs(beam->axis.x) * half.y;
    const double clear_of_ends = half.x + half.y;
    return along > clear_of_ends && along < beam->length - clear_of_ends &&
           fabs(kwi_vec_cross(beam->axis, middle)) < (beam->half_width + across) * (1 - MARGIN) &&
           beam->length * MARGIN < 1;
}

// Tests exactly each solid cell of a stretch that is one cell long.
static bool search_line(march *walk, int major, cell_box line) {
    const int minor = !major;
    const int32_t count = line.last[minor] - line.first[minor] + 1;
    walk->found[major] = line.first[major];
    for (int32_t i = 0; i < count; i++) {
        walk->found[minor] = walk->forwards[minor] ? line.first[minor] + i : line.last[minor] - i;
        if (!is_solid(walk->view, walk->found[0], walk->found[1])) {
            continue;
        }
        const kwi_bounds bounds = cell_bounds(walk->view, walk->found);
        if (is_surely_under(walk->beam, bounds)) {
            return true;
        }
        kwi_convex cell;
        kwi_convex_from_bounds(&cell, bounds);
        if (kwi_convex_overlaps(walk->beam->convex, &cell)) {
            return true;
        }
    }
    return false;
}

// A stretch that holds something solid is cut shorter, and one that is clear lets the next grow.
KWI_INLINE bool search_mask(march *walk, int major) {
    const bool forwards = walk->forwards[major];
    int32_t left = walk->bounds.last[major] - walk->bounds.first[major] + 1;
    int32_t length = MASK_STRETCH;
    int32_t clear_in_a_row = 0;
    while (left > 0) {
        length = length < left ? length : left;
        const int32_t first = forwards ? walk->bounds.last[major] + 1 - left
                                       : walk->bounds.first[major] + left - length;
        const cell_box box = stretch_box(walk, major, first, first + length - 1);
        if (has_solid(walk->view, &box)) {
            clear_in_a_row = 0;
            if (length > 1) {
                length /= 2;
                continue;
            }
            if (search_line(walk, major, box)) {
                return true;
            }
        }
        left -= length;
        length = ++clear_in_a_row > 1 && 2 * length <= MASK_STRETCH ? 2 * length : length;
    }
    return false;
}

// A beam is a few tiles wide at most, so the ends and the middle of a line are often all of it.
KWI_INLINE bool line_may_have_solid(const kw_tiles *tiles, int major, const cell_box *line) {
    const size_t along = major ? (size_t)tiles->columns : 1;
    const size_t across = major ? 1 : (size_t)tiles->columns;
    const uint8_t *cells = tiles->cells + (size_t)line->first[major] * along;
    const size_t first = (size_t)line->first[!major];
    const size_t last = (size_t)line->last[!major];
    const int flags = flags_of_tile(tiles, cells[first * across]) |
                      flags_of_tile(tiles, cells[(first + last) / 2 * across]) |
                      flags_of_tile(tiles, cells[last * across]);
    return (flags & KW_TILE_SOLID) != 0 || last - first > 2;
}

// Goes a line of tiles at a time, until the beam ends or leaves the grid.
KWI_INLINE bool search_tiles(march *walk, int major) {
    const kw_tiles tiles = *walk->view->tiles;
    const double slope = walk->slope;
    const double start = walk->offset + kwi_least(slope, 0) - walk->reach - MARGIN;
    const double width = fabs(slope) + 2 * (walk->reach + MARGIN);
    const double size = walk->view->size[!major];
    const int32_t step = walk->forwards[major] ? 1 : -1;
    int32_t at = step > 0 ? walk->bounds.first[major] : walk->bounds.last[major];
    bool has_entered = false;
    for (int32_t left = walk->bounds.last[major] - walk->bounds.first[major]; left >= 0;
         left--, at += step) {
        const double low = start + slope * at;
        const double high = low + width;
        if (!(high >= 0 && low < size)) {
            if (has_entered) {
                break;
            }
            continue;
        }
        has_entered = true;
        cell_box line;
        line.first[major] = at;
        line.last[major] = at;
        line.first[!major] = (int32_t)kwi_most(low, 0);
        line.last[!major] = (int32_t)kwi_least(high, size - 1);
        if (line_may_have_solid(&tiles, major, &line) && search_line(walk, major, line)) {
            return true;
        }
    }
    return false;
}

KWI_INLINE bool search(march *walk, int major) {
    return walk->view->mask ? search_mask(walk, major) : search_tiles(walk, major);
}

bool kwi_beam_first_cell(const kwi_beam *beam, const kwi_placed *grid, kwi_beam_cell *cell) {
    const cell_view view = view_of(grid);
    const kwi_vec from = kwi_vec_sub(beam->start, view.origin);
    const double start[2] = {from.x / view.cell.x, from.y / view.cell.y};
    const double axis[2] = {beam->axis.x / view.cell.x, beam->axis.y / view.cell.y};
    const int major = fabs(axis[1]) > fabs(axis[0]);
    march walk = {.view = &view,
                  .beam = beam,
                  .slope = axis[!major] / axis[major],
                  .reach = beam->half_width / (fabs(axis[major]) * view.cell.x * view.cell.y),
                  .forwards = {axis[0] >= 0, axis[1] >= 0},
                  .bounds = cells_under(&view, beam->convex->bounds)};
    walk.offset = start[!major] - walk.slope * start[major];
    if (!(major == 0 ? search(&walk, 0) : search(&walk, 1))) {
        return false;
    }
    *cell = (kwi_beam_cell){walk.found[0], walk.found[1], cell_bounds(&view, walk.found)};
    return true;
}
