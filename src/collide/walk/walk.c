// A walker's step has two halves. First the solids move, and carry or push it as they would a
// sliding task at rest. Then it makes its own move among them, where they have ended.
#include "collide/walk/walker.h"

// Pixels. A dropping walker sinks this far into its platform, which then no longer holds it.
#define DROP (4 * KWI_SLOP)

// A walker stands on what is within this many tolerances below it.
#define RESTING_GAP 4.0

// Pixels. On a nearly upright corner, rounding sideways can leave the ground this far below.
#define LOST_GROUND 1.0

// A slope of just over 45 degrees has a step of two pixels now and then, and one of 45 has none.
static double pixel_riser_of(float slope) {
    const double rounding = 1e-5;
    const int32_t tallest = 16;
    const kw_vec2 along = kw_polar(1, slope);
    return kwi_ceil_between((double)along.y / along.x - rounding, 1, tallest);
}

kwi_gait kwi_gait_make(float max_slope, float step_up, float snap_down) {
    const float rounding = 1e-3F; // radians; keeps a slope of exactly `max_slope` a floor
    const float nearly_upright = 1.53F;
    const kw_vec2 along = kw_polar(1, kw_min(max_slope + rounding, nearly_upright));
    return (kwi_gait){{along.y, -along.x},
                      (double)along.y / along.x,
                      step_up,
                      snap_down,
                      pixel_riser_of(kw_min(max_slope, nearly_upright))};
}

static kwi_motion be_moved(const kwi_walker *walker, kwi_vec from) {
    kwi_motion moved;
    kwi_motion_init(&moved, from, (kwi_vec){0, 0}, (kwi_vec){0, 0});
    moved.rides = walker->motion->rides;
    kwi_slide(walker->sweeper, &moved);
    return moved;
}

// A push against a kerb, or along a mask's rough floor, would crush a sliding task. So a walker
// that is crushed tries again from one step higher.
static bool be_pushed_over_step(const kwi_walker *walker, kwi_motion *moved) {
    kwi_sweeper *sweeper = walker->sweeper;
    const double height = walker->gait->step_up + walker->gait->pixel_riser;
    const kwi_sweep lift = {.pos = walker->motion->pos, .delta = {0, -height}};
    kwi_stop ceiling;
    sweeper->ignored_count = 0;
    sweeper->is_complete = false;
    const bool has_room = !kwi_sweeper_run(sweeper, &lift, &ceiling) && !sweeper->is_embedded;
    if (has_room) {
        *moved = be_moved(walker, kwi_vec_add(lift.pos, lift.delta));
    }
    if (has_room && moved->pin_count == 0) {
        return true;
    }
    sweeper->ignored_count = 0;
    sweeper->is_complete = false;
    *moved = be_moved(walker, lift.pos);
    return false;
}

// Returns how far above its ground that can have left the walker.
static double follow_solids(kwi_walker *walker) {
    kwi_motion *motion = walker->motion;
    const kwi_gait *gait = walker->gait;
    kwi_motion moved = be_moved(walker, motion->pos);
    const bool was_lifted =
        moved.pin_count > 0 && motion->rides && be_pushed_over_step(walker, &moved);
    const double across = fabs(moved.pos.x - motion->pos.x);
    for (int32_t i = 0; i < moved.pin_count; i++) {
        motion->move.x = motion->move.x * moved.pins[i].x < 0 ? 0 : motion->move.x;
        motion->move.y = motion->move.y * moved.pins[i].y < 0 ? 0 : motion->move.y;
    }
    moved.blocked &= moved.pin_count > 0 ? ~0U : ~(uint32_t)KWI_BLOCKED_BELOW;
    moved.move = motion->move;
    moved.vel = motion->vel;
    *motion = moved;
    return gait->snap_down + across * gait->gradient +
           (was_lifted ? gait->step_up + gait->pixel_riser : 0);
}

static bool find_ground(kwi_walker *walker, double reach) {
    kwi_vec pos = walker->motion->pos;
    const kwi_vec down = {0, reach + RESTING_GAP * walker->sweeper->tolerance};
    kwi_footing below;
    if (!kwi_walker_sweep(walker, &pos, down, &below)) {
        return false;
    }
    walker->ground = below;
    walker->motion->pos = pos;
    return true;
}

// Most walkers have no moving solid near them. One look at the ground shows that, and finds it too.
static void meet_solids(kwi_walker *walker) {
    kwi_sweeper *sweeper = walker->sweeper;
    kwi_motion *motion = walker->motion;
    const kwi_vec start = motion->pos;
    const bool may_stand = motion->rides && motion->move.y >= 0;
    bool has_ground = find_ground(walker, 0);
    double reach = LOST_GROUND;
    if (sweeper->any_moves || sweeper->is_embedded) {
        motion->pos = start;
        reach = follow_solids(walker);
        has_ground = false;
    }
    walker->stands = may_stand && (has_ground || find_ground(walker, reach));
}

// Nothing happens unless one-way platforms are all that hold the walker up.
static void drop(kwi_walker *walker) {
    kwi_motion *motion = walker->motion;
    kwi_vec pos = motion->pos;
    kwi_footing met;
    walker->sweeper->ignores_one_way = true;
    const bool is_held = kwi_walker_sweep(walker, &pos, (kwi_vec){0, DROP}, &met);
    walker->sweeper->ignores_one_way = false;
    if (!is_held) {
        // It must fall at least as fast as its platform, or it would land on it again.
        const double descent = kwi_most(walker->ground.stop.obstacle.solid->move.y, 0);
        motion->pos = pos;
        motion->move.y += descent;
        motion->vel.y += descent;
        walker->stands = false;
    }
}

// A walker can leave the ground and land again in one step. If it then leaves it once more, the
// rest of its move is level.
static void make_own_move(kwi_walker *walker) {
    walker->goal_x = walker->motion->pos.x + walker->motion->move.x;
    if (walker->stands && kwi_walk_on_ground(walker)) {
        return;
    }
    if (kwi_walk_in_air(walker, walker->motion->move.y) &&
        walker->goal_x != walker->motion->pos.x && !kwi_walk_on_ground(walker)) {
        kwi_walk_in_air(walker, 0);
    }
}

kwi_ground kwi_walk(kwi_sweeper *sweeper, kwi_motion *motion, const kwi_gait *gait, bool drops) {
    const double widest_margin = 16;
    sweeper->margin.x += kwi_least(fabs(motion->move.x), widest_margin);
    sweeper->margin.y += kwi_least(fabs(motion->move.y), widest_margin);
    kwi_walker walker;
    walker.sweeper = sweeper;
    walker.motion = motion;
    walker.gait = gait;
    meet_solids(&walker);
    if (drops && walker.stands) {
        drop(&walker);
    }
    make_own_move(&walker);
    if (!walker.stands) {
        return (kwi_ground){NULL, {0, 0}};
    }
    kwi_walker_note_stop(&walker, &walker.ground, KWI_BLOCKED_BELOW);
    motion->vel.y = kwi_least(motion->vel.y, 0);
    return (kwi_ground){walker.ground.stop.obstacle.solid, walker.ground.surface};
}
