// Kerbs and stairs: up, across, and down again.
//
// A box lands on top of a step at once. A round or slow walker spends a few frames on its corner or
// bevel, which is too steep to be a floor. So that counts as ground when a floor is just beyond it.
#include "collide/walk/walker.h"

// Goes up, across and down by as much again plus `lower`. False if it cannot get across at all.
// Otherwise `lands` says whether it came down on something, which is then in `met`.
static bool hop(const kwi_walker *walker, kwi_vec *pos, double height, double across, double lower,
                kwi_footing *met, bool *lands) {
    const double tolerance = walker->sweeper->tolerance;
    const kwi_vec start = *pos;
    if (height > 0) {
        kwi_walker_sweep(walker, pos, (kwi_vec){0, -height - 2 * tolerance}, met);
    }
    if (kwi_walker_sweep(walker, pos, (kwi_vec){across, 0}, met) &&
        fabs(pos->x - start.x) <= 2 * tolerance) {
        return false;
    }
    *lands = kwi_walker_sweep(walker, pos, (kwi_vec){0, start.y - pos->y + lower}, met);
    return true;
}

// Whether a hop that is long enough to clear a corner ends on a floor.
static bool has_floor_beyond(const kwi_walker *walker, kwi_vec pos, double side, double height,
                             double lower) {
    const kwi_bounds *body = &walker->sweeper->bounds;
    const double reach = (body->high.x - body->low.x) / 2 + kwi_most(height, lower);
    // Beyond the top of a step, the ground may fall away again.
    lower += height > 0 ? reach * walker->gait->gradient + walker->gait->snap_down : 0;
    kwi_footing met;
    bool lands = false;
    return hop(walker, &pos, height, copysign(reach, side), lower, &met, &lands) && lands &&
           met.is_floor;
}

bool kwi_step_over(kwi_walker *walker, double height) {
    const kwi_vec start = walker->motion->pos;
    const double across = walker->goal_x - start.x;
    const double gap = 2 * walker->sweeper->tolerance;
    kwi_vec pos = start;
    kwi_footing met;
    bool lands = false;
    if (!hop(walker, &pos, height, across, gap, &met, &lands) ||
        (lands && !met.is_floor && !has_floor_beyond(walker, start, across, height, gap))) {
        return false;
    }
    // If it passed over the whole of a small bump, it keeps its old ground until it settles.
    if (!lands && !walker->stands) {
        return false;
    }
    walker->motion->pos = pos;
    if (lands) {
        walker->ground = met;
    }
    return true;
}

bool kwi_is_on_step(const kwi_walker *walker, kwi_vec pos, const kwi_footing *support,
                    double heading) {
    const kwi_gait *gait = walker->gait;
    const double downhill = support->is_steep_mask ? support->surface.x : support->stop.normal.x;
    const double gap = 2 * walker->sweeper->tolerance;
    return has_floor_beyond(walker, pos, -downhill, gait->step_up, gap) ||
           (heading * downhill > 0 &&
            has_floor_beyond(walker, pos, downhill, 0, gait->snap_down + gap));
}
