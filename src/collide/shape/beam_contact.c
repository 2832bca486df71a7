// The point, normal and depth of a beam, at the cell where it enters a mask or tiles.
#include "base/bits.h"
#include "collide/mask/mask.h"
#include "collide/shape/local.h"

#include <kowaza/tiles.h>

// A mask's normal is that of its surface within this many pixels.
enum { NORMAL_REACH = 4, WINDOW = 2 * NORMAL_REACH + 1 };

// The sum of the outward normals of all pixel sides in a window. All but those on its border
// cancel, so it is the difference between opposite borders.
static kwi_vec slope_of_window(const kw_mask *mask, int32_t column, int32_t row) {
    const int32_t left = column - NORMAL_REACH;
    int32_t across = 0;
    int32_t down = 0;
    for (int32_t i = 0; i < WINDOW; i++) {
        const uint64_t bits = kwi_mask_read(mask, left, row - NORMAL_REACH + i);
        across += (int32_t)(bits & 1) - (int32_t)(bits >> (WINDOW - 1) & 1);
        if (i == 0 || i == WINDOW - 1) {
            const int32_t count = (int32_t)kwi_count_bits(bits & kwi_low_bits(WINDOW));
            down += i == 0 ? count : -count;
        }
    }
    return (kwi_vec){across, down};
}

static kwi_exact_hit enter_mask(const kwi_beam *beam, const kwi_placed *grid,
                                const kwi_beam_cell *cell) {
    const kw_mask *mask = grid->shape->as.mask;
    const kwi_vec slope = slope_of_window(mask, cell->column, cell->row);
    const kwi_vec normal =
        kwi_vec_is_zero(slope) ? kwi_vec_negate(beam->axis) : kwi_vec_unit(slope);
    // A beam that starts a little way inside first overlaps a pixel below the surface.
    kwi_vec pixel = {cell->column + 0.5, cell->row + 0.5};
    for (int32_t i = 0; i < NORMAL_REACH; i++) {
        const kwi_vec next = kwi_vec_add(pixel, normal);
        if (next.x < 0 || next.y < 0 ||
            !(kwi_mask_read(mask, (int64_t)next.x, (int64_t)next.y) & 1)) {
            break;
        }
        pixel = next;
    }
    return (kwi_exact_hit){.point = kwi_vec_along(kwi_vec_add(grid->origin, pixel), normal, 0.5),
                           .normal = normal};
}

// Of a tile's open sides, the beam enters by the last that it crosses. One that runs along the
// tile, or starts in it, takes the open side that its start is farthest out from.
static kwi_exact_hit enter_tile(const kwi_beam *beam, const kwi_placed *grid,
                                const kwi_beam_cell *cell) {
    static const kwi_vec sides[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    const kwi_bounds *bounds = &cell->bounds;
    kwi_exact_hit hit = {.point = beam->start, .normal = kwi_vec_negate(beam->axis)};
    double latest = 0;
    double highest = -INFINITY;
    for (size_t i = 0; i < KW_COUNT(sides); i++) {
        const kwi_vec side = sides[i];
        const kwi_vec corner = side.x + side.y < 0 ? bounds->low : bounds->high;
        const double height = kwi_vec_dot(kwi_vec_sub(beam->start, corner), side);
        const double speed = -kwi_vec_dot(beam->axis, side);
        const double distance = speed > 0 && height > 0 ? height / speed : 0;
        const bool is_better = distance > latest || (latest == 0 && height > highest);
        if (is_better && kw_tiles_flag(grid->shape->as.tiles, cell->column + (int32_t)side.x,
                                       cell->row + (int32_t)side.y) != KW_TILE_SOLID) {
            latest = distance;
            highest = height;
            hit.normal = side;
            hit.point = distance > 0 ? kwi_vec_along(beam->start, beam->axis, distance)
                                     : kwi_vec_along(beam->start, side, -height);
        }
    }
    hit.point = (kwi_vec){kwi_between(hit.point.x, bounds->low.x, bounds->high.x),
                          kwi_between(hit.point.y, bounds->low.y, bounds->high.y)};
    return hit;
}

// How far the beam reaches under the surface, within a short way of the point.
static double local_depth(const kwi_beam *beam, const kwi_exact_hit *hit) {
    const kwi_vec from_point = kwi_vec_sub(beam->start, hit->point);
    const double at_point = -kwi_vec_dot(from_point, beam->axis);
    const double short_way = 2 * beam->half_width + NORMAL_REACH;
    const double sinking = -kwi_vec_dot(beam->axis, hit->normal);
    const double deepest =
        kwi_between(at_point + (sinking > 0 ? short_way : -short_way), 0, beam->length);
    const bool is_round = beam->convex->radius > 0;
    const double width = is_round ? 1 : fabs(kwi_vec_cross(beam->axis, hit->normal));
    return deepest * sinking - kwi_vec_dot(from_point, hit->normal) + beam->half_width * width;
}

kwi_exact_hit kwi_beam_contact(const kwi_beam *beam, const kwi_placed *grid,
                               const kwi_beam_cell *cell) {
    kwi_exact_hit hit = grid->shape->type == KW_SHAPE_MASK ? enter_mask(beam, grid, cell)
                                                           : enter_tile(beam, grid, cell);
    hit.depth = kwi_most(local_depth(beam, &hit), 0);
    return hit;
}
