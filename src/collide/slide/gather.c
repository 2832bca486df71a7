// Cuts the solids around a sweep into obstacles.
#include "base/bits.h"
#include "collide/mask/mask.h"
#include "collide/shape/compound.h"
#include "collide/slide/sweep.h"

#include <kowaza/tiles.h>

// A move that crosses more cells than this on both axes reads only those along its way.
enum { LONG_MOVE_CELLS = 16 };

// Whether a shape is a box grown by a radius. If so, this gives both, measured from its position.
KWI_INLINE bool as_rounded_box(const kw_shape *shape, kwi_bounds *core, double *radius) {
    kwi_vec from = {0, 0};
    kwi_vec to = {0, 0};
    bool fits = true;
    *radius = 0;
    if (shape->type == KW_SHAPE_RECT) {
        to = kwi_vec_of(shape->as.rect.half);
        from = kwi_vec_negate(to);
        fits = to.x > 0 && to.y > 0;
    } else if (shape->type == KW_SHAPE_CIRCLE) {
        *radius = shape->as.circle.radius;
        fits = *radius > 0;
    } else if (shape->type == KW_SHAPE_CAPSULE) {
        const kwi_vec start = kwi_vec_of(shape->as.capsule.from);
        const kwi_bounds ends =
            kwi_bounds_include((kwi_bounds){start, start}, kwi_vec_of(shape->as.capsule.to));
        from = ends.low;
        to = ends.high;
        *radius = shape->as.capsule.radius;
        fits = *radius > 0 && (from.x == to.x || from.y == to.y);
    } else {
        fits = shape->type == KW_SHAPE_POINT;
    }
    *core = kwi_bounds_move((kwi_bounds){from, to}, kwi_vec_of(shape->offset));
    return fits;
}

static void find_nothing(void *context, kwi_sweeper *sweeper, kwi_bounds area) {
    (void)context;
    (void)sweeper;
    (void)area;
}

void kwi_sweeper_init(kwi_sweeper *sweeper, const kw_shape *shape, kwi_vec pos,
                      kwi_solid_finder find, void *context) {
    const double tolerance = kwi_tolerance_at(pos);
    sweeper->shape = shape;
    sweeper->tolerance = tolerance;
    sweeper->find = find;
    sweeper->context = context;
    sweeper->margin = (kwi_vec){8 * tolerance, 8 * tolerance};
    sweeper->ignored_count = 0;
    sweeper->ignores_one_way = false;
    sweeper->is_complete = false;
    sweeper->is_rounded_box = as_rounded_box(shape, &sweeper->core, &sweeper->radius);
    // A point or a segment gets a thickness of twice the tolerance, or no seam would stop it.
    if (sweeper->is_rounded_box) {
        if (shape->type == KW_SHAPE_POINT) {
            sweeper->core = kwi_bounds_grow(sweeper->core, 2 * tolerance);
        } else if (sweeper->radius > 0) {
            sweeper->radius = kwi_most(sweeper->radius, 2 * tolerance);
        }
        sweeper->bounds = kwi_bounds_grow(sweeper->core, sweeper->radius);
        return;
    }
    kwi_placed placed;
    if (kwi_place_shape(&placed, shape, (kwi_vec){0, 0})) {
        sweeper->bounds = kwi_bounds_grow(placed.hull.bounds, placed.hull.thin ? 2 * tolerance : 0);
    } else {
        sweeper->bounds = (kwi_bounds){{0, 0}, {0, 0}};
        sweeper->find = find_nothing;
    }
}

void kwi_find_one_solid(void *context, kwi_sweeper *sweeper, kwi_bounds area) {
    (void)area;
    kwi_sweeper_add(sweeper, context, KWI_SOLID_MOVING);
}

void kwi_sweeper_ignore(kwi_sweeper *sweeper, const kwi_solid *solid) {
    if (sweeper->ignored_count < KWI_MAX_IGNORED) {
        sweeper->ignored[sweeper->ignored_count++] = solid;
        sweeper->is_complete = false;
    }
}

// One solid that is being cut.
typedef struct cutting {
    kwi_sweeper *sweeper;
    const kwi_solid *solid;
    kwi_solid_role role;
    kwi_vec pos, move;
    kwi_bounds area; // all that the sweeper's area passes over, as the solid sees it
} cutting;

// When the list is full, its obstacles are tested and forgotten, so any number of them works.
KWI_INLINE kwi_obstacle *add_box(const cutting *cut, kwi_bounds core, bool one_way) {
    kwi_sweeper *sweeper = cut->sweeper;
    if (sweeper->count == KWI_MAX_OBSTACLES) {
        kwi_sweeper_test(sweeper);
        sweeper->count = 0;
        sweeper->is_complete = false;
    }
    kwi_obstacle *obstacle = &sweeper->obstacles[sweeper->count++];
    obstacle->core = core;
    obstacle->radius = 0;
    obstacle->move = cut->move;
    obstacle->solid = cut->solid;
    obstacle->shape = NULL;
    obstacle->role = cut->role;
    obstacle->one_way = one_way || cut->solid->one_way;
    return obstacle;
}

