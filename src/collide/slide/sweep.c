// Tests a sweep against the obstacles that were gathered for it.
#include "collide/slide/sweep.h"

#include "collide/shape/minkowski.h"
#include "collide/slide/entry.h"

// The mover, or one convex part of a mover that is a mask, tiles or a path.
typedef struct mover_part {
    kwi_bounds core; // without a `convex`, the part is this box grown by `radius`; else its bounds
    double radius;
    const kwi_convex *convex;
} mover_part;

void kwi_rounded_box_to_convex(kwi_bounds core, double radius, kwi_convex *convex) {
    if (core.low.x == core.high.x || core.low.y == core.high.y) {
        kwi_convex_from_capsule(convex, core.low, core.high, radius);
    } else {
        kwi_convex_from_bounds(convex, core);
    }
}

void kwi_obstacle_to_convex(const kwi_obstacle *obstacle, kwi_vec shift, kwi_convex *convex) {
    const kw_shape *shape = obstacle->shape;
    if (!shape) {
        kwi_rounded_box_to_convex(kwi_bounds_move(obstacle->core, shift), obstacle->radius, convex);
        return;
    }
    const kwi_vec origin = kwi_vec_add(obstacle->origin, shift);
    if (shape->type == KW_SHAPE_PATH) {
        const kw_vec2 *end = &shape->as.path.points[obstacle->link];
        const kw_vec2 *start = obstacle->link > 0 ? end - 1 : end;
        kwi_convex_from_capsule(convex, kwi_vec_add(origin, kwi_vec_of(*start)),
                                kwi_vec_add(origin, kwi_vec_of(*end)), shape->as.path.radius);
    } else {
        kwi_convex_from_shape(convex, shape, origin);
        convex->radius += obstacle->radius;
        convex->bounds = kwi_bounds_grow(convex->bounds, obstacle->radius);
        convex->thin = convex->thin && obstacle->radius == 0;
    }
}

static kwi_entry_result enter_any_shapes(const kwi_ray *ray, const mover_part *part,
                                         const kwi_obstacle *obstacle, kwi_vec pos,
                                         kwi_entry *entry) {
    kwi_convex rounded_box;
    if (!part->convex) {
        kwi_rounded_box_to_convex(part->core, part->radius, &rounded_box);
    }
    kwi_convex other;
    kwi_obstacle_to_convex(obstacle, kwi_vec_negate(pos), &other);
    return kwi_enter_convex(ray, part->convex ? part->convex : &rounded_box, &other, entry);
}

// `pos` is the mover's, as the obstacle sees it.
KWI_INLINE kwi_entry_result enter_obstacle(const kwi_ray *ray, const mover_part *part,
                                           const kwi_obstacle *obstacle, kwi_vec pos,
                                           kwi_entry *entry) {
    const kwi_bounds sum = {kwi_vec_sub(kwi_vec_sub(obstacle->core.low, pos), part->core.high),
                            kwi_vec_sub(kwi_vec_sub(obstacle->core.high, pos), part->core.low)};
    const double radius = part->radius + obstacle->radius;
    const bool are_boxes = !part->convex && !obstacle->shape;
    const kwi_entry_result result = kwi_enter_box(ray, kwi_bounds_grow(sum, radius), entry);
    if (result == KWI_ENTRY_MISSED || (are_boxes && radius <= ray->tolerance)) {
        return result;
    }
    return are_boxes ? kwi_enter_rounded_box(ray, sum, radius, entry)
                     : enter_any_shapes(ray, part, obstacle, pos, entry);
}

// A one-way obstacle stops only a mover that comes onto its top from outside.
static kwi_entry_result enter_one_way(const kwi_sweeper *sweeper, const kwi_ray *ray,
                                      const mover_part *part, const kwi_obstacle *obstacle,
                                      kwi_vec pos, kwi_entry *entry) {
    const double least_upwards = 0.05; // the part of a normal that makes a side count as a top
    const bool is_level = !obstacle->shape && obstacle->radius == 0;
    const double sunk =
        is_level ? kwi_most(pos.y + sweeper->bounds.high.y - obstacle->core.low.y, 0) : 0;
    if (sweeper->ignores_one_way || sunk > kwi_most(KWI_SLOP, ray->tolerance)) {
        return KWI_ENTRY_MISSED;
    }
    const kwi_vec lifted = {pos.x, pos.y - sunk};
    if (enter_obstacle(ray, part, obstacle, lifted, entry) != KWI_ENTRY_HIT ||
        entry->normal.y > -least_upwards) {
        return KWI_ENTRY_MISSED;
    }
    entry->depth += sunk;
    return KWI_ENTRY_HIT;
}

KWI_INLINE void note_hit(kwi_stop *stop, const kwi_entry *entry, const kwi_obstacle *obstacle) {
    const double same_surface = 1 - 1e-9; // a cosine
    if (entry->rank < stop->rank * (1 - KWI_TIE)) {
        stop->time = entry->time;
        stop->normal = entry->normal;
        stop->depth = entry->depth;
        stop->rank = entry->rank;
        stop->tied_normal = (kwi_vec){0, 0};
        stop->obstacle = *obstacle;
    } else if (entry->rank <= stop->rank * (1 + KWI_TIE) &&
               kwi_vec_dot(entry->normal, stop->normal) < same_surface) {
        stop->tied_normal = entry->normal;
    }
}

