// Tile terrain: a view of a grid of bytes that the caller owns and may change at any time.
// kw_tiles_shape makes it a shape, and kw_shape_move walks a character over it.
#ifndef KOWAZA_TILES_H
#define KOWAZA_TILES_H

#include <kowaza/shape.h>

KW_BEGIN_DECLS

enum { KW_TILE_VALUES = 256 };

typedef enum kw_tile_flag {
    KW_TILE_EMPTY = 0,
    KW_TILE_SOLID = 1,
    KW_TILE_ONE_WAY = 2, // a platform: it stops casts from above, and overlaps nothing
} kw_tile_flag;

// Everything outside the grid is empty.
struct kw_tiles {
    const uint8_t *cells; // columns * rows values, top row first
    int32_t columns, rows;
    kw_vec2 tile_size; // pixels
    // KW_TILE_VALUES entries: the kw_tile_flag of each value. Solid wins over one-way, and other
    // bits are ignored. With NULL, every value but 0 is solid.
    const uint8_t *flags;
};

// What a cell is to collision. KW_TILE_EMPTY outside the grid.
KW_API kw_tile_flag kw_tiles_flag(const kw_tiles *tiles, int32_t column, int32_t row);

// The columns and rows that `area` overlaps when the grid's top left is at `pos`, clipped to the
// grid; all zeros if there are none. A side of length 0 counts as a point.
KW_API kw_recti kw_tiles_range(const kw_tiles *tiles, kw_vec2 pos, kw_rect area);

KW_END_DECLS

#endif
