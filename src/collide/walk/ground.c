// Walking on the ground. Each stride follows the floor as far as the goal, something in the way,
// or the end of the piece that the walker stands on, and then settles onto whatever is below.
// Stopping at the end of each piece is what lets it fall into a gap of exactly its own width.
#include "collide/walk/walker.h"

enum { MAX_STRIDES = 128 };

// Pixels. A walker that leaves an edge sinks by this much at once, so that the far side of a narrow
// gap is a wall to it and not a floor.
#define SINK (1.0 / 32)

typedef enum outcome { STANDS, FALLS, TOO_STEEP } outcome;

// Pixels that the ground at a footing can fall over a distance, kerbs aside. One stride can pass
// several slopes, so any slope counts as the steepest.
static double fall_of_slope(const kwi_gait *gait, const kwi_footing *footing, double distance) {
    if (footing->surface.x == 0 && footing->stop.normal.x == 0 && !footing->is_uneven_mask) {
        return 0;
    }
    return distance * gait->gradient + (kwi_is_on_mask(footing) ? gait->pixel_riser : 0);
}

// Lowers the walker onto the ground, which it last touched at `base`. With TOO_STEEP, the walker
// has come over a slope that rises ahead of it, and that slope is in `met`.
static outcome settle(kwi_walker *walker, kwi_vec base, kwi_footing *met) {
    const kwi_gait *gait = walker->gait;
    const double heading = walker->motion->move.x;
    kwi_vec pos = walker->motion->pos;
    const double distance = fabs(pos.x - base.x);
    const double lowest_kerb = base.y + gait->snap_down + 2 * walker->sweeper->tolerance;
    const double lowest = lowest_kerb + distance * gait->gradient + gait->pixel_riser;
    if (!kwi_walker_sweep(walker, &pos, (kwi_vec){0, lowest - pos.y}, met) ||
        pos.y > lowest_kerb + kwi_most(fall_of_slope(gait, &walker->ground, distance),
                                       fall_of_slope(gait, met, distance))) {
        return FALLS;
    }
    if (!met->is_floor && !kwi_is_on_step(walker, pos, met, heading)) {
        return met->surface.x * heading < 0 && pos.y <= base.y && distance > 0 ? TOO_STEEP : FALLS;
    }
    walker->motion->pos = pos;
    walker->ground = *met;
    return STANDS;
}

// How far the walker must go on its way to be clear of the piece that it stands on.
static double distance_to_edge(const kwi_walker *walker) {
    const kwi_obstacle *piece = &walker->ground.stop.obstacle;
    const kwi_bounds *body = &walker->sweeper->bounds;
    const double shift = piece->move.x - walker->motion->pos.x;
    return walker->motion->move.x > 0 ? piece->core.high.x + piece->radius + shift - body->low.x
                                      : body->high.x - piece->core.low.x + piece->radius - shift;
}

static double stride_length(const kwi_walker *walker) {
    const double across = walker->goal_x - walker->motion->pos.x;
    const double to_edge = distance_to_edge(walker);
    return to_edge > 0 && to_edge < fabs(across) ? copysign(to_edge, across) : across;
}

// Whether a box that has made a stride is sure to be still flat on the same piece.
static bool is_still_flat(const kwi_walker *walker) {
    const kwi_obstacle *piece = &walker->ground.stop.obstacle;
    const kwi_sweeper *sweeper = walker->sweeper;
    const double x = walker->motion->pos.x - piece->move.x;
    const double margin = 2 * sweeper->tolerance;
    return sweeper->is_rounded_box && !piece->shape && piece->radius == 0 &&
           walker->ground.stop.normal.x == 0 && !kwi_is_on_mask(&walker->ground) &&
           x + sweeper->core.high.x > piece->core.low.x + margin &&
           x + sweeper->core.low.x < piece->core.high.x - margin;
}

static void step_or_stop(kwi_walker *walker, const kwi_footing *met) {
    const kwi_gait *gait = walker->gait;
    const bool is_mask = kwi_is_on_mask(met);
    const double height = is_mask ? kwi_most(gait->step_up, gait->pixel_riser) : gait->step_up;
    const bool is_on_slope = walker->ground.surface.x != 0 || walker->ground.is_uneven_mask;
    const double slack =
        2 * walker->sweeper->tolerance + (is_mask && is_on_slope ? gait->pixel_riser : 0);
    const bool is_low =
        met->is_floor || kwi_height_of_step(walker, walker->motion->pos, met) <= height + slack;
    if (!is_low || !kwi_step_over(walker, height)) {
        kwi_walker_stop_across(walker, met);
    }
}