static void add_convex(const cutting *cut, const kw_shape *shape, kwi_vec pos, bool one_way) {
    // A point or a segment needs a thickness, or it would slip between two rows of a mover's cells.
    const bool is_thin = shape->type == KW_SHAPE_POINT || shape->type == KW_SHAPE_SEGMENT;
    const double skin =
        is_thin && !kwi_is_simple(cut->sweeper->shape) ? 2 * cut->sweeper->tolerance : 0;
    kwi_bounds core;
    double radius;
    if (as_rounded_box(shape, &core, &radius)) {
        core = kwi_bounds_move(core, pos);
        if (kwi_bounds_touch(kwi_bounds_grow(core, radius), cut->area)) {
            add_box(cut, core, one_way)->radius = radius + skin;
        }
        return;
    }
    const kwi_vec origin = kwi_vec_add(pos, kwi_vec_of(shape->offset));
    kwi_convex convex;
    if (kwi_convex_from_shape(&convex, shape, origin) &&
        kwi_bounds_touch(convex.bounds, cut->area)) {
        kwi_obstacle *obstacle = add_box(cut, convex.bounds, one_way);
        obstacle->shape = shape;
        obstacle->origin = origin;
        obstacle->radius = skin;
    }
}

static void add_path(const cutting *cut, const kw_shape *shape) {
    const kw_vec2 *points = shape->as.path.points;
    const int32_t count = shape->as.path.radius > 0 ? shape->as.path.count : 0;
    const kwi_vec origin = kwi_vec_add(cut->pos, kwi_vec_of(shape->offset));
    for (int32_t i = count > 1 ? 1 : 0; i < count; i++) {
        const kwi_vec from = kwi_vec_of(points[i > 0 ? i - 1 : 0]);
        const kwi_vec to = kwi_vec_of(points[i]);
        const kwi_bounds ends = kwi_bounds_include((kwi_bounds){from, from}, to);
        const kwi_bounds bounds =
            kwi_bounds_grow(kwi_bounds_move(ends, origin), shape->as.path.radius);
        if (kwi_bounds_touch(bounds, cut->area) && kwi_vec_is_finite(kwi_vec_add(from, to))) {
            kwi_obstacle *obstacle = add_box(cut, bounds, false);
            obstacle->shape = shape;
            obstacle->origin = origin;
            obstacle->link = i;
        }
    }
}

static kwi_vec origin_of(const cutting *cut) {
    return kwi_vec_add(cut->pos, kwi_vec_of(cut->solid->shape->offset));
}

static bool add_part(void *context, const kw_compound_part *part) {
    add_convex(context, &part->shape, origin_of(context), part->one_way);
    return false;
}

// A mask or tiles, in its place.
typedef struct cell_grid {
    kwi_vec origin, cell;
    int32_t columns, rows;
} cell_grid;

// Cells `first` up to, but not including, `end`.
typedef struct cell_range {
    int32_t first, end;
} cell_range;

KWI_INLINE cell_range cells_between(double low, double high, double cell, int32_t count) {
    const double scale = 1 / cell;
    return (cell_range){(int32_t)kwi_between(low * scale, 0, count),
                        (int32_t)kwi_between(high * scale + 1, 0, count)};
}

KWI_INLINE kwi_bounds run_bounds(const cell_grid *grid, int32_t row, int32_t first, int32_t end) {
    const kwi_vec origin = grid->origin;
    return (kwi_bounds){{origin.x + first * grid->cell.x, origin.y + row * grid->cell.y},
                        {origin.x + end * grid->cell.x, origin.y + (row + 1) * grid->cell.y}};
}

KWI_INLINE void add_mask_row(const cutting *cut, const cell_grid *grid, int32_t row,
                             cell_range columns) {
    enum { CHUNK = KWI_STRIP - 1 }; // which leaves a clear bit after every run
    for (int32_t x = columns.first; x < columns.end; x += CHUNK) {
        const int32_t count = columns.end - x < CHUNK ? columns.end - x : CHUNK;
        uint64_t bits = kwi_mask_read(cut->solid->shape->as.mask, x, row) & kwi_low_bits(count);
        while (bits != 0) {
            const int32_t start = (int32_t)kwi_lowest_bit(bits);
            const int32_t end = start + (int32_t)kwi_lowest_bit(~(bits >> start));
            add_box(cut, run_bounds(grid, row, x + start, x + end), false);
            bits &= ~kwi_low_bits(end);
        }
    }
}

// Neighbours of one value make one obstacle.
KWI_INLINE void add_tile_row(const cutting *cut, const cell_grid *grid, int32_t row,
                             cell_range columns) {
    const kw_tiles *tiles = cut->solid->shape->as.tiles;
    const uint8_t *cells = tiles->cells + (size_t)row * (size_t)tiles->columns;
    for (int32_t column = columns.first; column < columns.end; column++) {
        const uint8_t value = cells[column];
        const int flags = tiles->flags ? tiles->flags[value] : value != 0;
        if ((flags & (KW_TILE_SOLID | KW_TILE_ONE_WAY)) == 0) {
            continue;
        }
        const int32_t first = column;
        while (column + 1 < columns.end && cells[column + 1] == value) {
            column++;
        }
        add_box(cut, run_bounds(grid, row, first, column + 1), (flags & KW_TILE_SOLID) == 0);
    }
}

