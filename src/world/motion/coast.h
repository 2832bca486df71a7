// The moves that a task makes on most frames: through open air, along a level floor, and up from
// one. A look at a few cells proves that nothing else is in the way, and then the result is the one
// that sweeping would give. Any doubt is left to the sweeps.
#ifndef KOWAZA_WORLD_MOTION_COAST_H
#define KOWAZA_WORLD_MOTION_COAST_H

#include "world/motion/solids.h"

// Pixels of room that a mover must have. That covers the sweeps' tolerance within the range.
#define KWI_COAST_ROOM 0.125
#define KWI_COAST_RANGE 65536.0

// Pixels. A sole that is at most this far above a floor is on it.
#define KWI_COAST_GAP 1e-3

// Pixels a frame. A sliding task that falls more slowly may not reach the floor that it is on.
#define KWI_COAST_LEAST_FALL 4e-3

typedef struct kwi_coast {
    kwi_vec from, move;
    kwi_vec own;    // what its floor leaves of its move
    kwi_bounds way; // all that it passes over by `own`, with room around it
    kwi_vec sole;   // the middle of its lowest side
    bool walks;
    bool is_resting; // it stood on a floor, and does not rise
    const kwi_solid_task *floor;
    kwi_vec carry; // the floor's move
    double gap;    // from its sole down to the floor
} kwi_coast;

kwi_footprint kwi_footprint_of(const kwi_kind *kind);

// Sorts few solids into the ground and the others.
void kwi_solids_choose_ground(kwi_solids *solids);

// Moves a task and records its route, if it can coast past the solids in the `b` of `count` pairs.
// With no `pairs`, they are the first `count` of all. If it cannot, nothing is changed.
bool kwi_coast_among(const kw_world *world, const kwi_kind *kind, kwi_record *record,
                     const kw_pair *pairs, uint32_t count);

KWI_INLINE bool kwi_task_stood(const kwi_kind *kind, const kw_task *task) {
    return (task->blocked & KW_BLOCKED_BELOW) && kind->desc.motion != KW_MOTION_BOUNCING;
}

// False if the task's shape or a drop rules out coasting.
KWI_INLINE bool kwi_coast_begin(kwi_coast *coast, const kwi_solids *solids, const kwi_kind *kind,
                                const kwi_record *record, bool is_resting) {
    const kw_task *task = &record->task;
    const kwi_footprint *body = &solids->footprints[task->kind];
    coast->walks = kwi_kind_walks(kind);
    if (!body->may_coast || (record->flags & KWI_TASK_OWN_SHAPE) || (task->flip & body->flips) ||
        (kind->desc.shape_turns && task->angle != 0) ||
        (coast->walks && kwi_task_walker(kind, record)->drops)) {
        return false;
    }
    const kwi_vec from = kwi_vec_of(record->settled);
    const kwi_vec move = kwi_wanted_move(record);
    coast->from = from;
    coast->move = move;
    coast->is_resting = is_resting;
    coast->own = (kwi_vec){move.x, coast->is_resting ? 0 : move.y};
    const kwi_vec end = {from.x + move.x, is_resting ? from.y : from.y + move.y};
    const kwi_bounds ends = kwi_bounds_include((kwi_bounds){from, from}, end);
    coast->way = (kwi_bounds){kwi_vec_add(ends.low, body->room.low),
                              kwi_vec_add(ends.high, body->room.high)};
    coast->sole = kwi_vec_add(from, body->sole);
    coast->floor = NULL;
    coast->carry = (kwi_vec){0, 0};
    coast->gap = 0;
    return true;
}

// Whether a task that stood presses on its floor hard enough to be sure of staying there.
KWI_INLINE bool kwi_coast_presses(const kwi_coast *coast) {
    return coast->move.y >= (coast->walks ? 0 : KWI_COAST_LEAST_FALL) &&
           coast->move.y < KWI_COAST_RANGE;
}

KWI_INLINE bool kwi_solid_is_near(const kwi_solids *solids, uint32_t place, uint32_t groups,
                                  kwi_bounds area) {
    return (solids->groups[place] & groups) != 0 &&
           kwi_bounds_touch(solids->tasks[place].bounds, area);
}

// The line that the middle of the sole follows, a little longer, and sunk into its floor.
KWI_INLINE kwi_bounds kwi_coast_track(const kwi_coast *coast) {
    const kwi_vec sole = coast->sole;
    const double end = sole.x + coast->move.x;
    const double y = sole.y + KWI_COAST_ROOM;
    return (kwi_bounds){{kwi_least(sole.x, end) - KWI_COAST_ROOM / 2, y},
                        {kwi_most(sole.x, end) + KWI_COAST_ROOM / 2, y}};
}

// Whether a row of a solid is a level floor under the mover all the way. If so, this notes that.
// The track must be within the solid's grid.
KWI_INLINE bool kwi_coast_stand_on(kwi_coast *coast, const kwi_solid_task *task, int32_t row) {
    const kwi_cells *cells = &task->cells;
    // A walker feels the slope of a mask for some way on both sides.
    const kwi_bounds span = coast->walks && cells->mask
                                ? kwi_bounds_grow(coast->way, KWI_SLOPE_COLUMNS + 1)
                                : kwi_coast_track(coast);
    const double gap = kwi_cells_top_of_row(cells, row) - coast->sole.y;
    if (gap < 0 || gap > KWI_COAST_GAP ||
        !kwi_cells_are_floor(cells, row, span.low.x, span.high.x)) {
        return false;
    }
    coast->floor = task;
    coast->gap = gap;
    return true;
}