static bool has_arrived(const kwi_walker *walker) {
    const double noise = 1e-9;
    return fabs(walker->goal_x - walker->motion->pos.x) < noise;
}

// False if the walker has left the ground.
static bool stride(kwi_walker *walker) {
    kwi_motion *motion = walker->motion;
    const kwi_vec base = motion->pos;
    const kwi_vec delta =
        kwi_along_floor(walker->gait, walker->ground.stop.normal, stride_length(walker));
    kwi_footing met;
    const bool is_stopped = kwi_walker_sweep(walker, &motion->pos, delta, &met);
    if (is_stopped && met.is_floor && kwi_is_walkable(walker->gait, met.stop.normal)) {
        walker->ground = met;
        return true;
    }
    const double height = motion->pos.y;
    kwi_footing below;
    const outcome result = is_still_flat(walker) ? STANDS : settle(walker, base, &below);
    if (result == TOO_STEEP) {
        motion->pos = base;
        kwi_walker_stop_across(walker, &below);
        return true;
    }
    // What stopped it above the ground may not be in its way down here.
    const bool has_sunk = motion->pos.y - height > 2 * walker->sweeper->tolerance;
    if (result == STANDS && is_stopped && !has_sunk && !has_arrived(walker)) {
        const kwi_vec foot = motion->pos;
        step_or_stop(walker, &met);
        const kwi_vec top = {foot.x, motion->pos.y};
        return motion->pos.x == foot.x || settle(walker, top, &below) == STANDS;
    }
    return result == STANDS;
}

// How far above its feet the walker begins to be at its widest.
static double height_of_hips(const kwi_walker *walker) {
    kwi_placed placed;
    kwi_place_shape(&placed, walker->sweeper->shape, (kwi_vec){0, 0});
    const kwi_convex *hull = &placed.hull;
    double lowest = -INFINITY;
    for (int32_t i = 0; i < hull->count; i++) {
        const kwi_vec point = hull->points[i];
        if (point.x - hull->radius <= hull->bounds.low.x ||
            point.x + hull->radius >= hull->bounds.high.x) {
            lowest = kwi_most(lowest, point.y);
        }
    }
    return hull->bounds.high.y - lowest;
}

// A round or pointed foot would catch the far side of a gap that the walker only just fits, and
// climb out. So where there is such a gap, the walker is put into it up to its hips.
static bool enter_narrow_gap(kwi_walker *walker, double sink) {
    const kwi_bounds *body = &walker->sweeper->bounds;
    const double side = walker->motion->move.x > 0 ? 1 : -1;
    const double to_edge = kwi_most(distance_to_edge(walker), 0);
    const double room_to_spare = 1; // pixels; a gap with more is not narrow
    kwi_vec pos = walker->motion->pos;
    kwi_footing met;
    if (walker->motion->move.x == 0 || to_edge > (body->high.x - body->low.x) / 2) {
        return false;
    }
    kwi_walker_sweep(walker, &pos, (kwi_vec){side * to_edge, 0}, &met);
    if (kwi_walker_sweep(walker, &pos, (kwi_vec){0, height_of_hips(walker) + sink}, &met)) {
        return false;
    }
    kwi_vec ahead = pos;
    if (!kwi_walker_sweep(walker, &ahead, (kwi_vec){side * room_to_spare, 0}, &met) ||
        met.is_floor) {
        return false;
    }
    walker->motion->pos = pos;
    kwi_walker_stop_across(walker, &met);
    return true;
}

static void leave_ground(kwi_walker *walker) {
    const double sink = kwi_most(SINK, 4 * walker->sweeper->tolerance);
    kwi_footing met;
    if (!enter_narrow_gap(walker, sink)) {
        kwi_walker_sweep(walker, &walker->motion->pos, (kwi_vec){0, sink}, &met);
    }
}

bool kwi_walk_on_ground(kwi_walker *walker) {
    kwi_footing met;
    walker->stands = walker->ground.is_floor || !has_arrived(walker) ||
                     settle(walker, walker->motion->pos, &met) == STANDS;
    for (int32_t i = 0; i < MAX_STRIDES && walker->stands && !has_arrived(walker); i++) {
        walker->stands = stride(walker);
    }
    if (!walker->stands) {
        leave_ground(walker);
    }
    return walker->stands;
}
