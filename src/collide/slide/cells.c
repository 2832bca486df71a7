#include "collide/slide/cells.h"

#include "collide/mask/mask.h"

static void set_grid(kwi_cells *cells, kwi_vec cell, int32_t columns, int32_t rows) {
    cells->per_pixel = (kwi_vec){1 / cell.x, 1 / cell.y};
    cells->count = (kwi_vec){columns, rows};
    cells->cell_height = cell.y;
}

void kwi_cells_of_solid(kwi_cells *cells, const kwi_solid *solid) {
    static const uint8_t full = 1;
    static const kw_tiles one_tile = {.cells = &full, .columns = 1, .rows = 1};
    const kw_shape *shape = solid->shape;
    cells->tiles = NULL;
    cells->mask = NULL;
    cells->origin = kwi_vec_add(solid->pos, kwi_vec_of(shape->offset));
    if (shape->type == KW_SHAPE_MASK) {
        cells->mask = shape->as.mask;
        set_grid(cells, (kwi_vec){1, 1}, cells->mask->width, cells->mask->height);
    } else if (shape->type == KW_SHAPE_TILES) {
        const kw_tiles *tiles = shape->as.tiles;
        if (tiles->tile_size.x > 0 && tiles->tile_size.y > 0) {
            cells->tiles = tiles;
            set_grid(cells, kwi_vec_of(tiles->tile_size), tiles->columns, tiles->rows);
        }
    } else if (shape->type == KW_SHAPE_RECT) {
        const kwi_vec half = kwi_vec_of(shape->as.rect.half);
        if (half.x > 0 && half.y > 0) {
            cells->tiles = &one_tile;
            cells->origin = kwi_vec_sub(cells->origin, half);
            set_grid(cells, kwi_vec_scale(half, 2), 1, 1);
        }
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
