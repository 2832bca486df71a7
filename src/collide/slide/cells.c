#include "collide/slide/cells.h"

#include "collide/mask/mask.h"
#include "collide/shape/compound.h"

static void set_grid(kwi_cells *cells, kwi_vec cell, int32_t columns, int32_t rows) {
    cells->per_pixel = (kwi_vec){1 / cell.x, 1 / cell.y};
    cells->count = (kwi_vec){columns, rows};
    cells->cell_height = cell.y;
}

static void set_tiles(kwi_cells *cells, const kw_tiles *tiles, kwi_vec corner, kwi_vec cell) {
    if (tiles->cells && cell.x > 0 && cell.y > 0) {
        cells->tiles = tiles;
        cells->origin = kwi_vec_add(cells->origin, corner);
        set_grid(cells, cell, tiles->columns, tiles->rows);
    }
}

void kwi_cells_of_solid(kwi_cells *cells, const kwi_solid *solid) {
    static const uint8_t full = 1;
    static const kw_tiles one_tile = {.cells = &full, .columns = 1, .rows = 1};
    const kw_shape *shape = solid->shape;
    cells->tiles = NULL;
    cells->mask = NULL;
    cells->origin = kwi_vec_add(solid->pos, kwi_vec_of(shape->offset));
    cells->is_rough = shape->type == KW_SHAPE_COMPOUND;
    if (shape->type == KW_SHAPE_MASK) {
        cells->mask = shape->as.mask;
        set_grid(cells, (kwi_vec){1, 1}, cells->mask->width, cells->mask->height);
    } else if (shape->type == KW_SHAPE_TILES) {
        set_tiles(cells, shape->as.tiles, (kwi_vec){0, 0}, kwi_vec_of(shape->as.tiles->tile_size));
    } else if (shape->type == KW_SHAPE_RECT) {
        const kwi_vec half = kwi_vec_of(shape->as.rect.half);
        set_tiles(cells, &one_tile, kwi_vec_negate(half), kwi_vec_scale(half, 2));
    } else if (shape->type == KW_SHAPE_COMPOUND) {
        const kw_compound *compound = shape->as.compound;
        set_tiles(cells, &compound->cover, kwi_vec_of(compound->cover_corner),
                  kwi_vec_of(compound->cover.tile_size));
    }
}

int kwi_cells_search_box(const kwi_cells *cells, kwi_cell_box box) {
    if (cells->mask) {
        const bool has_solid =
            kwi_mask_has_solid(cells->mask, box.left, box.top, box.right, box.bottom);
        return has_solid ? KW_TILE_SOLID : KW_TILE_EMPTY;
    }
    int flags = KW_TILE_EMPTY;
    for (int32_t row = box.top; row <= box.bottom; row++) {
        for (int32_t column = box.left; column <= box.right && !(flags & KW_TILE_SOLID); column++) {
            flags |= kwi_tile_flags_at(cells->tiles, column, row);
        }
    }
    return flags;
}

int kwi_cells_in_area(const kwi_cells *cells, kwi_bounds area) {
    const kwi_bounds at = kwi_cells_locate(cells, area);
    const kwi_cell_box box = {(int32_t)kwi_between(at.low.x, 0, cells->count.x),
                              (int32_t)kwi_between(at.low.y, 0, cells->count.y),
                              (int32_t)kwi_between(at.high.x + 1, 0, cells->count.x) - 1,
                              (int32_t)kwi_between(at.high.y + 1, 0, cells->count.y) - 1};
    const bool is_empty = box.left > box.right || box.top > box.bottom;
    return is_empty ? KW_TILE_EMPTY : kwi_cells_in_box(cells, box);
}

bool kwi_mask_is_level(const kw_mask *mask, int32_t row, int32_t left, int32_t right) {
    const uint64_t span = kwi_low_bits(right - left + 1);
    const uint64_t surface = kwi_mask_read(mask, left, row) & ~kwi_mask_read(mask, left, row - 1);
    return right - left < KWI_STRIP && (surface & span) == span;
}
