// Looking up the cells of a grid that lie under the bullets of one word. Each kernel has three
// loops, so that the compiler can vectorise the two around the one that reads the cells.

// The cell that holds a coordinate, or else the nearest of the `count` cells. NaN gives 0.
KWI_INLINE int32_t nearest_cell(float coordinate, float count) {
    const float above_0 = coordinate > 0 ? coordinate : 0;
    return (int32_t)(above_0 < count - 1 ? above_0 : count - 1);
}

KWI_INLINE uint64_t bits_of_word(const uint32_t truths_of_rows[KWI_WORD_BITS]) {
    uint32_t low = 0;
    uint32_t high = 0;
    for (uint32_t i = 0; i < HALF_WORD; i++) {
        low |= bit_at(truths_of_rows[i], i);
        high |= bit_at(truths_of_rows[HALF_WORD + i], i);
    }
    return low | (uint64_t)high << HALF_WORD;
}

KWI_INLINE uint32_t solidity(const kwi_grid_probe *grid, int32_t cell, bool has_flags) {
    return has_flags ? grid->flags[grid->cells[cell]] & KW_TILE_SOLID : grid->cells[cell];
}

KWI_INLINE uint64_t look_up_tiles(const float *x, const float *y, const kwi_grid_probe *grid,
                                  bool has_flags) {
    int32_t top_left[KWI_WORD_BITS];
    int32_t bottom_right[KWI_WORD_BITS];
    uint32_t inside[KWI_WORD_BITS];
    uint32_t on_corner[KWI_WORD_BITS];
    const kw_vec2 size = kw_vec((float)grid->columns, (float)grid->rows);
    for (size_t i = 0; i < KWI_WORD_BITS; i++) {
        const float across = (x[i] - grid->origin.x) / grid->cell_size.x;
        const float down = (y[i] - grid->origin.y) / grid->cell_size.y;
        const kwi_box box = {across - grid->half.x, down - grid->half.y, across + grid->half.x,
                             down + grid->half.y};
        const int32_t left = nearest_cell(box.left, size.x);
        const int32_t right = nearest_cell(box.right, size.x);
        const int32_t top = nearest_cell(box.top, size.y);
        const int32_t bottom = nearest_cell(box.bottom, size.y);
        top_left[i] = top * grid->columns + left;
        bottom_right[i] = bottom * grid->columns + right;
        inside[i] = (box.right >= 0) & (box.left < size.x) & (box.bottom >= 0) & (box.top < size.y);
        on_corner[i] = (left != right) & (top != bottom);
    }
    uint32_t solid[KWI_WORD_BITS];
    KWI_UNROLL
    for (size_t i = 0; i < KWI_WORD_BITS; i++) {
        solid[i] =
            solidity(grid, top_left[i], has_flags) | solidity(grid, bottom_right[i], has_flags);
    }
    // Only a bullet on a corner of the grid covers the other two cells too.
    for (uint64_t rest = bits_of_word(on_corner); rest != 0; rest &= rest - 1) {
        const uint32_t i = kwi_lowest_bit(rest);
        solid[i] |= solidity(grid, top_left[i] + 1, has_flags) |
                    solidity(grid, bottom_right[i] - 1, has_flags);
    }
    for (size_t i = 0; i < KWI_WORD_BITS; i++) {
        solid[i] = inside[i] & (solid[i] != 0);
    }
    return bits_of_word(solid);
}

static uint64_t rows_on_tiles(const kwi_swarm_columns *rows, uint32_t word,
                              const kwi_grid_probe *given) {
    const kwi_grid_probe grid = *given;
    const float *x = rows->x + (size_t)word * KWI_WORD_BITS;
    const float *y = rows->y + (size_t)word * KWI_WORD_BITS;
    return grid.flags ? look_up_tiles(x, y, &grid, true) : look_up_tiles(x, y, &grid, false);
}

// A mask lies in strips of 64 pixels. This reads them in halves, which vectors shift more cheaply.
static uint64_t rows_on_mask(const kwi_swarm_columns *rows, uint32_t word,
                             const kwi_grid_probe *given) {
    const kwi_grid_probe grid = *given;
    const float *x = rows->x + (size_t)word * KWI_WORD_BITS;
    const float *y = rows->y + (size_t)word * KWI_WORD_BITS;
    const kw_vec2 size = kw_vec((float)grid.columns, (float)grid.rows);
    uint32_t places[KWI_WORD_BITS];
    uint32_t shifts[KWI_WORD_BITS];
    uint32_t solid[KWI_WORD_BITS];
    for (size_t i = 0; i < KWI_WORD_BITS; i++) {
        const float across = x[i] - grid.origin.x;
        const float down = y[i] - grid.origin.y;
        const uint32_t column = (uint32_t)nearest_cell(across, size.x);
        const uint32_t row = (uint32_t)nearest_cell(down, size.y);
        places[i] = 2 * (column / KWI_WORD_BITS * grid.pitch + row) + column / HALF_WORD % 2;
        shifts[i] = column % HALF_WORD;
        solid[i] = (across >= 0) & (across < size.x) & (down >= 0) & (down < size.y);
    }
    KWI_UNROLL
    for (size_t i = 0; i < KWI_WORD_BITS; i++) {
        places[i] = kwi_load_u32(grid.cells + (size_t)places[i] * sizeof(uint32_t));
    }
    for (size_t i = 0; i < KWI_WORD_BITS; i++) {
        solid[i] &= places[i] >> shifts[i];
    }
    return bits_of_word(solid);
}
