// A walker in the air. It slides as any mover does, except that nothing turns its move across into
// a climb: what is too steep to be a floor stops it as an upright wall would.
#include "collide/walk/walker.h"

enum { MAX_TURNS = 8 };

typedef struct flight {
    kwi_walker *walker;
    kwi_vec delta;     // what is left of the move
    kwi_vec last_wall; // the normal of the last one that it met
} flight;

static bool land(flight *way, const kwi_footing *met) {
    kwi_walker *walker = way->walker;
    const double x = walker->motion->pos.x;
    walker->ground = *met;
    walker->stands = true;
    // It never walks back from where a slope has taken it.
    walker->goal_x = (walker->goal_x - x) * walker->motion->move.x > 0 ? walker->goal_x : x;
    return true;
}

// Two steep slopes, or one and a wall, hold a walker up as a floor does.
static bool land_in_wedge(flight *way, const kwi_footing *met) {
    land(way, met);
    way->walker->ground.surface = (kwi_vec){0, -1};
    way->walker->goal_x = way->walker->motion->pos.x;
    return true;
}

static kwi_vec project(kwi_vec move, kwi_vec normal) {
    return kwi_vec_along(move, normal, kwi_most(-kwi_vec_dot(move, normal), 0));
}

// The pixels of a steep mask are ledges, so the walker is moved off each one that it lands on.
static bool slip_off_pixel(flight *way, const kwi_footing *met) {
    kwi_walker *walker = way->walker;
    const kwi_vec slope = met->surface;
    const double fall = way->delta.y;
    const double aside = copysign(kwi_most(fall * fabs(slope.x * slope.y), 1), slope.x);
    kwi_vec *pos = &walker->motion->pos;
    kwi_footing next;
    const bool is_cramped = kwi_walker_sweep(walker, pos, (kwi_vec){aside, 0}, &next);
    const double height = pos->y;
    const kwi_vec down = {0, fall * slope.x * slope.x};
    const bool is_held = kwi_walker_sweep(walker, pos, down, &next);
    if (is_held && is_cramped && pos->y - height <= 2 * walker->sweeper->tolerance) {
        return land_in_wedge(way, &next);
    }
    kwi_walker_note_stop(walker, met, slope.x < 0 ? KWI_BLOCKED_RIGHT : KWI_BLOCKED_LEFT);
    walker->goal_x = pos->x;
    way->delta = (kwi_vec){0, 0};
    return is_held && next.is_floor && land(way, &next);
}

static void meet_ceiling(flight *way, const kwi_footing *met) {
    kwi_motion *motion = way->walker->motion;
    kwi_walker_note_stop(way->walker, met, KWI_BLOCKED_ABOVE);
    motion->vel.y = kwi_most(motion->vel.y, 0);
    way->delta = project((kwi_vec){way->delta.x, kwi_most(way->delta.y, 0)}, met->stop.normal);
}

static bool meet_wall(flight *way, const kwi_footing *met, bool has_moved) {
    kwi_walker *walker = way->walker;
    const kwi_vec normal = met->stop.normal;
    const bool is_wedged = !has_moved && normal.x * way->last_wall.x < 0;
    if (is_wedged && way->delta.y > 0) {
        return land_in_wedge(way, met);
    }
    if (is_wedged) {
        kwi_walker_note_stop(walker, met, KWI_BLOCKED_ABOVE);
        walker->motion->vel.y = kwi_most(walker->motion->vel.y, 0);
        way->delta = (kwi_vec){0, 0};
        return false;
    }
    way->last_wall = normal;
    if (walker->motion->move.x * normal.x < 0) {
        kwi_walker_stop_across(walker, met);
    } else {
        kwi_walker_note_stop(walker, met, normal.x < 0 ? KWI_BLOCKED_RIGHT : KWI_BLOCKED_LEFT);
    }
    way->delta.x = way->delta.x * normal.x < 0 ? 0 : way->delta.x;
    way->delta = project(way->delta, normal);
    return false;
}

// The side of one pixel in a mask's floor is no wall. True if the walker is now on top of it.
static bool clear_pixel(flight *way, kwi_footing *met) {
    kwi_walker *walker = way->walker;
    if (!kwi_is_on_mask(met) || met->stop.normal.y > 0 || way->delta.x * met->stop.normal.x >= 0) {
        return false;
    }
    const double riser = walker->gait->pixel_riser;
    kwi_vec pos = walker->motion->pos;
    kwi_footing below;
    const bool is_near_ground = kwi_walker_sweep(walker, &pos, (kwi_vec){0, riser}, &below);
    if (!is_near_ground || !kwi_step_over(walker, riser)) {
        return false;
    }
    *met = walker->ground;
    return true;
}

// Changes the rest of the move for what the walker has met. True if it has landed.
static bool turn(flight *way, kwi_footing *met, bool has_moved) {
    kwi_walker *walker = way->walker;
    const kwi_vec normal = met->stop.normal;
    if (met->is_floor || clear_pixel(way, met)) {
        if (walker->motion->move.y >= 0) {
            return land(way, met);
        }
        // The slope rises faster than the jump does, so it lifts the walker.
        const double across = walker->goal_x - walker->motion->pos.x;
        const double rise = kwi_along_floor(walker->gait, met->stop.normal, across).y;
        const double along_corner = project((kwi_vec){across, 0}, met->stop.normal).y;
        way->delta =
            (kwi_vec){across, kwi_least(way->delta.y, rise != 0 ? rise : 2 * along_corner)};
        return false;
    }
    if (met->is_steep_mask && way->delta.y > 0) {
        return slip_off_pixel(way, met);
    }
    if (kwi_blocked_by(normal) == KWI_BLOCKED_ABOVE) {
        meet_ceiling(way, met);
        return false;
    }
    return meet_wall(way, met, has_moved);
}

bool kwi_walk_in_air(kwi_walker *walker, double fall) {
    kwi_vec *pos = &walker->motion->pos;
    flight way = {walker, {walker->goal_x - pos->x, fall}, {0, 0}};
    for (int32_t i = 0; i < MAX_TURNS && !kwi_vec_is_zero(way.delta); i++) {
        kwi_footing met;
        if (!kwi_walker_sweep(walker, pos, way.delta, &met)) {
            break;
        }
        const double covered = met.stop.time * (fabs(way.delta.x) + fabs(way.delta.y));
        way.delta = kwi_vec_scale(way.delta, 1 - met.stop.time);
        if (turn(&way, &met, covered > 2 * walker->sweeper->tolerance)) {
            return true;
        }
    }
    return false;
}
