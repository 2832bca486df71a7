// Finding the bullets that are on the solid cells of one grid.
#include "collide/mask/mask.h"
#include "world/contact/swarm_grids.h"

// The kernels count cells in floats and in 32-bit integers.
enum { MOST_KERNEL_SIDE = 1 << 15 };

// The cells from `first` to `last`, inclusive. None if `first` is above `last`.
typedef struct span {
    int32_t first, last;
} span;

static span cells_between(float low, float high, int32_t count) {
    if (!(high >= 0 && low < (float)count)) {
        return (span){1, 0};
    }
    return (span){low > 0 ? (int32_t)low : 0, high < (float)count ? (int32_t)high : count - 1};
}

static uint8_t flag_of(const kw_tiles *tiles, int32_t column, int32_t row) {
    const uint8_t value = tiles->cells[(size_t)row * (size_t)tiles->columns + (size_t)column];
    return tiles->flags ? tiles->flags[value] : value != 0;
}

static bool box_is_on_tiles(const kw_tiles *tiles, kwi_box box) {
    const kw_vec2 size = tiles->tile_size;
    const span columns = cells_between(box.left / size.x, box.right / size.x, tiles->columns);
    const span rows = cells_between(box.top / size.y, box.bottom / size.y, tiles->rows);
    uint8_t flags = 0;
    for (int32_t row = rows.first; row <= rows.last; row++) {
        for (int32_t column = columns.first; column <= columns.last; column++) {
            flags |= flag_of(tiles, column, row);
        }
    }
    return (flags & (KW_TILE_SOLID | KW_TILE_ONE_WAY)) != 0;
}

static bool box_is_on_mask(const kw_mask *mask, kwi_box box) {
    const span columns = cells_between(box.left, box.right, mask->width);
    const span rows = cells_between(box.top, box.bottom, mask->height);
    for (int32_t left = columns.first; left <= columns.last;) {
        const uint64_t *strip = &mask->words[kwi_mask_index(mask, left / KWI_STRIP, 0)];
        uint64_t pixels = 0;
        for (int32_t row = rows.first; row <= rows.last; row++) {
            pixels |= strip[row];
        }
        if ((pixels & kwi_bitset_span((uint32_t)left, (uint32_t)columns.last + 1)) != 0) {
            return true;
        }
        left = (int32_t)kwi_bitset_next_word((uint32_t)left);
    }
    return false;
}

// Holds the bullet, over its whole move if that is tested.
static kwi_box box_of_row(const kwi_swarm_grid *grid, uint32_t row) {
    kwi_swarm *swarm = grid->kind->swarm;
    const kw_vec2 pos = kwi_swarm_pos(swarm, row);
    const kw_vec2 to = kw_vec_sub(pos, grid->origin);
    kw_vec2 from = to;
    if (grid->sweeps) {
        from = kw_vec_sub(kw_vec_sub(pos, kwi_swarm_last_move(swarm, row)), grid->previous_origin);
    }
    const kw_vec2 half = kw_vec(grid->half.x + KWI_SKIN, grid->half.y + KWI_SKIN);
    return (kwi_box){kw_min(from.x, to.x) - half.x, kw_min(from.y, to.y) - half.y,
                     kw_max(from.x, to.x) + half.x, kw_max(from.y, to.y) + half.y};
}

static uint64_t find_one_by_one(const kwi_swarm_grid *grid, uint32_t word, uint64_t rows) {
    const kw_shape *shape = &grid->body->shape;
    uint64_t found = 0;
    for (uint64_t rest = rows; rest != 0; rest &= rest - 1) {
        const uint32_t bit = kwi_lowest_bit(rest);
        const kwi_box box = box_of_row(grid, word * KWI_WORD_BITS + bit);
        const bool is_on =
            grid->tiles ? box_is_on_tiles(grid->tiles, box) : box_is_on_mask(shape->as.mask, box);
        found |= (uint64_t)is_on << bit;
    }
    return found;
}

static bool is_point(const kwi_swarm_grid *grid) {
    return grid->half.x == 0 && grid->half.y == 0;
}