// The columns that the sweep in progress crosses in one row. `delta.y` is not zero.
static cell_range columns_on_the_way(const cutting *cut, const cell_grid *grid, int32_t row,
                                     kwi_vec delta) {
    const kwi_sweeper *sweeper = cut->sweeper;
    const kwi_vec pos = kwi_vec_along(sweeper->sweep.pos, cut->move, -sweeper->sweep.start);
    const kwi_bounds mover =
        kwi_bounds_grow(kwi_bounds_move(sweeper->bounds, kwi_vec_sub(pos, grid->origin)), 1);
    const double at_top = (row * grid->cell.y - mover.high.y) / delta.y;
    const double at_bottom = ((row + 1) * grid->cell.y - mover.low.y) / delta.y;
    const double start = kwi_between(at_top, 0, 1) * delta.x;
    const double end = kwi_between(at_bottom, 0, 1) * delta.x;
    return cells_between(mover.low.x + kwi_least(start, end), mover.high.x + kwi_most(start, end),
                         grid->cell.x, grid->columns);
}

static bool add_piece(void *context, const kwi_piece *piece) {
    add_box(context, piece->convex.bounds, false);
    return false;
}

// The sharp tip of a mover could wedge itself between two rows, so obstacles cover those seams.
static void cover_seams(const cutting *cut) {
    kwi_placed placed;
    kwi_convex area;
    kwi_convex_from_bounds(&area, cut->area);
    if (kwi_place_shape(&placed, cut->solid->shape, cut->pos)) {
        kwi_each_grid_piece(&placed, &area, &(kwi_search){.cut = KWI_CUT_SEAMS}, add_piece,
                            (void *)cut);
    }
}

KWI_INLINE void add_grid(const cutting *cut, const cell_grid *grid, bool is_mask) {
    const kwi_bounds area = kwi_bounds_move(cut->area, kwi_vec_negate(grid->origin));
    const cell_range rows = cells_between(area.low.y, area.high.y, grid->cell.y, grid->rows);
    cell_range columns = cells_between(area.low.x, area.high.x, grid->cell.x, grid->columns);
    const kwi_sweep *sweep = &cut->sweeper->sweep;
    const kwi_vec delta = kwi_vec_along(sweep->delta, cut->move, -sweep->duration);
    const bool is_long = fabs(delta.y) > LONG_MOVE_CELLS * grid->cell.y &&
                         fabs(delta.x) > LONG_MOVE_CELLS * grid->cell.x;
    for (int32_t row = rows.first; row < rows.end; row++) {
        if (is_long) {
            columns = columns_on_the_way(cut, grid, row, delta);
            cut->sweeper->is_complete = false;
        }
        if (is_mask) {
            add_mask_row(cut, grid, row, columns);
        } else {
            add_tile_row(cut, grid, row, columns);
        }
    }
    if (!cut->sweeper->is_rounded_box && !is_long) {
        cover_seams(cut);
    }
}

void kwi_sweeper_add(kwi_sweeper *sweeper, const kwi_solid *solid, kwi_solid_role role) {
    for (int32_t i = 0; i < sweeper->ignored_count; i++) {
        if (sweeper->ignored[i] == solid) {
            return;
        }
    }
    cutting cut = {sweeper, solid, role, solid->pos, {0, 0}, sweeper->area};
    if (role == KWI_SOLID_PARKED) {
        cut.pos = kwi_vec_add(solid->pos, solid->move);
    } else if (!kwi_vec_is_zero(solid->move)) {
        cut.move = solid->move;
        cut.area = kwi_bounds_sweep(cut.area, kwi_vec_negate(solid->move));
        sweeper->any_moves = true;
    }
    const kw_shape *shape = solid->shape;
    const kwi_vec origin = origin_of(&cut);
    if (shape->type == KW_SHAPE_TILES) {
        const kw_tiles *tiles = shape->as.tiles;
        const cell_grid grid = {origin, kwi_vec_of(tiles->tile_size), tiles->columns, tiles->rows};
        if (grid.cell.x > 0 && grid.cell.y > 0) {
            add_grid(&cut, &grid, false);
        }
    } else if (shape->type == KW_SHAPE_MASK) {
        const cell_grid grid = {origin, {1, 1}, shape->as.mask->width, shape->as.mask->height};
        add_grid(&cut, &grid, true);
    } else if (shape->type == KW_SHAPE_PATH) {
        add_path(&cut, shape);
    } else if (shape->type == KW_SHAPE_COMPOUND) {
        kwi_compound_each_part(shape->as.compound,
                               kwi_bounds_move(cut.area, kwi_vec_negate(origin)), (kwi_vec){0, 0},
                               add_part, &cut);
    } else {
        add_convex(&cut, shape, cut.pos, false);
    }
}
