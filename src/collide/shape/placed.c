#include "collide/shape/placed.h"

#include "collide/mask/mask.h"
#include "collide/shape/compound.h"

#include <kowaza/tiles.h>

static bool place_grid(kwi_placed *placed, int32_t columns, int32_t rows, kwi_vec cell) {
    const kwi_vec size = {columns * cell.x, rows * cell.y};
    const kwi_bounds bounds = {placed->origin, kwi_vec_add(placed->origin, size)};
    kwi_convex_from_bounds(&placed->hull, bounds);
    return columns > 0 && rows > 0 && cell.x > 0 && cell.y > 0 && kwi_vec_is_finite(bounds.high);
}

static bool place_path(kwi_placed *placed, const kw_vec2 *points, int32_t count, double radius) {
    if (!points || count < 1 || !(radius > 0)) {
        return false;
    }
    kwi_bounds bounds = {kwi_vec_of(points[0]), kwi_vec_of(points[0])};
    kwi_vec sum = {placed->origin.x + radius, placed->origin.y};
    for (int32_t i = 0; i < count; i++) {
        bounds = kwi_bounds_include(bounds, kwi_vec_of(points[i]));
        sum = kwi_vec_add(sum, kwi_vec_of(points[i]));
    }
    bounds = kwi_bounds_grow(kwi_bounds_move(bounds, placed->origin), radius);
    kwi_convex_from_bounds(&placed->hull, bounds);
    return kwi_vec_is_finite(sum);
}

static bool place_compound(kwi_placed *placed, const kw_compound *compound) {
    if (!compound || compound->entry_count == 0) {
        return false;
    }
    kwi_convex_from_bounds(&placed->hull, kwi_bounds_move(compound->nodes[1], placed->origin));
    return kwi_vec_is_finite(placed->origin);
}

bool kwi_place_shape(kwi_placed *placed, const kw_shape *shape, kwi_vec pos) {
    placed->shape = shape;
    placed->origin = kwi_vec_add(pos, kwi_vec_of(shape->offset));
    switch (shape->type) {
    case KW_SHAPE_MASK:
        return shape->as.mask &&
               place_grid(placed, shape->as.mask->width, shape->as.mask->height, (kwi_vec){1, 1});
    case KW_SHAPE_TILES:
        return shape->as.tiles && shape->as.tiles->cells &&
               place_grid(placed, shape->as.tiles->columns, shape->as.tiles->rows,
                          kwi_vec_of(shape->as.tiles->tile_size));
    case KW_SHAPE_PATH:
        return place_path(placed, shape->as.path.points, shape->as.path.count,
                          shape->as.path.radius);
    case KW_SHAPE_COMPOUND:
        return place_compound(placed, shape->as.compound);
    default:
        return kwi_convex_from_shape(&placed->hull, shape, placed->origin);
    }
}

// The pieces of b make the outer loop, so it should be the one with the fewest.
static int32_t coarseness(const kw_shape *shape) {
    switch (shape->type) {
    case KW_SHAPE_COMPOUND:
        return 4;
    case KW_SHAPE_TILES:
        return 3;
    case KW_SHAPE_PATH:
        return 2;
    case KW_SHAPE_MASK:
        return 1;
    default:
        return 0;
    }
}

bool kwi_place_pair(kwi_placed_pair *pair, const kw_shape *a, kw_vec2 pos_a, const kw_shape *b,
                    kw_vec2 pos_b) {
    pair->swapped = coarseness(a) > coarseness(b);
    pair->base = kwi_vec_of(pos_b);
    return kwi_place_shape(pair->swapped ? &pair->b : &pair->a, a,
                           kwi_vec_sub(kwi_vec_of(pos_a), pair->base)) &&
           kwi_place_shape(pair->swapped ? &pair->a : &pair->b, b, (kwi_vec){0, 0});
}

kwi_placed kwi_placed_moved(const kwi_placed *placed, kwi_vec by) {
    kwi_placed moved = *placed;
    moved.origin = kwi_vec_add(moved.origin, by);
    kwi_convex_move(&moved.hull, by);
    return moved;
}

void kwi_pair_report(const kwi_placed_pair *pair, const kwi_exact_hit *exact, kwi_vec delta,
                     kw_hit *hit) {
    kwi_vec point = kwi_vec_add(exact->point, pair->base);
    kwi_vec normal = exact->normal;
    if (pair->swapped) {
        // The point was found on the caller's first shape, and as if the second had moved.
        normal = kwi_vec_negate(normal);
        point = kwi_vec_along(kwi_vec_along(point, normal, exact->depth), delta, exact->time);
    }
    *hit = (kw_hit){.point = kwi_vec_narrow(point),
                    .normal = kwi_vec_narrow(normal),
                    .depth = kwi_narrow(kwi_most(exact->depth, 0)),
                    .time = kwi_narrow(exact->time)};
}