// Member by member, because GCC clears a literal with a slow string instruction first.
KWI_INLINE void kwi_leg_set(kwi_leg *leg, kw_vec2 from, kwi_vec delta, float reached, float start,
                            kw_vec2 normal) {
    leg->from = from;
    leg->delta = kw_vec((float)delta.x, (float)delta.y);
    leg->reached = reached;
    leg->start = start;
    leg->normal = normal;
}

// The legs are those that sliding or walking would record.
KWI_INLINE void kwi_coast_record(kwi_route *route, const kwi_record *record,
                                 const kwi_coast *coast) {
    const kw_vec2 up = {0, -1};
    const kw_vec2 none = {0, 0};
    const kwi_vec wanted = kwi_vec_add(coast->move, coast->carry);
    route->rode = false;
    route->pushed_out = false;
    if (coast->walks) {
        route->count = coast->is_resting;
        kwi_leg_set(&route->legs[0], record->task.pos, (kwi_vec){0, 0}, 0, 1, up);
    } else if (coast->is_resting) {
        route->count = 2;
        kwi_leg_set(&route->legs[0], record->settled, wanted, 0, 0, up);
        kwi_leg_set(&route->legs[1], record->settled, kwi_vec_add(coast->own, coast->carry), 1, 0,
                    none);
    } else {
        route->count = 1;
        kwi_leg_set(&route->legs[0], record->settled, wanted, 1, 0, none);
    }
}

KWI_INLINE void kwi_coast_end(const kw_world *world, const kwi_kind *kind, kwi_record *record,
                              const kwi_coast *coast) {
    kw_task *task = &record->task;
    const kwi_vec end = kwi_vec_add(coast->from, kwi_vec_add(coast->own, coast->carry));
    task->pos = kw_vec((float)end.x, (float)end.y);
    task->blocked = coast->is_resting ? KW_BLOCKED_BELOW : 0;
    if (coast->is_resting) {
        task->vel.y = kw_min(task->vel.y, 0);
        if (coast->carry.y != 0) {
            task->pos.y = kwi_round_towards(end.y + coast->gap, -1);
        }
    }
    if (coast->walks) {
        kwi_task_walker(kind, record)->ground =
            coast->is_resting ? (kw_ground){coast->floor->record->task.id, {0, -1}}
                              : (kw_ground){{0, 0}, {0, 0}};
    }
    kwi_route *route = kwi_route_of(world, kind, task);
    if (route) {
        kwi_coast_record(route, record, coast);
    }
}

// Whether the ground is all that can be in the way. If so, this gives its cells there.
KWI_INLINE bool kwi_coast_is_alone(const kwi_coast *coast, const kwi_solids *solids,
                                   uint32_t groups, kwi_cell_box *box) {
    for (uint32_t i = 0; i < solids->other_count; i++) {
        // A level has layers, and a compound of slopes, whose bounds are as large as its ground's.
        const kwi_solid_task *other = &solids->tasks[solids->others[i]];
        kwi_cell_box cells;
        if (kwi_solid_is_near(solids, solids->others[i], groups, coast->way) &&
            !(other->is_fixed && kwi_cells_cover(&other->cells, coast->way, &cells) &&
              kwi_cells_in_box(&other->cells, cells) == KW_TILE_EMPTY)) {
            return false;
        }
    }
    return kwi_cells_cover(&solids->ground->cells, coast->way, box);
}

KWI_INLINE bool kwi_coast_on_ground(const kw_world *world, const kwi_kind *kind, kwi_record *record,
                                    bool stood) {
    const kwi_solids *solids = world->solids;
    const kwi_solid_task *ground = solids->ground;
    kwi_coast coast;
    kwi_cell_box box;
    if (!kwi_coast_begin(&coast, solids, kind, record, stood)) {
        return false;
    }
    if ((stood && !kwi_coast_presses(&coast)) ||
        !kwi_coast_is_alone(&coast, solids, kind->desc.solids, &box)) {
        return kwi_coast_among(world, kind, record, NULL, solids->count);
    }
    if (stood) {
        if (!solids->footprints[record->task.kind].may_stand ||
            kwi_record_is_dead(ground->record) || !kwi_coast_stand_on(&coast, ground, box.bottom)) {
            return false;
        }
        box.bottom--;
    }
    if (kwi_cells_in_box(&ground->cells, box) != KW_TILE_EMPTY) {
        return false;
    }
    kwi_coast_end(world, kind, record, &coast);
    return true;
}

// kwi_coast_among all solids, of which there are few. It is quicker where only the ground is near.
KWI_INLINE bool kwi_coast_among_few(const kw_world *world, const kwi_kind *kind,
                                    kwi_record *record) {
    const kwi_solids *solids = world->solids;
    if ((solids->ground_groups & kind->desc.solids) == 0) {
        return kwi_coast_among(world, kind, record, NULL, solids->count);
    }
    // Each of the two calls is compiled for its own case.
    return kwi_task_stood(kind, &record->task) ? kwi_coast_on_ground(world, kind, record, true)
                                               : kwi_coast_on_ground(world, kind, record, false);
}

#endif
