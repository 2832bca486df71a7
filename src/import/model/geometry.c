// Where cells and tiles lie, on each of the four kinds of grid.
#include "import/model/model.h"

// Staggered and hexagonal cells are shifted by half their size, so an odd pixel is dropped.
static kw_vec2 cell_size(const kwi_map_grid *grid) {
    const bool staggers = grid->orientation == KWI_STAGGERED || grid->orientation == KWI_HEXAGONAL;
    const int32_t mask = staggers ? ~1 : ~0;
    return kw_vec((float)(grid->width & mask), (float)(grid->height & mask));
}

// The distance between two staggered rows or columns, whose cells are `length` pixels that way.
static float staggered_pitch(const kwi_map_grid *grid, float length) {
    const int32_t slope = ((int32_t)length - grid->side) / 2;
    return (float)(slope + grid->side);
}

kw_vec2 kwi_map_pitch(const kwi_map_grid *grid) {
    const kw_vec2 size = cell_size(grid);
    if (grid->orientation == KWI_ORTHOGONAL) {
        return size;
    }
    if (grid->orientation == KWI_ISOMETRIC) {
        return kw_vec_scale(size, 0.5F);
    }
    return grid->staggers_columns ? kw_vec(staggered_pitch(grid, size.x), size.y)
                                  : kw_vec(size.x, staggered_pitch(grid, size.y));
}

kw_rect kwi_map_cell_box(const kwi_map_grid *grid, int32_t column, int32_t row) {
    const kw_vec2 size = cell_size(grid);
    const kw_vec2 pitch = kwi_map_pitch(grid);
    kw_rect box = {column * pitch.x, row * pitch.y, size.x, size.y};
    if (grid->orientation == KWI_ISOMETRIC) {
        box.x = grid->origin_x + (column - row - 1) * pitch.x;
        box.y = (column + row) * pitch.y;
    } else if (grid->orientation != KWI_ORTHOGONAL && grid->staggers_columns) {
        box.y += kwi_map_is_shifted(grid, column) ? size.y / 2 : 0;
    } else if (grid->orientation != KWI_ORTHOGONAL) {
        box.x += kwi_map_is_shifted(grid, row) ? size.x / 2 : 0;
    }
    return box;
}

kw_rect kwi_map_grid_box(const kwi_map_grid *grid, kw_recti cells) {
    const kw_vec2 size = cell_size(grid);
    const kw_vec2 pitch = kwi_map_pitch(grid);
    kw_rect box = {cells.x * pitch.x, cells.y * pitch.y, cells.w * pitch.x, cells.h * pitch.y};
    if (grid->orientation == KWI_ISOMETRIC) {
        const int32_t diagonals = cells.w + cells.h;
        return (kw_rect){grid->origin_x + (cells.x - cells.y - cells.h) * pitch.x,
                         (cells.x + cells.y) * pitch.y, (float)kw_floor(diagonals * pitch.x),
                         (float)kw_floor(diagonals * pitch.y)};
    }
    if (grid->orientation != KWI_ORTHOGONAL && grid->staggers_columns) {
        box.w += pitch.x - grid->side;
        box.h += cells.w > 1 ? size.y / 2 : 0;
    } else if (grid->orientation != KWI_ORTHOGONAL) {
        box.h += pitch.y - grid->side;
        box.w += cells.h > 1 ? size.x / 2 : 0;
    }
    return box;
}

// Mirrors a vector as a cell's bits say. The diagonal flip comes first.
static kw_vec2 flip_vector(kw_vec2 vector, uint32_t flags) {
    if (flags & KWI_CELL_DIAGONAL) {
        vector = kw_vec(vector.y, vector.x);
    }
    return kw_vec(flags & KWI_CELL_FLIP_X ? -vector.x : vector.x,
                  flags & KWI_CELL_FLIP_Y ? -vector.y : vector.y);
}

// On a hexagonal map two of the bits turn the tile, after it has been mirrored.
static kw_vec2 turn_vector(kw_vec2 vector, uint32_t flags) {
    const int32_t sixths =
        (flags & KWI_CELL_DIAGONAL ? 1 : 0) + (flags & KWI_CELL_TURN_120 ? 2 : 0);
    vector = flip_vector(vector, flags & ~(uint32_t)KWI_CELL_DIAGONAL);
    if (sixths == 3) {
        return kw_vec_scale(vector, -1);
    }
    return sixths == 0 ? vector : kw_vec_rotate(vector, sixths * KW_TAU / 6);
}

kwi_placement kwi_map_place_tile(const kwi_map_grid *grid, const kwi_map_tile *tile, kw_rect box,
                                 uint32_t flags) {
    kw_vec2 size = {box.w, box.h};
    kw_vec2 scale = {box.w / tile->source.w, box.h / tile->source.h};
    if (tile->keeps_aspect) {
        scale.x = scale.y = kw_min(scale.x, scale.y);
        size = kw_vec(tile->source.w * scale.x, tile->source.h * scale.y);
    }
    kw_vec2 centre = {box.x + box.w / 2 + tile->offset.x * scale.x,
                      box.y + box.h / 2 + tile->offset.y * scale.y};
    kwi_placement place = {.across = {size.x, 0}, .down = {0, size.y}};
    if (grid->orientation == KWI_HEXAGONAL) {
        place.across = turn_vector(place.across, flags);
        place.down = turn_vector(place.down, flags);
    } else {
        place.across = flip_vector(place.across, flags);
        place.down = flip_vector(place.down, flags);
        // A tile whose width and height are swapped keeps its bottom left corner.
        const float shift = flags & KWI_CELL_DIAGONAL ? (box.h - box.w) / 2 : 0;
        centre = kw_vec_add(centre, kw_vec(shift, shift));
    }
    place.origin = kw_vec_sub(centre, kw_vec_scale(kw_vec_add(place.across, place.down), 0.5F));
    return place;
}

kwi_placement kwi_map_place_cell(const kwi_layer_content *content, int32_t column, int32_t row,
                                 uint32_t cell) {
    const kwi_map_tile *tile = kwi_cell_tile(content, cell);
    const kw_rect box = kwi_map_cell_box(&content->grid, column, row);
    // A tile that is larger than its cell grows upwards and to the right.
    const kw_rect grown = {box.x, box.y + box.h - tile->size.y, tile->size.x, tile->size.y};
    return kwi_map_place_tile(&content->grid, tile, grown, cell);
}

kw_rect kwi_map_points_box(const kw_vec2 *points, int32_t count) {
    kw_vec2 low = points[0];
    kw_vec2 high = low;
    for (int32_t i = 1; i < count; i++) {
        low = kw_vec(kw_min(low.x, points[i].x), kw_min(low.y, points[i].y));
        high = kw_vec(kw_max(high.x, points[i].x), kw_max(high.y, points[i].y));
    }
    return (kw_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

kw_rect kwi_map_placement_box(const kwi_placement *place) {
    const kw_vec2 corners[] = {place->origin, kwi_placement_at(place, kw_vec(1, 0)),
                               kwi_placement_at(place, kw_vec(1, 1)),
                               kwi_placement_at(place, kw_vec(0, 1))};
    return kwi_map_points_box(corners, KW_COUNT(corners));
}