static kwi_bounds searched_bounds(const kwi_convex *mover, const kwi_search *search) {
    if (kwi_vec_is_zero(search->delta)) {
        return mover->bounds;
    }
    return kwi_bounds_sweep(mover->bounds, kwi_vec_scale(search->delta, *search->limit));
}

static bool each_path_piece(const kwi_placed *placed, kwi_bounds around, kwi_piece_visitor visit,
                            void *context) {
    const kw_vec2 *points = placed->shape->as.path.points;
    const int32_t count = placed->shape->as.path.count;
    kwi_piece piece = {.covered = 0};
    kwi_vec from = kwi_vec_add(placed->origin, kwi_vec_of(points[0]));
    for (int32_t i = count > 1 ? 1 : 0; i < count; i++) {
        const kwi_vec to = kwi_vec_add(placed->origin, kwi_vec_of(points[i]));
        kwi_convex_from_capsule(&piece.convex, from, to, placed->shape->as.path.radius);
        if (kwi_bounds_touch(piece.convex.bounds, around) && visit(context, &piece)) {
            return true;
        }
        from = to;
    }
    return false;
}

typedef struct part_search {
    kwi_vec origin;
    const kwi_search *search;
    kwi_piece_visitor visit;
    void *context;
} part_search;

static bool visit_part(void *context, const kw_compound_part *part) {
    const part_search *parts = context;
    kwi_piece piece = {.one_way = part->one_way};
    kwi_search_count(parts->search, 1);
    return (!part->one_way || parts->search->cut == KWI_CUT_PLATFORMS) &&
           kwi_convex_from_shape(&piece.convex, &part->shape,
                                 kwi_vec_add(parts->origin, kwi_vec_of(part->shape.offset))) &&
           parts->visit(parts->context, &piece);
}

static bool each_compound_piece(const kwi_placed *placed, const kwi_convex *mover,
                                const kwi_search *search, kwi_piece_visitor visit, void *context) {
    const kwi_bounds start = kwi_bounds_move(mover->bounds, kwi_vec_negate(placed->origin));
    const double limit = kwi_vec_is_zero(search->delta) ? 0 : *search->limit;
    part_search parts = {placed->origin, search, visit, context};
    return kwi_compound_each_part(placed->shape->as.compound, kwi_bounds_grow(start, KWI_SLOP),
                                  kwi_vec_scale(search->delta, limit), visit_part, &parts);
}

bool kwi_each_piece(const kwi_placed *placed, const kwi_convex *mover, const kwi_search *search,
                    kwi_piece_visitor visit, void *context) {
    const kwi_bounds around = searched_bounds(mover, search);
    if (!kwi_bounds_touch(placed->hull.bounds, around)) {
        return false;
    }
    if (kwi_is_simple(placed->shape)) {
        const kwi_piece whole = {.convex = placed->hull};
        return visit(context, &whole);
    }
    if (placed->shape->type == KW_SHAPE_PATH) {
        kwi_search_count(search, placed->shape->as.path.count);
        return each_path_piece(placed, around, visit, context);
    }
    if (placed->shape->type == KW_SHAPE_COMPOUND) {
        return each_compound_piece(placed, mover, search, visit, context);
    }
    return kwi_each_grid_piece(placed, mover, search, visit, context);
}

typedef struct pairing {
    const kwi_placed *a;
    kwi_search search; // for the pieces of a, as seen from b
    const kwi_piece *piece_of_b;
    kwi_pair_visitor visit;
    void *context;
} pairing;

static bool visit_piece_of_a(void *context, const kwi_piece *piece) {
    const pairing *pairs = context;
    return pairs->visit(pairs->context, piece, pairs->piece_of_b);
}

static bool visit_piece_of_b(void *context, const kwi_piece *piece) {
    pairing *pairs = context;
    pairs->piece_of_b = piece;
    return kwi_each_piece(pairs->a, &piece->convex, &pairs->search, visit_piece_of_a, pairs);
}

bool kwi_each_pair(const kwi_placed *a, const kwi_placed *b, const kwi_search *search,
                   kwi_pair_visitor visit, void *context) {
    const kwi_cut cut = search->cut == KWI_CUT_PLATFORMS ? KWI_CUT_RIM : search->cut;
    pairing pairs = {
        a, {cut, kwi_vec_negate(search->delta), search->limit, search->work}, NULL, visit, context};
    return kwi_each_piece(b, &a->hull, search, visit_piece_of_b, &pairs);
}

static uint32_t sides_towards(kwi_vec direction) {
    const double noise = 1e-9;
    return (direction.x < -noise ? KWI_SIDE_LEFT : 0) | (direction.x > noise ? KWI_SIDE_RIGHT : 0) |
           (direction.y < -noise ? KWI_SIDE_TOP : 0) | (direction.y > noise ? KWI_SIDE_BOTTOM : 0);
}

bool kwi_is_seam(const kwi_piece *a, const kwi_piece *b, kwi_vec normal) {
    return (b->covered & sides_towards(normal)) != 0 ||
           (a->covered & sides_towards(kwi_vec_negate(normal))) != 0;
}