// The kernel for tiles takes bullets that cover at most two tiles each way.
static bool has_kernel(const kwi_swarm_grid *grid) {
    const kw_shape *shape = &grid->body->shape;
    if (grid->sweeps) {
        return false;
    }
    if (shape->type == KW_SHAPE_MASK) {
        const kw_mask *mask = shape->as.mask;
        return is_point(grid) && mask->width <= MOST_KERNEL_SIDE &&
               mask->height <= MOST_KERNEL_SIDE;
    }
    const kw_tiles *tiles = grid->tiles;
    const float most_half = 0.49F; // of a tile, with room for rounding
    return grid->half.x < most_half * tiles->tile_size.x &&
           grid->half.y < most_half * tiles->tile_size.y && tiles->columns <= MOST_KERNEL_SIDE &&
           tiles->rows <= MOST_KERNEL_SIDE;
}

uint64_t kwi_grid_find_rows(const kw_world *world, const kwi_swarm_grid *grid, uint32_t word,
                            uint64_t rows) {
    const kwi_swarm_columns *columns = &grid->kind->swarm->columns;
    if (!has_kernel(grid)) {
        return find_one_by_one(grid, word, rows);
    }
    if (grid->body->shape.type == KW_SHAPE_MASK) {
        const kw_mask *mask = grid->body->shape.as.mask;
        const kwi_grid_probe probe = {.origin = grid->origin,
                                      .columns = mask->width,
                                      .rows = mask->height,
                                      .cells = (const uint8_t *)&mask->words[KWI_STRIP_PADDING],
                                      .pitch = (uint32_t)mask->pitch};
        return rows & world->kernels->rows_on_mask(columns, word, &probe);
    }
    const kw_tiles *tiles = grid->tiles;
    const kwi_grid_probe probe = {
        .origin = grid->origin,
        .columns = tiles->columns,
        .rows = tiles->rows,
        .cells = tiles->cells,
        .flags = tiles->flags,
        .cell_size = tiles->tile_size,
        .half = {grid->half.x / tiles->tile_size.x, grid->half.y / tiles->tile_size.y}};
    return rows & world->kernels->rows_on_tiles(columns, word, &probe);
}

static bool circle_overlaps_tiles(const kw_tiles *tiles, kw_vec2 centre, float radius) {
    const kw_vec2 size = tiles->tile_size;
    const span columns =
        cells_between((centre.x - radius) / size.x, (centre.x + radius) / size.x, tiles->columns);
    const span rows =
        cells_between((centre.y - radius) / size.y, (centre.y + radius) / size.y, tiles->rows);
    bool overlaps = false;
    for (int32_t row = rows.first; row <= rows.last; row++) {
        const float top = (float)row * size.y;
        const float down = centre.y - kw_clamp(centre.y, top, top + size.y);
        for (int32_t column = columns.first; column <= columns.last; column++) {
            const float left = (float)column * size.x;
            const float across = centre.x - kw_clamp(centre.x, left, left + size.x);
            const bool reaches = across * across + down * down < radius * radius;
            overlaps |= reaches & flag_of(tiles, column, row) & KW_TILE_SOLID;
        }
    }
    return overlaps;
}

// What is exactly on the edge of a cell is left to the general test, which has rules for that.
static bool is_inside_a_cell(const kwi_swarm_grid *grid, kw_vec2 pos) {
    const kw_shape *shape = &grid->body->shape;
    const kw_vec2 size = shape->type == KW_SHAPE_TILES ? shape->as.tiles->tile_size : kw_vec(1, 1);
    const kw_vec2 cell = kw_vec(pos.x / size.x, pos.y / size.y);
    return cell.x != (float)(int32_t)cell.x && cell.y != (float)(int32_t)cell.y;
}

bool kwi_grid_overlaps_row(const kw_world *world, const kwi_swarm_grid *grid, uint32_t row) {
    kwi_swarm *swarm = grid->kind->swarm;
    const kw_shape *shape = &grid->body->shape;
    const kw_vec2 pos = kwi_swarm_pos(swarm, row);
    const kw_vec2 on_grid = kw_vec_sub(pos, grid->origin);
    const bool cells_are_solid = shape->type != KW_SHAPE_COMPOUND;
    if (cells_are_solid && is_point(grid) && has_kernel(grid) && is_inside_a_cell(grid, on_grid)) {
        return true;
    }
    if (shape->type == KW_SHAPE_TILES &&
        world->contacts->summaries[swarm->kind].form == KWI_PROXY_CIRCLE) {
        return circle_overlaps_tiles(shape->as.tiles, on_grid, grid->half.x);
    }
    const kw_shape bullet =
        kwi_bullet_shape(world, &(kwi_bullet){swarm, kwi_swarm_volley_of_row(swarm, row), row});
    return kw_shape_overlaps(shape, grid->body->pos, &bullet, pos);
}
