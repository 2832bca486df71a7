// Pushing a circle or an upright rectangle out of tiles, which is what most tasks that touch
// terrain need. It takes the same pushes as kwi_placed_push_out, but a tile is upright too, so each
// is a few subtractions and no Minkowski sum.
#include "collide/shape/local.h"

#include <kowaza/tiles.h>

enum { MOST_PUSHES = 4 };

// After a push the shape touches a tile, and may be this many pixels inside it by rounding.
#define ROUNDING 1e-6

// An upright rectangle, which may be a point, grown by a radius.
typedef struct rounded {
    kwi_bounds core;
    double radius;
} rounded;

static bool is_solid(const kw_tiles *tiles, int32_t column, int32_t row) {
    return kw_tiles_flag(tiles, column, row) == KW_TILE_SOLID;
}

static kwi_vec shared_middle(kwi_bounds core, kwi_bounds tile) {
    const kwi_vec low = {kwi_between(core.low.x, tile.low.x, tile.high.x),
                         kwi_between(core.low.y, tile.low.y, tile.high.y)};
    const kwi_vec high = {kwi_between(core.high.x, tile.low.x, tile.high.x),
                          kwi_between(core.high.y, tile.low.y, tile.high.y)};
    return kwi_vec_scale(kwi_vec_add(low, high), 0.5);
}

// Keeps the push out of one solid tile if it is the deepest so far, and leaves by an open side.
// False if two ways out are equally short, which is left to the general code.
static bool try_tile(rounded shape, const kw_tiles *tiles, int32_t column, int32_t row,
                     kwi_exact_hit *deepest) {
    const kwi_vec size = kwi_vec_of(tiles->tile_size);
    const kwi_bounds tile = {{column * size.x, row * size.y},
                             {(column + 1) * size.x, (row + 1) * size.y}};
    const kwi_vec before = kwi_vec_sub(tile.low, shape.core.high);
    const kwi_vec after = kwi_vec_sub(shape.core.low, tile.high);
    const kwi_vec gap = {kwi_most(before.x, after.x), kwi_most(before.y, after.y)};
    const bool at_corner = gap.x > 0 && gap.y > 0;
    const double distance = at_corner ? kwi_vec_length(gap) : kwi_most(gap.x, gap.y);
    if (shape.radius - distance <= deepest->depth) {
        return true;
    }
    const int32_t across =
        (at_corner || gap.x > gap.y) * ((after.x > before.x) - (after.x < before.x));
    const int32_t down =
        (at_corner || gap.y > gap.x) * ((after.y > before.y) - (after.y < before.y));
    if (across == 0 && down == 0) {
        return false;
    }
    if ((across != 0 && is_solid(tiles, column + across, row)) ||
        (down != 0 && is_solid(tiles, column, row + down))) {
        return true;
    }
    kwi_vec point = shared_middle(shape.core, tile);
    point.x = across == 0 ? point.x : (across > 0 ? tile.high.x : tile.low.x);
    point.y = down == 0 ? point.y : (down > 0 ? tile.high.y : tile.low.y);
    const kwi_vec normal = at_corner ? (kwi_vec){across * gap.x / distance, down * gap.y / distance}
                                     : (kwi_vec){across, down};
    *deepest = (kwi_exact_hit){point, normal, shape.radius - distance, 0};
    return true;
}

static bool find_deepest(rounded shape, const kw_tiles *tiles, kwi_exact_hit *deepest) {
    const kwi_bounds bounds = kwi_bounds_grow(shape.core, shape.radius);
    const kwi_vec size = kwi_vec_of(tiles->tile_size);
    const int32_t left = kwi_floor_between(bounds.low.x / size.x, 0, tiles->columns);
    const int32_t top = kwi_floor_between(bounds.low.y / size.y, 0, tiles->rows);
    const int32_t right = kwi_floor_between(bounds.high.x / size.x, -1, tiles->columns - 1);
    const int32_t bottom = kwi_floor_between(bounds.high.y / size.y, -1, tiles->rows - 1);
    for (int32_t row = top; row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            if (is_solid(tiles, column, row) && !try_tile(shape, tiles, column, row, deepest)) {
                return false;
            }
        }
    }
    return true;
}

bool kwi_push_out_of_tiles(const kwi_convex *convex, const kwi_placed *grid, kwi_exact_hit *hit) {
    const bool is_circle = convex->count == 1 && !convex->thin;
    if (grid->shape->type != KW_SHAPE_TILES || !(is_circle || convex->upright)) {
        return false;
    }
    const kwi_bounds core =
        is_circle ? (kwi_bounds){convex->points[0], convex->points[0]} : convex->bounds;
    kwi_vec total = {0, 0};
    kwi_vec point = {0, 0};
    for (int32_t i = 0; i < MOST_PUSHES; i++) {
        const rounded moved = {kwi_bounds_move(core, kwi_vec_sub(total, grid->origin)),
                               convex->radius};
        kwi_exact_hit deepest = {.depth = i == 0 ? 0 : ROUNDING};
        if (!find_deepest(moved, grid->shape->as.tiles, &deepest)) {
            return false;
        }
        if (kwi_vec_is_zero(deepest.normal)) {
            break;
        }
        point = i == 0 ? kwi_vec_add(grid->origin, deepest.point) : point;
        total = kwi_vec_along(total, deepest.normal, deepest.depth);
    }
    *hit = (kwi_exact_hit){point, kwi_vec_unit(total), kwi_vec_length(total), 0};
    return kwi_vec_length(total) > ROUNDING;
}
