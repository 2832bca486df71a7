#include <kowaza/tiles.h>

#include "collide/vector.h"

kw_tile_flag kw_tiles_flag(const kw_tiles *tiles, int32_t column, int32_t row) {
    if (column < 0 || column >= tiles->columns || row < 0 || row >= tiles->rows) {
        return KW_TILE_EMPTY;
    }
    const uint8_t value = tiles->cells[(size_t)row * (size_t)tiles->columns + (size_t)column];
    if (!tiles->flags) {
        return value != 0 ? KW_TILE_SOLID : KW_TILE_EMPTY;
    }
    const uint8_t flags = tiles->flags[value];
    return (flags & KW_TILE_SOLID) != 0 ? KW_TILE_SOLID : (kw_tile_flag)(flags & KW_TILE_ONE_WAY);
}

// How many cells a range overlaps on one axis.
static int32_t count_cells(double start, double size, double cell, int32_t count, int32_t *first) {
    if (!isfinite(start + size + cell) || size < 0 || cell <= 0 || count < 1) {
        return 0;
    }
    *first = kwi_floor_between(start / cell, 0, count);
    const int32_t end = size > 0 ? kwi_ceil_between((start + size) / cell, 0, count)
                                 : kwi_floor_between(start / cell, -1, count - 1) + 1;
    return end - *first;
}

kw_recti kw_tiles_range(const kw_tiles *tiles, kw_vec2 pos, kw_rect area) {
    kw_recti range = {0};
    range.w =
        count_cells((double)area.x - pos.x, area.w, tiles->tile_size.x, tiles->columns, &range.x);
    range.h =
        count_cells((double)area.y - pos.y, area.h, tiles->tile_size.y, tiles->rows, &range.y);
    return range.w > 0 && range.h > 0 ? range : (kw_recti){0};
}