static void note_embedded(kwi_sweeper *sweeper, const kwi_obstacle *obstacle) {
    const bool is_better =
        !sweeper->is_embedded || (sweeper->embedded.solid->firm && !obstacle->solid->firm);
    if (is_better && obstacle->role != KWI_SOLID_PASSING) {
        sweeper->is_embedded = true;
        sweeper->embedded = *obstacle;
    }
}

KWI_INLINE void test_part(kwi_sweeper *sweeper, const mover_part *part) {
    const kwi_sweep sweep = sweeper->sweep;
    const kwi_ray still_ray = kwi_ray_make(sweep.delta, sweeper->tolerance);
    for (int32_t i = 0; i < sweeper->count; i++) {
        const kwi_obstacle *obstacle = &sweeper->obstacles[i];
        kwi_ray ray = still_ray;
        kwi_vec pos = sweep.pos;
        if (sweeper->any_moves) {
            pos = kwi_vec_along(pos, obstacle->move, -sweep.start);
            ray = kwi_ray_make(kwi_vec_along(sweep.delta, obstacle->move, -sweep.duration),
                               ray.tolerance);
        }
        kwi_entry entry;
        const kwi_entry_result result =
            obstacle->one_way ? enter_one_way(sweeper, &ray, part, obstacle, pos, &entry)
                              : enter_obstacle(&ray, part, obstacle, pos, &entry);
        if (result == KWI_ENTRY_EMBEDDED) {
            note_embedded(sweeper, obstacle);
        } else if (result == KWI_ENTRY_HIT && (obstacle->role != KWI_SOLID_PASSING ||
                                               kwi_approaches(entry.normal, sweep.delta))) {
            note_hit(sweeper->stop, &entry, obstacle);
        }
    }
}

static bool test_piece_of_mover(void *context, const kwi_piece *piece) {
    kwi_sweeper *sweeper = context;
    kwi_convex convex = piece->convex;
    if (convex.thin) {
        convex.thin = false;
        convex.radius = 2 * sweeper->tolerance;
        convex.bounds = kwi_bounds_grow(convex.bounds, convex.radius);
    }
    const mover_part part = {convex.bounds, 0, convex.upright ? NULL : &convex};
    test_part(sweeper, &part);
    return false;
}

static void test_each_part(kwi_sweeper *sweeper) {
    kwi_placed mover;
    if (sweeper->count == 0 || !kwi_place_shape(&mover, sweeper->shape, (kwi_vec){0, 0})) {
        return;
    }
    kwi_each_piece(&mover, &mover.hull, &(kwi_search){.cut = KWI_CUT_RUNS}, test_piece_of_mover,
                   sweeper);
    if (kwi_is_grid(sweeper->shape)) {
        kwi_each_grid_piece(&mover, &mover.hull, &(kwi_search){.cut = KWI_CUT_SEAMS},
                            test_piece_of_mover, sweeper);
    }
}

void kwi_sweeper_test(kwi_sweeper *sweeper) {
    if (sweeper->is_rounded_box) {
        test_part(sweeper, &(mover_part){sweeper->core, sweeper->radius, NULL});
    } else {
        test_each_part(sweeper);
    }
}

static bool encloses(kwi_bounds outer, kwi_bounds inner) {
    return (outer.low.x <= inner.low.x) & (outer.low.y <= inner.low.y) &
           (outer.high.x >= inner.high.x) & (outer.high.y >= inner.high.y);
}

bool kwi_sweeper_run(kwi_sweeper *sweeper, const kwi_sweep *sweep, kwi_stop *stop) {
    sweeper->sweep = *sweep;
    sweeper->stop = stop;
    sweeper->is_embedded = false;
    stop->rank = INFINITY;
    const kwi_bounds swept =
        kwi_bounds_sweep(kwi_bounds_move(sweeper->bounds, sweep->pos), sweep->delta);
    if (!sweeper->is_complete ||
        !encloses(sweeper->area, kwi_bounds_grow(swept, 2 * sweeper->tolerance))) {
        sweeper->area = (kwi_bounds){kwi_vec_sub(swept.low, sweeper->margin),
                                     kwi_vec_add(swept.high, sweeper->margin)};
        sweeper->count = 0;
        sweeper->is_complete = true;
        sweeper->any_moves = false;
        sweeper->find(sweeper->context, sweeper, sweeper->area);
    }
    kwi_sweeper_test(sweeper);
    return stop->rank < INFINITY;
}

kwi_vec kwi_stop_point(const kwi_sweeper *sweeper, const kwi_stop *stop, kwi_vec pos, double time) {
    kwi_convex obstacle;
    kwi_obstacle_to_convex(&stop->obstacle, kwi_vec_scale(stop->obstacle.move, time), &obstacle);
    kwi_placed mover;
    kwi_place_shape(&mover, sweeper->shape, pos);
    return kwi_convex_touch_point(&mover.hull, (kwi_vec){0, 0}, &obstacle, stop->normal);
}
