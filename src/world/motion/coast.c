#include "world/motion/coast.h"

#include "collide/shape/compound.h"

enum { MOST_NEAR = 8 };

kwi_footprint kwi_footprint_of(const kwi_kind *kind) {
    const kw_shape *shape = &kind->desc.shape;
    if (!kwi_is_simple(shape) || kind->desc.trail > 0 || kind->masks.frames > 0 ||
        kind->shape_slice) {
        return (kwi_footprint){.may_coast = false};
    }
    kwi_sweeper sweeper;
    kwi_sweeper_init(&sweeper, shape, (kwi_vec){0, 0}, NULL, NULL);
    const kwi_bounds bounds = sweeper.bounds;
    const kwi_vec size = kwi_vec_sub(bounds.high, bounds.low);
    const kwi_vec middle = kwi_vec_along(bounds.low, size, 0.5);
    const kwi_vec farthest = {kwi_most(-bounds.low.x, bounds.high.x),
                              kwi_most(-bounds.low.y, bounds.high.y)};
    return (kwi_footprint){.reach = (float)kwi_most(farthest.x, farthest.y),
                           .room = kwi_bounds_grow(bounds, KWI_COAST_ROOM),
                           .sole = {middle.x, bounds.high.y},
                           .flips =
                               (middle.x != 0 ? KW_FLIP_X : 0) | (middle.y != 0 ? KW_FLIP_Y : 0),
                           .may_coast = kwi_least(size.x, size.y) > 2 * KWI_COAST_ROOM,
                           .may_stand = sweeper.is_rounded_box};
}

// The width of a solid that could be the ground, and else 0.
static double width_as_ground(const kwi_solid_task *task) {
    const kwi_bounds bounds = task->bounds;
    const double farthest =
        kwi_most(-bounds.low.x, bounds.high.x) + kwi_most(-bounds.low.y, bounds.high.y);
    const bool fits = task->is_fixed && !task->cells.is_rough && farthest < KWI_COAST_RANGE;
    return fits ? bounds.high.x - bounds.low.x : 0;
}

void kwi_solids_choose_ground(kwi_solids *solids) {
    double widest = 0;
    solids->ground = NULL;
    solids->ground_groups = 0;
    for (uint32_t i = 0; i < solids->count; i++) {
        const double width = width_as_ground(&solids->tasks[i]);
        if (width > widest) {
            widest = width;
            solids->ground = &solids->tasks[i];
            solids->ground_groups = solids->groups[i];
        }
    }
    solids->other_count = 0;
    for (uint32_t i = 0; i < solids->count; i++) {
        if (&solids->tasks[i] != solids->ground) {
            solids->others[solids->other_count++] = i;
        }
    }
}

static bool stop_at_once(void *context, const kw_compound_part *part) {
    (void)context;
    (void)part;
    return true;
}

static bool misses_parts(const kwi_solid *solid, kwi_bounds way) {
    const kwi_vec origin = kwi_vec_add(solid->pos, kwi_vec_of(solid->shape->offset));
    return !kwi_compound_each_part(solid->shape->as.compound,
                                   kwi_bounds_move(way, kwi_vec_negate(origin)), (kwi_vec){0, 0},
                                   stop_at_once, NULL);
}

// Whether a solid leaves the way open.
KWI_INLINE bool passes(const kwi_coast *coast, const kwi_solid_task *task) {
    kwi_bounds way = coast->way;
    double highest_sole = coast->sole.y + kwi_least(coast->own.y, 0) - KWI_COAST_ROOM;
    const kwi_vec slip = kwi_vec_sub(coast->carry, task->solid.move);
    if (!kwi_vec_is_zero(slip)) {
        way = kwi_bounds_sweep(way, slip);
        highest_sole += kwi_least(slip.y, 0);
    } else if (task == coast->floor || (coast->floor && !coast->walks)) {
        // Only to a walker does it matter which of two floors holds it up.
        const double hair = 1e-6; // keeps the way out of the floor
        way.high.y = coast->sole.y - hair;
    }
    if (!kwi_cells_exist(&task->cells)) {
        return false;
    }
    const int flags = kwi_cells_in_area(&task->cells, way);
    if (flags == KW_TILE_EMPTY || task->cells.is_rough) {
        return flags == KW_TILE_EMPTY || misses_parts(&task->solid, way);
    }
    if ((flags & KW_TILE_SOLID) && !task->solid.one_way) {
        return false;
    }
    way.low.y = highest_sole; // a one-way platform stops no other part of the mover
    return kwi_cells_in_area(&task->cells, way) == KW_TILE_EMPTY;
}

KWI_INLINE bool find_floor(kwi_coast *coast, const kwi_solid_task *const *near, uint32_t count) {
    const kwi_bounds track = kwi_coast_track(coast);
    for (uint32_t i = 0; i < count; i++) {
        const kwi_cells *cells = &near[i]->cells;
        kwi_cell_box box;
        if (kwi_cells_are_exact(cells) && kwi_cells_cover(cells, track, &box) &&
            kwi_coast_stand_on(coast, near[i], box.bottom)) {
            coast->carry = near[i]->solid.move;
            return near[i]->may_carry;
        }
    }
    return false;
}

KWI_INLINE bool coast_among(const kw_world *world, const kwi_kind *kind, kwi_record *record,
                            const kw_pair *pairs, uint32_t count, bool stood) {
    const kwi_solids *solids = world->solids;
    kwi_coast coast;
    if (!kwi_coast_begin(&coast, solids, kind, record, stood && kwi_wanted_move(record).y >= 0)) {
        return false;
    }
    const double size =
        fabs(coast.from.x) + fabs(coast.from.y) + fabs(coast.move.x) + fabs(coast.move.y);
    if (!(size < KWI_COAST_RANGE) || (coast.is_resting && !kwi_coast_presses(&coast)) ||
        (stood && !solids->footprints[record->task.kind].may_stand)) {
        return false;
    }
    const kwi_bounds area = stood ? kwi_bounds_grow(coast.way, solids->longest_carry) : coast.way;
    const kwi_solid_task *near[MOST_NEAR];
    uint32_t near_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = pairs ? pairs[i].b : i;
        const kwi_solid_task *task = &solids->tasks[place];
        if (kwi_solid_is_near(solids, place, kind->desc.solids, area) && task->record != record &&
            !kwi_record_is_dead(task->record)) {
            if (near_count == MOST_NEAR || (task->stopped_by & record->task.group) != 0) {
                return false;
            }
            near[near_count++] = task;
        }
    }
    if (stood && !find_floor(&coast, near, near_count)) {
        return false;
    }
    for (uint32_t i = 0; i < near_count; i++) {
        if (!passes(&coast, near[i])) {
            return false;
        }
    }
    kwi_coast_end(world, kind, record, &coast);
    return true;
}

bool kwi_coast_among(const kw_world *world, const kwi_kind *kind, kwi_record *record,
                     const kw_pair *pairs, uint32_t count) {
    return kwi_task_stood(kind, &record->task)
               ? coast_among(world, kind, record, pairs, count, true)
               : coast_among(world, kind, record, pairs, count, false);
}
