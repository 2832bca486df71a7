// Casts: the earliest hit between the pieces of two placed shapes.
#include <kowaza/cast.h>

#include "collide/shape/mask_pair.h"
#include "collide/shape/minkowski.h"
#include "collide/shape/placed.h"

typedef struct sweep {
    const kwi_placed *a;
    kwi_vec delta;
    double deepest; // pieces that start further into each other than this are passed over
    double feet;    // the lowest point of a; NaN until a one-way tile asks
    bool found;
    kwi_exact_hit first; // its time is 1 until something is found
} sweep;

static bool lower_feet(void *context, const kwi_piece *piece) {
    double *feet = context;
    *feet = kwi_most(*feet, piece->convex.bounds.high.y);
    return false;
}

static double find_feet(sweep *cast) {
    if (isnan(cast->feet)) {
        cast->feet = -INFINITY;
        kwi_each_piece(cast->a, &cast->a->hull, &(kwi_search){.cut = KWI_CUT_RUNS}, lower_feet,
                       &cast->feet);
    }
    return cast->feet;
}

// A hit at the very end of a seam belongs to the open side next to it, if the pieces meet there.
static bool find_open_side(const sweep *cast, const kwi_piece *a, const kwi_piece *b,
                           kwi_exact_hit *hit) {
    const kwi_vec delta = cast->delta;
    const kwi_bounds moved = kwi_bounds_move(a->convex.bounds, kwi_vec_scale(delta, hit->time));
    const kwi_bounds *still = &b->convex.bounds;
    const kwi_reach sides[] = {
        {moved.high.y - still->low.y, {0, -1}},
        {still->high.y - moved.low.y, {0, 1}},
        {moved.high.x - still->low.x, {-1, 0}},
        {still->high.x - moved.low.x, {1, 0}},
    };
    for (size_t i = 0; i < KW_COUNT(sides); i++) {
        if (sides[i].amount <= KWI_SLOP && kwi_approaches(sides[i].normal, delta) &&
            !kwi_is_seam(a, b, sides[i].normal)) {
            hit->normal = sides[i].normal;
            hit->depth = hit->time > 0 ? 0 : sides[i].amount;
            return true;
        }
    }
    return false;
}

static bool meet_pieces(const sweep *cast, const kwi_piece *a, const kwi_piece *b,
                        kwi_exact_hit *hit) {
    kwi_minkowski sum;
    kwi_minkowski_build(&sum, &a->convex, &b->convex);
    kwi_reach reach;
    if (kwi_minkowski_overlaps(&sum)) {
        reach = kwi_minkowski_depth(&sum, cast->delta);
        *hit = (kwi_exact_hit){.normal = reach.normal, .depth = reach.amount};
    } else if (kwi_minkowski_sweep(&sum, cast->delta, &reach)) {
        *hit = (kwi_exact_hit){.normal = reach.normal, .time = reach.amount};
    } else {
        return false;
    }
    if (hit->depth > cast->deepest) {
        return false;
    }
    if (b->one_way && !b->convex.upright && hit->normal.y >= 0) {
        return false;
    }
    if (kwi_is_seam(a, b, hit->normal) || (b->one_way && hit->normal.y >= 0)) {
        return find_open_side(cast, a, b, hit) && (!b->one_way || hit->normal.y < 0);
    }
    return kwi_approaches(hit->normal, cast->delta);
}

static bool cast_pair(void *context, const kwi_piece *a, const kwi_piece *b) {
    sweep *cast = context;
    if (b->one_way && b->convex.upright && find_feet(cast) > b->convex.bounds.low.y + KWI_SLOP) {
        return false;
    }
    kwi_exact_hit hit;
    if (!meet_pieces(cast, a, b, &hit) || (cast->found && hit.time >= cast->first.time)) {
        return false;
    }
    hit.point = kwi_convex_touch_point(&a->convex, kwi_vec_scale(cast->delta, hit.time), &b->convex,
                                       hit.normal);
    cast->first = hit;
    cast->found = true;
    return hit.time == 0;
}

static bool cast_placed(const kwi_placed *a, kwi_vec delta, const kwi_placed *b, kwi_effort effort,
                        kwi_exact_hit *hit) {
    if (!kwi_bounds_touch(kwi_bounds_sweep(a->hull.bounds, delta), b->hull.bounds)) {
        return false;
    }
    // Single pieces know nothing of the way out of a deep overlap, so the whole decides.
    const bool simple = kwi_is_simple(b->shape);
    if (!simple && kwi_placed_find_contact(a, b, delta, effort, hit) && hit->depth > KWI_SLOP &&
        kwi_approaches(hit->normal, delta)) {
        return true;
    }
    if (kwi_are_masks(a, b)) {
        return kwi_masks_cast(a, delta, b, hit);
    }
    sweep cast = {.a = a,
                  .delta = delta,
                  .deepest = simple ? INFINITY : KWI_SLOP,
                  .feet = NAN,
                  .first.time = 1};
    // A compound's platforms can slope, so a level move can come onto one too.
    const bool may_land = delta.y > 0 || b->shape->type == KW_SHAPE_COMPOUND;
    const kwi_search search = {may_land ? KWI_CUT_PLATFORMS : KWI_CUT_RIM, delta, &cast.first.time,
                               NULL};
    kwi_each_pair(a, b, &search, cast_pair, &cast);
    *hit = cast.first;
    return cast.found;
}

bool kwi_shape_cast_exactly(const kw_shape *a, kw_vec2 pos_a, kw_vec2 delta, const kw_shape *b,
                            kw_vec2 pos_b, kwi_effort effort, kw_hit *hit, double *time) {
    const kwi_vec move = kwi_vec_of(delta);
    kwi_placed_pair pair;
    kwi_exact_hit exact;
    if (!kwi_vec_is_finite(move) || kwi_vec_is_zero(move) ||
        !kwi_place_pair(&pair, a, pos_a, b, pos_b) ||
        !cast_placed(&pair.a, pair.swapped ? kwi_vec_negate(move) : move, &pair.b, effort,
                     &exact)) {
        return false;
    }
    if (hit) {
        kwi_pair_report(&pair, &exact, move, hit);
    }
    *time = exact.time;
    return true;
}

bool kwi_shape_cast(const kw_shape *a, kw_vec2 pos_a, kw_vec2 delta, const kw_shape *b,
                    kw_vec2 pos_b, kwi_effort effort, kw_hit *hit) {
    double time;
    return kwi_shape_cast_exactly(a, pos_a, delta, b, pos_b, effort, hit, &time);
}

bool kw_shape_cast(const kw_shape *a, kw_vec2 pos_a, kw_vec2 delta, const kw_shape *b,
                   kw_vec2 pos_b, kw_hit *hit) {
    return kwi_shape_cast(a, pos_a, delta, b, pos_b, KWI_EFFORT_BOUNDED, hit);
}

bool kw_ray_cast(kw_vec2 from, kw_vec2 delta, const kw_shape *shape, kw_vec2 pos, kw_hit *hit) {
    const kw_shape point = kw_point();
    kw_hit inside;
    if (kw_shape_contact(&point, from, shape, pos, &inside) && inside.depth > 0) {
        if (hit) {
            *hit = inside;
        }
        return true;
    }
    return kw_shape_cast(&point, from, delta, shape, pos, hit);
}
